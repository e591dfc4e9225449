#include "analysis/incidents.h"

#include <string.h>

#include "base/text.h"

static bool is_usb_under_load(const struct event *event, const struct model *model, bool loaded)
{
    (void)model;
    return loaded && text_starts(event->subject, "usb:");
}

/* A device's facts are withdrawn only after its event. */
static bool is_disk(const struct event *event, const struct model *model, bool loaded)
{
    (void)loaded;
    const char *colon = strchr(event->subject, ':');
    if (!colon)
        return false;
    const char *name = colon + 1;
    if (text_starts(event->subject, "disk:"))
        return !text_is(model_fact(model, FACT_DISK_BUS, name), "virtual");
    return text_is(
        model_fact(model, text_starts(event->subject, "usb:") ? FACT_USB_KIND : FACT_PCIE_KIND, name),
        "storage");
}

/* Without a load, a process that looks like ours is only a neighbour. Word of it may come a sample late. */
static bool kernel_message_counts(const struct event *event, const struct model *model, bool loaded)
{
    (void)loaded;
    return !text_is(event->subject, kernel_kind_infos[KERNEL_OOM_KILL_OURS].name) || model->load_count ||
           text_is(model->phase.name, "load") || text_is(model->phase.name, "cool");
}

#define KERNEL_INCIDENT(kind, name, check, echo, label) \
    [INCIDENT_OF_KERNEL(KERNEL_##kind)] = { \
        "kernel-" name,        check,           label, .counts = kernel_message_counts, \
        .kernel_kind = (name), .echoes = (echo)},

const struct incident_info incident_infos[INCIDENT_COUNT] = {
    [INCIDENT_WRONG_RESULT] = {"wrong-result", "results", "wrong result", EVENT_WRONG_RESULT},
    [INCIDENT_CUTOFF] = {"cutoff", "results", "the cut-off stopped the load", EVENT_CUTOFF},
    [INCIDENT_LOAD_FAILED] = {"load-failed", "results", "a load failed", EVENT_LOAD_FAILED},
    [INCIDENT_CLOCK_CAP] = {"clock-capped", "speed"},
    [INCIDENT_CPU_OFFLINE] = {"cpu-offline", "speed"},
    [INCIDENT_ACCELERATOR_THROTTLED] = {"accelerator-throttled", NULL, "heat slowed the GPU or its like",
                                        EVENT_ACCELERATOR_THROTTLED},
    [INCIDENT_DISK_LOST] = {"disk-lost", "devices", "a disk dropped out", EVENT_DEVICE_REMOVED, is_disk},
    [INCIDENT_DRIVE_THROTTLED] = {"drive-throttled", NULL, "a drive slowed itself down for heat",
                                  EVENT_DRIVE_THROTTLED},
    [INCIDENT_USB_DROP] = {"usb-disconnect", NULL, "a USB device disconnected", EVENT_DEVICE_REMOVED,
                           is_usb_under_load},
    [INCIDENT_USB_OVER_CURRENT] = {"usb-over-current", "devices"},
    [INCIDENT_LINK_FALL] = {"pcie-degraded", "devices"},
    [INCIDENT_USB_SLOWED] = {"usb-slowed", "devices"},
    [INCIDENT_FS_READ_ONLY] = {"fs-read-only", "devices"},
    [INCIDENT_CARRIER_LOST] = {"net-carrier-lost"},
    [INCIDENT_NET_SLOWED] = {"net-slowed", "devices"},
    [INCIDENT_NET_ERRORS] = {"net-errors"},
    [INCIDENT_LINK_ERRORS] = {"pcie-errors"},
    [INCIDENT_LINK_UNCORRECTED] = {"pcie-uncorrected", "devices"},
    KERNEL_KINDS(KERNEL_INCIDENT)};

void incident_note(struct incident *incident, int64_t count, int64_t t_ms, const char *subject,
                   const char *format, ...)
{
    FORMAT_ARGUMENTS(incident->latest_text, sizeof incident->latest_text, format);
    text_clean(incident->latest_text);
    text_copy(incident->latest_subject, sizeof incident->latest_subject, subject);
    incident->latest_ms = t_ms;
    if (!incident->count) {
        text_copy(incident->text, sizeof incident->text, incident->latest_text);
        text_copy(incident->subject, sizeof incident->subject, subject);
        incident->t_ms = t_ms;
    }
    incident->count = value_add_capped(incident->count, count);
}

static bool tells_of(const struct event *event, const struct incident_info *info)
{
    if (event->kind == EVENT_KERNEL_FAULT || event->kind == EVENT_KERNEL_WARNING)
        return text_is(event->subject, info->kernel_kind);
    return info->event && info->event == event->kind;
}

void incidents_follow(struct incident incidents[INCIDENT_COUNT], const struct event *event,
                      const struct model *model, bool loaded)
{
    for (enum incident_kind kind = 0; kind < INCIDENT_COUNT; kind++) {
        const struct incident_info *info = &incident_infos[kind];
        if (tells_of(event, info) && (!info->counts || info->counts(event, model, loaded)))
            incident_note(&incidents[kind], event_count(event), event->t_ms, event->subject, "%s",
                          event->text[0] ? event->text : info->words);
    }
}
