/* What graphs draw: moments gathered into a fixed number of buckets, however long the run. */
#pragma once

#include "analysis/summary.h"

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

enum history_reach {
    HISTORY_RECENT, /* forgets the oldest buckets */
    HISTORY_WHOLE,  /* doubles their width when they run out */
};

struct history;

/* Memory is touched only as it fills. Buckets begin at multiples of their width. */
struct history *history_new(enum history_reach reach, size_t buckets, int64_t width_ms);
void history_free(struct history *history);
void history_clear(struct history *history);
void history_add(struct history *history, const struct moment *moment);

/* The times of the first and last moment still held; TIME_UNKNOWN while it is empty. */
int64_t history_first_ms(const struct history *history);
int64_t history_last_ms(const struct history *history);
int64_t history_width_ms(const struct history *history);

/* Merges the buckets that begin in [from_ms, to_ms). */
struct bucket history_range(const struct history *history, int64_t from_ms, int64_t to_ms);
