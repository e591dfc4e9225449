#include "importers/bytes.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "base/clock.h"
#include "base/thread.h"

enum {
    CHUNK = 32 << 10,
    PATIENCE_MS = 500, /* a pipe that pauses for longer, all told, is live and not merely slow */
    GZIP_WINDOW = 16 + MAX_WBITS,
    MAX_UNPACKED_GIB = 16,
    MAX_RATIO = 300, /* logs pack by 5 to 20, and one in which only the time moves by about 100 */
    RATIO_FROM = 64 << 20,
};

struct bytes {
    int fd;
    bool started, packed, ended, cut_short;
    bool between_members;
    bool output_pending; /* zlib filled the last buffer, and may hold more */
    int64_t taken, total, unpacked, waited_ms;
    z_stream zip; /* its input also holds the first bytes of a plain file */
    unsigned char chunk[CHUNK];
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
        inflateEnd(&bytes->zip);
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

static int start(struct bytes *bytes, struct error *error)
{
    bytes->started = true;
    bytes->zip.next_in = bytes->chunk;
    while (bytes->zip.avail_in < 2) {
        ssize_t length = read_some(bytes, bytes->chunk + bytes->zip.avail_in, CHUNK - 2, error);
        if (length <= 0)
            return (int)length;
        bytes->zip.avail_in += (unsigned)length;
    }
    if (bytes->chunk[0] != 0x1f || bytes->chunk[1] != 0x8b)
        return 0;
    if (inflateInit2(&bytes->zip, GZIP_WINDOW) != Z_OK)
        return fail(error, ENOMEM, "cannot unpack: out of memory");
    bytes->packed = true;
    return 0;
}

static int check_unpacked_size(const struct bytes *bytes, struct error *error)
{
    if (bytes->unpacked > (int64_t)MAX_UNPACKED_GIB << 30)
        return fail(error, E2BIG, "unpacks to more than %d GiB, which is the limit", MAX_UNPACKED_GIB);
    if (bytes->unpacked > RATIO_FROM && bytes->unpacked / MAX_RATIO > bytes->taken)
        return fail(error, E2BIG, "unpacks to more than %d times its size, which is the limit", MAX_RATIO);
    return 0;
}

/* One round of inflate(). Returns 0, or -errno for data that cannot be trusted. */
static int inflate_some(struct bytes *bytes, struct error *error)
{
    z_stream *zip = &bytes->zip;
    int status = inflate(zip, Z_SYNC_FLUSH);
    bytes->output_pending = status == Z_OK && !zip->avail_out;
    if (status == Z_STREAM_END) {
        bytes->between_members = true;
        inflateReset(zip);
    } else if (status == Z_OK || status == Z_BUF_ERROR) {
        bytes->between_members = bytes->between_members && !zip->total_out;
    } else if (zip->msg && strcmp(zip->msg, "incorrect data check") == 0 && zip->next_in > bytes->chunk &&
               zip->next_in[-1]) {
        /* A whole member with a wrong sum holds wrong bytes. One that ends in NULs was only cut. */
        return fail(error, EBADMSG, "the gzip data is damaged: its checksum is wrong");
    } else {
        bytes->ended = true;
        bytes->cut_short = !bytes->between_members;
    }
    return 0;
}

static ssize_t unpack(struct bytes *bytes, char *out, size_t size, struct error *error)
{
    z_stream *zip = &bytes->zip;
    zip->next_out = (unsigned char *)out;
    zip->avail_out = (unsigned)size;
    while (zip->avail_out == size && !bytes->ended) {
        if (!zip->avail_in && !bytes->output_pending) {
            ssize_t length = read_some(bytes, bytes->chunk, CHUNK, error);
            if (length <= 0) {
                bytes->ended = true;
                bytes->cut_short = !bytes->between_members;
                return length;
            }
            zip->next_in = bytes->chunk;
            zip->avail_in = (unsigned)length;
        }
        int result = inflate_some(bytes, error);
        if (result < 0)
            return result;
    }
    size_t length = size - zip->avail_out;
    bytes->unpacked += (int64_t)length;
    int result = check_unpacked_size(bytes, error);
    return result < 0 ? result : (ssize_t)length;
}

ssize_t bytes_read(struct bytes *bytes, char *out, size_t size, struct error *error)
{
    int result = bytes->started ? 0 : start(bytes, error);
    if (result < 0)
        return result;
    if (bytes->packed)
        return unpack(bytes, out, size, error);
    if (!bytes->zip.avail_in)
        return read_some(bytes, out, size, error);

    size_t length = bytes->zip.avail_in < size ? bytes->zip.avail_in : size;
    memcpy(out, bytes->zip.next_in, length);
    bytes->zip.next_in += length;
    bytes->zip.avail_in -= (unsigned)length;
    return (ssize_t)length;
}

bool bytes_ready(struct bytes *bytes)
{
    if (bytes->total || bytes->ended || bytes->zip.avail_in || bytes->output_pending)
        return true;
    int64_t start_ms = clock_monotonic_ms(), left_ms = PATIENCE_MS - bytes->waited_ms;
    bool ready = wait_readable(bytes->fd, left_ms > 0 ? (int)left_ms : 0);
    bytes->waited_ms += clock_monotonic_ms() - start_ms;
    return ready;
}

bool bytes_cut_short(const struct bytes *bytes)
{
    return bytes->cut_short;
}

int64_t bytes_taken(const struct bytes *bytes)
{
    return bytes->taken;
}

int64_t bytes_total(const struct bytes *bytes)
{
    return bytes->total;
}
