#include "analysis/throttle/episodes.h"

#include "base/text.h"

enum { CALM_MS = 60000 };

const char *const cause_names[CAUSE_COUNT] = {"heat", "undervoltage", "unknown"};

static const struct {
    const char *began, *ended, *brief;
} words[CAUSE_COUNT] = {
    {"throttling began: heat", "throttling by heat ended", "brief throttling by heat"},
    {"under-voltage began", "under-voltage ended", "brief under-voltage"},
    {"slowed, cause unknown", "the slow-down ended", "brief slow-down"},
};

void episodes_init(struct episodes *episodes, enum cause cause)
{
    struct onset none = {TIME_UNKNOWN, NAN, NAN, NAN, cause};
    *episodes = (struct episodes){.cause = cause, .tally = {.seconds = NAN, .first = none, .latest = none}};
}

void onset_append(char *out, size_t size, const struct onset *onset)
{
    char time[DURATION_TEXT];
    if (onset->step[0])
        text_append(out, size, " %s into the step \"%s\"", duration_words(time, onset->after_load_s),
                    onset->step);
    else if (!isnan(onset->after_load_s))
        text_append(out, size, " %s after the load began", duration_words(time, onset->after_load_s));
    if (!isnan(onset->temp_c) && onset->cause != CAUSE_UNDERVOLTAGE)
        text_append(out, size, "%s at %.1f C", isnan(onset->after_load_s) ? "" : ",", onset->temp_c);
}

static void close_spell(struct episodes *episodes, struct timeline *timeline)
{
    const struct spell *spell = &episodes->spell;
    const char *subject = cause_names[episodes->cause];
    char time[DURATION_TEXT];
    duration_words(time, seconds_of(spell->throttled_ms));

    if (!spell->begun)
        timeline_add(timeline, spell->last_ms, EVENT_THROTTLE_BRIEF, subject, spell->episodes,
                     "%s, %lld more %s", words[episodes->cause].brief, (long long)spell->episodes,
                     spell->episodes == 1 ? "time" : "times");
    else if (spell->episodes == 1)
        timeline_add(timeline, spell->last_ms, EVENT_THROTTLE_END, subject, spell->throttled_ms,
                     "%s after %s", words[episodes->cause].ended, time);
    else
        timeline_add(timeline, spell->last_ms, EVENT_THROTTLE_END, subject, spell->throttled_ms,
                     "%s: on and off %lld times, %s in all", words[episodes->cause].ended,
                     (long long)spell->episodes, time);
    episodes->spell = (struct spell){0};
}

/* An episode outlasts a time in which its flag cannot be read, but that time is not counted. */
bool episodes_take(struct episodes *episodes, const struct readings *readings, struct timeline *timeline)
{
    const struct moment *now = &readings->now;
    enum answer state = now->throttled[episodes->cause];
    struct spell *spell = &episodes->spell;

    if (episodes->counting) {
        episodes->total_ms += readings->span_ms;
        spell->throttled_ms += readings->span_ms;
    }
    episodes->counting = state == ANSWER_YES;
    episodes->seen_clear |= state == ANSWER_NO;
    if (state != ANSWER_UNKNOWN || episodes->tally.episodes)
        episodes->tally.seconds = seconds_of(episodes->total_ms);

    if (episodes->on && state == ANSWER_NO) {
        episodes->on = false;
        spell->last_ms = now->t_ms;
        spell->waiting = spell->waiting || !allowance_take(&episodes->allowance, now->t_ms);
        if (!spell->waiting)
            close_spell(episodes, timeline);
    } else if (!episodes->on && spell->waiting && now->t_ms - spell->last_ms >= CALM_MS) {
        close_spell(episodes, timeline);
    }
    return !episodes->on && (state == ANSWER_YES || now->brief[episodes->cause]);
}

static void tell_onset(const struct onset *onset, struct timeline *timeline)
{
    char text[2 * ID_SIZE], detail[ID_SIZE] = "";
    onset_append(detail, sizeof detail, onset);
    text_format(text, sizeof text, "%s%s%s",
                onset->over_current ? "brief throttling by over-current"
                : onset->brief      ? words[onset->cause].brief
                                    : words[onset->cause].began,
                detail[0] ? "," : "", detail);
    if (onset->inferred && onset->cause == CAUSE_HEAT)
        text_append(text, sizeof text, " (inferred from the clock)");
    if (onset->busy[0])
        text_append(text, sizeof text, "; %s", onset->busy);
    timeline_add(timeline, onset->t_ms, onset->brief ? EVENT_THROTTLE_BRIEF : EVENT_THROTTLE_BEGIN,
                 cause_names[onset->cause], 0, "%s", text);
}

void episodes_begin(struct episodes *episodes, const struct onset *onset, int64_t earlier_ms,
                    struct timeline *timeline)
{
    struct spell *spell = &episodes->spell;
    if (!episodes->tally.episodes++)
        episodes->tally.first = *onset;
    episodes->tally.latest = *onset;
    episodes->total_ms += earlier_ms;
    episodes->tally.seconds = seconds_of(episodes->total_ms);
    episodes->on = !onset->brief;

    if (onset->brief && !spell->waiting && allowance_take(&episodes->allowance, onset->t_ms)) {
        tell_onset(onset, timeline);
        return;
    }
    if (!onset->brief && !spell->begun) {
        tell_onset(onset, timeline);
        spell->begun = true;
    }
    spell->waiting |= onset->brief;
    spell->episodes++;
    spell->throttled_ms += earlier_ms;
    spell->last_ms = onset->t_ms;
}

void episodes_finish(struct episodes *episodes, struct timeline *timeline)
{
    if (!episodes->on && episodes->spell.waiting)
        close_spell(episodes, timeline);
}
