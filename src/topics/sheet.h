/* What a topic writes its rows with, and the topics that topics.c lists. */
#pragma once

#include "findings/describe.h"
#include "page/table.h"

struct sheet {
    const struct model *model;
    struct table rows; /* names and values */
    bool flowing;      /* spaces will not line up, and a row with no name is joined to the one above */
    bool *shown;       /* by series number. A reading that no topic marks goes under "Other readings" */
};

typedef void topic_fn(struct sheet *sheet, const struct model *model);

topic_fn tell_board, tell_throttling, tell_cpu, tell_temperatures, tell_room, tell_fans, tell_power,
    tell_supply, tell_usb, tell_pcie, tell_disks, tell_gpio;
topic_fn tell_processes, tell_pressure, tell_file_systems, tell_network;
topic_fn brief_board, brief_usb, brief_pcie, brief_disks;
topic_fn tell_accelerators, tell_drive_health, tell_kernel_log, tell_last_boot;

enum { MOST_IN_BRIEF = 24 }; /* rows of one kind */

void sheet_row(struct sheet *sheet, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);

/* Marks a series as shown, and returns its number as model_number() does. */
double sheet_number(struct sheet *sheet, enum role role, const char *instance);

/* Marks it only if it has this value, which the row gives or implies. Returns whether it has. */
bool sheet_implies(struct sheet *sheet, enum role role, const char *instance, double number);

/* Marks it too. Its reading with its unit, and its origin unless measured; or why there is none. */
struct words sheet_reading(struct sheet *sheet, const struct series *series, int decimals);

/* A row for a series or a fact without an instance, if there is one. */
void sheet_series_row(struct sheet *sheet, const char *label, enum role role, int decimals);
void sheet_fact_row(struct sheet *sheet, enum fact_kind kind);

/* Appends one of a list of details. `format` takes the fact's text; a missing fact adds nothing. */
void words_add_fact(struct words *words, const struct model *model, const char *format, enum fact_kind kind,
                    const char *instance);

static inline const char *instance_or_id(const struct series *series)
{
    return series->instance[0] ? series->instance : series->id;
}
