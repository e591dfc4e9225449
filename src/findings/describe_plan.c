#include "findings/describe_plan.h"

#include <math.h>

#include "base/text.h"

struct words describe_step(const struct model *model)
{
    struct words words = {""};
    if (!model->step.number)
        return words;
    const char *count = model_fact(model, FACT_PLAN_STEPS, NULL);
    words_add(&words, "step %lld%s%s (%s)", (long long)model->step.number, count ? " of " : "",
              count ? count : "", model->step.name);
    return words;
}

struct words describe_time_left(const struct model *model)
{
    const struct phase *phase = &model->phase;
    double exact_ms = model_fact_number(model, FACT_PLAN_REST_MS, NULL);
    double rest_ms = isnan(exact_ms) ? model_fact_number(model, FACT_PLAN_REST_MS, "most") : exact_ms;
    if (!model->step.number || !text_is(phase->name, "load") || phase->length_ms <= 0 ||
        !(rest_ms >= 0 && rest_ms < (double)MAX_TIME_MS))
        return (struct words){""};
    double step_ms =
        fmax(0, (double)phase->length_ms - fmax(0, (double)model->t_ms - (double)phase->since_ms));
    char left[DURATION_TEXT];
    return words_of("%s%s left", isnan(exact_ms) ? "at most " : "",
                    duration_stopwatch(left, (int64_t)(rest_ms + fmin(step_ms, (double)MAX_TIME_MS))));
}
