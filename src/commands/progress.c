#include "commands/progress.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "findings/describe.h"

enum { LINE_EVERY_MS = 10000, LONG_PHASE_MS = 15 * 60 * 1000, LONG_PHASE_LINE_EVERY_MS = 60000 };

static void print_line(const struct model *model, int64_t t_ms, const char *text)
{
    char time[DURATION_TEXT];
    fprintf(stderr, "%s%6s  %s\n", model_fact(model, FACT_RUN_SIMULATED, NULL) ? "SIMULATED " : "",
            duration_stopwatch(time, t_ms), text);
}

static void print_readings(struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    struct summary summary;
    analysis_summarise(analysis, &summary);
    const struct moment *now = &summary.now;

    char line[TEXT_SIZE], done[DURATION_TEXT], length[DURATION_TEXT];
    text_format(line, sizeof line, "%s %s", model->phase.name,
                duration_stopwatch(done, now->t_ms - model->phase.since_ms));
    if (model->phase.length_ms)
        text_append(line, sizeof line, " of %s", duration_stopwatch(length, model->phase.length_ms));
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
    print_line(model, now->t_ms, line);
}

static void take_event(struct progress *progress, const struct model *model, const struct event *event)
{
    /* A refusal ends the test, and is then said as its error. */
    if (event->kind != EVENT_LOAD_PENDING && event->kind != EVENT_LOAD_REFUSED && event->kind != EVENT_END)
        print_line(model, event->t_ms, event->text);
    if (event->kind == EVENT_PHASE)
        progress->next_line_ms = event->t_ms + LINE_EVERY_MS;
}

static void take_record(void *context, const struct record *record)
{
    struct progress *progress = context;
    const struct model *model = analysis_model(progress->analysis);
    if (record->type == RECORD_EVENT)
        take_event(progress, model, &record->event);
    if (record->type != RECORD_SAMPLE)
        return;

    const char *note = progress->cutoff_told ? NULL : model_fact(model, FACT_RUN_CUTOFF_NOTE, NULL);
    if (note)
        print_line(model, model->t_ms, note);
    progress->cutoff_told = true;
    if (model->t_ms >= progress->next_line_ms && !record->sample.extra) {
        print_readings(progress->analysis);
        bool long_phase = model->t_ms - model->phase.since_ms >= LONG_PHASE_MS;
        while (progress->next_line_ms <= model->t_ms)
            progress->next_line_ms += long_phase ? LONG_PHASE_LINE_EVERY_MS : LINE_EVERY_MS;
    }
}

struct sink progress_open(struct progress *progress)
{
    *progress = (struct progress){.next_line_ms = LINE_EVERY_MS};
    progress->analysis = analysis_new((struct sink){take_record, progress});
    return analysis_sink(progress->analysis);
}

void progress_close(struct progress *progress)
{
    analysis_free(progress->analysis);
}
