#include "analysis/readings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/cpu_list.h"

enum {
    DEFAULT_THROTTLE_C = 80,
    AMD_THROTTLE_C = 100,
    DEFAULT_CPUS = 4,
    SHORTEST_GAP_MS = 10000,
    GAP_STEPS = 5,
    LATE_MS = 1500
};

void series_list_add(struct series_list *list, int index)
{
    list->indexes = must_resize(list->indexes, list->count + 1, sizeof *list->indexes);
    list->indexes[list->count++] = index;
}

/* Most of one core, but on a large machine more than its housekeeping. */
static void follow_cpus(struct setting *setting, int cpus)
{
    setting->cpus = cpus ? cpus : DEFAULT_CPUS;
    setting->busy_percent = fmax(80.0 / setting->cpus, 10);
}

void readings_init(struct readings *readings)
{
    *readings = (struct readings){
        .setting = {DEFAULT_THROTTLE_C, NAN, true},
        .now = {TIME_UNKNOWN, NAN, NAN, NAN, NAN, NAN, NAN, NAN},
        .first_ms = TIME_UNKNOWN,
        .top_mhz = NAN,
        .watts_series = {-1, -1, -1, -1},
    };
    follow_cpus(&readings->setting, 0);
}

void readings_free(struct readings *readings)
{
    free(readings->disk_reads.indexes);
    free(readings->disk_writes.indexes);
    free(readings->timed_clocks.indexes);
}

/* Sensors overlap, so they cannot be added. The one that sees most of the board stands for it. */
static int sensor_reach(const struct series *series)
{
    static const char *const widest_first[] = {"VDD_IN", "5V_IN", "psys", "package"};
    for (size_t i = 0; i < COUNT_OF(widest_first); i++)
        if (strcasestr(series->instance, widest_first[i]) || strcasestr(series->label, widest_first[i]))
            return (int)(COUNT_OF(widest_first) - i);
    return 0;
}

void readings_follow_series(struct readings *readings, const struct model *model)
{
    int index = (int)model->series_count - 1;
    const struct series *series = &model->series[index];
    int *sensor = &readings->watts_series[WATTS_SENSOR];

    if (series->role == ROLE_DISK_READ)
        series_list_add(&readings->disk_reads, index);
    else if (series->role == ROLE_DISK_WRITE)
        series_list_add(&readings->disk_writes, index);
    else if (series->role == ROLE_BURN_CLOCK || series->role == ROLE_CPU_TIMED_CLOCK)
        series_list_add(&readings->timed_clocks, index);
    else if (series->role == ROLE_SENSOR_POWER &&
             (*sensor < 0 || sensor_reach(series) > sensor_reach(&model->series[*sensor])))
        *sensor = index;
    readings->watts_series[WATTS_METER] = model->plain_series[ROLE_POWER_METER];
    readings->watts_series[WATTS_ESTIMATE] = model->plain_series[ROLE_POWER_ESTIMATE];
}

static void follow_limit(struct setting *setting, const struct model *model)
{
    double throttle_c = model_fact_number(model, FACT_RUN_THROTTLE_C, NULL);
    if (isnan(throttle_c))
        throttle_c = model_fact_number(model, FACT_SOC_THROTTLE_C, NULL);
    setting->throttle_assumed = isnan(throttle_c);
    double usual_c = model_soc_sensor_is_amd(model) ? AMD_THROTTLE_C : DEFAULT_THROTTLE_C;
    setting->throttle_c = setting->throttle_assumed ? usual_c : throttle_c;
}

static void follow_clock_source(struct setting *setting, const char *source)
{
    setting->clock_is_request = text_is(source, "cpufreq");
    setting->clock_is_timed |= text_is(source, "burn") || text_is(source, "timed");
}

static enum answer is_pc(const char *family)
{
    return !family                                                                        ? ANSWER_UNKNOWN
           : text_is(family, "intel") || text_is(family, "amd") || text_is(family, "x86") ? ANSWER_YES
                                                                                          : ANSWER_NO;
}

void readings_follow_fact(struct readings *readings, const struct model *model, enum fact_kind kind)
{
    struct setting *setting = &readings->setting;
    struct cpu_list online;

    if (kind == FACT_RUN_THROTTLE_C || kind == FACT_SOC_THROTTLE_C || kind == FACT_SOC_SENSOR)
        follow_limit(setting, model);
    else if (kind == FACT_SOC_MAX_MHZ)
        setting->max_mhz = model_fact_number(model, kind, NULL);
    else if (kind == FACT_CPU_ONLINE)
        follow_cpus(setting, cpu_list_parse(&online, model_fact(model, kind, NULL)));
    else if (kind == FACT_RUN_CPUS)
        setting->chosen_cpus = cpu_list_parse(&online, model_fact(model, kind, NULL));
    else if (kind == FACT_RUN_PULSE_MS)
        setting->pulse_ms = higher(0, model_fact_number(model, kind, NULL));
    else if (kind == FACT_BOARD_FAMILY)
        setting->pc = is_pc(model_fact(model, kind, NULL));
    else if (kind == FACT_SOC_CLOCK_SOURCE)
        follow_clock_source(setting, model_fact(model, kind, NULL));
    else if (kind == FACT_FILE_FORMAT || kind == FACT_FILE_ORIGINAL)
        setting->foreign = model_is_foreign(model);
    else if (kind == FACT_BOARD_DETECTS_UNDERVOLTAGE)
        setting->no_undervoltage_detector = model_fact_answer(model, kind, NULL) == ANSWER_NO;
    else if (kind == FACT_RUN_INTERVAL_MS)
        setting->interval_ms = (int64_t)higher(0, model_fact_number(model, kind, NULL));
}

static int64_t usual_step_ms(const struct readings *readings)
{
    return readings->setting.interval_ms ? readings->setting.interval_ms : readings->usual_step_ms;
}

static int64_t longest_span_ms(const struct readings *readings)
{
    int64_t steps_ms = usual_step_ms(readings) * GAP_STEPS;
    return steps_ms > SHORTEST_GAP_MS ? steps_ms : SHORTEST_GAP_MS;
}

/* Our own beat is steady, but other tools' steps vary. */
int64_t readings_reach_ms(const struct readings *readings)
{
    int64_t interval_ms = readings->setting.interval_ms;
    if (!interval_ms || readings->setting.foreign)
        return longest_span_ms(readings);
    return interval_ms + (interval_ms / 2 > LATE_MS ? interval_ms / 2 : LATE_MS);
}

static void take_time(struct readings *readings, int64_t t_ms)
{
    if (!readings->samples++)
        readings->first_ms = readings->now.t_ms = t_ms;
    int64_t step = t_ms - readings->now.t_ms;
    if (!readings->usual_step_ms)
        readings->usual_step_ms = step;

    readings->now.t_ms = t_ms;
    readings->step_ms = step;
    readings->span_ms = step < longest_span_ms(readings) ? step : longest_span_ms(readings);
    readings->read_ms = step <= readings_reach_ms(readings) ? step : usual_step_ms(readings);
    readings->usual_step_ms += (readings->span_ms - readings->usual_step_ms) / 4;
}

static double combine(const struct model *model, const struct series_list *list, bool highest)
{
    double result = NAN;
    for (size_t i = 0; i < list->count; i++) {
        double number = number_at(model, list->indexes[i]);
        if (isnan(result) || (highest && number > result))
            result = number;
        else if (!highest && !isnan(number))
            result += number;
    }
    return result;
}

/* The best source that has ever answered is kept, so that a gap in it is not filled with lesser watts. */
static double take_watts(struct readings *readings, const struct model *model)
{
    for (enum watts_source source = WATTS_METER; source <= WATTS_SENSOR; source++) {
        double watts = number_at(model, readings->watts_series[source]);
        if (!isnan(watts) || source == readings->watts_source) {
            readings->watts_source = source;
            return watts;
        }
    }
    return NAN;
}

static struct pulse_moment take_pulse(const struct setting *setting, const struct model *model)
{
    if (!(setting->pulse_ms > 0) || !model->load_count)
        return (struct pulse_moment){false, true, true, 1};
    double age_ms = plain_number(model, ROLE_PULSE_AGE);
    bool risen = age_ms >= GOVERNOR_RAMP_MS;
    return (struct pulse_moment){setting->pulse_ms < (double)setting->interval_ms,
                                 risen || age_ms >= 0.75 * setting->pulse_ms, risen,
                                 fmin(higher(0, plain_number(model, ROLE_PULSE_SHARE) / 100), 1)};
}

void readings_take(struct readings *readings, const struct model *model, bool extra)
{
    struct moment *now = &readings->now;
    take_time(readings, model->t_ms);
    readings->extra = extra;
    readings->pulse = take_pulse(&readings->setting, model);

    now->temp_c = plain_number(model, ROLE_SOC_TEMP);
    now->clock_mhz = plain_number(model, ROLE_SOC_CLOCK);
    if (!(now->clock_mhz > 0))
        now->clock_mhz = combine(model, &readings->timed_clocks, true);
    now->load_percent = plain_number(model, ROLE_CPU_LOAD);
    now->watts = take_watts(readings, model);
    now->input_v = plain_number(model, ROLE_POWER_INPUT);
    now->disk_read_mbps = combine(model, &readings->disk_reads, false);
    now->disk_write_mbps = combine(model, &readings->disk_writes, false);

    readings->has_cpu_load |= !isnan(now->load_percent);
    readings->top_mhz = higher(readings->top_mhz, now->clock_mhz);
}
