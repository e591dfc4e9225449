#include "model/stream.h"

#include <string.h>

#include "base/text.h"

enum { UNIT_SIZE = 16 };

void stream_init(struct stream *stream, struct sink sink)
{
    *stream = (struct stream){.sink = sink};
    model_init(&stream->model);
}

void stream_free(struct stream *stream)
{
    model_free(&stream->model);
}

static void say(struct stream *stream, const struct record *record)
{
    model_apply(&stream->model, record);
    sink_put(stream->sink, record);
}

static int64_t within(int64_t number, int64_t limit)
{
    return number < -limit ? -limit : number > limit ? limit : number;
}

void stream_begin(struct stream *stream, struct begin begin)
{
    if (begin.wall_ms != within(begin.wall_ms, MAX_TIME_MS))
        begin.wall_ms = TIME_UNKNOWN;
    say(stream, &(struct record){RECORD_BEGIN, .begin = begin});
}

static char *clean_copy(char *out, size_t size, const char *text)
{
    return text_clean(text_copy(out, size, text ? text : ""));
}

static char *join_id(char id[ID_SIZE], const char *name, const char *instance)
{
    if (!instance || !instance[0])
        return text_copy(id, ID_SIZE, name);
    return text_format(id, ID_SIZE, "%s[%.*s]", name, (int)(ID_SIZE - 3 - strlen(name)), instance);
}

static char *instance_of(char instance[ID_SIZE], const char *id)
{
    const char *open = strchr(id, '[');
    if (!open || !text_ends(id, "]"))
        return text_copy(instance, ID_SIZE, "");
    return text_copy(instance, strlen(open) - 1, open + 1);
}

int stream_declare(struct stream *stream, const struct series *series)
{
    char id[ID_SIZE], instance[ID_SIZE], label[ID_SIZE], unit[UNIT_SIZE];
    int index = model_find_id(&stream->model, clean_copy(id, sizeof id, series->id));
    if (index >= 0 || stream->model.series_count == MAX_SERIES)
        return index;
    if (series->decimals < 0 || series->decimals > VALUE_MAX_DECIMALS)
        return -1;

    struct series clean = *series;
    clean.id = id;
    clean.instance = instance_of(instance, id);
    clean.label = clean_copy(label, sizeof label, series->label);
    clean.unit = clean_copy(unit, sizeof unit, series->unit);
    clean.role = role_of_id(id);
    say(stream, &(struct record){RECORD_SERIES, .series = clean});
    return (int)stream->model.series_count - 1;
}

int stream_series(struct stream *stream, enum role role, const char *instance, const char *label)
{
    int index = model_find(&stream->model, role, instance);
    if (index >= 0)
        return index;
    const struct role_info *info = &role_infos[role];
    char id[ID_SIZE];
    return stream_declare(stream, &(struct series){.id = join_id(id, info->metric, instance),
                                                   .label = label,
                                                   .unit = info->unit,
                                                   .decimals = info->decimals,
                                                   .kind = info->kind,
                                                   .origin = info->origin});
}

void stream_set(struct stream *stream, int index, double number)
{
    if (index >= 0)
        stream->model.values[index] = value_from_number(number, stream->model.series[index].decimals);
}

void stream_put(struct stream *stream, enum role role, const char *instance, double number)
{
    stream_set(stream, stream_series(stream, role, instance, NULL), number);
}

void stream_clear(struct stream *stream)
{
    for (size_t i = 0; i < stream->model.series_count; i++)
        stream->model.values[i] = VALUE_ABSENT;
}

void stream_sample(struct stream *stream, bool extra)
{
    const struct model *model = &stream->model;
    int64_t t_ms = within(stream->now_ms > model->t_ms ? stream->now_ms : model->t_ms, MAX_TIME_MS);
    struct sample sample = {
        .t_ms = t_ms, .values = model->values, .count = model->series_count, .extra = extra};
    say(stream, &(struct record){RECORD_SAMPLE, .sample = sample});
}

bool stream_fact_by_key(struct stream *stream, const char *key, const char *value)
{
    char clean_key[ID_SIZE], instance[ID_SIZE], clean_value[TEXT_SIZE];
    const char *old = model_fact_by_key(&stream->model, clean_copy(clean_key, sizeof clean_key, key));
    if (text_is(old ? old : "", clean_copy(clean_value, sizeof clean_value, value)))
        return true;
    if (!old && stream->model.fact_count == MAX_FACTS)
        return false;
    struct fact fact = {clean_key, instance_of(instance, clean_key), clean_value, fact_kind_of_key(clean_key),
                        !old};
    say(stream, &(struct record){RECORD_FACT, .fact = fact});
    return true;
}

bool stream_fact(struct stream *stream, enum fact_kind kind, const char *instance, const char *format, ...)
{
    char key[ID_SIZE], value[TEXT_SIZE];
    FORMAT_ARGUMENTS(value, sizeof value, format);
    return stream_fact_by_key(stream, join_id(key, fact_infos[kind].name, instance), value);
}

void stream_withdraw(struct stream *stream, enum fact_kind kind, const char *instance)
{
    char key[ID_SIZE];
    stream_fact_by_key(stream, join_id(key, fact_infos[kind].name, instance), "");
}

void stream_withdraw_device(struct stream *stream, const char *family, const char *instance)
{
    for (enum fact_kind kind = 0; kind < FACT_KIND_COUNT; kind++)
        if (text_starts(fact_infos[kind].name, family) && fact_infos[kind].name[strlen(family)] == '.')
            stream_withdraw(stream, kind, instance);
}

void stream_pass_event(struct stream *stream, struct event event)
{
    char subject[ID_SIZE], text[TEXT_SIZE];
    event.t_ms = within(event.t_ms, MAX_TIME_MS);
    event.subject = clean_copy(subject, sizeof subject, event.subject);
    event.value = within(event.value, VALUE_LIMIT);
    event.text = clean_copy(text, sizeof text, event.text);
    event.count = within(event_count(&event), VALUE_LIMIT);
    say(stream, &(struct record){RECORD_EVENT, .event = event});
}

void stream_event(struct stream *stream, enum event_kind kind, const char *subject, int64_t value,
                  const char *format, ...)
{
    char text[TEXT_SIZE];
    FORMAT_ARGUMENTS(text, sizeof text, format);
    stream_pass_event(stream, (struct event){stream->now_ms, kind, subject, value, text});
}
