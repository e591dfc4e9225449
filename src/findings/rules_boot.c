/* Rules about how an earlier boot ended. rules_power.c has those about the PMIC's protections. */
#include <string.h>

#include "base/text.h"
#include "findings/rules.h"

static bool lists(const struct inquiry *inquiry, enum fact_kind kind, const char *cause)
{
    return strstr(fact_or(inquiry->model, kind, NULL, ""), cause);
}

/* A dump stays until somebody removes it, and a board without a clock cannot date it. */
void rule_kernel_panic(struct inquiry *inquiry)
{
    const char *crash = model_fact(inquiry->model, FACT_BOOT_CRASH, NULL);
    const char *file = fact_or(inquiry->model, FACT_BOOT_CRASH_FILE, NULL, "pstore");
    if (!crash)
        return;
    struct finding *finding =
        finding_open(inquiry, "In an earlier boot, perhaps not the last, the kernel %s: \"%.160s\".",
                     text_starts(crash, "Oops") ? "had an oops" : "panicked", crash);
    finding_advise(finding, "Read %.100s, then remove it. If the board is overclocked, go back to stock.",
                   file);
    if (text_starts(file, "/var/"))
        finding->severity = SEVERITY_INFO;
}

void rule_watchdog_reset(struct inquiry *inquiry)
{
    bool by_pmic = lists(inquiry, FACT_SUPPLY_LAST_RESET, "watchdog");
    if (by_pmic || lists(inquiry, FACT_BOOT_WATCHDOG, "watchdog"))
        finding_advise(
            finding_open(
                inquiry,
                "The board's last reset came from a watchdog, says %s. A plain reboot may look the same.",
                by_pmic ? "its PMIC" : "the watchdog's driver"),
            "If nobody rebooted it, it hung: see journalctl -b -1 -e.");
}

void rule_watchdog_saw_brownout(struct inquiry *inquiry)
{
    if (lists(inquiry, FACT_BOOT_WATCHDOG, "under-voltage") && !inquiry_has(inquiry, NULL))
        finding_advise(
            finding_open(inquiry, "The board's last reset was caused by a power fault, says its watchdog."),
            "Unless it was unplugged, use a stronger supply with a short, thick cable.");
}

void rule_watchdog_saw_overheating(struct inquiry *inquiry)
{
    if (lists(inquiry, FACT_BOOT_WATCHDOG, "over-temperature"))
        finding_advise(
            finding_open(inquiry, "The board's last reset was caused by overheating, says its watchdog."),
            "Improve the cooling before you load the board again.");
}
