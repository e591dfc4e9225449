#include "reports/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "reports/ranking.h"
#include "reports/results.h"

#define MARK_UNSETTLED "+"
#define MARK_ESTIMATED "~"
#define MARK_INFERRED "?"
#define MARK_CUT_SHORT "!"
#define MARK_STARVED "*"

static const char *const cause_words[CAUSE_COUNT] = {"heat", "under-voltage", "slowed"};

static void add_marked(struct table *table, const char *before, double number, const char *after)
{
    if (isfinite(number))
        table_add(table, "%s%.1f%s", before, number, after);
    else
        table_add(table, "%s", "");
}

static void add_first_throttle(struct table *table, const struct run *run)
{
    const struct onset *first = &run->summary.first_throttle;
    char time[DURATION_TEXT];
    const char *doubt = first->inferred ? MARK_INFERRED : "";
    if (first->t_ms == TIME_UNKNOWN)
        table_add(table, "%s",
                  run->judgement.full_speed == ANSWER_YES ||
                          judgement_ruling(&run->judgement, "speed")->result == VERDICT_SKIPPED
                      ? "none"
                      : "unknown");
    else if (first->after_load_s >= 0)
        table_add(table, "%s%s at %s", cause_words[first->cause], doubt,
                  duration_words(time, first->after_load_s));
    else
        table_add(table, "%s%s", cause_words[first->cause], doubt);
}

/* Causes can overlap, so their times are given apart. */
static void add_time_throttled(struct table *table, const struct summary *summary)
{
    char text[ID_SIZE] = "", time[DURATION_TEXT];
    size_t causes = 0;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        causes += summary->causes[cause].episodes > 0;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct cause_tally *tally = &summary->causes[cause];
        if (tally->episodes)
            text_append(text, sizeof text, "%s%s%s%s", text[0] ? ", " : "",
                        causes > 1 ? cause_words[cause] : "", causes > 1 ? " " : "",
                        tally->seconds > 0 ? duration_words(time, tally->seconds) : "briefly");
    }
    table_add(table, "%s", text);
}

static void add_row(struct table *table, const struct run *run)
{
    const struct summary *summary = &run->summary;
    char marks[3];
    text_format(marks, sizeof marks, "%s%s", summary->settled == ANSWER_YES ? "" : MARK_UNSETTLED,
                ranking_was_starved(run) ? MARK_STARVED : "");
    const char *estimated = summary->watts_source == WATTS_ESTIMATE ? MARK_ESTIMATED : "";
    table_add(table, "%d", run->rank);
    table_add(table, "%s", run->name);
    table_add(table, "%s%s", results_verdict_word(run), summary->complete ? "" : MARK_CUT_SHORT);
    add_first_throttle(table, run);
    add_time_throttled(table, summary);
    table_add_number(table, summary->idle_temp_c, 1);
    table_add_number(table, summary->peak_temp_c, 1);
    add_marked(table, "", summary->loaded_temp_c, marks);
    add_marked(table, "", summary->rise_over_ambient_c, marks);
    table_add_number(table, summary->sustained_clock_mhz, 0);
    table_add_number(table, summary->speed_lost_percent, 0);
    add_marked(table, estimated, summary->idle_watts, "");
    add_marked(table, estimated, summary->sustained_watts, "");
    if (run->sort.key[0] && isfinite(run->sort.number))
        table_add(table, "%.15g", run->sort.number);
    else
        table_add(table, "%s", "");
}

struct table comparison_table(const struct run *runs, size_t count)
{
    static const char *const headings[] = {
        "Rank",
        "Run",
        "Verdict",
        "First throttled\ninto the load",
        "Throttled\nin all",
        "Idle\nC",
        "Peak\nC",
        "Settled\nC",
        "Over ambient\nC",
        "Sustained\nMHz",
        "Lost\n%",
        "Idle\nW",
        "Loaded\nW",
    };
    struct table table = {.columns = COUNT_OF(headings) + 1, .word_columns = 5};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_add(&table, "%s", headings[i]);
    table_add(&table, "%s", runs->sort.key);
    size_t *order = ranking_order(runs, count);
    for (size_t i = 0; i < count; i++)
        add_row(&table, &runs[order[i]]);
    free(order);
    table_drop_empty_columns(&table);
    return table;
}

static bool uses_mark(const struct table *table, const char *mark)
{
    for (size_t row = 1; row < table_rows(table); row++)
        for (size_t column = 2; column < table->columns; column++)
            if (strstr(table_cell(table, row, column), mark))
                return true;
    return false;
}

char *comparison_key(const struct table *table, char out[COMPARISON_KEY_TEXT])
{
    static const char *const meanings[][2] = {
        {MARK_CUT_SHORT, "ends without a stop"},
        {MARK_UNSETTLED, "not known to have settled"},
        {MARK_STARVED, "cooler because under-voltage slowed it"},
        {MARK_ESTIMATED, "estimated"},
        {MARK_INFERRED, "inferred from the clock"},
    };
    out[0] = '\0';
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (uses_mark(table, meanings[i][0]))
            text_append(out, COMPARISON_KEY_TEXT, "%s %s %s", out[0] ? ";" : "Key:", meanings[i][0],
                        meanings[i][1]);
    return out;
}
