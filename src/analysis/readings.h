/* The series and facts that analysis needs, looked up once and read for each sample. */
#pragma once

#include <math.h>

#include "analysis/summary.h"
#include "model/model.h"

/* Within this of the throttle temperature, a board is hot enough for heat to explain a lower clock. */
#define HOT_MARGIN_C 5.0

enum { GOVERNOR_RAMP_MS = 1500 }; /* a governor may take this long to reach its full clock */

struct setting {
    double throttle_c, max_mhz;
    bool throttle_assumed;
    double busy_percent;   /* the CPU load from which the board counts as loaded */
    int cpus;              /* online; assumed where that is not said */
    enum answer pc;        /* unknown where the family of the board is */
    bool clock_is_request; /* it comes from cpufreq, which may not see a slow-down */
    bool clock_is_timed;   /* by us, under load */
    bool foreign;          /* another tool's log */
    bool no_undervoltage_detector;
    int64_t interval_ms; /* 0 if it was not said */
    double pulse_ms;     /* of our load; 0 for a steady one */
    int chosen_cpus;     /* that our load is held to; 0 for all */
};

/* Where the latest sample lies in the rhythm of a pulsed load. A steady load is always late and risen. */
struct pulse_moment {
    bool skewed;  /* pulses are shorter than the interval, so most samples are of the time on */
    bool late;    /* near the end of a pulse, or risen */
    bool risen;   /* on for longer than a governor takes */
    double share; /* of the time that its CPU load covers; 0 if that is not known */
};

struct readings {
    struct setting setting;
    struct moment now;
    struct pulse_moment pulse;
    bool extra;
    int64_t samples, first_ms;
    int64_t step_ms; /* since the sample before */
    int64_t span_ms; /* how much of that the sample before stands for: less than all, after a gap */
    int64_t read_ms; /* how much of it counts as read: one usual step, after a hole */
    int64_t usual_step_ms;
    double top_mhz; /* the highest clock so far */
    bool has_cpu_load;
    enum watts_source watts_source;

    struct series_list {
        int *indexes;
        size_t count;
    } disk_reads, disk_writes, timed_clocks;
    int watts_series[WATTS_SENSOR + 1];
};

void series_list_add(struct series_list *list, int index);

void readings_init(struct readings *readings);
void readings_free(struct readings *readings);
void readings_follow_series(struct readings *readings, const struct model *model);
void readings_follow_fact(struct readings *readings, const struct model *model, enum fact_kind kind);

/* Fills `now` from the model's latest sample, but for what is throttled or loaded. */
void readings_take(struct readings *readings, const struct model *model, bool extra);

/* The longest step between two samples that is no hole. */
int64_t readings_reach_ms(const struct readings *readings);

/* model_number_at(), without a call for what is missing, whole or 0, as most readings are. */
static inline double number_at(const struct model *model, int index)
{
    if (index < 0 || !value_known(model->values[index]))
        return NAN;
    int decimals = model->series[index].decimals;
    return decimals && model->values[index] ? value_to_number(model->values[index], decimals)
                                            : (double)model->values[index];
}

static inline double plain_number(const struct model *model, enum role role)
{
    return number_at(model, model->plain_series[role]);
}

static inline value_t plain_value(const struct model *model, enum role role)
{
    int index = model->plain_series[role];
    return index < 0 ? VALUE_ABSENT : model->values[index];
}

static inline bool readings_hot(const struct readings *readings)
{
    return readings->now.temp_c >= readings->setting.throttle_c - HOT_MARGIN_C;
}

/* A log seldom names its machine, but no single-board computer is this fast. */
static inline bool readings_of_pc(const struct readings *readings)
{
    return readings->setting.pc == ANSWER_YES ||
           (readings->setting.pc == ANSWER_UNKNOWN && readings->top_mhz > 3300);
}

/* Throttled now, or at some time since the sample before. */
static inline bool moment_troubled(const struct moment *moment)
{
    return moment_throttled(moment) || moment->brief[CAUSE_HEAT] || moment->brief[CAUSE_UNDERVOLTAGE];
}

static inline double seconds_of(int64_t ms)
{
    return (double)ms / 1000;
}

/* fmax() and fmin() without the call, since they run several times a sample. NAN loses to any number. */
static inline double higher(double kept, double number)
{
    return number > kept || isnan(kept) ? number : kept;
}

static inline double lower(double kept, double number)
{
    return number < kept || isnan(kept) ? number : kept;
}
