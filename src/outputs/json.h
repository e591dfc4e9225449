/* What every JSON output shares. Each to_json function that returns a value gives a new reference. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "findings/findings.h"

/* Rounded, so that it prints short: 85.1, 56. null for NAN. */
json_t *to_json_number(double number, int decimals);

/* null for NULL. Broken UTF-8, as from a cut, is mended. */
json_t *to_json_text(const char *text);

/* true, false or null */
json_t *to_json_answer(enum answer answer);

/* {"board.model": "...", ...} */
json_t *to_json_facts(const struct model *model);

/* [{"code", "severity", "message", "advice"}, ...] */
json_t *to_json_findings(const struct findings *findings);

/* Prints it indented, with a line end, and gives up the reference. */
void to_json_print(FILE *out, json_t *value);

/* The same for a part of a larger text, `depth` levels in, with no line end. */
void to_json_print_nested(FILE *out, json_t *value, int depth);
