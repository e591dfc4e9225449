/* What is left of how an earlier boot ended. supply.c reads the PMIC's reason. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "probes/device_tree.h"
#include "probes/kernel/kernel.h"
#include "probes/privacy.h"

#define PSTORE "/sys/fs/pstore"
#define PSTORE_ARCHIVE "/var/lib/systemd/pstore"
#define WATCHDOGS "/sys/class/watchdog"

enum { MOST_FILES = 64, MOST_LINES = 20000, LINE_BYTES = 256 };

/* A reboot fires the Pi's watchdog too, so these bits tell warm from cold and no more. */
static void say_start(struct sysroot *root, struct stream *stream)
{
    enum { WARM = 0x20, POWER_ON = 0x1000 };
    uint32_t bits;
    if (device_tree_words(root, &bits, 1, "chosen/bootloader/rsts") != 1 &&
        device_tree_words(root, &bits, 1, "chosen/bootloader/pm_rsts") != 1)
        return;
    stream_fact(stream, FACT_BOOT_START, NULL, "%s", bits & WARM ? "warm" : bits & POWER_ON ? "cold" : "");
}

/* From sysfs: to open /dev/watchdog would arm it. Many drivers never set a bit, so 0 says nothing. */
static void say_watchdog(struct sysroot *root, struct stream *stream)
{
    static const struct {
        int bit;
        const char *cause;
    } causes[] = {{32, "watchdog"}, {16, "under-voltage"}, {1, "over-temperature"}};
    value_t bits = 0;
    struct names watchdogs = sysroot_list(root, "watchdog", WATCHDOGS);
    for (size_t i = 0; i < watchdogs.count; i++) {
        value_t status = sysroot_number(root, WATCHDOGS "/%s/bootstatus", watchdogs.items[i]);
        bits |= status > 0 ? status : 0;
    }
    names_free(&watchdogs);
    char list[ID_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        if (bits & causes[i].bit)
            text_append(list, sizeof list, "%s%s", list[0] ? ", " : "", causes[i].cause);
    stream_fact(stream, FACT_BOOT_WATCHDOG, NULL, "%s", list);
}

/* A dump starts with why it was made, "Panic#1 Part1". Only that line, or the panic's own, is captured. */
static bool say_crash_in(struct sysroot *root, const char *path, struct stream *stream)
{
    int fd = sysroot_open_stream(root, "%s", path);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "r");
    if (!file) {
        if (fd >= 0)
            close(fd);
        return false;
    }
    char line[LINE_BYTES], crash[LINE_BYTES] = "";
    const char *panic = NULL;
    for (int number = 0; !panic && number < MOST_LINES && fgets(line, sizeof line, file); number++) {
        panic = strstr(line, "Kernel panic - not syncing");
        if (panic || (!number && (text_starts(line, "Panic#") || text_starts(line, "Oops#"))))
            text_copy(crash, sizeof crash, panic ? panic : line);
    }
    fclose(file);
    if (!crash[0])
        return false;
    privacy_mask_addresses(crash);
    sysroot_show(root, crash, "%s", path);
    if (panic || !model_fact(&stream->model, FACT_BOOT_CRASH, NULL)) {
        stream_fact(stream, FACT_BOOT_CRASH, NULL, "%s", text_trim(crash));
        stream_fact(stream, FACT_BOOT_CRASH_FILE, NULL, "%s", path);
    }
    return panic;
}

/* Newest first, until one gives the panic's reason. systemd files some dumps in folders named by number. */
/* NOLINTNEXTLINE(misc-no-recursion): `budget` bounds it */
static bool search(struct sysroot *root, const char *folder, int *budget, struct stream *stream)
{
    bool found = false;
    struct names entries = sysroot_list(root, "", "%s", folder);
    for (size_t i = entries.count; i-- > 0 && !found && --*budget > 0;) {
        char path[KERNEL_PATH_SIZE];
        const char *name = entries.items[i];
        text_format(path, sizeof path, "%s/%s", folder, name);
        if (text_starts(name, "dmesg") || text_starts(name, "console"))
            found = say_crash_in(root, path, stream);
        else if (name[0] >= '0' && name[0] <= '9')
            found = search(root, path, budget, stream);
    }
    names_free(&entries);
    return found;
}

static void say_crash(struct sysroot *root, struct stream *stream)
{
    int budget = MOST_FILES;
    search(root, PSTORE, &budget, stream);
    if (!model_fact(&stream->model, FACT_BOOT_CRASH, NULL))
        search(root, PSTORE_ARCHIVE, &budget, stream);
    if (sysroot_is_host(root) && access(PSTORE, R_OK) < 0 && errno == EACCES)
        stream_fact(stream, FACT_PROBE_PROBLEM, "pstore",
                    "the logs of earlier crashes are root's; run as root");
}

static void *open_last_boot(const struct probe_settings *settings, struct stream *stream)
{
    say_start(settings->root, stream);
    if (kernel_log_is_off(settings->root))
        return NULL;
    say_watchdog(settings->root, stream);
    say_crash(settings->root, stream);
    return NULL;
}

const struct probe last_boot_probe = {.name = "last-boot", .open = open_last_boot};
