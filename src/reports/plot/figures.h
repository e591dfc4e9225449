/* The kinds of plot, and what they share. */
#pragma once

#include "reports/plot/spans.h"
#include "reports/run.h"

enum { TALL_CHART = 200, MIDDLE_CHART = 110, LOW_CHART = 50 };

#define INPUT_TITLE "Input, V"

struct course_traces {
    struct trace main, support;
};

/* See trace_new(). */
struct course_traces figure_traces(const struct run *run, int64_t zero_ms, double from_s, double finest_s);
void figure_traces_free(struct course_traces *traces);

/* How close the points of `count` runs may be, once the times are set. */
double figure_finest_s(const struct svg *svg, size_t count);

/* `alone` adds the words that a page would have around the plot. */
void figure_run(struct svg *svg, const struct run *run, bool alone);
void figure_comparison(struct svg *svg, const struct run *runs, size_t count, bool alone);

/* Where a run's time starts in a comparison, and the times that show all of the runs from there. */
int64_t figure_load_zero_ms(const struct run *run);
void figure_align_loads(struct svg *svg, const struct run *runs, size_t count);

/* The title of a track's panel, with its unit and how its numbers came about. */
char *figure_title(const struct run *runs, size_t count, enum track track, char out[ID_SIZE]);

/* For a fan's track among a course's supports: the title of its panel, and the fan's name. */
const char *figure_fan_title(enum support_track track);
const char *figure_fan_name(const struct run *run, enum support_track track);

/* The panel of the input voltage, with the level at which a Pi sets its flag. */
struct chart figure_open_input(struct svg *svg, const struct run *runs, size_t count, struct range range);

/* Whether the day of the run is known. */
bool figure_is_dated(const struct run *run);

/* A line that names the load, the room and the date. Where runs differ, it lists them by their numbers if
 * the plot has `numbered` them. */
void figure_conditions(struct svg *svg, const struct run *runs, size_t count, bool numbered);

/* The throttle temperature if it belongs on a plot, else NAN; and its words. */
double figure_throttle_temp(const struct run *run, char words[ID_SIZE]);

/* The user's notes, a line each, after `prefix`. */
void figure_notes(struct svg *svg, const struct run *run, const char *prefix);

/* "FAIL: throttled by heat...", after `name` unless that is NULL. */
enum { VERDICT_TEXT = ID_SIZE + TEXT_SIZE + 16 };
char *figure_verdict(const struct run *run, const char *name, char out[VERDICT_TEXT]);
