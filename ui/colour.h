/* Colours as themes give them, and the nearest that a terminal has. */
#pragma once

#include "base/common.h"

/* COLOUR_DEFAULT, a number in the terminal's palette, or COLOUR_RGB plus 0xrrggbb. */
typedef int32_t colour_t;

enum { COLOUR_DEFAULT = -1, COLOUR_RGB = 1 << 24 };

bool colour_parse(const char *word, colour_t *colour);

/* Only two RGB colours blend; of any others the nearer is taken. */
colour_t colour_between(colour_t from, colour_t to, double share);

/* The palette number on a terminal with so many colours, or COLOUR_DEFAULT. */
int colour_reduce(colour_t colour, int colours);
