#include "reports/results.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "findings/describe.h"
#include "findings/describe_speed.h"
#include "findings/describe_system.h"

struct sentence {
    char text[1024];
};

/* Adds a clause, with `joint` before it unless it is the first. */
PRINTF_LIKE(3, 4) static void say(struct sentence *sentence, const char *joint, const char *format, ...)
{
    char clause[sizeof sentence->text];
    FORMAT_ARGUMENTS(clause, sizeof clause, format);
    text_append(sentence->text, sizeof sentence->text, "%s%s", sentence->text[0] ? joint : "", clause);
}

/* The same for a clause about one number, which is left out if that is not known. */
static void say_number(struct sentence *sentence, const char *joint, const char *format, double number)
{
    if (isfinite(number))
        say(sentence, joint, format, number);
}

static const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

char *results_title(const struct run *run, char out[TITLE_TEXT])
{
    text_copy(out, TITLE_TEXT, run->name);
    if (run_fact(run, FACT_BOARD_MODEL))
        text_append(out, TITLE_TEXT, "%s%s", out[0] ? ": " : "", describe_board(run->model).text);
    return text_clean(out);
}

const char *results_verdict_word(const struct run *run)
{
    static const char *const words[] = {
        [VERDICT_UNKNOWN] = "UNKNOWN", [VERDICT_PASS] = "PASS", [VERDICT_FAIL] = "FAIL"};
    return words[run->judgement.verdict];
}

static void tell_load(struct sentence *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    char length[DURATION_TEXT];
    duration_words(length, summary->loaded_s);
    if (!summary->load_ran)
        say(out, "", summary->load_pending ? "one was about to start when the record ends" : "none seen");
    else if (summary->load_inferred)
        say(out, "", "%s in all, inferred from the readings", length);
    else if (figures_were_stepped(&run->summary))
        say(out, "", "in steps from x%d up to %s, for %s in all", summary->steps[0].workers,
            summary->load_names, length);
    else
        say(out, "", "%s for %s", summary->load_names, length);
    if (summary->load_ran && !summary->planned) {
        say_number(out, ", ", "in pulses of %g s",
                   model_fact_number(run->model, FACT_RUN_PULSE_MS, NULL) / 1000);
        if (run_fact(run, FACT_RUN_CPUS))
            say(out, ", ", "on %s", describe_cpus(run_fact(run, FACT_RUN_CPUS)).text);
    }
    if (summary->interrupted)
        say(out, "; ", "interrupted, so this is the result so far");
}

static void tell_command(struct sentence *out, const struct run *run)
{
    const char *command = run_fact(run, FACT_RUN_COMMAND);
    if (command)
        say(out, "", "%s", command);
}

static void tell_temperature(struct sentence *out, const struct run *run)
{
    static const char *const endings[] = {
        [ANSWER_UNKNOWN] = "too soon to tell if it had settled at %.1f C",
        [ANSWER_NO] = "not settled at %.1f C",
        [ANSWER_YES] = "settled at %.1f C",
    };
    const struct summary *summary = &run->summary;
    if (isnan(summary->peak_temp_c)) {
        say(out, "", "unknown");
        return;
    }
    say_number(out, "", "idle %.1f C", summary->idle_temp_c);
    say_number(out, ", ", "peak %.1f C", summary->peak_temp_c);
    say_number(out, "; ", endings[summary->settled], summary->loaded_temp_c);
    say_number(out, ", ", "%.1f C over", summary->rise_over_ambient_c);
    say_number(out, isnan(summary->rise_over_ambient_c) ? "; " : " ", "ambient (%.1f C)", summary->ambient_c);
}

static void tell_period(struct sentence *out, const struct run *run)
{
    if (run_goes_by_dates(run->model, &run->summary))
        say(out, "", "%s to %s", describe_day_and_time(run->model, run->summary.first_ms).text,
            describe_day_and_time(run->model, run->summary.now.t_ms).text);
}

static void tell_spells(struct sentence *out, const struct run *run, enum cause cause)
{
    static const char *const beginnings[CAUSE_COUNT] = {"throttled", "began", "cause unknown; began"};
    const struct cause_tally *tally = &run->summary.causes[cause];
    const struct onset *first = &tally->first;
    char time[DURATION_TEXT];
    say(out, "", "%s", beginnings[cause]);
    if (first->step[0])
        say(out, " ", "%s into the step \"%s\"", duration_words(time, first->after_load_s), first->step);
    else if (run_goes_by_dates(run->model, &run->summary))
        say(out, " ", "at %s", describe_day_and_time(run->model, first->t_ms).text);
    else if (first->after_load_s >= 0)
        say(out, " ", "after %s of load", duration_words(time, first->after_load_s));
    else
        say(out, " ", "%s into the run", duration_words(time, run_seconds_at(run, first->t_ms)));
    if (first->over_current)
        say(out, ", ", "as over-current that the kernel counted");
    if (cause != CAUSE_UNDERVOLTAGE)
        say_number(out, ", ", "at %.1f C", first->temp_c);

    if (tally->seconds > 0)
        say(out, "; ", tally->episodes > 1 ? "%s in all" : "for %s", duration_words(time, tally->seconds));
    else if (first->brief)
        say(out, "; ", "too brief to time");
    if (tally->episodes > 1)
        say(out, ", ", "%lld times", (long long)tally->episodes);
    if (first->inferred)
        say(out, "; ", "inferred from the clock");
}

static void tell_cause(struct sentence *out, const struct run *run, enum cause cause, const char *none)
{
    const struct cause_tally *tally = &run->summary.causes[cause];
    if (tally->episodes)
        tell_spells(out, run, cause);
    else if (summary_logged_throttling(&run->summary, cause))
        say(out, "", "the kernel logged it, though no reading shows it");
    else if (none)
        say(out, "", "%s", isnan(tally->seconds) ? "unknown: nothing here shows it either way" : none);
    if (tally->before_run)
        say(out, "; ", "some before this run, which does not count");
}

static bool passed(const struct run *run, const char *check)
{
    return judgement_ruling(&run->judgement, check)->result == VERDICT_PASS;
}

static void tell_heat(struct sentence *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    tell_cause(out, run, CAUSE_HEAT,
               passed(run, "heat")    ? "no throttling"
               : passed(run, "speed") ? "no throttling inferred from the clock"
                                      : "unknown: no throttling seen, but it cannot be ruled out");
    double margin_c = summary->throttle_temp_c - summary->peak_temp_c;
    if (!summary->causes[CAUSE_HEAT].episodes && !summary_logged_throttling(summary, CAUSE_HEAT) &&
        margin_c > 0)
        say(out, "; ", "stayed %.1f C under the %slimit of %.4g C", margin_c,
            summary->throttle_temp_assumed ? "assumed " : "", summary->throttle_temp_c);
}

static void tell_undervoltage(struct sentence *out, const struct run *run)
{
    if (!run->summary.causes[CAUSE_UNDERVOLTAGE].episodes &&
        model_fact_answer(run->model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        say(out, "", "unknown: this board cannot detect it");
    else
        tell_cause(out, run, CAUSE_UNDERVOLTAGE,
                   passed(run, "power") ? "none" : "unknown: the flag could not always be read");
    say_number(out, "; ", "lowest input %.2f V", run->summary.lowest_input_v);
}

static void tell_slowing(struct sentence *out, const struct run *run)
{
    tell_cause(out, run, CAUSE_UNKNOWN, NULL);
}

static void tell_clock(struct sentence *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    if (isnan(summary->sustained_clock_mhz))
        return;
    bool pc = basis_is_of_pc(summary->speed.worst.basis);
    say(out, "", "sustained %.0f", summary->sustained_clock_mhz);
    say_number(out, " ", pc ? "MHz (this PC must hold %.0f" : "of %.0f", summary->full_clock_mhz);
    say(out, " ", pc ? "MHz)" : "MHz");
    say_number(out, ", ", "lowest %.0f MHz", summary->lowest_clock_mhz);
    double lost = summary->speed_lost_percent;
    say_number(out, "; ", lost > 0.05 && lost < 1 ? "%.1f %% of the speed lost" : "%.0f %% of the speed lost",
               lost);
    if (lost > 0.1 + fmax(0, 100 * (1 - summary->sustained_clock_mhz / summary->full_clock_mhz)))
        say(out, " ", "over the whole load");
}

static void tell_power(struct sentence *out, const struct run *run)
{
    static const char *const sources[] = {
        [WATTS_NONE] = "",
        [WATTS_METER] = "at the input",
        [WATTS_ESTIMATE] = "estimated, without USB, NVMe or fan",
        [WATTS_SENSOR] = "from a sensor that may not see the whole board",
    };
    const struct summary *summary = &run->summary;
    if (summary->watts_source == WATTS_NONE || isnan(summary->peak_watts))
        return;
    say_number(out, "", "idle %.1f W", summary->idle_watts);
    say_number(out, ", ", "peak %.1f W", summary->peak_watts);
    say_number(out, ", ", "sustained %.1f W", summary->sustained_watts);
    say_number(out, "; ", summary->energy_wh < 0.1 ? "%.3f Wh" : "%.2f Wh", summary->energy_wh);
    bool by_command = summary->watts_source == WATTS_METER &&
                      text_is(model_fact(run->model, FACT_POWER_METER_SENSOR, NULL), METER_IS_A_COMMAND);
    say(out, " ", "(%s)", by_command ? "from " METER_IS_A_COMMAND : sources[summary->watts_source]);
}

static void tell_cores(struct sentence *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    struct figure_source source = run_figure_source(run);
    double cores = figure_cores_held(&source);
    if (isnan(cores))
        return;
    int held = (int)cores;
    int most = summary->steps[summary->step_count - 1].workers;
    const char *holder = summary->causes[CAUSE_UNDERVOLTAGE].episodes ? "board" : "cooler";
    if (held == most)
        say(out, "", "the %s held all %d cores tried", holder, most);
    else
        say(out, "", "the %s held %d of the %d cores tried", holder, held, most);
    if (held < most && summary->first_throttle.t_ms == TIME_UNKNOWN)
        say(out, "; ", "the last step was cut short");
}

static void tell_forecast(struct sentence *out, const struct run *run)
{
    struct words forecast = describe_forecast(&run->summary);
    if (forecast.text[0])
        say(out, "", "as of the last sample, %s", forecast.text);
}

static void tell_score(struct sentence *out, const struct run *run)
{
    static const char *const standings[] = {
        [ANSWER_UNKNOWN] = "cannot tell whether it was taken at full speed",
        [ANSWER_NO] = "not taken at full speed",
        [ANSWER_YES] = "taken at full speed",
    };
    const struct summary *summary = &run->summary;
    if (!run_fact(run, FACT_RUN_COMMAND) && !model_next_fact(run->model, FACT_SCORE_VALUE, NULL))
        return;
    if (summary->incidents[INCIDENT_WRONG_RESULT].count || summary->incidents[INCIDENT_LOAD_FAILED].count)
        say(out, "", "not valid: %s",
            summary->incidents[INCIDENT_WRONG_RESULT].count ? "a result was wrong" : "the load failed");
    else if (summary->incidents[INCIDENT_CUTOFF].count)
        say(out, "", "not valid: the cut-off stopped the load");
    else
        say(out, "", "%s", standings[run->judgement.full_speed]);
    if (run->judgement.full_speed == ANSWER_YES)
        say(out, "", "%s", describe_dips(&summary->speed.worst).text);
    if (run->judgement.full_speed == ANSWER_NO && summary->throttled_under_load)
        say(out, ": ", "the board was throttled");
    struct words rivals = describe_rivals(&summary->rivals);
    if (rivals.text[0])
        say(out, "; ", "%s", rivals.text);
}

static void tell_source(struct sentence *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    char length[DURATION_TEXT];
    if (!run->file)
        return;
    say(out, "", "%lld sample%s", (long long)summary->samples, plural(summary->samples));
    if (summary->duration_s > 0)
        say(out, " ", "over %s", duration_words(length, summary->duration_s));
    struct words date = run_start_date(run);
    if (strchr(date.text, 'T'))
        say(out, " ", "from %.10s %.5s", date.text, strchr(date.text, 'T') + 1);
    if (run_fact(run, FACT_FILE_FORMAT))
        say(out, "; ", "read as %s", run_fact(run, FACT_FILE_FORMAT));
    double damaged = model_fact_number(run->model, FACT_FILE_DAMAGED_LINES, NULL);
    if (damaged > 0)
        say(out, "; ", "%.0f damaged line%s skipped", damaged, plural((int64_t)damaged));
    if (summary->dropped_samples)
        say(out, "; ", "%lld dropped while recording", (long long)summary->dropped_samples);
}

static void tell_columns(struct sentence *out, const struct run *run)
{
    if (run_fact(run, FACT_FILE_COLUMNS))
        say(out, "", "%s", run_fact(run, FACT_FILE_COLUMNS));
}

struct table results_sentences(const struct run *run)
{
    static const struct {
        const char *name;
        void (*tell)(struct sentence *out, const struct run *run);
    } subjects[] = {
        {"Period", tell_period},     {"Load", tell_load},
        {"Command", tell_command},   {"Temperature", tell_temperature},
        {"Heat", tell_heat},         {"Under-voltage", tell_undervoltage},
        {"Slowed", tell_slowing},    {"Clock", tell_clock},
        {"Power", tell_power},       {"Cores", tell_cores},
        {"Forecast", tell_forecast}, {"Score", tell_score},
        {"File", tell_source},       {"Columns used", tell_columns},
    };
    struct table table = {.columns = 2};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        struct sentence sentence = {""};
        subjects[i].tell(&sentence, run);
        table_add_pair(&table, subjects[i].name, sentence.text);
    }
    return table;
}

struct table results_checks(const struct run *run)
{
    struct table table = {.columns = 2};
    for (size_t i = 0; i < run->judgement.count; i++) {
        const struct ruling *ruling = &run->judgement.rulings[i];
        table_add(&table, "%s", verdict_names[ruling->result]);
        table_add(&table, "%s: %s", ruling->name, ruling->evidence);
    }
    return table;
}

static struct table plan_steps(const struct run *run)
{
    const char *watts = run->summary.watts_source == WATTS_ESTIMATE ? "Peak, est.\nW" : "Peak\nW";
    const char *const headings[] = {"Step", "Time", "Peak\nC", "Clock\nMHz", watts, "Lowest\nV", "Faults"};
    struct table table = {.columns = COUNT_OF(headings)};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add(&table, "%s", headings[i]);
    for (size_t i = 0; i < run->summary.step_count; i++) {
        const struct load_step *step = &run->summary.steps[i];
        char length[DURATION_TEXT];
        table_add(&table, "%s", step->name);
        table_add(&table, "%s", duration_words(length, step->seconds));
        table_add_number(&table, step->peak_temp_c, 1);
        table_add_number(&table, step->mean_clock_mhz, 0);
        table_add_number(&table, step->peak_watts, 1);
        table_add_number(&table, step->lowest_input_v, 2);
        struct sentence faults = {""};
        if (step->wrong_results)
            say(&faults, "", "wrong result");
        if (step->throttled)
            say(&faults, ", ", "throttled");
        else if (step->clock_time.low_ms)
            say(&faults, ", ", "slow for %s", duration_words(length, (double)step->clock_time.low_ms / 1000));
        if (step->stopped_badly)
            say(&faults, ", ", "stopped");
        if (step->unchecked)
            say(&faults, ", ", "not all checked");
        table_add(&table, "%s", faults.text[0] ? faults.text : "none seen");
    }
    return table;
}

struct table results_steps(const struct run *run)
{
    if (run->summary.planned)
        return plan_steps(run);
    static const char *const headings[] = {"Workers", "Held for", "Peak\nC", "At the end\nC", "Throttled"};
    struct table table = {.columns = COUNT_OF(headings)};
    if (!figures_were_stepped(&run->summary))
        return table;
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add(&table, "%s", headings[i]);
    const char *otherwise = run->judgement.shows_throttling ? "no" : "unknown";
    for (size_t i = 0; i < run->summary.step_count; i++) {
        const struct load_step *step = &run->summary.steps[i];
        char length[DURATION_TEXT];
        table_add(&table, "%d", step->workers);
        table_add(&table, "%s", duration_words(length, step->seconds));
        table_add_number(&table, step->peak_temp_c, 1);
        table_add_number(&table, step->end_temp_c, 1);
        table_add(&table, "%s", step->throttled ? "yes" : otherwise);
    }
    return table;
}
