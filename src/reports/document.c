#include "reports/document.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

#include "base/text.h"
#include "reports/addresses.h"
#include "reports/background.h"
#include "reports/comparison.h"
#include "reports/differences.h"
#include "reports/plot/plot.h"
#include "reports/ranking.h"
#include "reports/results.h"
#include "reports/review.h"
#include "reports/scores.h"
#include "topics/topics.h"

static void write_in_brief(struct page *page, struct table table)
{
    struct buffer text = table_join_pairs(table);
    if (text.length)
        page->format->paragraph(page, text.data);
    buffer_free(&text);
}

static void write_topic(void *context, const char *title, const struct table *rows)
{
    struct page *page = context;
    char heading[TITLE_TEXT];
    page->format->heading(page, HEADING_PART, text_format(heading, sizeof heading, "%s, at the end", title),
                          false);
    page->format->pairs(page, rows);
}

static void write_verdict(struct page *page, const struct run *run)
{
    page->format->verdict(page, verdict_names[run->judgement.verdict], results_verdict_word(run),
                          run->judgement.reason);
}

static void write_run(struct page *page, const struct run *run, bool alone)
{
    char title[TITLE_TEXT];
    results_title(run, title);
    page->format->heading(page, alone ? HEADING_PAGE : HEADING_RUN, title,
                          run_is_simulated(run) && !strstr(title, "SIMULATED"));
    write_verdict(page, run);
    page_pairs(page, NULL, results_sentences(run));
    if (alone)
        plot_write_figure(page, run, 1);
    page_pairs(page, NULL, background_notes(run));
    page_pairs(page, "Checks", results_checks(run));
    page_grid(page, "Load steps", results_steps(run));
    if (alone && model_next_fact(run->model, FACT_SCORE_VALUE, NULL)) {
        page->format->heading(page, HEADING_PART, "Scores", false);
        page_grid(page, NULL, scores_grid(run));
        page_pairs(page, NULL, scores_list(run));
    }
    page_remarks(page, "Findings", topics_findings(&run->findings));
    if (page->format == &page_html && alone)
        page_pairs(page, "Board", topics_in_brief(run->model));
    else if (page->format != &page_text)
        write_in_brief(page, topics_in_brief(run->model));
    if (page->format != &page_text && alone)
        topics_tell(run->model, TOPICS_FLOWING | TOPICS_PLAIN_ONLY, write_topic, page);
    if (page->format == &page_html && alone)
        page_pairs(page, "Events", background_events(run));
}

static void write_review(struct page *page, const char *title, const struct run *run)
{
    struct buffer opening = review_opening(run);
    page->format->heading(page, HEADING_PAGE, title, run_is_simulated(run) && !strstr(title, "SIMULATED"));
    write_verdict(page, run);
    page->format->paragraph(page, opening.data);
    buffer_free(&opening);
    page_pairs(page, "Facts", review_facts(run));
    page_grid(page, "Idle and under load", review_steps(run));
    page_grid(page, "Scores", review_scores(run));
    page_pairs(page, "Notes on the scores", review_score_notes(run));
    page_pairs(page, "Skipped", review_skipped(run));
    plot_write_figure(page, run, 1);
    page_pairs(page, "Checks", results_checks(run));
    page_remarks(page, "Findings", topics_findings(&run->findings));
}

static void write_comparison(struct page *page, const char *title, const struct run *runs, size_t count)
{
    char key[COMPARISON_KEY_TEXT];
    page->format->heading(page, HEADING_PAGE, title, runs_include_simulated(runs, count));
    struct table table = comparison_table(runs, count);
    comparison_key(&table, key);
    page_grid(page, NULL, table);
    if (key[0])
        page->format->paragraph(page, key);
    page->format->paragraph(page, ranking_basis(runs, count).text);
    page_pairs(page, "These runs are unlike", differences_table(runs, count));
    plot_write_figure(page, runs, count);
    plot_write_bars(page, runs, count);
    page_grid(page, "Scores", scores_compared(runs, count));
    size_t *order = ranking_order(runs, count);
    for (size_t i = 0; i < count; i++)
        write_run(page, &runs[order[i]], false);
    free(order);
}

void document_write(struct page *page, const struct run *runs, size_t count)
{
    char title[TITLE_TEXT];
    if (count == 1)
        results_title(runs, title);
    else
        text_format(title, sizeof title, "%zu runs compared", count);

    if (page->format == &page_html)
        plot_open_page(page, title, runs, count);
    if (is_review(runs, count))
        write_review(page, title, runs);
    else if (count == 1)
        write_run(page, runs, true);
    else
        write_comparison(page, title, runs, count);
    if (page->format == &page_html) {
        page->format->heading(page, HEADING_RUN, "Every series", runs_include_simulated(runs, count));
        plot_write_series(page->out, runs, count);
        page_close_html(page);
    }
    if (is_review(runs, count))
        addresses_mask(page->out->data);
}

/* All 0 where `out` is no terminal. */
static struct winsize terminal_size(FILE *out)
{
    enum { SERIAL_ROWS = 24 };
    struct winsize size;
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0)
        return (struct winsize){0};
    return size.ws_col ? size
                       : (struct winsize){SERIAL_ROWS, PAGE_SERIAL_WIDTH}; /* a serial console says 0 */
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '\n';
    return count;
}

void document_print(FILE *out, const struct page_format *format, const struct run *runs, size_t count)
{
    struct buffer text = {0};
    struct winsize size = terminal_size(out);
    struct page page = {format, &text, size.ws_col};
    document_write(&page, runs, count);
    /* The verdict is said again where it has scrolled away. */
    if (format == &page_text && count == 1 && size.ws_row && count_lines(text.data) >= size.ws_row) {
        buffer_text(&text, run_is_simulated(runs) ? "\nSIMULATED\n" : "\n");
        write_verdict(&page, runs);
    }
    fputs(text.data, out);
    buffer_free(&text);
}
