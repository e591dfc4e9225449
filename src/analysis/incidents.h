/* Things that go wrong at one moment: how often each kind did in a run, and the first of them in words. */
#pragma once

#include "model/model.h"

enum incident_kind {
    INCIDENT_WRONG_RESULT,
    INCIDENT_CUTOFF,
    INCIDENT_LOAD_FAILED,
    INCIDENT_CLOCK_CAP,
    INCIDENT_CPU_OFFLINE,
    INCIDENT_ACCELERATOR_THROTTLED,
    INCIDENT_DISK_LOST,
    INCIDENT_DRIVE_THROTTLED,
    INCIDENT_USB_DROP,
    INCIDENT_USB_OVER_CURRENT,
    INCIDENT_LINK_FALL,
    INCIDENT_USB_SLOWED,
    INCIDENT_FS_READ_ONLY,
    INCIDENT_CARRIER_LOST,
    INCIDENT_NET_SLOWED,
    INCIDENT_NET_ERRORS,
    INCIDENT_LINK_ERRORS,
    INCIDENT_LINK_UNCORRECTED,
    INCIDENT_KERNEL, /* the first of one for each kind of message in the kernel's log */
    INCIDENT_LAST_OF_KERNEL = INCIDENT_KERNEL + KERNEL_KIND_COUNT - 1,
    INCIDENT_COUNT
};

#define INCIDENT_OF_KERNEL(kind) (INCIDENT_KERNEL + (int)(kind))

struct incident_info {
    const char *code;  /* public: never rename one */
    const char *fails; /* the name of a check, or NULL */
    const char *words; /* for an event that has no text */

    /* The event that tells of it, and which of those count if not all. Without one, the analysis notes it. */
    enum event_kind event;
    bool (*counts)(const struct event *event, const struct model *model, bool loaded);

    const char *kernel_kind; /* instead of `event`: the subject of the kernel's events */
    bool echoes;             /* it adds nothing to a check that has failed already */
};

extern const struct incident_info incident_infos[INCIDENT_COUNT];

struct incident {
    int64_t count;
    int64_t t_ms; /* these three are of the first */
    char subject[ID_SIZE], text[2 * ID_SIZE];
    int64_t latest_ms;
    char latest_subject[ID_SIZE], latest_text[2 * ID_SIZE];
};

void incident_note(struct incident *incident, int64_t count, int64_t t_ms, const char *subject,
                   const char *format, ...) PRINTF_LIKE(5, 6);

void incidents_follow(struct incident incidents[INCIDENT_COUNT], const struct event *event,
                      const struct model *model, bool loaded);
