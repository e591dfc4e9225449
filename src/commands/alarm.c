#include "commands/alarm.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/thread.h"
#include "findings/describe.h"
#include "loads/process.h"
#include "outputs/json.h"

enum {
    QUIET_MS = 10 * 60 * 1000, /* between two of one code */
    LINE_SIZE = 4096,
    LOOK_MS = 50,
    PARTING_MS = 1000,
};

struct alarm {
    const char *command;
    int64_t timeout_ms;
    int lines[2]; /* a packet for each incident, from the caller to the thread */
    int stop_fd;
    pthread_t thread;
    int64_t parting_ms; /* the thread's: when it must be done */

    struct {
        int64_t next_ms, skipped;
    } codes[TROUBLE_COUNT];
};

/* In a group of its own, so that a time-out reaches a whole pipeline. Returns its id or -errno. */
static pid_t spawn(const char *command, int input)
{
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);

    pid_t pid;
    char *const argv[] = {"sh", "-c", (char *)command, NULL};
    int code = posix_spawn(&pid, "/bin/sh", &actions, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return code ? -code : pid;
}

static bool is_too_late(struct alarm *alarm)
{
    if (alarm->parting_ms == INT64_MAX && wait_readable(alarm->stop_fd, 0))
        alarm->parting_ms = clock_monotonic_ms() + PARTING_MS;
    return clock_monotonic_ms() >= alarm->parting_ms;
}

static void see_out(struct alarm *alarm, pid_t pid)
{
    int64_t until_ms = clock_monotonic_ms() + alarm->timeout_ms;
    int status = 0;
    char words[ID_SIZE];
    while (waitpid(pid, &status, WNOHANG) == 0) {
        bool parting = is_too_late(alarm);
        if (parting || clock_monotonic_ms() >= until_ms) {
            kill(-pid, SIGKILL);
            waitpid(pid, NULL, 0);
            if (parting)
                complain("--on-incident: the command was ended, since soaktop is stopping");
            else
                complain("--on-incident: the command timed out after %s, and was ended",
                         duration_words(words, (double)alarm->timeout_ms / 1000));
            return;
        }
        poll(NULL, 0, LOOK_MS);
    }
    if (process_describe_exit(words, sizeof words, status) != 0)
        complain("--on-incident: the command failed: %s", words);
}

static void run_command(struct alarm *alarm, const char *line, size_t length)
{
    int input[2];
    if (pipe2(input, O_CLOEXEC) != 0) {
        complain("--on-incident: cannot create a pipe: %s", strerror(errno));
        return;
    }
    /* Any pipe holds this much. */
    pid_t pid = write(input[1], line, length) < 0 ? -errno : spawn(alarm->command, input[0]);
    close(input[0]);
    close(input[1]);
    if (pid < 0)
        complain("--on-incident: cannot run the command: %s", strerror(-pid));
    else
        see_out(alarm, pid);
}

static void *run(void *context)
{
    struct alarm *alarm = context;
    char line[LINE_SIZE];
    for (ssize_t length; (length = read(alarm->lines[0], line, sizeof line)) > 0 && !is_too_late(alarm);)
        run_command(alarm, line, (size_t)length);
    return NULL;
}

struct alarm *alarm_new(const char *command, int64_t timeout_ms)
{
    struct alarm *alarm = must_alloc(1, sizeof *alarm);
    *alarm = (struct alarm){command, timeout_ms, .stop_fd = wake_open(), .parting_ms = INT64_MAX};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, alarm->lines) != 0) {
        complain("cannot create a socket pair: %s", strerror(errno));
        abort();
    }
    alarm->thread = thread_start("alarm", run, alarm);
    return alarm;
}

static json_t *incident_object(const struct model *model, const struct trouble *trouble, int64_t skipped)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    return json_pack("{ss so so so so so so so sb sI}", "code", trouble_code(trouble->kind), "time",
                     to_json_text(describe_date(model, trouble->t_ms).text), "message",
                     to_json_text(trouble->text), "subject", to_json_text(trouble->subject), "busy",
                     to_json_text(trouble->busy[0] ? trouble->busy : NULL), "host", to_json_text(host),
                     "label", to_json_text(model_fact(model, FACT_RUN_LABEL, NULL)), "temp_c",
                     to_json_number(model_number(model, ROLE_SOC_TEMP, NULL), 1), "simulated",
                     model_fact(model, FACT_RUN_SIMULATED, NULL) != NULL, "skipped", (json_int_t)skipped);
}

void alarm_raise(struct alarm *alarm, const struct model *model, const struct trouble *trouble)
{
    int64_t *next_ms = &alarm->codes[trouble->kind].next_ms, *skipped = &alarm->codes[trouble->kind].skipped;
    if (trouble->t_ms < *next_ms) {
        ++*skipped;
        return;
    }
    char line[LINE_SIZE];
    json_t *object = incident_object(model, trouble, *skipped);
    size_t length = json_dumpb(object, line, sizeof line - 1, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(object);
    if (length < sizeof line)
        line[length++] = '\n';
    bool sent = length <= sizeof line && send(alarm->lines[1], line, length, MSG_DONTWAIT) > 0;
    *skipped = sent ? 0 : *skipped + 1;
    *next_ms = trouble->t_ms + QUIET_MS;
}

void alarm_free(struct alarm *alarm)
{
    if (!alarm)
        return;
    wake_send(alarm->stop_fd);
    close(alarm->lines[1]);
    pthread_join(alarm->thread, NULL);
    close(alarm->lines[0]);
    close(alarm->stop_fd);
    free(alarm);
}
