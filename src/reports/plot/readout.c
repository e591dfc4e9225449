/* Each list has a word for each point, with "_" for a space within one. An empty word is a missing reading.
 */
#include "reports/plot/readout.h"

#include "base/text.h"
#include "page/markup.h"
#include "reports/plot/figures.h"

static void write_line(struct buffer *out, const struct trace *trace, size_t track, const char *name,
                       int decimals)
{
    if (range_is_empty(trace_range(trace, track)))
        return;
    markup_between(out, "<data data-name=\"", name, "\" value=\"");
    for (size_t i = 0; i < trace->count; i++) {
        struct spread spread = trace->points[i].bucket.tracks[track];
        char low[ID_SIZE], high[ID_SIZE];
        text_format(low, sizeof low, "%.*f", decimals, spread.min);
        text_format(high, sizeof high, "%.*f", decimals, spread.max);
        buffer_text(out, i ? " " : "");
        if (trace_has(trace, i, track))
            buffer_format(out, text_is(low, high) ? "%s" : "%s_to_%s", low, high);
    }
    buffer_text(out, "\"></data>\n");
}

static void write_throttling(struct buffer *out, const struct trace *trace)
{
    static const char *const words[] = {"heat", "under-voltage", "slowed"}; /* in the order of the marks */
    buffer_text(out, "<data data-name=\"Throttled\" value=\"");
    for (size_t i = 0; i < trace->count; i++) {
        unsigned marks = trace->points[i].bucket.marks;
        char causes[ID_SIZE] = "";
        for (size_t bit = 0; bit < COUNT_OF(words); bit++)
            if (marks >> bit & 1)
                text_append(causes, sizeof causes, "%s%s", causes[0] ? ",_" : "", words[bit]);
        buffer_format(out, "%s%s", i ? " " : "", causes[0] ? causes : marks & MARK_FLAGS_KNOWN ? "no" : "");
    }
    buffer_text(out, "\"></data>\n");
}

static void write_run(struct buffer *out, const struct run *run, const struct course_traces *traces)
{
    const struct trace *trace = &traces->main;
    char name[2 * ID_SIZE];
    markup_between(out, "<div class=\"readings\" hidden data-name=\"", run->name, "\"");
    buffer_format(out, " data-reach=\"%g\" data-times=\"", trace->silence_s / 2);
    for (size_t i = 0; i < trace->count; i++)
        buffer_format(out, "%s%.1f", i ? " " : "", trace->points[i].at_s);
    buffer_text(out, "\">\n");

    write_line(out, trace, TRACK_TEMP, figure_title(run, 1, TRACK_TEMP, name), 1);
    write_line(out, trace, TRACK_CLOCK, figure_title(run, 1, TRACK_CLOCK, name), 0);
    write_line(out, trace, TRACK_WATTS, figure_title(run, 1, TRACK_WATTS, name), 1);
    write_line(out, &traces->support, SUPPORT_INPUT, INPUT_TITLE, 2);
    for (enum support_track track = SUPPORT_FAN_SPEED; track < SUPPORT_COUNT; track++) {
        bool several = run->course->support_series[track < SUPPORT_FAN_DRIVE ? SUPPORT_FAN_SPEED + 1
                                                                             : SUPPORT_FAN_DRIVE + 1] >= 0;
        text_format(name, sizeof name, "%s%s%s", figure_fan_title(track), several ? ": " : "",
                    several ? figure_fan_name(run, track) : "");
        write_line(out, &traces->support, track, name, 0);
    }
    write_line(out, trace, TRACK_LOAD, figure_title(run, 1, TRACK_LOAD, name), 0);
    write_line(out, trace, TRACK_DISK_READ, "Disk read, MB/s", 1);
    write_line(out, trace, TRACK_DISK_WRITE, "Disk write, MB/s", 1);
    write_throttling(out, trace);
    buffer_text(out, "</div>\n");
}

void readout_write(struct buffer *out, const struct run *runs, size_t count, double from_s, double finest_s)
{
    for (const struct run *run = runs; run < runs + count; run++) {
        struct course_traces traces = figure_traces(
            run, count == 1 ? run->summary.first_ms : figure_load_zero_ms(run), from_s, finest_s);
        write_run(out, run, &traces);
        figure_traces_free(&traces);
    }
}
