/* The checks that only incidents can fail. These say whether any would have been seen. */
#include "analysis/ranges.h"
#include "verdict/checks.h"

static bool knew_a_network_speed(const struct model *model, const struct summary *summary)
{
    for_each_series (speed, model, ROLE_NET_SPEED)
        if (ranges_of(summary->ranges, (int)(speed - model->series)).max > 0)
            return true;
    return false;
}

struct ruling check_devices(const struct model *model, const struct summary *summary)
{
    long long lost = summary->incidents[INCIDENT_OF_KERNEL(KERNEL_LOST)].count;
    if (lost)
        return ruling_of(VERDICT_UNKNOWN, "the kernel overwrote %lld of its messages before they were read",
                         lost);
    if (model_fact(model, FACT_KERNEL_BEHIND, NULL))
        return ruling_of(VERDICT_UNKNOWN, "the kernel logged more messages than could be read");
    bool disks = model_next_fact(model, FACT_DISK_BUS, NULL),
         usb = model_next_fact(model, FACT_USB_NAME, NULL);
    bool links = model_next_series(model, ROLE_PCIE_GEN, NULL);
    bool ethernet = knew_a_network_speed(model, summary);
    if (!disks && !usb && !links)
        return ethernet ? ruling_of(VERDICT_PASS, "no Ethernet link slowed under load; no disk was watched")
                        : ruling_of(VERDICT_SKIPPED, "no disk or link was watched");
    struct ruling ruling = ruling_of(
        VERDICT_PASS, "no disk dropped out%s%s", usb || links ? "; no disk's link lost speed" : "",
        model_next_series(model, ROLE_PCIE_UNCORRECTED, NULL) ? "; no PCIe error went uncorrected" : "");
    if (ethernet)
        ruling_add(&ruling, "; no Ethernet link slowed under load");
    if (value_known(model_value(model, ROLE_KERNEL_MESSAGES, NULL)))
        ruling_add(&ruling, "; the kernel logged no disk error or reset");
    else if (model_fact(model, FACT_PROBE_PROBLEM, "kernel-log"))
        ruling_add(&ruling, "; the kernel's log could not be read");
    return ruling;
}

struct ruling check_results(const struct model *model, const struct summary *summary)
{
    if (!summary->load_ran || summary->load_inferred)
        return ruling_of(VERDICT_SKIPPED, "soaktop ran no load");
    const struct fact *unchecked = model_next_fact(model, FACT_LOAD_UNCHECKED, NULL);
    if (unchecked)
        return ruling_of(VERDICT_UNKNOWN, "%s", unchecked->value);
    return ruling_of(VERDICT_PASS, "no wrong result, failed load or cut-off");
}
