#include "recording/store/listing.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "model/record.h"

enum {
    SMALLEST_SHIFT_MS = 2000, /* less is the rounding of the names */
    NAME_SLACK_MS = 3000,
    GROWTH = 256,
};

char *segment_name(char out[SEGMENT_NAME_SIZE], const struct segment *segment, const char *suffix)
{
    time_t seconds = (time_t)divide_down(segment->named_ms, 1000);
    struct tm utc = {0};
    char date[32];
    gmtime_r(&seconds, &utc);
    strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", &utc);
    return text_format(out, SEGMENT_NAME_SIZE, "soaktop-%08" PRId64 "-%s-%s-%" PRId64 "-%" PRId64 "%s",
                       segment->number, date, segment->boot, segment->boot_ms, segment->part, suffix);
}

/* Only a name that we would write ourselves counts, since such files get deleted. */
static bool parse_name(const char *name, struct segment *segment)
{
    char number[13], date[17], boot_ms[14], part[13], again[SEGMENT_NAME_SIZE];
    int stem = 0;
    struct tm utc = {0};
    *segment = (struct segment){0};
    if (sscanf(name, "soaktop-%12[0-9]-%16[0-9TZ]-%8[0-9a-z]-%13[0-9]-%12[0-9]%n", number, date,
               segment->boot, boot_ms, part, &stem) != 5 ||
        !strptime(date, "%Y%m%dT%H%M%SZ", &utc))
        return false;
    segment->number = strtoll(number, NULL, 10);
    segment->named_ms = (int64_t)timegm(&utc) * 1000;
    segment->boot_ms = strtoll(boot_ms, NULL, 10);
    segment->part = strtoll(part, NULL, 10);

    const char *suffix = name + stem;
    segment->plain = text_is(suffix, SEGMENT_PLAIN);
    segment->packed = text_is(suffix, SEGMENT_PACKED);
    segment->digested = text_is(suffix, SEGMENT_DIGEST);
    segment->drafted = text_is(suffix, SEGMENT_DRAFT);
    return (segment->plain || segment->packed || segment->digested || segment->drafted) &&
           segment->part > 0 && segment->part <= segment->number && llabs(segment->named_ms) < MAX_TIME_MS &&
           text_is(segment_name(again, segment, suffix), name);
}

static int compare(const void *left, const void *right)
{
    const struct segment *a = left, *b = right;
    const int64_t differences[] = {a->number - b->number, a->named_ms - b->named_ms, a->boot_ms - b->boot_ms,
                                   a->part - b->part};
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] < 0 ? -1 : 1;
    return strcmp(a->boot, b->boot);
}

/* From an entry for each file to one for each segment. */
static void merge_files(struct listing *listing)
{
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++) {
        const struct segment *file = &listing->segments[i];
        if (!kept || compare(&listing->segments[kept - 1], file) != 0) {
            listing->segments[kept++] = *file;
            continue;
        }
        struct segment *segment = &listing->segments[kept - 1];
        segment->plain |= file->plain;
        segment->packed |= file->packed;
        segment->digested |= file->digested;
        segment->drafted |= file->drafted;
    }
    listing->count = kept;
}

/* The writer starts a segment whenever the clock is set, so a boot's last name has its best date. */
static void settle_dates(struct listing *listing)
{
    int64_t booted_ms = 0;
    for (size_t i = listing->count; i--;) {
        struct segment *segment = &listing->segments[i];
        const struct segment *next = segment + 1;
        bool same_boot =
            i + 1 < listing->count && text_is(next->boot, segment->boot) && next->boot_ms >= segment->boot_ms;
        if (!same_boot)
            booted_ms = segment->named_ms - segment->boot_ms;
        int64_t shift_ms = booted_ms + segment->boot_ms - segment->named_ms;
        segment->shift_ms = llabs(shift_ms) >= SMALLEST_SHIFT_MS ? shift_ms : 0;

        int64_t length_ms = same_boot && next->boot_ms - segment->boot_ms < SEGMENT_LONGEST_MS
                                ? next->boot_ms - segment->boot_ms
                                : SEGMENT_LONGEST_MS;
        segment->start_ms = segment->named_ms + segment->shift_ms;
        segment->end_ms = segment->start_ms + length_ms + NAME_SLACK_MS;
    }
}

int listing_read(struct listing *listing, int folder)
{
    *listing = (struct listing){0};
    int fd = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *entries = fd < 0 ? NULL : fdopendir(fd);
    if (!entries)
        return -errno;
    for (const struct dirent *entry; errno = 0, entry = readdir(entries);) {
        struct segment file;
        if ((entry->d_type != DT_REG && entry->d_type != DT_UNKNOWN) || !parse_name(entry->d_name, &file))
            continue;
        if (listing->count % GROWTH == 0)
            listing->segments = must_resize(listing->segments, listing->count + GROWTH, sizeof file);
        listing->segments[listing->count++] = file;
    }
    int result = -errno;
    closedir(entries);
    if (result < 0)
        listing_free(listing);
    if (listing->count)
        qsort(listing->segments, listing->count, sizeof *listing->segments, compare);
    merge_files(listing);
    settle_dates(listing);
    return result;
}

void listing_free(struct listing *listing)
{
    free(listing->segments);
    *listing = (struct listing){0};
}

int segment_open(int folder, const struct segment *segment, char name[SEGMENT_NAME_SIZE])
{
    /* In this order, because the plain file goes only once the packed one is there. */
    const int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int fd = openat(folder, segment_name(name, segment, SEGMENT_PLAIN), flags);
    if (fd < 0 && errno == ENOENT)
        fd = openat(folder, segment_name(name, segment, SEGMENT_PACKED), flags);
    return fd < 0 ? -errno : fd;
}
