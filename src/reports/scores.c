#include "reports/scores.h"

#include <stdlib.h>

#include "base/text.h"
#include "reports/ranking.h"
#include "reports/results.h"
#include "reports/review_scores.h"

struct score {
    const char *key, *value, *label, *unit, *column, *note; /* "" where there is none */
};

struct scores {
    struct score items[MAX_SCORES];
    size_t count;
};

struct names {
    const char *items[MAX_SCORES];
    size_t count;
};

static bool has_key(const struct scores *scores, const char *key)
{
    for (size_t i = 0; i < scores->count; i++)
        if (text_is(scores->items[i].key, key))
            return true;
    return false;
}

/* Adds the scores that are not there yet. */
static void gather(struct scores *scores, const struct model *model)
{
    for_each_fact (fact, model, FACT_SCORE_VALUE) {
        const char *key = fact->instance;
        if (scores->count == MAX_SCORES || has_key(scores, key))
            continue;
        scores->items[scores->count++] = (struct score){
            .key = key,
            .value = fact->value,
            .label = fact_or(model, FACT_SCORE_LABEL, key, key),
            .unit = fact_or(model, FACT_SCORE_UNIT, key, ""),
            .column = fact_or(model, FACT_SCORE_COLUMN, key, ""),
            .note = fact_or(model, FACT_SCORE_NOTE, key, ""),
        };
    }
}

struct score_keys scores_keys(const struct run *runs, size_t count)
{
    struct scores scores = {.count = 0};
    for (size_t i = 0; i < count; i++)
        gather(&scores, runs[i].model);
    struct score_keys keys = {.count = scores.count};
    for (size_t i = 0; i < scores.count; i++)
        keys.items[i] = scores.items[i].key;
    return keys;
}

static const char *joint(const char *text, const char *before)
{
    return text[0] ? before : "";
}

static void add_full_name(struct table *table, const struct score *score)
{
    table_add(table, "%s%s%s", score->label, joint(score->column, ", "), score->column);
}

struct table scores_list(const struct run *run)
{
    struct scores scores = {.count = 0};
    gather(&scores, run->model);
    struct table table = {.columns = 2};
    for (const struct score *score = scores.items; score < scores.items + scores.count; score++) {
        if (score->column[0] && !score->note[0])
            continue;
        add_full_name(&table, score);
        table_add(&table, "%s%s%s%s%s%s", score->value, joint(score->unit, " "), score->unit,
                  joint(score->note, " ("), score->note, joint(score->note, ")"));
    }
    return table;
}

static void add_once(struct names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (text_is(names->items[i], name))
            return;
    names->items[names->count++] = name;
}

static void add_grid_cell(struct table *table, const struct scores *scores, const char *label,
                          const char *column, bool with_unit)
{
    for (const struct score *score = scores->items; score < scores->items + scores->count; score++) {
        if (text_is(score->label, label) && text_is(score->column, column)) {
            const char *unit = with_unit ? score->unit : "";
            table_add(table, "%s%s%s", score->value, joint(unit, " "), unit);
            return;
        }
    }
    table_add(table, "%s", "");
}

struct table scores_grid(const struct run *run)
{
    struct scores scores = {.count = 0};
    struct names labels = {.count = 0}, columns = {.count = 0}, units = {.count = 0};
    gather(&scores, run->model);
    for (const struct score *score = scores.items; score < scores.items + scores.count; score++) {
        if (score->column[0]) {
            add_once(&labels, score->label);
            add_once(&columns, score->column);
            add_once(&units, score->unit);
        }
    }
    struct table table = {.columns = columns.count + 1, .word_columns = 1};
    if (!columns.count)
        return table;
    table_add(&table, "%s", units.count == 1 ? units.items[0] : "");
    for (size_t column = 0; column < columns.count; column++)
        table_add(&table, "%s", columns.items[column]);
    for (size_t row = 0; row < labels.count; row++) {
        table_add(&table, "%s", labels.items[row]);
        for (size_t column = 0; column < columns.count; column++)
            add_grid_cell(&table, &scores, labels.items[row], columns.items[column], units.count > 1);
    }
    return table;
}

/* A review has a hundred scores, so reviews are compared by those of their page. */
static bool is_compared(const char *key, const struct run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!run_fact(&runs[i], FACT_RUN_REVIEW))
            return true;
    return review_scores_include(key);
}

struct table scores_compared(const struct run *runs, size_t count)
{
    struct scores scores = {.count = 0};
    for (size_t i = 0; i < count; i++)
        gather(&scores, runs[i].model);
    struct table table = {.columns = count + 2, .word_columns = 2};
    if (!scores.count)
        return table;

    size_t *order = ranking_order(runs, count);
    table_add(&table, "Score");
    table_add(&table, "Unit");
    for (size_t i = 0; i < count; i++)
        table_add(&table, "%s\n%s", runs[order[i]].name, results_verdict_word(&runs[order[i]]));
    for (const struct score *score = scores.items; score < scores.items + scores.count; score++) {
        if (!is_compared(score->key, runs, count))
            continue;
        add_full_name(&table, score);
        table_add(&table, "%s", score->unit);
        for (size_t i = 0; i < count; i++)
            table_add(&table, "%s", fact_or(runs[order[i]].model, FACT_SCORE_VALUE, score->key, ""));
    }
    free(order);
    table_drop_empty_columns(&table);
    return table;
}
