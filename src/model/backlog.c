/* Entries stay in order of arrival. A loose one holds the latest of something (the sample, a fact, a load's
 * state) and gives way to its successor, unless news has come meanwhile that must be read in its light.
 */
#include "model/backlog.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { EVIDENCE_ROOM = 8 /* times the capacity, for samples that led to events */ };

struct entry {
    struct record record;
    void *block;     /* its values or strings */
    int64_t dropped; /* samples, just before this one */
    size_t group;    /* of an event that came while merging: it is the first of them, or was loose */
    bool first;      /* of its group */
    bool loose;
    bool fresh;  /* the consumer knows of no such fact or load without it */
    bool marker; /* no record: merging began here */
};

void backlog_init(struct backlog *backlog, size_t capacity_bytes)
{
    *backlog = (struct backlog){capacity_bytes};
    model_init(&backlog->loads);
}

void backlog_free(struct backlog *backlog)
{
    batch_deliver(backlog_take(backlog), (struct sink){0});
}

bool backlog_is_full(const struct backlog *backlog)
{
    return backlog->batch.sample_bytes + backlog->batch.other_bytes >= backlog->capacity;
}

static size_t size_of(struct record record)
{
    size_t size = sizeof(struct entry);
    const char **strings[RECORD_STRINGS];
    for (size_t i = 0, count = record_strings(&record, strings); i < count; i++)
        size += strlen(*strings[i]) + 1;
    return size + (record.type == RECORD_SAMPLE ? record.sample.count * sizeof(value_t) : 0);
}

static void append(struct batch *batch, struct entry entry)
{
    struct sample *sample = &entry.record.sample;
    if (entry.record.type == RECORD_SAMPLE) {
        entry.block = must_alloc(sample->count + 1, sizeof(value_t));
        if (sample->count)
            sample->values = memcpy(entry.block, sample->values, sample->count * sizeof(value_t));
        batch->sample_bytes += size_of(entry.record);
    } else {
        entry.block = record_own_strings(&entry.record);
        if (!batch->merging)
            batch->other_bytes += size_of(entry.record);
    }
    if (batch->count == batch->room) {
        batch->room += batch->room / 2 + 4;
        batch->entries = must_resize(batch->entries, batch->room, sizeof entry);
    }
    batch->entries[batch->count++] = entry;
    while (batch->loose_from < batch->count && !batch->entries[batch->loose_from].loose)
        batch->loose_from++;
}

static bool succeeds(const struct record *next, const struct record *old)
{
    if (next->type != old->type)
        return false;
    if (next->type == RECORD_FACT)
        return text_is(next->fact.key, old->fact.key);
    if (next->type != RECORD_EVENT)
        return true;
    if (event_infos[next->event.kind].merge == MERGE_LOAD)
        return event_infos[old->event.kind].merge == MERGE_LOAD &&
               text_is(next->event.subject, old->event.subject);
    return next->event.kind == old->event.kind;
}

static int64_t capped_sum(int64_t a, int64_t b)
{
    return a + b > VALUE_LIMIT ? VALUE_LIMIT : a + b < -VALUE_LIMIT ? -VALUE_LIMIT : a + b;
}

static void merge(struct batch *batch, const struct entry *entry)
{
    const struct event *event = &entry->record.event;
    struct event_group *group = &batch->groups.items[entry->group];
    group->count = capped_sum(group->count, event_count(event));
    if (event_infos[event->kind].merge == MERGE_SUM)
        group->value = capped_sum(group->value, event->value);
    batch->merged_events++;
}

/* Removes the loose entry that `next` succeeds, if there is one, and accounts for it. */
static void make_way(struct batch *batch, struct entry *next)
{
    for (size_t at = batch->count; at-- > batch->loose_from;) {
        struct entry *old = &batch->entries[at];
        if (!old->loose || !succeeds(&next->record, &old->record))
            continue;
        next->fresh = old->fresh;
        if (old->record.type == RECORD_SAMPLE) {
            next->dropped = old->dropped + 1;
            batch->sample_bytes -= size_of(old->record);
        } else if (old->record.type == RECORD_FACT) {
            batch->skipped_facts++;
        } else {
            merge(batch, old);
        }
        free(old->block);
        memmove(old, old + 1, (--batch->count - at) * sizeof *old);
        return;
    }
}

/* Keeps what news is judged by: the sample before it, the loads, the phase, and its device's facts. */
static void keep_context(struct batch *batch, const char *subject)
{
    const char *colon = strchr(subject, ':');
    for (size_t at = batch->loose_from; at < batch->count; at++) {
        struct entry *entry = &batch->entries[at];
        if (entry->record.type != RECORD_FACT || (colon && text_is(entry->record.fact.instance, colon + 1)))
            entry->loose = false;
    }
}

static void add_sample(struct backlog *backlog, struct entry entry)
{
    struct batch *batch = &backlog->batch;
    bool essential = entry.record.sample.essential || entry.record.sample.evidence;
    make_way(batch, &entry);
    entry.loose = batch->sample_bytes >= backlog->capacity * (essential ? EVIDENCE_ROOM : 1);
    if (essential && !entry.loose)
        keep_context(batch, "");
    append(batch, entry);
}

static void merge_fact(struct batch *batch, struct entry entry)
{
    entry.loose = true;
    entry.fresh = entry.record.fact.fresh;
    make_way(batch, &entry);
    if (entry.fresh && !entry.record.fact.value[0])
        batch->skipped_facts++;
    else
        append(batch, entry);
}

/* `entry.fresh` says that no load had the event's subject as its name before it. */
static void merge_event(struct backlog *backlog, struct entry entry, bool loaded)
{
    struct batch *batch = &backlog->batch;
    const struct event *event = &entry.record.event;
    enum merge rule = event_infos[event->kind].merge;
    entry.group = event_groups_find(&batch->groups, event, loaded);
    struct event_group *group = &batch->groups.items[entry.group];

    if (!group->begun) {
        group->begun = entry.first = true;
        keep_context(batch, event->subject);
        append(batch, entry);
    } else if (rule == MERGE_LATEST || rule == MERGE_LOAD) {
        entry.loose = true;
        make_way(batch, &entry);
        /* Among loads with ever new names, one that came and went must leave nothing behind. */
        bool nameless = rule == MERGE_LOAD && !text_is(group->subject, event->subject);
        if (nameless && entry.fresh && !model_load(&backlog->loads, event->subject))
            merge(batch, &entry);
        else
            append(batch, entry);
    } else {
        merge(batch, &entry);
    }
}

static void add_event(struct backlog *backlog, struct entry entry)
{
    const struct event *event = &entry.record.event;
    bool loaded = backlog->loads.load_count > 0;
    entry.fresh = !model_load(&backlog->loads, event->subject);
    model_apply(&backlog->loads, &entry.record);
    if (backlog->batch.merging) {
        merge_event(backlog, entry, loaded);
        return;
    }
    if (event_infos[event->kind].merge != MERGE_KIND)
        keep_context(&backlog->batch, event->subject);
    append(&backlog->batch, entry);
}

void backlog_add(struct backlog *backlog, const struct record *record)
{
    struct batch *batch = &backlog->batch;
    struct entry entry = {*record};
    if (record->type == RECORD_SAMPLE || record->type == RECORD_EVENT)
        backlog->latest_ms = record->type == RECORD_SAMPLE ? record->sample.t_ms : record->event.t_ms;
    if (!batch->merging && (batch->other_bytes >= backlog->capacity ||
                            batch->sample_bytes >= backlog->capacity * EVIDENCE_ROOM)) {
        struct event start = {backlog->latest_ms, EVENT_GAP, "", 0, ""};
        append(batch, (struct entry){{RECORD_EVENT, .event = start}, .marker = true});
        batch->merging = true;
    }

    if (record->type == RECORD_SAMPLE)
        add_sample(backlog, entry);
    else if (record->type == RECORD_EVENT)
        add_event(backlog, entry);
    else if (record->type == RECORD_FACT && batch->merging)
        merge_fact(batch, entry);
    else
        append(batch, entry);
}

struct batch backlog_take(struct backlog *backlog)
{
    struct batch batch = backlog->batch;
    backlog->batch = (struct batch){0};
    return batch;
}

static void tell_of_dropping(const struct entry *entry, struct sink sink)
{
    char text[ID_SIZE];
    text_format(text, sizeof text, "%lld samples dropped: the output was stalled", (long long)entry->dropped);
    struct event gap = {entry->record.sample.t_ms, EVENT_GAP, "", entry->dropped, text};
    sink_put(sink, &(struct record){RECORD_EVENT, .event = gap});
}

static void tell_of_merging(const struct batch *batch, int64_t t_ms, struct sink sink)
{
    char text[TEXT_SIZE];
    text_format(text, sizeof text,
                "too much at once: %lld repeated events merged, %lld passing values of facts skipped",
                (long long)batch->merged_events, (long long)batch->skipped_facts);
    if (batch->merged_events || batch->skipped_facts)
        sink_put(sink, &(struct record){RECORD_EVENT, .event = {t_ms, EVENT_GAP, "events", 0, text}});
}

void batch_deliver(struct batch batch, struct sink sink)
{
    for (size_t at = 0; at < batch.count; at++) {
        struct entry *entry = &batch.entries[at];
        struct event *event = &entry->record.event;
        if (entry->dropped)
            tell_of_dropping(entry, sink);
        if (entry->first) {
            event->count = capped_sum(event_count(event), batch.groups.items[entry->group].count);
            event->value = capped_sum(event->value, batch.groups.items[entry->group].value);
        }
        if (entry->marker)
            tell_of_merging(&batch, event->t_ms, sink);
        else
            sink_put(sink, &entry->record);
        free(entry->block);
    }
    free(batch.entries);
    free(batch.groups.items);
}
