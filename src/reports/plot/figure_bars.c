/* A comparison's main figures and scores, as a small bar chart each, with the runs in the order of rank. */
#include <stdlib.h>

#include "base/text.h"
#include "reports/plot/figures.h"
#include "reports/plot/plot.h"
#include "reports/ranking.h"
#include "reports/results.h"
#include "reports/scores.h"

enum { WIDTH = 440, BAR_HEIGHT = 13, VALUE_ROOM = 96, MOST_SCORES = 12 };

struct bar {
    double number; /* NAN if the run has none */
    char words[ID_SIZE];
};

struct bars {
    struct page *page;
    const struct run *runs;
    size_t count;
    size_t *order;
    struct bar *items; /* of the chart in hand, by run */
};

/* A run that was cool because it was slow must not look good, so each bar carries its verdict. */
static void draw_bar(struct svg *svg, const struct bars *bars, size_t index, double highest)
{
    const struct run *run = &bars->runs[index];
    const struct bar *bar = &bars->items[index];
    char words[VERDICT_TEXT], class[ID_SIZE];
    svg->y += 4;
    svg_paragraph(svg, SVG_MARGIN, "plain",
                  text_format(words, sizeof words, "%s \u2013 %s%s", run->name, results_verdict_word(run),
                              ranking_was_starved(run) ? ", slowed by its supply" : ""));
    double width = bar->number > 0 ? bar->number / highest * (WIDTH - SVG_MARGIN - VALUE_ROOM) : 0;
    text_format(class, sizeof class, "bar fill%zu%s", index % SVG_COLOURS,
                run->judgement.verdict == VERDICT_PASS ? "" : " failed");
    svg_box(svg, class, SVG_MARGIN, svg->y, width, BAR_HEIGHT);
    svg_text(svg, SVG_MARGIN + width + (width > 0 ? 6 : 0), svg->y + BAR_HEIGHT - 2, "small", ANCHOR_START,
             isnan(bar->number) ? "not measured" : bar->words);
    svg->y += BAR_HEIGHT;
}

/* Leaves out a chart with nothing to compare. */
static void write_chart(const struct bars *bars, const char *title)
{
    size_t known = 0;
    double highest = 0;
    for (size_t i = 0; i < bars->count; i++) {
        known += isfinite(bars->items[i].number);
        highest = fmax(highest, bars->items[i].number);
    }
    if (known < 2 || !isfinite(highest))
        return;
    struct buffer body = {0}, *out = bars->page->out;
    struct svg svg = {
        .out = &body, .id = "bars", .options = &(struct chart_options){0}, .width = WIDTH, .y = 4};
    char heading[TEXT_SIZE];
    text_format(heading, sizeof heading, "%s%s",
                runs_include_simulated(bars->runs, bars->count) ? "SIMULATED " : "", title);
    svg_paragraph(&svg, SVG_MARGIN, "strong", heading);
    for (size_t i = 0; i < bars->count; i++)
        draw_bar(&svg, bars, bars->order[i], highest);
    svg.y += 6;
    figure_conditions(&svg, bars->runs, bars->count, false);

    buffer_text(out, "<figure class=\"chart\">\n");
    svg_begin_frame(out, &svg, heading);
    svg_offer_saving(out, &svg, title);
    buffer_text(out, ">\n");
    svg_end_frame(out, &body);
    buffer_text(out, "</figure>\n");
}

static void set_bar(struct bar *bar, double number, int decimals, const char *remark)
{
    bar->number = number;
    text_format(bar->words, sizeof bar->words, "%.*f%s", decimals, number, remark);
}

static void write_figures(const struct bars *bars)
{
    const struct run *runs = bars->runs;
    bool over_ambient = true;
    for (size_t i = 0; i < bars->count; i++)
        over_ambient &= !isnan(runs[i].summary.rise_over_ambient_c);
    for (size_t i = 0; i < bars->count; i++) {
        const struct summary *summary = &runs[i].summary;
        set_bar(&bars->items[i], over_ambient ? summary->rise_over_ambient_c : summary->loaded_temp_c, 1,
                summary->settled == ANSWER_YES ? "" : ", may rise");
    }
    write_chart(bars, over_ambient ? "Rise over ambient under load, °C" : "Temperature under load, °C");

    for (size_t i = 0; i < bars->count; i++)
        set_bar(&bars->items[i], runs[i].summary.sustained_clock_mhz, 0,
                runs[i].summary.speed.worst.requested ? ", requested" : "");
    write_chart(bars, "Sustained clock, MHz");

    for (size_t i = 0; i < bars->count; i++) {
        const struct summary *summary = &runs[i].summary;
        set_bar(&bars->items[i], summary->sustained_watts, 1,
                summary->watts_source == WATTS_ESTIMATE ? ", estimated"
                : summary->watts_source == WATTS_SENSOR ? ", one sensor"
                                                        : "");
    }
    write_chart(bars, "Power under load, W");
}

static void write_score(const struct bars *bars, const char *key)
{
    char title[TEXT_SIZE] = "";
    for (size_t i = 0; i < bars->count; i++) {
        const struct model *model = bars->runs[i].model;
        const char *column = model_fact(model, FACT_SCORE_COLUMN, key);
        const char *unit = model_fact(model, FACT_SCORE_UNIT, key);
        struct bar *bar = &bars->items[i];
        bar->number = model_fact_number(model, FACT_SCORE_VALUE, key);
        text_copy(bar->words, sizeof bar->words, fact_or(model, FACT_SCORE_VALUE, key, ""));
        if (!isnan(bar->number))
            text_format(title, sizeof title, "%s%s%s%s%s", fact_or(model, FACT_SCORE_LABEL, key, key),
                        column ? ", " : "", column ? column : "", unit ? ", " : "", unit ? unit : "");
    }
    write_chart(bars, title);
}

void plot_write_bars(struct page *page, const struct run *runs, size_t count)
{
    if (page->format != &page_html)
        return;
    struct bars bars = {page, runs, count, ranking_order(runs, count), must_alloc(count, sizeof *bars.items)};
    buffer_text(page->out, "<figure class=\"gallery\">\n");
    write_figures(&bars);
    struct score_keys keys = scores_keys(runs, count);
    for (size_t i = 0; i < keys.count && i < MOST_SCORES; i++)
        write_score(&bars, keys.items[i]);
    buffer_text(page->out, "</figure>\n");
    free(bars.order);
    free(bars.items);
}
