/* The PCIe probe: which devices there are, and which of them stand for a link. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/devices.h"
#include "probes/devices/pci_identity.h"
#include "probes/devices/pcie_link.h"
#include "probes/devices/sysfs_path.h"

static const struct bus_names bus = {"pcie", "PCIe device"};

struct function {
    char address[DEVICE_NAME_SIZE];
    char port[DEVICE_NAME_SIZE]; /* the bridge above, or "" */
    int depth;                   /* bridges between it and the root complex */
    struct pci_identity identity;
    struct pcie_link *link;
};

struct functions {
    struct function *items;
    size_t count;
};

struct pcie {
    struct sysroot *root;
    struct bus_watch watch;
    struct functions functions;
    bool scanned;
};

static const struct function *find_function(const struct functions *functions, const char *address)
{
    for (size_t i = 0; i < functions->count; i++)
        if (text_is(functions->items[i].address, address))
            return &functions->items[i];
    return NULL;
}

static void free_functions(struct functions *functions)
{
    for (size_t i = 0; i < functions->count; i++)
        pcie_link_close(functions->items[i].link);
    free(functions->items);
}

static void place_in_tree(struct sysroot *root, struct function *function)
{
    char path[KERNEL_PATH_SIZE];
    if (!sysroot_resolve(root, path, PCI_DEVICES "/%s", function->address))
        return;
    for (char *slash = strrchr(path, '/'); slash; slash = strrchr(path, '/')) {
        *slash = '\0';
        if (!is_pci_address(file_name(path)))
            break;
        if (function->depth++ == 0)
            text_copy(function->port, sizeof function->port, file_name(path));
    }
}

/* Only new devices are identified, since that loads the whole list of names. */
static struct functions list_functions(const struct pcie *pcie)
{
    struct names names = sysroot_list(pcie->root, "", PCI_DEVICES);
    struct functions found = {must_alloc(names.count + 1, sizeof *found.items), 0};
    struct pci_library *library = NULL;
    for (size_t i = 0; i < names.count; i++) {
        const struct function *known = find_function(&pcie->functions, names.items[i]);
        struct function function = known ? *known : (struct function){0};
        function.link = NULL;
        if (!known) {
            if (!is_pci_address(text_copy(function.address, sizeof function.address, names.items[i])))
                continue;
            if (!library)
                library = pci_library_open(pcie->root);
            if (!pci_identify(library, function.address, &function.identity))
                continue;
            place_in_tree(pcie->root, &function);
        }
        found.items[found.count++] = function;
    }
    pci_library_close(library);
    names_free(&names);
    return found;
}

/* A graphics card may have a switch of its own, whose link slows down with the GPU. */
static bool is_part_of_display(const struct functions *functions, const struct function *bridge)
{
    for (size_t i = 0; i < functions->count; i++) {
        const struct function *display = &functions->items[i];
        if (!text_is(pci_kind(&display->identity), "display"))
            continue;
        const struct function *port = find_function(functions, display->port);
        if (port && text_is(port->port, bridge->address) &&
            display->identity.vendor == bridge->identity.vendor)
            return true;
    }
    return false;
}

/* Each link is shown once, at its lower end: the first function of an endpoint, or the way into a switch. */
static bool stands_for_link(const struct functions *functions, size_t index)
{
    const struct function *function = &functions->items[index];
    if (text_is(pci_kind(&function->identity), "bridge") && function->depth % 2 == 0)
        return false;
    for (size_t i = 0; function->port[0] && i < index; i++)
        if (text_is(functions->items[i].port, function->port))
            return false;
    return true;
}

static bool is_vacant(const struct functions *functions, const struct function *bridge)
{
    for (size_t i = 0; i < functions->count; i++)
        if (text_is(functions->items[i].port, bridge->address))
            return false;
    return true;
}

static void describe(const struct pcie *pcie, size_t index, struct stream *stream)
{
    struct function *function = &pcie->functions.items[index];
    const struct pci_identity *identity = &function->identity;
    const char *kind = pci_kind(identity);
    if (text_is(kind, "bridge") && is_part_of_display(&pcie->functions, function))
        kind = "display";
    stream_fact(stream, FACT_PCIE_NAME, function->address, "%s", identity->name);
    stream_fact(stream, FACT_PCIE_ID, function->address, "%04x:%04x", identity->vendor, identity->device);
    stream_fact(stream, FACT_PCIE_KIND, function->address, "%s", kind);
    if (stands_for_link(&pcie->functions, index))
        function->link = pcie_link_open(pcie->root, function->address, function->port, stream);
    else if (text_is(kind, "bridge") && is_vacant(&pcie->functions, function))
        function->link = pcie_link_open_vacant(pcie->root, function->address, stream);
}

static void say_aspm_policy(struct sysroot *root, struct stream *stream)
{
    char policies[128];
    sysroot_text(root, policies, sizeof policies, "/sys/module/pcie_aspm/parameters/policy");
    const char *chosen = strchr(policies, '[');
    if (chosen)
        stream_fact(stream, FACT_PCIE_ASPM_POLICY, NULL, "%.*s", (int)strcspn(chosen + 1, "]"), chosen + 1);
}

static void scan(struct pcie *pcie, struct stream *stream)
{
    struct functions before = pcie->functions;
    pcie->functions = list_functions(pcie);
    for (size_t i = 0; i < before.count; i++)
        if (!find_function(&pcie->functions, before.items[i].address))
            device_removed(stream, &bus, before.items[i].address, before.items[i].identity.name);
    for (size_t i = 0; i < pcie->functions.count; i++) {
        const struct function *function = &pcie->functions.items[i];
        describe(pcie, i, stream);
        if (pcie->scanned && !find_function(&before, function->address))
            device_added(stream, &bus, function->address, function->identity.name);
    }
    free_functions(&before);
    pcie->scanned = true;

    if (pcie->functions.count)
        say_aspm_policy(pcie->root, stream);
    stream_fact(stream, FACT_PROBE_PROBLEM, pcie_probe.name, "%s",
                pcie->functions.count ? "" : "no PCI devices found");
}

static void *open_pcie(const struct probe_settings *settings, struct stream *stream)
{
    if (!sysroot_exists(settings->root, PCI_DEVICES)) {
        stream_fact(stream, FACT_PROBE_PROBLEM, pcie_probe.name, "no PCI bus");
        return NULL;
    }
    struct pcie *pcie = must_alloc(1, sizeof *pcie);
    pcie->root = settings->root;
    bus_watch_start(&pcie->watch, pcie->root, PCI_DEVICES);
    return pcie;
}

static void sample_pcie(void *state, struct stream *stream)
{
    struct pcie *pcie = state;
    if (bus_watch_due(&pcie->watch, stream->now_ms))
        scan(pcie, stream);
    for (size_t i = 0; i < pcie->functions.count; i++)
        if (pcie->functions.items[i].link)
            pcie_link_sample(pcie->functions.items[i].link, stream);
}

static void close_pcie(void *state)
{
    struct pcie *pcie = state;
    free_functions(&pcie->functions);
    bus_watch_stop(&pcie->watch);
    free(pcie);
}

const struct probe pcie_probe = {
    .name = "pcie", .open = open_pcie, .sample = sample_pcie, .close = close_pcie, .period_ms = 1500};
