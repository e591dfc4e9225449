#include "recording/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "recording/encoder.h"

struct file {
    struct destination destination;
    int fd;
    char *new_path; /* until its name is on the disk */
    struct encoder encoder;
    struct buffer lines;
};

/* Returns how many of the `written` bytes stay in the file. */
static size_t cut_torn_line(int fd, const char *lines, size_t written)
{
    const char *end = memrchr(lines, '\n', written);
    size_t whole = end ? (size_t)(end + 1 - lines) : 0;
    if (whole < written && ftruncate(fd, lseek(fd, 0, SEEK_END) - (off_t)(written - whole)) != 0)
        return written;
    fdatasync(fd);
    return whole;
}

int destination_append(int fd, struct buffer *lines)
{
    for (size_t written = 0; written < lines->length;) {
        ssize_t more = write(fd, lines->data + written, lines->length - written);
        if (more < 0 && errno != EINTR) {
            int code = errno;
            if (written)
                buffer_drop(lines, cut_torn_line(fd, lines->data, written));
            return -code;
        }
        written += more > 0 ? (size_t)more : 0;
    }
    buffer_clear(lines);
    return 0;
}

static void put(struct destination *self, const struct record *record)
{
    struct file *file = (struct file *)self;
    encoder_put(&file->encoder, record, &file->lines);
}

/* A new file's name survives a power cut only once its folder is synced. */
static void sync_name(struct file *file)
{
    int fd = open(dirname(file->new_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    free(file->new_path);
    file->new_path = NULL;
}

static int write_lines(struct destination *self, bool sync)
{
    struct file *file = (struct file *)self;
    int result = destination_append(file->fd, &file->lines);
    if (result < 0 || !sync)
        return result;
    if (fdatasync(file->fd) != 0 && errno != EINVAL)
        return -errno;
    if (file->new_path)
        sync_name(file);
    return 0;
}

static void close_file(struct destination *self)
{
    struct file *file = (struct file *)self;
    close(file->fd);
    buffer_free(&file->lines);
    free(file->new_path);
    free(file);
}

struct destination *destination_of_file(int fd, const char *path)
{
    struct file *file = must_alloc(1, sizeof *file);
    *file = (struct file){{put, write_lines, close_file}, fd, must_copy(path)};
    return &file->destination;
}
