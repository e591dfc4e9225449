/* The "records" column of an export: what a verdict needs and no other column holds. docs/series.md gives its
 * form. */
#pragma once

#include "base/buffer.h"
#include "model/record.h"

/* Zero-initialise it. */
struct csv_records {
    struct buffer waiting; /* a line for each */
    size_t taken;          /* bytes of that */
    struct buffer cell;    /* of the open row, without its closing bracket */
    bool sample_marked;
};

void csv_records_free(struct csv_records *records);

/* A series, a fact or an event, for the next row. */
void csv_records_add(struct csv_records *records, const struct record *record);

/* Starts a row's cell with what waits. What a spreadsheet's cell cannot hold waits on. */
void csv_records_open(struct csv_records *records, bool extra);

/* Gives the last row what came after its sample. */
void csv_records_finish(struct csv_records *records);

/* The open cell's text, which lasts until the next call. */
const char *csv_records_close(struct csv_records *records);
