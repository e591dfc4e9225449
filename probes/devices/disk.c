/* The disk probe: rates for each whole disk. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/devices/devices.h"
#include "probes/devices/disk_counters.h"
#include "probes/devices/disk_facts.h"

static const struct bus_names bus = {"disk", "disk"};

static const enum role roles[DISK_COUNTER_COUNT] = {
    [SECTORS_READ] = ROLE_DISK_READ, [SECTORS_WRITTEN] = ROLE_DISK_WRITE, [READS] = ROLE_DISK_READ_IOPS,
    [WRITES] = ROLE_DISK_WRITE_IOPS, [BUSY_MS] = ROLE_DISK_BUSY,
};

struct disk {
    char name[DEVICE_NAME_SIZE];
    value_t sequence;         /* the kernel gives each new disk or medium another, even under an old name */
    struct kernel_file *stat; /* NULL: its row of /proc/diskstats serves */
    struct disk_counters counters;
    int64_t counted_ms; /* TIME_UNKNOWN until they have been read */
    int series[DISK_COUNTER_COUNT];
    bool listed;
};

struct disks {
    struct sysroot *root;
    struct bus_watch watch;
    struct kernel_file *diskstats;
    struct disk *items;
    size_t count;
    bool scanned;
};

static struct disk *find_disk(const struct disks *disks, const char *name)
{
    for (size_t i = 0; i < disks->count; i++)
        if (text_is(disks->items[i].name, name))
            return &disks->items[i];
    return NULL;
}

static void remove_disk(struct disks *disks, struct disk *disk, struct stream *stream)
{
    device_removed(stream, &bus, disk->name, fact_or(&stream->model, FACT_DISK_MODEL, disk->name, ""));
    kernel_file_close(disk->stat);
    *disk = disks->items[--disks->count];
}

static void add_disk(struct disks *disks, const char *name, value_t sequence, struct stream *stream)
{
    struct disk disk = {.sequence = sequence, .counted_ms = TIME_UNKNOWN, .listed = true};
    text_copy(disk.name, sizeof disk.name, name);
    /* To write /proc/diskstats the kernel adds up every partition, loop device and RAM disk as well. */
    if (disks->watch.uevents && sysroot_exists(disks->root, DISKS "/%s/stat", name))
        disk.stat = kernel_file_open(disks->root, DISKS "/%s/stat", name);
    for (size_t i = 0; i < DISK_COUNTER_COUNT; i++)
        disk.series[i] = stream_series(stream, roles[i], name, NULL);
    disks->items = must_resize(disks->items, disks->count + 1, sizeof disk);
    disks->items[disks->count++] = disk;

    disk_describe(disks->root, name, stream);
    if (disks->scanned)
        device_added(stream, &bus, name, fact_or(&stream->model, FACT_DISK_MODEL, name, ""));
}

static void note_listed(struct disks *disks, const char *name, struct stream *stream)
{
    value_t sequence = sysroot_number(disks->root, DISKS "/%s/diskseq", name);
    struct disk *disk = find_disk(disks, name);
    if (!disk) {
        add_disk(disks, name, sequence, stream);
        return;
    }
    disk->listed = true;
    /* No event: the number also rises just after a disk arrives, and its bus reports a real replug. */
    if (disk->sequence != sequence) {
        disk->sequence = sequence;
        disk->counted_ms = TIME_UNKNOWN;
        stream_withdraw_device(stream, bus.prefix, name);
        disk_describe(disks->root, name, stream);
    }
}

static void scan(struct disks *disks, struct stream *stream)
{
    const char *text = kernel_file_text(disks->diskstats);
    if (!text || !text[0]) {
        if (!disks->count)
            stream_fact(stream, FACT_PROBE_PROBLEM, disk_probe.name, "%s",
                        text ? "no disks found" : "cannot read /proc/diskstats");
        return;
    }
    for (size_t i = 0; i < disks->count; i++)
        disks->items[i].listed = false;
    char name[DEVICE_NAME_SIZE];
    struct disk_counters counters;
    for (const char *columns; (columns = diskstats_next_row(&text, name));)
        if (disk_counters_parse(columns, &counters) && disk_is_whole(disks->root, name))
            note_listed(disks, name, stream);
    for (size_t i = disks->count; i-- > 0;)
        if (!disks->items[i].listed)
            remove_disk(disks, &disks->items[i], stream);
    disks->scanned = true;
    stream_fact(stream, FACT_PROBE_PROBLEM, disk_probe.name, "%s", disks->count ? "" : "no disks found");
}

static void put_rates(struct disk *disk, const char *columns, struct stream *stream)
{
    struct disk_counters counters;
    if (!columns || !disk_counters_parse(columns, &counters) || disk->counted_ms == stream->now_ms)
        return;
    double rates[DISK_COUNTER_COUNT];
    if (disk->counted_ms != TIME_UNKNOWN &&
        disk_rates(&disk->counters, &counters, stream->now_ms - disk->counted_ms, rates))
        for (size_t i = 0; i < DISK_COUNTER_COUNT; i++)
            stream_set(stream, disk->series[i], rates[i]);
    disk->counters = counters;
    disk->counted_ms = stream->now_ms;
}

static void sample_diskstats(struct disks *disks, struct stream *stream)
{
    const char *text = kernel_file_text(disks->diskstats);
    char name[DEVICE_NAME_SIZE];
    for (const char *columns; (columns = diskstats_next_row(&text, name));) {
        struct disk *disk = find_disk(disks, name);
        if (disk && !disk->stat)
            put_rates(disk, columns, stream);
    }
}

static void *open_disks(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct disks *disks = must_alloc(1, sizeof *disks);
    disks->root = settings->root;
    disks->diskstats = kernel_file_open(disks->root, "/proc/diskstats");
    bus_watch_start(&disks->watch, disks->root, DISKS);
    return disks;
}

static void sample_disks(void *state, struct stream *stream)
{
    struct disks *disks = state;
    if (bus_watch_due(&disks->watch, stream->now_ms))
        scan(disks, stream);
    /* A capture's counters stand still, which says nothing about the disk. */
    if (sysroot_is_frozen(disks->root))
        return;
    bool needs_diskstats = false;
    for (size_t i = 0; i < disks->count; i++) {
        struct disk *disk = &disks->items[i];
        if (disk->stat)
            put_rates(disk, kernel_file_text(disk->stat), stream);
        else
            needs_diskstats = true;
    }
    if (needs_diskstats)
        sample_diskstats(disks, stream);
}

static void close_disks(void *state)
{
    struct disks *disks = state;
    for (size_t i = 0; i < disks->count; i++)
        kernel_file_close(disks->items[i].stat);
    kernel_file_close(disks->diskstats);
    bus_watch_stop(&disks->watch);
    free(disks->items);
    free(disks);
}

const struct probe disk_probe = {
    .name = "disk", .open = open_disks, .sample = sample_disks, .close = close_disks};
