#include "model/ceilings.h"

#include <math.h>

#include "base/text.h"

double pcie_ceiling_mbps(double generation, double lanes)
{
    static const double lane_mbps[] = {250, 500, 985, 1969, 3938, 7563};
    if (!(generation >= 1 && generation < 7 && lanes >= 1))
        return NAN;
    return lane_mbps[(int)generation - 1] * lanes;
}

static double usb_ceiling_mbps(double megabits)
{
    if (megabits >= 10000)
        return megabits / 8 * 128 / 132;
    return megabits >= 5000 ? megabits / 10 : megabits / 8;
}

double disk_ceiling_mbps(const struct model *model, const char *disk)
{
    const char *bus = model_fact(model, FACT_DISK_BUS, disk);
    const char *link = model_fact(model, FACT_DISK_LINK, disk);
    if (link && text_is(bus, "pcie"))
        return pcie_ceiling_mbps(model_number(model, ROLE_PCIE_GEN, link),
                                 model_number(model, ROLE_PCIE_WIDTH, link));
    if (link && text_is(bus, "usb"))
        return usb_ceiling_mbps(model_number(model, ROLE_USB_SPEED, link));
    return model_fact_number(model, FACT_DISK_BUS_MBPS, disk);
}

/* The kernel does not tell a memory bus's width. These have 32 bits, at 4267 and 3200 MT/s. */
double memory_ceiling_gbps(const struct model *model)
{
    const char *soc = model_fact(model, FACT_BOARD_SOC, NULL);
    return text_is(soc, "BCM2712") ? 17.1 : text_is(soc, "BCM2711") ? 12.8 : NAN;
}
