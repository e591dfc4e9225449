/* Devices whose clock the kernel's devfreq sets. Only vendors' kernels tell of their load. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/accelerators/accelerator.h"
#include "probes/readings.h"

#define DEVFREQ "/sys/class/devfreq"

static enum accelerator_kind kind_of(const char *names)
{
    static const struct {
        const char *part;
        enum accelerator_kind kind;
    } parts[] = {
        {"gpu", ACCELERATOR_GPU},   {"mali", ACCELERATOR_GPU},
        {"gm20b", ACCELERATOR_GPU}, {"gp10b", ACCELERATOR_GPU},
        {"gv11b", ACCELERATOR_GPU}, {"ga10b", ACCELERATOR_GPU},
        {"npu", ACCELERATOR_NPU},   {"dmc", ACCELERATOR_DRAM},
        {"dram", ACCELERATOR_DRAM}, {"memory-controller", ACCELERATOR_DRAM},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(names, parts[i].part))
            return parts[i].kind;
    return ACCELERATOR_OTHER;
}

static value_t from_per_mille(const char *text)
{
    return reading_divided(reading_within(accelerator_percent(text), 0, 1000), 10);
}

/* "NPU load:  Core0: 12%, Core1:  0%," or "NPU load: 12%" */
static value_t mean_of_cores(const char *text)
{
    double sum = 0, cores = 0;
    for (char *end; (text = strchr(text, ':')); text = end) {
        long percent = strtol(text + 1, &end, 10);
        if (end > text + 1 && *end == '%') {
            sum += (double)percent;
            cores++;
        }
    }
    return value_from_number(cores > 0 ? sum / cores : NAN, 0);
}

/* Its devfreq load reads 100 whatever it does. */
static void find_npu_load(struct sysroot *root, struct accelerator *one, struct stream *stream)
{
    static const char *const paths[] = {"/proc/rknpu/load", "/sys/kernel/debug/rknpu/load"};
    bool denied = false;
    for (size_t i = 0; i < COUNT_OF(paths) && !one->load_file; i++) {
        denied = sysroot_number(root, "%s", paths[i]) == VALUE_DENIED;
        if (denied || sysroot_exists(root, "%s", paths[i]))
            one->load_file = kernel_file_open(root, "%s", paths[i]);
    }
    one->percent = mean_of_cores;
    if (denied)
        stream_fact(stream, FACT_PROBE_PROBLEM, "npu", "its load is in debugfs; run as root");
}

static void find_load(struct sysroot *root, struct accelerator *one, const char *name, struct stream *stream)
{
    if (one->info == &accelerator_infos[ACCELERATOR_NPU]) {
        find_npu_load(root, one, stream);
    } else if (sysroot_exists(root, DEVFREQ "/%s/load", name)) { /* Rockchip: "37@800000000Hz" */
        one->load_file = kernel_file_open(root, DEVFREQ "/%s/load", name);
    } else if (one->info == &accelerator_infos[ACCELERATOR_GPU] &&
               sysroot_exists(root, DEVFREQ "/%s/device/load", name)) { /* Jetson */
        one->load_file = kernel_file_open(root, DEVFREQ "/%s/device/load", name);
        one->percent = from_per_mille;
    }
    if (one->load_file)
        one->load = stream_series(stream, one->info->load, one->instance, NULL);
}

/* Not max_freq, which heat and the user lower. */
static void say_highest_clock(struct sysroot *root, const struct accelerator *one, const char *name,
                              struct stream *stream)
{
    char list[1024], *at = list;
    sysroot_text(root, list, sizeof list, DEVFREQ "/%s/available_frequencies", name);
    double highest_hz = 0;
    for (unsigned long long hz; (hz = strtoull(at, &at, 10));)
        highest_hz = fmax(highest_hz, (double)hz);
    if (highest_hz >= 1e6)
        stream_fact(stream, one->info->max_mhz, one->instance, "%.0f", highest_hz / 1e6);
}

static void add_devfreq(struct accelerators *all, const char *name, struct stream *stream)
{
    char names[2 * CHIP_NAME_SIZE];
    sysroot_text(all->root, names, CHIP_NAME_SIZE, DEVFREQ "/%s/device/of_node/name", name);
    struct accelerator *one =
        accelerator_add(all, kind_of(text_append(names, sizeof names, " %s", name)), name);
    if (!one)
        return;
    find_load(all->root, one, name, stream);
    one->clock_file = kernel_file_open(all->root, DEVFREQ "/%s/cur_freq", name);
    one->clock = reading_series_from(stream, one->info->clock, one->instance, ORIGIN_DECLARED);
    say_highest_clock(all->root, one, name, stream);
}

void devfreq_find(struct accelerators *all, struct stream *stream)
{
    struct names devices = sysroot_list(all->root, "", DEVFREQ);
    for (size_t i = 0; i < devices.count; i++)
        if (!accelerator_named(all, devices.items[i]))
            add_devfreq(all, devices.items[i], stream);
    names_free(&devices);
}
