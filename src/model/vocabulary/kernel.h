/* What the kernel has logged, in this boot and at the end of an earlier one. */
#pragma once

/* clang-format off */
#define KERNEL_ROLES(X) \
    /* No instance: all kinds. [kind]: declared with the first such message. */ \
    X(KERNEL_MESSAGES, "kernel.messages", "", 0, COUNTER, MEASURED, "Messages of trouble in the kernel's log")

#define KERNEL_FACTS(X) \
    X(KERNEL_LATEST, "kernel.latest", "Latest message") /* [kind] */ \
    X(KERNEL_LATEST_S, "kernel.latest_s", "Logged after boot, s") /* [kind] */ \
    X(KERNEL_BEHIND, "kernel.behind", "Messages are waiting") /* yes, while they come faster than they are read */ \
    X(BOOT_START, "boot.start", "This start") /* cold or warm */ \
    X(BOOT_WATCHDOG, "boot.watchdog", "Watchdog blames") /* a list, in the words of supply.last_reset */ \
    X(BOOT_CRASH, "boot.crash", "Earlier crash") /* the line of a panic, or the heading of a dump */ \
    X(BOOT_CRASH_FILE, "boot.crash_file", "Its log")

/* The kinds of message. Columns: name in C; name in files; the check that it fails during a run, or NULL;
 * whether a flag or a counter usually tells of it too; and words for people. */
#define KERNEL_KINDS(X) \
    X(UNDERVOLTAGE, "undervoltage", "power", true, "Under-voltage") \
    X(CPU_THROTTLED, "cpu-throttled", "heat", true, "CPU throttled") \
    X(THERMAL_SHUTDOWN, "thermal-shutdown", "heat", false, "Thermal shutdown") \
    X(OVER_CURRENT, "over-current", "devices", true, "USB over-current") \
    X(USB_HOST_DEAD, "usb-host-dead", "devices", false, "USB controller died") \
    X(USB_RESET, "usb-reset", NULL, false, "USB reset") /* of anything but a disk */ \
    X(SDIO_TIMEOUT, "sdio-timeout", NULL, false, "SDIO time-out") /* a radio, or an empty slot */ \
    X(DISK_RESET, "disk-reset", "devices", false, "Disk reset") /* or time-out */ \
    X(DISK_ERROR, "disk-error", "devices", false, "I/O error") \
    X(FILESYSTEM_ERROR, "filesystem-error", "devices", false, "File system error") \
    X(PCIE_CORRECTED, "pcie-corrected", NULL, true, "PCIe, corrected") \
    X(PCIE_UNCORRECTED, "pcie-uncorrected", "devices", true, "PCIe, uncorrected") \
    X(OOM_KILL, "oom-kill", NULL, false, "OOM kill") \
    X(OOM_KILL_OURS, "oom-kill-ours", "results", false, "OOM kill, own group") /* see probes/kernel/victim.h */ \
    X(LOCKUP, "lockup", "results", false, "Lock-up") \
    X(OOPS, "oops", "results", false, "Oops") \
    X(LOST, "lost", NULL, false, "Lost messages") /* overwritten before they were read */
/* clang-format on */
