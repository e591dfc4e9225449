/* What an unattended board's owner would want to hear of, each with its beginning and its end. */
#pragma once

#include "analysis/analysis.h"

/* Those before TROUBLE_FIRST_EVENT are states, judged from the samples. The rest are told by an event. */
enum trouble_kind {
    TROUBLE_HEAT,
    TROUBLE_UNDERVOLTAGE,
    TROUBLE_SLOWED,
    TROUBLE_MEMORY,
    TROUBLE_DISK_BUSY,
    TROUBLE_DEVICE_LOST,
    TROUBLE_LINK_CHANGE,
    TROUBLE_LINK_ERRORS,
    TROUBLE_OVER_CURRENT,
    TROUBLE_SENSOR_LOST,
    TROUBLE_COUNT,
    TROUBLE_FIRST_EVENT = TROUBLE_DEVICE_LOST,
};

struct trouble {
    enum trouble_kind kind;
    int64_t t_ms;        /* when it began */
    int64_t duration_ms; /* so far */
    char subject[ID_SIZE], text[2 * ID_SIZE];
};

/* A state that comes back within this is the same trouble. */
enum { TROUBLE_CALM_MS = 60000 };

/* Set the first three, and zero the rest. Either function may be NULL. An event's trouble ends at once. */
struct troubles {
    void (*began)(void *context, const struct trouble *trouble);
    void (*ended)(void *context, const struct trouble *trouble);
    void *context;

    struct trouble_state {
        struct trouble trouble;
        bool open, told, on;
    } states[TROUBLE_FIRST_EVENT];
};

const char *trouble_code(enum trouble_kind kind); /* public: never rename one */

/* Takes each record that `analysis` passes downstream. */
void troubles_put(struct troubles *troubles, const struct analysis *analysis, const struct record *record);

/* Ends those that still last. */
void troubles_finish(struct troubles *troubles);

/* Whether the latest sample shows any such state, however briefly. */
bool troubles_loom(const struct analysis *analysis);
