/* The GPIO lines that the user has named. No other line is ever requested. */
#pragma once

#include "probes/sysroot.h"

/* Each is NULL, an offset on the header chip ("17"), a line's name ("GPIO17") or "LABEL:OFFSET". */
struct gpio_bench_lines {
    const char *marker, *alert, *button;
};

struct gpio_bench;

/* Checks every line before it requests any, and warns on stderr. *bench is NULL if none is named. */
int gpio_bench_open(struct gpio_bench **bench, struct sysroot *root, const struct gpio_bench_lines *lines,
                    struct error *error);

/* These accept NULL, and never wait for the chip: it may sit on a slow bus. */
void gpio_bench_show(struct gpio_bench *bench, bool loaded, bool throttled);

/* Readable when the button may have been pressed; -1 without a button. */
int gpio_bench_fd(const struct gpio_bench *bench);
bool gpio_bench_pressed(struct gpio_bench *bench);

/* Turns the outputs back into inputs. */
void gpio_bench_close(struct gpio_bench *bench);
