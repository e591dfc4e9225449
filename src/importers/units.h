/* The units that people write in headings, in cells and in --columns. */
#pragma once

#include "base/common.h"

/* Those before QUANTITY_POWER have one column each, which --columns can name. */
enum quantity {
    QUANTITY_TIME,
    QUANTITY_DATE,
    QUANTITY_TEMP,
    QUANTITY_CLOCK,
    QUANTITY_LOAD,
    QUANTITY_FLAGS,
    QUANTITY_POWER,
    QUANTITY_VOLTAGE,
    QUANTITY_FAN,
    QUANTITY_NONE,
    NAMED_QUANTITIES = QUANTITY_POWER,
};

extern const char *const quantity_names[QUANTITY_NONE];

/* number * scale + offset is in seconds, C, MHz, %, W, V or rpm. */
struct unit {
    const char *name;
    const char *spellings; /* in lower case, each between spaces */
    enum quantity quantity;
    double scale, offset;
};

/* Ignores case, brackets and degree signs. NULL if the text is no unit. */
const struct unit *unit_named(const char *text);

bool unit_is(const struct unit *unit, const char *name);

/* Whether `word` is one of `list`, which has a space before and after each. */
bool word_in(const char *word, const char *list);

/* In place, and for ASCII only. */
char *text_lower(char *text);

/* Cuts `text` into its words in place, and returns how many there are, up to `most`. */
size_t split_words(char *text, const char *breaks, char *words[], size_t most);
