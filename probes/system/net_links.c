/* The links of the network ports. These files take the kernel's network lock and ask the driver, so they are
 * read seldom, and apart from the rates. */
#include <math.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/device_tree.h"
#include "probes/proc_text.h"
#include "probes/readings.h"
#include "probes/system/net_ports.h"
#include "probes/system/system.h"

enum { GIGABIT = 1000, MOST_MBPS = 1600000, OLD_UNKNOWN_MBPS = 65535, WEAKEST_DBM = -120 };

/* Boards whose own port is gigabit: how the model starts, and how the name of the port's device ends. A
 * compute module's port depends on its carrier. */
static const char *const gigabit_ports[][2] = {
    {"Raspberry Pi 5", ".ethernet"},       {"Raspberry Pi 4", ".ethernet"},
    {"Raspberry Pi 4", ".genet"},          {"Raspberry Pi 3 Model B Plus", "/1-1.1.1:1.0"},
    {"Hardkernel ODROID-C4", ".ethernet"}, {"Hardkernel ODROID-N2", ".ethernet"},
    {"Pine64 RockPro64", ".ethernet"},     {"Radxa ROCK 5A", ".ethernet"},
    {"Radxa ROCK 5C", ".ethernet"},        {"Radxa ROCK Pi 4", ".ethernet"},
};

struct links {
    struct net_ports ports;
    char model[ID_SIZE];
};

static void *open_links(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct links *links = must_alloc(1, sizeof *links);
    net_ports_open(&links->ports, settings->root);
    device_tree_text(settings->root, links->model, sizeof links->model, "model");
    return links;
}

static void identify(const struct links *links, const struct net_port *port, struct stream *stream)
{
    const struct net_ports *ports = &links->ports;
    bool wireless = net_port_has(ports, port, "phy80211") || net_port_has(ports, port, "wireless");
    stream_fact(stream, FACT_NET_KIND, port->name, "%s", wireless ? "wireless" : "wired");

    char device[KERNEL_PATH_SIZE];
    sysroot_resolve(net_port_root(ports, port), device, "/sys/class/net/%s/device", port->name);
    for (size_t i = 0; i < COUNT_OF(gigabit_ports); i++)
        if (text_starts(links->model, gigabit_ports[i][0]) && text_ends(device, gigabit_ports[i][1]))
            stream_fact(stream, FACT_NET_RATED_MBPS, port->name, "%d", GIGABIT);
}

/* The columns are status, quality and level. A level that is not below zero is no reading, or not in dBm. */
static double signal_dbm(const char *wireless, const char *wanted)
{
    for (const char *line = wireless; line; line = proc_next_line(line)) {
        char name[NET_NAME_SIZE], *end;
        const char *columns = net_line_columns(line, name);
        if (!columns || !text_is(name, wanted))
            continue;
        (void)strtoul(columns, &end, 16);
        (void)strtod(end, &end);
        double level = strtod(end, NULL);
        return level < 0 && level >= WEAKEST_DBM ? level : NAN;
    }
    return NAN;
}

static void read_signal(const struct net_ports *ports, const struct net_port *port, struct stream *stream,
                        struct buffer *captured)
{
    char wireless[4096];
    sysroot_read(ports->unseen, wireless, sizeof wireless, "/proc/net/wireless");
    double dbm = signal_dbm(wireless, port->name);
    stream_put(stream, ROLE_NET_SIGNAL, port->name, dbm);
    if (!isnan(dbm) && sysroot_is_observed(ports->root))
        buffer_format(captured, "%s: 0000 0. %.0f.\n", port->public_name, dbm);
}

static void put_value(struct stream *stream, enum role role, const struct net_port *port, value_t value)
{
    stream_set_value(stream, stream_series(stream, role, port->name, NULL), value);
}

static void read_link(const struct net_ports *ports, const struct net_port *port, struct stream *stream,
                      struct buffer *captured)
{
    enum { SWITCHED_ON = 1 }; /* IFF_UP. Without it, `carrier` cannot be read */
    value_t up = reading_within(net_port_number(ports, port, "carrier"), 0, 1);
    value_t flags = value_known(up) ? VALUE_ABSENT : net_port_number(ports, port, "flags");
    if (value_known(flags) && !(flags & SWITCHED_ON))
        up = 0;
    put_value(stream, ROLE_NET_UP, port, up);
    put_value(stream, ROLE_NET_CARRIER_DROPS, port,
              reading_within(net_port_number(ports, port, "carrier_down_count"), 0, VALUE_LIMIT));

    if (text_is(model_fact(&stream->model, FACT_NET_KIND, port->name), "wireless")) {
        if (up != 0)
            read_signal(ports, port, stream, captured);
        return;
    }
    value_t mbps =
        up != 0 ? reading_within(net_port_number(ports, port, "speed"), 1, MOST_MBPS) : VALUE_ABSENT;
    put_value(stream, ROLE_NET_SPEED, port, mbps == OLD_UNKNOWN_MBPS ? VALUE_ABSENT : mbps);
}

static void sample_links(void *state, struct stream *stream)
{
    struct links *links = state;
    struct net_ports *ports = &links->ports;
    struct buffer captured = {0};
    net_ports_read(ports);
    for (const struct net_port *port = ports->items; port < ports->items + ports->count; port++) {
        if (!port->present) {
            stream_withdraw_device(stream, "net", port->name);
            continue;
        }
        if (!model_fact(&stream->model, FACT_NET_KIND, port->name))
            identify(links, port, stream);
        read_link(ports, port, stream, &captured);
    }
    if (captured.length)
        sysroot_show(ports->root, captured.data, "/proc/net/wireless");
    buffer_free(&captured);
}

static void close_links(void *state)
{
    struct links *links = state;
    net_ports_close(&links->ports);
    free(links);
}

const struct probe net_link_probe = {.name = "network-links",
                                     .open = open_links,
                                     .sample = sample_links,
                                     .close = close_links,
                                     .period_ms = 5000};
