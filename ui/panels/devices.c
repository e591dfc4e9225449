/* PCIe, USB and disks in a line or so each, for the overview. */
#include <math.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { KIND_WIDTH = 5, FEW_LINES = 3 };

static int name_width(const struct pen *pen)
{
    return int_clamped(pen->area.width / 4, 8, 36);
}

static void write_link(struct pen *pen, const struct model *model, const char *address)
{
    struct words link = describe_link(model, address), errors = describe_link_errors(model, address);
    int errors_width = pen_measure(pen, errors.text);
    pen_left(pen, STYLE_LABEL, KIND_WIDTH, "PCIe");
    pen_left(pen, STYLE_TEXT, name_width(pen), fact_or(model, FACT_PCIE_NAME, address, address));
    pen->x++;
    pen_words(pen, link);
    pen->x += 2;
    if (errors_width <= pen_room(pen) || errors.tone >= TONE_WARNING)
        pen_text(pen, errors.tone >= TONE_WARNING ? style_of_tone(errors.tone) : STYLE_LABEL, errors.text);
    pen_next_line(pen);
}

/* The chip that is part of the board is left to the full view, unless there is room or something is wrong. */
static void write_links(struct pen *pen, const struct model *model, int most)
{
    int written = 0;
    for (int pass = 0; pass < 3; pass++) {
        for_each_series (gen, model, ROLE_PCIE_GEN) {
            if (written >= most || !model_fact(model, FACT_PCIE_NAME, gen->instance))
                continue;
            bool ailing = describe_link(model, gen->instance).tone >= TONE_WARNING ||
                          describe_link_errors(model, gen->instance).tone >= TONE_WARNING;
            bool onboard = text_is(model_fact(model, FACT_PCIE_KIND, gen->instance), "onboard");
            if (pass == (ailing ? 0 : onboard ? 2 : 1) && (pass < 2 || !written || most > FEW_LINES)) {
                write_link(pen, model, gen->instance);
                written++;
            }
        }
    }
}

static void write_usb(struct pen *pen, const struct model *model)
{
    if (!model_next_fact(model, FACT_USB_NAME, NULL) && model_find(model, ROLE_USB_BUDGET, NULL) < 0)
        return;
    int count = 0;
    for_each_fact (name, model, FACT_USB_NAME)
        count += !usb_is_built_in(model, name->instance);
    char text[FIELD_TEXT];
    pen_left(pen, STYLE_LABEL, KIND_WIDTH, "USB");
    pen_left(pen, STYLE_TEXT, name_width(pen),
             number_text(text, count, 0, count == 1 ? " device" : " devices"));
    pen->x++;
    pen_words(pen, describe_usb_budget(model));
    struct words supply = describe_supply(model);
    pen->x += 2;
    if (pen_measure(pen, supply.text) <= pen_room(pen))
        pen_text(pen, STYLE_LABEL, supply.text);
    pen_next_line(pen);
}

static double traffic(const struct model *model, const char *disk)
{
    double total = model_number(model, ROLE_DISK_READ, disk) + model_number(model, ROLE_DISK_WRITE, disk);
    return isnan(total) ? 0 : total;
}

static void write_disk(struct pen *pen, const struct model *model, const char *disk)
{
    pen_left(pen, STYLE_LABEL, KIND_WIDTH, "Disk");
    pen_words(pen, describe_disk(model, disk));
    pen_next_line(pen);
}

/* Where they do not all fit, the busiest comes first. */
static void write_disks(struct pen *pen, const struct model *model, int most)
{
    const struct fact *busiest = NULL;
    int count = 0;
    for_each_fact (bus, model, FACT_DISK_BUS) {
        count++;
        if (!busiest || traffic(model, bus->instance) > traffic(model, busiest->instance) + 1)
            busiest = bus;
    }
    if (count > most) {
        write_disk(pen, model, busiest->instance);
        most--;
    } else {
        busiest = NULL;
    }
    for_each_fact (bus, model, FACT_DISK_BUS)
        if (bus != busiest && most-- > 0)
            write_disk(pen, model, bus->instance);
}

void panel_devices(struct pen *pen, const struct panel_context *context)
{
    int most = context->bare ? 1 : int_max(context->screen_rows / 11, 2);
    write_links(pen, context->model, context->bare ? 2 : most);
    write_usb(pen, context->model);
    write_disks(pen, context->model, most);
    if (!pen->y && context->model->t_ms != TIME_UNKNOWN)
        pen_paragraph(pen, STYLE_LABEL, "No PCIe, USB or disk readings.");
}
