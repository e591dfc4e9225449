/* What a report says of one run, as tables. The caller frees each. */
#pragma once

#include "page/table.h"
#include "reports/run.h"

enum { TITLE_TEXT = 512 };

/* "Small heatsink: Raspberry Pi 5 Model B 8GB", as far as either is known. */
char *results_title(const struct run *run, char out[TITLE_TEXT]);

/* "PASS", "FAIL" or "UNKNOWN" */
const char *results_verdict_word(const struct run *run);

/* Names and values: the result in plain words, a sentence for each subject. */
struct table results_sentences(const struct run *run);

/* With headings; no rows unless the load was stepped. */
struct table results_steps(const struct run *run);

/* For each check its result, then its name and evidence. */
struct table results_checks(const struct run *run);
