/* What a report holds, and in which order. */
#include "reports/document.h"

#include <string.h>
#include <sys/ioctl.h>

#include "base/text.h"
#include "reports/background.h"
#include "reports/comparison.h"
#include "reports/results.h"
#include "reports/scores.h"

static void write_heading(struct document *document, const char *heading)
{
    document->format->heading(document, HEADING_PART, heading, false);
}

/* These leave out a table that is empty, and free it. `heading` may be NULL. */
static void write_table(struct document *document, const char *heading, struct table table, bool is_grid)
{
    if (table.count && heading)
        write_heading(document, heading);
    if (table.count)
        (is_grid ? document->format->grid : document->format->pairs)(document, &table);
    table_free(&table);
}

static void write_pairs(struct document *document, const char *heading, struct table table)
{
    write_table(document, heading, table, false);
}

static void write_grid(struct document *document, const char *heading, struct table table)
{
    write_table(document, heading, table, true);
}

static void write_in_brief(struct document *document, struct table table)
{
    struct buffer text = {0};
    table_join_pairs(&table, &text);
    if (text.length)
        document->format->paragraph(document, text.data);
    buffer_free(&text);
    table_free(&table);
}

static void write_plot(struct document *document, const struct run *runs, size_t count)
{
    if (document->format->plot)
        document->format->plot(document, runs, count);
}

static void write_run(struct document *document, const struct run *run, bool alone)
{
    char title[TITLE_TEXT];
    results_title(run, title);
    document->format->heading(document, alone ? HEADING_REPORT : HEADING_RUN, title,
                              run_is_simulated(run) && !strstr(title, "SIMULATED"));
    document->format->verdict(document, run);
    write_pairs(document, NULL, results_sentences(run));
    if (alone)
        write_plot(document, run, 1);
    write_pairs(document, NULL, background_notes(run));
    write_grid(document, "Load steps", results_steps(run));
    if (alone && model_next_fact(run->model, FACT_SCORE_VALUE, NULL)) {
        write_heading(document, "Scores");
        write_grid(document, NULL, scores_grid(run));
        write_pairs(document, NULL, scores_list(run));
    }
    if (run->findings.count) {
        write_heading(document, "Findings");
        document->format->findings(document, &run->findings);
    }
    if (document->format->board == BOARD_IN_FULL && alone)
        write_pairs(document, "Board", background_board(run));
    else if (document->format->board != BOARD_LEFT_OUT)
        write_in_brief(document, background_board(run));
    if (document->format->shows_events && alone)
        write_pairs(document, "Events", background_events(run));
}

static void write_comparison(struct document *document, const char *title, const struct run *runs,
                             size_t count)
{
    char key[COMPARISON_KEY_TEXT];
    document->format->heading(document, HEADING_REPORT, title, runs_include_simulated(runs, count));
    struct table table = comparison_table(runs, count);
    comparison_key(&table, key);
    write_grid(document, NULL, table);
    if (key[0])
        document->format->paragraph(document, key);
    write_plot(document, runs, count);
    write_grid(document, "Scores", scores_compared(runs, count));
    for (size_t i = 0; i < count; i++)
        write_run(document, &runs[i], false);
}

void document_write(struct document *document, const struct run *runs, size_t count)
{
    char title[TITLE_TEXT];
    if (count == 1)
        results_title(runs, title);
    else
        text_format(title, sizeof title, "%zu runs compared", count);

    if (document->format->open)
        document->format->open(document, title, runs_include_simulated(runs, count));
    if (count == 1)
        write_run(document, runs, true);
    else
        write_comparison(document, title, runs, count);
    if (document->format->close)
        document->format->close(document);
}

static size_t terminal_width(FILE *out)
{
    enum { SERIAL_COLUMNS = 80 }; /* a serial console says 0 */
    struct winsize size;
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : SERIAL_COLUMNS;
}

void document_print(FILE *out, const struct document_format *format, const struct run *runs, size_t count)
{
    struct buffer text = {0};
    document_write(&(struct document){format, &text, terminal_width(out)}, runs, count);
    fputs(text.data, out);
    buffer_free(&text);
}
