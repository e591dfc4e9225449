/* The state that a stream of records adds up to. Each model belongs to one thread. */
#pragma once

#include "model/record.h"

enum { MAX_LOADS = 16, LOAD_NAME_SIZE = 32, STEP_TITLE_SIZE = 48, TIME_OF_DAY_TEXT = 32 };

struct running_load {
    char name[LOAD_NAME_SIZE];
    int workers;
    int64_t since_ms;
};

struct phase {
    char name[16]; /* "" outside a test */
    char text[ID_SIZE];
    int64_t since_ms, length_ms;
};

/* The step of a plan that is under way. */
struct running_step {
    char name[STEP_TITLE_SIZE];
    int64_t number; /* from 1; 0 outside one */
};

/* Read the fields freely; only model_apply() changes them. Start with model_init(). */
struct model {
    struct begin begin; /* follows steps of the wall clock */
    int64_t t_ms;       /* of the latest sample, or TIME_UNKNOWN */

    struct series *series;
    value_t *values; /* of the latest sample, by series number */
    size_t series_count;

    struct fact *facts; /* in order of arrival */
    size_t fact_count;

    /* Rises with every change of the series or facts, so that a consumer can cache its look-ups. */
    unsigned revision;

    struct running_load loads[MAX_LOADS];
    size_t load_count;
    struct phase phase;
    struct running_step step;
    int64_t recording_since_ms; /* TIME_UNKNOWN unless one is being written */
    bool ended;

    uint32_t *series_hashes, *fact_hashes;
    int plain_series[ROLE_COUNT]; /* the series of each role that has no instance, or -1 */
};

void model_init(struct model *model);
void model_free(struct model *model);
void model_apply(struct model *model, const struct record *record);
struct sink model_sink(struct model *model);

/* Says the state again, for a consumer that joins late: begin, series, facts, the phase and running loads. */
void model_retell(const struct model *model, struct sink sink);

/* The number of a series, or -1. Throughout, a NULL or empty instance means the one without. */
int model_find(const struct model *model, enum role role, const char *instance);
int model_find_id(const struct model *model, const char *id);

/* The latest reading in the series' unit, or NAN. `index` may be -1. */
double model_number_at(const struct model *model, int index);
double model_number(const struct model *model, enum role role, const char *instance);

/* The latest scaled value, which also tells why one is missing. */
value_t model_value(const struct model *model, enum role role, const char *instance);

/* NULL, NAN or ANSWER_UNKNOWN where there is no such fact. The text lasts until the next model_apply(). */
const char *model_fact(const struct model *model, enum fact_kind kind, const char *instance);
const char *model_fact_by_key(const struct model *model, const char *key);
double model_fact_number(const struct model *model, enum fact_kind kind, const char *instance);
enum answer model_fact_answer(const struct model *model, enum fact_kind kind, const char *instance);

/* model_fact(), with `other` in place of NULL. */
const char *fact_or(const struct model *model, enum fact_kind kind, const char *instance, const char *other);

/* Whether soc.temp is an AMD processor's, which names no limit and may hold 95 C by design. */
bool model_soc_sensor_is_amd(const struct model *model);

/* Whether the records come from a log that has no events of ours: another tool's, or a plain CSV. */
static inline bool model_is_foreign(const struct model *model)
{
    return model_fact(model, FACT_FILE_FORMAT, NULL) && !model_fact(model, FACT_FILE_ORIGINAL, NULL);
}

const struct running_load *model_load(const struct model *model, const char *name);

/* "22:43:40" in the board's time zone, or the time since the start ("+12:41") if that is all we know. */
char *model_time_of_day(const struct model *model, int64_t t_ms, char out[TIME_OF_DAY_TEXT]);

/* The next series or fact of a kind, after `previous` or from the start if that is NULL; NULL at the end. */
const struct series *model_next_series(const struct model *model, enum role role,
                                       const struct series *previous);
const struct fact *model_next_fact(const struct model *model, enum fact_kind kind,
                                   const struct fact *previous);

static inline double model_number_of(const struct model *model, const struct series *series)
{
    return model_number_at(model, (int)(series - model->series));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `name` is declared here */
#define for_each_series(name, model, role) \
    for (const struct series *name = model_next_series(model, role, NULL); name; \
         name = model_next_series(model, role, name))
#define for_each_fact(name, model, kind) \
    for (const struct fact *name = model_next_fact(model, kind, NULL); name; \
         name = model_next_fact(model, kind, name))
/* NOLINTEND(bugprone-macro-parentheses) */
