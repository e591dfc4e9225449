/* What one cell of a log holds: "54.0", "temp=54.0'C", "1.500,5 MHz", "throttled=0x50005". */
#pragma once

#include "importers/units.h"

enum { MILLIDEGREES_FROM = 10000 };

struct reading {
    double number;
    const struct unit *unit; /* NULL if the cell has none */
    char mark;               /* taken as the decimal mark, or 0 */
    bool mark_may_group;     /* as in "1,500", which may as well be a thousand times more */
};

/* What follows a label such as "temp=" or "Temp: ", or else all of it. */
const char *cell_without_label(const char *cell);

/* Whether it says that there is no reading: empty, "n/a", "NaN" and the like. */
bool cell_is_blank(const char *cell);

bool cell_number(const char *cell, struct reading *reading);

/* The Pi firmware's word, in hexadecimal with or without 0x, in decimal or in binary. */
bool cell_pi_flags(const char *cell, unsigned *flags);

/* "yes", "False", "0", "1"... */
enum answer cell_answer(const char *cell);

/* For lack of a unit that can be trusted. No CPU's clock is a thousand times another's, so the size decides.
 */
double cell_clock_mhz(double number);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_letter(char character)
{
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* Whether it is vcgencmd's reply about a clock that is not the ARM's. */
bool cell_is_other_clock(const char *cell);
