#include "simulator/inventory.h"

#include "base/text.h"
#include "simulator/physics.h"

#define NVME "0001:01:00.0"
#define RP1 "0002:01:00.0"
#define HEADER_CHIP "pinctrl-rp1"

struct fact_row {
    enum fact_kind kind;
    const char *instance, *value;
};

static const struct fact_row board_facts[] = {
    {FACT_BOARD_MODEL, NULL, "Raspberry Pi 5 Model B Rev 1.0"},
    {FACT_BOARD_FAMILY, NULL, "raspberry-pi"},
    {FACT_BOARD_SOC, NULL, "BCM2712"},
    {FACT_BOARD_REVISION, NULL, "d04170"},
    {FACT_BOARD_TYPE, NULL, "5"},
    {FACT_BOARD_RAM, NULL, "8GB"},
    {FACT_BOARD_FIRMWARE, NULL, "simulated"},
    {FACT_BOARD_OS, NULL, "simulated"},
    {FACT_BOARD_ARCH, NULL, "aarch64"},
    {FACT_CPU_CORES, NULL, "4 x Cortex-A76"},
    {FACT_BOARD_KERNEL, NULL, "simulated"},
    {FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL, "yes"},
    {FACT_CPU_ONLINE, NULL, "0-3"},
    {FACT_CLUSTER_CPUS, "0", "0-3"},
    {FACT_CLUSTER_GOVERNOR, "0", "ondemand"},
    {FACT_SOC_CLOCK_SOURCE, NULL, "firmware"},
    {FACT_SOC_SENSOR, NULL, SIM_SOC_SENSOR},
    {FACT_SOC_CRITICAL_C, NULL, "110"},
    {FACT_TEMP_CRITICAL_C, SIM_SOC_SENSOR, "110"},
    {FACT_TEMP_LIMIT_C, SIM_NVME_SENSOR, "82"},
    {FACT_TEMP_CRITICAL_C, SIM_NVME_SENSOR, "85"},
    {FACT_THROTTLE_SOURCE, NULL, "simulated firmware"},
    {FACT_POWER_METER_SENSOR, NULL, "simulated wall meter"},
    {FACT_SUPPLY_MAX_MA, NULL, "3000"},
    {FACT_SUPPLY_OFFERS, NULL, "none"},
    {FACT_SUPPLY_USB_BOOT_OVER_CURRENT, NULL, "no"},
    {FACT_SUPPLY_LAST_RESET, NULL, "none"},
    {FACT_BOOT_START, NULL, "cold"},
    {FACT_PCIE_ASPM_POLICY, NULL, "default"},
    {FACT_DISK_BUS, "nvme0n1", "pcie"},
    {FACT_DISK_LINK, "nvme0n1", NVME},
    {FACT_DISK_MODEL, "nvme0n1", "WD SN740"},
    {FACT_DISK_SIZE_GB, "nvme0n1", "256"},
    {FACT_DISK_SENSOR, "nvme0n1", SIM_NVME_SENSOR},
    {FACT_DISK_BUS, "mmcblk0", "sd"},
    {FACT_DISK_MODEL, "mmcblk0", "SN64G"},
    {FACT_DISK_SIZE_GB, "mmcblk0", "64"},
    {FACT_DISK_MAKER, "mmcblk0", "SanDisk"},
    {FACT_DISK_CLASS, "mmcblk0", "A2"},
    {FACT_DISK_BUS_MODE, "mmcblk0", "SDR104"},
    {FACT_DISK_BUS_MBPS, "mmcblk0", "104"},
    {FACT_GPIO_HEADER, NULL, HEADER_CHIP},
    {FACT_GPIO_CHIP, HEADER_CHIP, "gpiochip0"},
    {FACT_GPIO_LINES, HEADER_CHIP, "54"},
    {FACT_GPIO_USER, HEADER_CHIP ":7", "spi0 CS1"},
    {FACT_GPIO_USER, HEADER_CHIP ":8", "spi0 CS0"},
};

static const struct fact_row usb_ssd_facts[] = {
    {FACT_USB_SUPERSPEED, "2-1", "yes"}, {FACT_USB_DRIVER, "2-1", "uas"},
    {FACT_USB_OFFERS_UAS, "2-1", "yes"}, {FACT_DISK_BUS, "sda", "usb"},
    {FACT_DISK_LINK, "sda", "2-1"},      {FACT_DISK_MODEL, "sda", "Portable SSD"},
    {FACT_DISK_SIZE_GB, "sda", "500"},
};

static const struct link {
    const char *address, *port, *name, *id, *kind;
    int gen, width, max_gen, max_width;
} links[] = {
    {NVME, "0001:00:00.0", "WD SN740", "15b7:5017", "storage", 2, 1, 4, 4},
    {RP1, "0002:00:00.0", "RP1 I/O controller", "1de4:0001", "onboard", 2, 4, 2, 4},
};

static const struct usb_device {
    const char *port, *name, *id, *kind;
    double mbps;
    int declared_ma; /* 0 for a root hub */
} usb_devices[] = {
    {"usb1", "xHCI Host Controller", "1d6b:0002", "root-hub", 480, 0},
    {"1-1", "USB Keyboard", "04d9:0006", "device", 1.5, 100},
    {"usb2", "xHCI Host Controller", "1d6b:0003", "root-hub", 5000, 0},
    {"2-1", "Portable SSD", "152d:0583", "storage", 5000, 896},
    {"usb3", "xHCI Host Controller", "1d6b:0002", "root-hub", 480, 0},
    {"3-1", "USB Camera", "0c45:6366", "device", 480, 296},
    {"usb4", "xHCI Host Controller", "1d6b:0003", "root-hub", 5000, 0},
};

static void tell_rows(struct stream *stream, const struct fact_row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        stream_fact(stream, rows[i].kind, rows[i].instance, "%s", rows[i].value);
}

static void tell_link(struct stream *stream, const struct link *link)
{
    const struct fact_row rows[] = {
        {FACT_PCIE_NAME, link->port, "BCM2712 PCIe Bridge"},
        {FACT_PCIE_ID, link->port, "14e4:2712"},
        {FACT_PCIE_KIND, link->port, "bridge"},
        {FACT_PCIE_NAME, link->address, link->name},
        {FACT_PCIE_ID, link->address, link->id},
        {FACT_PCIE_KIND, link->address, link->kind},
        {FACT_PCIE_PORT, link->address, link->port},
        {FACT_PCIE_ASPM, link->address, "L1"},
    };
    tell_rows(stream, rows, COUNT_OF(rows));
    stream_fact(stream, FACT_PCIE_MAX_GEN, link->address, "%d", link->max_gen);
    stream_fact(stream, FACT_PCIE_MAX_WIDTH, link->address, "%d", link->max_width);
    stream_fact(stream, FACT_PCIE_PORT_MAX_GEN, link->address, "%d", link->gen);
    stream_fact(stream, FACT_PCIE_PORT_MAX_WIDTH, link->address, "%d", link->width);
    stream_put(stream, ROLE_PCIE_GEN, link->address, link->gen);
    stream_put(stream, ROLE_PCIE_WIDTH, link->address, link->width);
    stream_put(stream, ROLE_PCIE_ERRORS, link->address, 0);
    stream_put(stream, ROLE_PCIE_PORT_ERRORS, link->address, 0);
    stream_put(stream, ROLE_PCIE_UNCORRECTED, link->address, 0);
}

static void tell_usb(const struct scenario *scenario, struct stream *stream)
{
    int declared_ma = 0;
    for (size_t i = 0; i < COUNT_OF(usb_devices); i++) {
        const struct usb_device *device = &usb_devices[i];
        if (text_is(device->kind, "storage") && !scenario->usb_ssd)
            continue;
        stream_fact(stream, FACT_USB_NAME, device->port, "%s", device->name);
        stream_fact(stream, FACT_USB_ID, device->port, "%s", device->id);
        stream_fact(stream, FACT_USB_KIND, device->port, "%s", device->kind);
        stream_put(stream, ROLE_USB_SPEED, device->port, device->mbps);
        if (!device->declared_ma)
            continue;
        stream_fact(stream, FACT_USB_FED_BY, device->port, "board");
        stream_put(stream, ROLE_USB_DECLARED, device->port, device->declared_ma);
        declared_ma += device->declared_ma;
    }
    if (scenario->usb_ssd)
        tell_rows(stream, usb_ssd_facts, COUNT_OF(usb_ssd_facts));
    stream_fact(stream, FACT_SUPPLY_USB_HIGH_LIMIT, NULL, scenario->usb_ssd ? "yes" : "no");
    stream_put(stream, ROLE_USB_BUDGET, NULL, scenario->usb_ssd ? 1600 : 600);
    stream_put(stream, ROLE_USB_DECLARED, NULL, declared_ma);
    stream_put(stream, ROLE_USB_DECLARED_ON_HUBS, NULL, 0);
    stream_put(stream, ROLE_USB_OVER_CURRENT, NULL, 0);
}

static void tell_header(struct stream *stream)
{
    enum { HEADER_LINES = 28 };
    for (int offset = 0; offset < HEADER_LINES; offset++) {
        char line[ID_SIZE];
        text_format(line, sizeof line, HEADER_CHIP ":%d", offset);
        stream_fact(stream, FACT_GPIO_DIRECTION, line,
                    model_fact(&stream->model, FACT_GPIO_USER, line) ? "output" : "input");
        if (offset < 2)
            stream_fact(stream, FACT_GPIO_NAME, line, offset ? "ID_SCL" : "ID_SDA");
        else
            stream_fact(stream, FACT_GPIO_NAME, line, "GPIO%d", offset);
    }
}

static void tell_drive_health(struct stream *stream)
{
    static const struct {
        enum role role;
        double number;
    } readings[] = {
        {ROLE_DRIVE_WEAR, 1},
        {ROLE_DRIVE_SPARE, 100},
        {ROLE_DRIVE_WRITTEN, 1840},
        {ROLE_DRIVE_POWER_ON_TIME, 412},
        {ROLE_DRIVE_UNSAFE_SHUTDOWNS, 23},
        {ROLE_DRIVE_MEDIA_ERRORS, 0},
        {ROLE_DRIVE_THROTTLE_COUNT, 0},
        {ROLE_DRIVE_THROTTLE_TIME, 0},
    };
    for (size_t i = 0; i < COUNT_OF(readings); i++)
        stream_put(stream, readings[i].role, SIM_NVME_SENSOR, readings[i].number);
    stream_fact(stream, FACT_DRIVE_WARNING, SIM_NVME_SENSOR, "none");
}

void inventory_tell(const struct scenario *scenario, struct stream *stream)
{
    stream_fact(stream, FACT_RUN_SIMULATED, NULL, "%s", scenario->name);
    tell_rows(stream, board_facts, COUNT_OF(board_facts));
    stream_fact(stream, FACT_BOARD_UPTIME_S, NULL, "%d", SIM_UPTIME_S);
    stream_fact(stream, FACT_CLUSTER_MIN_MHZ, "0", "%d", SIM_IDLE_MHZ);
    stream_fact(stream, FACT_CLUSTER_MAX_MHZ, "0", "%d", SIM_FULL_MHZ);
    stream_fact(stream, FACT_SOC_MAX_MHZ, NULL, "%d", SIM_FULL_MHZ);
    stream_fact(stream, FACT_SOC_THROTTLE_C, NULL, "%d", SIM_THROTTLE_C);
    stream_fact(stream, FACT_TEMP_LIMIT_C, SIM_SOC_SENSOR, "%d", SIM_THROTTLE_C);
    if (scenario_has_fan(scenario))
        stream_fact(stream, FACT_FAN_TRIPS_C, NULL, "%g %g %g %g", fan_trips_c[0], fan_trips_c[1],
                    fan_trips_c[2], fan_trips_c[3]);

    stream_put(stream, ROLE_CLUSTER_CLOCK_CAP, "0", SIM_FULL_MHZ);
    stream_put(stream, ROLE_MEMORY_TOTAL, NULL, SIM_MEMORY_MIB);
    stream_put(stream, ROLE_SWAP_USED, NULL, 0);
    stream_put(stream, ROLE_SWAP_TOTAL, NULL, 512);
    stream_put(stream, ROLE_POWER_RTC_CELL, NULL, 3.011);
    stream_put(stream, ROLE_GPU_LOAD, NULL, 0); /* no load of the demo's draws anything */
    stream_put(stream, ROLE_GPU_CLOCK, NULL, 500);
    stream_put(stream, ROLE_KERNEL_MESSAGES, kernel_kind_infos[KERNEL_UNDERVOLTAGE].name, 0);

    for (size_t i = 0; i < COUNT_OF(links); i++)
        tell_link(stream, &links[i]);
    tell_drive_health(stream);
    tell_usb(scenario, stream);
    tell_header(stream);
}

const char *inventory_load_disk(const struct scenario *scenario)
{
    return scenario->usb_ssd ? "sda" : "nvme0n1";
}

double inventory_load_disk_mbps(const struct scenario *scenario)
{
    return scenario->usb_ssd ? 333 : 385;
}
