#include "outputs/log_printer.h"

#include <stdlib.h>

#include "outputs/csv.h"
#include "outputs/log_text.h"
#include "recording/encoder.h"

struct log_printer {
    enum log_format format;
    FILE *out;

    struct log_text text;

    struct csv *csv;
    bool told_of_late_series;

    struct encoder encoder;
    struct buffer line;
};

struct log_printer *log_printer_new(enum log_format format, FILE *out)
{
    struct log_printer *printer = must_alloc(1, sizeof *printer);
    *printer = (struct log_printer){format, out, .csv = format == LOG_CSV ? csv_new(out) : NULL};
    return printer;
}

void log_printer_free(struct log_printer *printer)
{
    if (!printer)
        return;
    if (printer->csv)
        csv_flush(printer->csv);
    csv_free(printer->csv);
    buffer_free(&printer->line);
    free(printer);
}

static void put_csv(struct log_printer *printer, struct analysis *analysis, const struct record *record)
{
    if (!csv_declare(printer->csv, record) && !printer->told_of_late_series) {
        printer->told_of_late_series = true;
        complain("%s appeared after the CSV header, so it and any later series get no column; "
                 "to keep them all, use --record and then soaktop export",
                 record->series.id);
    }
    csv_put(printer->csv, analysis_model(analysis), record);
    if (record->type == RECORD_SAMPLE && !record->sample.essential)
        csv_flush(printer->csv);
}

void log_printer_put(struct log_printer *printer, struct analysis *analysis, const struct record *record)
{
    if (printer->format == LOG_JSONL) {
        buffer_clear(&printer->line);
        encoder_put(&printer->encoder, record, &printer->line);
        if (printer->line.length)
            fwrite(printer->line.data, 1, printer->line.length, printer->out);
        return;
    }
    /* Rows keep a steady beat. What an extra sample showed is told by its event. */
    if (record->type == RECORD_SAMPLE && record->sample.extra)
        return;
    if (printer->format == LOG_CSV)
        put_csv(printer, analysis, record);
    else if (record->type == RECORD_SAMPLE)
        log_text_sample(&printer->text, printer->out, analysis);
    else if (record->type == RECORD_EVENT)
        log_text_event(printer->out, analysis_model(analysis), &record->event);
}

void log_printer_flush(struct log_printer *printer)
{
    if (printer->csv)
        csv_flush(printer->csv);
    fflush(printer->out);
}
