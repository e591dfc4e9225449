/* How producers write records: probes, the simulator, loads and readers of files. One thread each. */
#pragma once

#include "model/model.h"

struct stream {
    /* What has been said. Its values are those of the next sample, and hold until they are set again. */
    struct model model;
    struct sink sink;
    int64_t now_ms; /* the time of the next sample or event; the stream's owner moves it */
};

void stream_init(struct stream *stream, struct sink sink);
void stream_free(struct stream *stream);
void stream_begin(struct stream *stream, struct begin begin);

/* Declares a series the first time, and returns its number; -1 past MAX_SERIES. Instance and label may be
 * NULL. */
int stream_series(struct stream *stream, enum role role, const char *instance, const char *label);

/* The same for a series that describes itself. Its role and instance are taken from its id. */
int stream_declare(struct stream *stream, const struct series *series);

/* `number` is in the series' unit, and NAN is absent. An index of -1 is ignored. */
void stream_set(struct stream *stream, int index, double number);

/* For a value that is scaled already, or missing for a reason. */
static inline void stream_set_value(struct stream *stream, int index, value_t value)
{
    if (index >= 0)
        stream->model.values[index] = value;
}

/* stream_series() and stream_set() in one, where a look-up each time costs little. */
void stream_put(struct stream *stream, enum role role, const char *instance, double number);

/* Makes every value absent. */
void stream_clear(struct stream *stream);

void stream_sample(struct stream *stream, bool extra);

/* Says a fact if it has changed. An empty value withdraws it. Returns false past MAX_FACTS. */
bool stream_fact(struct stream *stream, enum fact_kind kind, const char *instance, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool stream_fact_by_key(struct stream *stream, const char *key, const char *value);
void stream_withdraw(struct stream *stream, enum fact_kind kind, const char *instance);

/* Withdraws every fact of one device: for the family "usb", each usb.*[instance]. */
void stream_withdraw_device(struct stream *stream, const char *family, const char *instance);

/* `subject` may be NULL. */
void stream_event(struct stream *stream, enum event_kind kind, const char *subject, int64_t value,
                  const char *format, ...) PRINTF_LIKE(5, 6);

/* The same for an event that has a time and a count of its own. Its text may be NULL too. */
void stream_pass_event(struct stream *stream, struct event event);
