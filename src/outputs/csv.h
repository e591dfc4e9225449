/* Samples as CSV: time, elapsed_s, a column for each series, then the run's labels, loads and events. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "model/model.h"

/* Appends a comma and a cell that a spreadsheet takes as text, never as a formula. */
void csv_add_text(struct buffer *line, const char *text);

struct csv;

struct csv *csv_new(FILE *out);
void csv_free(struct csv *csv);

/* Makes a column for a series or a fact about the run; other records are ignored. The header is written with
 * the first row, and after that this returns false for a series that has no column. */
bool csv_declare(struct csv *csv, const struct record *record);

/* Once every record has been declared: whether the other columns leave anything out. */
bool csv_needs_records(const struct csv *csv);

/* Adds the "records" column if so, and returns whether it did. */
bool csv_keep_records(struct csv *csv);

/* Before the first row: a fact about the file, for that column. */
void csv_add_fact(struct csv *csv, enum fact_kind kind, const char *value);

/* Before the first row: says the verdict in its events, for a reader who has no "records" column. */
void csv_mark_verdict(struct csv *csv, const char *verdict);

/* For a record that `model` already includes. A row stays open for the events that come of its sample. */
void csv_put(struct csv *csv, const struct model *model, const struct record *record);

/* Writes the open row. */
void csv_flush(struct csv *csv);

/* The same at the end, where the row takes any later events too. With no row at all, writes the header. */
void csv_finish(struct csv *csv);
