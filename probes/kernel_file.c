/* Reading the kernel's files: once, or at every tick through a descriptor that stays open. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/sysroot_internal.h"

enum {
    MAX_FILE_BYTES = 4 << 20,
    MAX_KEPT_FD = 512, /* a machine with hundreds of CPUs must not use up the usual limit of 1024 */
    SPARE_FDS = 64,    /* under a lower limit, left for loads, recordings and files that are read once */
    /* /proc hands out whole lines, a page at a time: a shorter read that leaves room has reached the end. */
    SURELY_WHOLE_BYTES = 3072,
};

struct kernel_file {
    struct sysroot *root;
    char *path;
    char *found; /* while it is open */
    int fd;
    bool keeps_fd;
    struct stat status; /* when it was opened */
    struct buffer text;
};

/* Anything but a regular file could wait for ever, or be a device of the host. Returns fd or -errno. */
static int open_regular(struct sysroot *root, const char *path, char found[PATH_MAX], struct stat *status,
                        bool or_device)
{
    int code = sysroot_find(root, path, found);
    if (code < 0)
        return code;
    if (!root->host && !or_device && stat(found, status) == 0 && !S_ISREG(status->st_mode))
        return S_ISFIFO(status->st_mode) ? -EAGAIN : -EINVAL;
    int fd = open(found, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (fd < 0) {
        code = -errno;
        if (code == -EACCES || code == -EPERM)
            sysroot_report(root, SIGHT_CONTENT, found, CAPTURE_DENIED, strlen(CAPTURE_DENIED));
        return code;
    }
    char start[sizeof CAPTURE_DENIED] = "";
    if (root->frozen && pread(fd, start, sizeof start - 1, 0) > 0 && text_is(start, CAPTURE_DENIED)) {
        close(fd);
        return -EACCES;
    }
    return fd;
}

static ssize_t read_once(struct sysroot *root, char *out, size_t size, const char *path)
{
    char found[PATH_MAX];
    struct stat status;
    out[0] = '\0';
    int fd = open_regular(root, path, found, &status, false);
    if (fd < 0)
        return fd;
    size_t length = 0;
    ssize_t count = 0;
    while (length + 1 < size && (count = read(fd, out + length, size - 1 - length)) > 0)
        length += (size_t)count;
    int code = count < 0 ? -errno : 0;
    close(fd);
    out[code ? 0 : length] = '\0';
    if (code)
        return code;
    sysroot_report(root, SIGHT_CONTENT, found, out, length);
    return (ssize_t)length;
}

static value_t missing_for(int error)
{
    if (error == EACCES || error == EPERM)
        return VALUE_DENIED;
    return error == EAGAIN || error == ETIMEDOUT ? VALUE_STALE : VALUE_ABSENT;
}

static value_t parse_number(const char *text)
{
    text += strspn(text, " \t");
    char *end;
    long long number = strtoll(text, &end, text_starts(text, "0x") ? 16 : 10);
    bool whole = end != text && (!*end || isspace((unsigned char)*end));
    return whole && number >= -VALUE_LIMIT && number <= VALUE_LIMIT ? number : VALUE_ABSENT;
}

ssize_t sysroot_read(struct sysroot *root, void *out, size_t size, const char *path, ...)
{
    FORMAT_PATH(name, path);
    return read_once(root, out, size, name);
}

bool sysroot_text(struct sysroot *root, char *out, size_t size, const char *path, ...)
{
    FORMAT_PATH(name, path);
    read_once(root, out, size, name);
    return text_copy(out, size, text_trim(out))[0];
}

value_t sysroot_number(struct sysroot *root, const char *path, ...)
{
    FORMAT_PATH(name, path);
    char text[64];
    ssize_t length = read_once(root, text, sizeof text, name);
    return length < 0 ? missing_for((int)-length) : parse_number(text);
}

int sysroot_open_stream(struct sysroot *root, const char *path, ...)
{
    FORMAT_PATH(name, path);
    char found[PATH_MAX];
    struct stat status;
    return open_regular(root, name, found, &status, sysroot_is_this_machine(root));
}

struct kernel_file *kernel_file_open(struct sysroot *root, const char *path, ...)
{
    FORMAT_PATH(name, path);
    struct kernel_file *file = must_alloc(1, sizeof *file);
    *file = (struct kernel_file){.root = root, .path = must_copy(name), .fd = -1};
    return file;
}

static void let_go(struct kernel_file *file)
{
    if (file->fd >= 0)
        close(file->fd);
    free(file->found);
    file->fd = -1;
    file->found = NULL;
}

void kernel_file_close(struct kernel_file *file)
{
    if (!file)
        return;
    let_go(file);
    buffer_free(&file->text);
    free(file->path);
    free(file);
}

static int take_hold(struct kernel_file *file)
{
    char found[PATH_MAX];
    int fd = open_regular(file->root, file->path, found, &file->status, false);
    if (fd < 0)
        return fd;
    struct rlimit limit;
    file->fd = fd;
    file->keeps_fd =
        fd <= MAX_KEPT_FD && getrlimit(RLIMIT_NOFILE, &limit) == 0 && (rlim_t)fd + SPARE_FDS < limit.rlim_cur;
    file->found = must_copy(found);
    return fstat(fd, &file->status) < 0 ? -errno : 0;
}

/* The kernel's own files take no blocks, and fail once their device has gone. A file on a disk stays
 * readable after it was deleted or replaced, so its name must be looked up again. */
static bool still_current(const struct kernel_file *file)
{
    if (file->root->host && file->status.st_blocks == 0)
        return true;
    char name[PATH_MAX];
    struct stat now;
    return stat(text_format(name, sizeof name, "%s%s", file->root->dir, file->path), &now) == 0 &&
           now.st_ino == file->status.st_ino && now.st_dev == file->status.st_dev &&
           now.st_mode == file->status.st_mode;
}

static int read_whole(struct kernel_file *file)
{
    struct buffer *text = &file->text;
    buffer_clear(text);
    while (text->length < MAX_FILE_BYTES) {
        char *end = buffer_reserve(text, 1);
        size_t room = text->capacity - text->length - 1;
        ssize_t count = pread(file->fd, end, room, (off_t)text->length);
        if (count < 0)
            return errno == ESPIPE ? -EAGAIN : -errno;
        end[count] = '\0';
        text->length += (size_t)count;
        if ((size_t)count < room && (text->length < SURELY_WHOLE_BYTES || !count))
            return 0;
        if ((size_t)count == room && text->length < MAX_FILE_BYTES) {
            /* A second piece could come from a later reading: start again with more room. */
            buffer_reserve(text, text->length);
            buffer_clear(text);
        }
    }
    return -EFBIG;
}

const char *kernel_file_text(struct kernel_file *file)
{
    if (file->fd >= 0 && !still_current(file))
        let_go(file);
    int code = file->fd < 0 ? take_hold(file) : 0;
    if (!code)
        code = read_whole(file);
    if (code) {
        let_go(file);
        errno = -code;
        return NULL;
    }
    sysroot_report(file->root, SIGHT_CONTENT, file->found, file->text.data, file->text.length);
    if (!file->text.length || !file->keeps_fd)
        let_go(file);
    return file->text.data;
}

value_t kernel_file_number(struct kernel_file *file)
{
    const char *text = kernel_file_text(file);
    return text ? parse_number(text) : missing_for(errno);
}
