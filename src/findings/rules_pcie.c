/* Rules about PCIe links. link.c judges them. */
#include <ctype.h>
#include <math.h>

#include "base/text.h"
#include "findings/link.h"
#include "findings/rules.h"
#include "model/ceilings.h"

static struct words lanes_words(struct lanes lanes)
{
    return describe_lanes(lanes.gen, lanes.width);
}

static struct finding *open_about_link(struct inquiry *inquiry, const char *address, const struct link *link)
{
    struct finding *finding =
        finding_open(inquiry, "%s runs at %s", inquiry_device(inquiry, FACT_PCIE_NAME, address).text,
                     lanes_words(link->now).text);
    double ceiling = pcie_ceiling_mbps(link->now.gen, link->now.width);
    if (!isnan(ceiling))
        finding_say(finding, " (up to %.0f MB/s)", ceiling);
    return finding;
}

static bool is_onboard(const struct inquiry *inquiry, const char *address)
{
    return text_is(model_fact(inquiry->model, FACT_PCIE_KIND, address), "onboard");
}

/* A service runs for months, and must not warn of one fall for ever. */
static bool fell_in_run(const struct inquiry *inquiry, const char *address)
{
    return inquiry->final && text_is(inquiry->summary->incidents[INCIDENT_LINK_FALL].subject, address);
}

void rule_pcie_port_limited(struct inquiry *inquiry)
{
    for_each_series (series, inquiry->model, ROLE_PCIE_GEN) {
        const char *address = series->instance;
        struct link link = link_judge(inquiry->model, address);
        if (link.state != LINK_PORT_LIMITED || is_onboard(inquiry, address) ||
            fell_in_run(inquiry, address) || !link_is_first_function(inquiry->model, address))
            continue;
        struct finding *finding = open_about_link(inquiry, address, &link);
        finding_say(finding, ", limited by the port. The device could do %s.", lanes_words(link.device).text);
        bool troubled = link_errors(inquiry->model, address) > 0;
        finding_advise(finding, troubled ? "That limit is no fault." : "The link is healthy.");
        if (!inquiry_on_pi5(inquiry))
            finding_advise(finding, " Only a faster or wider port would raise it.");
        else if (link.now.gen >= 3)
            finding_advise(
                finding,
                " Gen 3 is on, and is uncertified on this board: watch the error count under a disk load.");
        else if (link.device.gen >= 3)
            finding_advise(finding, " dtparam=pciex1_gen=3 in config.txt gives Gen 3, which is uncertified: "
                                    "watch the error count if you try it.");
    }
}

static void advise_signal(struct finding *finding, const struct inquiry *inquiry, const char *address,
                          const struct link *link)
{
    if (is_onboard(inquiry, address)) {
        finding_advise(finding,
                       "This device is part of the board. Check the supply, and update the firmware.");
        return;
    }
    finding_advise(finding, "With the power off, reseat the device and any ribbon cable or riser.");
    if (inquiry_on_pi5(inquiry) && fmax(link->now.gen, link->expected.gen) >= 3)
        finding_advise(finding,
                       " Gen 3 is uncertified on this board: if this stays, remove dtparam=pciex1_gen=3.");
}

static void report_fall(struct inquiry *inquiry, const char *address, const struct link *link)
{
    const char *text = inquiry->summary->incidents[INCIDENT_LINK_FALL].text;
    struct finding *finding = finding_open(inquiry, "%c%s during this run.", toupper(text[0]), text + 1);
    advise_signal(finding, inquiry, address, link);
}

void rule_pcie_degraded(struct inquiry *inquiry)
{
    for_each_series (series, inquiry->model, ROLE_PCIE_GEN) {
        const char *address = series->instance;
        struct link link = link_judge(inquiry->model, address);
        if (link.state != LINK_DEGRADED && fell_in_run(inquiry, address))
            report_fall(inquiry, address, &link);
        if (link.state != LINK_DEGRADED || !link_is_first_function(inquiry->model, address))
            continue;
        struct finding *finding = open_about_link(inquiry, address, &link);
        finding_say(finding, ", though both ends can do %s.", lanes_words(link.expected).text);
        advise_signal(finding, inquiry, address, &link);
        if (link.now.width < link.expected.width && !is_onboard(inquiry, address))
            finding_advise(finding, " Some slots and adapters wire fewer lanes than their port has.");
    }
}

static bool report_errors(struct inquiry *inquiry, const char *address)
{
    const struct model *model = inquiry->model;
    double device = model_number(model, ROLE_PCIE_ERRORS, address);
    double port =
        link_is_first_function(model, address) ? model_number(model, ROLE_PCIE_PORT_ERRORS, address) : NAN;
    double uncorrected = model_number(model, ROLE_PCIE_UNCORRECTED, address);
    if (!(device > 0 || port > 0))
        return false;

    struct finding *finding = finding_open(inquiry, "The link of %s has had %s since boot:",
                                           inquiry_device(inquiry, FACT_PCIE_NAME, address).text,
                                           describe_link_errors(model, address).text);
    if (device > 0)
        finding_say(finding, " %.0f at the device%s", device, port > 0 ? " and" : "");
    if (port > 0)
        finding_say(finding, " %.0f at the port", port);
    if (uncorrected > 0) {
        finding->severity = SEVERITY_CRITICAL;
        finding_say(finding, ", %.0f of them not corrected", uncorrected);
    } else if (uncorrected == 0) {
        finding_say(finding, ", all corrected");
    }
    finding_say(finding, ".");
    /* Counts are filed under a port only when nothing is behind it. */
    if (text_is(model_fact(model, FACT_PCIE_KIND, address), "bridge") &&
        !model_fact(model, FACT_PCIE_MAX_GEN, address))
        finding_say(finding, " No device answers on this port, so it may have dropped off the bus.");

    struct link link = link_judge(model, address);
    const char *aspm = model_fact(model, FACT_PCIE_ASPM, address);
    advise_signal(finding, inquiry, address, &link);
    if (aspm && !text_is(aspm, "off"))
        finding_advise(finding, " ASPM is on: pcie_aspm=off on the kernel's command line may help.");
    return true;
}

void rule_pcie_errors(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    bool reported = false;
    for_each_fact (device, model, FACT_PCIE_NAME)
        reported |= report_errors(inquiry, device->instance);

    /* A device that fell off the bus took its counters with it. */
    if (!reported && inquiry->summary->incidents[INCIDENT_LINK_ERRORS].count > 0)
        finding_advise(
            finding_open(inquiry,
                         "PCIe error counts rose by %lld in this run, on a link that can no longer be read.",
                         (long long)inquiry->summary->incidents[INCIDENT_LINK_ERRORS].count),
            "With the power off, reseat the device and any ribbon cable or riser.");
}
