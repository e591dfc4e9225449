#include "replay/transport.h"

#include <math.h>

enum {
    LONGEST_WAIT_MS = 10500, /* in the file's time; a longer one is a silence, and is cut to SILENCE_MS */
    SILENCE_MS = 1000,
    MOST_LAG_MS = 250,        /* after a stall it goes on from where it is, and does not rush */
    SAME_EVENT_MS = 1500,     /* while playing, an event this recent is the one that we are at */
    LEAD_IN_MS = 2 * 3600000, /* is played before the goal of a long seek, to fill the graphs */
    LONG_SEEK_MS = 3 * LEAD_IN_MS,
};

#define SLOWEST 0.125
#define FASTEST 4096

static void seek(struct transport *transport, struct goal goal, bool backwards)
{
    transport->goal = goal;
    transport->seeking = true;
    transport->must_rewind |= backwards;
    transport->following = false;
}

struct transport transport_new(double speed, bool following)
{
    struct transport transport = {.speed = speed,
                                  .first_ms = MAX_TIME_MS,
                                  .furthest_ms = TIME_UNKNOWN,
                                  .last_ms = TIME_UNKNOWN,
                                  .start_ms = TIME_UNKNOWN};
    transport_rewound(&transport);
    seek(&transport, (struct goal){1, following ? MAX_TIME_MS : TIME_UNKNOWN}, false);
    transport.following = following;
    return transport;
}

void transport_rewound(struct transport *transport)
{
    transport->must_rewind = false;
    transport->samples = 0;
    transport->t_ms = transport->last_sample_ms = TIME_UNKNOWN;
    transport->latest_event = transport->earlier_event = (struct landmark){0};
}

static int64_t held_to(int64_t number, int64_t low, int64_t high)
{
    return number < low ? low : number > high ? high : number;
}

/* A seek to a time already seen is aimed anew, so that a held key does not read a long file once a repeat. */
bool transport_can_take(const struct transport *transport, const struct control *control)
{
    const struct goal *goal = &transport->goal;
    if (!transport->seeking || control->kind == CONTROL_PAUSE || control->kind == CONTROL_SPEED)
        return true;
    return control->kind == CONTROL_SEEK_BY && goal->t_ms != TIME_UNKNOWN &&
           goal->t_ms <= transport->furthest_ms;
}

static void seek_time(struct transport *transport, int64_t samples, int64_t to_ms)
{
    bool backwards = to_ms < transport->t_ms || to_ms < transport->start_ms;
    int64_t end_ms = to_ms < transport->last_ms ? to_ms : transport->last_ms;
    int64_t from_ms =
        backwards || transport->must_rewind || !transport->samples ? transport->first_ms : transport->t_ms;
    bool skips = end_ms > from_ms + LONG_SEEK_MS;
    if (skips || backwards || transport->must_rewind) {
        transport->start_ms = skips ? end_ms - LEAD_IN_MS : TIME_UNKNOWN;
        samples = 1;
    }
    seek(transport, (struct goal){samples, to_ms}, backwards || skips);
}

void transport_go_to(struct transport *transport, int64_t t_ms)
{
    seek_time(transport, 1, held_to(t_ms, transport->first_ms, MAX_TIME_MS));
}

static void seek_by(struct transport *transport, int64_t amount_ms)
{
    int64_t from_ms = transport->seeking ? transport->goal.t_ms : transport->t_ms;
    if (from_ms == TIME_UNKNOWN)
        return;
    amount_ms = held_to(amount_ms, -2 * MAX_TIME_MS, 2 * MAX_TIME_MS);
    int64_t to_ms = held_to(from_ms + amount_ms, transport->first_ms, MAX_TIME_MS);

    /* Forwards it always gets somewhere, even into a silence. */
    int64_t samples = amount_ms > 0 && !transport->must_rewind ? transport->samples + 1 : 1;
    seek_time(transport, samples, to_ms);
}

static void seek_sample(struct transport *transport, int64_t samples)
{
    samples = samples < 1 ? 1 : samples;
    seek(transport, (struct goal){samples, TIME_UNKNOWN}, samples < transport->samples);
}

static void seek_earlier_event(struct transport *transport)
{
    const struct landmark *latest = &transport->latest_event;
    bool at_latest = latest->samples >= transport->samples ||
                     (!transport->paused && latest->samples && isfinite(transport->speed) &&
                      (double)(transport->last_sample_ms - latest->t_ms) <= SAME_EVENT_MS * transport->speed);
    seek_sample(transport, at_latest ? transport->earlier_event.samples : latest->samples);
}

/* Speeds go in powers of two, from wherever --speed put it. */
static double next_speed(double speed, bool faster)
{
    if (faster)
        return speed >= FASTEST ? speed : exp2(floor(log2(speed)) + 1);
    return speed <= SLOWEST ? speed : fmin(exp2(ceil(log2(speed)) - 1), FASTEST);
}

void transport_take(struct transport *transport, const struct control *control, double now_ms)
{
    switch (control->kind) {
    case CONTROL_PAUSE:
        transport->paused = !transport->paused;
        transport->following = false;
        transport->wall_ms = now_ms;
        break;
    case CONTROL_SPEED:
        transport->speed = next_speed(transport->speed, control->amount > 0);
        break;
    case CONTROL_STEP:
        transport->paused = true;
        seek_sample(transport, transport->samples + (control->amount < 0 ? -1 : 1));
        break;
    case CONTROL_SEEK_BY:
        seek_by(transport, control->amount);
        break;
    case CONTROL_EVENT:
        if (control->amount < 0)
            seek_earlier_event(transport);
        else
            seek(transport, (struct goal){transport->samples + 1, TIME_UNKNOWN, .event = true}, false);
        break;
    default:
        break;
    }
}

/* A declaration or a fact has no time. It belongs with the next sample, so it comes just after the present.
 */
static int64_t time_of(const struct transport *transport, const struct record *record)
{
    if (record->type == RECORD_SAMPLE)
        return record->sample.t_ms;
    return record->type == RECORD_EVENT ? record->event.t_ms : transport->t_ms + 1;
}

static bool belongs_to_present(const struct transport *transport, const struct record *record)
{
    return record->type == RECORD_EVENT && record->event.t_ms <= transport->last_sample_ms;
}

bool transport_seeks_past(struct transport *transport, const struct record *record, double now_ms)
{
    const struct goal *goal = &transport->goal;
    if (goal->event || transport->samples < goal->samples || belongs_to_present(transport, record) ||
        time_of(transport, record) <= goal->t_ms)
        return true;
    transport->seeking = false;
    transport->wall_ms = now_ms;
    if (goal->t_ms > transport->t_ms)
        transport->t_ms = goal->t_ms;
    return false;
}

void transport_ran_out(struct transport *transport, bool for_now, double now_ms)
{
    transport->seeking = false;
    if (transport->samples)
        transport->following = for_now && !transport->paused;
    transport->wall_ms = now_ms;
}

/* A higher speed never waits longer, even in a log whose every interval is a silence. */
static double wait_ms(double gap_ms, double speed)
{
    return gap_ms > LONGEST_WAIT_MS ? fmin(gap_ms / speed, SILENCE_MS / fmin(speed, 1)) : gap_ms / speed;
}

double transport_due_ms(const struct transport *transport, const struct record *record, double now_ms)
{
    if (transport->following || !transport->samples || belongs_to_present(transport, record))
        return now_ms;
    if (transport->paused)
        return INFINITY;
    double gap_ms = fmax(0, (double)(time_of(transport, record) - transport->t_ms));
    double due_ms = transport->wall_ms + wait_ms(gap_ms, transport->speed);
    return due_ms < now_ms - MOST_LAG_MS ? now_ms : due_ms;
}

void transport_played(struct transport *transport, const struct record *record, double wall_ms)
{
    if (record->type == RECORD_SAMPLE) {
        transport->samples++;
        transport->t_ms = transport->last_sample_ms = record->sample.t_ms;
        transport->wall_ms = wall_ms;
        if (transport->t_ms < transport->first_ms)
            transport->first_ms = transport->t_ms;
        if (transport->t_ms > transport->furthest_ms)
            transport->furthest_ms = transport->t_ms;
    } else if (record->type == RECORD_EVENT && transport->samples && record->event.t_ms > transport->t_ms) {
        transport->t_ms = record->event.t_ms;
        transport->wall_ms = wall_ms;
    }
}

void transport_saw_event(struct transport *transport, const struct event *event)
{
    if (event->kind == EVENT_LOAD_PENDING || event->kind == EVENT_RECORDING || !event->text[0])
        return;
    struct landmark here = {transport->samples + (event->t_ms > transport->last_sample_ms), event->t_ms};
    if (here.samples > transport->latest_event.samples) {
        transport->earlier_event = transport->latest_event;
        transport->latest_event = here;
    }
    if (transport->seeking && transport->goal.event && here.samples >= transport->goal.samples)
        transport->goal = (struct goal){here.samples, TIME_UNKNOWN};
}
