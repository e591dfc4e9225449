#include "analysis/judgement.h"

#include "analysis/throttle/episodes.h"
#include "base/text.h"

#define NEARLY_ALL 0.9

const char *const cause_names[CAUSE_COUNT] = {"heat", "undervoltage", "unknown"};
const char *const verdict_names[3] = {"unknown", "pass", "fail"};

#define SAY(summary, ...) text_append((summary)->reason, sizeof(summary)->reason, __VA_ARGS__)

static void next_clause(struct summary *summary)
{
    if (summary->reason[0])
        SAY(summary, "; ");
}

static void say_cause(struct summary *summary, const struct cause_tally *tally)
{
    static const char *const lasting[] = {"throttled by heat", "under-voltage", "slowed, cause unknown,"};
    static const char *const passing[] = {"briefly throttled by heat", "brief under-voltage",
                                          "briefly slowed"};
    const struct onset *onset = &tally->first;
    bool brief =
        tally->seconds < (double)tally->episodes && summary->now.throttled[onset->cause] != ANSWER_YES;

    next_clause(summary);
    SAY(summary, "%s",
        onset->over_current ? "throttled by over-current" : (brief ? passing : lasting)[onset->cause]);
    if (isnan(onset->after_load_s) && onset->t_ms == summary->first_ms)
        SAY(summary, " from the start");
    onset_append(summary->reason, sizeof summary->reason, onset);
    if (onset->inferred && onset->cause == CAUSE_HEAT)
        SAY(summary, " (inferred from the clock)");
}

static void say_incident(struct summary *summary, int64_t count, const char *text, const char *fallback)
{
    if (count) {
        next_clause(summary);
        SAY(summary, "%s", text[0] ? text : fallback);
    }
}

static bool say_failures(struct summary *summary)
{
    say_incident(summary, summary->wrong_results, summary->wrong_result_text, "wrong result");
    enum cause first = summary->first_throttle.cause;
    if (summary->first_throttle.t_ms != TIME_UNKNOWN)
        say_cause(summary, &summary->causes[first]);
    for (enum cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (cause != first && summary->causes[cause].episodes)
            say_cause(summary, &summary->causes[cause]);
    say_incident(summary, summary->cutoffs, summary->cutoff_text, "the cut-off stopped the load");
    say_incident(summary, summary->failed_loads, summary->failed_load_text, "a load failed");
    return summary->reason[0];
}

/* Says why the run cannot pass, if it cannot. */
static bool say_doubt(struct summary *summary, const struct evidence *evidence)
{
    bool flagged = evidence->flagged_share >= NEARLY_ALL;
    bool clocked = evidence->clocked_share >= NEARLY_ALL && !evidence->load_unknowable;

    if (!summary->samples)
        SAY(summary, "there are no readings");
    else if (!summary->complete)
        SAY(summary, "no throttling seen, but the record ends without a stop%s",
            summary->now.loaded     ? ", under load"
            : summary->load_pending ? ", as a load started"
                                    : "");
    else if (!summary->load_ran && !evidence->load_unknowable)
        SAY(summary, "no load ran");
    else if (flagged || evidence->timed_steady || (clocked && !evidence->clock_wavered))
        return false;
    else if (clocked)
        SAY(summary, "the clock fell under load, and there are no flags to say why");
    else if (evidence->flagged_share > 0)
        SAY(summary, "the throttle flags could be read for only %.0f %% of the load",
            floor(100 * evidence->flagged_share));
    else if (evidence->undervoltage_seen)
        SAY(summary, "no under-voltage, but nothing shows whether heat slowed the board");
    else if (evidence->load_unknowable && evidence->clocked_share > 0)
        SAY(summary, "there are no throttle flags, and no load can be made out");
    else if (evidence->timed)
        SAY(summary, "there are no throttle flags, and the timed clock does not prove full speed");
    else
        SAY(summary, "no throttle flags and no measured clock show whether the board slowed down");

    if (!flagged && summary->peak_temp_c >= summary->throttle_temp_c)
        SAY(summary, "; it reached %.1f C, and throttling %s at %g C", summary->peak_temp_c,
            summary->throttle_temp_assumed ? "usually starts" : "starts", summary->throttle_temp_c);
    return true;
}

static void say_pass(struct summary *summary, const struct evidence *evidence)
{
    char time[DURATION_TEXT];
    SAY(summary, evidence->flagged_share >= NEARLY_ALL ? "no throttling" : "the clock held");
    if (summary->load_ran)
        SAY(summary, " in %s of load", duration_words(time, summary->loaded_s));
    else
        SAY(summary, " in %s, though no load can be made out", duration_words(time, summary->duration_s));
    if (evidence->flagged_share < NEARLY_ALL)
        SAY(summary, " (inferred: %s)",
            evidence->ever_flagged ? "the throttle flags could not always be read"
                                   : "there are no throttle flags");
    if (summary->interrupted)
        SAY(summary, "; the test was ended early");
    if (evidence->no_undervoltage_detector)
        SAY(summary, "; this board cannot detect under-voltage");
}

void judgement_make(struct summary *summary, const struct evidence *evidence)
{
    summary->reason[0] = '\0';
    if (say_failures(summary)) {
        summary->verdict = VERDICT_FAIL;
    } else if (say_doubt(summary, evidence)) {
        summary->verdict = VERDICT_UNKNOWN;
    } else {
        summary->verdict = VERDICT_PASS;
        say_pass(summary, evidence);
    }
    text_clean(summary->reason);
}
