#include "recording/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/fs.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <zlib.h>

#include "base/text.h"
#include "recording/encoder.h"

static int cannot_write(const char *path, int code, struct error *error)
{
    return fail(error, code, "cannot write %s: %s", path, strerror(code));
}

static bool is_input(const struct stat *file, const struct output_rules *rules)
{
    for (size_t i = 0; i < rules->input_count; i++) {
        struct stat input;
        const char *path = rules->inputs[i];
        if ((text_is(path, "-") ? fstat(STDIN_FILENO, &input) : stat(path, &input)) == 0 &&
            input.st_dev == file->st_dev && input.st_ino == file->st_ino)
            return true;
    }
    return false;
}

/* zlib reads plain files too, so a compressed recording is as safe as any other. */
static enum answer is_recording(const char *path)
{
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return ANSWER_UNKNOWN;
    char start[256];
    int length = gzread(file, start, sizeof start);
    gzclose(file);
    return length > 0 && encoder_recognises(start, (size_t)length) ? ANSWER_YES : ANSWER_NO;
}

static const char *folder_of(const char *path, char folder[PATH_MAX])
{
    const char *slash = strrchr(path, '/');
    return text_format(folder, PATH_MAX, "%.*s.", slash ? (int)(slash - path) + 1 : 0, path);
}

bool output_same_place(const char *path, const char *other)
{
    char folder[PATH_MAX];
    struct stat one, two;
    return path && other && text_is(file_name(path), file_name(other)) &&
           stat(folder_of(path, folder), &one) == 0 && stat(folder_of(other, folder), &two) == 0 &&
           one.st_dev == two.st_dev && one.st_ino == two.st_ino;
}

static int check_folder(const char *path, struct error *error)
{
    char folder[PATH_MAX];
    return access(folder_of(path, folder), W_OK | X_OK) == 0 ? 0 : cannot_write(path, errno, error);
}

int output_check(const char *path, const struct output_rules *rules, struct error *error)
{
    if (text_is(path, "-"))
        return 0;
    struct stat entry, target;
    if (lstat(path, &entry) != 0)
        return errno == ENOENT && path[0] ? check_folder(path, error) : cannot_write(path, errno, error);
    if (stat(path, &target) == 0 && is_input(&target, rules))
        return fail(error, EEXIST, "%s is an input, and is never overwritten", path);
    if (!S_ISREG(entry.st_mode))
        return fail(error, EEXIST, "%s exists, and is not a regular file", path);
    enum answer recording = is_recording(path);
    if (recording == ANSWER_YES)
        return fail(error, EEXIST, "%s exists and is a recording, which is never overwritten", path);
    if (!rules->force)
        return fail(error, EEXIST, "%s exists; choose another name, or give --force to replace it", path);
    if (recording == ANSWER_UNKNOWN)
        return fail(error, EACCES, "%s exists and cannot be read, so it might be a recording", path);
    return check_folder(path, error);
}

int output_create(const char *path, const struct output_rules *rules, struct error *error)
{
    int result = output_check(path, rules, error);
    if (result < 0)
        return result;
    if (rules->force)
        unlink(path);
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    return fd >= 0 ? fd : cannot_write(path, errno, error);
}

int output_write_all(int fd, const void *data, size_t length)
{
    for (const char *next = data; length;) {
        ssize_t written = write(fd, next, length);
        if (written < 0 && errno != EINTR)
            return -errno;
        if (written > 0) {
            next += written;
            length -= (size_t)written;
        }
    }
    return 0;
}

/* Some filesystems know no exclusive rename; for those the earlier check has to do.
 * musl has no renameat2(). */
static int move_into_place(const char *draft, const char *path, bool force)
{
    if (!force && syscall(SYS_renameat2, AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0)
        return 0;
    if (!force && errno != EINVAL && errno != ENOSYS)
        return -errno;
    return rename(draft, path) == 0 ? 0 : -errno;
}

int output_replace(const char *path, bool force, const void *data, size_t length, struct error *error)
{
    char draft[PATH_MAX];
    const char *slash = strrchr(path, '/');
    text_format(draft, sizeof draft, "%.*s.soaktop-%ld-%lld.tmp", slash ? (int)(slash - path) + 1 : 0, path,
                (long)getpid(), (long long)clock_wall_ms());
    int fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return cannot_write(path, errno, error);
    int result = output_write_all(fd, data, length);
    if (close(fd) != 0 && result == 0)
        result = -errno;
    if (result == 0)
        result = move_into_place(draft, path, force);
    if (result == 0)
        return 0;
    unlink(draft);
    return cannot_write(path, -result, error);
}

int output_write(const char *path, const struct output_rules *rules, const void *data, size_t length,
                 struct error *error)
{
    if (text_is(path, "-")) {
        int result = output_write_all(STDOUT_FILENO, data, length);
        return result < 0 ? cannot_write("the output", -result, error) : 0;
    }
    int result = output_check(path, rules, error);
    return result < 0 ? result : output_replace(path, rules->force, data, length, error);
}

int output_finish_stdout(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    /* A reader that has seen enough, such as head, is no failure. */
    return errno == EPIPE ? status : complain("cannot write the output: %s", strerror(errno));
}
