#include "importers/own_events.h"

#include <string.h>

#include "base/text.h"
#include "model/csv_verdict.h"

#define BETWEEN_EVENTS " | "

/* The words of the first release, which wrote no other sign of these. */
static const struct {
    enum event_kind kind;
    bool after_load;
    const char *words;
} faults[] = {
    {EVENT_CUTOFF, false, "cut-off: "},
    {EVENT_WRONG_RESULT, false, "wrong result on "},
    {EVENT_WRONG_RESULT, false, "wrong result in "},
    {EVENT_INTERRUPTED, false, "the test was interrupted"},
    {EVENT_LOAD_FAILED, true, " failed after "},
};

/* Copies the first event of `cell`, and returns the rest. */
static const char *next_event(const char *cell, char text[TEXT_SIZE])
{
    const char *end = strstr(cell, BETWEEN_EVENTS);
    size_t length = end ? (size_t)(end - cell) : strlen(cell);
    text_format(text, TEXT_SIZE, "%.*s", (int)length, cell);
    return cell + length + (end ? strlen(BETWEEN_EVENTS) : 0);
}

void own_events_say_verdict(struct stream *stream, const char *cell)
{
    char text[TEXT_SIZE];
    next_event(cell, text);
    stream_fact(stream, FACT_FILE_VERDICT, NULL, "%s",
                text_starts(text, CSV_VERDICT_MARK) ? text + strlen(CSV_VERDICT_MARK) : CSV_VERDICT_UNSTATED);
}

/* "disk sda disconnected: Samsung T7". Only its name tells a drive from a virtual disk here. */
static void say_lost_disk(struct stream *stream, const char *text)
{
    char subject[ID_SIZE];
    if (!text_starts(text, "disk sd") && !text_starts(text, "disk nvme") && !text_starts(text, "disk mmcblk"))
        return;
    const char *name = text + strlen("disk ");
    int length = (int)strcspn(name, " ");
    if (text_starts(name + length, " disconnected"))
        stream_event(stream, EVENT_DEVICE_REMOVED,
                     text_format(subject, sizeof subject, "disk:%.*s", length, name), 0, "%s", text);
}

void own_events_say_faults(struct stream *stream, const char *cell)
{
    for (char text[TEXT_SIZE], load[ID_SIZE]; *cell;) {
        cell = next_event(cell, text);
        say_lost_disk(stream, text);
        for (size_t i = 0; i < COUNT_OF(faults); i++) {
            int length = faults[i].after_load ? (int)strcspn(text, " ") : 0;
            text_format(load, sizeof load, "%.*s", length, text);
            /* A user's note may read "fan failed after an hour". */
            if (text_starts(text + length, faults[i].words) && (!length || model_load(&stream->model, load)))
                stream_event(stream, faults[i].kind, load, 0, "%s", text);
        }
    }
}
