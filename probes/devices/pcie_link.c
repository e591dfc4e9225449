#include "probes/devices/pcie_link.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/pci_identity.h"

enum { MAX_LANES = 32 };
enum link_end { DEVICE_END, PORT_END, END_COUNT };
enum severity { CORRECTABLE, NONFATAL, FATAL, SEVERITY_COUNT };

static const char *const error_files[] = {"aer_dev_correctable", "aer_dev_nonfatal", "aer_dev_fatal"};

struct pcie_link {
    struct kernel_file *speed, *width;                     /* NULL on a vacant port */
    struct kernel_file *power_state;                       /* NULL unless the device may be put to sleep */
    struct kernel_file *errors[END_COUNT][SEVERITY_COUNT]; /* NULL where the kernel counts none */
    int gen_series, width_series, error_series[END_COUNT], uncorrected_series;
};

int pcie_generation(const char *speed)
{
    static const double transfer_rates[] = {2.5, 5, 8, 16, 32, 64, 128};
    double rate = speed ? strtod(speed, NULL) : 0;
    for (size_t i = 0; i < COUNT_OF(transfer_rates); i++)
        if (rate == transfer_rates[i])
            return (int)i + 1;
    return 0;
}

/* A device without a link reads 0, 63 or 255. */
static int lanes(value_t width)
{
    return width >= 1 && width <= MAX_LANES ? (int)width : 0;
}

static int max_generation(struct sysroot *root, const char *address)
{
    char speed[32];
    sysroot_text(root, speed, sizeof speed, PCI_DEVICES "/%s/max_link_speed", address);
    return pcie_generation(speed);
}

static int max_lanes(struct sysroot *root, const char *address)
{
    return lanes(sysroot_number(root, PCI_DEVICES "/%s/max_link_width", address));
}

static void say_limit(struct stream *stream, enum fact_kind kind, const char *address, int limit)
{
    if (limit)
        stream_fact(stream, kind, address, "%d", limit);
}

static void say_aspm(struct sysroot *root, const char *address, struct stream *stream)
{
    static const struct {
        const char *file, *name;
    } states[] = {{"l0s_aspm", "L0s"}, {"l1_aspm", "L1"}, {"l1_1_aspm", "L1.1"}, {"l1_2_aspm", "L1.2"}};
    char enabled[32] = "";
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        value_t state = sysroot_number(root, PCI_DEVICES "/%s/link/%s", address, states[i].file);
        known |= value_known(state);
        if (state > 0)
            text_append(enabled, sizeof enabled, "%s%s", enabled[0] ? " " : "", states[i].name);
    }
    stream_fact(stream, FACT_PCIE_ASPM, address, "%s", known && !enabled[0] ? "off" : enabled);
}

static void open_error_counts(struct pcie_link *link, struct sysroot *root, const char *address,
                              const char *port, struct stream *stream)
{
    static const enum role roles[] = {ROLE_PCIE_ERRORS, ROLE_PCIE_PORT_ERRORS};
    const char *ends[] = {address, port}, *instance = address[0] ? address : port;
    link->uncorrected_series = -1;
    for (enum link_end end = 0; end < END_COUNT; end++) {
        link->error_series[end] = -1;
        for (enum severity severity = 0; ends[end][0] && severity < SEVERITY_COUNT; severity++) {
            if (!sysroot_exists(root, PCI_DEVICES "/%s/%s", ends[end], error_files[severity]))
                continue;
            link->errors[end][severity] =
                kernel_file_open(root, PCI_DEVICES "/%s/%s", ends[end], error_files[severity]);
            link->error_series[end] = stream_series(stream, roles[end], instance, NULL);
            if (severity != CORRECTABLE)
                link->uncorrected_series = stream_series(stream, ROLE_PCIE_UNCORRECTED, instance, NULL);
        }
    }
}

static bool is_asleep(struct kernel_file *power_state)
{
    const char *state = power_state ? kernel_file_text(power_state) : NULL;
    return state && text_starts(state, "suspended");
}

static struct kernel_file *open_power_state(struct sysroot *root, const char *address)
{
    char control[16];
    sysroot_text(root, control, sizeof control, PCI_DEVICES "/%s/power/control", address);
    return text_is(control, "auto") ? kernel_file_open(root, PCI_DEVICES "/%s/power/runtime_status", address)
                                    : NULL;
}

/* What the two ends can do never changes, and reading it can wake them: ask once. */
static bool say_limits(struct sysroot *root, const char *address, const char *port, struct stream *stream)
{
    if (model_fact(&stream->model, FACT_PCIE_MAX_GEN, address))
        return true;
    int generation = max_generation(root, address);
    if (!generation)
        return false;
    say_limit(stream, FACT_PCIE_MAX_GEN, address, generation);
    say_limit(stream, FACT_PCIE_MAX_WIDTH, address, max_lanes(root, address));
    if (port[0]) {
        stream_fact(stream, FACT_PCIE_PORT, address, "%s", port);
        say_limit(stream, FACT_PCIE_PORT_MAX_GEN, address, max_generation(root, port));
        say_limit(stream, FACT_PCIE_PORT_MAX_WIDTH, address, max_lanes(root, port));
    }
    return true;
}

struct pcie_link *pcie_link_open(struct sysroot *root, const char *address, const char *port,
                                 struct stream *stream)
{
    if (!say_limits(root, address, port, stream))
        return NULL;
    say_aspm(root, address, stream);

    struct pcie_link *link = must_alloc(1, sizeof *link);
    link->speed = kernel_file_open(root, PCI_DEVICES "/%s/current_link_speed", address);
    link->width = kernel_file_open(root, PCI_DEVICES "/%s/current_link_width", address);
    link->power_state = open_power_state(root, address);
    link->gen_series = stream_series(stream, ROLE_PCIE_GEN, address, NULL);
    link->width_series = stream_series(stream, ROLE_PCIE_WIDTH, address, NULL);
    open_error_counts(link, root, address, port, stream);
    return link;
}

/* Only the TOTAL_ERR_ line is spelled the same by every kernel. */
static value_t read_error_total(struct kernel_file *file)
{
    const char *text = kernel_file_text(file);
    const char *line = text ? strstr(text, "TOTAL_ERR_") : NULL;
    if (!line)
        return VALUE_ABSENT;
    const char *number = line + strcspn(line, " ");
    char *end;
    long long total = strtoll(number, &end, 10);
    return end > number && total >= 0 && total < VALUE_LIMIT / 8 ? total : VALUE_ABSENT;
}

struct pcie_link *pcie_link_open_vacant(struct sysroot *root, const char *port, struct stream *stream)
{
    bool has_errors = false;
    for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++) {
        struct kernel_file *file = kernel_file_open(root, PCI_DEVICES "/%s/%s", port, error_files[severity]);
        has_errors |= read_error_total(file) > 0;
        kernel_file_close(file);
    }
    if (!has_errors)
        return NULL;
    struct pcie_link *link = must_alloc(1, sizeof *link);
    open_error_counts(link, root, "", port, stream);
    return link;
}

/* A sum with a part missing would look like a fall, and then like new errors. */
static value_t add_known(value_t sum, value_t count)
{
    return value_known(sum) && value_known(count) ? sum + count : VALUE_ABSENT;
}

static void sample_errors(struct pcie_link *link, struct stream *stream)
{
    value_t uncorrected = 0;
    for (enum link_end end = 0; end < END_COUNT; end++) {
        value_t total = 0;
        for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++) {
            value_t count = link->errors[end][severity] ? read_error_total(link->errors[end][severity]) : 0;
            total = add_known(total, count);
            if (severity != CORRECTABLE)
                uncorrected = add_known(uncorrected, count);
        }
        stream_set_value(stream, link->error_series[end], total);
    }
    stream_set_value(stream, link->uncorrected_series, uncorrected);
}

void pcie_link_sample(struct pcie_link *link, struct stream *stream)
{
    sample_errors(link, stream);
    /* Asking would wake it, and a link that is asleep has no speed. */
    if (!link->speed || is_asleep(link->power_state))
        return;
    int generation = pcie_generation(kernel_file_text(link->speed));
    int width = lanes(kernel_file_number(link->width));
    if (generation && width) {
        stream_set_value(stream, link->gen_series, generation);
        stream_set_value(stream, link->width_series, width);
    }
}

void pcie_link_close(struct pcie_link *link)
{
    if (!link)
        return;
    kernel_file_close(link->speed);
    kernel_file_close(link->width);
    kernel_file_close(link->power_state);
    for (enum link_end end = 0; end < END_COUNT; end++)
        for (enum severity severity = 0; severity < SEVERITY_COUNT; severity++)
            kernel_file_close(link->errors[end][severity]);
    free(link);
}
