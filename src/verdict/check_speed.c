/* The check that the board held its speed under load. */
#include "verdict/checks.h"

static struct ruling doubt(const struct evidence *evidence, bool clocked)
{
    if (clocked)
        return ruling_of(VERDICT_UNKNOWN, "the clock fell under load, and there are no flags to say why");
    if (evidence->flagged_share > 0)
        return ruling_of(VERDICT_UNKNOWN, "the throttle flags could be read for only %.0f %% of the load",
                         floor(100 * evidence->flagged_share));
    if (evidence->undervoltage_seen)
        return ruling_of(VERDICT_UNKNOWN,
                         "no under-voltage, but nothing shows whether heat slowed the board");
    if (evidence->load_unknowable && evidence->clocked_share > 0)
        return ruling_of(VERDICT_UNKNOWN, "there are no throttle flags, and no load can be made out");
    if (evidence->timed)
        return ruling_of(VERDICT_UNKNOWN,
                         "there are no throttle flags, and the timed clock does not prove full speed");
    return ruling_of(VERDICT_UNKNOWN,
                     "no throttle flags and no measured clock show whether the board slowed down");
}

static struct ruling pass(const struct summary *summary, bool flagged)
{
    char time[DURATION_TEXT];
    struct ruling ruling = ruling_of(VERDICT_PASS, flagged ? "no throttling" : "the clock held");
    if (summary->load_ran)
        ruling_add(&ruling, " in %s of load", duration_words(time, summary->loaded_s));
    else
        ruling_add(&ruling, " in %s, though no load can be made out",
                   duration_words(time, summary->duration_s));
    if (!flagged)
        ruling_add(&ruling, " (inferred: %s)",
                   summary->evidence.ever_flagged ? "the throttle flags could not always be read"
                                                  : "there are no throttle flags");
    if (summary->interrupted)
        ruling_add(&ruling, "; the test was ended early");
    if (summary->evidence.no_undervoltage_detector)
        ruling_add(&ruling, "; this board cannot detect under-voltage");
    return ruling;
}

struct ruling check_speed(const struct model *model, const struct summary *summary)
{
    (void)model;
    const struct evidence *evidence = &summary->evidence;
    if (summary->causes[CAUSE_UNKNOWN].episodes)
        return ruling_of_throttling(summary, CAUSE_UNKNOWN);
    /* The start of someone else's load is known only roughly, so there any throttling counts. */
    if (summary->load_inferred ? summary->first_throttle.t_ms != TIME_UNKNOWN : summary->throttled_under_load)
        return (struct ruling){.result = VERDICT_FAIL, .evidence = "throttled under load", .echo = true};

    bool flagged = evidence->flagged_share >= NEARLY_ALL;
    bool clocked = evidence->clocked_share >= NEARLY_ALL && !evidence->load_unknowable;
    if (flagged || evidence->timed_steady || (clocked && !evidence->clock_wavered))
        return pass(summary, flagged);
    struct ruling ruling = doubt(evidence, clocked);
    if (summary->peak_temp_c >= summary->throttle_temp_c)
        ruling_add(&ruling, "; it reached %.1f C, and throttling %s at %g C", summary->peak_temp_c,
                   summary->throttle_temp_assumed ? "usually starts" : "starts", summary->throttle_temp_c);
    return ruling;
}
