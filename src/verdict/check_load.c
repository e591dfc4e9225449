/* The check that the load really worked, for the time asked. */
#include "verdict/checks.h"

/* A command may pause, or wait for a disk, as long as it does load a CPU for this long or a tenth of its
 * time. */
#define COMMAND_BUSY_S 15.0

#define SHORTEST_LOG_S 10.0 /* it takes this long to make out a load from the temperature */

static double idle_share(struct busy_time time)
{
    return time.idle_s > 0 ? time.idle_s / (time.idle_s + time.busy_s) : 0;
}

double load_idle_share(struct busy_time workers, struct busy_time others)
{
    if (idle_share(workers) > 1 - NEARLY_ALL)
        return idle_share(workers);
    return idle_share(others) > NEARLY_ALL && others.busy_s < COMMAND_BUSY_S ? idle_share(others) : 0;
}

struct ruling check_load(const struct model *model, const struct summary *summary)
{
    const struct effort_tally *effort = &summary->effort;
    char time[DURATION_TEXT], asked[DURATION_TEXT];
    duration_words(time, summary->loaded_s);

    if (summary->load_unknowable && summary->duration_s < SHORTEST_LOG_S)
        return ruling_of(VERDICT_UNKNOWN, "the log covers only %s, and shows no load",
                         duration_words(time, summary->duration_s));
    if (summary->load_unknowable)
        return ruling_of(VERDICT_SKIPPED, "the log does not show whether the board was loaded");
    if (!summary->load_ran)
        return ruling_of(VERDICT_UNKNOWN, "no load ran");
    if (summary->interrupted)
        return ruling_of(VERDICT_UNKNOWN, "the test was ended early, after %s of load", time);
    if (!isnan(effort->ended_after_s) && summary->now.loaded)
        return ruling_of(VERDICT_UNKNOWN, "the readings end after %s of load, before the test did", time);
    if (!isnan(effort->ended_after_s) && isnan(effort->asked_s))
        return ruling_of(VERDICT_UNKNOWN, "the load ended after %s, before the temperature had settled",
                         duration_words(time, effort->ended_after_s));
    if (!isnan(effort->ended_after_s))
        return ruling_of(VERDICT_UNKNOWN, "the load ended after %s of the %s asked for",
                         duration_words(time, effort->ended_after_s), duration_words(asked, effort->asked_s));

    struct ruling doubt = check_steps_loaded(model, summary);
    if (doubt.result != VERDICT_PASS)
        return doubt;
    double idle = load_idle_share(effort->workers, effort->others);
    if (idle > 0)
        return ruling_of(VERDICT_UNKNOWN, "the load left its CPUs idle for %.0f %% of its time", 100 * idle);
    if (!(summary->loaded_s > 0))
        return ruling_of(VERDICT_UNKNOWN, "the readings show only an instant of load");
    if (summary->load_inferred)
        return ruling_of(VERDICT_PASS, "the readings show %s of load", time);
    return ruling_of(VERDICT_PASS, "%s ran for %s", summary->load_names, time);
}
