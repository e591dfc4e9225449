/* The names that records use. They are public: add to the tables freely, and never rename or remove a row.
 *
 * A role's columns: name in C, metric, unit, decimals kept, kind, origin, and one line of help.
 * A fact's columns: name in C, name in files, and a label for people.
 */
#pragma once

#include "base/common.h"
#include "model/vocabulary/accelerators.h"
#include "model/vocabulary/devices.h"
#include "model/vocabulary/kernel.h"
#include "model/vocabulary/loads.h"
#include "model/vocabulary/run.h"
#include "model/vocabulary/soc.h"
#include "model/vocabulary/system.h"

#define ALL_ROLES(X) \
    SOC_ROLES(X) ACCELERATOR_ROLES(X) DEVICE_ROLES(X) SYSTEM_ROLES(X) KERNEL_ROLES(X) LOAD_ROLES(X)
#define ALL_FACTS(X) \
    RUN_FACTS(X) \
    SOC_FACTS(X) ACCELERATOR_FACTS(X) DEVICE_FACTS(X) SYSTEM_FACTS(X) KERNEL_FACTS(X) LOAD_FACTS(X)

/* Each OTHER stands for a name that only a later version, or another tool, knows. */
#define AS_ROLE(name, ...) ROLE_##name,
#define AS_FACT(name, ...) FACT_##name,
#define AS_EVENT(name, ...) EVENT_##name,
#define AS_KERNEL_KIND(name, ...) KERNEL_##name,
enum role { ROLE_OTHER, ALL_ROLES(AS_ROLE) ROLE_COUNT };
enum fact_kind { FACT_OTHER, ALL_FACTS(AS_FACT) FACT_KIND_COUNT };
enum event_kind { EVENT_OTHER, EVENT_KINDS(AS_EVENT) EVENT_KIND_COUNT };
enum kernel_kind { KERNEL_KINDS(AS_KERNEL_KIND) KERNEL_KIND_COUNT };

enum series_kind { KIND_GAUGE, KIND_COUNTER, KIND_FLAG, KIND_BITS, KIND_COUNT };
enum origin { ORIGIN_MEASURED, ORIGIN_DECLARED, ORIGIN_ESTIMATED, ORIGIN_INFERRED, ORIGIN_COUNT };
enum tone { TONE_PLAIN, TONE_UNKNOWN, TONE_GOOD, TONE_WARNING, TONE_BAD };
enum urgency { URGENCY_NONE, URGENCY_SOON, URGENCY_NOW }; /* of syncing a recording to its disk */

/* What a full queue makes of repeated events. The first of them always stays, and carries their count. */
enum merge {
    MERGE_KIND,    /* one stands for all of the kind: only for what no check tells apart by subject */
    MERGE_SUBJECT, /* one for each subject */
    MERGE_SUM,     /* likewise, and their values are added */
    MERGE_LATEST,  /* one for each subject, and the latest of the kind, which says how things stand */
    MERGE_LOAD,    /* one for each subject, and the latest of all such kinds for each load */
};

/* The bits of throttle.raw. Each has a twin PI_FLAG_HISTORY_SHIFT higher: "has happened since boot". */
enum pi_flag {
    PI_FLAG_UNDERVOLTAGE = 1,
    PI_FLAG_CAPPED = 2,
    PI_FLAG_THROTTLED = 4,
    PI_FLAG_SOFT_LIMIT = 8,
    PI_FLAG_HISTORY_SHIFT = 16,
};

struct role_info {
    const char *metric, *unit, *help;
    int decimals;
    enum series_kind kind;
    enum origin origin;
};

struct fact_info {
    const char *name, *label;
};

struct event_info {
    const char *name;
    bool derived;
    enum tone tone;
    enum urgency urgency;
    enum merge merge;
};

struct kernel_kind_info {
    const char *name, *fails;
    bool echoes;
    const char *label;
};

extern const struct role_info role_infos[ROLE_COUNT];
extern const struct fact_info fact_infos[FACT_KIND_COUNT];
extern const struct event_info event_infos[EVENT_KIND_COUNT];
extern const struct kernel_kind_info kernel_kind_infos[KERNEL_KIND_COUNT];
extern const char *const series_kind_names[KIND_COUNT];
extern const char *const origin_names[ORIGIN_COUNT];

/* These take "name" or "name[instance]". */
enum role role_of_id(const char *id);
enum fact_kind fact_kind_of_key(const char *key);

enum event_kind event_kind_of_name(const char *name);

/* Whether four Pi flags, current or shifted down from history, show heat. "Throttled" alone has two causes.
 */
bool pi_flags_show_heat(unsigned flags);
