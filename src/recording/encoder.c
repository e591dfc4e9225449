#include "recording/encoder.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "recording/format.h"

static int add_bytes(const char *bytes, size_t length, void *out)
{
    buffer_add(out, bytes, length);
    return 0;
}

static void put_object(json_t *object, struct buffer *out)
{
    /* Text in records is clean UTF-8, so only a lack of memory gives no object. */
    if (!object)
        abort();
    json_dump_callback(object, add_bytes, out, JSON_COMPACT);
    json_decref(object);
    buffer_text(out, "\n");
}

static json_t *text_value(const char *text)
{
    char clean[TEXT_SIZE];
    return json_string(text_clean(text_copy(clean, sizeof clean, text)));
}

static json_t *text_or_nothing(const char *text)
{
    return text && text[0] ? text_value(text) : NULL;
}

static json_t *begin_object(const struct begin *begin)
{
    json_t *wall = begin->wall_ms == TIME_UNKNOWN ? json_null() : json_integer(begin->wall_ms);
    return json_pack("{ss si so si}", "type", RECORDING_TYPE, "version", RECORDING_VERSION, "wall_ms", wall,
                     "utc_offset_s", begin->utc_offset_s);
}

static json_t *series_object(const struct series *series, size_t column)
{
    return json_pack("{ss si so so si ss ss so*}", "type", "series", "column", (int)column, "id",
                     text_value(series->id), "unit", text_value(series->unit), "decimals", series->decimals,
                     "kind", series_kind_names[series->kind], "origin", origin_names[series->origin], "label",
                     text_or_nothing(series->label));
}

static json_t *fact_object(const struct fact *fact)
{
    /* For whoever opens the file without soaktop. */
    const char *note = fact->kind == FACT_RUN_SIMULATED ? "SIMULATED: no value here was measured" : NULL;
    return json_pack("{ss so so ss*}", "type", "fact", "key", text_value(fact->key), "value",
                     text_value(fact->value), "note", note);
}

static json_t *event_object(const struct event *event)
{
    return json_pack("{ss sI ss so* so* so* so*}", "type", "event", "t_ms", (json_int_t)event->t_ms, "kind",
                     event_infos[event->kind].name, "subject", text_or_nothing(event->subject), "value",
                     event->value ? json_integer(event->value) : NULL, "text", text_or_nothing(event->text),
                     "count", event->count > 1 ? json_integer(event->count) : NULL);
}

static void put_value(value_t value, struct buffer *out)
{
    char digits[VALUE_TEXT];
    if (value_known(value))
        buffer_text(out, value_text(digits, value, 0));
    else if (value == VALUE_ABSENT)
        buffer_text(out, "null");
    else
        buffer_format(out, "\"%s\"", value_missing_reason(value));
}

/* A row has a value for every series declared, so that a reader can tell one that has lost or gained a comma.
 */
static void put_row(const struct sample *sample, size_t series_count, struct buffer *out)
{
    buffer_text(out, "[");
    put_value(sample->t_ms, out);
    for (size_t i = 0; i < series_count; i++) {
        buffer_text(out, ",");
        put_value(i < sample->count ? sample->values[i] : VALUE_ABSENT, out);
    }
    buffer_text(out, sample->extra ? ",{\"extra\":true}]\n" : "]\n");
}

void encoder_put(struct encoder *encoder, const struct record *record, struct buffer *out)
{
    switch (record->type) {
    case RECORD_BEGIN:
        encoder->series_count = 0;
        put_object(begin_object(&record->begin), out);
        break;
    case RECORD_SERIES:
        put_object(series_object(&record->series, ++encoder->series_count), out);
        break;
    case RECORD_FACT:
        put_object(fact_object(&record->fact), out);
        break;
    case RECORD_SAMPLE:
        put_row(&record->sample, encoder->series_count, out);
        break;
    case RECORD_EVENT:
        put_object(event_object(&record->event), out);
        break;
    }
}

bool encoder_recognises(const char *start, size_t length)
{
    static const char type[] = "\"" RECORDING_TYPE "\"";
    const char *line_end = memchr(start, '\n', length);
    if (line_end)
        length = (size_t)(line_end - start);
    /* Tools such as jq move the keys and add spaces, and editors add a BOM. */
    const char *brace = memchr(start, '{', length < 4 ? length : 4);
    return brace && memmem(start, length, type, sizeof type - 1);
}
