#include "analysis/throttle/flags.h"

#include <stdlib.h>

enum { PI_FLAG_MASK = 0xf };

void flags_free(struct flags *flags)
{
    free(flags->counters);
    free(flags->coolers.indexes);
}

void flags_follow_series(struct flags *flags, const struct model *model)
{
    int index = (int)model->series_count - 1;
    enum role role = model->series[index].role;
    if (role == ROLE_COOLING_STATE)
        series_list_add(&flags->coolers, index);
    if (role != ROLE_THROTTLE_HEAT_COUNT && role != ROLE_THROTTLE_POWER_COUNT)
        return;
    flags->counters = must_resize(flags->counters, flags->counter_count + 1, sizeof *flags->counters);
    flags->counters[flags->counter_count++] = (struct counter){
        index, role == ROLE_THROTTLE_HEAT_COUNT ? CAUSE_HEAT : CAUSE_UNDERVOLTAGE, VALUE_ABSENT};
}

/* One yes outweighs any number of noes. */
static void hear(enum answer *answer, bool yes)
{
    if (*answer != ANSWER_YES)
        *answer = yes ? ANSWER_YES : ANSWER_NO;
}

static void hear_value(enum answer *answer, value_t value)
{
    if (value_known(value))
        hear(answer, value > 0);
}

static void take_history(struct flags *flags, unsigned history, bool hot, bool happened[CAUSE_COUNT])
{
    if (!flags->history_known) {
        flags->before_run[CAUSE_HEAT] = pi_flags_show_heat(history);
        flags->before_run[CAUSE_UNDERVOLTAGE] = history & PI_FLAG_UNDERVOLTAGE;
        flags->history = history;
        flags->history_known = true;
    }
    unsigned news = history & ~flags->history;
    flags->history = history;

    /* "Throttled" has two causes. Beside an old under-voltage, only the temperature can tell which. */
    if (news == PI_FLAG_THROTTLED && (history & PI_FLAG_UNDERVOLTAGE) && !hot)
        news |= PI_FLAG_UNDERVOLTAGE;
    happened[CAUSE_HEAT] = pi_flags_show_heat(news);
    happened[CAUSE_UNDERVOLTAGE] = news & PI_FLAG_UNDERVOLTAGE;
}

static void take_pi_word(struct flags *flags, value_t word, const struct readings *readings,
                         enum answer now[CAUSE_COUNT], bool happened[CAUSE_COUNT])
{
    unsigned current = (unsigned)word & PI_FLAG_MASK;
    unsigned history = ((unsigned)word >> PI_FLAG_HISTORY_SHIFT) & PI_FLAG_MASK;
    bool undervoltage = current & PI_FLAG_UNDERVOLTAGE;

    hear(&now[CAUSE_HEAT], pi_flags_show_heat(current));
    if (undervoltage || !readings->setting.no_undervoltage_detector)
        hear(&now[CAUSE_UNDERVOLTAGE], undervoltage);
    take_history(flags, history, readings_hot(readings) && !undervoltage, happened);
    flags->clean_since_boot = !history && !current;
}

/* A counter that stands still rules heat out only if it is the kernel's own, and no probe gives the flag. */
static void take_counters(struct flags *flags, const struct model *model, enum answer now[CAUSE_COUNT],
                          bool happened[CAUSE_COUNT])
{
    for (size_t i = 0; i < flags->counter_count; i++) {
        struct counter *counter = &flags->counters[i];
        value_t count = model->values[counter->index];
        if (!value_known(count))
            continue;
        bool rose = value_known(counter->last) && count > counter->last;
        counter->last = count;
        happened[counter->cause] |= rose;
        if (counter->cause != CAUSE_HEAT)
            flags->over_current |= rose;
        else if (model->series[counter->index].origin == ORIGIN_INFERRED)
            flags->inferred |= rose;
        else if (model->plain_series[ROLE_THROTTLE_HEAT] < 0)
            hear(&now[CAUSE_HEAT], false);
    }
}

void flags_take(struct flags *flags, const struct model *model, struct readings *readings)
{
    enum answer now[CAUSE_COUNT] = {ANSWER_UNKNOWN};
    bool happened[CAUSE_COUNT] = {false};
    flags->clean_since_boot = flags->over_current = flags->inferred = false;

    hear_value(&now[CAUSE_HEAT], plain_value(model, ROLE_THROTTLE_HEAT));
    hear_value(&now[CAUSE_UNDERVOLTAGE], plain_value(model, ROLE_THROTTLE_UNDERVOLTAGE));
    value_t word = plain_value(model, ROLE_THROTTLE_RAW);
    if (value_known(word))
        take_pi_word(flags, word, readings, now, happened);
    /* A probe that gives the flag has weighed the cooling devices already. */
    if (model->plain_series[ROLE_THROTTLE_HEAT] < 0)
        for (size_t i = 0; i < flags->coolers.count; i++)
            hear_value(&now[CAUSE_HEAT], model->values[flags->coolers.indexes[i]]);
    take_counters(flags, model, now, happened);

    struct moment *moment = &readings->now;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        moment->brief[cause] =
            happened[cause] && now[cause] != ANSWER_YES && moment->throttled[cause] != ANSWER_YES;
        moment->throttled[cause] = now[cause];
    }
}
