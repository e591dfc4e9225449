#include "model/log_match.h"

#include <string.h>

#include "base/text.h"

/* Kernels differ in what goes before and after these words. The first row that fits counts. */
static const struct pattern {
    enum kernel_kind kind;
    const char *words;
    const char *later;   /* must follow them, if given */
    const char *dropped; /* the text is cut here, if given */
} patterns[] = {
    {KERNEL_OOM_KILL, "Killed process ", " total-vm:", ", file-rss:"},
    {KERNEL_FILESYSTEM_ERROR, "EXT4-fs error (device ", NULL, ": comm "},
    {KERNEL_FILESYSTEM_ERROR, "Remounting filesystem read-only"},
    {KERNEL_DISK_ERROR, " error, dev ", ", sector ", " flags 0x"},
    {KERNEL_DISK_ERROR, "Buffer I/O error on dev"},
    {KERNEL_UNDERVOLTAGE, "Undervoltage detected!"},
    {KERNEL_UNDERVOLTAGE, "Under-voltage detected!"},
    {KERNEL_OVER_CURRENT, "over-current c"}, /* "condition" or "change" */
    {KERNEL_USB_HOST_DEAD, "host controller not responding, assume dead"},
    {KERNEL_USB_RESET, "reset ", " USB device number "},
    {KERNEL_DISK_RESET, "uas_eh_abort_handler"},
    {KERNEL_DISK_RESET, "uas_eh_device_reset_handler start"},
    {KERNEL_DISK_RESET, " QID ", " timeout, "},
    {KERNEL_DISK_RESET, "controller is down; will reset"},
    {KERNEL_SDIO_TIMEOUT, "Timeout waiting for hardware "},
    {KERNEL_SDIO_TIMEOUT, "timeout waiting for hardware interrupt"},
    {KERNEL_DISK_RESET, "Card stuck being busy!"},
    {KERNEL_DISK_RESET, "tried to HW reset card, got error"},
    {KERNEL_DISK_RESET, "mmc", ": recovery failed!"},
    {KERNEL_PCIE_CORRECTED, "PCIe Bus Error: severity=Correct"},
    {KERNEL_PCIE_UNCORRECTED, "PCIe Bus Error: severity=Uncorrect"},
    {KERNEL_THERMAL_SHUTDOWN, "critical temperature reached"},
    {KERNEL_THERMAL_SHUTDOWN, "HARDWARE PROTECTION ", "emperature"},
    {KERNEL_CPU_THROTTLED, "above threshold, cpu clock "},
    {KERNEL_LOCKUP, "BUG: soft lockup - CPU#"},
    {KERNEL_LOCKUP, "Watchdog detected hard LOCKUP"},
    {KERNEL_LOCKUP, "detected stalls on CPUs/tasks"},
    {KERNEL_LOCKUP, "self-detected stall on CPU"},
    {KERNEL_OOPS, "Internal error: Oops"},
    {KERNEL_OOPS, "Oops: ", " [#"},
};

/* Lines in which the kernel repeats what a device or a user has named. */
static const char *const quotations[] = {": Product: ", ": Manufacturer: ", ": SerialNumber: ", "input: ",
                                         "audit: ",     "ommand line: ",    ": segfault at ",   "hidraw"};

/* Errors that a sound disk gives: an empty drive, an image, or a command that it does not know. */
static const char *const harmless[] = {"dev sr", "dev fd", "dev loop", "device loop",
                                       "operation not supported error"};

static bool holds_any(const char *text, const char *const *parts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strstr(text, parts[i]))
            return true;
    return false;
}

/* Many USB adapters refuse the weekly trim. */
static bool is_harmless_error(const char *text)
{
    return holds_any(text, harmless, COUNT_OF(harmless)) ||
           (strstr(text, "critical target error") &&
            (strstr(text, "(DISCARD)") || strstr(text, "(WRITE_ZEROES)")));
}

static const struct pattern *find_pattern(const char *text)
{
    for (const struct pattern *pattern = patterns; pattern < patterns + COUNT_OF(patterns); pattern++) {
        const char *at = strstr(text, pattern->words);
        if (at && (!pattern->later || strstr(at, pattern->later)))
            return pattern;
    }
    return NULL;
}

/* The word before the first colon: "usb 2-1: reset...", "mmc0: Timeout...". */
static void name_bus_device(const char *text, char out[LOG_DEVICE_SIZE])
{
    const char *end = strchrnul(text, ':'), *start = end;
    while (start > text && start[-1] != ' ')
        start--;
    text_format(out, LOG_DEVICE_SIZE, "%.*s", (int)(end - start), start);
}

bool log_match(char *text, struct log_match *match)
{
    const struct pattern *pattern = find_pattern(text);
    if (!pattern || holds_any(text, quotations, COUNT_OF(quotations)))
        return false;
    enum kernel_kind kind = pattern->kind;
    if ((kind == KERNEL_DISK_ERROR || kind == KERNEL_FILESYSTEM_ERROR) && is_harmless_error(text))
        return false;

    *match = (struct log_match){kind};
    if (kind == KERNEL_USB_RESET || kind == KERNEL_SDIO_TIMEOUT)
        name_bus_device(text, match->bus_device);
    char *needed = strstr(text, pattern->words);
    if (pattern->later)
        needed = strstr(needed, pattern->later);
    char *cut = pattern->dropped ? strstr(needed + strlen(pattern->later ? pattern->later : pattern->words),
                                          pattern->dropped)
                                 : NULL;
    if (cut)
        *cut = '\0';
    return true;
}
