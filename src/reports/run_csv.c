#include "reports/run_csv.h"

#include <math.h>
#include <stdlib.h>

#include "outputs/csv.h"
#include "reports/ranking.h"
#include "reports/scores.h"

static const char *const answers[] = {[ANSWER_UNKNOWN] = "", [ANSWER_NO] = "no", [ANSWER_YES] = "yes"};

static void add_headings(struct buffer *line, const struct score_keys *scores)
{
    buffer_text(line, "rank,name,file,simulated,verdict,reason,board,load,complete,settled,power_source,"
                      "first_throttle_cause,first_throttle_after_load_s");
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        buffer_format(line, ",throttled_%s_s", cause_names[cause]);
    for (size_t i = 0; i < run_figure_count; i++)
        csv_add_text(line, run_figures[i].key);
    for (size_t i = 0; i < scores->count; i++)
        csv_add_text(line, scores->items[i]);
}

static void add_number(struct buffer *line, double number, int decimals)
{
    if (isfinite(number))
        buffer_format(line, ",%.*f", decimals, number);
    else
        buffer_text(line, ",");
}

static void add_row(struct buffer *line, const struct run *run, const struct score_keys *scores)
{
    const struct summary *summary = &run->summary;
    bool throttled = summary->first_throttle.t_ms != TIME_UNKNOWN;
    if (run->rank)
        buffer_format(line, "%d", run->rank);
    csv_add_text(line, run->name);
    csv_add_text(line, run->file);
    csv_add_text(line, run_is_simulated(run) ? "SIMULATED" : "");
    csv_add_text(line, verdict_names[run->judgement.verdict]);
    csv_add_text(line, run->judgement.reason);
    csv_add_text(line, run_fact(run, FACT_BOARD_MODEL) ? describe_board(run->model).text : "");
    csv_add_text(line, summary->load_names);
    csv_add_text(line, summary->complete ? "yes" : "no");
    csv_add_text(line, answers[summary->settled]);
    csv_add_text(line, run_power_source(run));
    csv_add_text(line, throttled ? cause_names[summary->first_throttle.cause] : "");
    add_number(line, throttled ? summary->first_throttle.after_load_s : NAN, 1);
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        add_number(line, summary->causes[cause].seconds, 1);

    struct figure_source source = run_figure_source(run);
    for (size_t i = 0; i < run_figure_count; i++)
        add_number(line, figure_number(&run_figures[i], &source), run_figures[i].decimals);
    for (size_t i = 0; i < scores->count; i++)
        csv_add_text(line, fact_or(run->model, FACT_SCORE_VALUE, scores->items[i], ""));
}

void runs_print_csv(FILE *out, const struct run *runs, size_t count)
{
    struct score_keys scores = scores_keys(runs, count);
    struct buffer text = {0};
    size_t *order = ranking_order(runs, count);
    add_headings(&text, &scores);
    for (size_t i = 0; i < count; i++) {
        buffer_text(&text, "\n");
        add_row(&text, &runs[order[i]], &scores);
    }
    fprintf(out, "%s\n", text.data);
    buffer_free(&text);
    free(order);
}
