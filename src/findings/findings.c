#include "findings/findings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "findings/rules.h"

const char *const severity_names[3] = {"info", "warning", "critical"};

struct rule {
    const char *code;       /* public: never rename one */
    enum severity severity; /* a rule may change it where the evidence calls for that */
    rule_fn *apply;
};

/* Findings of equal severity keep this order. */
static const struct rule rules[] = {
    {"ended-without-stop", SEVERITY_WARNING, rule_ended_without_stop},
    {"wrong-result", SEVERITY_CRITICAL, rule_wrong_result},
    {"cutoff", SEVERITY_CRITICAL, rule_cutoff},
    {"disk-lost", SEVERITY_CRITICAL, rule_disk_lost},
    {"thermal-shutdown", SEVERITY_WARNING, rule_thermal_shutdown},
    {"kernel-oops", SEVERITY_WARNING, rule_kernel_oops},
    {"kernel-lockup", SEVERITY_WARNING, rule_kernel_lockup},
    {"disk-errors", SEVERITY_WARNING, rule_disk_errors},
    {"disk-resets", SEVERITY_WARNING, rule_disk_resets},
    {"usb-host-dead", SEVERITY_WARNING, rule_usb_host_dead},
    {"oom-kill", SEVERITY_WARNING, rule_oom_kill},
    {"undervoltage-now", SEVERITY_CRITICAL, rule_undervoltage_now},
    {"heat-now", SEVERITY_CRITICAL, rule_heat_now},
    {"fan-stalled", SEVERITY_CRITICAL, rule_fan_stalled},
    {"fs-read-only", SEVERITY_CRITICAL, rule_fs_read_only},
    {"undervoltage-past", SEVERITY_WARNING, rule_undervoltage_past},
    {"undervoltage-past", SEVERITY_WARNING, rule_logged_undervoltage},
    {"soc-over-current", SEVERITY_WARNING, rule_soc_over_current},
    {"heat-past", SEVERITY_WARNING, rule_heat_past},
    {"heat-past", SEVERITY_WARNING, rule_logged_heat},
    {"slowed", SEVERITY_WARNING, rule_slowed},
    {"never-full-speed", SEVERITY_WARNING, rule_never_full_speed},
    {"load-failed", SEVERITY_WARNING, rule_load_failed},
    {"at-throttle-temp", SEVERITY_WARNING, rule_at_throttle_temp},
    {"sudden-end", SEVERITY_WARNING, rule_sudden_end},
    {"sensor-hot", SEVERITY_WARNING, rule_sensor_hot},
    {"accelerator-throttled", SEVERITY_WARNING, rule_accelerator_throttled},
    {"brownout-reset", SEVERITY_WARNING, rule_brownout_reset},
    {"brownout-reset", SEVERITY_WARNING, rule_watchdog_saw_brownout},
    {"protective-reset", SEVERITY_WARNING, rule_protective_reset},
    {"protective-reset", SEVERITY_WARNING, rule_watchdog_saw_overheating},
    {"kernel-panic", SEVERITY_WARNING, rule_kernel_panic},
    {"input-low", SEVERITY_WARNING, rule_input_low},
    {"usb-over-current", SEVERITY_WARNING, rule_usb_over_current},
    {"usb-over-current", SEVERITY_WARNING, rule_logged_over_current},
    {"usb-disconnect", SEVERITY_WARNING, rule_usb_disconnect},
    {"usb-over-budget", SEVERITY_WARNING, rule_usb_over_budget},
    {"usb-limit-forced", SEVERITY_WARNING, rule_usb_limit_forced},
    {"usb-slow-port", SEVERITY_WARNING, rule_usb_slow_port},
    {"usb-no-uas", SEVERITY_WARNING, rule_usb_no_uas},
    {"pcie-errors", SEVERITY_WARNING, rule_pcie_errors},
    {"pcie-errors", SEVERITY_WARNING, rule_logged_pcie_errors},
    {"pcie-degraded", SEVERITY_WARNING, rule_pcie_degraded},
    {"drive-hot", SEVERITY_WARNING, rule_drive_hot},
    {"drive-throttled", SEVERITY_WARNING, rule_drive_throttled},
    {"drive-failing", SEVERITY_CRITICAL, rule_drive_failing},
    {"drive-worn", SEVERITY_WARNING, rule_drive_worn},
    {"drive-media-errors", SEVERITY_WARNING, rule_drive_media_errors},
    {"memory-pressure", SEVERITY_WARNING, rule_memory_pressure},
    {"fs-full", SEVERITY_WARNING, rule_fs_full},
    {"net-carrier-lost", SEVERITY_WARNING, rule_net_carrier_lost},
    {"net-slowed", SEVERITY_WARNING, rule_net_slowed},
    {"meter-unread", SEVERITY_WARNING, rule_meter_unread},
    {"damaged-lines", SEVERITY_WARNING, rule_damaged_lines},
    {"dropped-samples", SEVERITY_WARNING, rule_dropped_samples},
    {"kernel-log-lost", SEVERITY_WARNING, rule_kernel_log_lost},
    {"throttle-unknown", SEVERITY_INFO, rule_throttle_unknown},
    {"no-soc-sensor", SEVERITY_INFO, rule_no_soc_sensor},
    {"no-voltage-detector", SEVERITY_INFO, rule_no_voltage_detector},
    {"score-disturbed", SEVERITY_INFO, rule_score_disturbed},
    {"not-settled", SEVERITY_INFO, rule_not_settled},
    {"clock-capped", SEVERITY_INFO, rule_clock_capped},
    {"under-advertised", SEVERITY_INFO, rule_under_advertised},
    {"turbo-faded", SEVERITY_INFO, rule_turbo_faded},
    {"overclocked", SEVERITY_INFO, rule_overclocked},
    {"usb-limit-low", SEVERITY_INFO, rule_usb_limit_low},
    {"device-resets", SEVERITY_INFO, rule_device_resets},
    {"watchdog-reset", SEVERITY_INFO, rule_watchdog_reset},
    {"pcie-port-limited", SEVERITY_INFO, rule_pcie_port_limited},
    {"net-slow-link", SEVERITY_INFO, rule_net_slow_link},
    {"net-errors", SEVERITY_INFO, rule_net_errors},
    {"wifi-weak", SEVERITY_INFO, rule_wifi_weak},
};

const char *findings_code(size_t index)
{
    return index < COUNT_OF(rules) ? rules[index].code : NULL;
}

static void append(char *out, size_t size, const char *format, va_list args)
{
    size_t used = strlen(out);
    if ((size_t)vsnprintf(out + used, size - used, format, args) >= size - used)
        text_clean(out); /* the cut may have split a character */
}

struct finding *finding_open(struct inquiry *inquiry, const char *format, ...)
{
    struct findings *findings = inquiry->findings;
    if (findings->count == findings->capacity) {
        findings->capacity = findings->capacity * 2 + 4;
        findings->items = must_resize(findings->items, findings->capacity, sizeof *findings->items);
    }
    struct finding *finding = &findings->items[findings->count++];
    *finding = (struct finding){inquiry->rule->code, inquiry->rule->severity};
    va_list args;
    va_start(args, format);
    append(finding->message, sizeof finding->message, format, args);
    va_end(args);
    return finding;
}

void finding_say(struct finding *finding, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    append(finding->message, sizeof finding->message, format, args);
    va_end(args);
}

void finding_advise(struct finding *finding, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    append(finding->advice, sizeof finding->advice, format, args);
    va_end(args);
}

struct finding *finding_of_incident(struct inquiry *inquiry, enum incident_kind kind, const char *lead)
{
    static const char prefix[] = "cut-off: "; /* which the lead says already */
    const struct incident *incident = &inquiry->summary->incidents[kind];
    if (!incident->count)
        return NULL;
    struct finding *finding =
        finding_open(inquiry, "%s: %s.", lead,
                     incident->text + (text_starts(incident->text, prefix) ? strlen(prefix) : 0));
    if (incident->count > 1)
        finding_say(finding, " It happened %s.", describe_times((double)incident->count).text);
    if (run_goes_by_dates(inquiry->model, inquiry->summary))
        finding_say(finding, " %s was at %s.", incident->count > 1 ? "The first" : "That",
                    describe_day_and_time(inquiry->model, incident->t_ms).text);
    return finding;
}

static void say_who_was_busy(struct finding *finding, const struct onset *onset)
{
    if (onset->busy[0])
        finding_say(finding, " At that time %s.", onset->busy);
}

void finding_say_tally(struct finding *finding, const struct inquiry *inquiry, enum cause cause)
{
    const struct cause_tally *tally = &inquiry->summary->causes[cause];
    const struct onset *first = &tally->first;
    bool from_start = first->t_ms == inquiry->summary->first_ms || first->found_set;
    if (!tally->episodes)
        return;
    if (from_start && !(tally->seconds >= 1)) {
        say_who_was_busy(finding, first);
        return;
    }

    char span[DURATION_TEXT];
    finding_say(finding, " It ");
    if (tally->episodes > 1)
        finding_say(finding, "happened %s, first ", describe_times((double)tally->episodes).text);
    else
        finding_say(finding, from_start ? "was there " : "began ");
    if (from_start)
        finding_say(finding, "at the first reading");
    else if (first->step[0])
        finding_say(finding, "%s into the step \"%s\"", duration_words(span, first->after_load_s),
                    first->step);
    else if (isnan(first->after_load_s) || run_goes_by_dates(inquiry->model, inquiry->summary))
        finding_say(finding, "at %s", describe_when(inquiry->model, inquiry->summary, first->t_ms).text);
    else
        finding_say(finding, "%s after the load started", duration_words(span, first->after_load_s));
    if (cause != CAUSE_UNDERVOLTAGE && !isnan(first->temp_c))
        finding_say(finding, ", at %.1f C", first->temp_c);
    if (tally->seconds >= 0.05)
        finding_say(finding, ", and lasted %s%s", duration_words(span, tally->seconds),
                    tally->episodes > 1 ? " in all" : "");
    else if (first->brief)
        finding_say(finding, ", and was over between two readings");
    finding_say(finding, ".%s",
                first->inferred ? " This is inferred from the clock, not read from a flag." : "");
    say_who_was_busy(finding, first);
}

const char *inquiry_when(const struct inquiry *inquiry, enum cause cause)
{
    if (inquiry->summary->causes[cause].episodes)
        return "during this run";
    return inquiry->final ? "since boot, before this run began" : "at some time since boot";
}

struct words inquiry_device(const struct inquiry *inquiry, enum fact_kind name, const char *instance)
{
    return words_of("%.100s (%.40s)", fact_or(inquiry->model, name, instance, "The device"), instance);
}

struct series_range inquiry_range(const struct inquiry *inquiry, const struct series *series)
{
    double now = model_number_of(inquiry->model, series);
    return inquiry->final ? ranges_of(inquiry->summary->ranges, (int)(series - inquiry->model->series))
                          : (struct series_range){now, now, now};
}

bool inquiry_has(const struct inquiry *inquiry, const char *code)
{
    for (size_t i = 0; i < inquiry->findings->count; i++)
        if (text_is(inquiry->findings->items[i].code, code ? code : inquiry->rule->code))
            return true;
    return false;
}

bool inquiry_on_pi(const struct inquiry *inquiry)
{
    return text_is(model_fact(inquiry->model, FACT_BOARD_FAMILY, NULL), "raspberry-pi");
}

bool inquiry_on_pi5(const struct inquiry *inquiry)
{
    return text_is(model_fact(inquiry->model, FACT_BOARD_SOC, NULL), "BCM2712");
}

/* An insertion sort, since it is stable and the list is short. */
static void sort_by_severity(struct findings *findings)
{
    for (size_t i = 1; i < findings->count; i++) {
        struct finding moving = findings->items[i];
        size_t at = i;
        for (; at > 0 && findings->items[at - 1].severity < moving.severity; at--)
            findings->items[at] = findings->items[at - 1];
        findings->items[at] = moving;
    }
}

void findings_collect(struct findings *findings, const struct model *model, const struct summary *summary,
                      enum findings_scope scope)
{
    struct inquiry inquiry = {model, summary, scope == FINDINGS_FINAL, findings};
    findings->count = 0;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        inquiry.rule = &rules[i];
        rules[i].apply(&inquiry);
    }
    sort_by_severity(findings);
}

void findings_free(struct findings *findings)
{
    free(findings->items);
    *findings = (struct findings){0};
}
