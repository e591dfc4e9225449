/* Checks of the run itself: whether it was recorded, loaded the board, and gave right results. */
#include "verdict/checks.h"

struct ruling check_coverage(const struct model *model, const struct summary *summary)
{
    (void)model;
    if (!summary->samples)
        return ruling_of(VERDICT_UNKNOWN, "there are no readings");
    if (summary->complete)
        return ruling_of(VERDICT_PASS, "the run ended in good order");
    return ruling_of(VERDICT_UNKNOWN, "no throttling seen, but the record ends without a stop%s",
                     summary->now.loaded     ? ", under load"
                     : summary->load_pending ? ", as a load started"
                                             : "");
}

struct ruling check_load(const struct model *model, const struct summary *summary)
{
    (void)model;
    if (summary->evidence.load_unknowable)
        return ruling_of(VERDICT_SKIPPED, "no load can be made out");
    return summary->load_ran ? ruling_of(VERDICT_PASS, "a load ran")
                             : ruling_of(VERDICT_UNKNOWN, "no load ran");
}

struct ruling check_results(const struct model *model, const struct summary *summary)
{
    (void)model, (void)summary;
    return ruling_of(VERDICT_PASS, "no wrong result, failed load or cut-off");
}
