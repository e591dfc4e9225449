#include "reports/plot/plot.h"

#include <math.h>

#include "base/text.h"
#include "reports/background.h"
#include "reports/plot/figures.h"
#include "reports/results.h"

enum { WIDE = 900, NARROW = 400, SCALE_ROOM = 50 };

static const char *origin_of(const struct run *runs, size_t count, enum track track)
{
    const char *origin = "";
    for (const struct run *run = runs; run < runs + count; run++) {
        if (track == TRACK_CLOCK && text_is(run_fact(run, FACT_SOC_CLOCK_SOURCE), "cpufreq"))
            return " (as cpufreq gives it)";
        if (track == TRACK_WATTS && run->summary.watts_source == WATTS_ESTIMATE)
            return " (estimated)";
        if (track == TRACK_WATTS && run->summary.watts_source == WATTS_SENSOR)
            origin = " (one sensor)";
    }
    return origin;
}

char *figure_title(const struct run *runs, size_t count, enum track track, char out[ID_SIZE])
{
    static const char *const titles[TRACK_COUNT] = {
        [TRACK_TEMP] = "Temperature, °C", [TRACK_CLOCK] = "Clock, MHz",     [TRACK_LOAD] = "CPU load, %",
        [TRACK_WATTS] = "Power, W",       [TRACK_DISK_READ] = "Disk, MB/s",
    };
    return text_format(out, ID_SIZE, "%s%s", titles[track], origin_of(runs, count, track));
}

double figure_throttle_temp(const struct run *run, char words[ID_SIZE])
{
    enum { NEAR_C = 15 };
    const struct summary *summary = &run->summary;
    text_format(words, ID_SIZE, "%s %.4g °C",
                summary->throttle_temp_assumed ? "assumed limit" : "throttles at", summary->throttle_temp_c);
    bool far_guess =
        summary->throttle_temp_assumed && summary->peak_temp_c < summary->throttle_temp_c - NEAR_C;
    return far_guess ? NAN : summary->throttle_temp_c;
}

void figure_notes(struct svg *svg, const struct run *run, const char *prefix)
{
    struct table notes = background_notes(run);
    for (size_t row = 0; row < table_rows(&notes); row++) {
        char line[VERDICT_TEXT];
        text_format(line, sizeof line, "%s%s: %s", prefix, table_cell(&notes, row, 0),
                    table_cell(&notes, row, 1));
        svg_paragraph(svg, SVG_MARGIN, "plain", line);
    }
    table_free(&notes);
}

char *figure_verdict(const struct run *run, const char *name, char out[VERDICT_TEXT])
{
    return text_format(out, VERDICT_TEXT, "%s%s%s: %s", name ? name : "", name ? " \u2013 " : "",
                       results_verdict_word(run), run->judgement.reason);
}

static void write_frame(struct buffer *out, const struct svg *svg, const struct run *runs, size_t count)
{
    char verdict[VERDICT_TEXT], label[VERDICT_TEXT + 16];
    text_format(label, sizeof label, "%s%s", runs_include_simulated(runs, count) ? "SIMULATED " : "",
                count == 1 ? figure_verdict(runs, runs->name, verdict)
                           : "Runs compared from the load's start");
    svg_open_frame(out, svg, label);
}

void plot_write(struct buffer *out, const struct run *runs, size_t count, enum plot_use use)
{
    struct buffer body = {0};
    double width = use == PLOT_NARROW ? NARROW : WIDE;
    struct svg svg = {&body,
                      use == PLOT_NARROW ? "narrow" : "wide",
                      width,
                      SCALE_ROOM,
                      .right = width - SVG_MARGIN,
                      .y = SVG_MARGIN / 2.0};
    spans_define_patterns(&svg);
    if (count == 1)
        figure_run(&svg, runs, use == PLOT_ALONE);
    else
        figure_comparison(&svg, runs, count, use == PLOT_ALONE);

    write_frame(out, &svg, runs, count);
    if (use == PLOT_ALONE) {
        buffer_text(out, "<style>\n");
        plot_write_style(out);
        buffer_text(out, "</style>\n");
    }
    buffer_text(out, "<rect class=\"paper\" width=\"100%\" height=\"100%\"/>\n");
    buffer_add(out, body.data, body.length);
    buffer_text(out, "</svg>\n");
    buffer_free(&body);
}
