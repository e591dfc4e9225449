#include "analysis/troubles.h"

#include "analysis/readings.h"
#include "base/text.h"

#define FULL_MEMORY_SHARE 0.95
#define SATURATED_PERCENT 95.0

/* Whether the state holds. If so, and `found` is given, it gets a subject and a text. */
typedef bool state_fn(const struct analysis *analysis, struct trouble *found);

static bool is_throttled(const struct analysis *analysis, enum cause cause, const char *words,
                         struct trouble *found)
{
    const struct moment *now = analysis_moment(analysis);
    if (now->throttled[cause] != ANSWER_YES && !now->brief[cause])
        return false;
    if (found)
        text_copy(found->text, sizeof found->text, words);
    if (found && cause != CAUSE_UNDERVOLTAGE && !isnan(now->temp_c))
        text_append(found->text, sizeof found->text, ", at %.1f C", now->temp_c);
    if (found && cause == CAUSE_UNDERVOLTAGE && !isnan(now->input_v))
        text_append(found->text, sizeof found->text, ", at %.2f V", now->input_v);
    return true;
}

static bool is_hot(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_HEAT, "throttled by heat", found);
}

static bool is_starved(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_UNDERVOLTAGE, "under-voltage", found);
}

static bool is_slowed(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_UNKNOWN, "slowed, cause unknown", found);
}

static bool is_short_of_memory(const struct analysis *analysis, struct trouble *found)
{
    const struct model *model = analysis_model(analysis);
    double used = plain_number(model, ROLE_MEMORY_USED), total = plain_number(model, ROLE_MEMORY_TOTAL);
    if (!(total > 0 && used >= FULL_MEMORY_SHARE * total))
        return false;
    if (found)
        text_format(found->text, sizeof found->text, "memory is nearly full: %.0f of %.0f MiB in use", used,
                    total);
    return true;
}

static bool has_saturated_disk(const struct analysis *analysis, struct trouble *found)
{
    const struct model *model = analysis_model(analysis);
    for_each_series (disk, model, ROLE_DISK_BUSY) {
        if (!(model_number_of(model, disk) >= SATURATED_PERCENT))
            continue;
        if (found) {
            text_copy(found->subject, sizeof found->subject, disk->instance);
            text_format(found->text, sizeof found->text, "%s is busy all the time", disk->instance);
        }
        return true;
    }
    return false;
}

static const struct {
    const char *code;
    state_fn *holds;
    int64_t patience_ms; /* how long it must hold without a break */
    enum event_kind event;
} kinds[TROUBLE_COUNT] = {
    [TROUBLE_HEAT] = {"heat", is_hot},
    [TROUBLE_UNDERVOLTAGE] = {"undervoltage", is_starved},
    [TROUBLE_SLOWED] = {"slowed", is_slowed},
    [TROUBLE_MEMORY] = {"memory-pressure", is_short_of_memory, 10000},
    [TROUBLE_DISK_BUSY] = {"disk-saturated", has_saturated_disk, 60000},
    [TROUBLE_DEVICE_LOST] = {"device-lost", .event = EVENT_DEVICE_REMOVED},
    [TROUBLE_LINK_CHANGE] = {"link-change", .event = EVENT_LINK_CHANGE},
    [TROUBLE_LINK_ERRORS] = {"pcie-errors", .event = EVENT_LINK_ERRORS},
    [TROUBLE_OVER_CURRENT] = {"usb-over-current", .event = EVENT_OVER_CURRENT},
    [TROUBLE_SENSOR_LOST] = {"sensor-lost", .event = EVENT_SENSOR_LOST},
};

const char *trouble_code(enum trouble_kind kind)
{
    return kinds[kind].code;
}

static void close_state(struct troubles *troubles, struct trouble_state *state)
{
    if (state->told && troubles->ended)
        troubles->ended(troubles->context, &state->trouble);
    state->open = state->told = state->on = false;
}

static void follow_state(struct troubles *troubles, const struct analysis *analysis, enum trouble_kind kind)
{
    struct trouble_state *state = &troubles->states[kind];
    struct trouble *trouble = &state->trouble;
    int64_t now_ms = analysis_moment(analysis)->t_ms;
    bool holds = kinds[kind].holds(analysis, NULL);
    if (state->open && !state->on && now_ms - trouble->t_ms - trouble->duration_ms >= TROUBLE_CALM_MS)
        close_state(troubles, state);
    if (holds && !state->open) {
        *trouble = (struct trouble){kind, now_ms};
        state->open = kinds[kind].holds(analysis, trouble);
    }
    if (holds || state->on)
        trouble->duration_ms = now_ms - trouble->t_ms;
    state->on = holds;

    if (!holds && !state->told) {
        state->open = false;
    } else if (!state->told && trouble->duration_ms >= kinds[kind].patience_ms) {
        state->told = true;
        if (troubles->began)
            troubles->began(troubles->context, trouble);
    }
}

static void follow_event(struct troubles *troubles, const struct event *event, enum trouble_kind kind)
{
    struct trouble trouble = {kind, event->t_ms};
    text_copy(trouble.subject, sizeof trouble.subject, event->subject);
    text_clean(text_copy(trouble.text, sizeof trouble.text, event->text));
    if (troubles->began)
        troubles->began(troubles->context, &trouble);
    if (troubles->ended)
        troubles->ended(troubles->context, &trouble);
}

void troubles_put(struct troubles *troubles, const struct analysis *analysis, const struct record *record)
{
    for (enum trouble_kind kind = 0; kind < TROUBLE_COUNT; kind++) {
        if (record->type == RECORD_SAMPLE && kinds[kind].holds)
            follow_state(troubles, analysis, kind);
        else if (record->type == RECORD_EVENT && kinds[kind].event && kinds[kind].event == record->event.kind)
            follow_event(troubles, &record->event, kind);
    }
}

void troubles_finish(struct troubles *troubles)
{
    for (enum trouble_kind kind = 0; kind < TROUBLE_FIRST_EVENT; kind++)
        close_state(troubles, &troubles->states[kind]);
}

bool troubles_loom(const struct analysis *analysis)
{
    for (enum trouble_kind kind = 0; kind < TROUBLE_FIRST_EVENT; kind++)
        if (kinds[kind].holds(analysis, NULL))
            return true;
    return false;
}
