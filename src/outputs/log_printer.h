/* The lines of `soaktop log`. */
#pragma once

#include <stdio.h>

#include "analysis/analysis.h"

enum log_format { LOG_TEXT, LOG_CSV, LOG_JSONL };

struct log_printer;

struct log_printer *log_printer_new(enum log_format format, FILE *out);
void log_printer_free(struct log_printer *printer);

/* For a record that has just come out of `analysis`. */
void log_printer_put(struct log_printer *printer, struct analysis *analysis, const struct record *record);

/* Call it after each batch of records. The caller checks `out` for errors. */
void log_printer_flush(struct log_printer *printer);
