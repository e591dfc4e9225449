/* The one stream that joins every producer to every consumer.
 *
 * Producers write through model/stream.h, which promises consumers that text is clean (base/text.h) and
 * never NULL, that a series is declared before a sample holds it, and that samples never go back in time.
 * A record's pointers are borrowed for the length of the call that delivers it.
 */
#pragma once

#include "base/clock.h"
#include "model/value.h"
#include "model/vocabulary.h"

enum {
    MAX_SERIES = 4096,
    MAX_FACTS = 8192,
    ID_SIZE = 128,   /* bytes of a series id, fact key, label or subject, with the NUL */
    TEXT_SIZE = 512, /* bytes of a fact's value or an event's text */
};

#define MAX_TIME_MS (INT64_C(1) << 44) /* times lie within this, some 550 years */

/* Opens a run. A consumer that meets another one starts afresh, which is how a replay seeks backwards. */
struct begin {
    int64_t wall_ms; /* Unix time at which the run's time was 0, or TIME_UNKNOWN */
    int utc_offset_s;
};

/* Series are numbered from 0 in the order of their declaration, and never withdrawn. */
struct series {
    const char *id;       /* "metric" or "metric[instance]" */
    const char *instance; /* "" if there is none */
    const char *label;    /* a name for people, or "" */
    const char *unit;
    int decimals; /* the value is the number times 10^decimals */
    enum role role;
    enum series_kind kind;
    enum origin origin;
};

struct fact {
    const char *key;      /* "name" or "name[instance]" */
    const char *instance; /* "" if there is none */
    const char *value;    /* "" withdraws the fact */
    enum fact_kind kind;
    bool fresh; /* the key had no value, so a full queue may forget both this and its withdrawal. Not recorded
                 */
};

struct sample {
    int64_t t_ms;          /* monotonic, since the run began */
    const value_t *values; /* by series number; any past `count` are absent */
    size_t count;
    bool extra;     /* taken between two beats, because a flag or a load changed */
    bool essential; /* an event came of it, so a full queue keeps it. Not recorded */
    bool evidence;  /* one may yet come of it, with the samples around it. Kept likewise */
};

struct event {
    int64_t t_ms;
    enum event_kind kind;
    const char *subject; /* see vocabulary/run.h */
    int64_t value;
    const char *text; /* the whole event in words, without its time */
    int64_t count;    /* above 1 if later ones were merged into it; read it through event_count() */
};

/* How many times it happened. Whatever counts events adds this. */
static inline int64_t event_count(const struct event *event)
{
    return event->count > 1 ? event->count : 1;
}

/* A load started, got another number of workers, ended, or was refused. */
static inline bool event_changes_loads(const struct event *event)
{
    return event_infos[event->kind].merge == MERGE_LOAD;
}

enum record_type { RECORD_BEGIN, RECORD_SERIES, RECORD_FACT, RECORD_SAMPLE, RECORD_EVENT };

struct record {
    enum record_type type;
    union {
        struct begin begin;
        struct series series;
        struct fact fact;
        struct sample sample;
        struct event event;
    };
};

enum { RECORD_STRINGS = 4 };

/* Finds the fields that hold text, and returns how many there are. */
size_t record_strings(struct record *record, const char **strings[RECORD_STRINGS]);

/* Copies them into one block, for the caller to free. It starts with the id, key or subject. */
char *record_own_strings(struct record *record);

/* Where records go. One with no function discards them. */
struct sink {
    void (*put)(void *context, const struct record *record);
    void *context;
};

static inline void sink_put(struct sink sink, const struct record *record)
{
    if (sink.put)
        sink.put(sink.context, record);
}
