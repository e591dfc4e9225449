#include "engine/pulse.h"

#include <math.h>

void pulse_start(struct pulse *pulse, int64_t length_ms, int64_t now_ms)
{
    *pulse = (struct pulse){length_ms, .since_ms = now_ms, .read_ms = now_ms};
}

int64_t pulse_turn_ms(const struct pulse *pulse)
{
    return pulse->length_ms ? pulse->since_ms + pulse->length_ms : INT64_MAX;
}

static int64_t on_since_reading_ms(const struct pulse *pulse, int64_t now_ms)
{
    int64_t from_ms = pulse->since_ms > pulse->read_ms ? pulse->since_ms : pulse->read_ms;
    return pulse->on_ms + (pulse->resting ? 0 : now_ms - from_ms);
}

void pulse_turn(struct pulse *pulse, struct loader *loader, int64_t now_ms)
{
    pulse->on_ms = on_since_reading_ms(pulse, now_ms);
    pulse->since_ms = now_ms;
    pulse->resting = !pulse->resting;
    loader->rest(loader, pulse->resting, now_ms);
}

void pulse_publish(struct pulse *pulse, struct stream *stream, bool fresh)
{
    int64_t now_ms = stream->now_ms;
    /* Readings that stand from before may be of any part of the rhythm. */
    stream_set(stream, stream->model.plain_series[ROLE_PULSE_AGE], NAN);
    if (!pulse->length_ms)
        stream_set(stream, stream->model.plain_series[ROLE_PULSE_SHARE], NAN);
    if (!pulse->length_ms || !fresh || now_ms == pulse->read_ms)
        return;
    stream_put(stream, ROLE_PULSE_AGE, NULL, pulse->resting ? 0 : (double)(now_ms - pulse->since_ms));
    stream_put(stream, ROLE_PULSE_SHARE, NULL,
               100 * (double)on_since_reading_ms(pulse, now_ms) / (double)(now_ms - pulse->read_ms));
    pulse->read_ms = now_ms;
    pulse->on_ms = 0;
}
