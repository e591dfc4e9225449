/* Readings and labels, written the same way in every panel. */
#pragma once

#include "model/model.h"
#include "page/table.h"
#include "ui/pen.h"

enum { FIELD_TEXT = 64, LABEL_WIDTH = 14 };

/* "85.1 C". `unit` brings its own space. Empty for NAN. Returns `out`. */
char *number_text(char out[FIELD_TEXT], double number, int decimals, const char *unit);

/* The same for a series, or why it is missing: "absent", "denied" or "stale". `index` may be -1. */
char *reading_text(char out[FIELD_TEXT], const struct model *model, int index, int decimals,
                   const char *unit);

/* Set to the right of a column, or as it comes if `width` is 0. A missing one has its own style. */
void write_reading(struct pen *pen, enum style style, int width, const struct model *model, int index,
                   int decimals, const char *unit);

/* Starts a line with its label. */
void write_label(struct pen *pen, const char *label);

/* A labelled line, if the value is not NULL or empty, or if there is such a fact. */
void write_line(struct pen *pen, const char *label, const char *value);
void write_fact(struct pen *pen, const struct model *model, enum fact_kind kind, const char *instance);

/* A line for each row of names and values. */
void write_rows(struct pen *pen, const struct table *rows);

/* Adds "  label value" to the line, or starts the next at `indent`. Nothing if the value is NULL or empty. */
void write_detail(struct pen *pen, int indent, const char *label, const char *value);
void write_remark(struct pen *pen, int indent, const char *text);

/* A paragraph that stops after a sentence or clause if the area is too short for it, with `ending` in place
 * of the full stop, or "..." if that is NULL or too long. The pen moves on as if all had been written. */
void write_abridged(struct pen *pen, enum style style, const char *text, const char *ending);

/* Ends the line, if anything is on it. */
void end_line(struct pen *pen);

/* The problem of a probe, if it has one, or else `otherwise`, which may be NULL. */
void write_why_empty(struct pen *pen, const struct model *model, const char *probe, const char *otherwise);

/* On the top edge of a frame. */
void write_title(struct pen *outer, const char *title);

const char *series_name(const struct series *series);

/* Without the "-thermal" that most zones end in. Returns `out`. */
char *short_sensor_name(char out[ID_SIZE], const struct series *series);

/* The limit that temperatures are coloured by, even where the board's own is not known. */
double colour_limit_c(double limit_c);
