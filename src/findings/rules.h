/* What the rules share. findings.c holds their table; each rules_*.c holds the rules of one topic. */
#pragma once

#include "analysis/ranges.h"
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

/* Opens a finding of the rule being applied, with its evidence. The pointer lasts until the next one. */
struct finding *finding_open(struct inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* Opens one with the first such incident and their count, after `lead`; NULL if there was none. */
struct finding *finding_of_incident(struct inquiry *inquiry, enum incident_kind kind, const char *lead);

/* These append to the evidence and to the advice. */
void finding_say(struct finding *finding, const char *format, ...) PRINTF_LIKE(2, 3);
void finding_advise(struct finding *finding, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds what the run saw of a cause: " It began 40 s after the load started, and lasted 3 min." */
void finding_say_tally(struct finding *finding, const struct inquiry *inquiry, enum cause cause);

/* When a cause that is over was seen: "during this run". */
const char *inquiry_when(const struct inquiry *inquiry, enum cause cause);

/* The name that a fact gives to a device, with its address: "WD SN740 (0001:01:00.0)". */
struct words inquiry_device(const struct inquiry *inquiry, enum fact_kind name, const char *instance);

/* A series' range over a finished run; in a live one, its latest reading as minimum, mean and maximum. */
struct series_range inquiry_range(const struct inquiry *inquiry, const struct series *series);

/* Whether a finding with this code has been opened. NULL is the code of the rule being applied. */
bool inquiry_has(const struct inquiry *inquiry, const char *code);

bool inquiry_on_pi(const struct inquiry *inquiry);
bool inquiry_on_pi5(const struct inquiry *inquiry); /* any board with its SoC */

typedef void rule_fn(struct inquiry *inquiry);

rule_fn rule_heat_now, rule_heat_past, rule_at_throttle_temp, rule_fan_stalled, rule_drive_hot,
    rule_sensor_hot, rule_throttle_unknown, rule_no_soc_sensor;
rule_fn rule_accelerator_throttled;
rule_fn rule_slowed, rule_never_full_speed, rule_under_advertised, rule_turbo_faded, rule_clock_capped,
    rule_overclocked;
rule_fn rule_undervoltage_now, rule_undervoltage_past, rule_soc_over_current, rule_input_low,
    rule_brownout_reset, rule_protective_reset, rule_no_voltage_detector, rule_meter_unread;
rule_fn rule_kernel_panic, rule_watchdog_reset, rule_watchdog_saw_brownout, rule_watchdog_saw_overheating;
rule_fn rule_usb_limit_low, rule_usb_limit_forced, rule_usb_over_budget, rule_usb_over_current,
    rule_usb_disconnect, rule_usb_slow_port, rule_usb_no_uas;
rule_fn rule_score_disturbed, rule_memory_pressure, rule_fs_full, rule_fs_read_only;
rule_fn rule_net_slow_link, rule_net_carrier_lost, rule_net_slowed, rule_net_errors, rule_wifi_weak;
rule_fn rule_drive_throttled, rule_drive_failing, rule_drive_worn, rule_drive_media_errors;
rule_fn rule_pcie_port_limited, rule_pcie_degraded, rule_pcie_errors;
rule_fn rule_logged_undervoltage, rule_logged_heat, rule_logged_over_current, rule_logged_pcie_errors,
    rule_disk_errors, rule_disk_resets, rule_usb_host_dead, rule_device_resets, rule_oom_kill,
    rule_kernel_lockup, rule_kernel_oops, rule_thermal_shutdown, rule_kernel_log_lost;
rule_fn rule_wrong_result, rule_cutoff, rule_load_failed, rule_disk_lost, rule_not_settled, rule_sudden_end,
    rule_ended_without_stop, rule_damaged_lines, rule_dropped_samples;
