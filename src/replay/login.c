#include "replay/login.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/host_file.h"
#include "base/text.h"

static bool asks_for_passwords(const char *comm_path)
{
    static const char *const programs[] = {"ssh", "dbclient", "sudo", "doas", "su"};
    char name[32];
    bool named = host_file_read(name, sizeof name, "%s", comm_path);
    for (size_t i = 0; named && i < COUNT_OF(programs); i++)
        if (text_is(name, programs[i]))
            return true;
    return false;
}

/* A shell puts the programs of a pipeline in one process group. */
bool login_may_be_pending(void)
{
    glob_t found;
    bool pending = false;
    if (glob("/proc/[0-9]*/comm", GLOB_NOSORT, NULL, &found) != 0)
        return false;
    for (size_t i = 0; i < found.gl_pathc && !pending; i++) {
        pid_t pid = (pid_t)strtol(found.gl_pathv[i] + sizeof "/proc", NULL, 10);
        pending = getpgid(pid) == getpgrp() && asks_for_passwords(found.gl_pathv[i]);
    }
    globfree(&found);
    return pending;
}
