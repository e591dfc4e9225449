#include "verdict/figures.h"

#include <math.h>

#include "base/text.h"

static double samples(const struct figure_source *source)
{
    return (double)source->summary->samples;
}

static double dropped_samples(const struct figure_source *source)
{
    return (double)source->summary->dropped_samples;
}

static double damaged_lines(const struct figure_source *source)
{
    double damaged = model_fact_number(source->model, FACT_FILE_DAMAGED_LINES, NULL);
    return isnan(damaged) ? 0 : damaged;
}

static double load_start_s(const struct figure_source *source)
{
    const struct summary *summary = source->summary;
    if (summary->load_start_ms == TIME_UNKNOWN || !summary->samples)
        return NAN;
    return (double)(summary->load_start_ms - summary->first_ms) / 1000;
}

static double loaded_s(const struct figure_source *source)
{
    return source->summary->load_ran ? source->summary->loaded_s : NAN;
}

bool figures_were_stepped(const struct summary *summary)
{
    for (size_t i = 1; i < summary->step_count; i++)
        if (summary->steps[i].workers <= summary->steps[i - 1].workers)
            return false;
    return !summary->planned && summary->step_count > 1 && summary->steps[0].workers > 0;
}

/* An interruption in the cool-down takes nothing from the steps. */
static bool last_step_was_cut(const struct figure_source *source)
{
    enum { STOPPING_S = 2 };
    const struct summary *summary = source->summary;
    double cooled_s = summary->duration_s - load_start_s(source) - summary->loaded_s;
    return summary->incidents[INCIDENT_CUTOFF].count > 0 || !summary->complete ||
           (summary->interrupted && cooled_s < STOPPING_S);
}

double figure_cores_held(const struct figure_source *source)
{
    const struct summary *summary = source->summary;
    if (!figures_were_stepped(summary) || !source->shows_throttling || summary->speed.never_full.low_s > 0)
        return NAN;
    size_t finished = summary->step_count - last_step_was_cut(source);
    int held = 0;
    for (size_t i = 0;
         i < finished && !summary->steps[i].throttled && !load_step_lost_speed(&summary->steps[i]); i++)
        held = summary->steps[i].workers;
    return held;
}

static double settled_temp_c(const struct figure_source *source)
{
    return source->summary->settled == ANSWER_YES ? source->summary->loaded_temp_c : NAN;
}

/* A count of what could not be seen is not 0. */
static double count_of(const struct figure_source *source, enum incident_kind kind, bool watched)
{
    int64_t count = source->summary->incidents[kind].count;
    return count || watched ? (double)count : NAN;
}

static double cutoffs(const struct figure_source *source)
{
    return count_of(source, INCIDENT_CUTOFF, !model_is_foreign(source->model));
}

static double wrong_results(const struct figure_source *source)
{
    return count_of(source, INCIDENT_WRONG_RESULT, !model_is_foreign(source->model));
}

static double failed_loads(const struct figure_source *source)
{
    return count_of(source, INCIDENT_LOAD_FAILED, !model_is_foreign(source->model));
}

static double usb_over_currents(const struct figure_source *source)
{
    return count_of(source, INCIDENT_USB_OVER_CURRENT,
                    model_next_series(source->model, ROLE_USB_OVER_CURRENT, NULL));
}

static double usb_drops(const struct figure_source *source)
{
    return count_of(source, INCIDENT_USB_DROP, model_next_fact(source->model, FACT_USB_NAME, NULL));
}

static double pcie_errors(const struct figure_source *source)
{
    return count_of(source, INCIDENT_LINK_ERRORS,
                    model_next_series(source->model, ROLE_PCIE_ERRORS, NULL) ||
                        model_next_series(source->model, ROLE_PCIE_PORT_ERRORS, NULL));
}

#define AT(field) .offset = offsetof(struct summary, field)

/* Single readings keep all the decimals that their series has. */
const struct run_figure run_figures[] = {
    {"duration_s", 3, DRIFT_UP, AT(duration_s), .more_is_better = true},
    {"samples", 0, DRIFT_UP, .derive = samples, .more_is_better = true},
    {"dropped_samples", 0, DRIFT_UP, .derive = dropped_samples},
    {"damaged_lines", 0, DRIFT_UP, .derive = damaged_lines},
    {"load_start_s", 3, .derive = load_start_s},
    {"loaded_s", 3, .derive = loaded_s, .more_is_better = true},
    {"cores_held", 0, .derive = figure_cores_held, .more_is_better = true},

    {"ambient_c", 2, DRIFT_ANY, NEED_AMBIENT, AT(ambient_c)},
    {"idle_temp_c", 2, DRIFT_ANY, NEED_TEMP, AT(idle_temp_c)},
    {"peak_temp_c", 3, DRIFT_UP, NEED_TEMP, AT(peak_temp_c)},
    {"loaded_temp_c", 2, DRIFT_ANY, NEED_TEMP, AT(loaded_temp_c)},
    {"settled_temp_c", 2, DRIFT_ANY, NEED_TEMP, .derive = settled_temp_c},
    {"rise_over_ambient_c", 2, DRIFT_ANY, NEED_AMBIENT, AT(rise_over_ambient_c)},
    {"throttle_temp_c", 2, AT(throttle_temp_c), .more_is_better = true},

    {"full_clock_mhz", 0, AT(full_clock_mhz), .more_is_better = true},
    {"lowest_clock_mhz", 0, DRIFT_DOWN, AT(lowest_clock_mhz), .more_is_better = true},
    {"sustained_clock_mhz", 0, AT(sustained_clock_mhz), .more_is_better = true},
    {"speed_lost_percent", 1, AT(speed_lost_percent)},
    {"others_cpu_percent", 1, AT(rivals.others_percent)},
    {"swapped_mb", 3, DRIFT_UP, AT(rivals.swapped_mb)},

    {"idle_power_w", 3, DRIFT_ANY, NEED_WATTS, AT(idle_watts)},
    {"peak_power_w", 3, DRIFT_UP, NEED_WATTS, AT(peak_watts)},
    {"sustained_power_w", 3, DRIFT_ANY, NEED_WATTS, AT(sustained_watts)},
    {"energy_wh", 6, DRIFT_UP, NEED_WATTS, AT(energy_wh)},
    {"lowest_input_v", 3, DRIFT_DOWN, NEED_VOLTS, AT(lowest_input_v), .more_is_better = true},

    {"cutoffs", 0, DRIFT_UP, .derive = cutoffs},
    {"wrong_results", 0, DRIFT_UP, .derive = wrong_results},
    {"failed_loads", 0, DRIFT_UP, .derive = failed_loads},
    {"usb_over_currents", 0, DRIFT_UP, .derive = usb_over_currents},
    {"usb_drops_under_load", 0, DRIFT_UP, .derive = usb_drops},
    {"pcie_errors", 0, DRIFT_UP, .derive = pcie_errors},
};

const size_t run_figure_count = COUNT_OF(run_figures);

const struct run_figure *figure_named(const char *key)
{
    for (size_t i = 0; i < run_figure_count; i++)
        if (text_is(run_figures[i].key, key))
            return &run_figures[i];
    return NULL;
}

double figure_number(const struct run_figure *figure, const struct figure_source *source)
{
    const void *field = (const char *)source->summary + figure->offset;
    double number = figure->derive ? figure->derive(source) : *(const double *)field;
    return value_to_number(value_from_number(number, figure->decimals), figure->decimals);
}
