/* Rules about the clock. */

#include "base/text.h"
#include "findings/describe_speed.h"
#include "findings/rules.h"

#define NOTABLE_SHARE 0.98
#define FADED_SHARE 0.9

void rule_slowed(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    struct finding *finding = finding_of_incident(inquiry, INCIDENT_CPU_OFFLINE, "The board was slowed");
    if (finding)
        finding_advise(finding, "Some kernels take CPUs offline when they are hot. Otherwise, look for a "
                                "service that saves power that way.");
    finding = finding_of_incident(inquiry, INCIDENT_CLOCK_CAP, "The CPU was slowed");
    if (finding) {
        finding_advise(finding, "Something lowers scaling_max_freq, most likely as the board warms: look for "
                                "thermald or a vendor's service, and improve the cooling.");
        return;
    }
    if (!summary->causes[CAUSE_UNKNOWN].episodes)
        return;
    finding = finding_open(inquiry, "The CPU was slowed, cause unknown");
    if (summary->lowest_clock_mhz < summary->full_clock_mhz)
        finding_say(finding, ": its clock fell to %.0f of %.0f MHz under load", summary->lowest_clock_mhz,
                    summary->full_clock_mhz);
    finding_say(finding, ".");
    finding_say_tally(finding, inquiry, CAUSE_UNKNOWN);
    finding_advise(finding, "Run it again with more cooling. If nothing changes, look for a power or current "
                            "limit in the firmware or the vendor's kernel.");
}

static bool governor_saves_power(const struct model *model)
{
    for_each_fact (governor, model, FACT_CLUSTER_GOVERNOR)
        if (text_is(governor->value, "powersave") || text_is(governor->value, "userspace"))
            return true;
    return false;
}

void rule_never_full_speed(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct clock_tally *clock = &summary->speed.never_full;
    if (!(clock->low_s > 0))
        return;
    struct finding *finding = finding_open(inquiry, "The CPU never ran at full speed: under load %s.",
                                           describe_never_full(clock).text);
    if (summary->first_throttle.t_ms != TIME_UNKNOWN)
        finding_advise(finding, "Mend the throttling first, and test again.");
    else if (!basis_is_of_pc(clock->basis) && governor_saves_power(inquiry->model))
        finding_advise(finding,
                       "The governor holds the clock down. Choose ondemand, schedutil or performance.");
    else if (summary->peak_temp_c >= summary->throttle_temp_c)
        finding_advise(finding,
                       "It was hot enough to be throttled from the start. Let it cool, and test again.");
    else if (model_fact(inquiry->model, FACT_BOARD_OVERCLOCK, NULL))
        finding_advise(finding,
                       "The overclock never ran, so this run does not prove it. Check config.txt, and "
                       "the kernel's scaling_max_freq.");
    else
        finding_advise(finding,
                       "Look at the governor and scaling_max_freq, then for a power profile or a limit "
                       "in the firmware.");
}

void rule_under_advertised(struct inquiry *inquiry)
{
    const struct clock_tally *clock = &inquiry->summary->speed.under_advertised;
    if (clock->target_mhz < NOTABLE_SHARE * clock->top_mhz)
        finding_advise(finding_open(inquiry,
                                    "Even when cold, %s ran at %.0f MHz, though %.0f MHz is advertised.",
                                    clock->cpus[0] ? describe_cpus(clock->cpus).text : "the CPU",
                                    clock->target_mhz, clock->top_mhz),
                       "That is normal for this chip, so its speed is judged against the cold clock.");
}

void rule_turbo_faded(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    const struct clock_tally *clock = &summary->speed.worst;
    if (basis_is_of_pc(clock->basis) && clock->lately_mhz < FADED_SHARE * clock->highest_mhz &&
        clock->lately_mhz >= clock->target_mhz && summary->first_throttle.t_ms == TIME_UNKNOWN)
        finding_advise(finding_open(inquiry,
                                    "The turbo clock faded from %.0f to %.0f MHz, and stayed above %s.",
                                    clock->highest_mhz, clock->lately_mhz, describe_target(clock).text),
                       "That is no fault: turbo lasts only while heat and power allow.");
}

void rule_clock_capped(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    if (inquiry->summary->now.throttled[CAUSE_HEAT] == ANSWER_YES)
        return;
    for_each_series (cap, model, ROLE_CLUSTER_CLOCK_CAP) {
        double cap_mhz = model_number_of(model, cap);
        double max_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cap->instance);
        const char *cpus = fact_or(model, FACT_CLUSTER_CPUS, cap->instance, cap->instance);
        if (!(cap_mhz < 0.98 * max_mhz))
            continue;
        struct finding *finding = finding_open(inquiry, "The kernel holds %s to %.0f of %.0f MHz.",
                                               describe_cpus(cpus).text, cap_mhz, max_mhz);
        finding_advise(
            finding,
            "If that is not meant, look for a power profile or a service that lowers scaling_max_freq.");
    }
}

void rule_overclocked(struct inquiry *inquiry)
{
    const char *overclock = model_fact(inquiry->model, FACT_BOARD_OVERCLOCK, NULL);
    if (!overclock)
        return;
    const struct summary *summary = inquiry->summary;
    struct finding *finding = finding_open(inquiry, "The board is overclocked: %s.", overclock);
    if (summary->incidents[INCIDENT_WRONG_RESULT].count)
        finding_advise(finding, "It gave a wrong result, so lower the clock.");
    else if (text_is(model_fact(inquiry->model, FACT_RUN_PLAN, NULL), "stability"))
        finding_advise(finding,
                       "This is the test for it: only a pass speaks for the overclock, and only in a "
                       "room no warmer than this one.");
    else
        finding_advise(finding, "Check that it computes correctly with: soaktop test --plan stability");
}
