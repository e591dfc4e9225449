/* The network interfaces that have hardware behind them, and their counters in /proc/net/dev. Bridges,
 * tunnels and containers' interfaces would count the same traffic again. */
#pragma once

#include "probes/probe.h"

enum { MOST_NET_PORTS = 32, NET_NAME_SIZE = 16 };

struct net_counters {
    uint64_t received, sent, errors; /* bytes, and packets either way */
};

struct net_port {
    char name[NET_NAME_SIZE];
    char public_name[NET_NAME_SIZE]; /* for a capture: the name, unless that holds the MAC address */
    bool present;
    struct net_counters counters;
};

struct net_ports {
    struct sysroot *root, *unseen;
    struct kernel_file *counters;
    uint32_t names_hash;
    struct net_port items[MOST_NET_PORTS]; /* each keeps its place for good, as its series do */
    size_t count;
    bool too_many;
};

void net_ports_open(struct net_ports *ports, struct sysroot *root);
void net_ports_close(struct net_ports *ports);

/* Costs one read, unless an interface has come or gone. */
void net_ports_read(struct net_ports *ports);

/* The root through which to read a port's files: a capture must not see one that has a private name. */
struct sysroot *net_port_root(const struct net_ports *ports, const struct net_port *port);

/* A number from the port's folder in /sys/class/net. A capture gets it under the public name. */
value_t net_port_number(const struct net_ports *ports, const struct net_port *port, const char *file);
bool net_port_has(const struct net_ports *ports, const struct net_port *port, const char *file);

/* Takes the name from a line of /proc/net/dev or /proc/net/wireless, and returns its columns; else NULL. */
const char *net_line_columns(const char *line, char name[NET_NAME_SIZE]);
