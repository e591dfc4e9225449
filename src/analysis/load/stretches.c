#include "analysis/load/stretches.h"

#include "base/text.h"

enum { JUST_ENDED_MS = 2000 };

#define LEVEL_STEP_PERCENT 20.0

void stretches_init(struct stretches *stretches)
{
    figures_init(&stretches->figures);
    activity_init(&stretches->activity);
    stretches->start = (struct load_start){TIME_UNKNOWN, NAN};
    stretches->first_ms = stretches->since_ms = stretches->ended_ms = stretches->last_ms = TIME_UNKNOWN;
    stretches->last_temp_c = stretches->level_percent = NAN;
}

bool stretches_count_now(const struct stretches *stretches)
{
    return stretches->loaded && (stretches->told || !stretches->any_told);
}

static void advance(struct stretches *stretches, int64_t t_ms)
{
    if (stretches->last_ms == TIME_UNKNOWN || t_ms < stretches->last_ms)
        return;
    if (stretches_count_now(stretches))
        stretches->loaded_ms += t_ms - stretches->last_ms;
    stretches->last_ms = t_ms;
}

static void hand_on(struct stretches *stretches, const struct point *point)
{
    if (stretches->last_ms == TIME_UNKNOWN)
        stretches->last_ms = point->t_ms;
    advance(stretches, point->t_ms);
    if (!isnan(point->temp_c))
        stretches->last_temp_c = point->temp_c;
    figures_add(&stretches->figures, point);
}

static void release_doubts(struct stretches *stretches)
{
    for (size_t i = 0; i < stretches->doubt_count; i++)
        hand_on(stretches, &stretches->doubts[i]);
    stretches->doubt_count = 0;
}

static void turn(struct stretches *stretches, bool loaded, int64_t t_ms)
{
    if (loaded && !stretches->loaded) {
        stretches->since_ms = t_ms;
        bool seen = stretches->told || stretches->idle_seen;
        stretches->start = (struct load_start){seen ? t_ms : TIME_UNKNOWN, stretches->last_temp_c};
    } else if (!loaded && stretches->loaded) {
        stretches->since_ms = TIME_UNKNOWN;
        stretches->ended_ms = t_ms;
        activity_rest(&stretches->activity);
    }
    stretches->loaded = loaded;
    if (stretches_count_now(stretches) && stretches->first_ms == TIME_UNKNOWN) {
        stretches->first_ms = t_ms;
        stretches->first_unseen = stretches->start.t_ms == TIME_UNKNOWN;
    }

    enum stretch stretch = !loaded                           ? STRETCH_IDLE
                           : !stretches_count_now(stretches) ? STRETCH_IGNORED
                           : stretches->ours                 ? STRETCH_EXACT
                                                             : STRETCH_JUDGED;
    figures_turn(&stretches->figures, stretch, t_ms, stretches->last_temp_c);
}

static void name_loads(struct stretches *stretches, const struct model *model)
{
    stretches->names[0] = '\0';
    for (size_t i = 0; i < model->load_count; i++) {
        const struct running_load *load = &model->loads[i];
        text_append(stretches->names, sizeof stretches->names, "%s%s", i ? ", " : "", load->name);
        if (load->workers)
            text_append(stretches->names, sizeof stretches->names, " x%d", load->workers);
    }
    text_clean(stretches->names);
}

void stretches_follow(struct stretches *stretches, const struct model *model, const struct event *event)
{
    bool told = model->load_count > 0;
    if (!told && !stretches->told)
        return;
    release_doubts(stretches);
    advance(stretches, event->t_ms);

    if (told && !stretches->any_told) {
        /* Whatever else kept the board busy, the run is about this load. */
        figures_forget_loads(&stretches->figures);
        stretches->first_ms = TIME_UNKNOWN;
        stretches->loaded_ms = 0;
    }
    if (told && !stretches->told)
        stretches->loaded = false;
    stretches->told = told;
    stretches->ours = told && !model_load(model, "inferred");
    stretches->any_told |= told;
    stretches->any_ours |= stretches->ours;
    if (stretches->ours && (event->kind == EVENT_LOAD_START || event->kind == EVENT_LOAD_CHANGE))
        name_loads(stretches, model);
    turn(stretches, told, event->t_ms);
}

void stretches_judge(struct stretches *stretches, const struct model *model, struct readings *readings)
{
    /* A test knows when it is idle, and an importer that marks one load marks them all. */
    stretches->judging =
        !stretches->told && !model->phase.name[0] && (stretches->any_ours || !stretches->any_told);
    stretches->busy = activity_judge(&stretches->activity, readings, stretches->loaded);
    readings->now.loaded = stretches->loaded && (stretches->told || stretches->busy != ANSWER_NO);
}

static bool speaks_against(const struct stretches *stretches, const struct point *point)
{
    if (!stretches->judging)
        return false;
    if (stretches->busy == ANSWER_UNKNOWN)
        return stretches->doubt_count > 0;
    return point->busy != stretches->loaded ||
           (stretches->loaded && fabs(point->load_percent - stretches->level_percent) > LEVEL_STEP_PERCENT);
}

static void doubt(struct stretches *stretches, const struct readings *readings, const struct point *point)
{
    if (stretches->busy != ANSWER_UNKNOWN) {
        if (point->busy != stretches->doubts_busy)
            release_doubts(stretches);
        stretches->doubts_busy = point->busy;
        if (!stretches->doubt_count && !stretches->loaded && !readings->has_cpu_load &&
            stretches->activity.crept)
            stretches->idle_seen = false;
    }
    stretches->doubts[stretches->doubt_count++] = *point;

    int64_t first_ms = stretches->doubts[0].t_ms;
    if (point->t_ms - first_ms < activity_patience_ms(readings) && stretches->doubt_count < MAX_DOUBTS)
        return;
    advance(stretches, first_ms);
    turn(stretches, stretches->doubts_busy, first_ms);
    stretches->level_percent = point->load_percent;
    release_doubts(stretches);
}

void stretches_take(struct stretches *stretches, struct readings *readings)
{
    figures_take(&stretches->figures, readings);
    struct moment *now = &readings->now;
    struct point point = {
        .t_ms = now->t_ms,
        .temp_c = now->temp_c,
        .clock_mhz = readings->pulse.late ? now->clock_mhz : NAN,
        .load_percent = now->load_percent,
        .watts = readings->pulse.skewed ? NAN : now->watts,
        .extra = readings->extra,
        .throttled = moment_throttled(now),
        .busy = stretches->judging || readings->has_cpu_load ? stretches->busy != ANSWER_NO : true,
    };
    if (speaks_against(stretches, &point)) {
        doubt(stretches, readings, &point);
        now->loaded = stretches->loaded && point.busy;
        return;
    }
    release_doubts(stretches);
    hand_on(stretches, &point);
    stretches->idle_seen |= stretches->busy == ANSWER_NO && (readings->has_cpu_load || readings->samples > 1);
    if (stretches->busy == ANSWER_YES)
        stretches->level_percent += (point.load_percent - stretches->level_percent) / 16;
}

bool stretches_on_lately(const struct stretches *stretches, int64_t t_ms)
{
    return stretches->loaded ||
           (stretches->ended_ms != TIME_UNKNOWN && t_ms - stretches->ended_ms <= JUST_ENDED_MS);
}

struct load_start stretches_start_before(const struct stretches *stretches, int64_t t_ms)
{
    struct load_start start = stretches->start;
    if (!stretches->loaded && stretches->doubt_count && stretches->idle_seen)
        start = (struct load_start){stretches->doubts[0].t_ms, stretches->last_temp_c};
    else if (!stretches_on_lately(stretches, t_ms))
        start.t_ms = TIME_UNKNOWN;
    return start.t_ms != TIME_UNKNOWN && start.t_ms <= t_ms ? start : (struct load_start){TIME_UNKNOWN, NAN};
}

void stretches_summarise(const struct stretches *stretches, const struct readings *readings,
                         struct summary *summary)
{
    figures_summarise(&stretches->figures, readings, summary);
    /* What came before a load that crept up on the log was not idling. */
    if (stretches->first_unseen)
        summary->idle_temp_c = summary->idle_watts = NAN;
    summary->load_ran = stretches->first_ms != TIME_UNKNOWN;
    summary->load_inferred = summary->load_ran && !stretches->any_ours;
    text_copy(summary->load_names, sizeof summary->load_names, stretches->names);
    summary->load_start_ms = stretches->first_ms;
    summary->current_load_ms = stretches->since_ms;
    summary->load_unknowable = readings->setting.foreign && !summary->load_ran && !readings->has_cpu_load;
    /* Only events can vouch for a load through a hole in the readings. */
    summary->loaded_s =
        fmax(0, seconds_of(stretches->loaded_ms) - (summary->load_inferred ? summary->coverage.holes_s : 0));
}
