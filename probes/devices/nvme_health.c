/* An NVMe drive's SMART log. The one command that is sent only reads, and needs root. */
#include <errno.h>
#include <linux/nvme_ioctl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "probes/devices/devices.h"

/* Where a sysroot has the log, in hex. It holds nothing that identifies the drive. */
#define CAPTURED_LOG CAPTURE_FIRMWARE "/%s-smart"

enum { LOG_BYTES = 512 };
enum {
    WARNINGS = 0,
    SPARE = 3,
    USED = 5,
    WRITTEN = 48,
    HOURS = 128,
    UNSAFE_SHUTDOWNS = 144,
    MEDIA_ERRORS = 160,
    THROTTLE_COUNTS = 216,
    THROTTLE_SECONDS = 224
};

struct drive {
    struct sysroot *root;
    const char *name;
    double throttlings; /* at the latest reading, or NAN */
};

static void name_after_folder(struct sysroot *root, struct device *device)
{
    (void)root;
    text_copy(device->name, sizeof device->name, file_name(device->path));
}

static const struct device_class nvme_class = {"/sys/class/nvme", "nvme", "transport", name_after_folder};

static int ask_drive(const struct drive *drive, uint8_t log[LOG_BYTES])
{
    enum { GET_LOG_PAGE = 2, SMART_PAGE = 2 };
    int fd = sysroot_open_stream(drive->root, "/dev/%s", drive->name);
    if (fd < 0)
        return fd;
    struct nvme_admin_cmd command = {.opcode = GET_LOG_PAGE,
                                     .nsid = UINT32_MAX,
                                     .addr = (uintptr_t)log,
                                     .data_len = LOG_BYTES,
                                     .cdw10 = (LOG_BYTES / 4 - 1) << 16 | SMART_PAGE};
    int status = ioctl(fd, NVME_IOCTL_ADMIN_CMD, &command), code = status < 0 ? -errno : status ? -EIO : 0;
    close(fd);
    return code;
}

static int read_captured(const struct drive *drive, uint8_t log[LOG_BYTES])
{
    char hex[2 * LOG_BYTES + 1];
    ssize_t length = sysroot_read(drive->root, hex, sizeof hex, CAPTURED_LOG, drive->name);
    if (length < 0)
        return (int)length;
    if (strspn(hex, "0123456789abcdef") != sizeof hex - 1)
        return -EIO;
    for (size_t i = 0; i < LOG_BYTES; i++)
        log[i] = (uint8_t)strtoul((char[]){hex[2 * i], hex[2 * i + 1], '\0'}, NULL, 16);
    return 0;
}

static int read_log(const struct drive *drive, uint8_t log[LOG_BYTES])
{
    if (!sysroot_is_this_machine(drive->root))
        return read_captured(drive, log);
    int code = ask_drive(drive, log);
    if (sysroot_is_host(drive->root))
        return code;
    char hex[2 * LOG_BYTES + 1];
    for (size_t i = 0; i < LOG_BYTES; i++)
        text_format(hex + 2 * i, 3, "%02x", log[i]);
    if (!code || code == -EACCES)
        sysroot_show(drive->root, code ? CAPTURE_DENIED : hex, CAPTURED_LOG, drive->name);
    return code;
}

static double little_endian(const uint8_t *bytes, size_t count)
{
    double number = 0;
    while (count--)
        number = 256 * number + bytes[count];
    return number;
}

/* Light and heavy throttling are counted side by side. */
static double both_levels(const uint8_t *bytes)
{
    return little_endian(bytes, 4) + little_endian(bytes + 4, 4);
}

static void say_warnings(const struct drive *drive, unsigned bits, struct stream *stream)
{
    static const char *const warnings[] = {"spare low", "temperature", "reliability degraded", "read-only",
                                           "backup failed"};
    char list[ID_SIZE] = "";
    for (size_t bit = 0; bit < COUNT_OF(warnings); bit++)
        if (bits >> bit & 1)
            text_append(list, sizeof list, "%s%s", list[0] ? ", " : "", warnings[bit]);
    stream_fact(stream, FACT_DRIVE_WARNING, drive->name, "%s", list[0] ? list : bits ? "unknown" : "none");
}

static void say_problem(const struct drive *drive, int error, struct stream *stream)
{
    char name[ID_SIZE];
    text_format(name, sizeof name, "%s-health", drive->name);
    if (error == EACCES || error == EPERM)
        stream_fact(stream, FACT_PROBE_PROBLEM, name, "a drive tells its wear only to root; run as root");
    else if (error && error != ENOENT)
        stream_fact(stream, FACT_PROBE_PROBLEM, name, "cannot read the SMART log: %s", strerror(error));
    else
        stream_withdraw(stream, FACT_PROBE_PROBLEM, name);
}

static void sample_drive(void *state, struct stream *stream)
{
    struct drive *drive = state;
    const char *name = drive->name;
    uint8_t log[LOG_BYTES] = {0};
    int code = read_log(drive, log);
    say_problem(drive, -code, stream);
    if (code < 0) {
        stream_withdraw(stream, FACT_DRIVE_WARNING, name);
        return;
    }
    double throttlings = both_levels(log + THROTTLE_COUNTS);
    stream_put(stream, ROLE_DRIVE_WEAR, name, log[USED]);
    stream_put(stream, ROLE_DRIVE_SPARE, name, log[SPARE]);
    stream_put(stream, ROLE_DRIVE_WRITTEN, name, little_endian(log + WRITTEN, 16) * 512000 / 1e9);
    stream_put(stream, ROLE_DRIVE_POWER_ON_TIME, name, little_endian(log + HOURS, 16));
    stream_put(stream, ROLE_DRIVE_UNSAFE_SHUTDOWNS, name, little_endian(log + UNSAFE_SHUTDOWNS, 16));
    stream_put(stream, ROLE_DRIVE_MEDIA_ERRORS, name, little_endian(log + MEDIA_ERRORS, 16));
    stream_put(stream, ROLE_DRIVE_THROTTLE_COUNT, name, throttlings);
    stream_put(stream, ROLE_DRIVE_THROTTLE_TIME, name, both_levels(log + THROTTLE_SECONDS));
    say_warnings(drive, log[WARNINGS], stream);
    if (throttlings > drive->throttlings)
        stream_event(stream, EVENT_DRIVE_THROTTLED, name, (int64_t)(throttlings - drive->throttlings),
                     "the drive %s slowed itself down for heat", name);
    drive->throttlings = throttlings;
}

static void *open_drive(const struct probe_settings *settings, struct stream *stream)
{
    struct drive drive = {settings->root, settings->device->name, NAN};
    uint8_t log[LOG_BYTES] = {0};
    int code = read_log(&drive, log);
    if (code == -EACCES || code == -EPERM) {
        say_problem(&drive, -code, stream);
        return NULL;
    }
    return memcpy(must_alloc(1, sizeof drive), &drive, sizeof drive);
}

const struct probe nvme_health_probe = {.name = "nvme-health",
                                        .open = open_drive,
                                        .sample = sample_drive,
                                        .close = free,
                                        .period_ms = 10000,
                                        .may_block = true,
                                        .device_class = &nvme_class};
