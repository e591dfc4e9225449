#include "base/host_file.h"

#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

#include "base/text.h"

bool host_file_read(char *out, size_t size, const char *format, ...)
{
    char path[PATH_MAX];
    FORMAT_ARGUMENTS(path, sizeof path, format);

    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t length = read(fd, out, size - 1);
    close(fd);
    if (length <= 0)
        return false;
    out[length] = '\0';
    text_trim(out);
    return true;
}
