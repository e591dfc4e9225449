#include "reports/run_json.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/ranges.h"
#include "base/text.h"
#include "outputs/json.h"
#include "reports/addresses.h"
#include "reports/differences.h"
#include "reports/review.h"
#include "reports/review_scores.h"

/* Decimals kept, by unit. Single readings keep all that their series has. */
enum { SECONDS = 3, READING = 3, GUESS = 1 };

static void put(json_t *object, const char *key, json_t *value)
{
    json_object_set_new(object, key, value ? value : json_null());
}

static void put_number(json_t *object, const char *key, double number, int decimals)
{
    put(object, key, to_json_number(number, decimals));
}

static void put_text(json_t *object, const char *key, const char *text)
{
    put(object, key, to_json_text(text && text[0] ? text : NULL));
}

/* A count of what could not be seen is not 0. */
static void put_count(json_t *object, const char *key, int64_t count, bool known)
{
    put(object, key, count || known ? json_integer(count) : NULL);
}

static json_t *onset_json(const struct run *run, const struct onset *onset)
{
    if (onset->t_ms == TIME_UNKNOWN)
        return NULL;
    json_t *object = json_object();
    put_number(object, "at_s", run_seconds_at(run, onset->t_ms), SECONDS);
    put_number(object, "after_load_s", onset->after_load_s, SECONDS);
    put_text(object, "cause", cause_names[onset->cause]);
    put_number(object, "temp_c", onset->temp_c, READING);
    put_number(object, "from_temp_c", onset->from_temp_c, READING);
    put(object, "inferred", json_boolean(onset->inferred));
    put(object, "brief", json_boolean(onset->brief));
    put(object, "over_current", json_boolean(onset->over_current));
    return object;
}

static json_t *checks_json(const struct judgement *judgement)
{
    json_t *list = json_array();
    for (size_t i = 0; i < judgement->count; i++) {
        const struct ruling *ruling = &judgement->rulings[i];
        json_t *object = json_object();
        put_text(object, "name", ruling->name);
        put_text(object, "result", verdict_names[ruling->result]);
        put_text(object, "evidence", ruling->evidence);
        json_array_append_new(list, object);
    }
    return list;
}

static void put_identity(json_t *object, const struct run *run)
{
    put_text(object, "label", run_fact(run, FACT_RUN_LABEL));
    put_text(object, "board", run_fact(run, FACT_BOARD_MODEL) ? describe_board(run->model).text : NULL);
    put(object, "simulated", json_boolean(run_is_simulated(run)));
    put_text(object, "scenario", run_fact(run, FACT_RUN_SIMULATED));
    put_text(object, "verdict", verdict_names[run->judgement.verdict]);
    char reason[TEXT_SIZE + 16];
    put_text(object, "reason",
             text_format(reason, sizeof reason, "%s%s", run_is_simulated(run) ? "SIMULATED: " : "",
                         run->judgement.reason));
    put(object, "checks", checks_json(&run->judgement));
}

static void put_record(json_t *object, const struct run *run)
{
    const struct summary *summary = &run->summary;
    put(object, "complete", json_boolean(summary->complete));
    put(object, "interrupted", json_boolean(summary->interrupted));
    put_text(object, "started", run_start_date(run).text);
    put_text(object, "format", run_fact(run, FACT_FILE_FORMAT));
    put_text(object, "columns", run_fact(run, FACT_FILE_COLUMNS));
}

static json_t *steps_json(const struct run *run)
{
    json_t *list = json_array();
    bool visible = run->judgement.shows_throttling;
    for (size_t i = 0; i < run->summary.step_count; i++) {
        const struct load_step *step = &run->summary.steps[i];
        json_t *object = json_object();
        put_text(object, "name", step->name);
        put_text(object, "load", step->loads);
        put_count(object, "workers", step->workers, false);
        put_text(object, "cpus", step->cpus);
        put_number(object, "pulse_s", step->pulse_s, SECONDS);
        put_number(object, "duration_s", step->seconds, SECONDS);
        put_number(object, "peak_temp_c", step->peak_temp_c, READING);
        put_number(object, "end_temp_c", step->end_temp_c, READING);
        put_number(object, "mean_clock_mhz", step->mean_clock_mhz, 0);
        put_number(object, "lowest_clock_mhz", step->lowest_clock_mhz, 0);
        put_number(object, "mean_power_w", step->mean_watts, READING);
        put_number(object, "peak_power_w", step->peak_watts, READING);
        put_number(object, "lowest_input_v", step->lowest_input_v, READING);
        put_count(object, "wrong_results", step->wrong_results, !step->unchecked);
        put(object, "throttled", step->throttled || visible ? json_boolean(step->throttled) : NULL);
        json_array_append_new(list, object);
    }
    return list;
}

static void put_load(json_t *object, const struct run *run)
{
    const struct summary *summary = &run->summary;
    put_text(object, "load", summary->load_names);
    put(object, "load_inferred", summary->load_ran ? json_boolean(summary->load_inferred) : NULL);
    put_text(object, "plan", run_fact(run, FACT_RUN_PLAN));
    put_text(object, "command", run_fact(run, FACT_RUN_COMMAND));
    put(object, "full_speed", to_json_answer(run->judgement.full_speed));
    put(object, "steps", steps_json(run));
}

static void put_temperatures(json_t *object, const struct summary *summary)
{
    put(object, "settled", to_json_answer(summary->settled));
    put(object, "throttle_temp_assumed", json_boolean(summary->throttle_temp_assumed));

    json_t *forecast = json_object();
    put_number(forecast, "throttle_in_s", summary->forecast.throttle_in_s, GUESS);
    put_number(forecast, "temp_3min_c", summary->forecast.temp_3min_c, GUESS);
    put_number(forecast, "heading_c", summary->forecast.heading_c, GUESS);
    put(object, "forecast", forecast);
}

static void put_throttling(json_t *object, const struct run *run)
{
    const struct summary *summary = &run->summary;
    json_t *causes = json_object();
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct cause_tally *tally = &summary->causes[cause];
        json_t *entry = json_object();
        put_number(entry, "duration_s", tally->seconds, SECONDS);
        put_count(entry, "episodes", tally->episodes, !isnan(tally->seconds));
        put(entry, "first", tally->episodes ? onset_json(run, &tally->first) : NULL);
        put(entry, "before_run",
            tally->before_run || model_find(run->model, ROLE_THROTTLE_RAW, NULL) >= 0
                ? json_boolean(tally->before_run)
                : NULL);
        put(causes, cause_names[cause], entry);
    }
    put(object, "first_throttle", onset_json(run, &summary->first_throttle));
    put(object, "throttled", causes);
}

static void put_figures(json_t *object, const struct run *run)
{
    struct figure_source source = run_figure_source(run);
    for (const struct run_figure *figure = run_figures; figure < run_figures + run_figure_count; figure++)
        put_number(object, figure->key, figure_number(figure, &source), figure->decimals);
}

static json_t *score_json(const char *text)
{
    enum { SCORE_DECIMALS = 6 };
    char *end;
    double number = strtod(text, &end);
    if (end != text && !*end)
        return to_json_number(number, fabs(number) < 1e9 ? SCORE_DECIMALS : 0);
    return text_is(text, "yes") || text_is(text, "no") ? json_boolean(text_is(text, "yes"))
                                                       : to_json_text(text);
}

static json_t *results_json(const struct run *run)
{
    json_t *results = json_object();
    for_each_fact (fact, run->model, FACT_SCORE_VALUE)
        put(results, fact->instance, score_json(fact->value));
    return results;
}

static json_t *notes_json(const struct run *run)
{
    json_t *list = json_array();
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        if (event->kind == EVENT_NOTE) {
            json_t *note = json_object();
            put_number(note, "at_s", run_seconds_at(run, event->t_ms), SECONDS);
            put_text(note, "text", event->text);
            json_array_append_new(list, note);
        }
    }
    return list;
}

/* A mean gets two decimals more than its readings, if a value has room for them. */
static int mean_decimals(double mean, int decimals)
{
    int finer = decimals + 2 < VALUE_MAX_DECIMALS ? decimals + 2 : VALUE_MAX_DECIMALS;
    return value_known(value_from_number(mean, finer)) ? finer : decimals;
}

static json_t *series_json(const struct run *run)
{
    json_t *all = json_object();
    for (size_t i = 0; i < run->model->series_count; i++) {
        const struct series *series = &run->model->series[i];
        struct series_range range = ranges_of(run->summary.ranges, (int)i);
        json_t *object = json_object();
        put_number(object, "min", range.min, series->decimals);
        put_number(object, "mean", range.mean, mean_decimals(range.mean, series->decimals));
        put_number(object, "max", range.max, series->decimals);
        put(all, series->id, object);
    }
    return all;
}

static json_t *run_json(const struct run *run)
{
    json_t *object = json_object();
    if (run->file)
        put_text(object, "file", run->file);
    if (run->rank)
        put(object, "rank", json_integer(run->rank));
    put_identity(object, run);
    put_record(object, run);
    put_figures(object, run);
    put_load(object, run);
    put_temperatures(object, &run->summary);
    put_throttling(object, run);
    put_text(object, "power_source", run_power_source(run));
    put_text(object, "power_meter",
             run->summary.watts_source == WATTS_METER ? model_fact(run->model, FACT_POWER_METER_SENSOR, NULL)
                                                      : NULL);
    put(object, "results", results_json(run));
    put(object, "findings", to_json_findings(&run->findings));
    if (run->course)
        put(object, "notes", notes_json(run));
    put(object, "series", series_json(run));
    put(object, "facts", to_json_facts(run->model));
    return object;
}

static json_t *pairs_json(struct table table)
{
    json_t *object = json_object();
    for (size_t row = 0; row < table_rows(&table); row++)
        put_text(object, table_cell(&table, row, 0), table_cell(&table, row, 1));
    table_free(&table);
    return object;
}

static json_t *review_scores_json(const struct run *run)
{
    struct review_score scores[MAX_REVIEW_SCORES];
    json_t *all = json_object();
    for (size_t i = 0, count = review_scores_collect(run, scores); i < count; i++) {
        const struct review_score *score = &scores[i];
        json_t *object = json_object();
        put(object, "value", score_json(score->value));
        put_text(object, "unit", score->unit);
        put_text(object, "step", score->step);
        put(object, "full_speed", to_json_answer(score->full_speed));
        put_number(object, "ceiling", score->ceiling, READING);
        put_number(object, "ceiling_percent", 100 * strtod(score->value, NULL) / score->ceiling, GUESS);
        put(object, "per_watt",
            score->per_watt_key ? score_json(model_fact(run->model, FACT_SCORE_VALUE, score->per_watt_key))
                                : NULL);
        put(all, score->key, object);
    }
    return all;
}

static void print_member(FILE *out, const char *key, json_t *value)
{
    fprintf(out, "  \"%s\": ", key);
    to_json_print_nested(out, value, 1);
    fputs(",\n", out);
}

/* A run at a time: as one tree, the series of many runs would take several times the memory of the runs. */
static void print_runs(FILE *out, const struct run *runs, size_t count, bool with_results)
{
    fputs("{\n", out);
    if (is_review(runs, count)) {
        print_member(out, "facts", to_json_facts(runs->model));
        print_member(out, "scores", review_scores_json(runs));
        print_member(out, "skipped", pairs_json(review_skipped(runs)));
    }
    if (with_results || is_review(runs, count))
        print_member(out, "results", results_json(runs));
    if (count > 1)
        print_member(out, "unlike", pairs_json(differences_table(runs, count)));
    fputs("  \"runs\": [", out);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        to_json_print_nested(out, run_json(&runs[i]), 2);
    }
    fputs("\n  ]\n}\n", out);
}

void runs_print_json(FILE *out, const struct run *runs, size_t count, bool with_results)
{
    if (!is_review(runs, count)) {
        print_runs(out, runs, count, with_results);
        return;
    }
    char *text;
    size_t length;
    FILE *memory = open_memstream(&text, &length);
    if (!memory)
        abort();
    print_runs(memory, runs, count, with_results);
    fclose(memory);
    addresses_mask(text);
    fputs(text, out);
    free(text);
}
