#include "sampling/headline.h"

#include "base/text.h"

bool headline_picks(const struct record *record)
{
    static const enum role roles[] = {
        ROLE_SOC_TEMP,
        ROLE_SOC_CLOCK,
        ROLE_SOC_CLOCK_REQUESTED,
        ROLE_THROTTLE_HEAT,
        ROLE_THROTTLE_UNDERVOLTAGE,
        ROLE_POWER_METER,
        ROLE_POWER_INPUT,
    };
    static const enum fact_kind facts[] = {
        FACT_SOC_SENSOR,      FACT_SOC_THROTTLE_C, FACT_SOC_CRITICAL_C,
        FACT_FAN_TRIPS_C,     FACT_SOC_MAX_MHZ,    FACT_SOC_CLOCK_SOURCE,
        FACT_THROTTLE_SOURCE, FACT_THROTTLE_HINT,  FACT_POWER_METER_SENSOR,
    };
    for (size_t i = 0; record->type == RECORD_SERIES && i < COUNT_OF(roles); i++)
        if (record->series.role == roles[i])
            return true;
    for (size_t i = 0; record->type == RECORD_FACT && i < COUNT_OF(facts); i++)
        if (record->fact.kind == facts[i])
            return true;
    return false;
}

void headline_begin(struct stream *run)
{
    stream_series(run, ROLE_SOC_TEMP, NULL, NULL);
    stream_series(run, ROLE_SOC_CLOCK_REQUESTED, NULL, NULL);
    stream_series(run, ROLE_THROTTLE_HEAT, NULL, NULL);
    stream_series(run, ROLE_THROTTLE_UNDERVOLTAGE, NULL, NULL);
}

static void set(struct stream *run, enum role role, value_t value)
{
    stream_set_value(run, run->model.plain_series[role], value);
}

/* Takes the value of the first offer, and its declaration too, which says how it was obtained. */
static void take_first(struct offers offers, struct stream *run, enum role role)
{
    for (size_t i = 0; i < offers.count; i++) {
        const struct model *offer = offers.items[i];
        if (!offer_has(offer, role))
            continue;
        if (!offer_has(&run->model, role))
            stream_declare(run, &offer->series[offer->plain_series[role]]);
        set(run, role, model_value(offer, role, NULL));
        return;
    }
    set(run, role, VALUE_ABSENT);
}

/* The same, but later offers stand in while the first is missing. */
static void take_first_known(struct offers offers, struct stream *run, enum role role)
{
    take_first(offers, run, role);
    for (size_t i = 0; i < offers.count; i++) {
        value_t value = model_value(offers.items[i], role, NULL);
        if (value_known(value)) {
            set(run, role, value);
            return;
        }
    }
}

/* One source can show throttling, but it takes all of them to rule it out. */
static value_t heat_flag(struct offers offers)
{
    value_t lowest = 1;
    for (size_t i = 0; i < offers.count; i++) {
        if (!offer_has(offers.items[i], ROLE_THROTTLE_HEAT))
            continue;
        value_t flag = model_value(offers.items[i], ROLE_THROTTLE_HEAT, NULL);
        if (flag == 1)
            return 1;
        lowest = flag < lowest ? flag : lowest;
    }
    return lowest == 1 ? VALUE_ABSENT : lowest;
}

static const char *first_fact(struct offers offers, enum fact_kind kind)
{
    for (size_t i = 0; i < offers.count; i++) {
        const char *value = model_fact(offers.items[i], kind, NULL);
        if (value)
            return value;
    }
    return "";
}

static value_t fastest(const struct model *model, enum role role)
{
    value_t highest = VALUE_ABSENT;
    for_each_series (series, model, role) {
        value_t mhz = model->values[series - model->series];
        highest = mhz > highest ? mhz : highest;
    }
    return highest;
}

static void pick_clock(struct headline *headline, struct offers offers, bool settled, struct stream *run)
{
    take_first(offers, run, ROLE_SOC_CLOCK);
    if (settled)
        stream_series(run, ROLE_SOC_CLOCK, NULL, NULL);
    if (!run->model.load_count || first_fact(offers, FACT_SOC_CLOCK_SOURCE)[0])
        return;
    value_t by_burn = fastest(&run->model, ROLE_BURN_CLOCK),
            timed = fastest(&run->model, ROLE_CPU_TIMED_CLOCK);
    if (value_known(by_burn) || value_known(timed)) {
        set(run, ROLE_SOC_CLOCK, value_known(by_burn) ? by_burn : timed);
        headline->timed_by = value_known(by_burn) ? "burn" : "timed";
    }
}

static void pick_flags(struct offers offers, struct stream *run)
{
    set(run, ROLE_THROTTLE_HEAT, heat_flag(offers));
    take_first_known(offers, run, ROLE_THROTTLE_UNDERVOLTAGE);
    /* Without a detector a clear flag proves nothing. */
    if (model_value(&run->model, ROLE_THROTTLE_UNDERVOLTAGE, NULL) == 0 &&
        model_fact_answer(&run->model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        set(run, ROLE_THROTTLE_UNDERVOLTAGE, VALUE_ABSENT);
}

static const char *throttle_hint(struct offers offers, bool settled, const struct model *run)
{
    const char *offered = first_fact(offers, FACT_THROTTLE_HINT);
    value_t heat = model_value(run, ROLE_THROTTLE_HEAT, NULL);
    if (offered[0] || value_known(heat) || !settled)
        return offered;
    if (heat == VALUE_STALE)
        return "the flags have stopped answering";
    return "no flag, counter or cooling device was found; run a load, under which the real clock is timed";
}

static void say_missing_meter(struct stream *run)
{
    char names[TEXT_SIZE] = "";
    for_each_series (series, &run->model, ROLE_SENSOR_POWER)
        text_append(names, sizeof names, ", %s", series->instance);
    stream_fact(run, FACT_PROBE_PROBLEM, "power", "no such power sensor; this machine has %s",
                names[0] ? names + 2 : "none");
}

static void describe(const struct headline *headline, struct offers offers, bool settled, struct stream *run)
{
    static const enum fact_kind plain[] = {FACT_SOC_MAX_MHZ, FACT_FAN_TRIPS_C, FACT_THROTTLE_SOURCE,
                                           FACT_POWER_METER_SENSOR};
    soc_sensor_describe(&headline->sensor, offers, run);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        stream_fact(run, plain[i], NULL, "%s", first_fact(offers, plain[i]));
    const char *clock_source = first_fact(offers, FACT_SOC_CLOCK_SOURCE);
    stream_fact(run, FACT_SOC_CLOCK_SOURCE, NULL, "%s",
                !clock_source[0] && headline->timed_by ? headline->timed_by : clock_source);
    stream_fact(run, FACT_THROTTLE_HINT, NULL, "%s", throttle_hint(offers, settled, &run->model));
    if (headline->meter && settled && !model_fact(&run->model, FACT_POWER_METER_SENSOR, NULL))
        say_missing_meter(run);
    else
        stream_withdraw(run, FACT_PROBE_PROBLEM, "power");
}

static uint32_t digest(const struct headline *headline, struct offers offers, bool settled,
                       const struct model *run)
{
    value_t heat = model_value(run, ROLE_THROTTLE_HEAT, NULL);
    uint32_t sum = text_hash(headline->sensor.name) + settled +
                   2 * text_hash(headline->timed_by ? headline->timed_by : "") +
                   4 * headline->sensor.has_read + 8 * value_known(heat) + 16 * (heat == VALUE_STALE) +
                   32 * (uint32_t)run->series_count;
    for (size_t i = 0; i < offers.count; i++)
        sum = sum * 16777619U + offers.items[i]->revision;
    return sum;
}

void headline_update(struct headline *headline, struct offers offers, bool settled, struct stream *run)
{
    set(run, ROLE_SOC_TEMP, soc_sensor_choose(&headline->sensor, offers));
    pick_clock(headline, offers, settled, run);
    take_first(offers, run, ROLE_SOC_CLOCK_REQUESTED);
    pick_flags(offers, run);
    take_first(offers, run, ROLE_POWER_METER);
    take_first_known(offers, run, ROLE_POWER_INPUT);

    uint32_t now = digest(headline, offers, settled, &run->model);
    if (now != headline->described)
        describe(headline, offers, settled, run);
    headline->described = now;
}

bool headline_watches(const struct headline *headline, const struct model *offer)
{
    return offer_has(offer, ROLE_THROTTLE_HEAT) || offer_has(offer, ROLE_THROTTLE_UNDERVOLTAGE) ||
           soc_sensor_competes(&headline->sensor, offer);
}
