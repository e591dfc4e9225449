/* The kinds of plot, and what they share. */
#pragma once

#include "reports/plot/spans.h"
#include "reports/run.h"

enum { TALL_CHART = 200, MIDDLE_CHART = 110, LOW_CHART = 50 };

/* `alone` adds the words that a page would have around the plot. */
void figure_run(struct svg *svg, const struct run *run, bool alone);
void figure_comparison(struct svg *svg, const struct run *runs, size_t count, bool alone);

/* Where a run's time starts in a comparison, and the times that show all of the runs from there. */
int64_t figure_load_zero_ms(const struct run *run);
void figure_align_loads(struct svg *svg, const struct run *runs, size_t count);

/* The title of a track's panel, with its unit and how its numbers came about. */
char *figure_title(const struct run *runs, size_t count, enum track track, char out[ID_SIZE]);

/* The throttle temperature if it belongs on a plot, else NAN; and its words. */
double figure_throttle_temp(const struct run *run, char words[ID_SIZE]);

/* The user's notes, a line each, after `prefix`. */
void figure_notes(struct svg *svg, const struct run *run, const char *prefix);

/* "FAIL: throttled by heat...", after `name` unless that is NULL. */
enum { VERDICT_TEXT = ID_SIZE + TEXT_SIZE + 16 };
char *figure_verdict(const struct run *run, const char *name, char out[VERDICT_TEXT]);
