#include "engine/cutoff.h"

#include <math.h>

#include "base/text.h"

enum { DEFAULT_LIMIT_C = 95, PI_LIMIT_C = 95, AMD_LIMIT_C = 105, UNDER_CRITICAL_C = 3 };

struct cutoff cutoff_new(double asked_c, bool insisted)
{
    return (struct cutoff){
        .asked_c = asked_c, .insisted = insisted, .limit_c = NAN, .silent_since_ms = TIME_UNKNOWN};
}

static bool is_pi(const struct model *model)
{
    return text_is(model_fact(model, FACT_BOARD_FAMILY, NULL), "raspberry-pi");
}

static double limit_for(const struct model *model, double asked_c)
{
    double critical_c = model_fact_number(model, FACT_SOC_CRITICAL_C, NULL);
    double usual_c = model_soc_sensor_is_amd(model) ? AMD_LIMIT_C : DEFAULT_LIMIT_C;
    double limit_c = isnan(critical_c) ? usual_c : critical_c - UNDER_CRITICAL_C;
    if (!isnan(asked_c))
        limit_c = asked_c;
    return is_pi(model) ? fmin(limit_c, PI_LIMIT_C) : limit_c;
}

static const char *caveat(const struct cutoff *cutoff, const struct model *model, char out[ID_SIZE])
{
    double throttle_c = model_fact_number(model, FACT_RUN_THROTTLE_C, NULL);
    if (isnan(throttle_c))
        throttle_c = model_fact_number(model, FACT_SOC_THROTTLE_C, NULL);
    double critical_c = model_fact_number(model, FACT_SOC_CRITICAL_C, NULL);

    if (!cutoff->has_read && cutoff->armed)
        return "the SoC sensor is silent: no load runs without --allow-dead-sensor";
    if (!cutoff->has_read && model_fact(model, FACT_SOC_SENSOR, NULL))
        return "no cut-off for the SoC while its sensor is silent";
    if (!cutoff->has_read)
        return "no cut-off: there is no temperature sensor";
    if (cutoff->asked_c > cutoff->limit_c)
        return text_format(out, ID_SIZE, "cut-off held to %g C, the most for a Pi", cutoff->limit_c);
    if (cutoff->limit_c >= critical_c)
        return text_format(out, ID_SIZE, "the board shuts down at %g C, before the cut-off", critical_c);
    if (cutoff->limit_c <= throttle_c)
        return text_format(out, ID_SIZE, "the cut-off at %g C comes before throttling at %g C: safety wins",
                           cutoff->limit_c, throttle_c);
    return NULL;
}

static void plan(struct cutoff *cutoff, struct stream *stream)
{
    const struct model *model = &stream->model;
    cutoff->limit_c = limit_for(model, cutoff->asked_c);
    if (cutoff->armed)
        stream_fact(stream, FACT_RUN_CUTOFF_C, NULL, "%g", cutoff->limit_c);

    char text[ID_SIZE];
    const char *note = caveat(cutoff, model, text);
    if (model_fact(model, FACT_RUN_SYSROOT, NULL))
        stream_fact(stream, FACT_RUN_CUTOFF_NOTE, NULL, "%s%s%s", note ? note : "", note ? "; " : "",
                    cutoff->armed ? "the cut-off follows the sysroot, not this machine"
                                  : "loads run on this machine, not the sysroot");
    else
        stream_fact(stream, FACT_RUN_CUTOFF_NOTE, NULL, "%s", note ? note : "");
    cutoff->planned = true;
    cutoff->planned_revision = model->revision;
}

void cutoff_observe(struct cutoff *cutoff, struct stream *stream)
{
    const struct model *model = &stream->model;
    bool reads = value_known(model_value(model, ROLE_SOC_TEMP, NULL));
    cutoff->planned &= cutoff->has_read || !reads;
    cutoff->has_read |= reads;
    cutoff->armed = cutoff->has_read || (!cutoff->insisted && model_fact(model, FACT_SOC_SENSOR, NULL));
    if (reads || !cutoff->armed)
        cutoff->silent_since_ms = TIME_UNKNOWN;
    else if (cutoff->silent_since_ms == TIME_UNKNOWN)
        cutoff->silent_since_ms = stream->now_ms;
    if (!cutoff->planned || cutoff->planned_revision != model->revision)
        plan(cutoff, stream);
}

bool cutoff_awaits_sensor(const struct cutoff *cutoff, const struct stream *stream)
{
    return cutoff->silent_since_ms != TIME_UNKNOWN &&
           stream->now_ms - cutoff->silent_since_ms < SENSOR_STALE_MS;
}

/* The zone that stands for the SoC is left to --max-temp, which may be set closer to its trip. */
static bool a_zone_is_too_hot(const struct model *model, char why[TEXT_SIZE])
{
    const char *soc_sensor = model_fact(model, FACT_SOC_SENSOR, NULL);
    for_each_fact (trip, model, FACT_TEMP_SHUTDOWN_C) {
        double temp_c = model_number(model, ROLE_TEMP, trip->instance);
        double shutdown_c = model_fact_number(model, FACT_TEMP_SHUTDOWN_C, trip->instance);
        if (temp_c >= shutdown_c - UNDER_CRITICAL_C && !text_is(trip->instance, soc_sensor)) {
            text_format(why, TEXT_SIZE, "%s is at %.1f C, and shuts the board down at %g C", trip->instance,
                        temp_c, shutdown_c);
            return true;
        }
    }
    return false;
}

const char *cutoff_due(const struct cutoff *cutoff, const struct stream *stream, char why[TEXT_SIZE])
{
    double temp_c = model_number(&stream->model, ROLE_SOC_TEMP, NULL);
    if (temp_c >= cutoff->limit_c) {
        text_format(why, TEXT_SIZE, "%.1f C has reached the limit of %g C", temp_c, cutoff->limit_c);
        return "heat";
    }
    if (a_zone_is_too_hot(&stream->model, why))
        return "heat";
    if (cutoff->silent_since_ms == TIME_UNKNOWN || cutoff_awaits_sensor(cutoff, stream))
        return NULL;
    if (cutoff->has_read)
        text_format(why, TEXT_SIZE, "the SoC sensor has been stale for %d s", SENSOR_STALE_MS / 1000);
    else
        text_copy(why, TEXT_SIZE, "the SoC sensor has never answered");
    return "sensor";
}
