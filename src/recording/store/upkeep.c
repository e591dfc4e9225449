#include "recording/store/upkeep.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "recording/output_file.h"
#include "recording/store/listing.h"

enum { BLOCK_BYTES = 4096, CHUNK_BYTES = 16384 };

/* In the order of deletion, so that no digest is left without its segment. */
static const char *const suffixes[] = {SEGMENT_DRAFT, SEGMENT_DIGEST, SEGMENT_PACKED, SEGMENT_PLAIN};

static void remove_file(int folder, const struct segment *segment, const char *suffix)
{
    char name[SEGMENT_NAME_SIZE];
    unlinkat(folder, segment_name(name, segment, suffix), 0);
}

static int open_draft(int folder, const struct segment *segment)
{
    char name[SEGMENT_NAME_SIZE];
    return openat(folder, segment_name(name, segment, SEGMENT_DRAFT), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                  0666);
}

/* Closes the draft, and gives it its name if it is `whole` and on the disk. */
static bool finish_draft(int folder, const struct segment *segment, int draft, bool whole, const char *suffix)
{
    char from[SEGMENT_NAME_SIZE], to[SEGMENT_NAME_SIZE];
    whole = whole && fdatasync(draft) == 0;
    close(draft);
    segment_name(from, segment, SEGMENT_DRAFT);
    if (whole && renameat(folder, from, folder, segment_name(to, segment, suffix)) == 0)
        return fsync(folder) == 0 || errno == EINVAL;
    unlinkat(folder, from, 0);
    return false;
}

static bool copy_packed(int from, int to)
{
    int copy = fcntl(to, F_DUPFD_CLOEXEC, 0);
    gzFile packed = copy < 0 ? NULL : gzdopen(copy, "wb");
    if (!packed)
        return false;
    char chunk[CHUNK_BYTES];
    ssize_t length;
    while ((length = read(from, chunk, sizeof chunk)) > 0 &&
           gzwrite(packed, chunk, (unsigned)length) == length)
        continue;
    return gzclose(packed) == Z_OK && length == 0;
}

static void pack(int folder, const struct segment *segment)
{
    char name[SEGMENT_NAME_SIZE];
    int plain = openat(folder, segment_name(name, segment, SEGMENT_PLAIN), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    if (plain < 0)
        return;
    int draft = open_draft(folder, segment);
    if (draft >= 0 && finish_draft(folder, segment, draft, copy_packed(plain, draft), SEGMENT_PACKED))
        unlinkat(folder, name, 0);
    close(plain);
}

static void write_digest(const struct upkeep *upkeep, const struct segment *segment)
{
    char name[SEGMENT_NAME_SIZE];
    struct buffer digest = {0};
    int fd = segment_open(upkeep->folder, segment, name);
    if (fd >= 0)
        upkeep->digest(fd, name, &digest);
    int draft = digest.length ? open_draft(upkeep->folder, segment) : -1;
    if (draft >= 0)
        finish_draft(upkeep->folder, segment, draft, output_write_all(draft, digest.data, digest.length) == 0,
                     SEGMENT_DIGEST);
    buffer_free(&digest);
}

/* In whole blocks, as the disk counts. */
static int64_t bytes_of(int folder, const struct segment *segment)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char name[SEGMENT_NAME_SIZE];
        struct stat file;
        if (fstatat(folder, segment_name(name, segment, suffixes[i]), &file, AT_SYMLINK_NOFOLLOW) == 0)
            bytes += (file.st_size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    }
    return bytes;
}

static void tend(const struct upkeep *upkeep, const struct segment *segment)
{
    if (segment->drafted)
        remove_file(upkeep->folder, segment, SEGMENT_DRAFT);
    if (upkeep->digest && !segment->digested)
        write_digest(upkeep, segment);
    if (segment->plain)
        pack(upkeep->folder, segment);
}

void upkeep_run(const struct upkeep *upkeep)
{
    struct listing listing;
    listing_read(&listing, upkeep->folder);
    size_t finished = 0;
    while (finished < listing.count && listing.segments[finished].number < upkeep->first_open)
        finished++;

    size_t first_kept = finished;
    for (int64_t bytes = 0; first_kept; first_kept--) {
        const struct segment *segment = &listing.segments[first_kept - 1];
        tend(upkeep, segment);
        bytes += bytes_of(upkeep->folder, segment);
        if (bytes > upkeep->most_bytes && first_kept < finished)
            break;
    }
    for (size_t old = 0; old < first_kept; old++)
        for (size_t i = 0; i < COUNT_OF(suffixes); i++)
            remove_file(upkeep->folder, &listing.segments[old], suffixes[i]);
    listing_free(&listing);
}
