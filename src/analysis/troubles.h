/* What an unattended board's owner would want to hear of, each with its beginning and its end. */
#pragma once

#include "analysis/analysis.h"

/* Those before TROUBLE_FIRST_EVENT are states, judged from the samples. The rest happen at one moment. */
enum trouble_kind {
    TROUBLE_HEAT,
    TROUBLE_UNDERVOLTAGE,
    TROUBLE_SLOWED,
    TROUBLE_MEMORY,
    TROUBLE_DISK_BUSY,
    TROUBLE_DEVICE_LOST,
    TROUBLE_SENSOR_LOST,
    TROUBLE_FIRST_INCIDENT, /* one for each row of the table of incidents */
    TROUBLE_COUNT = TROUBLE_FIRST_INCIDENT + INCIDENT_COUNT,
    TROUBLE_FIRST_EVENT = TROUBLE_DEVICE_LOST,
};

#define STALLED_PERCENT 10.0 /* of the time that all work waits for memory */
#define THRASHING_MBPS 1.0   /* each way: pages that go out are needed again */

enum { TROUBLE_NAME_SIZE = 32, TROUBLE_PROGRAMS = 6 };

struct trouble {
    enum trouble_kind kind;
    int64_t t_ms;        /* when it began */
    int64_t duration_ms; /* so far; of those that happen at one moment, until the latest */
    int64_t count;       /* of the times that it came */
    bool lasts;          /* the state held in the last sample */
    char subject[ID_SIZE], text[2 * ID_SIZE];
    char busy[TROUBLE_NAME_SIZE]; /* the program that took the most CPU meanwhile, or "" */
    double busy_percent;          /* its mean, of one CPU */
};

/* What comes back within this is the same trouble. */
enum { TROUBLE_CALM_MS = 60000 };

/* Set the functions, any of which may be NULL, and their context; zero the rest. */
struct troubles {
    void (*began)(void *context, const struct trouble *trouble);
    void (*ended)(void *context, const struct trouble *trouble);
    void (*returned)(void *context, const char *subject, int64_t t_ms); /* what a loss took may be back */
    void *context;

    struct open_trouble *open[TROUBLE_COUNT];
    int64_t incident_counts[INCIDENT_COUNT];
    uint64_t links_up; /* a bit for each net.up series in turn */
};

const char *trouble_code(enum trouble_kind kind); /* public: never rename one */

/* Whether it goes on until its subject returns. */
bool trouble_is_loss(enum trouble_kind kind);

/* Takes each record that `analysis` passes downstream. */
void troubles_put(struct troubles *troubles, const struct analysis *analysis, const struct record *record);

/* Ends those that are still open, and frees them. */
void troubles_finish(struct troubles *troubles);

/* Whether the latest sample shows any such state, however briefly. */
bool troubles_loom(const struct analysis *analysis);

/* A trouble's text, less the words that only repeat its code: "at 85.2 C". It may be "". */
const char *trouble_detail(const char *text);
