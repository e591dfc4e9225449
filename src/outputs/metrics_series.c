/* Series as metrics. Names, units and labels follow from the registry, so a new probe needs nothing here. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "outputs/metrics.h"

struct base_unit {
    const char *unit, *suffix;
    double factor;
};

static const struct base_unit base_units[] = {
    {"%", "_ratio", 0.01},
    {"C", "_celsius", 1},
    {"MHz", "_hertz", 1e6},
    {"s", "_seconds", 1},
    {"ms", "_seconds", 1e-3},
    {"h", "_seconds", 3600},
    {"W", "_watts", 1},
    {"V", "_volts", 1},
    {"mA", "_amperes", 1e-3},
    {"rpm", "_rpm", 1},
    {"dBm", "_dbm", 1},
    {"MiB", "_bytes", 1048576},
    {"GB", "_bytes", 1e9},
    {"MB/s", "_bytes_per_second", 1e6},
    {"GB/s", "_bytes_per_second", 1e9},
    {"Mb/s", "_bytes_per_second", 1e6 / 8},
    {"IOPS", "_operations_per_second", 1},
    {"GFLOPS", "_operations_per_second", 1e9},
};

/* An instance's label is named after the first word of the id, but for these. */
static const char *const label_names[][2] = {
    {"temp", "sensor"},     {"usb", "port"},      {"pcie", "address"},   {"burn", "cpu"},
    {"throttle", "source"}, {"process", "slot"},  {"loadavg", "span"},   {"pressure", "resource"},
    {"fs", "mountpoint"},   {"net", "interface"}, {"cooling", "device"}, {"kernel", "kind"},
    {"devfreq", "device"}};

/* These also come as a whole, which gets a name of its own so that sum() does not count it twice. */
static bool has_whole_and_parts(enum role role)
{
    return role == ROLE_CPU_LOAD || role == ROLE_USB_DECLARED || role == ROLE_BURN_GFLOPS ||
           role == ROLE_KERNEL_MESSAGES;
}

static struct base_unit base_unit_of(const char *unit)
{
    for (size_t i = 0; i < COUNT_OF(base_units); i++)
        if (text_is(unit, base_units[i].unit))
            return base_units[i];
    return (struct base_unit){unit, "", 1};
}

static void name_metric(char name[ID_SIZE], const struct role_info *info, bool whole)
{
    text_copy(name, ID_SIZE, info->metric);
    for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '_';
    /* The suffix replaces a last word that only repeats the unit. */
    char *last = strrchr(name, '_');
    if (last && (strcasecmp(last + 1, info->unit) == 0 || text_is(last + 1, "count")))
        *last = '\0';
    text_append(name, ID_SIZE, "%s%s%s", whole ? "_all" : "", base_unit_of(info->unit).suffix,
                info->kind == KIND_COUNTER ? "_total" : "");
}

static void name_label(char label[ID_SIZE], const char *metric)
{
    text_format(label, ID_SIZE, "%.*s", (int)strcspn(metric, "."), metric);
    for (size_t i = 0; i < COUNT_OF(label_names); i++)
        if (text_is(label, label_names[i][0]))
            text_copy(label, ID_SIZE, label_names[i][1]);
}

static void add_role(struct buffer *out, const struct model *model, enum role role, bool whole)
{
    const struct role_info *info = &role_infos[role];
    char name[ID_SIZE] = "", label[ID_SIZE], help[TEXT_SIZE];
    double factor = 1;
    for_each_series (series, model, role) {
        bool is_whole = has_whole_and_parts(role) && !series->instance[0];
        if (is_whole != whole || !value_known(model->values[series - model->series]))
            continue;
        if (!name[0]) {
            name_metric(name, info, whole);
            name_label(label, info->metric);
            factor = base_unit_of(info->unit).factor;
            text_format(help, sizeof help, "%s%s", info->help, whole ? ", all together" : "");
            if (series->origin != ORIGIN_MEASURED)
                text_append(help, sizeof help, " (%s)", origin_names[series->origin]);
            metrics_open(out, name, info->kind == KIND_COUNTER ? "counter" : "gauge", help);
        }
        metrics_value(out, name,
                      (const char *const[]){label, series->instance[0] ? series->instance : NULL, NULL},
                      model_number_of(model, series) * factor);
    }
}

void metrics_add_series(struct buffer *out, const struct model *model)
{
    for (enum role role = ROLE_OTHER + 1; role < ROLE_COUNT; role++) {
        if (has_whole_and_parts(role))
            add_role(out, model, role, true);
        add_role(out, model, role, false);
    }
}
