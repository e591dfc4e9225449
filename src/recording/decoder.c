#include "recording/decoder.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "recording/encoder.h"
#include "recording/format.h"
#include "recording/row.h"

enum { MAX_UTC_OFFSET_S = 86400, LATE_EVENT_MS = 2000 };

struct decoder {
    struct stream *stream;
    struct time_judge judge;
    bool begun, lacks_series;
    size_t declared;
    size_t columns;                    /* the highest that was declared */
    size_t row_width;                  /* of the latest row, whether it was taken or not */
    bool width_known;                  /* false where a declaration may have been lost since that row */
    uint16_t series_after[MAX_SERIES]; /* by column: the series' number plus one, or 0 if undeclared */
    struct row row;
};

struct decoder *decoder_new(struct stream *stream, struct time_judge judge)
{
    struct decoder *decoder = must_alloc(1, sizeof *decoder);
    decoder->stream = stream;
    decoder->judge = judge;
    return decoder;
}

void decoder_free(struct decoder *decoder)
{
    free(decoder);
}

static void begin_once(struct decoder *decoder, struct begin begin)
{
    if (!decoder->begun)
        stream_begin(decoder->stream, begin);
    decoder->begun = true;
}

void decoder_finish(struct decoder *decoder)
{
    begin_once(decoder, (struct begin){.wall_ms = TIME_UNKNOWN});
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static bool integer_at(const json_t *object, const char *key, int64_t *number)
{
    return row_integer(json_object_get(object, key), number);
}

static int refuse_second_run(struct error *error)
{
    return fail(error, EINVAL,
                "a second recording starts here, and one file holds one run; "
                "part them with: csplit -z FILE '/\"" RECORDING_TYPE "\"/' '{*}'");
}

static int take_begin(struct decoder *decoder, const json_t *object, struct error *error)
{
    int64_t version, wall_ms = TIME_UNKNOWN, offset_s = 0;
    if (decoder->begun)
        return refuse_second_run(error);
    if (!integer_at(object, "version", &version) || version < 1)
        return fail(error, EINVAL, "the recording's format version is missing, or is not a whole number");
    if (version > RECORDING_VERSION)
        return fail(error, ENOTSUP,
                    "recording format version %" PRId64 " is newer than this soaktop reads (version %d); "
                    "upgrade soaktop",
                    version, RECORDING_VERSION);
    integer_at(object, "wall_ms", &wall_ms);
    integer_at(object, "utc_offset_s", &offset_s);
    begin_once(decoder, (struct begin){wall_ms, llabs(offset_s) <= MAX_UTC_OFFSET_S ? (int)offset_s : 0});
    return DECODED_OTHER;
}

static int index_of(const char *name, const char *const names[], int count, int otherwise)
{
    for (int i = 0; i < count; i++)
        if (text_is(name, names[i]))
            return i;
    return otherwise;
}

static int take_series(struct decoder *decoder, const json_t *object, struct error *error)
{
    int64_t column, decimals;
    struct series series = {
        .id = text_at(object, "id"), .unit = text_at(object, "unit"), .label = text_at(object, "label")};
    if (!series.id || !series.id[0] || !series.unit || !integer_at(object, "column", &column) || column < 1 ||
        !integer_at(object, "decimals", &decimals) || decimals < 0 || decimals > VALUE_MAX_DECIMALS)
        return DECODED_DAMAGED;
    if (column > MAX_SERIES)
        return fail(error, E2BIG, "more than %d series, which is the limit", MAX_SERIES);

    /* Consumers take the unit from the role, so a series in another one would be misread. */
    enum role role = role_of_id(series.id);
    if (decoder->series_after[column - 1] ||
        (role != ROLE_OTHER && !text_is(series.unit, role_infos[role].unit)))
        return DECODED_DAMAGED;

    series.decimals = (int)decimals;
    series.kind = index_of(text_at(object, "kind"), series_kind_names, KIND_COUNT, role_infos[role].kind);
    series.origin = index_of(text_at(object, "origin"), origin_names, ORIGIN_COUNT, role_infos[role].origin);
    int known = (int)decoder->stream->model.series_count;
    if (stream_declare(decoder->stream, &series) != known)
        return DECODED_DAMAGED;
    decoder->series_after[column - 1] = (uint16_t)(known + 1);
    decoder->declared++;
    if ((size_t)column > decoder->columns)
        decoder->columns = (size_t)column;
    return DECODED_OTHER;
}

static int take_fact(struct stream *stream, const json_t *object, struct error *error)
{
    const char *key = text_at(object, "key"), *value = text_at(object, "value");
    if (!key || !key[0] || !value)
        return DECODED_DAMAGED;
    if (!stream_fact_by_key(stream, key, value))
        return fail(error, E2BIG, "more than %d facts, which is the limit", MAX_FACTS);
    return DECODED_OTHER;
}

static bool is_ahead(const struct decoder *decoder, int64_t t_ms, bool of_sample)
{
    return decoder->judge.is_ahead && decoder->judge.is_ahead(decoder->judge.context, t_ms, of_sample);
}

/* The core thread dates these as it writes them, so they are in step with the samples. Others may be late. */
static bool is_punctual(const struct event *event)
{
    return event->kind == EVENT_PHASE || event->kind == EVENT_END ||
           (event_infos[event->kind].merge == MERGE_LOAD && !text_is(event->subject, "inferred"));
}

static bool time_is_wrong(const struct decoder *decoder, const struct event *event)
{
    int64_t latest_ms = decoder->stream->model.t_ms;
    return latest_ms != TIME_UNKNOWN && ((is_punctual(event) && event->t_ms < latest_ms - LATE_EVENT_MS) ||
                                         (event->kind != EVENT_END && is_ahead(decoder, event->t_ms, false)));
}

static bool read_event(const json_t *object, struct event *event)
{
    int64_t t_ms, value = 0, count = 1;
    const char *kind = text_at(object, "kind"), *text = text_at(object, "text");
    if (!kind || !integer_at(object, "t_ms", &t_ms) || llabs(t_ms) > MAX_TIME_MS)
        return false;
    integer_at(object, "value", &value);
    integer_at(object, "count", &count);
    *event = (struct event){t_ms, event_kind_of_name(kind), text_at(object, "subject"), value, text, count};
    return true;
}

static int take_event(struct decoder *decoder, const json_t *object)
{
    struct event event;
    if (!read_event(object, &event))
        return DECODED_DAMAGED;
    /* It happened all the same, and its place in the file says roughly when. */
    bool misdated = time_is_wrong(decoder, &event);
    if (misdated)
        event.t_ms = decoder->stream->model.t_ms;
    decoder->stream->now_ms = event.t_ms;
    stream_pass_event(decoder->stream, event);
    return misdated ? DECODED_DAMAGED : DECODED_OTHER;
}

static int take_object(struct decoder *decoder, const json_t *object, struct error *error)
{
    const char *type = text_at(object, "type");
    if (text_is(type, RECORDING_TYPE))
        return take_begin(decoder, object, error);
    if (!type)
        return DECODED_DAMAGED;
    decoder_finish(decoder);
    if (text_is(type, "series"))
        return take_series(decoder, object, error);
    if (text_is(type, "fact"))
        return take_fact(decoder->stream, object, error);
    return text_is(type, "event") ? take_event(decoder, object) : DECODED_OTHER;
}

/* A row of the wrong width has lost or gained a comma, and its values would land in the wrong series. Only a
 * lost declaration explains one, and then every row that follows is as wide.
 */
static bool width_is_sound(struct decoder *decoder, size_t width)
{
    bool sound = width == decoder->columns ||
                 (width > decoder->columns && (!decoder->width_known || width == decoder->row_width));
    decoder->row_width = width;
    decoder->width_known = true;
    return sound;
}

static bool row_holds_news(const struct decoder *decoder)
{
    const struct model *model = &decoder->stream->model;
    for (size_t i = 0; i < decoder->columns; i++) {
        int index = decoder->series_after[i] - 1;
        if (index >= 0 && model->series[index].kind != KIND_GAUGE &&
            decoder->row.values[i] != model->values[index] && decoder->row.values[i] > 0)
            return true;
    }
    return false;
}

static int take_row(struct decoder *decoder)
{
    const struct row *row = &decoder->row;
    struct stream *stream = decoder->stream;
    decoder_finish(decoder);
    if (!width_is_sound(decoder, row->count))
        return DECODED_TORN_SAMPLE;
    if (row->t_ms < stream->model.t_ms || llabs(row->t_ms) > MAX_TIME_MS ||
        is_ahead(decoder, row->t_ms, true))
        return row_holds_news(decoder) ? DECODED_TORN_SAMPLE : DECODED_STRAY;
    decoder->lacks_series |= row->count > decoder->declared;
    for (size_t i = 0, columns = decoder->columns; i < columns; i++)
        stream_set_value(stream, decoder->series_after[i] - 1, row->values[i]);
    stream->now_ms = row->t_ms;
    stream_sample(stream, row->extra);
    return DECODED_SAMPLE;
}

static int take_unparsed(struct decoder *decoder, const char *line, const json_error_t *why,
                         struct error *error)
{
    if (json_error_code(why) == json_error_stack_overflow && decoder->stream->model.t_ms == TIME_UNKNOWN)
        return fail(error, E2BIG, "nested more than %d deep, which is the limit", JSON_PARSER_MAX_DEPTH);
    /* After a power cut, an appended run starts in the middle of the torn line. */
    if (decoder->begun && strstr(line, RECORDING_START))
        return refuse_second_run(error);
    /* Only what rows are written with: anything else may be the rest of an event that ran into this line. */
    bool only_row = line[0] == '[' && !line[strspn(line, "[]0123456789,-\"nulstaedi")];
    return only_row ? DECODED_TORN_SAMPLE : DECODED_DAMAGED;
}

int decoder_take(struct decoder *decoder, const char *line, struct error *error)
{
    if (row_scan(&decoder->row, line))
        return take_row(decoder);

    json_error_t why;
    json_t *json = json_loads(line, 0, &why);
    int result = DECODED_DAMAGED;
    if (!json)
        result = take_unparsed(decoder, line, &why, error);
    else if (json_is_object(json))
        result = take_object(decoder, json, error);
    else if (row_from_json(&decoder->row, json))
        result = take_row(decoder);
    if (result >= DECODED_STRAY && !json_is_array(json))
        decoder->width_known = false;
    json_decref(json);
    return result;
}

int decoder_take_lone(struct stream *stream, const json_t *object, struct error *error)
{
    const char *type = text_at(object, "type");
    struct event event;
    if (text_is(type, "fact"))
        return take_fact(stream, object, error);
    if (!text_is(type, "event"))
        return type ? DECODED_OTHER : DECODED_DAMAGED;
    if (!read_event(object, &event))
        return DECODED_DAMAGED;
    stream_pass_event(stream, event);
    return DECODED_OTHER;
}

bool decoder_within_run(const struct decoder *decoder)
{
    return decoder->begun && !decoder->stream->model.ended;
}

bool decoder_lacks_series(const struct decoder *decoder)
{
    return decoder->lacks_series;
}

int64_t decoder_time_of(const char *line)
{
    int64_t t_ms = TIME_UNKNOWN;
    if (line[0] == '[') {
        char *end;
        t_ms = strtoll(line + 1, &end, 10);
        return end > line + 1 && (*end == ',' || *end == ']') ? t_ms : TIME_UNKNOWN;
    }
    json_t *json = strstr(line, "\"end\"") ? json_loads(line, 0, NULL) : NULL;
    if (text_is(text_at(json, "kind"), "end"))
        integer_at(json, "t_ms", &t_ms);
    json_decref(json);
    return t_ms;
}

bool decoder_recognises(const char *line)
{
    return encoder_recognises(line, strlen(line)) || text_starts(line, "{\"type\":\"series\",\"column\":") ||
           (line[0] && text_starts(RECORDING_START, line));
}
