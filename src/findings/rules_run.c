/* Rules about how a run went, and about its record. */
#include <math.h>

#include "base/text.h"
#include "findings/describe_plan.h"
#include "findings/rules.h"

void rule_wrong_result(struct inquiry *inquiry)
{
    struct finding *finding =
        finding_of_incident(inquiry, INCIDENT_WRONG_RESULT, "The board is not stable under load");
    if (finding)
        finding_advise(finding, "Go back to stock clocks and voltages, and test again. If it still fails, "
                                "suspect the supply, then the board.");
}

void rule_cutoff(struct inquiry *inquiry)
{
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_CUTOFF, "The safety cut-off acted");
    if (!finding)
        return;
    const struct summary *summary = inquiry->summary;
    const char *subject = summary->incidents[INCIDENT_CUTOFF].subject;
    if (summary->peak_temp_c >= model_fact_number(inquiry->model, FACT_RUN_CUTOFF_C, NULL))
        finding_advise(finding,
                       "Improve the cooling before you load the board again. --max-temp sets the cut-off.");
    else if (text_is(subject, "heat"))
        finding_advise(finding, "Improve the cooling of that part before you load the board again.");
    else
        finding_advise(finding, "The temperature could not be watched. Look in dmesg for errors from the "
                                "sensor, and do not suspend soaktop under load.");
}

void rule_load_failed(struct inquiry *inquiry)
{
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_LOAD_FAILED, "A load ended badly");
    if (finding)
        finding_advise(finding, "Run it on its own to see why. If it fails only when the board is hot or "
                                "overclocked, the board is not stable.");
}

void rule_disk_lost(struct inquiry *inquiry)
{
    /* A service runs for months, and must not warn for ever of a disk that was unplugged. */
    if (!inquiry->final && !inquiry->model->phase.name[0])
        return;
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_DISK_LOST, "A disk dropped out");
    if (finding)
        finding_advise(finding, "Unless it was unplugged, check its power and its cable, and then its file "
                                "system: what was being written may be lost.");
}

void rule_not_settled(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    if (!inquiry->final || summary->settled != ANSWER_NO)
        return;
    char span[DURATION_TEXT];
    struct finding *finding =
        summary->planned ? finding_open(inquiry, "The temperature had not settled in the plan's hottest step")
                         : finding_open(inquiry, "The temperature had not settled after %s of load",
                                        duration_words(span, summary->loaded_s));
    if (!isnan(summary->loaded_temp_c))
        finding_say(finding, ": it was still rising at %.1f C", summary->loaded_temp_c);
    finding_say(finding, ".");
    finding_advise(finding, "A longer load would run hotter. For the final figure: soaktop test %s",
                   text_is(model_fact(inquiry->model, FACT_RUN_PLAN, NULL), "cooling")
                       ? "--plan cooling, with a longer --max-duration"
                   : summary->planned ? "--plan cooling"
                                      : "--duration settle");
}

void rule_ended_without_stop(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct moment *last = &summary->now;
    if (!inquiry->final || summary->complete)
        return;
    if (!summary->samples) {
        finding_advise(finding_open(inquiry, "The recording ends without a stop, before its first sample."),
                       "The file was cut short, or soaktop did not get to take a reading.");
        return;
    }

    bool loaded = last->loaded || inquiry->model->load_count;
    struct finding *finding = finding_open(inquiry, "The recording ends without a stop after %s; ",
                                           describe_when(inquiry->model, summary, last->t_ms).text);
    if (!isnan(last->input_v))
        finding_say(finding, "last input %.2f V, ", last->input_v);
    finding_say(finding, loaded                  ? "under load"
                         : summary->load_pending ? "as a load was starting"
                                                 : "with no load running");
    if (!isnan(last->temp_c))
        finding_say(finding, ", at %.1f C", last->temp_c);
    if (last->clock_mhz > 0)
        finding_say(finding, "%s %.0f MHz", isnan(last->temp_c) ? ", at" : " and", last->clock_mhz);
    double core_v = model_number(inquiry->model, ROLE_RAIL_VOLTAGE, "VDD_CORE");
    if (!isnan(core_v))
        finding_say(finding, ", with %.3f V on the cores", core_v);
    if (inquiry->model->step.number)
        finding_say(finding, ", in %s", describe_step(inquiry->model).text);
    finding_say(finding, ".");

    finding_advise(finding,
                   "Unless it is still being written, the board lost power or hung, the disk was full, "
                   "or soaktop was killed. ");
    if (summary->causes[CAUSE_UNDERVOLTAGE].episodes || last->input_v < LOW_INPUT_V)
        finding_advise(finding, "The voltage had been low, so suspect the supply or the battery.");
    else if (loaded && model_fact(inquiry->model, FACT_BOARD_OVERCLOCK, NULL))
        finding_advise(finding, "It is overclocked, so lower the clock and test again.");
    else if (summary->load_pending)
        finding_advise(finding, "A weak supply fails just when a load starts, so try another.");
    else
        finding_advise(finding, "On that board, see soaktop status and journalctl -b -1 -e.");
}

void rule_sudden_end(struct inquiry *inquiry)
{
    const char *end = model_fact(inquiry->model, FACT_BOARD_SUDDEN_END, NULL);
    if (end)
        finding_advise(
            finding_open(inquiry, "The last recorded boot ended suddenly, at %s.", end),
            "That is a power cut, a hang or a reset, unless the disk was full or soaktop watch was "
            "killed. For what led up to it: soaktop history");
}

void rule_damaged_lines(struct inquiry *inquiry)
{
    double lines = model_fact_number(inquiry->model, FACT_FILE_DAMAGED_LINES, NULL);
    double first = model_fact_number(inquiry->model, FACT_FILE_FIRST_DAMAGED_LINE, NULL);
    if (!(lines > 0))
        return;
    struct finding *finding =
        finding_open(inquiry, "%.0f damaged %s skipped", lines, lines == 1 ? "line was" : "lines were");
    if (!isnan(first))
        finding_say(finding, lines == 1 ? ": line %.0f" : ", from line %.0f on", first);
    finding_say(finding, ".");
    finding_advise(finding, "The results come from the rest. A power cut tears only the last line; more "
                            "suggests a bad copy or a failing card.");
}

void rule_dropped_samples(struct inquiry *inquiry)
{
    long long dropped = inquiry->summary->dropped_samples;
    if (dropped > 0)
        finding_advise(finding_open(inquiry,
                                    "%lld %s dropped while a disk was full or stalled, or a terminal was "
                                    "stalled. Every event was kept or counted.",
                                    dropped, dropped == 1 ? "sample was" : "samples were"),
                       "Record to a disk that is not under test, or use a longer --interval.");
}
