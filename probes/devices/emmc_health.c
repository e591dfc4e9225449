/* The wear that an eMMC chip reported when it was started. The kernel does not ask it again. */
#include <stdlib.h>
#include <string.h>

#include "probes/devices/devices.h"
#include "probes/devices/disk_facts.h"

enum { MAX_CHIPS = 4, LIFE_EXCEEDED = 11 };

struct chips {
    int series[MAX_CHIPS];
    double percent[MAX_CHIPS];
    size_t count;
};

/* "0x01 0x02": for each of two kinds of cell, which tenth of its life it is in. 0 is no estimate. */
static void read_wear(struct chips *chips, struct sysroot *root, const char *disk, struct stream *stream)
{
    char text[32], *rest;
    sysroot_text(root, text, sizeof text, DISKS "/%s/device/life_time", disk);
    long one = strtol(text, &rest, 16), other = strtol(rest, NULL, 16), tenth = one > other ? one : other;
    if (tenth < 1 || tenth > LIFE_EXCEEDED)
        return;
    chips->series[chips->count] = stream_series(stream, ROLE_DRIVE_WEAR, disk, NULL);
    chips->percent[chips->count++] = 10.0 * (double)tenth;
}

static void say_reserve(struct sysroot *root, const char *disk, struct stream *stream)
{
    static const char *const states[] = {"", "none", "spare low", "spare nearly gone"};
    char text[32];
    sysroot_text(root, text, sizeof text, DISKS "/%s/device/pre_eol_info", disk);
    unsigned long state = strtoul(text, NULL, 16);
    if (state < COUNT_OF(states))
        stream_fact(stream, FACT_DRIVE_WARNING, disk, "%s", states[state]);
}

static void *open_chips(const struct probe_settings *settings, struct stream *stream)
{
    struct chips chips = {0};
    struct names disks = sysroot_list(settings->root, "mmcblk", DISKS);
    for (size_t i = 0; i < disks.count && chips.count < MAX_CHIPS; i++) {
        if (!disk_is_whole(settings->root, disks.items[i]))
            continue;
        read_wear(&chips, settings->root, disks.items[i], stream);
        say_reserve(settings->root, disks.items[i], stream);
    }
    names_free(&disks);
    return chips.count ? memcpy(must_alloc(1, sizeof chips), &chips, sizeof chips) : NULL;
}

static void sample_chips(void *state, struct stream *stream)
{
    const struct chips *chips = state;
    for (size_t i = 0; i < chips->count; i++)
        stream_set(stream, chips->series[i], chips->percent[i]);
}

const struct probe emmc_health_probe = {
    .name = "emmc-health", .open = open_chips, .sample = sample_chips, .close = free, .period_ms = 60000};
