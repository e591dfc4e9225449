/* All that the dashboard knows of a run. It comes from records alone, and none of it grows with time. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/tracks.h"
#include "findings/describe.h"
#include "findings/findings.h"
#include "ui/roster.h"

enum zoom { ZOOM_CLOSE, ZOOM_MIDDLE, ZOOM_FAR, ZOOM_WHOLE, ZOOM_COUNT };

enum { TRACK_BUCKETS = 512, KEPT_EVENTS = 500 };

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
    int64_t interval_ms;
    struct moment first;
    int64_t beats; /* samples, without the extra ones */

    struct kept_event *events; /* a ring */
    int64_t event_count;       /* forgotten ones too */

    bool seeking;
    bool news;                      /* more than a sample has come; the reader clears it */
    struct kept_event announcement; /* an event to show at once, if it has text; the reader clears that */
    char announcement_text[TEXT_SIZE];

    /* As of watch_conclude(). */
    struct summary summary;
    struct findings findings;
    struct words state, forecast;
    int64_t forecast_ms; /* when there last was one, or TIME_UNKNOWN */
    int64_t findings_ms; /* when they were collected; TIME_UNKNOWN once there has been news */
    struct roster roster;
};

struct watch *watch_new(void);
void watch_free(struct watch *watch);
struct sink watch_sink(struct watch *watch);

/* Brings the conclusions up to date, before a frame. */
void watch_conclude(struct watch *watch);

/* 0 is the latest. NULL past the oldest that is kept. */
const struct kept_event *watch_event(const struct watch *watch, int age);
