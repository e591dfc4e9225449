#include "commands/progress.h"

#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "findings/describe_plan.h"

enum { LINE_EVERY_MS = 10000, LONG_PHASE_MS = 15 * 60 * 1000, LONG_PHASE_LINE_EVERY_MS = 60000 };
enum { STALL_MS = 500, MAX_BACKLOG_BYTES = 256 * 1024 };

/* A stalled stderr must not hold up the verdict, so a line is written only when there is room for it. */
static void write_backlog(struct progress *progress)
{
    struct buffer *backlog = &progress->backlog;
    while (progress->written < backlog->length) {
        struct pollfd output = {STDERR_FILENO, POLLOUT};
        progress->stalled = poll(&output, 1, progress->stalled ? 0 : STALL_MS) <= 0;
        if (progress->stalled)
            return;
        const char *line = backlog->data + progress->written;
        size_t length = strcspn(line, "\n") + 1;
        ssize_t taken = write(STDERR_FILENO, line, length);
        progress->written += taken > 0 ? (size_t)taken : length;
    }
    buffer_clear(backlog);
    progress->written = 0;
}

static void print_line(struct progress *progress, int64_t t_ms, const char *text)
{
    bool simulated = model_fact(analysis_model(progress->analysis), FACT_RUN_SIMULATED, NULL);
    char time[DURATION_TEXT];
    if (progress->backlog.length < MAX_BACKLOG_BYTES) {
        buffer_format(&progress->backlog, "%s%6s  %s\n", simulated ? "SIMULATED " : "",
                      duration_stopwatch(time, t_ms), text);
        if (progress->backlog.length >= MAX_BACKLOG_BYTES)
            buffer_text(&progress->backlog, "the output was stalled, so lines may be missing here\n");
    }
    write_backlog(progress);
}

static void print_readings(struct progress *progress)
{
    struct analysis *analysis = progress->analysis;
    const struct model *model = analysis_model(analysis);
    struct summary summary;
    analysis_summarise(analysis, &summary);
    const struct moment *now = &summary.now;

    char line[TEXT_SIZE], done[DURATION_TEXT], length[DURATION_TEXT];
    text_format(line, sizeof line, "%s %s",
                model->step.number ? describe_step(model).text : model->phase.name,
                duration_stopwatch(done, now->t_ms - model->phase.since_ms));
    if (model->phase.length_ms)
        text_append(line, sizeof line, " of %s", duration_stopwatch(length, model->phase.length_ms));
    struct words left = describe_time_left(model);
    if (left.text[0])
        text_append(line, sizeof line, ", %s", left.text);
    const struct {
        const char *format;
        double number;
    } readings[] = {
        {"  %.1f C", now->temp_c},
        {"  %.0f MHz", now->clock_mhz},
        {summary.watts_source == WATTS_ESTIMATE ? "  ~%.1f W (estimated)" : "  %.1f W", now->watts},
        {"  CPU %.0f %%", now->load_percent},
    };
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        if (!isnan(readings[i].number))
            text_append(line, sizeof line, readings[i].format, readings[i].number);

    struct words state = describe_state(model, &summary);
    struct words remark = state.tone == TONE_BAD ? state : describe_forecast(&summary);
    if (remark.text[0])
        text_append(line, sizeof line, "  %s", remark.text);
    print_line(progress, now->t_ms, line);
}

static void take_event(struct progress *progress, const struct event *event)
{
    char text[EVENT_TEXT];
    /* A refusal ends the test, and is then said as its error. */
    if (event->kind != EVENT_LOAD_PENDING && event->kind != EVENT_LOAD_REFUSED && event->kind != EVENT_END)
        print_line(progress, event->t_ms, describe_event(text, event));
    if (event->kind == EVENT_PHASE)
        progress->next_line_ms = event->t_ms + LINE_EVERY_MS;
}

static void take_record(void *context, const struct record *record)
{
    struct progress *progress = context;
    const struct model *model = analysis_model(progress->analysis);
    if (progress->course)
        course_put(progress->course, progress->analysis, record);
    if (record->type == RECORD_EVENT)
        take_event(progress, &record->event);
    if (record->type != RECORD_SAMPLE)
        return;

    const char *note = progress->opening_told ? NULL : model_fact(model, FACT_RUN_CUTOFF_NOTE, NULL);
    if (note)
        print_line(progress, model->t_ms, note);
    if (!progress->opening_told)
        for_each_fact (part, model, FACT_RUN_SKIPPED)
            print_line(progress, model->t_ms,
                       words_of("%s is skipped: %s", part->instance, part->value).text);
    progress->opening_told = true;
    if (model->t_ms >= progress->next_line_ms && !record->sample.extra) {
        print_readings(progress);
        bool long_phase = model->t_ms - model->phase.since_ms >= LONG_PHASE_MS;
        while (progress->next_line_ms <= model->t_ms)
            progress->next_line_ms += long_phase ? LONG_PHASE_LINE_EVERY_MS : LINE_EVERY_MS;
    }
}

struct sink progress_open(struct progress *progress, struct course *course)
{
    *progress = (struct progress){.course = course, .next_line_ms = LINE_EVERY_MS};
    progress->analysis = analysis_new((struct sink){take_record, progress});
    return analysis_sink(progress->analysis);
}

void progress_close(struct progress *progress)
{
    /* Where stdout is stalled too, as after Ctrl-S, waiting costs the verdict nothing. */
    struct pollfd outputs[] = {{STDERR_FILENO, POLLOUT}, {STDOUT_FILENO, POLLOUT}};
    if (progress->stalled)
        poll(outputs, COUNT_OF(outputs), -1);
    progress->stalled = false;
    write_backlog(progress);
    buffer_free(&progress->backlog);
    analysis_free(progress->analysis);
}
