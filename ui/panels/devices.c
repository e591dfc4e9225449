/* PCIe, USB, disks and the network in a line or so each, for the overview. */
#include <math.h>

#include "ui/panels/panels.h"

enum { KIND_WIDTH = 5, FEW_LINES = 3, COLUMNS_FROM_COLS = 60 };

static int name_width(const struct pen *pen)
{
    return int_clamped(pen->area.width / 4, 8, 36);
}

static void write_link(struct pen *pen, const struct listed_link *link)
{
    pen_left(pen, STYLE_LABEL, KIND_WIDTH, "PCIe");
    pen_left(pen, STYLE_TEXT, name_width(pen), link->name);
    pen->x++;
    pen_words(pen, link->state);
    pen->x += 2;
    if (link->errors.tone >= TONE_WARNING)
        pen_words(pen, link->errors);
    else if (pen_measure(pen, link->errors.text) <= pen_room(pen))
        pen_text(pen, STYLE_LABEL, link->errors.text);
    pen_next_line(pen);
}

/* A healthy chip that is part of the board is left to the full view, unless there is room. */
static void write_links(struct pen *pen, const struct roster *roster, int most)
{
    for (int i = 0; i < roster->link_count && i < most; i++)
        if (i == 0 || most > FEW_LINES || roster->links[i].ailing || !roster->links[i].onboard)
            write_link(pen, &roster->links[i]);
}

static void write_usb(struct pen *pen, const struct roster *roster)
{
    char text[FIELD_TEXT];
    pen_left(pen, STYLE_LABEL, KIND_WIDTH, "USB");
    pen_left(pen, STYLE_TEXT, name_width(pen),
             number_text(text, roster->usb_devices, 0, roster->usb_devices == 1 ? " device" : " devices"));
    pen->x++;
    if (roster->usb_devices || roster->usb_budget.tone != TONE_PLAIN) {
        pen_words(pen, roster->usb_budget);
        pen->x += 2;
    }
    if (pen_measure(pen, roster->supply.text) <= pen_room(pen))
        pen_text(pen, STYLE_LABEL, roster->supply.text);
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

static void write_ports(struct pen *pen, const struct model *model, int most)
{
    for_each_fact (port, model, FACT_NET_KIND) {
        if (model_number(model, ROLE_NET_UP, port->instance) == 0 || most-- <= 0)
            continue;
        pen_left(pen, STYLE_LABEL, KIND_WIDTH, "Net");
        write_port(pen, model, port->instance,
                   pen->area.width < COLUMNS_FROM_COLS ? pen_measure(pen, port->instance) : name_width(pen));
        end_line(pen);
    }
}

void panel_devices(struct pen *pen, const struct panel_context *context)
{
    int most = context->bare ? int_max(context->screen_rows / 14, 1) : int_max(context->screen_rows / 11, 2);
    const struct roster *roster = &context->watch->roster;
    write_links(pen, roster, context->bare ? 2 : most);
    if (roster->has_usb)
        write_usb(pen, roster);
    write_disks(pen, context->model, most);
    write_ports(pen, context->model, context->bare && pen->y >= FEW_LINES ? most - 1 : int_min(most, 2));
    if (!pen->y && context->model->t_ms != TIME_UNKNOWN)
        pen_paragraph(pen, STYLE_LABEL, "No PCIe, USB, disk or network readings.");
}
