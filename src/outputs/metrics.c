/* The text format, and the metrics that come from facts and analysis rather than from a series. */
#include "outputs/metrics.h"

#include <math.h>

#include "base/text.h"
#include "findings/describe.h"
#include "findings/findings.h"

#define LABELS(...) ((const char *const[]){__VA_ARGS__, NULL})

void metrics_open(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_format(out, "# HELP soaktop_%s %s.\n# TYPE soaktop_%s %s\n", name, help, name, type);
}

void metrics_value(struct buffer *out, const char *name, const char *const labels[], double value)
{
    bool any = false;
    buffer_format(out, "soaktop_%s", name);
    for (; labels && labels[0]; labels += 2) {
        if (!labels[1])
            continue;
        buffer_format(out, "%c%s=\"", any ? ',' : '{', labels[0]);
        for (const char *at = labels[1]; *at; at++) {
            if (*at == '"' || *at == '\\')
                buffer_text(out, "\\");
            buffer_add(out, at, 1);
        }
        buffer_text(out, "\"");
        any = true;
    }
    buffer_format(out, "%s %.15g\n", any ? "}" : "", value);
}

static void add_gauge(struct buffer *out, const char *name, const char *help, double value)
{
    if (isnan(value))
        return;
    metrics_open(out, name, "gauge", help);
    metrics_value(out, name, NULL, value);
}

static void add_identity(struct buffer *out, const struct model *model)
{
    metrics_open(out, "board_info", "gauge", "The board, in labels");
    metrics_value(out, "board_info",
                  LABELS("model", model_fact(model, FACT_BOARD_MODEL, NULL), "soc",
                         model_fact(model, FACT_BOARD_SOC, NULL), "revision",
                         model_fact(model, FACT_BOARD_REVISION, NULL), "kernel",
                         model_fact(model, FACT_BOARD_KERNEL, NULL), "firmware",
                         model_fact(model, FACT_BOARD_FIRMWARE, NULL), "label",
                         model_fact(model, FACT_RUN_LABEL, NULL), "version", SOAKTOP_VERSION),
                  1);
    add_gauge(out, "simulated", "Whether these readings come from --demo",
              model_fact(model, FACT_RUN_SIMULATED, NULL) != NULL);

    static const struct {
        enum fact_kind fact;
        const char *name, *label, *help;
    } devices[] = {
        {FACT_USB_NAME, "usb_info", "port", "Name of a USB device"},
        {FACT_PCIE_NAME, "pcie_info", "address", "Name of a PCIe device"},
        {FACT_PROCESS_NAME, "process_info", "slot", "Name of the program that last held a slot"},
        {FACT_DISK_MODEL, "disk_info", "disk", "Model of a disk"},
    };
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        if (model_next_fact(model, devices[i].fact, NULL))
            metrics_open(out, devices[i].name, "gauge", devices[i].help);
        for_each_fact (fact, model, devices[i].fact)
            metrics_value(out, devices[i].name, LABELS(devices[i].label, fact->instance, "name", fact->value),
                          1);
    }
}

static void add_last_boot(struct buffer *out, const struct model *model)
{
    const char *start = model_fact(model, FACT_BOOT_START, NULL);
    const char *pmic = model_fact(model, FACT_SUPPLY_LAST_RESET, NULL);
    const char *watchdog = model_fact(model, FACT_BOOT_WATCHDOG, NULL);
    const char *crash = model_fact(model, FACT_BOOT_CRASH, NULL);
    if (!start && !pmic && !watchdog && !crash)
        return;
    metrics_open(out, "last_boot_info", "gauge", "What is known of how the last boot ended, in labels");
    metrics_value(out, "last_boot_info",
                  LABELS("start", start, "pmic", pmic, "watchdog", watchdog, "crash", crash), 1);
}

static void add_by_cause(struct buffer *out, const char *name, const char *type, const char *help,
                         const double values[CAUSE_COUNT])
{
    bool opened = false;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        if (isnan(values[cause]))
            continue;
        if (!opened)
            metrics_open(out, name, type, help);
        opened = true;
        metrics_value(out, name, LABELS("cause", cause_names[cause]), values[cause]);
    }
}

/* A cause that cannot be seen has no counter: a 0 would say that it never happened. */
static void add_throttling(struct buffer *out, const struct model *model, const struct summary *summary)
{
    double known[CAUSE_COUNT], events[CAUSE_COUNT], seconds[CAUSE_COUNT];
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++) {
        const struct cause_tally *tally = &summary->causes[cause];
        known[cause] = summary->now.throttled[cause] != ANSWER_UNKNOWN;
        events[cause] = isnan(tally->seconds) && !tally->episodes ? NAN : (double)tally->episodes;
        seconds[cause] = round(tally->seconds * 1000) / 1000;
    }
    known[CAUSE_HEAT] = describe_heat(model, &summary->now) != ANSWER_UNKNOWN;
    known[CAUSE_UNKNOWN] = NAN;
    add_by_cause(out, "throttle_readable", "gauge", "Whether this cause of throttling can be read now",
                 known);
    add_by_cause(out, "throttle_events_total", "counter", "Times that throttling began, brief ones too",
                 events);
    add_by_cause(out, "throttle_seconds_total", "counter", "Time spent throttled", seconds);
}

static bool same_kind(const struct finding *one, const struct finding *other)
{
    return one->severity == other->severity && text_is(one->code, other->code);
}

static void add_findings(struct buffer *out, const struct model *model, const struct summary *summary)
{
    struct findings findings = {0};
    findings_collect(&findings, model, summary, FINDINGS_NOW);
    if (findings.count)
        metrics_open(out, "findings", "gauge", "Findings that hold now; soaktop status gives their evidence");
    /* Those of one code and severity are neighbours. */
    for (size_t i = 0, count; i < findings.count; i += count) {
        const struct finding *finding = &findings.items[i];
        for (count = 1; i + count < findings.count && same_kind(finding, finding + count);)
            count++;
        metrics_value(out, "findings",
                      LABELS("code", finding->code, "severity", severity_names[finding->severity]),
                      (double)count);
    }
    findings_free(&findings);
}

void metrics_add_all(struct buffer *out, const struct model *model, const struct summary *summary)
{
    add_identity(out, model);
    add_last_boot(out, model);
    if (model->begin.wall_ms != TIME_UNKNOWN && model->t_ms != TIME_UNKNOWN)
        add_gauge(out, "sample_timestamp_seconds", "Unix time of these readings",
                  (double)(model->begin.wall_ms + model->t_ms) / 1000);
    add_throttling(out, model, summary);
    add_findings(out, model, summary);
    if (!summary->throttle_temp_assumed)
        add_gauge(out, "soc_throttle_temp_celsius", "Temperature from which the board slows down",
                  summary->throttle_temp_c);
    add_gauge(out, "soc_clock_max_hertz", "Full speed of the CPU",
              model_fact_number(model, FACT_SOC_MAX_MHZ, NULL) * 1e6);
    add_gauge(out, "power_input_lowest_volts", "Lowest input voltage read since soaktop started",
              summary->lowest_input_v);
    if (!isnan(summary->energy_wh)) {
        metrics_open(out, "energy_joules_total", "counter",
                     summary->watts_source == WATTS_ESTIMATE ? "Energy used (estimated)" : "Energy used");
        metrics_value(out, "energy_joules_total", NULL, round(summary->energy_wh * 3600));
    }
    metrics_add_series(out, model);
}
