#include "reports/run.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

void run_init(struct run *run, struct analysis *analysis, const char *file, const struct course *course)
{
    *run = (struct run){.file = file, .course = course, .model = analysis_model(analysis)};
    analysis_summarise(analysis, &run->summary);
    verdict_judge(&run->judgement, run->model, &run->summary);
    findings_collect(&run->findings, run->model, &run->summary, FINDINGS_FINAL);

    const char *name = run_fact(run, FACT_RUN_LABEL);
    if (!name && file)
        name = text_is(file, "-") ? "standard input" : file_name(file);
    text_clean(text_copy(run->name, sizeof run->name, name ? name : ""));
}

void run_free(struct run *run)
{
    findings_free(&run->findings);
}

const char *run_fact(const struct run *run, enum fact_kind kind)
{
    return model_fact(run->model, kind, NULL);
}

bool run_is_simulated(const struct run *run)
{
    return run_fact(run, FACT_RUN_SIMULATED) != NULL;
}

bool runs_include_simulated(const struct run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (run_is_simulated(&runs[i]))
            return true;
    return false;
}

double run_seconds_at(const struct run *run, int64_t t_ms)
{
    if (t_ms == TIME_UNKNOWN || !run->summary.samples)
        return NAN;
    return (double)(t_ms - run->summary.first_ms) / 1000;
}

struct words run_start_date(const struct run *run)
{
    struct words date =
        describe_date(run->model, run->summary.samples ? run->summary.first_ms : TIME_UNKNOWN);
    /* A log with only the time of day, or a board that never set its clock, starts in 1970. */
    return text_starts(date.text, "1970") ? (struct words){""} : date;
}

const char *run_power_source(const struct run *run)
{
    static const char *const sources[] = {
        [WATTS_NONE] = "", [WATTS_METER] = "meter", [WATTS_ESTIMATE] = "estimate", [WATTS_SENSOR] = "sensor"};
    return sources[run->summary.watts_source];
}

struct figure_source run_figure_source(const struct run *run)
{
    return (struct figure_source){run->model, &run->summary, run->judgement.shows_throttling};
}
