/* What graphs draw: moments, or all series, gathered into a fixed number of buckets, however long the run. */
#pragma once

#include "analysis/summary.h"
#include "model/model.h"

enum track {
    TRACK_TEMP,
    TRACK_CLOCK,
    TRACK_LOAD,
    TRACK_WATTS,
    TRACK_DISK_READ,
    TRACK_DISK_WRITE,
    TRACK_COUNT
};

enum mark { MARK_HEAT = 1, MARK_UNDERVOLTAGE = 2, MARK_SLOWED = 4, MARK_LOADED = 8, MARK_FLAGS_KNOWN = 16 };

struct spread {
    float min, max, mean; /* NAN where the bucket holds no reading */
};

struct bucket {
    struct spread tracks[TRACK_COUNT];
    unsigned marks; /* those that held at any time in it, brief ones too */
    unsigned samples;
};

enum tracks_reach {
    TRACKS_RECENT, /* forgets the oldest buckets */
    TRACKS_WHOLE,  /* doubles their width when they run out */
};

struct tracks;

/* Memory is touched only as it fills. Buckets begin at multiples of their width. The first has the
 * tracks of a moment, and the second `count` of them, for tracks_add_numbers(). */
struct tracks *tracks_new(enum tracks_reach reach, size_t buckets, int64_t width_ms);
struct tracks *tracks_new_of(size_t count, enum tracks_reach reach, size_t buckets, int64_t width_ms);
void tracks_free(struct tracks *tracks);
void tracks_add(struct tracks *tracks, const struct moment *moment);

/* Instead of moments: the model's latest sample, with a track for each series, by its number. Only for
 * TRACKS_WHOLE. Memory is bounded, so with many hundreds of series there are fewer buckets than were asked
 * for. */
void tracks_add_series(struct tracks *tracks, const struct model *model, bool extra);

/* What both of those come down to. */
struct track_sample {
    int64_t t_ms;
    const double *numbers; /* by track; NAN where there is no reading */
    size_t count;
    unsigned marks;
    bool extra; /* it widens a spread, and gives the mean only of a bucket that has no other */
};
void tracks_add_numbers(struct tracks *tracks, const struct track_sample *sample);

/* The times of the first and last moment still held; TIME_UNKNOWN while it is empty. */
int64_t tracks_first_ms(const struct tracks *tracks);
int64_t tracks_last_ms(const struct tracks *tracks);
int64_t tracks_width_ms(const struct tracks *tracks);

/* Merges the buckets that begin in [from_ms, to_ms). */
struct bucket tracks_range(const struct tracks *tracks, int64_t from_ms, int64_t to_ms);

/* The same, with `first_track` in the bucket's first place. */
struct bucket tracks_range_from(const struct tracks *tracks, size_t first_track, int64_t from_ms,
                                int64_t to_ms);
