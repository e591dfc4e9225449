/* The clock of each cluster: what runs, what was asked for, and what is allowed. */
#include <math.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { INDENT = 2 };

static void write_clock(struct pen *pen, const struct model *model, int real, int requested, double full_mhz)
{
    char text[FIELD_TEXT];
    double mhz = model_number_at(model, real);
    if (!isnan(mhz) && full_mhz > 0 && pen->area.width >= 60)
        pen_meter(pen, 14, mhz / full_mhz, GRADIENT_CLOCK);
    write_reading(pen, STYLE_VALUE, 0, model, real, 0, " MHz");
    write_detail(pen, INDENT, "of", number_text(text, full_mhz, 0, ""));
    write_detail(pen, INDENT, "requested", number_text(text, model_number_at(model, requested), 0, ""));
}

static void write_cluster(struct pen *pen, const struct model *model, const struct fact *cpus)
{
    char text[FIELD_TEXT];
    const char *cluster = cpus->instance;
    double full_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cluster);
    pen_left(pen, STYLE_LABEL, 10, text_format(text, sizeof text, "CPUs %s", cpus->value));
    double cap_mhz = model_number(model, ROLE_CLUSTER_CLOCK_CAP, cluster);
    int requested = model_find(model, ROLE_CLUSTER_CLOCK_REQUESTED, cluster);
    bool at_cap = cap_mhz < full_mhz && model_number_at(model, requested) == cap_mhz; /* one figure will do */
    write_clock(pen, model, model_find(model, ROLE_CLUSTER_CLOCK, cluster), at_cap ? -1 : requested,
                full_mhz);
    if (cap_mhz < full_mhz)
        write_detail(pen, INDENT, "capped at", number_text(text, cap_mhz, 0, ""));
    write_detail(pen, INDENT, "", model_fact(model, FACT_CLUSTER_GOVERNOR, cluster));
    end_line(pen);
}

void panel_clocks(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    for_each_fact (cpus, model, FACT_CLUSTER_CPUS)
        write_cluster(pen, model, cpus);
    if (!pen->y) {
        int real = model_find(model, ROLE_SOC_CLOCK, NULL);
        if (model_value(model, ROLE_SOC_CLOCK, NULL) == VALUE_ABSENT) {
            pen_paragraph(pen, STYLE_LABEL, "This machine reports no clock. It is timed while a load runs.");
            return;
        }
        pen_left(pen, STYLE_LABEL, 10, "CPU");
        write_clock(pen, model, real, model_find(model, ROLE_SOC_CLOCK_REQUESTED, NULL),
                    model_fact_number(model, FACT_SOC_MAX_MHZ, NULL));
        end_line(pen);
    }
    write_detail(pen, 0, "Read from", model_fact(model, FACT_SOC_CLOCK_SOURCE, NULL));
    write_detail(pen, 0, "Overclock", model_fact(model, FACT_BOARD_OVERCLOCK, NULL));
    end_line(pen);
}
