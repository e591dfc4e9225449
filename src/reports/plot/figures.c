#include "reports/plot/figures.h"

#include <string.h>

#include "base/text.h"
#include "reports/background.h"
#include "reports/results.h"

struct course_traces figure_traces(const struct run *run, int64_t zero_ms, double from_s, double finest_s)
{
    return (struct course_traces){trace_new(run->course->tracks, zero_ms, from_s, finest_s),
                                  trace_new(run->course->support, zero_ms, from_s, finest_s)};
}

void figure_traces_free(struct course_traces *traces)
{
    trace_free(&traces->main);
    trace_free(&traces->support);
}

double figure_finest_s(const struct svg *svg, size_t count)
{
    enum { DETAILED_RUNS = 8 }; /* more than this share the same number of points, to bound memory and size */
    return svg_seconds_per_pixel(svg) * fmax(1, (double)count / DETAILED_RUNS);
}

const char *figure_fan_title(enum support_track track)
{
    return track < SUPPORT_FAN_DRIVE ? "Fan, rpm" : "Fan, % (as driven)";
}

const char *figure_fan_name(const struct run *run, enum support_track track)
{
    int series = run->course->support_series[track];
    return series < 0 ? "" : run->model->series[series].instance;
}

struct chart figure_open_input(struct svg *svg, const struct run *runs, size_t count, struct range range)
{
    const double pi_trips_v = 4.63, headroom_v = 0.05;
    bool pis = true;
    for (const struct run *run = runs; run < runs + count; run++)
        pis &= text_is(run_fact(run, FACT_BOARD_FAMILY), "raspberry-pi");
    range_include(&range, pis ? pi_trips_v : NAN);
    range = (struct range){range.low - headroom_v, range.high + headroom_v};
    struct chart chart = chart_open_fine(svg, INPUT_TITLE, MIDDLE_CHART, range, 4 * headroom_v);
    chart_limit(&chart, pis ? pi_trips_v : NAN, ANCHOR_END, "under-voltage below 4.63 V");
    return chart;
}

static struct words load_of(const struct run *run)
{
    const struct summary *summary = &run->summary;
    return words_of("%s", !summary->load_ran       ? "none seen"
                          : summary->load_inferred ? "inferred from the readings"
                                                   : summary->load_names);
}

static struct words room_of(const struct run *run)
{
    return isnan(run->summary.ambient_c) ? words_of("not known")
                                         : words_of("%.4g °C", run->summary.ambient_c);
}

bool figure_is_dated(const struct run *run)
{
    return strchr(run_start_date(run).text, 'T');
}

static struct words day_of(const struct run *run)
{
    struct words date = run_start_date(run);
    return figure_is_dated(run) ? words_of("%.*s", (int)strcspn(date.text, "T"), date.text)
                                : words_of("not known");
}

static void add_condition(struct buffer *out, const char *name, const struct run *runs, size_t count,
                          bool numbered, struct words (*words_for)(const struct run *))
{
    enum { MOST_LISTED = 8 };
    bool alike = true;
    for (size_t i = 1; i < count; i++)
        alike &= text_is(words_for(&runs[i]).text, words_for(runs).text);
    buffer_format(out, "%s%s: ", out->length ? " " : "", name);
    if (alike || !numbered || count > MOST_LISTED)
        buffer_text(out, alike ? words_for(runs).text : "differs");
    else
        for (size_t i = 0; i < count; i++)
            buffer_format(out, "%s%s (%zu)", i ? ", " : "", words_for(&runs[i]).text, i + 1);
    buffer_text(out, ".");
}

void figure_conditions(struct svg *svg, const struct run *runs, size_t count, bool numbered)
{
    struct buffer line = {0};
    add_condition(&line, "Load", runs, count, numbered, load_of);
    add_condition(&line, "Room", runs, count, numbered, room_of);
    add_condition(&line, "Date", runs, count, numbered, day_of);
    svg_paragraph(svg, SVG_MARGIN, "quiet", line.data);
    buffer_free(&line);
}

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
