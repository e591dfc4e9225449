/* What the rules share. findings.c holds their table; each rules_*.c holds the checks of one topic. */
#pragma once

#include "findings/describe.h"
#include "findings/findings.h"

/* The least that USB promises of a 5 V supply. A Pi's own flag trips near 4.63 V. */
#define LOW_INPUT_V 4.75

struct inquiry {
    const struct model *model;
    const struct summary *summary;
    bool final; /* the run is over, so "now" is its end */

    struct findings *findings;
    const struct rule *rule;
};

/* Opens a finding of the rule being checked, with its evidence. The pointer lasts until the next one. */
struct finding *finding_open(struct inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* These append to the evidence and to the advice. */
void finding_say(struct finding *finding, const char *format, ...) PRINTF_LIKE(2, 3);
void finding_advise(struct finding *finding, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds what the run saw of a cause: " It began 40 s after the load started, and lasted 3 min." */
void finding_say_tally(struct finding *finding, const struct inquiry *inquiry, enum cause cause);

/* When a cause that is over was seen: "during this run". */
const char *inquiry_when(const struct inquiry *inquiry, enum cause cause);

/* The name that a fact gives to a device, with its address: "WD SN740 (0001:01:00.0)". */
struct words inquiry_device(const struct inquiry *inquiry, enum fact_kind name, const char *instance);

bool inquiry_on_pi(const struct inquiry *inquiry);
bool inquiry_on_pi5(const struct inquiry *inquiry); /* any board with its SoC */

typedef void rule_check(struct inquiry *inquiry);

rule_check check_heat_now, check_heat_past, check_at_throttle_temp, check_fan_stalled, check_drive_hot,
    check_slowed, check_clock_capped, check_overclocked, check_throttle_unknown, check_no_soc_sensor;
rule_check check_undervoltage_now, check_undervoltage_past, check_soc_over_current, check_input_low,
    check_brownout_reset, check_protective_reset, check_no_voltage_detector;
rule_check check_usb_limit_low, check_usb_limit_forced, check_usb_over_budget, check_usb_over_current,
    check_usb_disconnect, check_usb_slow_port, check_usb_no_uas;
rule_check check_pcie_port_limited, check_pcie_degraded, check_pcie_errors;
rule_check check_wrong_result, check_cutoff, check_load_failed, check_not_settled, check_ended_without_stop,
    check_damaged_lines, check_dropped_samples;
