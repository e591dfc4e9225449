#include "ui/past.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"

/* A fact as it stood at a sample, because it changed before the next. */
struct old_fact {
    struct old_fact *next;
    struct record record;
    char *strings;
};

struct snapshot {
    struct moment moment;
    double peak_temp_c, lowest_input_v, energy_wh;
    struct old_fact *old_facts;
    uint16_t series_count;
    uint8_t load_count, tone;
    bool at_event, had_episodes[CAUSE_COUNT];
    unsigned char packed[]; /* the state's text, the loads, then the values */
};

enum { MISSING_REASONS = 3, MORE_BYTES = 0x80 };

/* Seven bits to a byte, with the sign in the lowest, so that most readings take one or two. */
static void pack_value(struct buffer *out, value_t value)
{
    uint64_t code = !value_known(value) ? (uint64_t)(value - VALUE_ABSENT)
                                        : MISSING_REASONS + ((uint64_t)llabs(value) << 1 | (value < 0));
    unsigned char bytes[10];
    size_t count = 0;
    for (; code >= MORE_BYTES; code >>= 7)
        bytes[count++] = (unsigned char)(code | MORE_BYTES);
    bytes[count++] = (unsigned char)code;
    buffer_add(out, bytes, count);
}

static value_t unpack_value(const unsigned char **next)
{
    uint64_t code = 0;
    int shift = 0;
    do {
        code |= (uint64_t)(**next & (MORE_BYTES - 1)) << shift;
        shift += 7;
    } while (*(*next)++ & MORE_BYTES);
    if (code < MISSING_REASONS)
        return VALUE_ABSENT + (value_t)code;
    code -= MISSING_REASONS;
    return code & 1 ? -(value_t)(code >> 1) : (value_t)(code >> 1);
}

static bool has_fact(const struct snapshot *snapshot, const char *key)
{
    for (const struct old_fact *old = snapshot->old_facts; old; old = old->next)
        if (text_is(old->record.fact.key, key))
            return true;
    return false;
}

/* `heir` is the snapshot before it, or NULL. Its facts held then too, unless the heir knows better. */
static void free_snapshot(struct snapshot *snapshot, struct snapshot *heir)
{
    for (struct old_fact *old = snapshot->old_facts, *next; old; old = next) {
        next = old->next;
        if (heir && !has_fact(heir, old->record.fact.key)) {
            old->next = heir->old_facts;
            heir->old_facts = old;
        } else {
            free(old->strings);
            free(old);
        }
    }
    free(snapshot);
}

void past_free(struct past *past)
{
    for (int i = 0; i < past->count; i++)
        free_snapshot(past->snapshots[i], NULL);
    free(past->snapshots);
    *past = (struct past){0};
}

int64_t past_time(const struct past *past, int index)
{
    return past->snapshots[index]->moment.t_ms;
}

/* Drops the sample that leaves the smallest hole for its age. */
static void thin(struct past *past)
{
    const double event_worth = 100;
    int64_t now_ms = past_time(past, past->count - 1);
    double least = INFINITY;
    int dropped = 1;
    for (int i = 1; i < past->count - 1; i++) {
        double hole = (double)(past_time(past, i + 1) - past_time(past, i - 1));
        double worth = hole / (double)(now_ms - past_time(past, i) + 1) *
                       (past->snapshots[i]->at_event ? event_worth : 1);
        dropped = worth < least ? i : dropped;
        least = worth < least ? worth : least;
    }
    free_snapshot(past->snapshots[dropped], past->snapshots[dropped - 1]);
    past->count--;
    for (int i = dropped; i < past->count; i++)
        past->snapshots[i] = past->snapshots[i + 1];
}

void past_add(struct past *past, const struct model *model, const struct summary *summary,
              const struct words *state)
{
    if (!past->snapshots)
        past->snapshots = must_resize(NULL, PAST_SAMPLES, sizeof(struct snapshot *));
    if (past->count == PAST_SAMPLES)
        thin(past);
    struct buffer packed = {0};
    buffer_add(&packed, state->text, strlen(state->text) + 1);
    buffer_add(&packed, model->loads, model->load_count * sizeof *model->loads);
    for (size_t i = 0; i < model->series_count; i++)
        pack_value(&packed, model->values[i]);

    struct snapshot *snapshot = must_alloc(1, sizeof *snapshot + packed.length);
    *snapshot = (struct snapshot){summary->now,
                                  summary->peak_temp_c,
                                  summary->lowest_input_v,
                                  summary->energy_wh,
                                  .series_count = (uint16_t)model->series_count,
                                  .load_count = (uint8_t)model->load_count,
                                  .tone = (uint8_t)state->tone,
                                  .at_event = past->event_waits};
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        snapshot->had_episodes[cause] = summary->causes[cause].episodes > 0;
    memcpy(snapshot->packed, packed.data, packed.length);
    buffer_free(&packed);
    past->snapshots[past->count++] = snapshot;
    past->event_waits = false;
}

void past_note_fact(struct past *past, const struct model *model, const struct fact *fact)
{
    struct snapshot *latest = past->count ? past->snapshots[past->count - 1] : NULL;
    if (!latest || has_fact(latest, fact->key))
        return;
    const char *value = model_fact_by_key(model, fact->key);
    struct old_fact *old = must_alloc(1, sizeof *old);
    *old = (struct old_fact){latest->old_facts, {RECORD_FACT, .fact = *fact}};
    old->record.fact.value = value ? value : "";
    old->strings = record_own_strings(&old->record);
    latest->old_facts = old;
}

int past_index_at(const struct past *past, int64_t t_ms)
{
    int index = past->count - 1;
    while (index >= 0 && past_time(past, index) > t_ms)
        index--;
    return index;
}

void past_note_event(struct past *past, int64_t t_ms)
{
    int after = past_index_at(past, t_ms - 1) + 1;
    if (after < past->count)
        past->snapshots[after]->at_event = true;
    else
        past->event_waits = true;
}

void past_recall_readings(const struct past *past, int index, struct model *then)
{
    const struct snapshot *snapshot = past->snapshots[index];
    const unsigned char *next = snapshot->packed + strlen((const char *)snapshot->packed) + 1;
    then->t_ms = snapshot->moment.t_ms;
    then->load_count = snapshot->load_count;
    memcpy(then->loads, next, then->load_count * sizeof *then->loads);
    next += then->load_count * sizeof *then->loads;
    for (size_t i = 0; i < then->series_count; i++)
        then->values[i] = i < snapshot->series_count ? unpack_value(&next) : VALUE_ABSENT;
}

void past_recall(const struct past *past, int index, struct model *then, struct summary *summary,
                 struct words *state)
{
    for (int i = past->count - 1; i >= index; i--)
        for (const struct old_fact *old = past->snapshots[i]->old_facts; old; old = old->next)
            model_apply(then, &old->record);
    past_recall_readings(past, index, then);

    const struct snapshot *snapshot = past->snapshots[index];
    summary->now = snapshot->moment;
    summary->peak_temp_c = snapshot->peak_temp_c;
    summary->lowest_input_v = snapshot->lowest_input_v;
    summary->energy_wh = snapshot->energy_wh;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (!snapshot->had_episodes[cause])
            summary->causes[cause].episodes = 0;
    text_copy(state->text, sizeof state->text, (const char *)snapshot->packed);
    state->tone = (enum tone)snapshot->tone;
}
