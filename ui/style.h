/* What a cell is for. Panels name these, and a theme says how each looks. */
#pragma once

#include "findings/describe.h"

enum gradient {
    GRADIENT_TEMPERATURE,
    GRADIENT_CLOCK,
    GRADIENT_LOAD,
    GRADIENT_POWER,
    GRADIENT_DISK,
    GRADIENT_COUNT,
};

enum { GRADIENT_STEPS = 16 };

enum style {
    STYLE_TEXT,
    STYLE_LABEL,
    STYLE_VALUE,
    STYLE_TITLE,
    STYLE_BORDER,
    STYLE_GRID,
    STYLE_KEY,
    STYLE_SELECTED,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_BAD,
    STYLE_UNKNOWN,
    STYLE_ALARM,
    STYLE_NOTICE,
    STYLE_SIMULATED,
    STYLE_HEAT,
    STYLE_UNDERVOLTAGE,
    STYLE_LIMIT,
    STYLE_FORECAST,
    STYLE_GRADIENTS, /* the steps of each gradient follow */
    STYLE_COUNT = STYLE_GRADIENTS + GRADIENT_COUNT * GRADIENT_STEPS,
};

/* Holds a share to 0..1, and takes NAN for 0. */
static inline double share_clamped(double share)
{
    return share > 0 ? (share < 1 ? share : 1) : 0;
}

static inline enum style style_of_share(enum gradient gradient, double share)
{
    int step = (int)(share_clamped(share) * (GRADIENT_STEPS - 1));
    return (enum style)(STYLE_GRADIENTS + (int)gradient * GRADIENT_STEPS + step);
}

/* By the distance to the limit. */
static inline enum style style_of_temperature(double celsius, double limit_c)
{
    const double cool_below_limit_c = 45;
    return style_of_share(GRADIENT_TEMPERATURE, 1 - (limit_c - celsius) / cool_below_limit_c);
}

static inline enum style style_of_tone(enum tone tone)
{
    static const enum style styles[] = {[TONE_PLAIN] = STYLE_TEXT,
                                        [TONE_UNKNOWN] = STYLE_UNKNOWN,
                                        [TONE_GOOD] = STYLE_GOOD,
                                        [TONE_WARNING] = STYLE_WARNING,
                                        [TONE_BAD] = STYLE_BAD};
    return styles[tone];
}
