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

struct ruling check_heat(const struct model *model, const struct summary *summary)
{
    (void)model;
    return summary->causes[CAUSE_HEAT].episodes ? ruling_of_throttling(summary, CAUSE_HEAT)
                                                : ruling_of(VERDICT_PASS, "no throttling seen");
}

struct ruling check_power(const struct model *model, const struct summary *summary)
{
    (void)model;
    return summary->causes[CAUSE_UNDERVOLTAGE].episodes ? ruling_of_throttling(summary, CAUSE_UNDERVOLTAGE)
                                                        : ruling_of(VERDICT_PASS, "no under-voltage seen");
}
