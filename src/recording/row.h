/* The sample rows of a recording, which are nearly all of its bytes. */
#pragma once

#include <jansson.h>

#include "model/record.h"

struct row {
    int64_t t_ms;
    bool extra;
    size_t count;
    value_t values[MAX_SERIES];
};

/* Reads a row as the encoder writes most of them, with no JSON parser. False says nothing of the line. */
bool row_scan(struct row *row, const char *line);

/* Reads any row. False if it is none. */
bool row_from_json(struct row *row, const json_t *array);

/* A whole number within VALUE_LIMIT, however JSON spells it. */
bool row_integer(const json_t *json, int64_t *number);
