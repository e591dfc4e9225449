/* The loader's promises, with real processes. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "rig.h"

static void start_shell(struct rig *rig, const char *name, const char *line)
{
    rig_start(rig, (struct load_spec){LOAD_SHELL, name, .shell = line});
}

/* Returns the end of a pipe that has the command's output. */
static int start_command(struct rig *rig, const char *name, char *const *argv)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    rig_start(rig, (struct load_spec){LOAD_COMMAND, name, .argv = argv, .output_fd = ends[1]});
    close(ends[1]);
    return ends[0];
}

/* Reads until every writer has gone. */
static char *read_all(struct rig *rig, int fd, char *out, size_t size)
{
    size_t length = 0;
    for (ssize_t more = 1; more > 0; length += (size_t)more) {
        rig_until(rig, wait_readable(fd, 0));
        more = read(fd, out + length, size - length - 1);
        assert_true(more >= 0);
    }
    out[length] = '\0';
    close(fd);
    return out;
}

static void yes_starts_resizes_and_stops(void **state)
{
    struct rig *rig = *state;
    assert_int_equal(rig->loader->fd(rig->loader), -1);
    stream_fact(&rig->stream, FACT_CPU_ONLINE, NULL, "0,900-901");
    stream_put(&rig->stream, ROLE_SOC_TEMP, NULL, 56);
    rig_start(rig, (struct load_spec){LOAD_YES, "yes"});
    assert_true(rig->loader->busy(rig->loader));
    rig_expect(rig, "load-start yes 3: yes x3 started at 56.0 C\n");

    rig->loader->resize(rig->loader, &rig->stream, "yes", 0);
    assert_contains(rig->events.data, "load-change yes 1: yes x3 changed to x1 at 56.0 C\n");
    rig->stream.now_ms = 40000;
    rig->loader->stop(rig->loader, &rig->stream, "yes");
    rig_expect(rig, "load-stop yes 0: yes x1 stopped after 40 s at 56.0 C\n");
    assert_false(rig->loader->busy(rig->loader));
    assert_int_equal(rig->loader->fd(rig->loader), -1);
}

static void built_in_loads_are_scored_before_they_stop(void **state)
{
    struct rig *rig = *state;
    const struct model *model = &rig->stream.model;
    stream_put(&rig->stream, ROLE_MEMORY_TOTAL, NULL, 64);
    stream_put(&rig->stream, ROLE_MEMORY_USED, NULL, 40);
    rig_start(rig, (struct load_spec){LOAD_BURN, "burn", .workers = 1});
    rig_start(rig, (struct load_spec){LOAD_MEMORY, "memory", .workers = 1});
    rig->loader->resize(rig->loader, &rig->stream, "memory", 2);
    rig_until(rig, !isnan(model_number(model, ROLE_BURN_GFLOPS, NULL) +
                          model_number(model, ROLE_MEMORY_BANDWIDTH, NULL)));
    rig->loader->stop(rig->loader, &rig->stream, NULL);
    rig_until(rig, !rig->loader->busy(rig->loader));

    assert_true(model_fact_number(model, FACT_SCORE_VALUE, "gflops_fp64") > 0);
    assert_true(model_fact_number(model, FACT_SCORE_VALUE, "memory_gbps") > 0);
    assert_true(isnan(model_number(model, ROLE_BURN_GFLOPS, NULL)));
    assert_null(strstr(rig->events.data, "wrong"));
    assert_null(strstr(rig->events.data, "failed"));
}

static void no_process_is_left_while_idle(void **state)
{
    struct rig *rig = *state;
    start_shell(rig, "brief", "true");
    rig_expect(rig, "load-stop brief 0: brief ended");
    siginfo_t info;
    rig_until(rig, waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) < 0);
}

static void a_name_runs_once_but_can_restart_at_once(void **state)
{
    struct rig *rig = *state;
    start_shell(rig, "nap", "sleep 100");
    start_shell(rig, "nap", "sleep 100");
    rig_expect(rig, "load-refused nap 0: nap did not start: it is running already");
    rig->loader->stop(rig->loader, &rig->stream, NULL);
    start_shell(rig, "nap", "sleep 100");
    rig_expect(rig, "nap stopped after 0 s\nload-start nap 0: nap started\n");
    assert_non_null(model_load(&rig->stream.model, "nap"));
}

static void a_failure_is_explained(void **state)
{
    struct rig *rig = *state;
    start_shell(rig, "bad", "echo first >&2; echo no such thing >&2; exit 7");
    rig_expect(rig, "load-failed bad 7: bad failed after 0 s: exit status 7: no such thing\n");
    start_shell(rig, "shot", "kill -KILL $$");
    rig_expect(rig, "load-failed shot 137: shot failed after 0 s: killed by signal 9");
}

static void a_command_gets_its_arguments(void **state)
{
    struct rig *rig = *state;
    char output[64];
    int fd = start_command(rig, "command",
                           (char *[]){"sh", "-c", "printf '[%s]' \"$@\"", "sh", "a b", "", "c", NULL});
    assert_string_equal(read_all(rig, fd, output, sizeof output), "[a b][][c]");
    rig_expect(rig, "load-stop command");
}

static void a_command_inherits_no_signal_state_or_descriptor(void **state)
{
    struct rig *rig = *state;
    sigset_t term;
    sigemptyset(&term);
    sigaddset(&term, SIGTERM);
    sigprocmask(SIG_BLOCK, &term, NULL);
    signal(SIGPIPE, SIG_IGN);
    int stray = open("/dev/null", O_RDONLY);
    int pipes = start_command(rig, "pipe", (char *[]){"sh", "-c", "kill -PIPE $$", NULL});
    int terms = start_command(rig, "term", (char *[]){"sh", "-c", "kill -TERM $$", NULL});
    int list = start_command(rig, "list", (char *[]){"ls", "/proc/self/fd", NULL});
    sigprocmask(SIG_UNBLOCK, &term, NULL);

    char output[64];
    assert_string_equal(read_all(rig, list, output, sizeof output), "0\n1\n2\n3\n"); /* 3 is the listing's */
    rig_expect(rig, "load-failed pipe 141");
    rig_expect(rig, "load-failed term 143");
    close(stray);
    close(pipes);
    close(terms);
}

static void stopping_one_load_spares_another(void **state)
{
    struct rig *rig = *state;
    char *argv[] = {"sh", "-c", "sleep 100 & echo up; wait", NULL};
    int first = start_command(rig, "first", argv), second = start_command(rig, "second", argv);
    rig_until(rig, wait_readable(first, 0) && wait_readable(second, 0));
    rig->loader->stop(rig->loader, &rig->stream, "first");
    char output[64];
    assert_string_equal(read_all(rig, first, output, sizeof output), "up\n");
    rig_expect(rig, "load-stop first");
    assert_int_equal(read(second, output, sizeof output), 3);
    assert_false(wait_readable(second, 100));
    close(second);
}

static void what_cannot_start_is_refused(void **state)
{
    struct rig *rig = *state;
    struct error error;
    char *missing[] = {"no-such-program", NULL}, *folder[] = {"/", NULL};
    assert_int_equal(load_check(&(struct load_spec){LOAD_COMMAND, .argv = missing}, &error), -ENOENT);
    assert_int_equal(load_check(&(struct load_spec){LOAD_COMMAND, .argv = folder}, &error), -EACCES);
    close(start_command(rig, "command", missing));
    rig_expect(rig, "load-refused command 0: command did not start: cannot run no-such-program: No such");

    enum { TOO_LONG = 200000 };
    char *line = memset(must_alloc(TOO_LONG + 1, 1), ':', TOO_LONG);
    start_shell(rig, "long", line);
    free(line);
    assert_contains(rig->events.data, "long did not start: its command line is over 128 KiB");
    assert_null(strstr(rig->events.data, "load-start"));
    assert_false(rig->loader->busy(rig->loader));
}

int main(int argc, char **argv)
{
    int status;
    if (launcher_run_helper(argc, argv, &status))
        return status;
    const struct CMUnitTest tests[] = {
        rig_test(yes_starts_resizes_and_stops),
        rig_test(built_in_loads_are_scored_before_they_stop),
        rig_test(no_process_is_left_while_idle),
        rig_test(a_name_runs_once_but_can_restart_at_once),
        rig_test(a_failure_is_explained),
        rig_test(a_command_gets_its_arguments),
        rig_test(a_command_inherits_no_signal_state_or_descriptor),
        rig_test(stopping_one_load_spares_another),
        rig_test(what_cannot_start_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
