/* The check that the record is whole enough for nothing to have gone unseen. */
#include "verdict/checks.h"

#define LONGEST_HOLE_S 15.0 /* a slow-down that fails a run would fit in it */

struct ruling check_coverage(const struct model *model, const struct summary *summary)
{
    (void)model;
    const struct coverage_tally *coverage = &summary->coverage;
    const char *whole = summary->load_ran ? "load" : "time";
    char time[DURATION_TEXT];
    if (!summary->samples)
        return ruling_of(VERDICT_UNKNOWN, "there are no readings");
    if (!summary->complete)
        return ruling_of(VERDICT_UNKNOWN, "the record ends without a stop%s",
                         summary->now.loaded     ? ", under load"
                         : summary->load_pending ? ", as a load started"
                                                 : "");
    if (coverage->read_share < NEARLY_ALL)
        return ruling_of(VERDICT_UNKNOWN, "there are readings for only %.0f %% of the %s",
                         floor(100 * coverage->read_share), whole);
    if (coverage->longest_hole_s >= LONGEST_HOLE_S)
        return ruling_of(VERDICT_UNKNOWN,
                         "there are no readings for %s of the load, which could hide a fault",
                         duration_words(time, coverage->longest_hole_s));
    return ruling_of(VERDICT_PASS, "there are readings for %.0f %% of the %s",
                     floor(100 * coverage->read_share), whole);
}
