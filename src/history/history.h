/* A board's boots and incidents, and what they add up to, from a store or from one recording. */
#pragma once

#include <stdio.h>

#include "analysis/troubles.h"
#include "findings/describe.h"
#include "history/warmth.h"
#include "importers/reader.h"
#include "recording/store/listing.h"

enum { DAY_MS = 86400000, SLOT_MS = 300000, DAY_SLOTS = DAY_MS / SLOT_MS, CODE_SIZE = 40, MAX_PATTERNS = 16 };

struct date {
    int64_t wall_ms; /* Unix time, corrected where the clock was set later */
    int utc_offset_s;
};

static inline int64_t date_local_ms(struct date date)
{
    return date.wall_ms + date.utc_offset_s * INT64_C(1000);
}

struct words date_iso(struct date date);
struct words date_words(struct date date); /* "Wed 2024-03-27 03:00:00" */

enum ending { ENDING_SUDDEN, ENDING_STOPPED, ENDING_RUNNING, ENDING_UNKNOWN };

struct boot {
    char id[BOOT_TAG_SIZE];  /* "" for a single recording */
    struct date first, last; /* of its samples */
    enum ending ending;      /* of the last run in it; unknown for another tool's log */
    int starts;              /* of soaktop */
    bool still_up;           /* it is this machine's present boot */
    char *last_values;       /* a JSON object, or NULL if no sample was kept */
    char *last_text;
};

enum outcome { OUTCOME_OVER, OUTCOME_LASTED /* to the end of the record */, OUTCOME_MISSING /* a device */ };

struct dated_incident {
    char code[CODE_SIZE], busy[TROUBLE_NAME_SIZE];
    char *subject, *text;
    struct date date;
    int64_t duration_ms, count;
    double busy_percent;
    size_t boot;
    enum outcome outcome;
};

struct pattern {
    char code[CODE_SIZE], busy[TROUBLE_NAME_SIZE]; /* `busy` is "" unless it was mostly the same program */
    int minute;                                    /* of the day */
    int weekday;                                   /* 0 is Sunday; -1 unless it is always the same */
    int64_t days, of_days;                         /* those with it; those from the first to the last */
};

struct trend {
    bool found;
    double rise_c, temp_c, load_percent; /* the last two are of the latest week */
    int days_ago;
};

struct warm_day {
    int64_t day;
    struct warmth_sum bands[LOAD_BANDS]; /* weighted by minutes */
};

/* Zero-initialise it. */
struct history {
    struct boot *boots; /* both oldest first */
    struct dated_incident *incidents;
    size_t boot_count, incident_count;
    int64_t omitted_incidents; /* the oldest of the commonest kind give way in a storm */
    int64_t damaged_files;
    bool simulated;

    struct pattern patterns[MAX_PATTERNS];
    size_t pattern_count;
    struct trend trend;

    double watched[DAY_SLOTS]; /* how often each time of day was */
    struct warm_day *days;
    size_t day_count;
};

/* `path` is a store or a file. `boot_id` is that of this machine's present boot, or NULL. */
int history_read(struct history *history, const char *path, const struct reader_options *options,
                 const char *boot_id, struct error *error);

/* When and how the boot before `boot_id` ended, if the usual store shows that it was sudden; else empty.
 * Where the store lacks `boot_id`, its last boot counts only if it ended in the week before `now_ms`.
 */
struct words history_sudden_end(const char *boot_id, int64_t now_ms);

void history_free(struct history *history);

void history_find_patterns(struct history *history);
void history_find_trend(struct history *history);
struct words pattern_words(const struct pattern *pattern);
struct words trend_words(const struct trend *trend);

/* `whole` lists every boot and incident, and not only the latest. */
void history_print_text(FILE *out, const struct history *history, bool whole);
void history_print_json(FILE *out, const struct history *history);
