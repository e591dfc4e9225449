#include "analysis/loading.h"

#include "base/text.h"

enum { JUST_ENDED_MS = 2000 };

#define LEVEL_STEP_PERCENT 20.0

void loading_init(struct loading *loading)
{
    figures_init(&loading->figures);
    activity_init(&loading->activity);
    loading->start = (struct load_start){TIME_UNKNOWN, NAN};
    loading->first_ms = loading->since_ms = loading->ended_ms = loading->last_ms = TIME_UNKNOWN;
    loading->last_temp_c = loading->level_percent = NAN;
}

static bool counts(const struct loading *loading)
{
    return loading->loaded && (loading->told || !loading->any_told);
}

static void advance(struct loading *loading, int64_t t_ms, bool flagged)
{
    if (loading->last_ms == TIME_UNKNOWN || t_ms < loading->last_ms)
        return;
    if (counts(loading)) {
        loading->loaded_ms += t_ms - loading->last_ms;
        loading->flagged_ms += flagged ? t_ms - loading->last_ms : 0;
    }
    loading->last_ms = t_ms;
}

static void hand_on(struct loading *loading, const struct point *point)
{
    if (loading->last_ms == TIME_UNKNOWN)
        loading->last_ms = point->t_ms;
    advance(loading, point->t_ms, point->flagged);
    loading->last_flagged = point->flagged;
    if (!isnan(point->temp_c))
        loading->last_temp_c = point->temp_c;
    figures_add(&loading->figures, point);
}

static void release_doubts(struct loading *loading)
{
    for (size_t i = 0; i < loading->doubt_count; i++)
        hand_on(loading, &loading->doubts[i]);
    loading->doubt_count = 0;
}

static void turn(struct loading *loading, bool loaded, int64_t t_ms)
{
    if (loaded && !loading->loaded) {
        loading->since_ms = t_ms;
        bool seen = loading->told || loading->idle_seen;
        loading->start = (struct load_start){seen ? t_ms : TIME_UNKNOWN, loading->last_temp_c};
    } else if (!loaded && loading->loaded) {
        loading->since_ms = TIME_UNKNOWN;
        loading->ended_ms = t_ms;
        activity_rest(&loading->activity);
    }
    loading->loaded = loaded;
    if (counts(loading) && loading->first_ms == TIME_UNKNOWN) {
        loading->first_ms = t_ms;
        loading->first_unseen = loading->start.t_ms == TIME_UNKNOWN;
    }

    enum stretch stretch = !loaded            ? STRETCH_IDLE
                           : !counts(loading) ? STRETCH_IGNORED
                           : loading->ours    ? STRETCH_EXACT
                                              : STRETCH_JUDGED;
    figures_turn(&loading->figures, stretch, t_ms, loading->last_temp_c);
}

static void name_loads(struct loading *loading, const struct model *model)
{
    loading->names[0] = '\0';
    for (size_t i = 0; i < model->load_count; i++) {
        const struct running_load *load = &model->loads[i];
        text_append(loading->names, sizeof loading->names, "%s%s", i ? ", " : "", load->name);
        if (load->workers)
            text_append(loading->names, sizeof loading->names, " x%d", load->workers);
    }
    text_clean(loading->names);
}

void loading_follow(struct loading *loading, const struct model *model, const struct event *event)
{
    bool told = model->load_count > 0;
    if (!told && !loading->told)
        return;
    release_doubts(loading);
    advance(loading, event->t_ms, loading->last_flagged);

    if (told && !loading->any_told) {
        /* Whatever else kept the board busy, the run is about this load. */
        figures_forget_loads(&loading->figures);
        loading->first_ms = TIME_UNKNOWN;
        loading->loaded_ms = loading->flagged_ms = 0;
    }
    if (told && !loading->told)
        loading->loaded = false;
    loading->told = told;
    loading->ours = told && !model_load(model, "inferred");
    loading->any_told |= told;
    loading->any_ours |= loading->ours;
    if (loading->ours && (event->kind == EVENT_LOAD_START || event->kind == EVENT_LOAD_CHANGE))
        name_loads(loading, model);
    turn(loading, told, event->t_ms);
}

void loading_judge(struct loading *loading, const struct model *model, struct readings *readings)
{
    /* A test knows when it is idle, and an importer that marks one load marks them all. */
    loading->judging = !loading->told && !model->phase.name[0] && (loading->any_ours || !loading->any_told);
    loading->busy = activity_judge(&loading->activity, readings, loading->loaded);
    readings->now.loaded = loading->loaded && (loading->told || loading->busy != ANSWER_NO);
}

static bool speaks_against(const struct loading *loading, const struct point *point)
{
    if (!loading->judging)
        return false;
    if (loading->busy == ANSWER_UNKNOWN)
        return loading->doubt_count > 0;
    return point->busy != loading->loaded ||
           (loading->loaded && fabs(point->load_percent - loading->level_percent) > LEVEL_STEP_PERCENT);
}

static void doubt(struct loading *loading, const struct readings *readings, const struct point *point)
{
    if (loading->busy != ANSWER_UNKNOWN) {
        if (point->busy != loading->doubts_busy)
            release_doubts(loading);
        loading->doubts_busy = point->busy;
        if (!loading->doubt_count && !loading->loaded && !readings->has_cpu_load && loading->activity.crept)
            loading->idle_seen = false;
    }
    loading->doubts[loading->doubt_count++] = *point;

    int64_t first_ms = loading->doubts[0].t_ms;
    if (point->t_ms - first_ms < activity_patience_ms(readings) && loading->doubt_count < MAX_DOUBTS)
        return;
    advance(loading, first_ms, loading->last_flagged);
    turn(loading, loading->doubts_busy, first_ms);
    loading->level_percent = point->load_percent;
    release_doubts(loading);
}

void loading_take(struct loading *loading, struct readings *readings, bool flagged)
{
    struct moment *now = &readings->now;
    struct point point = {
        .t_ms = now->t_ms,
        .temp_c = now->temp_c,
        .clock_mhz = now->clock_mhz,
        .load_percent = now->load_percent,
        .watts = now->watts,
        .extra = readings->extra,
        .throttled = moment_throttled(now),
        .busy = loading->judging || readings->has_cpu_load ? loading->busy != ANSWER_NO : true,
        .flagged = flagged && readings->span_ms == readings->step_ms,
    };
    if (speaks_against(loading, &point)) {
        doubt(loading, readings, &point);
        now->loaded = loading->loaded && point.busy;
        return;
    }
    release_doubts(loading);
    hand_on(loading, &point);
    loading->idle_seen |= loading->busy == ANSWER_NO && (readings->has_cpu_load || readings->samples > 1);
    if (loading->busy == ANSWER_YES)
        loading->level_percent += (point.load_percent - loading->level_percent) / 16;
}

bool loading_on_lately(const struct loading *loading, int64_t t_ms)
{
    return loading->loaded ||
           (loading->ended_ms != TIME_UNKNOWN && t_ms - loading->ended_ms <= JUST_ENDED_MS);
}

struct load_start loading_start_before(const struct loading *loading, int64_t t_ms)
{
    struct load_start start = loading->start;
    if (!loading->loaded && loading->doubt_count && loading->idle_seen)
        start = (struct load_start){loading->doubts[0].t_ms, loading->last_temp_c};
    else if (!loading_on_lately(loading, t_ms))
        start.t_ms = TIME_UNKNOWN;
    return start.t_ms != TIME_UNKNOWN && start.t_ms <= t_ms ? start : (struct load_start){TIME_UNKNOWN, NAN};
}

void loading_summarise(const struct loading *loading, const struct readings *readings,
                       struct summary *summary)
{
    figures_summarise(&loading->figures, readings, summary);
    /* What came before a load that crept up on the log was not idling. */
    if (loading->first_unseen)
        summary->idle_temp_c = summary->idle_watts = NAN;
    summary->load_ran = loading->first_ms != TIME_UNKNOWN;
    summary->load_inferred = summary->load_ran && !loading->any_ours;
    text_copy(summary->load_names, sizeof summary->load_names, loading->names);
    summary->load_start_ms = loading->first_ms;
    summary->current_load_ms = loading->since_ms;
    summary->loaded_s = seconds_of(loading->loaded_ms);
}
