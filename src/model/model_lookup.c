/* Questions about a model. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "model/model.h"

int model_find(const struct model *model, enum role role, const char *instance)
{
    if (!instance || !instance[0])
        return model->plain_series[role];
    for_each_series (series, model, role)
        if (text_is(series->instance, instance))
            return (int)(series - model->series);
    return -1;
}

int model_find_id(const struct model *model, const char *id)
{
    uint32_t hash = text_hash(id);
    for (size_t i = 0; i < model->series_count; i++)
        if (model->series_hashes[i] == hash && text_is(model->series[i].id, id))
            return (int)i;
    return -1;
}

double model_number_at(const struct model *model, int index)
{
    return index < 0 ? NAN : value_to_number(model->values[index], model->series[index].decimals);
}

double model_number(const struct model *model, enum role role, const char *instance)
{
    return model_number_at(model, model_find(model, role, instance));
}

value_t model_value(const struct model *model, enum role role, const char *instance)
{
    int index = model_find(model, role, instance);
    return index < 0 ? VALUE_ABSENT : model->values[index];
}

const char *model_fact(const struct model *model, enum fact_kind kind, const char *instance)
{
    for_each_fact (fact, model, kind)
        if (text_is(fact->instance, instance ? instance : ""))
            return fact->value;
    return NULL;
}

const char *fact_or(const struct model *model, enum fact_kind kind, const char *instance, const char *other)
{
    const char *value = model_fact(model, kind, instance);
    return value ? value : other;
}

const char *model_fact_by_key(const struct model *model, const char *key)
{
    uint32_t hash = text_hash(key);
    for (size_t i = 0; i < model->fact_count; i++)
        if (model->fact_hashes[i] == hash && text_is(model->facts[i].key, key))
            return model->facts[i].value;
    return NULL;
}

double model_fact_number(const struct model *model, enum fact_kind kind, const char *instance)
{
    const char *text = model_fact(model, kind, instance);
    if (!text)
        return NAN;
    char *end;
    double number = strtod(text, &end);
    return end != text && fabs(number) <= (double)VALUE_LIMIT ? number : NAN;
}

enum answer model_fact_answer(const struct model *model, enum fact_kind kind, const char *instance)
{
    const char *text = model_fact(model, kind, instance);
    return text_is(text, "yes") ? ANSWER_YES : text_is(text, "no") ? ANSWER_NO : ANSWER_UNKNOWN;
}

bool model_soc_sensor_is_amd(const struct model *model)
{
    const char *sensor = model_fact(model, FACT_SOC_SENSOR, NULL);
    return sensor && (text_starts(sensor, "k10temp") || text_starts(sensor, "zenpower"));
}

const struct running_load *model_load(const struct model *model, const char *name)
{
    for (size_t i = 0; i < model->load_count; i++)
        if (text_is(model->loads[i].name, name))
            return &model->loads[i];
    return NULL;
}

char *model_time_of_day(const struct model *model, int64_t t_ms, char out[TIME_OF_DAY_TEXT])
{
    enum { DAY_S = 86400 };
    char elapsed[DURATION_TEXT];
    if (model->begin.wall_ms == TIME_UNKNOWN || t_ms == TIME_UNKNOWN)
        return text_format(out, TIME_OF_DAY_TEXT, "+%s", duration_stopwatch(elapsed, t_ms));
    int64_t local_s = (model->begin.wall_ms + t_ms) / 1000 + model->begin.utc_offset_s;
    int second = (int)((local_s % DAY_S + DAY_S) % DAY_S);
    return text_format(out, TIME_OF_DAY_TEXT, "%02d:%02d:%02d", second / 3600, second / 60 % 60, second % 60);
}

const struct series *model_next_series(const struct model *model, enum role role,
                                       const struct series *previous)
{
    for (size_t i = previous ? (size_t)(previous - model->series) + 1 : 0; i < model->series_count; i++)
        if (model->series[i].role == role)
            return &model->series[i];
    return NULL;
}

const struct fact *model_next_fact(const struct model *model, enum fact_kind kind,
                                   const struct fact *previous)
{
    for (size_t i = previous ? (size_t)(previous - model->facts) + 1 : 0; i < model->fact_count; i++)
        if (model->facts[i].kind == kind)
            return &model->facts[i];
    return NULL;
}
