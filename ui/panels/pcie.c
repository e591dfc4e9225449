/* PCIe links, judged against both of their ends, and then the devices that have none. */
#include "findings/link.h"
#include "model/ceilings.h"
#include "ui/panels/panels.h"

enum { INDENT = 2, ADDRESS_WIDTH = 12 };

static void write_link(struct pen *pen, const struct model *model, const char *address)
{
    struct words link = describe_link(model, address), errors = describe_link_errors(model, address);
    pen->x = INDENT;
    pen_words(pen, link);
    if (pen_measure(pen, errors.text) + 2 > pen_room(pen))
        pen_next_line(pen);
    pen->x += 2;
    pen_words(pen, errors);

    char text[FIELD_TEXT];
    if (errors.tone >= TONE_WARNING) {
        write_detail(pen, INDENT, "at the device",
                     number_text(text, model_number(model, ROLE_PCIE_ERRORS, address), 0, ""));
        write_detail(pen, INDENT, "at the port",
                     number_text(text, model_number(model, ROLE_PCIE_PORT_ERRORS, address), 0, ""));
        write_detail(pen, INDENT, "uncorrected",
                     number_text(text, model_number(model, ROLE_PCIE_UNCORRECTED, address), 0, ""));
    }
    pen_next_line(pen);
    struct link ends = link_judge(model, address);
    double ceiling = pcie_ceiling_mbps(ends.now.gen, ends.now.width);
    write_detail(pen, INDENT, "ceiling", number_text(text, ceiling, 0, " MB/s"));
    write_detail(pen, INDENT, "device", describe_lanes(ends.device.gen, ends.device.width).text);
    write_detail(pen, INDENT, "port", describe_lanes(ends.port.gen, ends.port.width).text);
    write_detail(pen, INDENT, "ASPM", model_fact(model, FACT_PCIE_ASPM, address));
    end_line(pen);
}

static void write_devices(struct pen *pen, const struct model *model, bool linked)
{
    for_each_fact (name, model, FACT_PCIE_NAME) {
        if ((model_find(model, ROLE_PCIE_GEN, name->instance) >= 0) != linked)
            continue;
        pen_left(pen, STYLE_LABEL, int_max(ADDRESS_WIDTH, pen_measure(pen, name->instance)), name->instance);
        pen_text(pen, linked ? STYLE_VALUE : STYLE_LABEL, name->value);
        pen_next_line(pen);
        if (linked)
            write_link(pen, model, name->instance);
    }
}

void panel_pcie(struct pen *pen, const struct panel_context *context)
{
    write_devices(pen, context->model, true);
    write_devices(pen, context->model, false);
    write_why_empty(pen, context->model, "pcie", pen->y ? NULL : "No PCIe devices were found.");
}
