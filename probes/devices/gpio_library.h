/* One face for libgpiod 1.6 and 2.x. Functions that return a pointer set errno when it is NULL. */
#pragma once

#include "base/common.h"

enum { GPIO_NAME_SIZE = 32 }; /* the kernel's limit for labels, names and users */

struct gpiod_chip;

struct gpio_chip_info {
    char name[GPIO_NAME_SIZE], label[GPIO_NAME_SIZE];
    unsigned lines;
};

struct gpio_line_info {
    char name[GPIO_NAME_SIZE], user[GPIO_NAME_SIZE];
    bool used, output;
};

/* Opening a chip and asking about its lines changes nothing on it. */
struct gpiod_chip *gpio_chip_open(const char *path, struct gpio_chip_info *info);
void gpio_chip_close(struct gpiod_chip *chip);
bool gpio_line_inspect(struct gpiod_chip *chip, unsigned offset, struct gpio_line_info *info);

enum gpio_mode {
    GPIO_OUTPUT, /* starts low */
    GPIO_INPUT,  /* both inputs are pulled up */
    GPIO_INPUT_WITH_EDGES,
};

/* A line that we hold. Its chip must stay open. */
struct gpio_line;

struct gpio_line *gpio_line_request(struct gpiod_chip *chip, unsigned offset, enum gpio_mode mode,
                                    const char *user);

/* An output becomes an input first: Raspberry Pi kernels go on driving a line that is merely released. */
void gpio_line_release(struct gpio_line *line);

void gpio_line_set(struct gpio_line *line, bool high);

/* 0, 1, or -1 on failure. */
int gpio_line_get(struct gpio_line *line);

struct gpio_edge {
    bool high;
    int64_t t_ms; /* on a clock of the kernel's choosing */
};

/* For GPIO_INPUT_WITH_EDGES. Reading waits unless the descriptor is readable. */
int gpio_line_fd(struct gpio_line *line);
bool gpio_line_read_edge(struct gpio_line *line, struct gpio_edge *edge);
