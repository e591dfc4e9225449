/* The rates and errors of the network ports. */
#include <math.h>
#include <stdlib.h>

#include "probes/system/net_ports.h"
#include "probes/system/system.h"

enum { LEAST_SPAN_MS = 100, PORTLESS_SPAN_MS = 4500, MOST_WRAPPED_MBPS = 320 /* a 2.5 Gb/s link */ };

struct traffic {
    struct net_ports ports;
    int64_t read_ms;
    struct rates {
        bool counting;
        struct net_counters before;
        double received_mbps, sent_mbps;
    } rates[MOST_NET_PORTS];
};

static void *open_traffic(const struct probe_settings *settings, struct stream *stream)
{
    struct traffic *traffic = must_alloc(1, sizeof *traffic);
    net_ports_open(&traffic->ports, settings->root);
    traffic->read_ms = stream->now_ms - PORTLESS_SPAN_MS;
    return traffic;
}

/* On a 32-bit kernel many drivers' counters wrap at 4 GiB. Any other fall is a reset, and gives no rate. */
static double rate_mbps(uint64_t before, uint64_t after, int64_t span_ms)
{
    if (after >= before)
        return (double)(after - before) / 1000 / (double)span_ms;
    double mbps = (double)((after - before) & UINT32_MAX) / 1000 / (double)span_ms;
    return before <= UINT32_MAX && mbps <= MOST_WRAPPED_MBPS ? mbps : NAN;
}

static void measure(struct traffic *traffic, int64_t span_ms)
{
    net_ports_read(&traffic->ports);
    for (size_t i = 0; i < traffic->ports.count; i++) {
        const struct net_port *port = &traffic->ports.items[i];
        struct rates *rates = &traffic->rates[i];
        bool known = rates->counting && !sysroot_is_frozen(traffic->ports.root);
        *rates =
            (struct rates){port->present, port->counters,
                           known ? rate_mbps(rates->before.received, port->counters.received, span_ms) : NAN,
                           known ? rate_mbps(rates->before.sent, port->counters.sent, span_ms) : NAN};
    }
}

static void sample_traffic(void *state, struct stream *stream)
{
    struct traffic *traffic = state;
    int64_t span_ms = stream->now_ms - traffic->read_ms;
    if (span_ms >= (traffic->ports.count ? LEAST_SPAN_MS : PORTLESS_SPAN_MS)) {
        measure(traffic, span_ms);
        traffic->read_ms = stream->now_ms;
    }
    for (size_t i = 0; i < traffic->ports.count; i++) {
        const struct net_port *port = &traffic->ports.items[i];
        if (!port->present)
            continue;
        stream_put(stream, ROLE_NET_RX, port->name, traffic->rates[i].received_mbps);
        stream_put(stream, ROLE_NET_TX, port->name, traffic->rates[i].sent_mbps);
        stream_put(stream, ROLE_NET_ERRORS, port->name, (double)port->counters.errors);
    }
    if (traffic->ports.too_many)
        stream_fact(stream, FACT_PROBE_PROBLEM, "network", "only the first %d ports are read",
                    MOST_NET_PORTS);
}

static void close_traffic(void *state)
{
    struct traffic *traffic = state;
    net_ports_close(&traffic->ports);
    free(traffic);
}

const struct probe net_traffic_probe = {
    .name = "network", .open = open_traffic, .sample = sample_traffic, .close = close_traffic};
