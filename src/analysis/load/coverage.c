#include "analysis/load/coverage.h"

/* A busy board may miss this many samples in a row, or this much time. */
enum { FORGIVEN_SAMPLES = 4, FORGIVEN_MS = 4500 };

static void advance(struct coverage *coverage, int64_t t_ms)
{
    if (coverage->loaded && t_ms > coverage->mark_ms)
        coverage->pending_ms += t_ms - coverage->mark_ms;
    if (!coverage->loaded || t_ms > coverage->mark_ms)
        coverage->mark_ms = t_ms;
}

void coverage_follow_load(struct coverage *coverage, bool loaded, bool afresh, int64_t t_ms)
{
    advance(coverage, t_ms);
    if (afresh) {
        coverage->load = (struct spans){0};
        coverage->pending_ms = coverage->longest_hole_ms = 0;
    }
    coverage->loaded = loaded;
}

static bool is_there(const struct model *model, enum role role)
{
    return plain_value(model, role) != VALUE_ABSENT;
}

void coverage_see_flags(struct coverage *coverage, const struct model *model, const struct readings *readings)
{
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++) {
        coverage->flagged[cause] = readings->now.throttled[cause] != ANSWER_UNKNOWN;
        coverage->has_flag[cause] |= coverage->flagged[cause];
    }
    /* A flag that is denied or stale exists all the same. */
    bool word = is_there(model, ROLE_THROTTLE_RAW);
    coverage->has_flag[CAUSE_HEAT] |= word || is_there(model, ROLE_THROTTLE_HEAT);
    coverage->has_flag[CAUSE_UNDERVOLTAGE] |= word || is_there(model, ROLE_THROTTLE_UNDERVOLTAGE);
}

static void add(struct spans *spans, const struct coverage *coverage, int64_t all_ms, int64_t read_ms)
{
    spans->all_ms += all_ms;
    spans->read_ms += read_ms;
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        spans->flagged_ms[cause] += coverage->flagged[cause] ? read_ms : 0;
}

static void add_pending(struct coverage *coverage, int64_t reach_ms)
{
    int64_t read_ms = coverage->pending_ms < reach_ms ? coverage->pending_ms : reach_ms;
    add(&coverage->load, coverage, coverage->pending_ms, read_ms);
    if (coverage->pending_ms - read_ms > coverage->longest_hole_ms)
        coverage->longest_hole_ms = coverage->pending_ms - read_ms;
    coverage->pending_ms = 0;
}

/* Other tools' steps vary too much to say that samples are missing. */
static void follow_blindness(struct coverage *coverage, const struct readings *readings, bool vouched)
{
    int64_t missing_ms = readings->step_ms - readings->read_ms;
    if (vouched)
        coverage->blind_ms = 0;
    else if (!readings->setting.foreign && missing_ms > FORGIVEN_MS &&
             missing_ms > FORGIVEN_SAMPLES * readings->read_ms && missing_ms > coverage->blind_ms)
        coverage->blind_ms = missing_ms;
}

void coverage_take(struct coverage *coverage, const struct readings *readings, bool loaded, bool vouched)
{
    /* A load that is judged from the readings starts and ends with no event. */
    if (loaded != coverage->loaded)
        coverage_follow_load(coverage, loaded, false, readings->now.t_ms - readings->step_ms);
    advance(coverage, readings->now.t_ms);
    add_pending(coverage, readings->samples > 1 ? readings->read_ms : readings_reach_ms(readings));
    add(&coverage->run, coverage, readings->step_ms + 1, readings->read_ms + 1);
    follow_blindness(coverage, readings, vouched);
    for (enum cause cause = 0; vouched && cause < CAUSE_COUNT; cause++)
        if (coverage->flagged[cause]) {
            coverage->run.flagged_ms[cause] = coverage->run.all_ms;
            coverage->load.flagged_ms[cause] = coverage->load.all_ms;
        }
}

struct coverage_tally coverage_summarise(const struct coverage *so_far, const struct readings *readings)
{
    struct coverage coverage = *so_far;
    add_pending(&coverage, readings->samples ? readings_reach_ms(readings) : 0);
    const struct spans *spans = coverage.load.all_ms ? &coverage.load : &coverage.run;
    double all_ms = (double)(spans->all_ms ? spans->all_ms : 1);

    struct coverage_tally tally = {
        .read_share = (double)spans->read_ms / all_ms,
        .holes_s = seconds_of(coverage.load.all_ms - coverage.load.read_ms),
        .longest_hole_s = seconds_of(coverage.longest_hole_ms),
        .blind_s = seconds_of(coverage.blind_ms),
        .has_holes = coverage.run.read_ms < coverage.run.all_ms,
    };
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        tally.flagged_share[cause] =
            coverage.has_flag[cause] ? (double)spans->flagged_ms[cause] / all_ms : NAN;
    return tally;
}
