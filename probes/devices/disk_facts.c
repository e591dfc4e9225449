#include "probes/devices/disk_facts.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/sysfs_path.h"

/* "sda2" and "nvme0n1p2", but not "nvme0n1" or "sr0". */
static bool looks_like_partition(const char *name)
{
    static const char *const lettered[] = {"sd", "vd", "hd", "xvd"};
    size_t length = strlen(name), stem = length;
    while (stem && isdigit((unsigned char)name[stem - 1]))
        stem--;
    if (stem == length)
        return false;
    for (size_t i = 0; i < COUNT_OF(lettered); i++)
        if (text_starts(name, lettered[i]))
            return true;
    return stem >= 2 && name[stem - 1] == 'p' && isdigit((unsigned char)name[stem - 2]);
}

bool disk_is_whole(struct sysroot *root, const char *name)
{
    static const char *const layers[] = {"loop", "ram", "zram", "dm-", "md", "bcache", "drbd", "zd"};
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (text_starts(name, layers[i]))
            return false;
    if (!name[0] || strstr(name, "boot") || strstr(name, "rpmb"))
        return false;
    /* A live kernel lists every whole disk, once it is ready. A sysroot may hold /proc/diskstats alone. */
    if (!sysroot_exists(root, DISKS "/%s", name))
        return !looks_like_partition(name) && !(sysroot_is_host(root) && sysroot_exists(root, DISKS));
    return sysroot_number(root, DISKS "/%s/size", name) != 0 &&
           sysroot_number(root, DISKS "/%s/hidden", name) != 1;
}

static bool is_nvme_controller(const char *part)
{
    return is_numbered(part, "nvme");
}

static bool is_ata_port(const char *part)
{
    return is_numbered(part, "ata");
}

/* A drive that allows several paths hangs under a virtual subsystem, which links to its controller. */
static void follow_nvme_subsystem(struct sysroot *root, const char *name, char path[KERNEL_PATH_SIZE])
{
    struct names entries = sysroot_list(root, "nvme", DISKS "/%s/device", name);
    for (size_t i = 0; i < entries.count; i++)
        if (is_nvme_controller(entries.items[i]) &&
            sysroot_resolve(root, path, DISKS "/%s/device/%s", name, entries.items[i]))
            break;
    names_free(&entries);
}

static void describe_sata(struct sysroot *root, const char *name, const char *port, struct stream *stream)
{
    char speed[32];
    stream_fact(stream, FACT_DISK_BUS, name, "sata");
    sysroot_text(root, speed, sizeof speed, "/sys/class/ata_link/link%s/sata_spd", port + strlen("ata"));
    double gigabits = strtod(speed, NULL);
    if (gigabits > 0) {
        stream_fact(stream, FACT_DISK_BUS_MODE, name, "%g Gb/s", gigabits);
        stream_fact(stream, FACT_DISK_BUS_MBPS, name, "%g", gigabits * 100); /* ten bits a byte */
    }
}

static void say_attached(struct stream *stream, const char *name, const char *bus, const char *link)
{
    stream_fact(stream, FACT_DISK_BUS, name, "%s", bus);
    stream_fact(stream, FACT_DISK_LINK, name, "%s", link);
}

/* The bus nearest to the disk counts: a USB or SATA controller is itself often on PCIe. */
static void describe_bus(struct sysroot *root, const char *name, const char *path, struct stream *stream)
{
    char part[DEVICE_NAME_SIZE];
    if (text_starts(name, "mmcblk"))
        disk_describe_card(root, name, path, stream);
    else if (strstr(path, "/usb") && path_find_last(path, is_usb_port, part))
        say_attached(stream, name, "usb", part);
    else if (text_starts(name, "nvme") && path_find_last(path, is_pci_address, part))
        say_attached(stream, name, "pcie", part);
    else if (path_find_last(path, is_ata_port, part))
        describe_sata(root, name, part, stream);
    else if (strstr(path, "/virtio") || strstr(path, "/virtual/") || strstr(path, "/vbd-"))
        say_attached(stream, name, "virtual", "");
    else
        say_attached(stream, name, "unknown", "");
}

static void describe_model(struct sysroot *root, const char *name, struct stream *stream)
{
    char vendor[32], model[ID_SIZE];
    if (!sysroot_text(root, model, sizeof model, DISKS "/%s/device/model", name))
        return;
    /* SCSI splits the name in two, and puts "ATA" first for a SATA disk. */
    sysroot_text(root, vendor, sizeof vendor, DISKS "/%s/device/vendor", name);
    if (text_starts(model, vendor) || text_is(vendor, "ATA") || text_starts(vendor, "0x"))
        stream_fact(stream, FACT_DISK_MODEL, name, "%s", model);
    else
        stream_fact(stream, FACT_DISK_MODEL, name, "%s %s", vendor, model);
}

void disk_describe(struct sysroot *root, const char *name, struct stream *stream)
{
    char path[KERNEL_PATH_SIZE], controller[DEVICE_NAME_SIZE];
    if (!sysroot_resolve(root, path, DISKS "/%s", name))
        path[0] = '\0';
    if (strstr(path, "/nvme-subsystem/"))
        follow_nvme_subsystem(root, name, path);
    describe_bus(root, name, path, stream);
    describe_model(root, name, stream);

    value_t sectors = sysroot_number(root, DISKS "/%s/size", name);
    if (sectors > 0)
        stream_fact(stream, FACT_DISK_SIZE_GB, name, "%.1f", (double)sectors * 512 / 1e9);
    if (path_find_last(path, is_nvme_controller, controller))
        stream_fact(stream, FACT_DISK_SENSOR, name, "%s", controller);
    else if (sysroot_exists(root, DISKS "/%s/device/hwmon", name))
        stream_fact(stream, FACT_DISK_SENSOR, name, "%s", name);
}
