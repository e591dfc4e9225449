#include "model/plans.h"

#include <errno.h>
#include <math.h>

#include "base/text.h"

enum { MINUTE_MS = 60000 };

/* Pulses of 2 s outlast a governor's ramp, so each one shows the full clock. */
static const struct plan_step stability[] = {
    {"matrix", "matrix", 10 * MINUTE_MS},
    {"pulsed burn", "burn", 5 * MINUTE_MS, .pulse_ms = 2000},
    {"memory", "memory", 10 * MINUTE_MS, .memory_percent = 80},
    {"core", "matrix", 5 * MINUTE_MS, .each_core = true},
};

static const struct plan_step supply[] = {
    {"cpu and disk", "matrix,disk", 4 * MINUTE_MS},
    {"slow pulses", "burn,disk", 3 * MINUTE_MS, .pulse_ms = 2000},
    {"fast pulses", "burn,disk", 3 * MINUTE_MS, .pulse_ms = 500},
};

static const struct plan_step cooling[] = {{"until settled", "matrix", .settle = true}};

const struct plan builtin_plans[] = {
    {"stability", "is the overclock stable?", stability, COUNT_OF(stability)},
    {"supply", "does the supply carry CPU and disk?", supply, COUNT_OF(supply)},
    {"cooling", "how hot does it get in the end?", cooling, COUNT_OF(cooling)},
};
const size_t builtin_plan_count = COUNT_OF(builtin_plans);

const struct plan *plan_find(const char *name, const struct plan *own, size_t own_count, struct error *error)
{
    struct error known = {""};
    for (size_t i = 0; i < own_count + builtin_plan_count; i++) {
        const struct plan *plan = i < own_count ? &own[i] : &builtin_plans[i - own_count];
        if (text_is(plan->name, name))
            return plan;
        text_append(known.text, sizeof known.text, "%s%s", i ? ", " : "", plan->name);
    }
    fail(error, EINVAL, "there is no plan \"%s\"; there are: %s", name, known.text);
    return NULL;
}

bool plan_is_builtin(const struct plan *plan)
{
    return plan == plan_find(plan->name, NULL, 0, NULL);
}

int64_t plan_length_ms(const struct plan *plan)
{
    int64_t length_ms = 0;
    for (size_t i = 0; i < plan->step_count; i++)
        length_ms += plan->steps[i].settle ? 0 : plan->steps[i].load_ms;
    return length_ms;
}

void plan_fit(const struct plan *plan, int64_t length_ms, int64_t longest_settle_ms,
              struct plan_step steps[MAX_PLAN_STEPS])
{
    double usual_ms = (double)plan_length_ms(plan);
    for (size_t i = 0; i < plan->step_count; i++) {
        steps[i] = plan->steps[i];
        if (steps[i].settle)
            steps[i].load_ms = longest_settle_ms;
        else if (length_ms != TIME_UNKNOWN)
            steps[i].load_ms = llround(ceil((double)steps[i].load_ms * (double)length_ms / usual_ms));
    }
}
