/* A store is a folder of recordings, its segments. Their names give their order and dates, so that a reader
 * opens only those that it needs. man/soaktop-recording.5.scd gives the layout.
 */
#pragma once

#include "base/clock.h"

enum {
    SEGMENT_STEM_SIZE = 96,
    SEGMENT_NAME_SIZE = SEGMENT_STEM_SIZE + 16,
    BOOT_TAG_SIZE = 9,
    SEGMENT_LONGEST_MS = 6 * 3600 * 1000,
};

/* A segment's files are its stem with one of these. */
#define SEGMENT_PLAIN ".jsonl"
#define SEGMENT_PACKED ".jsonl.gz"
#define SEGMENT_DIGEST ".digest"
#define SEGMENT_DRAFT ".draft"

/* The subject of the `recording` event that ends a later part's retelling, and of the `end` before it. */
#define SEGMENT_CONTINUED "continued"

/* How the tags of simulated boots start. No real one can. */
#define SIMULATED_BOOT "sim"
#define UNKNOWN_BOOT "unknown" /* where the kernel gives no boot id */

struct segment {
    /* What its name says. */
    int64_t number;           /* rises by one with each segment of the store */
    int64_t named_ms;         /* the Unix time of its start by the clock as it stood, in whole seconds */
    char boot[BOOT_TAG_SIZE]; /* the start of the kernel's boot id */
    int64_t boot_ms;          /* the boot clock at its start */
    int64_t part;             /* of its run, from 1 */

    /* What a listing adds. */
    int64_t shift_ms;         /* corrects the dates in it, where the clock was set later in the same boot */
    int64_t start_ms, end_ms; /* corrected Unix times between which its samples lie */
    bool plain, packed, digested, drafted;
};

/* Oldest first. */
struct listing {
    struct segment *segments;
    size_t count;
};

/* Opens no file. `folder` is a descriptor; files that are not ours are passed over. */
int listing_read(struct listing *listing, int folder);
void listing_free(struct listing *listing);

/* A run lasts from one start of `watch` to its end, and goes by the number of its first segment. */
static inline int64_t segment_run(const struct segment *segment)
{
    return segment->number - segment->part + 1;
}

char *segment_name(char out[SEGMENT_NAME_SIZE], const struct segment *segment, const char *suffix);

/* A descriptor for reading, even if it has been packed since the listing; -ENOENT if it has been deleted. */
int segment_open(int folder, const struct segment *segment, char name[SEGMENT_NAME_SIZE]);
