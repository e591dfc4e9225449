#include "reports/background.h"

#include "base/text.h"

static char *time_of(const struct run *run, const struct course_event *event, char out[DURATION_TEXT])
{
    if (run_goes_by_dates(run->model, &run->summary))
        return text_copy(out, DURATION_TEXT, describe_day_and_time(run->model, event->t_ms).text);
    return duration_stopwatch(out, run->summary.samples ? event->t_ms - run->summary.first_ms : 0);
}

struct table background_notes(const struct run *run)
{
    struct table table = {.columns = 2};
    if (!run->course)
        return table;
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        char time[DURATION_TEXT];
        if (event->kind == EVENT_NOTE) {
            table_add(&table, "Note %zu at %s", table_rows(&table) + 1, time_of(run, event, time));
            table_add(&table, "%s", event->text);
        }
    }
    if (run->course->seen[EVENT_NOTE] > COURSE_NOTES) {
        table_add(&table, "Left out");
        table_add(&table, "%lld later notes", (long long)run->course->seen[EVENT_NOTE] - COURSE_NOTES);
    }
    return table;
}

struct table background_events(const struct run *run)
{
    struct table table = {.columns = 2};
    for (size_t i = 0; i < run->course->event_count; i++) {
        const struct course_event *event = &run->course->events[i];
        char time[DURATION_TEXT];
        table_add(&table, "%s", time_of(run, event, time));
        table_add(&table, "%s%s", event->kind == EVENT_NOTE ? "note: " : "", event->text);
    }
    if (run->course->left_out) {
        table_add(&table, "Left out");
        table_add(&table, "%lld more of the same kinds; soaktop replay shows them all",
                  (long long)run->course->left_out);
    }
    return table;
}
