/* Rules about heat and cooling. */
#include <ctype.h>
#include <math.h>

#include "analysis/load/speed.h"
#include "base/text.h"
#include "findings/rules.h"
#include "model/hot_zones.h"

static const double FAN_SPIN_UP_S = 3;
static const double FAN_LEAST_DRIVE = 10; /* %: many sound fans do not start below this */
static const double COLD_BY_C = 15;       /* under a trip: well past any hysteresis */

static void advise_cooling(struct finding *finding, const struct inquiry *inquiry)
{
    if (model_next_series(inquiry->model, ROLE_FAN_DRIVE, NULL) ||
        model_next_series(inquiry->model, ROLE_FAN_SPEED, NULL))
        finding_advise(finding,
                       "Check that the fan turns, the vents are clear and the cooler sits flat on the chip.");
    else
        finding_advise(finding,
                       "Improve the cooling: a fan, a larger heatsink, or more air through the case.");
    if (model_fact(inquiry->model, FACT_BOARD_OVERCLOCK, NULL))
        finding_advise(finding, " A milder overclock would also run cooler.");
}

/* Whether the kernel's cooling devices had no reason to act, with the SoC at `temp_c`. A zone beside the
 * SoC's can drive them too. */
static bool too_cold_to_throttle(const struct inquiry *inquiry, double temp_c)
{
    const struct model *model = inquiry->model;
    if (inquiry_on_pi(inquiry) || !model_next_series(model, ROLE_COOLING_STATE, NULL))
        return false;
    for_each_series (sensor, model, ROLE_TEMP)
        if (model_number_of(model, sensor) >
            model_fact_number(model, FACT_TEMP_LIMIT_C, sensor->instance) - COLD_BY_C)
            return false;
    return temp_c <= inquiry->summary->throttle_temp_c - COLD_BY_C;
}

static void advise_on_heat(struct finding *finding, const struct inquiry *inquiry)
{
    if (too_cold_to_throttle(inquiry, inquiry->summary->peak_temp_c))
        finding_advise(
            finding,
            "The SoC is too cool for that, so more cooling will not help: the kernel has failed to release "
            "the CPU, or a program holds it back. Reboot; if it returns, try another kernel.");
    else
        advise_cooling(finding, inquiry);
}

static void say_clock(struct finding *finding, const struct inquiry *inquiry)
{
    double clock_mhz = inquiry->summary->now.clock_mhz;
    double full_mhz = model_fact_number(inquiry->model, FACT_SOC_MAX_MHZ, NULL);
    if (isnan(full_mhz))
        full_mhz = inquiry->summary->full_clock_mhz;
    if (clock_mhz < full_mhz)
        finding_say(finding, ", to %.0f of %.0f MHz", clock_mhz, full_mhz);
}

void rule_heat_now(struct inquiry *inquiry)
{
    const struct moment *now = &inquiry->summary->now;
    if (now->throttled[CAUSE_HEAT] != ANSWER_YES)
        return;
    struct finding *finding = finding_open(inquiry, inquiry->final ? "At the end, heat was slowing the CPU"
                                                                   : "Heat is slowing the CPU");
    say_clock(finding, inquiry);
    if (!isnan(now->temp_c))
        finding_say(finding, ", at %.1f C", now->temp_c);
    finding_say(finding, ".");
    finding_say_tally(finding, inquiry, CAUSE_HEAT);
    advise_on_heat(finding, inquiry);
    if (too_cold_to_throttle(inquiry, now->temp_c) &&
        !too_cold_to_throttle(inquiry, inquiry->summary->peak_temp_c))
        finding_advise(finding,
                       " It has cooled since: if it stays slow, the kernel has failed to release it.");
}

void rule_heat_past(struct inquiry *inquiry)
{
    const struct cause_tally *tally = &inquiry->summary->causes[CAUSE_HEAT];
    if (inquiry->summary->now.throttled[CAUSE_HEAT] == ANSWER_YES || (!tally->episodes && !tally->before_run))
        return;
    struct finding *finding =
        finding_open(inquiry, "Heat slowed the CPU %s.", inquiry_when(inquiry, CAUSE_HEAT));
    finding_say_tally(finding, inquiry, CAUSE_HEAT);
    advise_on_heat(finding, inquiry);
}

void rule_at_throttle_temp(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct cause_tally *tally = &summary->causes[CAUSE_HEAT];
    const struct clock_tally *clock = &summary->speed.worst;
    /* A clock that is only held against its own best may have been throttled from the start. */
    bool ruled_out = summary->coverage.flagged_share[CAUSE_HEAT] > 0 ||
                     (clock->held_s > 0 && !clock->requested && !basis_is_own_best(clock->basis));
    if (ruled_out || tally->episodes || !(summary->peak_temp_c >= summary->throttle_temp_c))
        return;
    struct finding *finding = finding_open(
        inquiry, "The SoC reached %.1f C, and %s to slow down from %g C. Nothing shows whether it did.",
        summary->peak_temp_c, summary->throttle_temp_assumed ? "is assumed" : "starts",
        summary->throttle_temp_c);
    advise_cooling(finding, inquiry);
    if (summary->throttle_temp_assumed) {
        finding->severity = SEVERITY_INFO;
        finding_advise(finding, " If its limit is another, give --throttle-temp.");
    }
}

/* A PC drives its empty fan headers too, and a graphics card stops its fans on purpose. */
static bool still_fans_are_normal(const struct model *model)
{
    const char *family = model_fact(model, FACT_BOARD_FAMILY, NULL);
    if (text_is(family, "intel") || text_is(family, "amd") || text_is(family, "x86"))
        for_each_series (fan, model, ROLE_FAN_SPEED)
            if (model_number_of(model, fan) > 0)
                return true;
    return false;
}

static bool report_stalled_fans(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    double stalled_s = inquiry->summary->fan_stalled_s;
    /* A fan needs a moment to start. One that has never been seen otherwise gets no such allowance. */
    if (stalled_s < fmin(FAN_SPIN_UP_S, inquiry->summary->duration_s))
        return false;

    bool any = false;
    char span[DURATION_TEXT];
    for_each_series (fan, model, ROLE_FAN_SPEED) {
        double drive = model_number(model, ROLE_FAN_DRIVE, fan->instance);
        if (model_number_of(model, fan) != 0 || !(drive >= FAN_LEAST_DRIVE))
            continue;
        struct finding *finding =
            finding_open(inquiry, "The fan %s is driven at %.0f %% but reads 0 rpm", fan->instance, drive);
        if (stalled_s >= FAN_SPIN_UP_S)
            finding_say(finding, ", and has for %s", duration_words(span, stalled_s));
        finding_say(finding, ".");
        finding_advise(finding, "Check its plug, and that nothing blocks the blades. If it does turn, its "
                                "speed wire is not connected.");
        any = true;
    }
    return any;
}

void rule_fan_stalled(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    if (still_fans_are_normal(inquiry->model) || report_stalled_fans(inquiry))
        return;
    /* After a test's cool-down, a dead fan is no longer driven. */
    if (summary->fan_longest_stall_s < FAN_SPIN_UP_S ||
        summary->fan_longest_stall_s <= summary->fan_stalled_s)
        return;
    char span[DURATION_TEXT];
    struct finding *finding = finding_open(inquiry, "A fan was driven but read 0 rpm for %s of this run.",
                                           duration_words(span, summary->fan_longest_stall_s));
    finding->severity = SEVERITY_WARNING;
    finding_advise(finding, "Check its plug, and that nothing blocks the blades.");
}

void rule_drive_hot(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    for_each_fact (sensor, model, FACT_DISK_SENSOR) {
        double temp_c = model_number(model, ROLE_TEMP, sensor->value);
        double limit_c = model_fact_number(model, FACT_TEMP_LIMIT_C, sensor->value);
        double critical_c = model_fact_number(model, FACT_TEMP_CRITICAL_C, sensor->value);
        if (!(temp_c >= fmin(limit_c, critical_c)))
            continue;
        struct finding *finding =
            finding_open(inquiry, "The drive %s is at %.1f C, and its own limit is %.1f C.", sensor->instance,
                         temp_c, fmin(limit_c, critical_c));
        finding_advise(finding, "A hot drive slows itself down. Give it a heatsink or moving air.");
        if (temp_c >= critical_c)
            finding->severity = SEVERITY_CRITICAL;
    }
}

/* The SoC's headline and the drives have rules of their own. */
static bool is_judged_elsewhere(const struct model *model, const struct series *sensor)
{
    for_each_fact (drive, model, FACT_DISK_SENSOR)
        if (text_is(drive->value, sensor->instance))
            return true;
    return text_is(sensor->instance, model_fact(model, FACT_SOC_SENSOR, NULL));
}

void rule_sensor_hot(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    for_each_series (sensor, model, ROLE_TEMP) {
        double temp_c = inquiry_range(inquiry, sensor).max, critical_c = zone_critical_c(model, sensor);
        if (!zone_is_near_critical(model, sensor, temp_c) || is_judged_elsewhere(model, sensor))
            continue;
        bool shuts_down = model_fact_number(model, FACT_TEMP_SHUTDOWN_C, sensor->instance) == critical_c;
        struct finding *finding =
            finding_open(inquiry, "The sensor %s %s %.1f C, and %s %g C.", sensor->instance,
                         inquiry->final ? "reached" : "is at", temp_c,
                         shuts_down ? "shuts the board down at" : "its critical temperature is", critical_c);
        finding_advise(finding, "Ease the work of that part, or cool it: a heatsink, or moving air.");
        if (temp_c >= critical_c)
            finding->severity = SEVERITY_CRITICAL;
    }
}

void rule_throttle_unknown(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct cause_tally *heat = &summary->causes[CAUSE_HEAT];
    bool seen_in_run = !isnan(heat->seconds) || heat->episodes;
    if (!summary->samples || describe_heat(inquiry->model, &summary->now) != ANSWER_UNKNOWN ||
        (inquiry->final && seen_in_run))
        return;

    const char *hint = model_fact(inquiry->model, FACT_THROTTLE_HINT, NULL);
    bool is_import = model_fact(inquiry->model, FACT_FILE_FORMAT, NULL) != NULL;
    const struct clock_tally *clock = &summary->speed.worst;
    struct finding *finding;
    if (summary->now.throttled[CAUSE_UNDERVOLTAGE] != ANSWER_UNKNOWN)
        finding = finding_open(inquiry, "Throttling by heat is unknown: only under-voltage can be read.");
    else if (is_import)
        finding = finding_open(inquiry, "Throttling is unknown: the log has no throttle flags.");
    else
        finding = finding_open(inquiry, "Throttling is unknown: no sign of it can be read, either way.");

    if (!inquiry_on_pi(inquiry) && clock->timed && 1000 * (clock->held_s + clock->low_s) >= LASTING_MS)
        finding_advise(finding, "The timed clock stands in for it: it shows a slow-down, but not its cause.");
    else if (!inquiry_on_pi(inquiry) && (model_next_series(inquiry->model, ROLE_BURN_CLOCK, NULL) ||
                                         model_next_series(inquiry->model, ROLE_CPU_TIMED_CLOCK, NULL)))
        finding_advise(finding, "The timed clock can show it, given half a minute of load: soaktop test");
    else if (hint)
        finding_advise(finding, "%c%s.", toupper((unsigned char)hint[0]), hint + 1);
    else if (is_import)
        finding_advise(finding,
                       "Log the clock and the flags too, or record with: soaktop test --record FILE");
    else
        finding_advise(finding, "The clock is timed under a load: soaktop test");
}

void rule_no_soc_sensor(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    if (!summary->samples || !isnan(summary->now.temp_c) ||
        model_fact(inquiry->model, FACT_FILE_FORMAT, NULL))
        return;
    const char *sensor = model_fact(inquiry->model, FACT_SOC_SENSOR, NULL);
    if (sensor) {
        struct finding *finding =
            finding_open(inquiry, "The SoC's sensor, %s, gives no temperature.", sensor);
        finding->severity = SEVERITY_WARNING;
        finding_advise(finding,
                       "Loads are stopped while it is silent. Look for its driver's errors in dmesg.");
        if (isnan(summary->peak_temp_c))
            finding_advise(finding,
                           " Name another with --soc-sensor, or run unguarded with --allow-dead-sensor.");
    } else if (isnan(summary->peak_temp_c)) {
        finding_advise(
            finding_open(inquiry, "No SoC temperature sensor was found, so loads run with no cut-off."),
            "A virtual machine has none. On real hardware, load the sensor's kernel driver, or name it with "
            "--soc-sensor.");
    }
}
