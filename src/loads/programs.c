#include "loads/programs.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

static int check_executable(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -ENOENT;
    return S_ISREG(status.st_mode) && access(path, X_OK) == 0 ? 0 : -EACCES;
}

int program_find(const char *name)
{
    if (!*name || strchr(name, '/'))
        return check_executable(name);
    const char *folders = getenv("PATH");
    int code = -ENOENT;
    for (const char *folder = folders ? folders : "/bin:/usr/bin";; folder++) {
        char path[PATH_MAX];
        int length = (int)strcspn(folder, ":");
        text_format(path, sizeof path, "%.*s%s%s", length, folder, length ? "/" : "", name);
        int found = check_executable(path);
        if (found == 0)
            return 0;
        if (found == -EACCES)
            code = found;
        folder += length;
        if (!*folder)
            return code;
    }
}

static int cannot_run(struct error *error, int code, const char *name)
{
    return fail(error, code, "cannot run %s: %s", name, strerror(code));
}

static int become(char *const *argv, struct error *error)
{
    execvp(argv[0], argv);
    return cannot_run(error, errno, argv[0]);
}

int yes_check(const struct load_spec *spec, struct error *error)
{
    (void)spec;
    return program_find("yes") ? fail(error, ENOENT, "there is no yes in PATH: install coreutils") : 0;
}

int yes_run(struct worker *worker, struct error *error)
{
    (void)worker;
    return become((char *[]){"yes", NULL}, error);
}

int stress_check(const struct load_spec *spec, struct error *error)
{
    (void)spec;
    if (program_find("stress-ng") == 0 || program_find("stress") == 0)
        return 0;
    return fail(error, ENOENT, "no stress-ng or stress: sudo apt install stress-ng");
}

int stress_run(struct worker *worker, struct error *error)
{
    char count[16];
    text_format(count, sizeof count, "%d", worker->job->spec.workers);
    /* Left to itself, stress-ng stops after a day, and will not start in a read-only directory. */
    if (program_find("stress-ng") == 0)
        return become((char *[]){"stress-ng", "--cpu", count, "--timeout", "0", "--temp-path", "/tmp", NULL},
                      error);
    return become((char *[]){"stress", "--cpu", count, NULL}, error);
}

int user_command_check(const struct load_spec *spec, struct error *error)
{
    if (!spec->argv || !spec->argv[0])
        return fail(error, EINVAL, "there is no command to run");
    int code = program_find(spec->argv[0]);
    return code ? cannot_run(error, -code, spec->argv[0]) : 0;
}

int user_command_run(struct worker *worker, struct error *error)
{
    return become(worker->job->spec.argv, error);
}

int shell_run(struct worker *worker, struct error *error)
{
    return become((char *[]){"/bin/sh", "-c", (char *)worker->job->spec.shell, NULL}, error);
}
