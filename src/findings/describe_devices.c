/* Words for PCIe links, USB devices and disks. */
#include <math.h>

#include "base/text.h"
#include "findings/describe.h"
#include "findings/link.h"
#include "model/ceilings.h"

static const char *comma(const struct words *words)
{
    return words->text[0] ? ", " : "";
}

struct words describe_lanes(double generation, double width)
{
    if (isnan(generation) && isnan(width))
        return (struct words){"unknown", TONE_UNKNOWN};
    struct words words = {0};
    if (!isnan(generation))
        words_add(&words, "Gen%.0f%s", generation, isnan(width) ? "" : " ");
    if (!isnan(width))
        words_add(&words, "x%.0f", width);
    return words;
}

struct words describe_link(const struct model *model, const char *address)
{
    struct link link = link_judge(model, address);
    struct words words = describe_lanes(link.now.gen, link.now.width);
    struct words expected = describe_lanes(link.expected.gen, link.expected.width);
    switch (link.state) {
    case LINK_DOWN:
        return (struct words){"link unknown", TONE_UNKNOWN};
    case LINK_UNJUDGED:
        break;
    case LINK_FULL:
        words.tone = TONE_GOOD;
        words_add(&words, ", full speed");
        break;
    case LINK_PORT_LIMITED:
        words.tone = TONE_GOOD;
        words_add(&words, ", limited by the port");
        break;
    case LINK_RESTING:
        words_add(&words, ", %s when busy", expected.text);
        break;
    case LINK_DEGRADED:
        words.tone = TONE_WARNING;
        words_add(&words, ", degraded from %s", expected.text);
        break;
    }
    return words;
}

struct words describe_link_errors(const struct model *model, const char *address)
{
    double errors = link_errors(model, address);
    if (isnan(errors))
        return (struct words){"errors unknown", TONE_UNKNOWN};
    struct words words = {.tone = errors > 0 ? TONE_WARNING : TONE_GOOD};
    words_add(&words, "%.0f error%s", errors, errors == 1 ? "" : "s");
    if (model_number(model, ROLE_PCIE_UNCORRECTED, address) > 0)
        words.tone = TONE_BAD;
    return words;
}

struct words describe_usb_budget(const struct model *model)
{
    double declared = model_number(model, ROLE_USB_DECLARED, NULL);
    double budget = model_number(model, ROLE_USB_BUDGET, NULL);
    struct words words = {0};
    if (isnan(declared)) {
        words = (struct words){"current unknown", TONE_UNKNOWN};
        if (!isnan(budget))
            words_add(&words, ", limit %.0f mA", budget);
    } else if (isnan(budget)) {
        words_add(&words, "declare %.0f mA", declared);
    } else {
        words.tone = declared > budget ? TONE_WARNING : TONE_GOOD;
        words_add(&words, "declare %.0f of %.0f mA", declared, budget);
    }
    return words;
}

struct words describe_usb_device(const struct model *model, const char *port)
{
    double speed = model_number(model, ROLE_USB_SPEED, port);
    double declared = model_number(model, ROLE_USB_DECLARED, port);
    const char *kind = model_fact(model, FACT_USB_KIND, port);
    const char *driver = model_fact(model, FACT_USB_DRIVER, port);
    struct words words = {0};

    if (!isnan(speed))
        words_add(&words, "%g Mb/s", speed);
    if (kind && text_starts(kind, "onboard"))
        words_add(&words, "%sbuilt in", comma(&words));
    else if (!isnan(declared) && !text_is(kind, "root-hub"))
        words_add(&words, "%sdeclares %.0f mA%s", comma(&words), declared,
                  text_is(model_fact(model, FACT_USB_FED_BY, port), "hub") ? " from its hub" : "");
    if (text_is(kind, "powered-hub"))
        words_add(&words, "%sclaims its own supply", comma(&words));
    if (driver)
        words_add(&words, "%s%s", comma(&words), driver);
    return words;
}

static void add_bus(struct words *words, const struct model *model, const char *disk, const char *bus)
{
    static const char *const names[][2] = {{"pcie", "PCIe"}, {"usb", "USB"},   {"sd", "SD"},
                                           {"emmc", "eMMC"}, {"sata", "SATA"}, {"virtual", "virtual"}};
    size_t at = 0;
    while (at < COUNT_OF(names) && !text_is(bus, names[at][0]))
        at++;
    if (at == COUNT_OF(names))
        return;
    words_add(words, ", %s", names[at][1]);

    const char *link = model_fact(model, FACT_DISK_LINK, disk);
    const char *mode = model_fact(model, FACT_DISK_BUS_MODE, disk);
    if (link && text_is(bus, "pcie")) {
        struct link judged = link_judge(model, link);
        if (judged.state != LINK_DOWN)
            words_add(words, " %s", describe_lanes(judged.now.gen, judged.now.width).text);
    } else if (link && text_is(bus, "usb") && model_number(model, ROLE_USB_SPEED, link) > 0) {
        words_add(words, " %g Mb/s", model_number(model, ROLE_USB_SPEED, link));
    } else if (mode) {
        words_add(words, " %s", mode);
    }
}

struct words describe_disk(const struct model *model, const char *disk)
{
    const char *bus = model_fact(model, FACT_DISK_BUS, disk);
    struct words words = words_of("%s", disk);
    add_bus(&words, model, disk, bus);

    /* PCIe has its ceiling in each direction; on the other buses reads and writes share it. */
    double read = model_number(model, ROLE_DISK_READ, disk),
           write = model_number(model, ROLE_DISK_WRITE, disk);
    double rate = text_is(bus, "pcie") ? fmax(read, write) : read + write;
    double ceiling = disk_ceiling_mbps(model, disk);
    int decimals = rate > 0 && rate < 9.95;
    if (!isnan(rate) && !isnan(ceiling))
        words_add(&words, ", %.*f of %.*f MB/s", decimals, rate, ceiling < 9.95, ceiling);
    else if (!isnan(rate))
        words_add(&words, ", %.*f MB/s", decimals, rate);
    else if (!isnan(ceiling))
        words_add(&words, ", up to %.*f MB/s", ceiling < 9.95, ceiling);

    const char *sensor = model_fact(model, FACT_DISK_SENSOR, disk);
    double temp_c = sensor ? model_number(model, ROLE_TEMP, sensor) : NAN;
    if (!isnan(temp_c)) {
        words_add(&words, ", %.1f C", temp_c);
        if (temp_c >= model_fact_number(model, FACT_TEMP_LIMIT_C, sensor))
            words.tone = TONE_WARNING;
    }
    return words;
}

struct words describe_wear(const struct model *model, const char *drive)
{
    double percent = model_number(model, ROLE_DRIVE_WEAR, drive);
    if (isnan(percent))
        return (struct words){"wear unknown", TONE_UNKNOWN};
    if (!text_starts(drive, "mmcblk"))
        return words_of("%.0f %% of its life used", percent);
    if (percent > 100)
        return words_of("over 100 %% of its life used");
    return words_of("%.0f to %.0f %% of its life used", percent - 10, percent);
}
