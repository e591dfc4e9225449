/* The checks that only incidents can fail. These say whether any would have been seen. */
#include "verdict/checks.h"

struct ruling check_devices(const struct model *model, const struct summary *summary)
{
    (void)summary;
    bool disks = model_next_fact(model, FACT_DISK_BUS, NULL),
         usb = model_next_fact(model, FACT_USB_NAME, NULL);
    bool links = model_next_series(model, ROLE_PCIE_GEN, NULL);
    if (!disks && !usb && !links)
        return ruling_of(VERDICT_SKIPPED, "no disk or link was watched");
    return ruling_of(
        VERDICT_PASS, "no disk dropped out%s%s", usb || links ? "; no link lost speed" : "",
        model_next_series(model, ROLE_PCIE_UNCORRECTED, NULL) ? "; no PCIe error went uncorrected" : "");
}

struct ruling check_results(const struct model *model, const struct summary *summary)
{
    (void)model;
    if (!summary->load_ran || summary->load_inferred)
        return ruling_of(VERDICT_SKIPPED, "soaktop ran no load");
    return ruling_of(VERDICT_PASS, "no wrong result, failed load or cut-off");
}
