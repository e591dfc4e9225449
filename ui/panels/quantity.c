#include "ui/panels/quantity.h"

#include <math.h>

#include "base/text.h"
#include "ui/panels/fields.h"

/* Where a Raspberry Pi raises its under-voltage flag, give or take 5 %. */
static const double pi_undervoltage_v = 4.63;

static const struct {
    const char *id;
    struct quantity quantity;
} named[] = {
    {"soc.temp", {"Temp", "C", GRADIENT_TEMPERATURE, SCALE_TEMPERATURE, NAN, NAN}},
    {"soc.clock", {"MHz", "", GRADIENT_CLOCK, SCALE_CLOCK, NAN, NAN}},
    {"cpu.load", {"Load", "%", GRADIENT_LOAD, SCALE_FROM_ZERO, 100, NAN}},
    {"cpu.iowait", {"Wait", "%", GRADIENT_DISK, SCALE_FROM_ZERO, 100, NAN, "for I/O"}},
    {"pressure.some[cpu]", {"Wait", "%", GRADIENT_CLOCK, SCALE_FROM_ZERO, 100, NAN, "for a CPU"}},
    {"power", {"Power", "W", GRADIENT_POWER, SCALE_FROM_ZERO, 2, NAN}},
    {"power.input", {"Volts", "", GRADIENT_DISK, SCALE_VOLTS, NAN, NAN}},
    {"memory.used", {"Mem", "MiB", GRADIENT_POWER, SCALE_FROM_ZERO, NAN, NAN}},
    {"disk.read", {"Read", "MB/s", GRADIENT_DISK, SCALE_FROM_ZERO, 1, NAN}},
    {"disk.write", {"Write", "MB/s", GRADIENT_DISK, SCALE_FROM_ZERO, 1, NAN}},
    {"net.rx", {"Net rx", "MB/s", GRADIENT_CLOCK, SCALE_FROM_ZERO, 0.1, NAN}},
    {"net.tx", {"Net tx", "MB/s", GRADIENT_CLOCK, SCALE_FROM_ZERO, 0.1, NAN}},
};

/* Any other series is known by its unit, and says over the plot which it is. */
static struct quantity quantity_of_series(const struct model *model, const char *id)
{
    const struct series *series = series_of_graph(model, id);
    struct quantity quantity = {"", "", GRADIENT_POWER, SCALE_FROM_ZERO, NAN, NAN};
    text_copy(quantity.caption, sizeof quantity.caption, id);
    if (!series)
        return quantity;
    text_clean(text_copy(quantity.name, sizeof quantity.name, series->unit));
    if (text_is(series->unit, "C")) {
        quantity.scale = SCALE_TEMPERATURE;
        quantity.gradient = GRADIENT_TEMPERATURE;
        quantity.limit = model_fact_number(model, FACT_TEMP_LIMIT_C, series->instance);
    } else if (text_is(series->unit, "MHz")) {
        quantity.scale = SCALE_CLOCK;
        quantity.gradient = GRADIENT_CLOCK;
    } else if (text_is(series->unit, "V")) {
        quantity.scale = SCALE_VOLTS;
    } else if (text_is(series->unit, "%")) {
        quantity.gradient = GRADIENT_LOAD;
        quantity.full = 100;
    }
    if (series->role == ROLE_CLUSTER_CLOCK) {
        quantity.full = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, series->instance);
        text_format(quantity.caption, sizeof quantity.caption, "CPUs %s",
                    fact_or(model, FACT_CLUSTER_CPUS, series->instance, series->instance));
    } else if (series->role == ROLE_CPU_LOAD) {
        text_clean(text_format(quantity.name, sizeof quantity.name, "cpu%s", series->instance));
        quantity.unit = "%";
        quantity.caption[0] = '\0';
    } else if (series->role == ROLE_FAN_SPEED) {
        quantity = (struct quantity){"Fan", "rpm", GRADIENT_CLOCK, SCALE_FROM_ZERO, 1000, NAN};
        if (model_next_series(model, ROLE_FAN_SPEED, model_next_series(model, ROLE_FAN_SPEED, NULL)))
            text_copy(quantity.caption, sizeof quantity.caption, series_name(series));
    }
    return quantity;
}

struct quantity quantity_of(const struct watch *watch, const char *id)
{
    const struct model *model = watch->model;
    size_t at = 0;
    while (at < COUNT_OF(named) && !text_is(named[at].id, id))
        at++;
    if (at == COUNT_OF(named))
        return quantity_of_series(model, id);

    struct quantity quantity = named[at].quantity;
    if (quantity.scale == SCALE_TEMPERATURE) {
        quantity.limit = watch->summary.throttle_temp_c;
    } else if (quantity.scale == SCALE_CLOCK) {
        quantity.full = model_fact_number(model, FACT_SOC_MAX_MHZ, NULL);
    } else if (quantity.scale == SCALE_VOLTS) {
        if (text_is(model_fact(model, FACT_BOARD_FAMILY, NULL), "raspberry-pi"))
            quantity.limit = pi_undervoltage_v;
    } else if (text_is(id, "memory.used")) {
        quantity.full = model_number(model, ROLE_MEMORY_TOTAL, NULL);
    } else if (text_is(id, "power") && watch->summary.watts_source == WATTS_ESTIMATE) {
        text_copy(quantity.name, sizeof quantity.name, "~Power");
        quantity.unit = "";
    }
    return quantity;
}

static double round_up(double value)
{
    static const double steps[] = {1, 2, 3, 4, 5, 6, 8, 10, 12, 15};
    double power = value > 0 && value < 1 ? 0.1 : 1;
    while (value > 15 * power)
        power *= 10;
    size_t step = 0;
    while (steps[step] * power < value)
        step++;
    return steps[step] * power;
}

static void scale_temperature(struct plot *plot, double limit_c, struct spread extent)
{
    bool roomy = plot->pen.area.height >= ROOMY_ROWS;
    const double step_c = 5, overshoot_c = roomy ? 0 : 1.5;
    plot->limit_c = colour_limit_c(limit_c);
    plot->low = step_c * floor((extent.min - 1) / step_c);
    plot->high = fmax(step_c * ceil((extent.max - overshoot_c) / step_c), plot->low + 2 * step_c);
    plot->high = fmax(plot->high, limit_c + (roomy ? step_c : 0));
    plot->low = fmin(plot->low, limit_c - step_c);
}

static void scale_clock(struct plot *plot, double full_mhz, struct spread extent)
{
    const double step_mhz = 100, noise = 1.01;
    plot->high = extent.max <= full_mhz * noise ? full_mhz : step_mhz * ceil(extent.max / noise / step_mhz);
    plot->high = fmax(plot->high, step_mhz);
    plot->low = extent.min >= plot->high * 0.4 ? step_mhz * floor(plot->high / 3 / step_mhz) : 0;
}

/* A sag is a few percent, and would not show on a scale from zero. */
static void scale_volts(struct plot *plot, double limit_v, struct spread extent)
{
    const double step_v = 0.1;
    plot->low = step_v * floor(fmin(extent.min, limit_v) / step_v - 0.5);
    plot->high = fmax(step_v * ceil(fmax(extent.max, limit_v) / step_v), plot->low + 3 * step_v);
}

void quantity_scale(struct plot *plot, const struct quantity *quantity, struct spread extent)
{
    if (quantity->scale == SCALE_TEMPERATURE) {
        scale_temperature(plot, quantity->limit, extent);
    } else if (quantity->scale == SCALE_CLOCK) {
        scale_clock(plot, quantity->full, extent);
    } else if (quantity->scale == SCALE_VOLTS) {
        scale_volts(plot, quantity->limit, extent);
    } else {
        plot->high =
            extent.max <= quantity->full && quantity->full > 0 ? quantity->full : round_up(extent.max);
        plot->low = extent.min < 0 ? -round_up(-extent.min) : 0;
    }
}
