#include "cli/user_plans.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "cli/load_names.h"
#include "cli/option_value.h"

static const char form[] = "a step is [NAME:] LOADS TIME [pulse T] [cpus LIST]";

/* Takes the next word off. A list is one word, even with spaces at its commas; so is "10 min". */
static const char *next_word(struct options *options, const char **rest)
{
    static const char *const units[] = {"ms", "s", "m", "min", "h", "d"};
    char word[TEXT_SIZE] = "";
    for (bool more = true; more;) {
        *rest += strspn(*rest, " \t=");
        size_t length = strcspn(*rest, " \t=");
        text_append(word, sizeof word, "%.*s", (int)length, *rest);
        *rest += length + strspn(*rest + length, " \t=");
        more = **rest && (text_ends(word, ",") || **rest == ',');
        for (size_t i = 0; i < COUNT_OF(units) && !word[strspn(word, "0123456789.")]; i++)
            more |= strcspn(*rest, " \t") == strlen(units[i]) && text_starts(*rest, units[i]);
    }
    return word[0] ? options_keep(options, word) : NULL;
}

/* A step's words take the values of the options that they stand for. */
static int read_as(struct options *values, const char *option, const char *text, struct error *error)
{
    return option_set(values, COMMAND_TEST, option_named(option), text, error);
}

static int read_manner(struct plan_step *step, const char *word, const char *value, struct error *error)
{
    struct options values = {0};
    word += strspn(word, "-");
    if (value && strcasecmp(word, "pulse") == 0) {
        int result = read_as(&values, "pulse", value, error);
        step->pulse_ms = values.pulse_ms;
        return result;
    }
    if (!value || strcasecmp(word, "cpus") != 0)
        return fail(error, EINVAL, "\"%s\" is out of place: %s", word, form);
    step->each_core = strcasecmp(value, "each") == 0;
    step->cpus = step->each_core ? NULL : value;
    return step->each_core ? 0 : read_as(&values, "cpus", value, error);
}

static int read_step(struct options *options, struct plan_step *step, const char *line, struct error *error)
{
    const char *colon = strchr(line, ':'), *rest = colon ? colon + 1 : line;
    step->loads = next_word(options, &rest);
    const char *length = next_word(options, &rest);
    if (!length)
        return fail(error, EINVAL, "%s, such as: burn,disk 5m", form);

    struct options values = {0};
    int result = load_names_check(options, step->loads, error);
    if (result == 0)
        result = read_as(&values, "duration", length, error);
    step->settle = values.duration_ms == DURATION_SETTLE;
    step->load_ms = step->settle ? 0 : values.duration_ms;
    for (const char *word; result == 0 && (word = next_word(options, &rest));)
        result = read_manner(step, word, next_word(options, &rest), error);
    if (result < 0)
        return result;

    char name[TEXT_SIZE];
    text_format(name, sizeof name, "%.*s", colon ? (int)(colon - line) : STEP_NAME_SIZE - 1,
                colon ? line : step->loads);
    step->name = options_keep(options, text_clean(text_trim(name)));
    if (!step->name[0] || strlen(step->name) >= STEP_NAME_SIZE)
        return fail(error, EINVAL, "a step's name is 1 to %d bytes, not \"%s\"", STEP_NAME_SIZE - 1, name);
    return 0;
}

int user_plans_add_step(struct options *options, const char *plan_name, const char *line, struct error *error)
{
    size_t at = 0;
    while (at < options->user_plan_count && !text_is(options->user_plans[at].name, plan_name))
        at++;
    if (at == MAX_USER_PLANS)
        return fail(error, EINVAL, "there may be %d plans of your own at most", MAX_USER_PLANS);
    struct plan *plan = &options->user_plans[at];
    if (at == options->user_plan_count) {
        options->user_plan_count++;
        options->user_steps[at] = must_alloc(MAX_PLAN_STEPS, sizeof(struct plan_step));
        *plan = (struct plan){options_keep(options, plan_name), "your own plan", options->user_steps[at]};
    }
    if (plan->step_count == MAX_PLAN_STEPS)
        return fail(error, EINVAL, "a plan may have %d steps at most", MAX_PLAN_STEPS);
    return read_step(options, &options->user_steps[at][plan->step_count++], line, error);
}

const struct plan *user_plans_find(const struct options *options, const char *name, struct error *error)
{
    return plan_find(name, options->user_plans, options->user_plan_count, error);
}
