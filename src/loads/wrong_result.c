#include "loads/wrong_result.h"

#include <math.h>

#include "base/text.h"
#include "model/cpu_list.h"

static const char *cluster_of(const struct model *model, int cpu)
{
    struct cpu_list cpus;
    for_each_fact (fact, model, FACT_CLUSTER_CPUS)
        if (cpu_list_parse(&cpus, fact->value) && cpu_list_has(&cpus, cpu))
            return fact->instance;
    return NULL;
}

/* The series that best tells that CPU's clock, or NULL. A true clock goes before a request. */
static const struct series *clock_of(const struct model *model, int cpu)
{
    char number[16];
    text_format(number, sizeof number, "%d", cpu);
    const char *cluster = cluster_of(model, cpu);
    bool timed_here = !model_fact(model, FACT_RUN_SYSROOT, NULL);
    const struct fact *first = model_next_fact(model, FACT_CLUSTER_CPUS, NULL);
    bool one_cluster = !first || !model_next_fact(model, FACT_CLUSTER_CPUS, first);
    const int indexes[] = {
        one_cluster ? model_find(model, ROLE_SOC_CLOCK, NULL) : -1,
        cluster ? model_find(model, ROLE_CLUSTER_CLOCK, cluster) : -1,
        timed_here ? model_find(model, ROLE_BURN_CLOCK, number) : -1,
        timed_here ? model_find(model, ROLE_CPU_TIMED_CLOCK, number) : -1,
    };
    const struct series *requested = NULL;
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        if (!(model_number_at(model, indexes[i]) > 0))
            continue;
        if (model->series[indexes[i]].origin != ORIGIN_DECLARED)
            return &model->series[indexes[i]];
        requested = &model->series[indexes[i]];
    }
    return requested;
}

void wrong_result_tell(struct stream *stream, const char *where, int cpu)
{
    const struct model *model = &stream->model;
    char text[TEXT_SIZE];
    text_format(text, sizeof text, "wrong result %s %s", text_is(where, "memory") ? "in" : "on", where);
    if (cpu >= 0 && !text_starts(where, "cpu"))
        text_append(text, sizeof text, ", found by cpu%d", cpu);

    const struct series *clock = clock_of(model, cpu);
    double celsius = model_number(model, ROLE_SOC_TEMP, NULL);
    if (clock)
        text_append(text, sizeof text, " at %.0f MHz%s", model_number_of(model, clock),
                    clock->origin == ORIGIN_DECLARED ? " (requested)" : "");
    if (!isnan(celsius))
        text_append(text, sizeof text, " %s %.1f C", clock ? "and" : "at", celsius);
    if (model->step.number)
        text_append(text, sizeof text, ", in the step \"%s\"", model->step.name);
    stream_event(stream, EVENT_WRONG_RESULT, where, 0, "%s", text);
}
