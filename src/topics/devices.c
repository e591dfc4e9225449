/* USB, PCIe, disks and GPIO. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "findings/link.h"
#include "model/ceilings.h"
#include "topics/order.h"
#include "topics/sheet.h"

static void tell_usb_device(struct sheet *sheet, const struct model *model, const char *port)
{
    const char *id = model_fact(model, FACT_USB_ID, port);
    struct words label = words_of("%*s%s", 2 * usb_depth(port), "", port),
                 details = describe_usb_device(model, port);
    sheet_number(sheet, ROLE_USB_SPEED, port);
    double declared = sheet_number(sheet, ROLE_USB_DECLARED, port);
    if (!isnan(declared) && !strstr(details.text, "declares")) /* left out for what is built in */
        words_add(&details, "%sdeclares %.0f mA", details.text[0] ? ", " : "", declared);
    if (text_is(model_fact(model, FACT_USB_KIND, port), "root-hub")) {
        sheet_row(sheet, label.text, "root hub%s%s", details.text[0] ? ", " : "", details.text);
        return;
    }
    sheet_row(sheet, label.text, id ? "%s [%s]" : "%s", model_fact(model, FACT_USB_NAME, port), id);
    if (details.text[0])
        sheet_row(sheet, "", "%s", details.text);
}

void tell_usb(struct sheet *sheet, const struct model *model)
{
    double declared = sheet_number(sheet, ROLE_USB_DECLARED, NULL),
           budget = sheet_number(sheet, ROLE_USB_BUDGET, NULL);
    if (!isnan(declared) || !isnan(budget))
        sheet_row(sheet, "Fed by the board", "%s (declared, not measured)", describe_usb_budget(model).text);
    if (!isnan(model_number(model, ROLE_USB_DECLARED_ON_HUBS, NULL)))
        sheet_series_row(sheet, "On powered hubs", ROLE_USB_DECLARED_ON_HUBS, 0);
    double trips = sheet_number(sheet, ROLE_USB_OVER_CURRENT, NULL);
    if (!isnan(trips))
        sheet_row(sheet, "Over-current", "%s since boot", trips > 0 ? describe_times(trips).text : "none");

    const char **ports = usb_ports_in_order(model);
    for (const char **port = ports; *port; port++)
        tell_usb_device(sheet, model, *port);
    free(ports);
}

void brief_usb(struct sheet *sheet, const struct model *model)
{
    const char **ports = usb_ports_in_order(model);
    int count = 0;
    for (const char **port = ports; *port; port++)
        if (model_fact(model, FACT_USB_FED_BY, *port) && ++count <= MOST_IN_BRIEF)
            sheet_row(sheet, "USB", "%s: %s", model_fact(model, FACT_USB_NAME, *port),
                      describe_usb_device(model, *port).text);
    free(ports);
}

/* Nothing to add while there are none. */
static void tell_link_errors(struct sheet *sheet, const char *address)
{
    double device = sheet_number(sheet, ROLE_PCIE_ERRORS, address);
    double port = sheet_number(sheet, ROLE_PCIE_PORT_ERRORS, address);
    double uncorrected = sheet_number(sheet, ROLE_PCIE_UNCORRECTED, address);
    if (device > 0 || port > 0 || uncorrected > 0)
        sheet_row(sheet, "", "errors: %s at the device, %s at the port, %s not corrected",
                  describe_number(device, 0, "").text, describe_number(port, 0, "").text,
                  describe_number(uncorrected, 0, "").text);
}

static void tell_link(struct sheet *sheet, const struct model *model, const char *address)
{
    struct link link = link_judge(model, address);
    struct words state = describe_link(model, address), ends = {0};
    double ceiling = pcie_ceiling_mbps(link.now.gen, link.now.width);
    if (!isnan(ceiling))
        words_add(&state, ", up to %.0f MB/s", ceiling);
    sheet_row(sheet, "", "%s", state.text);
    if (link.state != LINK_DOWN) {
        sheet_implies(sheet, ROLE_PCIE_GEN, address, link.now.gen);
        sheet_implies(sheet, ROLE_PCIE_WIDTH, address, link.now.width);
    }

    words_add(&ends, "device %s, port %s, %s", describe_lanes(link.device.gen, link.device.width).text,
              describe_lanes(link.port.gen, link.port.width).text, describe_link_errors(model, address).text);
    words_add_fact(&ends, model, "ASPM %s", FACT_PCIE_ASPM, address);
    sheet_row(sheet, "", "%s", ends.text);
    tell_link_errors(sheet, address);
}

void tell_pcie(struct sheet *sheet, const struct model *model)
{
    for_each_fact (name, model, FACT_PCIE_NAME) {
        const char *id = model_fact(model, FACT_PCIE_ID, name->instance);
        sheet_row(sheet, name->instance, id ? "%s [%s]" : "%s", name->value, id);
        if (model_find(model, ROLE_PCIE_GEN, name->instance) >= 0)
            tell_link(sheet, model, name->instance);
    }
    sheet_fact_row(sheet, FACT_PCIE_ASPM_POLICY);
}

void brief_pcie(struct sheet *sheet, const struct model *model)
{
    int count = 0;
    for_each_fact (name, model, FACT_PCIE_NAME)
        if (model_find(model, ROLE_PCIE_GEN, name->instance) >= 0 && ++count <= MOST_IN_BRIEF)
            sheet_row(sheet, "PCIe", "%s: %s", name->value, describe_link(model, name->instance).text);
}

void tell_disks(struct sheet *sheet, const struct model *model)
{
    for_each_fact (bus, model, FACT_DISK_BUS) {
        const char *disk = bus->instance;
        sheet_row(sheet, describe_disk(model, disk).text, "%s", "");

        struct words identity = {0};
        words_add_fact(&identity, model, "%s", FACT_DISK_MAKER, disk);
        words_add_fact(&identity, model, "%s", FACT_DISK_MODEL, disk);
        words_add_fact(&identity, model, "%s GB", FACT_DISK_SIZE_GB, disk);
        words_add_fact(&identity, model, "claims %s", FACT_DISK_CLASS, disk);
        words_add_fact(&identity, model, "at %s", FACT_DISK_LINK, disk);
        if (identity.text[0])
            sheet_row(sheet, "", "%s", identity.text);

        double read = sheet_number(sheet, ROLE_DISK_READ, disk),
               write = sheet_number(sheet, ROLE_DISK_WRITE, disk);
        if (!isnan(read) || !isnan(write))
            sheet_row(sheet, "", "read %s, %s; write %s, %s; busy %s", describe_number(read, 1, "MB/s").text,
                      describe_number(sheet_number(sheet, ROLE_DISK_READ_IOPS, disk), 0, "IOPS").text,
                      describe_number(write, 1, "MB/s").text,
                      describe_number(sheet_number(sheet, ROLE_DISK_WRITE_IOPS, disk), 0, "IOPS").text,
                      describe_number(sheet_number(sheet, ROLE_DISK_BUSY, disk), 0, "%").text);
    }
}

void brief_disks(struct sheet *sheet, const struct model *model)
{
    int count = 0;
    for_each_fact (name, model, FACT_DISK_MODEL)
        if (++count <= MOST_IN_BRIEF)
            sheet_row(sheet, "Disk", "%s: %s", name->instance, name->value);
}

void tell_gpio(struct sheet *sheet, const struct model *model)
{
    const char *header = model_fact(model, FACT_GPIO_HEADER, NULL);
    for_each_fact (chip, model, FACT_GPIO_CHIP) {
        struct words words = words_of("%s", chip->instance), prefix = words_of("%s:", chip->instance);
        words_add_fact(&words, model, "%s lines", FACT_GPIO_LINES, chip->instance);
        sheet_row(sheet, chip->value, "%s%s", words.text,
                  text_is(chip->instance, header) ? ", on the header" : "");

        for_each_fact (user, model, FACT_GPIO_USER) {
            if (!text_starts(user->instance, prefix.text))
                continue;
            struct words label = words_of("  line %s", user->instance + strlen(prefix.text)), line = {0};
            words_add_fact(&line, model, "%s", FACT_GPIO_NAME, user->instance);
            words_add_fact(&line, model, "%s", FACT_GPIO_DIRECTION, user->instance);
            words_add_fact(&line, model, "used by %s", FACT_GPIO_USER, user->instance);
            sheet_row(sheet, label.text, "%s", line.text);
        }
    }
}
