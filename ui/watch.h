/* All that the dashboard knows of a run. It comes from records alone, and none of it grows with time. */
#pragma once

#include "analysis/analysis.h"
#include "findings/describe.h"
#include "findings/findings.h"
#include "ui/past.h"
#include "ui/roster.h"
#include "ui/traces.h"
#include "verdict/verdict.h"

enum { KEPT_EVENTS = 500 };

struct kept_event {
    int64_t t_ms;
    enum event_kind kind;
    enum tone tone;
    char *text;
};

struct watch {
    struct analysis *analysis;
    const struct model *model;

    struct tracks *tracks[ZOOM_COUNT]; /* NULL before the first sample */
    struct traces traces;
    struct graph_list picks; /* the user's graphs for the overview; set them with watch_pick() */
    bool traces_cpus;        /* see watch_trace_cpus() */
    size_t traced_series;    /* how many the model had when the traces were chosen */
    int64_t interval_ms, longest_interval_ms;
    struct moment first;
    int64_t beats; /* samples, without the extra ones */

    struct kept_event *events; /* a ring */
    int64_t event_count;       /* forgotten ones too */

    bool keeps_past; /* set it before the first record */
    struct past past;
    int64_t recalled_ms; /* TIME_UNKNOWN, but in a watch from watch_recall() */

    bool seeking;
    bool news;                      /* more than a sample has come; the reader clears it */
    struct kept_event announcement; /* an event to show at once, if it has text; the reader clears that */
    char announcement_text[TEXT_SIZE];

    /* As of watch_conclude(). */
    bool summarised; /* no record has come since */
    struct summary summary;
    struct findings findings;
    struct words state, forecast;
    int64_t forecast_ms; /* when there last was one, or TIME_UNKNOWN */
    int64_t findings_ms; /* when they were collected; TIME_UNKNOWN once there has been news */
    struct roster roster;
    struct judgement *judgement; /* NULL outside a test */
    bool test_over;
};

struct watch *watch_new(void);
void watch_free(struct watch *watch);
struct sink watch_sink(struct watch *watch);

/* Brings the conclusions up to date, before a frame. */
void watch_conclude(struct watch *watch);

/* No more records will come. The verdict takes the place of the state. */
void watch_end_test(struct watch *watch, const struct judgement *judgement);

void watch_pick(struct watch *watch, const struct graph_list *picks);

/* Without sensors, view 2 has more graphs of the CPUs. A live run pays for them only once it is opened. */
void watch_trace_cpus(struct watch *watch);

/* Neither watts nor an input voltage have been read. */
bool watch_lacks_power(const struct watch *watch);

/* There is no temperature to watch, so the overview shows what the machine is doing instead. */
bool watch_lacks_sensors(const struct watch *watch);

/* The watch as it stood at an earlier sample. Its findings, tracks and events are borrowed from the present.
 */
struct recollection {
    struct watch watch;
    struct model model;
};

/* `t_ms` is held to the samples that are kept, of which there must be one. */
void watch_recall(struct recollection *then, const struct watch *watch, int64_t t_ms);
void recollection_free(struct recollection *then);

/* 0 is the latest. NULL past the oldest that is kept. */
const struct kept_event *watch_event(const struct watch *watch, int age);
