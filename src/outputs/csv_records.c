#include "outputs/csv_records.h"

#include <string.h>

#include "recording/encoder.h"
#include "recording/format.h"

enum {
    CELL_BYTES = 30000,       /* a spreadsheet's cell holds 32,767 characters */
    LAST_CELL_BYTES = 400000, /* with its quotes doubled, the row is still a line that we read */
};

void csv_records_free(struct csv_records *records)
{
    buffer_free(&records->waiting);
    buffer_free(&records->cell);
}

void csv_records_add(struct csv_records *records, const struct record *record)
{
    encoder_put(&(struct encoder){0}, record, &records->waiting);
}

static void add_item(struct buffer *cell, const char *item, size_t length)
{
    buffer_text(cell, cell->length ? "," : "[");
    buffer_add(cell, item, length);
}

static void mark_sample(struct csv_records *records, const char *mark)
{
    buffer_format(&records->cell, "%s\"%s\"", records->cell.length ? "," : "[", mark);
    records->sample_marked = true;
}

static void fill(struct csv_records *records, size_t room)
{
    while (records->taken < records->waiting.length) {
        const char *line = records->waiting.data + records->taken;
        size_t length = strcspn(line, "\n");
        if (records->cell.length + length > room)
            return;
        add_item(&records->cell, line, length);
        records->taken += length + 1;
    }
    buffer_clear(&records->waiting);
    records->taken = 0;
}

void csv_records_open(struct csv_records *records, bool extra)
{
    buffer_clear(&records->cell);
    records->sample_marked = false;
    fill(records, CELL_BYTES);
    if (extra)
        mark_sample(records, RECORDS_EXTRA);
}

void csv_records_finish(struct csv_records *records)
{
    if (records->waiting.length && !records->sample_marked)
        mark_sample(records, RECORDS_SAMPLE);
    fill(records, LAST_CELL_BYTES);
}

const char *csv_records_close(struct csv_records *records)
{
    if (!records->cell.length)
        return "";
    buffer_text(&records->cell, "]");
    return records->cell.data;
}
