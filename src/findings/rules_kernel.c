/* Rules about what the kernel has logged. */
#include <math.h>

#include "base/text.h"
#include "findings/rules.h"

/* A board runs for months, and must not warn for ever of one message. */
enum { OLD_NEWS_S = 24 * 3600 };

static double age_s(const struct model *model, const char *name)
{
    return model_fact_number(model, FACT_BOARD_UPTIME_S, NULL) + (double)model->t_ms / 1000 -
           model_fact_number(model, FACT_KERNEL_LATEST_S, name);
}

/* NULL if the kernel has logged nothing of the kind, or a flag or counter has said it already. */
static struct finding *report(struct inquiry *inquiry, enum kernel_kind kind, const char *lead,
                              const char *advice)
{
    const struct kernel_kind_info *info = &kernel_kind_infos[kind];
    const struct incident *incident = &inquiry->summary->incidents[INCIDENT_OF_KERNEL(kind)];
    const char *latest = model_fact(inquiry->model, FACT_KERNEL_LATEST, info->name);
    double count =
        fmax(model_number(inquiry->model, ROLE_KERNEL_MESSAGES, info->name), (double)incident->count);
    if (count <= 0 || (info->echoes && inquiry_has(inquiry, NULL)))
        return NULL;

    char span[DURATION_TEXT];
    double age = age_s(inquiry->model, info->name);
    struct finding *finding =
        finding_open(inquiry, "%s. The kernel logged it %s", lead, describe_times(count).text);
    if (incident->count)
        finding_say(finding,
                    count > (double)incident->count ? ", most recently in this run" : " in this run");
    else if (inquiry->final)
        finding_say(finding, " before this run");
    else if (age >= 0)
        finding_say(finding, ", %s%s ago", count > 1 ? "most recently " : "", duration_words(span, age));
    finding_say(finding, latest ? ": \"%s\"." : ".", latest);
    finding_advise(finding, "%s", advice);

    if (age > OLD_NEWS_S && !(inquiry->final && incident->count))
        finding->severity = SEVERITY_INFO;
    else if (incident->count && info->fails && !info->echoes)
        finding->severity = SEVERITY_CRITICAL;
    return finding;
}

void rule_logged_undervoltage(struct inquiry *inquiry)
{
    if (!inquiry_has(inquiry, "undervoltage-now"))
        report(inquiry, KERNEL_UNDERVOLTAGE, "There has been under-voltage",
               "Use a stronger supply with a short, thick cable.");
}

void rule_logged_heat(struct inquiry *inquiry)
{
    if (!inquiry_has(inquiry, "heat-now"))
        report(inquiry, KERNEL_CPU_THROTTLED, "Heat has slowed the CPU",
               "Clean the cooler, and check that its fan turns.");
}

void rule_logged_over_current(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_OVER_CURRENT, "A USB port tripped on over-current",
           "A device draws more than the port can give, or has a short circuit. Use a powered hub.");
}

void rule_logged_pcie_errors(struct inquiry *inquiry)
{
    static const char advice[] = "With the power off, reseat the device and any ribbon cable or riser.";
    report(inquiry, KERNEL_PCIE_UNCORRECTED, "A PCIe error went uncorrected", advice);
    report(inquiry, KERNEL_PCIE_CORRECTED, "A PCIe link had an error, and corrected it", advice);
}

void rule_disk_errors(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_DISK_ERROR, "A disk failed to read or write",
           "Back it up. Then check its power and its cable; if they are sound, replace the disk or card.");
    report(inquiry, KERNEL_FILESYSTEM_ERROR, "A file system met an error",
           "Back it up, and run fsck on it while it is not mounted. It may have gone read-only.");
}

void rule_disk_resets(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_DISK_RESET, "A disk timed out or was reset",
           "Suspect its power first, then its cable or adapter. Some USB adapters need UAS turned off "
           "(usb-storage.quirks), and some NVMe drives their power saving.");
}

void rule_usb_host_dead(struct inquiry *inquiry)
{
    report(
        inquiry, KERNEL_USB_HOST_DEAD, "A USB controller stopped answering",
        "Its ports are dead until a reboot. Put hungry devices on a powered hub, and update the firmware.");
}

void rule_device_resets(struct inquiry *inquiry)
{
    report(
        inquiry, KERNEL_USB_RESET, "A USB device that is no disk was reset",
        "That is normal after a suspend or a firmware upload. If it goes on, check its cable and its power.");
    report(inquiry, KERNEL_SDIO_TIMEOUT, "An SD host without a card timed out",
           "That is normal for an empty slot. If Wi-Fi drops as well, suspect the supply or an overclock.");
}

void rule_oom_kill(struct inquiry *inquiry)
{
    static const char advice[] =
        "Run less at once, or add swap or zram. journalctl -k lists what held the memory.";
    bool load = inquiry->summary->incidents[INCIDENT_OF_KERNEL(KERNEL_OOM_KILL_OURS)].count;
    report(inquiry, KERNEL_OOM_KILL_OURS,
           load ? "Memory ran out, and a process that seems to be the load's was killed"
                : "Memory ran out, and a program was killed",
           advice);
    report(inquiry, KERNEL_OOM_KILL, "Memory ran out, and a program was killed", advice);
}

void rule_kernel_lockup(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_LOCKUP, "A CPU was stuck",
           "Go back to stock clocks and check the supply. If it goes on, dmesg names the driver.");
}

void rule_kernel_oops(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_OOPS, "The kernel crashed in part",
           "Reboot. Go back to stock clocks and test the memory; if it goes on, dmesg names the driver.");
}

void rule_thermal_shutdown(struct inquiry *inquiry)
{
    report(inquiry, KERNEL_THERMAL_SHUTDOWN, "A sensor reached the temperature at which the board shuts down",
           "Improve the cooling before you load the board again.");
}

void rule_kernel_log_lost(struct inquiry *inquiry)
{
    double lost = model_number(inquiry->model, ROLE_KERNEL_MESSAGES, kernel_kind_infos[KERNEL_LOST].name);
    if (lost > 0)
        finding_advise(
            finding_open(inquiry, "The kernel overwrote %.0f of its messages before they were read.", lost),
            "See in dmesg what floods the log, or use a shorter --interval.");
}
