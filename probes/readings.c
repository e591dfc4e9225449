#include "probes/readings.h"

#include "base/text.h"

value_t reading_divided(value_t value, int divisor)
{
    if (!value_known(value))
        return value;
    return (value < 0 ? value - divisor / 2 : value + divisor / 2) / divisor;
}

value_t reading_within(value_t value, value_t lowest, value_t highest)
{
    return value_known(value) && (value < lowest || value > highest) ? VALUE_ABSENT : value;
}

value_t reading_temperature(value_t millidegrees)
{
    return reading_within(millidegrees, -60000, 160000);
}

value_t reading_limit(value_t millidegrees)
{
    return reading_within(millidegrees, 1, 160000);
}

void reading_fact_from_milli(struct stream *stream, enum fact_kind kind, const char *instance, value_t value)
{
    char text[VALUE_TEXT];
    stream_fact(stream, kind, instance, "%s", value_text(text, value, 3));
}

int reading_series_from(struct stream *stream, enum role role, const char *instance, enum origin origin)
{
    const struct role_info *info = &role_infos[role];
    char id[ID_SIZE];
    text_copy(id, sizeof id, info->metric);
    if (instance)
        text_append(id, sizeof id, "[%s]", instance);
    struct series series = {
        .id = id, .unit = info->unit, .decimals = info->decimals, .kind = info->kind, .origin = origin};
    return stream_declare(stream, &series);
}
