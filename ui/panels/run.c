/* The figures of the run so far, and the facts of the board. */
#include <math.h>

#include "topics/topics.h"
#include "ui/panels/panels.h"

enum { INDENT = LABEL_WIDTH + 1 };

struct figure {
    const char *label;
    double number;
};

/* No line at all if none of them is known. */
static void write_figures(struct pen *pen, const char *label, int decimals, const struct figure figures[3])
{
    char text[FIELD_TEXT];
    for (int i = 0; i < 3; i++) {
        if (!*number_text(text, figures[i].number, decimals, ""))
            continue;
        if (!pen->x)
            write_label(pen, label);
        write_detail(pen, INDENT, figures[i].label, text);
    }
    end_line(pen);
}

static void write_time(struct pen *pen, const char *label, double seconds)
{
    char text[DURATION_TEXT];
    if (seconds > 0)
        write_line(pen, label, duration_words(text, seconds));
}

void panel_run(struct pen *pen, const struct panel_context *context)
{
    const struct summary *run = &context->watch->summary;
    if (!run->samples)
        return;
    write_time(pen, "Length", run->duration_s);
    write_time(pen, "Under load", run->loaded_s);
    write_time(pen, "Slowed by heat", run->causes[CAUSE_HEAT].seconds);
    write_time(pen, "Under-voltage", run->causes[CAUSE_UNDERVOLTAGE].seconds);
    write_figures(pen, "Temperature, C", 1,
                  (struct figure[]){{"idle", run->idle_temp_c},
                                    {"peak", run->peak_temp_c},
                                    {run->settled == ANSWER_YES ? "settled" : "loaded", run->loaded_temp_c}});
    write_figures(pen, "Clock, MHz", 0,
                  (struct figure[]){{"lowest", run->lowest_clock_mhz},
                                    {"sustained", run->sustained_clock_mhz},
                                    {NULL, NAN}});
    char text[FIELD_TEXT];
    write_line(pen, "Speed lost", number_text(text, run->speed_lost_percent, 0, "%"));
    write_figures(pen, run->watts_source == WATTS_ESTIMATE ? "Power, est. W" : "Power, W", 1,
                  (struct figure[]){{"idle", run->idle_watts},
                                    {"peak", run->peak_watts},
                                    {"sustained", run->sustained_watts}});
    for_each_fact (score, context->model, FACT_SCORE_VALUE) {
        write_label(pen, fact_or(context->model, FACT_SCORE_LABEL, score->instance, score->instance));
        pen_format(pen, STYLE_TEXT, "%s %s", score->value,
                   fact_or(context->model, FACT_SCORE_UNIT, score->instance, ""));
        write_detail(pen, INDENT, "", model_fact(context->model, FACT_SCORE_COLUMN, score->instance));
        end_line(pen);
    }
}

void panel_board(struct pen *pen, const struct panel_context *context)
{
    struct table facts = topics_board_and_run(context->model);
    write_rows(pen, &facts);
    table_free(&facts);
    for_each_fact (problem, context->model, FACT_PROBE_PROBLEM) {
        write_label(pen, problem->instance);
        pen_paragraph(pen, STYLE_UNKNOWN, problem->value);
    }
}
