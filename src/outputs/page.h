/* Plain text in sections of labelled rows, wrapped for an 80-column terminal. */
#pragma once

#include <stdio.h>

#include "findings/findings.h"

struct page {
    FILE *out;
    const char *title; /* of a section that has no row yet; one that gets none is left out */
};

void page_row(struct page *page, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);

/* Each with its severity, code, evidence and advice. Prints nothing if there are none. */
void page_print_findings(FILE *out, const struct findings *findings);
