/* The network ports and the file systems. */
#include <math.h>

#include "analysis/ranges.h"
#include "base/text.h"
#include "ui/panels/panels.h"

enum { INDENT = 2, FREE_WIDTH = 14, PERCENT_WIDTH = 4, MIB_A_GIB = 1024 };

static void write_rate(struct pen *pen, const struct model *model, const char *label, enum role role,
                       const char *port)
{
    char text[FIELD_TEXT];
    write_detail(pen, INDENT, label, reading_text(text, model, model_find(model, role, port), 2, " MB/s"));
}

void write_port(struct pen *pen, const struct model *model, const char *port, int name_width)
{
    char text[FIELD_TEXT];
    pen_left(pen, STYLE_TEXT, name_width, port);
    pen->x--;
    if (model_number(model, ROLE_NET_UP, port) == 0) {
        write_remark(pen, INDENT, "no link");
        return;
    }
    write_rate(pen, model, "in", ROLE_NET_RX, port);
    write_rate(pen, model, "out", ROLE_NET_TX, port);
    if (pen_room(pen) < (int)sizeof "  link 10000 Mb/s")
        return;
    write_detail(pen, INDENT, "link",
                 number_text(text, model_number(model, ROLE_NET_SPEED, port), 0, " Mb/s"));
    write_detail(pen, INDENT, "signal",
                 number_text(text, model_number(model, ROLE_NET_SIGNAL, port), 0, " dBm"));
}

/* The kernel counts from boot, and many drivers count a drop of the link as they start. */
static void write_rise(struct pen *pen, const struct panel_context *context, const char *label,
                       enum role role, const char *port)
{
    char text[FIELD_TEXT];
    int index = model_find(context->model, role, port);
    double count = model_number_at(context->model, index);
    if (!(count > 0))
        return;
    double rise = count - ranges_of(context->watch->summary.ranges, index).min;
    if (rise > 0)
        write_detail(pen, INDENT, label, number_text(text, rise, 0, " in this run"));
    else if (count > (role == ROLE_NET_CARRIER_DROPS))
        write_detail(pen, INDENT, label, number_text(text, count, 0, " before this run"));
}

void panel_network(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    int name_width = 0;
    for_each_fact (port, model, FACT_NET_KIND)
        name_width = int_max(name_width, pen_measure(pen, port->instance));
    for_each_fact (port, model, FACT_NET_KIND) {
        write_port(pen, model, port->instance, name_width);
        write_rise(pen, context, "errors", ROLE_NET_ERRORS, port->instance);
        write_rise(pen, context, "link drops", ROLE_NET_CARRIER_DROPS, port->instance);
        end_line(pen);
    }
}

void panel_file_systems(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    int name_width = 1;
    for_each_series (used, model, ROLE_FS_USED)
        name_width = int_clamped(pen_measure(pen, used->instance), name_width, pen->area.width / 3);
    for_each_series (used, model, ROLE_FS_USED) {
        double percent = model_number_of(model, used),
               free_mib = model_number(model, ROLE_FS_FREE, used->instance);
        if (model->values[used - model->series] == VALUE_ABSENT) /* unmounted */
            continue;
        char text[FIELD_TEXT];
        bool large = free_mib >= MIB_A_GIB;
        pen_left(pen, STYLE_LABEL, name_width, used->instance);
        if (!isnan(percent))
            pen_meter(pen, pen_room(pen) - PERCENT_WIDTH - FREE_WIDTH - 2, percent / 100, GRADIENT_DISK);
        write_reading(pen, STYLE_TEXT, isnan(percent) ? 0 : PERCENT_WIDTH, model, (int)(used - model->series),
                      0, "%");
        if (model_number(model, ROLE_FS_READ_ONLY, used->instance) > 0)
            pen_right(pen, STYLE_BAD, FREE_WIDTH, "read-only");
        else
            pen_right(pen, STYLE_LABEL, FREE_WIDTH,
                      number_text(text, large ? free_mib / MIB_A_GIB : free_mib, large,
                                  large ? " GiB free" : " MiB free"));
        pen_next_line(pen);
    }
}
