/* From the user's word for a GPIO line to the line, unless taking it would do harm. */
#pragma once

#include "probes/devices/gpio_chips.h"

struct gpio_choice {
    const struct gpio_chip *chip;
    unsigned offset;
    const char *warning; /* NULL, or what else the line may be wired for */
};

/* The refusals that need no chip, so that they come before any complaint about permissions. */
int gpio_check_name(struct sysroot *root, const char *name, struct error *error);

int gpio_choose(struct gpio_choice *choice, const struct gpio_chips *chips, struct sysroot *root,
                const char *name, struct error *error);
