/* Checks of heat and power. */
#include "analysis/throttle/episodes.h"
#include "verdict/checks.h"

struct ruling ruling_of_throttling(const struct summary *summary, enum cause cause)
{
    static const char *const lasting[] = {"throttled by heat", "under-voltage", "slowed, cause unknown,"};
    static const char *const passing[] = {"briefly throttled by heat", "brief under-voltage",
                                          "briefly slowed"};
    const struct cause_tally *tally = &summary->causes[cause];
    const struct onset *onset = &tally->first;
    bool brief = tally->seconds < (double)tally->episodes && summary->now.throttled[cause] != ANSWER_YES;

    struct ruling ruling =
        ruling_of(VERDICT_FAIL, "%s%s",
                  onset->over_current ? "throttled by over-current" : (brief ? passing : lasting)[cause],
                  isnan(onset->after_load_s) && onset->t_ms == summary->first_ms ? " from the start" : "");
    onset_append(ruling.evidence, sizeof ruling.evidence, onset);
    if (onset->inferred && cause == CAUSE_HEAT)
        ruling_add(&ruling, " (inferred from the clock)");
    ruling.t_ms = onset->t_ms;
    return ruling;
}

static struct ruling check_flag(const struct summary *summary, enum cause cause, const char *flag,
                                const char *none)
{
    double share = summary->coverage.flagged_share[cause];
    if (summary->causes[cause].episodes)
        return ruling_of_throttling(summary, cause);
    if (isnan(share))
        return ruling_of(VERDICT_SKIPPED, "there is no %s", flag);
    if (share >= NEARLY_ALL)
        return ruling_of(VERDICT_PASS, "%s", none);
    if (share > 0)
        return ruling_of(VERDICT_UNKNOWN, "the %s could be read for only %.0f %% of the %s", flag,
                         floor(100 * share), summary->load_ran ? "load" : "time");
    return ruling_of(VERDICT_UNKNOWN, "the %s could not be read%s", flag,
                     summary->load_ran ? " under load" : "");
}

struct ruling check_heat(const struct model *model, const struct summary *summary)
{
    (void)model;
    struct ruling ruling =
        check_flag(summary, CAUSE_HEAT, "flag for heat throttling", "no throttling by heat");
    if (ruling.result != VERDICT_FAIL && !isnan(summary->peak_temp_c))
        ruling_add(&ruling, "; the peak was %.1f C", summary->peak_temp_c);
    return ruling;
}

struct ruling check_power(const struct model *model, const struct summary *summary)
{
    if (!summary->causes[CAUSE_UNDERVOLTAGE].episodes &&
        model_fact_answer(model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        return ruling_of(VERDICT_SKIPPED, "this board cannot detect under-voltage");
    struct ruling ruling =
        check_flag(summary, CAUSE_UNDERVOLTAGE, "flag for under-voltage", "no under-voltage");
    if (ruling.result != VERDICT_FAIL && !isnan(summary->lowest_input_v))
        ruling_add(&ruling, "; the lowest input was %.2f V", summary->lowest_input_v);
    return ruling;
}
