/* What a report holds, and in which order. */
#pragma once

#include <stdio.h>

#include "page/page.h"
#include "reports/run.h"

/* The report of one run, or the comparison of several. */
void document_write(struct page *page, const struct run *runs, size_t count);

/* The same, to a stream. Text is wrapped if that is a terminal. */
void document_print(FILE *out, const struct page_format *format, const struct run *runs, size_t count);
