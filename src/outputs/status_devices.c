/* The sections of `soaktop status` about USB, PCIe, disks and GPIO. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "findings/link.h"
#include "model/ceilings.h"
#include "outputs/status_sections.h"

/* A root hub "usb2" sorts as "2", ahead of "2-1", "2-1.4" and "2-10". */
static int compare_ports(const void *one, const void *other)
{
    const char *ports[] = {((const struct fact *)one)->instance, ((const struct fact *)other)->instance};
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        if (text_starts(ports[i], "usb"))
            ports[i] += strlen("usb");
    return strverscmp(ports[0], ports[1]);
}

static void print_usb_device(struct page *page, const struct model *model, const struct fact *name)
{
    int depth = 0;
    for (const char *at = name->instance; *at; at++)
        depth += *at == '-' || *at == '.';
    const char *id = model_fact(model, FACT_USB_ID, name->instance);
    struct words label = {0}, details = describe_usb_device(model, name->instance);
    words_add(&label, "%*s%s", 2 * depth, "", name->instance);
    if (text_is(model_fact(model, FACT_USB_KIND, name->instance), "root-hub")) {
        page_row(page, label.text, "root hub%s%s", details.text[0] ? ", " : "", details.text);
        return;
    }
    page_row(page, label.text, id ? "%s [%s]" : "%s", name->value, id);
    if (details.text[0])
        page_row(page, "", "%s", details.text);
}

void status_usb(struct page *page, const struct model *model)
{
    if (!isnan(model_number(model, ROLE_USB_DECLARED, NULL)) ||
        !isnan(model_number(model, ROLE_USB_BUDGET, NULL)))
        page_row(page, "Fed by the board", "%s (declared, not measured)", describe_usb_budget(model).text);
    if (model_number(model, ROLE_USB_DECLARED_ON_HUBS, NULL) > 0)
        status_series_row(page, model, "On powered hubs", ROLE_USB_DECLARED_ON_HUBS, 0);
    double trips = model_number(model, ROLE_USB_OVER_CURRENT, NULL);
    if (!isnan(trips))
        page_row(page, "Over-current", "%s since boot", trips > 0 ? describe_times(trips).text : "none");

    struct fact *names = must_alloc(model->fact_count, sizeof *names);
    size_t count = 0;
    for_each_fact (name, model, FACT_USB_NAME)
        names[count++] = *name;
    qsort(names, count, sizeof *names, compare_ports);
    for (size_t i = 0; i < count; i++)
        print_usb_device(page, model, &names[i]);
    free(names);
}

static void print_link(struct page *page, const struct model *model, const char *address)
{
    struct link link = link_judge(model, address);
    struct words state = describe_link(model, address), ends = {0};
    double ceiling = pcie_ceiling_mbps(link.now.gen, link.now.width);
    if (!isnan(ceiling))
        words_add(&state, ", up to %.0f MB/s", ceiling);
    page_row(page, "", "%s", state.text);

    words_add(&ends, "device %s, port %s, %s", describe_lanes(link.device.gen, link.device.width).text,
              describe_lanes(link.port.gen, link.port.width).text, describe_link_errors(model, address).text);
    status_add_fact(&ends, model, "ASPM %s", FACT_PCIE_ASPM, address);
    page_row(page, "", "%s", ends.text);
}

void status_pcie(struct page *page, const struct model *model)
{
    for_each_fact (name, model, FACT_PCIE_NAME) {
        const char *id = model_fact(model, FACT_PCIE_ID, name->instance);
        page_row(page, name->instance, id ? "%s [%s]" : "%s", name->value, id);
        if (model_find(model, ROLE_PCIE_GEN, name->instance) >= 0)
            print_link(page, model, name->instance);
    }
    status_fact_row(page, model, FACT_PCIE_ASPM_POLICY);
}

void status_disks(struct page *page, const struct model *model)
{
    for_each_fact (bus, model, FACT_DISK_BUS) {
        const char *disk = bus->instance;
        page_row(page, describe_disk(model, disk).text, "%s", "");

        struct words identity = {0};
        status_add_fact(&identity, model, "%s", FACT_DISK_MAKER, disk);
        status_add_fact(&identity, model, "%s", FACT_DISK_MODEL, disk);
        status_add_fact(&identity, model, "%s GB", FACT_DISK_SIZE_GB, disk);
        status_add_fact(&identity, model, "claims %s", FACT_DISK_CLASS, disk);
        status_add_fact(&identity, model, "at %s", FACT_DISK_LINK, disk);
        if (identity.text[0])
            page_row(page, "", "%s", identity.text);

        double read = model_number(model, ROLE_DISK_READ, disk),
               write = model_number(model, ROLE_DISK_WRITE, disk);
        double iops =
            model_number(model, ROLE_DISK_READ_IOPS, disk) + model_number(model, ROLE_DISK_WRITE_IOPS, disk);
        if (!isnan(read) && !isnan(write))
            page_row(page, "", "read %.1f, write %.1f MB/s, %s IOPS, busy %s", read, write,
                     describe_number(iops, 0, "").text,
                     describe_number(model_number(model, ROLE_DISK_BUSY, disk), 0, "%").text);
    }
}

void status_gpio(struct page *page, const struct model *model)
{
    const char *header = model_fact(model, FACT_GPIO_HEADER, NULL);
    for_each_fact (chip, model, FACT_GPIO_CHIP) {
        struct words words = {0}, prefix = {0};
        words_add(&words, "%s", chip->instance);
        status_add_fact(&words, model, "%s lines", FACT_GPIO_LINES, chip->instance);
        page_row(page, chip->value, "%s%s", words.text,
                 text_is(chip->instance, header) ? ", on the header" : "");

        words_add(&prefix, "%s:", chip->instance);
        for_each_fact (user, model, FACT_GPIO_USER) {
            if (!text_starts(user->instance, prefix.text))
                continue;
            struct words label = {0}, line = {0};
            words_add(&label, "  line %s", user->instance + strlen(prefix.text));
            status_add_fact(&line, model, "%s", FACT_GPIO_NAME, user->instance);
            status_add_fact(&line, model, "%s", FACT_GPIO_DIRECTION, user->instance);
            status_add_fact(&line, model, "used by %s", FACT_GPIO_USER, user->instance);
            page_row(page, label.text, "%s", line.text);
        }
    }
}
