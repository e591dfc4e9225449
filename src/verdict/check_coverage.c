/* The check that the record is whole enough for nothing to have gone unseen. */
#include "model/csv_verdict.h"
#include "verdict/checks.h"

/* Where soaktop made the recording, an event follows each sample that showed a fault, and would be a witness.
 */
static struct ruling weigh_damage(const struct model *model, struct ruling otherwise)
{
    double events = model_fact_number(model, FACT_FILE_DAMAGED_EVENTS, NULL);
    double samples = model_fact_number(model, FACT_FILE_DAMAGED_SAMPLES, NULL);
    if (events > 0)
        return ruling_of(VERDICT_UNKNOWN, "%.0f damaged %s may have told of a fault", events,
                         events == 1 ? "line" : "lines");
    if (samples > 0 && !model_fact(model, FACT_RUN_PROGRAM, NULL))
        return ruling_of(VERDICT_UNKNOWN, "%.0f damaged %s may have shown a fault", samples,
                         samples == 1 ? "sample" : "samples");
    return otherwise;
}

static struct ruling weigh_holes(const struct summary *summary)
{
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
    if (coverage->blind_s > 0)
        return ruling_of(VERDICT_UNKNOWN, "there are no readings for %s, which could hide a fault",
                         duration_words(time, coverage->blind_s));
    return ruling_of(VERDICT_PASS, "there are readings for %.0f %% of the %s",
                     floor(100 * coverage->read_share), whole);
}

struct ruling check_coverage(const struct model *model, const struct summary *summary)
{
    struct ruling ruling = weigh_holes(summary);
    if (!summary->complete && model->step.number)
        ruling_add(&ruling, ", in the step \"%s\"", model->step.name);
    if (summary->dropped_samples)
        ruling_add(&ruling, "; %lld samples were dropped while the output was stalled",
                   (long long)summary->dropped_samples);
    return ruling.result == VERDICT_PASS ? weigh_damage(model, ruling) : ruling;
}

static bool is_no_pass(const char *verdict)
{
    return verdict && verdict[0] && !text_is(verdict, verdict_names[VERDICT_PASS]);
}

struct ruling check_witnesses(const struct model *model, const struct summary *summary)
{
    const struct witnesses *witnesses = &summary->witnesses;
    const char *exported = model_fact(model, FACT_FILE_VERDICT, NULL);
    bool lossy = summary->coverage.has_holes || model_fact(model, FACT_FILE_DAMAGED_LINES, NULL);
    if (witnesses->flagged[0] || (witnesses->inferred[0] && lossy))
        return ruling_of(VERDICT_UNKNOWN, "the readings behind a recorded event are missing: %s",
                         witnesses->flagged[0] ? witnesses->flagged : witnesses->inferred);
    if (witnesses->from_start && is_no_pass(witnesses->verdict))
        return ruling_of(
            VERDICT_UNKNOWN,
            "the verdict was \"%s\" when the run ended, and the records that show why are missing",
            witnesses->verdict);
    if (text_is(exported, CSV_VERDICT_UNSTATED))
        return ruling_of(VERDICT_UNKNOWN, "this CSV does not hold the rated clock or every fault: judge the "
                                          "recording, or a new and whole export of it");
    if (text_is(exported, CSV_VERDICT_UNREAD))
        return ruling_of(VERDICT_UNKNOWN, "this is soaktop's own CSV, and with --columns or without "
                                          "\"elapsed_s\" the faults that it may tell of are not read");
    if (is_no_pass(exported))
        return ruling_of(VERDICT_UNKNOWN,
                         "the verdict was \"%s\" before the export, and only the original shows why",
                         exported);
    return (struct ruling){.result = VERDICT_PASS};
}
