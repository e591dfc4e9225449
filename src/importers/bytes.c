#include "importers/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"

enum {
    MAGIC_LENGTH = 2,
    PATIENCE_MS = 500, /* a pipe that pauses for longer, all told, is live and not merely slow */
};

struct bytes *bytes_open(int fd)
{
    struct bytes *bytes = must_alloc(1, sizeof *bytes);
    struct stat status;
    bytes->fd = fd;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode))
        bytes->total = status.st_size;
    return bytes;
}

void bytes_close(struct bytes *bytes)
{
    if (bytes->packed)
        gunzip_close(&bytes->gunzip);
    close(bytes->fd);
    free(bytes);
}

static ssize_t read_some(struct bytes *bytes, void *out, size_t size, struct error *error)
{
    for (;;) {
        ssize_t length = read(bytes->fd, out, size);
        if (length >= 0) {
            bytes->taken += length;
            return length;
        }
        if (errno == EAGAIN)
            wait_readable(bytes->fd, -1);
        else if (errno != EINTR)
            return fail(error, errno, "cannot read: %s", strerror(errno));
    }
}

static ssize_t unpack(struct bytes *bytes, char *out, size_t size, struct error *error)
{
    struct gunzip *gunzip = &bytes->gunzip;
    ssize_t length = 0;
    while (!length && !gunzip->ended) {
        if (gunzip_wants_input(gunzip)) {
            if ((length = read_some(bytes, bytes->chunk, CHUNK_BYTES, error)) < 0)
                break;
            gunzip_give(gunzip, bytes->chunk, (size_t)length);
        }
        length = gunzip_take(gunzip, out, size, error);
    }
    return length;
}

static ssize_t start(struct bytes *bytes, char *out, size_t size, struct error *error)
{
    size_t length = 0, most = size < CHUNK_BYTES ? size : CHUNK_BYTES;
    bytes->started = true;
    for (ssize_t more = 1; more && length < MAGIC_LENGTH; length += (size_t)more)
        if ((more = read_some(bytes, bytes->chunk + length, most - length, error)) < 0)
            return more;

    bytes->packed = gunzip_recognises(bytes->chunk, length);
    if (!bytes->packed) {
        memcpy(out, bytes->chunk, length);
        return (ssize_t)length;
    }
    gunzip_open(&bytes->gunzip);
    gunzip_give(&bytes->gunzip, bytes->chunk, length);
    return unpack(bytes, out, size, error);
}

ssize_t bytes_read(struct bytes *bytes, char *out, size_t size, struct error *error)
{
    if (!bytes->started)
        return start(bytes, out, size, error);
    return bytes->packed ? unpack(bytes, out, size, error) : read_some(bytes, out, size, error);
}

bool bytes_ready(struct bytes *bytes)
{
    if (bytes->total || (bytes->packed && !gunzip_wants_input(&bytes->gunzip)))
        return true;
    int64_t start_ms = clock_monotonic_ms(), left_ms = PATIENCE_MS - bytes->waited_ms;
    bool ready = wait_readable(bytes->fd, left_ms > 0 ? (int)left_ms : 0);
    bytes->waited_ms += clock_monotonic_ms() - start_ms;
    return ready;
}
