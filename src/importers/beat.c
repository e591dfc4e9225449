#include "importers/beat.h"

enum { WITNESSES = 4 };

/* Of the next few times, those that lie from the latest sample's up to a time in question, and past it. */
struct votes {
    int before, after;
};

static struct votes look_ahead(struct beat *beat, struct import *import, int64_t t_ms, bool may_wait)
{
    struct lines *lines = &import->lines;
    enum line_end end = lines->end;
    struct votes votes = {0};
    lines->tears_long = true;
    lines_mark(lines);
    for (int seen = 0; seen < WITNESSES && votes.before < 2 && votes.after < 2;) {
        struct error error;
        if (lines_lookahead_full(lines) || (!may_wait && !lines_ready(lines)))
            break;
        int result = lines_next(lines, &error);
        if (result < 0)
            import->put_off = error;
        if (result <= 0)
            break;
        int64_t next_ms = beat->time_of(beat->context, lines->text);
        if (next_ms == TIME_UNKNOWN)
            continue;
        seen++;
        votes.before += next_ms >= import->stream.model.t_ms && next_ms < t_ms;
        votes.after += next_ms > t_ms;
    }
    lines_rewind(lines);
    lines->end = end;
    return votes;
}

bool beat_is_ahead(struct beat *beat, struct import *import, int64_t t_ms)
{
    const struct model *model = &import->stream.model;
    /* A look ahead would take the end of a growing copy for the end of the run. */
    if (import->copied)
        return false;
    if (model->t_ms != TIME_UNKNOWN &&
        (t_ms - model->t_ms <= 2 * beat->usual_ms ||
         (double)(t_ms - model->t_ms) <= 2 * model_fact_number(model, FACT_RUN_INTERVAL_MS, NULL)))
        return false;
    /* A live pipe is waited on only for a time that is known to leap. */
    struct votes votes = look_ahead(beat, import, t_ms, beat->usual_ms > 0);
    return votes.before > 1 || (votes.before && !votes.after);
}

void beat_follow(struct beat *beat, const struct import *import, int64_t t_ms)
{
    if (import->stream.model.t_ms == TIME_UNKNOWN)
        return;
    /* Neither a hole nor a sample between two beats moves it far. */
    int64_t step_ms = t_ms - import->stream.model.t_ms, usual_ms = beat->usual_ms;
    if (usual_ms && step_ms > 2 * usual_ms)
        step_ms = 2 * usual_ms;
    beat->usual_ms = usual_ms ? (3 * usual_ms + step_ms + 3) / 4 : step_ms;
}
