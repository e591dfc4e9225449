/* One reading of everything, with findings. */
#pragma once

#include <stdio.h>

#include "findings/findings.h"
#include "model/process_list.h"

void status_print_text(FILE *out, const struct model *model, const char *state,
                       const struct findings *findings, bool markdown);
void status_print_json(FILE *out, const struct model *model, const char *state,
                       const struct findings *findings, struct process_list *processes);
