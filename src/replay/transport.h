/* Where a replay stands and where it is going: what each key means, and when each record is due.
 * It reads no clock and no file.
 */
#pragma once

#include "model/control.h"

/* Records are played at once until all of these are met. */
struct goal {
    int64_t samples; /* this many have been played */
    int64_t t_ms;    /* the next record is later than this */
    bool event;      /* an event has been passed */
};

/* An event that a key can jump to, by the sample with which it shows. */
struct landmark {
    int64_t samples, t_ms;
};

struct transport {
    double speed; /* may be INFINITY */
    bool paused;
    bool following; /* at the live end of a pipe, where records are played as they come */
    bool seeking, must_rewind;
    struct goal goal;

    int64_t samples;        /* played since the start */
    int64_t t_ms;           /* how far it has got; TIME_UNKNOWN before the first sample */
    int64_t last_sample_ms; /* likewise */
    double wall_ms;         /* when, by the caller's clock, it got to `t_ms` */
    struct landmark latest_event, earlier_event;
    int64_t first_ms, furthest_ms; /* of the samples ever played, which a rewind does not forget */
    int64_t last_ms;               /* of the whole run, if the caller knows it; else TIME_UNKNOWN */
    int64_t start_ms; /* a rewind is to leave out the samples before this; TIME_UNKNOWN for none */
};

/* It begins by seeking to the first sample. */
struct transport transport_new(double speed, bool following);

/* Whether a control can be taken now; one that counts from the present place must wait for a seek to end. */
bool transport_can_take(const struct transport *transport, const struct control *control);
void transport_take(struct transport *transport, const struct control *control, double now_ms);

void transport_go_to(struct transport *transport, int64_t t_ms);

/* The caller has gone back to `start_ms`, as `must_rewind` asked. */
void transport_rewound(struct transport *transport);

/* While seeking: whether the next record is on the way to the goal. If it is not, the seek is over. */
bool transport_seeks_past(struct transport *transport, const struct record *record, double now_ms);

/* There is no next record, or none yet. */
void transport_ran_out(struct transport *transport, bool for_now, double now_ms);

/* When the next record is due, outside a seek; INFINITY while paused. */
double transport_due_ms(const struct transport *transport, const struct record *record, double now_ms);

/* For each record that was played, at the time when it was due, and each event derived from it. */
void transport_played(struct transport *transport, const struct record *record, double wall_ms);
void transport_saw_event(struct transport *transport, const struct event *event);
