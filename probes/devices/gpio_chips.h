/* A board's GPIO chips, open. They are known by label, since their numbers change from kernel to kernel. */
#pragma once

#include "probes/devices/gpio_library.h"
#include "probes/sysroot.h"

enum { PI_HEADER_LINES = 28 };

struct gpio_chip {
    struct gpiod_chip *handle;
    struct gpio_chip_info info;
    char
        label[2 * GPIO_NAME_SIZE]; /* a label that two chips share gets the name added: "pca9555@gpiochip3" */
};

struct gpio_chips {
    struct gpio_chip *items;
    size_t count;
    const struct gpio_chip *header; /* NULL but on a Pi */
};

/* Opens every chip that it may. Fails, saying what would help, only if that is none. */
int gpio_chips_open(struct gpio_chips *chips, struct sysroot *root, struct error *error);
void gpio_chips_close(struct gpio_chips *chips);
