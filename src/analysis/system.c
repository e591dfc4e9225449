#include "analysis/system.h"

#include <stdlib.h>

/* What it means when a series rises. The words take its instance. */
static const struct meaning {
    enum role role;
    enum incident_kind incident;
    enum event_kind event;
    const char *words;
} meanings[] = {
    {ROLE_FS_READ_ONLY, INCIDENT_FS_READ_ONLY, EVENT_FS_READ_ONLY, "the file system at %s went read-only"},
    {ROLE_NET_CARRIER_DROPS, INCIDENT_CARRIER_LOST, EVENT_CARRIER_LOST, "%s lost its link"},
    {ROLE_NET_ERRORS, INCIDENT_NET_ERRORS, EVENT_NET_ERRORS, "%s counted bad packets"},
};

struct count_watch {
    const struct meaning *meaning;
    int index;
    value_t last;
    int64_t untold;
    struct allowance allowance;
};

void system_watch_free(struct system_watch *watch)
{
    free(watch->counts);
}

void system_watch_follow_series(struct system_watch *watch, const struct model *model)
{
    int index = (int)model->series_count - 1;
    for (const struct meaning *meaning = meanings; meaning < meanings + COUNT_OF(meanings); meaning++) {
        if (meaning->role != model->series[index].role)
            continue;
        watch->counts = must_resize(watch->counts, watch->count + 1, sizeof *watch->counts);
        watch->counts[watch->count++] = (struct count_watch){meaning, index, VALUE_ABSENT};
    }
}

void system_watch_take(struct system_watch *watch, const struct model *model, struct incident *incidents,
                       struct timeline *timeline)
{
    for (size_t i = 0; i < watch->count; i++) {
        struct count_watch *count = &watch->counts[i];
        const struct meaning *meaning = count->meaning;
        const char *instance = model->series[count->index].instance;
        value_t now = model->values[count->index];
        if (value_known(now) && value_known(count->last) && now > count->last) {
            incident_note(&incidents[meaning->incident], now - count->last, model->t_ms, instance,
                          meaning->words, instance);
            count->untold = value_add_capped(count->untold, now - count->last);
        }
        if (value_known(now))
            count->last = now;
        if (count->untold && allowance_take(&count->allowance, model->t_ms)) {
            timeline_add(timeline, model->t_ms, meaning->event, instance, count->untold, meaning->words,
                         instance);
            count->untold = 0;
        }
    }
}
