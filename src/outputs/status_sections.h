/* The sections of `soaktop status`, which status_text.c lists. */
#pragma once

#include "findings/describe.h"
#include "outputs/page.h"

/* A series' reading with its unit, and its origin unless measured; or why there is none. */
struct words status_reading(const struct model *model, const struct series *series, int decimals);

/* A row for a series or a fact without an instance, if there is one. */
void status_series_row(struct page *page, const struct model *model, const char *label, enum role role,
                       int decimals);
void status_fact_row(struct page *page, const struct model *model, enum fact_kind kind);

/* Appends one of a list of details. `format` takes the fact's text; a missing fact adds nothing. */
void status_add_fact(struct words *words, const struct model *model, const char *format, enum fact_kind kind,
                     const char *instance);

typedef void status_section(struct page *page, const struct model *model);

status_section status_board, status_throttling, status_cpu, status_temperatures, status_fans, status_power,
    status_supply;
status_section status_usb, status_pcie, status_disks, status_gpio;
