/* A review's tables of figures. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "reports/review.h"
#include "reports/review_scores.h"

static void add_headings(struct table *table, const char *const *headings)
{
    for (size_t i = 0; i < table->columns; i++)
        table_add(table, "%s", headings[i]);
}

static void add_full_speed(struct table *table, enum answer answer, const char *why_not)
{
    if (answer == ANSWER_NO)
        table_add(table, "no: %s", why_not);
    else
        table_add(table, answer == ANSWER_YES ? "yes" : "unknown");
}

static void add_step(struct table *table, const struct run *run, const struct load_step *step)
{
    char length[DURATION_TEXT];
    const char *why_not;
    enum answer full_speed = review_step_speed(run, step, &why_not);
    table_add(table, step->workers ? "%s x%d" : "%s", step->name, step->workers);
    table_add(table, "%s", duration_words(length, step->seconds));
    add_full_speed(table, full_speed, why_not);
    table_add_number(table, step->end_temp_c, 1);
    table_add_number(table, step->peak_temp_c, 1);
    table_add_number(table, step->mean_clock_mhz, 0);
    table_add_number(table, step->mean_watts, 1);
    table_add_number(table, step->lowest_input_v, 2);
}

struct table review_steps(const struct run *run)
{
    const struct summary *summary = &run->summary;
    const char *watts = summary->watts_source == WATTS_ESTIMATE ? "Mean, est.\nW" : "Mean\nW";
    const char *const headings[] = {"Load",    "Time",       "Full speed", "End\nC",
                                    "Peak\nC", "Clock\nMHz", watts,        "Lowest\nV"};
    struct table table = {.columns = COUNT_OF(headings), .word_columns = 3};
    add_headings(&table, headings);

    char length[DURATION_TEXT];
    double idle_s = summary->load_ran ? run_seconds_at(run, summary->load_start_ms) : summary->duration_s;
    table_add(&table, "idle");
    table_add(&table, "%s", idle_s >= 0 ? duration_words(length, idle_s) : "");
    const double idle[] = {NAN, summary->idle_temp_c, NAN, NAN, summary->idle_watts, NAN};
    for (size_t i = 0; i < COUNT_OF(idle); i++)
        table_add_number(&table, idle[i], 1);

    for (size_t i = 0; summary->planned && i < summary->step_count; i++)
        add_step(&table, run, &summary->steps[i]);
    table_drop_empty_columns(&table);
    return table;
}

static void add_ceiling(struct table *table, const struct review_score *score)
{
    if (!score->has_bus)
        table_add(table, "no bus");
    else if (isnan(score->ceiling))
        table_add(table, "unknown");
    else
        table_add(table, "%.0f %% of %.*f", 100 * strtod(score->value, NULL) / score->ceiling,
                  score->ceiling < 100 && score->ceiling != floor(score->ceiling), score->ceiling);
}

struct table review_scores(const struct run *run)
{
    const char *per_watt = run->summary.watts_source == WATTS_ESTIMATE ? "Per watt, est." : "Per watt";
    const char *const headings[] = {"Score", "Result", "Full speed", "Bus ceiling", per_watt};
    struct table table = {.columns = COUNT_OF(headings), .word_columns = 4};
    struct review_score scores[MAX_REVIEW_SCORES];
    size_t count = review_scores_collect(run, scores);
    if (!count)
        return table;
    add_headings(&table, headings);
    for (const struct review_score *score = scores; score < scores + count; score++) {
        table_add(&table, "%s", score->label);
        table_add(&table, "%s %s", score->value, score->unit);
        add_full_speed(&table, score->full_speed, score->why_not);
        add_ceiling(&table, score);
        table_add(&table, "%s",
                  score->per_watt_key ? model_fact(run->model, FACT_SCORE_VALUE, score->per_watt_key) : "");
    }
    table_drop_empty_columns(&table);
    return table;
}

static struct words openssl_note(const struct model *model)
{
    const char *processes = model_fact(model, FACT_SCORE_VALUE, "crypto_processes");
    enum answer aes = model_fact_answer(model, FACT_SCORE_VALUE, "aes_instructions");
    if (!processes)
        return (struct words){""};
    struct words words =
        words_of("blocks of 16 KiB, in %s process%s", processes, text_is(processes, "1") ? "" : "es");
    if (aes != ANSWER_UNKNOWN)
        words_add(&words, "; the CPU has %sAES instructions", aes == ANSWER_YES ? "" : "no ");
    return words;
}

struct table review_score_notes(const struct run *run)
{
    const struct model *model = run->model;
    struct table table = {.columns = 2};
    struct review_score scores[MAX_REVIEW_SCORES];
    bool memory_ceiling = false;
    for (size_t i = 0, count = review_scores_collect(run, scores); i < count; i++) {
        const struct review_score *score = &scores[i];
        struct words words = words_of("%s", run_is_simulated(run) ? "" : score->note);
        const char *watts =
            score->per_watt_key ? model_fact(model, FACT_SCORE_NOTE, score->per_watt_key) : NULL;
        if (watts && !run_is_simulated(run))
            words_add(&words, "%s%s", words.text[0] ? "; " : "", watts);
        table_add_pair(&table, score->label, words.text);
        memory_ceiling |= text_is(score->step, "memory") && !isnan(score->ceiling);
    }
    if (memory_ceiling)
        table_add_pair(&table, "Memory's ceiling", "declared for this SoC, not read from the board");
    table_add_pair(&table, "OpenSSL", openssl_note(model).text);
    table_add_pair(&table, "Disk measured", model_fact(model, FACT_SCORE_VALUE, "disk_name"));
    table_add_pair(&table, "Disk figures may be cached", model_fact(model, FACT_SCORE_NOTE, "disk_cached"));
    return table;
}

struct table review_skipped(const struct run *run)
{
    struct table table = {.columns = 2};
    for_each_fact (part, run->model, FACT_RUN_SKIPPED)
        table_add_pair(&table, part->instance, part->value);
    for (size_t i = 0; run->summary.planned && i < run->summary.step_count; i++) {
        const struct load_step *step = &run->summary.steps[i];
        if (!model_fact(run->model, FACT_RUN_SKIPPED, step->name) && !review_step_is_scored(run, step))
            table_add_pair(&table, step->name,
                           step->stopped_badly ? "it was stopped before it had a score"
                                               : "it ended too soon for a score");
    }
    return table;
}
