#include "probes/system/net_ports.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/proc_text.h"

#define NET_FILE "/sys/class/net/%s/%s"

void net_ports_open(struct net_ports *ports, struct sysroot *root)
{
    *ports = (struct net_ports){.root = root, .unseen = sysroot_open_unseen(root)};
    ports->counters = kernel_file_open(ports->unseen, "/proc/net/dev");
}

void net_ports_close(struct net_ports *ports)
{
    kernel_file_close(ports->counters);
    sysroot_close(ports->unseen);
}

const char *net_line_columns(const char *line, char name[NET_NAME_SIZE])
{
    line += strspn(line, " ");
    size_t length = strcspn(line, ":/ \n");
    if (!length || length >= NET_NAME_SIZE || line[length] != ':')
        return NULL;
    memcpy(name, line, length);
    name[length] = '\0';
    return line + length + 1;
}

struct sysroot *net_port_root(const struct net_ports *ports, const struct net_port *port)
{
    return text_is(port->name, port->public_name) ? ports->root : ports->unseen;
}

value_t net_port_number(const struct net_ports *ports, const struct net_port *port, const char *file)
{
    struct sysroot *root = net_port_root(ports, port);
    value_t value = sysroot_number(root, NET_FILE, port->name, file);
    char text[VALUE_TEXT];
    if (root != ports->root && value_known(value))
        sysroot_show(ports->root, value_text(text, value, 0), NET_FILE, port->public_name, file);
    return value;
}

bool net_port_has(const struct net_ports *ports, const struct net_port *port, const char *file)
{
    struct sysroot *root = net_port_root(ports, port);
    bool has = sysroot_exists(root, NET_FILE, port->name, file);
    if (root != ports->root && has)
        sysroot_show(ports->root, "", NET_FILE, port->public_name, file);
    return has;
}

static struct net_port *port_named(struct net_ports *ports, const char *name)
{
    for (size_t i = 0; i < ports->count; i++)
        if (text_is(ports->items[i].name, name))
            return &ports->items[i];
    return NULL;
}

/* udev calls a USB adapter enx or wlx and its MAC address. */
static void add_if_hardware(struct net_ports *ports, const char *name)
{
    if (port_named(ports, name) || !sysroot_exists(ports->unseen, NET_FILE, name, "device"))
        return;
    ports->too_many = ports->count == MOST_NET_PORTS;
    if (ports->too_many)
        return;
    struct net_port *port = &ports->items[ports->count++];
    text_copy(port->name, sizeof port->name, name);
    if (strlen(name) == NET_NAME_SIZE - 1 && name[2] == 'x')
        text_format(port->public_name, sizeof port->public_name, "%.3s%zu", name, ports->count);
    else
        text_copy(port->public_name, sizeof port->public_name, name);
    net_port_has(ports, port, "device");
}

static bool parse_counters(const char *columns, struct net_counters *counters)
{
    enum { RECEIVED = 0, RECEIVE_ERRORS = 2, SENT = 8, SEND_ERRORS = 10, COLUMNS };
    uint64_t numbers[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        columns += strspn(columns, " ");
        if (*columns < '0' || *columns > '9')
            return false;
        char *end;
        numbers[i] = strtoull(columns, &end, 10);
        columns = end;
    }
    *counters = (struct net_counters){numbers[RECEIVED], numbers[SENT],
                                      numbers[RECEIVE_ERRORS] + numbers[SEND_ERRORS]};
    return true;
}

static void show_to_capture(const struct net_ports *ports)
{
    struct buffer text = {0};
    for (const struct net_port *port = ports->items; port < ports->items + ports->count; port++)
        if (port->present)
            buffer_format(&text, "%s: %" PRIu64 " 0 %" PRIu64 " 0 0 0 0 0 %" PRIu64 " 0 0 0 0 0 0 0\n",
                          port->public_name, port->counters.received, port->counters.errors,
                          port->counters.sent);
    if (text.length)
        sysroot_show(ports->root, text.data, "/proc/net/dev");
    buffer_free(&text);
}

void net_ports_read(struct net_ports *ports)
{
    const char *text = kernel_file_text(ports->counters);
    char name[NET_NAME_SIZE];
    uint32_t hash = 0;
    for (const char *line = text; line; line = proc_next_line(line))
        if (net_line_columns(line, name))
            hash += text_hash(name);

    for (size_t i = 0; i < ports->count; i++)
        ports->items[i].present = false;
    for (const char *line = text; line; line = proc_next_line(line)) {
        const char *columns = net_line_columns(line, name);
        if (columns && hash != ports->names_hash)
            add_if_hardware(ports, name);
        struct net_port *port = columns ? port_named(ports, name) : NULL;
        if (port)
            port->present = parse_counters(columns, &port->counters);
    }
    ports->names_hash = hash;
    if (sysroot_is_observed(ports->root))
        show_to_capture(ports);
}
