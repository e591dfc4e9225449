#include "model/vocabulary.h"

#include <string.h>

#define ROLE_ROW(name, metric, unit, decimals, kind, origin, help) \
    [ROLE_##name] = {metric, unit, help, decimals, KIND_##kind, ORIGIN_##origin},
#define FACT_ROW(name, key, label) [FACT_##name] = {key, label},
#define EVENT_ROW(name, key, derived, tone, urgency, merge) \
    [EVENT_##name] = {key, derived, TONE_##tone, URGENCY_##urgency, MERGE_##merge},
#define KERNEL_ROW(name, ...) {__VA_ARGS__},

const struct role_info role_infos[ROLE_COUNT] = {{"", "", "", 0, KIND_GAUGE, ORIGIN_MEASURED},
                                                 ALL_ROLES(ROLE_ROW)};
const struct fact_info fact_infos[FACT_KIND_COUNT] = {{"", ""}, ALL_FACTS(FACT_ROW)};
const struct event_info event_infos[EVENT_KIND_COUNT] = {{"other", false}, EVENT_KINDS(EVENT_ROW)};
const struct kernel_kind_info kernel_kind_infos[KERNEL_KIND_COUNT] = {KERNEL_KINDS(KERNEL_ROW)};
const char *const series_kind_names[KIND_COUNT] = {"gauge", "counter", "flag", "bits"};
const char *const origin_names[ORIGIN_COUNT] = {"measured", "declared", "estimated", "inferred"};

static bool is_named(const char *id, const char *name)
{
    size_t length = strlen(name);
    return strncmp(id, name, length) == 0 &&
           (!id[length] || (id[length] == '[' && id[strlen(id) - 1] == ']'));
}

enum role role_of_id(const char *id)
{
    for (enum role role = ROLE_OTHER + 1; role < ROLE_COUNT; role++)
        if (is_named(id, role_infos[role].metric))
            return role;
    return ROLE_OTHER;
}

enum fact_kind fact_kind_of_key(const char *key)
{
    for (enum fact_kind kind = FACT_OTHER + 1; kind < FACT_KIND_COUNT; kind++)
        if (is_named(key, fact_infos[kind].name))
            return kind;
    return FACT_OTHER;
}

enum event_kind event_kind_of_name(const char *name)
{
    for (enum event_kind kind = EVENT_OTHER + 1; kind < EVENT_KIND_COUNT; kind++)
        if (strcmp(name, event_infos[kind].name) == 0)
            return kind;
    return EVENT_OTHER;
}

bool pi_flags_show_heat(unsigned flags)
{
    return (flags & (PI_FLAG_CAPPED | PI_FLAG_SOFT_LIMIT)) ||
           (flags & (PI_FLAG_THROTTLED | PI_FLAG_UNDERVOLTAGE)) == PI_FLAG_THROTTLED;
}
