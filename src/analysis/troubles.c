#include "analysis/troubles.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/readings.h"
#include "base/text.h"
#include "model/busy.h"

enum { TOGETHER_MS = 3000 };

#define FULL_MEMORY_SHARE 0.95
#define SATURATED_PERCENT 95.0

/* Whether the state holds. If so, and `found` is given, it gets a subject and a text. */
typedef bool state_fn(const struct analysis *analysis, struct trouble *found);

static const char *const throttling_words[CAUSE_COUNT] = {[CAUSE_HEAT] = "throttled by heat",
                                                          [CAUSE_UNDERVOLTAGE] = "under-voltage",
                                                          [CAUSE_UNKNOWN] = "slowed, cause unknown"};

static bool is_throttled(const struct analysis *analysis, enum cause cause, struct trouble *found)
{
    const struct moment *now = analysis_moment(analysis);
    if (now->throttled[cause] != ANSWER_YES && !now->brief[cause])
        return false;
    if (found)
        text_copy(found->text, sizeof found->text, throttling_words[cause]);
    if (found && cause != CAUSE_UNDERVOLTAGE && !isnan(now->temp_c))
        text_append(found->text, sizeof found->text, ", at %.1f C", now->temp_c);
    if (found && cause == CAUSE_UNDERVOLTAGE && !isnan(now->input_v))
        text_append(found->text, sizeof found->text, ", at %.2f V", now->input_v);
    return true;
}

static bool is_hot(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_HEAT, found);
}

static bool is_starved(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_UNDERVOLTAGE, found);
}

static bool is_slowed(const struct analysis *analysis, struct trouble *found)
{
    return is_throttled(analysis, CAUSE_UNKNOWN, found);
}

static bool is_short_of_memory(const struct analysis *analysis, struct trouble *found)
{
    const struct model *model = analysis_model(analysis);
    double used = plain_number(model, ROLE_MEMORY_USED), total = plain_number(model, ROLE_MEMORY_TOTAL);
    double stalled = model_number(model, ROLE_PRESSURE_FULL, "memory");
    double in = plain_number(model, ROLE_SWAP_IN), out = plain_number(model, ROLE_SWAP_OUT);
    bool full = total > 0 && used >= FULL_MEMORY_SHARE * total;
    bool thrashing = in >= THRASHING_MBPS && out >= THRASHING_MBPS;
    if (found && stalled >= STALLED_PERCENT)
        text_format(found->text, sizeof found->text, "all work waited for memory %.0f %% of the time",
                    stalled);
    else if (found && thrashing)
        text_format(found->text, sizeof found->text, "%.1f MB/s went out to swap, and %.1f came back", out,
                    in);
    else if (found && full)
        text_format(found->text, sizeof found->text, "memory is nearly full: %.0f of %.0f MiB in use", used,
                    total);
    return stalled >= STALLED_PERCENT || thrashing || full;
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
} kinds[TROUBLE_FIRST_INCIDENT] = {
    [TROUBLE_HEAT] = {"heat", is_hot},
    [TROUBLE_UNDERVOLTAGE] = {"undervoltage", is_starved},
    [TROUBLE_SLOWED] = {"slowed", is_slowed},
    [TROUBLE_MEMORY] = {"memory-pressure", is_short_of_memory, 10000},
    [TROUBLE_DISK_BUSY] = {"disk-saturated", has_saturated_disk, 60000},
    [TROUBLE_DEVICE_LOST] = {"device-lost"},
    [TROUBLE_SENSOR_LOST] = {"sensor-lost"},
};

struct open_trouble {
    struct trouble trouble;
    bool told;
    double samples;
    struct tally {
        char name[TROUBLE_NAME_SIZE];
        double percent; /* summed over the samples */
    } programs[TROUBLE_PROGRAMS];
};

const char *trouble_code(enum trouble_kind kind)
{
    return kind < TROUBLE_FIRST_INCIDENT ? kinds[kind].code
                                         : incident_infos[kind - TROUBLE_FIRST_INCIDENT].code;
}

const char *trouble_detail(const char *text)
{
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        if (!text_starts(text, throttling_words[cause]))
            continue;
        const char *comma = strchr(text, ',');
        return comma ? comma + strspn(comma, ", ") : "";
    }
    return text;
}

bool trouble_is_loss(enum trouble_kind kind)
{
    int incident = (int)kind - TROUBLE_FIRST_INCIDENT;
    return kind == TROUBLE_DEVICE_LOST || kind == TROUBLE_SENSOR_LOST || incident == INCIDENT_DISK_LOST ||
           incident == INCIDENT_CARRIER_LOST;
}

/* A newcomer pushes out the program that has taken the least. */
static void count_program(struct open_trouble *open, struct busy_program program)
{
    char name[TROUBLE_NAME_SIZE];
    text_clean(text_copy(name, sizeof name, program.name));
    struct tally *place = open->programs, *end = open->programs + TROUBLE_PROGRAMS;
    for (struct tally *tally = place; tally < end && !text_is(place->name, name); tally++)
        if (text_is(tally->name, name) || tally->percent < place->percent)
            place = tally;
    place->percent = program.cpu_percent + (text_is(place->name, name) ? place->percent : 0);
    text_copy(place->name, sizeof place->name, name);
}

static void follow_programs(struct open_trouble *open, const struct model *model)
{
    struct busy_program programs[BUSY_SLOTS];
    for (size_t i = 0, count = busy_programs(model, programs); i < count; i++)
        count_program(open, programs[i]);
    const struct tally *most = open->programs;
    for (const struct tally *tally = most; tally < open->programs + TROUBLE_PROGRAMS; tally++)
        most = tally->percent > most->percent ? tally : most;
    open->trouble.busy_percent = most->percent / ++open->samples;
    text_copy(open->trouble.busy, TROUBLE_NAME_SIZE,
              open->trouble.busy_percent >= BUSY_LEAST_PERCENT ? most->name : "");
}

static struct open_trouble *open_trouble(struct troubles *troubles, enum trouble_kind kind, int64_t t_ms)
{
    struct open_trouble *open = troubles->open[kind] = must_alloc(1, sizeof *open);
    open->trouble = (struct trouble){kind, t_ms};
    return open;
}

static void tell(struct troubles *troubles, struct open_trouble *open)
{
    if (!open->told && troubles->began)
        troubles->began(troubles->context, &open->trouble);
    open->told = true;
}

static void close_trouble(struct troubles *troubles, enum trouble_kind kind)
{
    struct open_trouble *open = troubles->open[kind];
    if (open && open->told && troubles->ended)
        troubles->ended(troubles->context, &open->trouble);
    free(open);
    troubles->open[kind] = NULL;
}

static void close_if_calm(struct troubles *troubles, enum trouble_kind kind, int64_t now_ms)
{
    const struct trouble *trouble = troubles->open[kind] ? &troubles->open[kind]->trouble : NULL;
    if (trouble && !trouble->lasts && now_ms - trouble->t_ms - trouble->duration_ms >= TROUBLE_CALM_MS)
        close_trouble(troubles, kind);
}

static void follow_state(struct troubles *troubles, const struct analysis *analysis, enum trouble_kind kind)
{
    int64_t now_ms = analysis_moment(analysis)->t_ms;
    bool holds = kinds[kind].holds(analysis, NULL);
    close_if_calm(troubles, kind, now_ms);
    if (holds && !troubles->open[kind])
        kinds[kind].holds(analysis, &open_trouble(troubles, kind, now_ms)->trouble);
    struct open_trouble *open = troubles->open[kind];
    if (!open)
        return;

    struct trouble *trouble = &open->trouble;
    if (holds || trouble->lasts)
        trouble->duration_ms = now_ms - trouble->t_ms;
    trouble->count += holds && !trouble->lasts;
    trouble->lasts = holds;
    if (holds)
        follow_programs(open, analysis_model(analysis));
    if (holds && trouble->duration_ms >= kinds[kind].patience_ms)
        tell(troubles, open);
    else if (!holds && !open->told)
        close_trouble(troubles, kind);
}

static void follow_moment(struct troubles *troubles, const struct model *model, enum trouble_kind kind,
                          const struct event *event)
{
    close_if_calm(troubles, kind, event->t_ms);
    struct open_trouble *open = troubles->open[kind];
    if (open && !text_is(open->trouble.subject, event->subject)) {
        /* A hub takes its devices with it, and a USB disk leaves under two names. */
        if (event->t_ms - open->trouble.t_ms - open->trouble.duration_ms < TOGETHER_MS)
            return;
        close_trouble(troubles, kind);
    }
    if (!(open = troubles->open[kind])) {
        open = open_trouble(troubles, kind, event->t_ms);
        text_copy(open->trouble.subject, ID_SIZE, event->subject);
        text_clean(text_copy(open->trouble.text, sizeof open->trouble.text, event->text));
    }
    open->trouble.count = value_add_capped(open->trouble.count, event_count(event));
    if (event->t_ms - open->trouble.t_ms > open->trouble.duration_ms)
        open->trouble.duration_ms = event->t_ms - open->trouble.t_ms;
    follow_programs(open, model);
    tell(troubles, open);
}

/* Returns whether a disk was lost. */
static bool follow_incidents(struct troubles *troubles, const struct analysis *analysis)
{
    const struct incident *incidents = analysis_incidents(analysis);
    bool disk_lost = incidents[INCIDENT_DISK_LOST].count > troubles->incident_counts[INCIDENT_DISK_LOST];
    for (int kind = 0; kind < INCIDENT_COUNT; kind++) {
        const struct incident *incident = &incidents[kind];
        int64_t rise = incident->count - troubles->incident_counts[kind];
        troubles->incident_counts[kind] = incident->count;
        if (rise > 0 && kind == INCIDENT_CARRIER_LOST) /* it may be back already */
            troubles->links_up = 0;
        /* A lost device is told whether or not there was a load. */
        if (rise > 0 && kind != INCIDENT_USB_DROP)
            follow_moment(troubles, analysis_model(analysis), TROUBLE_FIRST_INCIDENT + kind,
                          &(struct event){incident->latest_ms, .subject = incident->latest_subject,
                                          .text = incident->latest_text, .count = rise});
    }
    return disk_lost;
}

static void follow_links(struct troubles *troubles, const struct model *model)
{
    uint64_t up = 0, bit = 1;
    for_each_series (link, model, ROLE_NET_UP) {
        up |= model_number_of(model, link) > 0 ? bit : 0;
        if (up & bit & ~troubles->links_up)
            troubles->returned(troubles->context, link->instance, model->t_ms);
        bit <<= 1;
    }
    troubles->links_up = up;
}

void troubles_put(struct troubles *troubles, const struct analysis *analysis, const struct record *record)
{
    if (record->type != RECORD_SAMPLE && record->type != RECORD_EVENT)
        return;
    bool disk_lost = follow_incidents(troubles, analysis);
    if (record->type == RECORD_SAMPLE) {
        for (enum trouble_kind kind = 0; kind < TROUBLE_FIRST_EVENT; kind++)
            follow_state(troubles, analysis, kind);
        if (troubles->returned)
            follow_links(troubles, analysis_model(analysis));
        return;
    }
    const struct event *event = &record->event;
    /* The disks that are left are virtual. */
    if (event->kind == EVENT_DEVICE_REMOVED && !disk_lost && !text_starts(event->subject, "disk:"))
        follow_moment(troubles, analysis_model(analysis), TROUBLE_DEVICE_LOST, event);
    else if (event->kind == EVENT_SENSOR_LOST)
        follow_moment(troubles, analysis_model(analysis), TROUBLE_SENSOR_LOST, event);
    else if ((event->kind == EVENT_DEVICE_ADDED || event->kind == EVENT_SENSOR_BACK) && troubles->returned)
        troubles->returned(troubles->context, event->subject, event->t_ms);
}

void troubles_finish(struct troubles *troubles)
{
    for (enum trouble_kind kind = 0; kind < TROUBLE_COUNT; kind++)
        close_trouble(troubles, kind);
}

bool troubles_loom(const struct analysis *analysis)
{
    for (enum trouble_kind kind = 0; kind < TROUBLE_FIRST_EVENT; kind++)
        if (kinds[kind].holds(analysis, NULL))
            return true;
    return false;
}
