/* Preloaded: while the file $STALLED_DISK exists, syncing a file does not return. */
#include <stdlib.h>
#include <unistd.h>

int fdatasync(int fd)
{
    const char *flag = getenv("STALLED_DISK");
    while (flag && access(flag, F_OK) == 0)
        usleep(20000);
    return fsync(fd);
}
