/* Rules about USB. Currents are what devices declare; nothing here is a measurement of them. */
#include <math.h>

#include "base/text.h"
#include "findings/rules.h"

enum { FULL_SUPPLY_MA = 5000, SUPERSPEED_MBPS = 5000 };

static enum answer high_limit(const struct inquiry *inquiry)
{
    return model_fact_answer(inquiry->model, FACT_SUPPLY_USB_HIGH_LIMIT, NULL);
}

/* NAN unless the supply claims less than the high limit needs. */
static double weak_supply_a(const struct inquiry *inquiry)
{
    double claimed_ma = model_fact_number(inquiry->model, FACT_SUPPLY_MAX_MA, NULL);
    return claimed_ma > 0 && claimed_ma < FULL_SUPPLY_MA ? claimed_ma / 1000 : NAN;
}

static void say_why_limited(struct finding *finding, const struct inquiry *inquiry)
{
    if (high_limit(inquiry) == ANSWER_NO && supply_is_assumed(inquiry->model))
        finding_say(finding, " because, with no USB-PD offer, the Pi assumes a 3 A supply");
    else if (high_limit(inquiry) == ANSWER_NO && !isnan(weak_supply_a(inquiry)))
        finding_say(finding, " because the supply offers %g A", weak_supply_a(inquiry));
    finding_say(finding, ".");
}

static void advise_more_current(struct finding *finding, const struct inquiry *inquiry)
{
    if (high_limit(inquiry) != ANSWER_NO)
        finding_advise(finding, "Move the hungriest devices to a powered hub.");
    else if (model_fact_number(inquiry->model, FACT_SUPPLY_MAX_MA, NULL) >= FULL_SUPPLY_MA)
        finding_advise(
            finding,
            "The supply claims 5 A: set usb_max_current_enable=1 in config.txt, or use a powered hub.");
    else if (supply_is_assumed(inquiry->model))
        finding_advise(finding, "Use a 5 A supply or a powered hub. If this supply does give 5 A, set "
                                "usb_max_current_enable=1 in config.txt.");
    else
        finding_advise(finding, "Use a 5 A supply or a powered hub.");
}

/* The other boards with this SoC have the setting too, but their limits are not published. */
void rule_usb_limit_low(struct inquiry *inquiry)
{
    if (high_limit(inquiry) != ANSWER_NO ||
        (!text_is(model_fact(inquiry->model, FACT_BOARD_TYPE, NULL), "5") &&
         isnan(model_number(inquiry->model, ROLE_USB_BUDGET, NULL))))
        return;
    struct finding *finding =
        finding_open(inquiry, "The USB ports and the fan share 600 mA instead of 1600 mA");
    say_why_limited(finding, inquiry);
    finding_advise(finding, "That is enough for a keyboard and a mouse, but seldom for a disk. ");
    advise_more_current(finding, inquiry);
}

/* A power HAT or a bench supply may give 5 A and have no way to say so. Only under-voltage tells against it.
 */
static void report_assumed_supply(struct inquiry *inquiry)
{
    const struct cause_tally *undervoltage = &inquiry->summary->causes[CAUSE_UNDERVOLTAGE];
    struct finding *finding = finding_open(
        inquiry, "The high USB limit is forced on. The supply made no USB-PD offer, so the Pi assumes 3 A");
    if (undervoltage->episodes || undervoltage->before_run) {
        finding_say(finding, ", and there has been under-voltage.");
        finding_advise(finding, "Use a 5 A supply, or move USB devices to a powered hub.");
    } else {
        finding->severity = SEVERITY_INFO;
        finding_say(finding, "; it may give more.");
        finding_advise(finding, "Check that it holds with: soaktop test --load burn,disk");
    }
}

void rule_usb_limit_forced(struct inquiry *inquiry)
{
    if (high_limit(inquiry) != ANSWER_YES || isnan(weak_supply_a(inquiry)))
        return;
    if (supply_is_assumed(inquiry->model)) {
        report_assumed_supply(inquiry);
        return;
    }
    finding_advise(
        finding_open(
            inquiry,
            "The high USB limit is forced on, but the supply claims %g A, not the 5 A that it needs.",
            weak_supply_a(inquiry)),
        "Use a 5 A supply, or check that this one holds with: soaktop test --load burn,disk");
}

void rule_usb_over_budget(struct inquiry *inquiry)
{
    double declared = model_number(inquiry->model, ROLE_USB_DECLARED, NULL);
    double budget = model_number(inquiry->model, ROLE_USB_BUDGET, NULL);
    if (!(declared > budget))
        return;
    struct finding *finding = finding_open(
        inquiry, "USB devices declare %.0f mA but the ports are limited to %.0f mA", declared, budget);
    say_why_limited(finding, inquiry);
    advise_more_current(finding, inquiry);
}

void rule_usb_over_current(struct inquiry *inquiry)
{
    double in_run = (double)inquiry->summary->incidents[INCIDENT_USB_OVER_CURRENT].count;
    double count = fmax(model_number(inquiry->model, ROLE_USB_OVER_CURRENT, NULL), in_run);
    bool at_boot = model_fact_answer(inquiry->model, FACT_SUPPLY_USB_BOOT_OVER_CURRENT, NULL) == ANSWER_YES;
    if (count <= 0 && !at_boot)
        return;
    struct finding *finding = finding_open(inquiry, "The USB ports tripped on over-current");
    if (count > 0)
        finding_say(finding, " %s since boot", describe_times(count).text);
    if (in_run > 0) {
        finding->severity = SEVERITY_CRITICAL;
        finding_say(finding, " (%s in this run)", describe_times(in_run).text);
    }
    if (at_boot)
        finding_say(finding, "%s while the board was booting", count > 0 ? ", and" : "");
    finding_say(finding, ".");
    finding_advise(finding, "A device draws more than the ports can give, or has a short circuit. ");
    advise_more_current(finding, inquiry);
}

void rule_usb_disconnect(struct inquiry *inquiry)
{
    const struct summary *summary = inquiry->summary;
    if (!summary->incidents[INCIDENT_USB_DROP].count)
        return;
    struct finding *finding =
        finding_open(inquiry, "Under load, %s.", summary->incidents[INCIDENT_USB_DROP].text);
    if (summary->incidents[INCIDENT_USB_DROP].count > 1)
        finding_say(finding, " There were %lld disconnects in all.",
                    (long long)summary->incidents[INCIDENT_USB_DROP].count);
    finding_advise(finding, "Unless it was unplugged, it is probably short of power. ");
    advise_more_current(finding, inquiry);
}

static bool has_superspeed_port(const struct model *model)
{
    for_each_series (speed, model, ROLE_USB_SPEED)
        if (model_number_of(model, speed) >= SUPERSPEED_MBPS)
            return true;
    return false;
}

void rule_usb_slow_port(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    for_each_fact (able, model, FACT_USB_SUPERSPEED) {
        double speed = model_number(model, ROLE_USB_SPEED, able->instance);
        const char *kind = model_fact(model, FACT_USB_KIND, able->instance);
        bool certain = text_is(able->value, "yes");
        /* Every USB 3 hub has a USB 2 half, which is meant to run at that speed. */
        if ((!certain && !text_is(able->value, "likely")) || !(speed < SUPERSPEED_MBPS) ||
            (kind && text_ends(kind, "hub")))
            continue;
        struct finding *finding =
            finding_open(inquiry, "%s %s a USB 3 device, but runs at %g Mb/s instead of 5000.",
                         inquiry_device(inquiry, FACT_USB_NAME, able->instance).text,
                         certain ? "is" : "looks like", speed);
        if (!certain)
            finding->severity = SEVERITY_INFO;
        if (has_superspeed_port(model)) {
            finding_advise(finding,
                           "Plug it firmly into a USB 3 port, with a USB 3 cable and no USB 2 hub between.");
        } else {
            finding->severity = SEVERITY_INFO;
            finding_advise(finding, "No USB 3 port was found on this board, so it can go no faster here.");
        }
    }
}

void rule_usb_no_uas(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    for_each_fact (driver, model, FACT_USB_DRIVER) {
        const char *port = driver->instance;
        if (!text_is(driver->value, "usb-storage") ||
            model_fact_answer(model, FACT_USB_OFFERS_UAS, port) != ANSWER_YES)
            continue;
        struct finding *finding = finding_open(
            inquiry, "%s offers UAS but runs on usb-storage, which is slower at small reads and writes.",
            inquiry_device(inquiry, FACT_USB_NAME, port).text);
        if (model_fact_answer(model, FACT_USB_UAS_QUIRK, port) == ANSWER_YES) {
            finding->severity = SEVERITY_INFO;
            finding_advise(finding, "usb-storage.quirks turns UAS off for it. Remove that entry, unless the "
                                    "disk is unstable without it.");
        } else if (!has_superspeed_port(model)) {
            finding->severity = SEVERITY_INFO;
            finding_advise(finding, "Many USB 2 controllers cannot do UAS, and then nothing can be done. "
                                    "dmesg gives the kernel's reason.");
        } else {
            finding_advise(finding, "dmesg gives the kernel's reason. Newer firmware for the adapter, or "
                                    "another adapter, may help.");
        }
    }
}
