/* SD cards and eMMC: who made one, what it claims, and how fast its bus runs. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/disk_facts.h"
#include "probes/devices/sysfs_path.h"

/* The hex digit of the SD status register that holds the application performance class. */
enum { CLASS_DIGIT = 43 };

/* SD and eMMC makers are numbered apart. The SD numbers are not published: these are the widely seen ones. */
static const struct {
    bool sd;
    int id;
    const char *name;
} makers[] = {
    {true, 0x01, "Panasonic"}, {true, 0x02, "Toshiba"},  {true, 0x03, "SanDisk"},   {true, 0x1b, "Samsung"},
    {true, 0x1d, "ADATA"},     {true, 0x27, "Phison"},   {true, 0x28, "Lexar"},     {true, 0x41, "Kingston"},
    {true, 0x74, "Transcend"}, {true, 0x82, "Sony"},     {false, 0x11, "Toshiba"},  {false, 0x13, "Micron"},
    {false, 0x15, "Samsung"},  {false, 0x45, "SanDisk"}, {false, 0x70, "Kingston"}, {false, 0x90, "SK Hynix"},
};

static const struct {
    const char *timing, *name;
    double mbps_per_wire;
} bus_modes[] = {
    {"(legacy)", "default speed", 3.125}, {"(sd high-speed)", "high speed", 6.25},
    {"(sd uhs SDR12)", "SDR12", 3.125},   {"(sd uhs SDR25)", "SDR25", 6.25},
    {"(sd uhs SDR50)", "SDR50", 12.5},    {"(sd uhs DDR50)", "DDR50", 12.5},
    {"(sd uhs SDR104)", "SDR104", 26},    {"(mmc high-speed)", "high speed", 6.5},
    {"(mmc DDR52)", "DDR52", 13},         {"(mmc HS200)", "HS200", 25},
    {"(mmc HS400", "HS400", 50},
};

static void describe_maker(struct sysroot *root, const char *name, bool sd, struct stream *stream)
{
    value_t id = sysroot_number(root, DISKS "/%s/device/manfid", name);
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        if (makers[i].sd == sd && makers[i].id == id) {
            stream_fact(stream, FACT_DISK_MAKER, name, "%s", makers[i].name);
            return;
        }
    }
    if (id >= 0)
        stream_fact(stream, FACT_DISK_MAKER, name, "maker 0x%02llx", (unsigned long long)id);
}

static void describe_class(struct sysroot *root, const char *name, struct stream *stream)
{
    char status[160];
    sysroot_text(root, status, sizeof status, DISKS "/%s/device/ssr", name);
    if (strlen(status) > CLASS_DIGIT && strchr("12", status[CLASS_DIGIT]))
        stream_fact(stream, FACT_DISK_CLASS, name, "A%c", status[CLASS_DIGIT]);
}

static bool is_host(const char *part)
{
    return is_numbered(part, "mmc");
}

/* Only root can read this. */
static void describe_bus_mode(struct sysroot *root, const char *name, const char *host, struct stream *stream)
{
    char settings[1024];
    sysroot_text(root, settings, sizeof settings, "/sys/kernel/debug/%s/ios", host);
    const char *width = strstr(settings, "bus width:");
    const char *bracket = width ? strchr(width, '(') : NULL;
    long wires = bracket ? strtol(bracket + 1, NULL, 10) : 0;
    if (wires < 1 || wires > 8)
        wires = 4;
    for (size_t i = 0; i < COUNT_OF(bus_modes); i++) {
        if (strstr(settings, bus_modes[i].timing)) {
            stream_fact(stream, FACT_DISK_BUS_MODE, name, "%s", bus_modes[i].name);
            stream_fact(stream, FACT_DISK_BUS_MBPS, name, "%g", bus_modes[i].mbps_per_wire * (double)wires);
        }
    }
}

void disk_describe_card(struct sysroot *root, const char *name, const char *path, struct stream *stream)
{
    char text[32], host[DEVICE_NAME_SIZE];
    sysroot_text(root, text, sizeof text, DISKS "/%s/device/type", name);
    bool sd = !text_is(text, "MMC");
    stream_fact(stream, FACT_DISK_BUS, name, "%s", sd ? "sd" : "emmc");
    if (sysroot_text(root, text, sizeof text, DISKS "/%s/device/name", name))
        stream_fact(stream, FACT_DISK_MODEL, name, "%s", text);
    describe_maker(root, name, sd, stream);
    describe_class(root, name, stream);
    if (path_find_last(path, is_host, host))
        describe_bus_mode(root, name, host, stream);
}
