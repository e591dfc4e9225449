/* The check that every busy cluster held its rated clock. */
#include "analysis/readings.h"
#include "findings/describe_speed.h"
#include "verdict/checks.h"

static struct ruling failure(const struct summary *summary)
{
    const struct speed_tally *speed = &summary->speed;
    /* The start of someone else's load is known only roughly, so there any throttling counts. */
    bool flagged = summary->causes[CAUSE_HEAT].episodes || summary->causes[CAUSE_UNDERVOLTAGE].episodes;
    bool throttled = flagged && (summary->load_inferred || summary->throttled_under_load);
    struct ruling ruling = {0};

    if (summary->causes[CAUSE_UNKNOWN].episodes) {
        ruling = ruling_of_throttling(summary, CAUSE_UNKNOWN);
        if (speed->worst.low_s > 0)
            ruling_add(&ruling, ": %s", describe_shortfall(&speed->worst).text);
    } else if (speed->never_full.low_s > 0) {
        ruling =
            ruling_of(VERDICT_FAIL, "never at full speed: %s", describe_never_full(&speed->never_full).text);
        ruling.t_ms = summary->load_start_ms;
        ruling.echo = throttled;
    } else if (throttled) {
        ruling = ruling_of(VERDICT_FAIL, "the board was throttled under load");
        if (speed->worst.low_s > 0)
            ruling_add(&ruling, ": %s", describe_shortfall(&speed->worst).text);
        ruling.echo = true;
    }
    return ruling;
}

static struct ruling unclocked(const struct summary *summary, bool flags_clear)
{
    const struct speed_tally *speed = &summary->speed;
    if (summary->load_unknowable && speed->has_clock)
        return flags_clear
                   ? ruling_of(VERDICT_SKIPPED, "with no load to go by, a low clock may be the governor's")
                   : ruling_of(VERDICT_UNKNOWN, "there are no throttle flags, and no load can be made out");
    if (!speed->has_clock && flags_clear)
        return ruling_of(VERDICT_SKIPPED, "there is no reading of the clock");
    if (!speed->has_clock)
        return ruling_of(VERDICT_UNKNOWN,
                         "no flag for heat and no measured clock show whether the board slowed down");
    if (!summary->load_ran)
        return ruling_of(VERDICT_UNKNOWN, "there was no load to hold the clock under");
    return ruling_of(VERDICT_UNKNOWN, "the clock could be read for only %.0f %% of the load",
                     floor(100 * speed->clocked_share));
}

/* For a clock that is held against nothing but its own best, which may be throttled already. */
static const char *doubt_of_best(const struct summary *summary, bool flags_clear, bool foreign)
{
    const struct clock_tally *clock = &summary->speed.worst;
    if (!basis_is_own_best(clock->basis))
        return NULL;
    if (summary->peak_temp_c >= summary->throttle_temp_c && !(flags_clear && summary->throttle_temp_assumed))
        return "no rated clock is known, and the board's best may have been throttled already";
    if (flags_clear)
        return NULL;
    if (foreign && isnan(summary->peak_temp_c))
        return "no rated clock is known, and no temperature shows that the board's best was not throttled";
    if (clock->timed && clock->held_s < SHORTEST_TIMING_S)
        return TOO_SHORT_TO_TIME;
    return NULL;
}

static struct ruling weigh(const struct model *model, const struct summary *summary, bool flags_clear)
{
    const struct speed_tally *speed = &summary->speed;
    const struct clock_tally *clock = &speed->worst;
    bool ours = summary->load_ran && !summary->load_inferred;
    if (ours && !summary->effort.meant_for_cpus && flags_clear)
        return ruling_of(VERDICT_PASS, "the load was not meant for the CPUs, and no flag showed throttling");
    if (ours && summary->loaded_s <= seconds_of(GOVERNOR_RAMP_MS))
        return ruling_of(VERDICT_UNKNOWN, "a load must last over %g s to show anything of the board's speed",
                         seconds_of(GOVERNOR_RAMP_MS));
    if (speed->clocked_share < NEARLY_ALL)
        return unclocked(summary, flags_clear);
    struct ruling part =
        summary->planned ? check_steps_speed(summary, flags_clear) : check_pulse_ends(speed->time);
    if (part.result != VERDICT_PASS)
        return part;
    if (speed->in_doubt)
        return ruling_of(VERDICT_UNKNOWN, "too few readings to tell: %s", describe_shortfall(clock).text);
    if (!(clock->held_s > 0) || (summary->effort.workers.idle_s > summary->effort.workers.busy_s))
        return ruling_of(VERDICT_UNKNOWN, "no CPU was busy enough to show its full speed");
    if (!flags_clear && speed->measured_share < NEARLY_ALL)
        return ruling_of(VERDICT_UNKNOWN,
                         "there is no flag for heat and no measured clock, and the clock that "
                         "the kernel asks for may hide a slow-down");
    char time[DURATION_TEXT];
    double unread_s = flags_clear ? speed->unclocked_s : speed->unmeasured_s;
    if (unread_s >= LONGEST_HOLE_S)
        return ruling_of(VERDICT_UNKNOWN,
                         "the clock could not be read for %s of the load, which could hide a slow-down",
                         duration_words(time, unread_s));
    if (!flags_clear && speed->wavered)
        return ruling_of(VERDICT_UNKNOWN, "the clock fell under load, and there are no flags to say why");
    const char *doubt = doubt_of_best(summary, flags_clear, model_is_foreign(model));
    if (doubt)
        return ruling_of(VERDICT_UNKNOWN, "%s", doubt);
    if (clock->low_s > 0 && summary->speed_lost_percent > TOLERATED_LOSS_PERCENT)
        return ruling_of(VERDICT_UNKNOWN, "%s: " TOO_BRIEF_TO_FAIL, describe_shortfall(clock).text);
    if (speed->eased)
        return ruling_of(flags_clear ? VERDICT_SKIPPED : VERDICT_UNKNOWN,
                         "the clock fell under a partial load, which may be the governor's doing");
    part = check_steps_dips(summary);
    return part.result != VERDICT_PASS ? part : ruling_of(VERDICT_PASS, "%s", describe_held(clock).text);
}

struct ruling check_speed(const struct model *model, const struct summary *summary)
{
    struct ruling ruling = failure(summary);
    if (ruling.result == VERDICT_FAIL)
        return ruling;
    bool flags_clear = summary->coverage.flagged_share[CAUSE_HEAT] >= NEARLY_ALL;
    ruling = weigh(model, summary, flags_clear);
    if (ruling.result == VERDICT_PASS && check_power(model, summary).result == VERDICT_UNKNOWN)
        ruling = ruling_of(VERDICT_UNKNOWN, "under-voltage could not be ruled out, and its dips of the clock "
                                            "can fall between two readings");
    for (enum cause cause = 0; cause < CAUSE_COUNT && ruling.result == VERDICT_PASS; cause++)
        if (summary_logged_throttling(summary, cause) && !summary->causes[cause].episodes)
            ruling = ruling_of(VERDICT_UNKNOWN, "the kernel logged throttling that no reading shows");
    if (ruling.result == VERDICT_UNKNOWN && summary->peak_temp_c >= summary->throttle_temp_c)
        ruling_add(&ruling, "; it reached %.1f C, and throttling %s at %g C", summary->peak_temp_c,
                   summary->throttle_temp_assumed ? "usually starts" : "starts", summary->throttle_temp_c);
    return ruling;
}
