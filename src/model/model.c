/* Applying records to a model. model_lookup.c answers questions about it. */
#include "model/model.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void model_init(struct model *model)
{
    *model = (struct model){
        .begin.wall_ms = TIME_UNKNOWN, .t_ms = TIME_UNKNOWN, .recording_since_ms = TIME_UNKNOWN};
    for (size_t role = 0; role < ROLE_COUNT; role++)
        model->plain_series[role] = -1;
}

void model_free(struct model *model)
{
    for (size_t i = 0; i < model->series_count; i++)
        free((char *)model->series[i].id);
    for (size_t i = 0; i < model->fact_count; i++)
        free((char *)model->facts[i].key);
    free(model->series);
    free(model->values);
    free(model->series_hashes);
    free(model->facts);
    free(model->fact_hashes);
    model_init(model);
}

/* Arrays grow in steps, so that their size follows from their count. */
static void *with_room(void *array, size_t count, size_t size)
{
    enum { STEP = 32 };
    return count % STEP ? array : must_resize(array, count + STEP, size);
}

static void add_series(struct model *model, struct record record)
{
    size_t index = model->series_count++;
    model->series = with_room(model->series, index, sizeof *model->series);
    model->values = with_room(model->values, index, sizeof *model->values);
    model->series_hashes = with_room(model->series_hashes, index, sizeof *model->series_hashes);
    record_own_strings(&record);
    model->series[index] = record.series;
    model->values[index] = VALUE_ABSENT;
    model->series_hashes[index] = text_hash(record.series.id);
    if (!record.series.instance[0] && record.series.role != ROLE_OTHER)
        model->plain_series[record.series.role] = (int)index;
}

static void set_fact(struct model *model, struct record record)
{
    uint32_t hash = text_hash(record.fact.key);
    size_t at = 0;
    while (at < model->fact_count &&
           (model->fact_hashes[at] != hash || !text_is(model->facts[at].key, record.fact.key)))
        at++;
    char *old = at < model->fact_count ? (char *)model->facts[at].key : NULL;

    if (record.fact.value[0]) {
        if (!old) {
            model->facts = with_room(model->facts, at, sizeof *model->facts);
            model->fact_hashes = with_room(model->fact_hashes, at, sizeof *model->fact_hashes);
            model->fact_count++;
        }
        record_own_strings(&record);
        model->facts[at] = record.fact;
        model->fact_hashes[at] = hash;
    } else if (old) {
        size_t after = --model->fact_count - at;
        memmove(&model->facts[at], &model->facts[at + 1], after * sizeof *model->facts);
        memmove(&model->fact_hashes[at], &model->fact_hashes[at + 1], after * sizeof *model->fact_hashes);
    }
    free(old);
}

static void take_sample(struct model *model, const struct sample *sample)
{
    size_t count = sample->count < model->series_count ? sample->count : model->series_count;
    if (count && sample->values != model->values)
        memcpy(model->values, sample->values, count * sizeof *model->values);
    for (size_t i = count; i < model->series_count; i++)
        model->values[i] = VALUE_ABSENT;
    model->t_ms = sample->t_ms;
}

static void follow_load(struct model *model, const struct event *event, bool running)
{
    char name[LOAD_NAME_SIZE];
    text_clean(text_copy(name, sizeof name, event->subject));
    const struct running_load *found = model_load(model, name);
    size_t at = found ? (size_t)(found - model->loads) : model->load_count;

    if (!running) {
        if (found)
            memmove(&model->loads[at], &model->loads[at + 1], (--model->load_count - at) * sizeof *found);
    } else if (at < MAX_LOADS) {
        if (!found) {
            memcpy(model->loads[at].name, name, sizeof name);
            model->loads[at].since_ms = event->t_ms;
            model->load_count++;
        }
        model->loads[at].workers = event->value > 0 && event->value <= MAX_SERIES ? (int)event->value : 0;
    }
}

static void follow_event(struct model *model, const struct event *event)
{
    switch (event->kind) {
    case EVENT_LOAD_START:
    case EVENT_LOAD_CHANGE:
        follow_load(model, event, true);
        break;
    case EVENT_LOAD_STOP:
    case EVENT_LOAD_FAILED:
    case EVENT_LOAD_REFUSED:
        follow_load(model, event, false);
        break;
    case EVENT_PHASE:
        model->phase = (struct phase){.since_ms = event->t_ms, .length_ms = event->value};
        text_clean(text_copy(model->phase.name, sizeof model->phase.name, event->subject));
        text_clean(text_copy(model->phase.text, sizeof model->phase.text, event->text));
        if (!text_is(event->subject, "load"))
            model->step = (struct running_step){0};
        break;
    case EVENT_STEP:
        model->step.number = event->value;
        text_clean(text_copy(model->step.name, sizeof model->step.name, event->subject));
        break;
    case EVENT_RECORDING:
        model->recording_since_ms = text_is(event->subject, "start") ? event->t_ms : TIME_UNKNOWN;
        break;
    case EVENT_CLOCK_STEP:
        if (model->begin.wall_ms != TIME_UNKNOWN && llabs(model->begin.wall_ms + event->value) < MAX_TIME_MS)
            model->begin.wall_ms += event->value;
        break;
    case EVENT_END:
        model->ended = true;
        break;
    default:
        break;
    }
}

void model_apply(struct model *model, const struct record *record)
{
    unsigned next_revision = model->revision + 1;
    switch (record->type) {
    case RECORD_BEGIN:
        model_free(model);
        model->begin = record->begin;
        break;
    case RECORD_SERIES:
        add_series(model, *record);
        break;
    case RECORD_FACT:
        set_fact(model, *record);
        break;
    case RECORD_SAMPLE:
        take_sample(model, &record->sample);
        return;
    case RECORD_EVENT:
        follow_event(model, &record->event);
        return;
    }
    model->revision = next_revision;
}

static void put(void *model, const struct record *record)
{
    model_apply(model, record);
}

struct sink model_sink(struct model *model)
{
    return (struct sink){put, model};
}

void model_retell(const struct model *model, struct sink sink)
{
    sink_put(sink, &(struct record){RECORD_BEGIN, .begin = model->begin});
    for (size_t i = 0; i < model->series_count; i++)
        sink_put(sink, &(struct record){RECORD_SERIES, .series = model->series[i]});
    for (size_t i = 0; i < model->fact_count; i++)
        sink_put(sink, &(struct record){RECORD_FACT, .fact = model->facts[i]});

    const struct phase *phase = &model->phase;
    if (model->step.number) {
        struct event event = {phase->since_ms, EVENT_STEP, model->step.name, model->step.number,
                              "a step began before this record"};
        sink_put(sink, &(struct record){RECORD_EVENT, .event = event});
    }
    if (phase->name[0]) {
        struct event event = {phase->since_ms, EVENT_PHASE, phase->name, phase->length_ms, phase->text};
        sink_put(sink, &(struct record){RECORD_EVENT, .event = event});
    }
    for (size_t i = 0; i < model->load_count; i++) {
        const struct running_load *load = &model->loads[i];
        char text[ID_SIZE];
        text_format(text, sizeof text, "%s x%d started, before this record", load->name, load->workers);
        struct event event = {load->since_ms, EVENT_LOAD_START, load->name, load->workers, text};
        sink_put(sink, &(struct record){RECORD_EVENT, .event = event});
    }
}
