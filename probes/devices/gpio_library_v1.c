/* gpio_library.h on libgpiod 1.6. */
#include "probes/devices/gpio_library.h"

#if GPIOD_MAJOR == 1

#include <errno.h>
#include <gpiod.h>
#include <stdlib.h>

#include "base/text.h"

struct gpio_line {
    struct gpiod_line *line; /* belongs to the chip */
    enum gpio_mode mode;
};

static void copy_name(char out[GPIO_NAME_SIZE], const char *name)
{
    text_copy(out, GPIO_NAME_SIZE, name ? name : "");
}

struct gpiod_chip *gpio_chip_open(const char *path, struct gpio_chip_info *info)
{
    struct gpiod_chip *chip = gpiod_chip_open(path);
    if (!chip)
        return NULL;
    copy_name(info->name, gpiod_chip_name(chip));
    copy_name(info->label, gpiod_chip_label(chip));
    info->lines = gpiod_chip_num_lines(chip);
    return chip;
}

void gpio_chip_close(struct gpiod_chip *chip)
{
    gpiod_chip_close(chip);
}

bool gpio_line_inspect(struct gpiod_chip *chip, unsigned offset, struct gpio_line_info *info)
{
    struct gpiod_line *line = gpiod_chip_get_line(chip, offset); /* asks the kernel each time */
    if (!line)
        return false;
    copy_name(info->name, gpiod_line_name(line));
    copy_name(info->user, gpiod_line_consumer(line));
    info->used = gpiod_line_is_used(line);
    info->output = gpiod_line_direction(line) == GPIOD_LINE_DIRECTION_OUTPUT;
    return true;
}

static int request_input(struct gpiod_line *line, enum gpio_mode mode, const char *user, int flags)
{
    return mode == GPIO_INPUT ? gpiod_line_request_input_flags(line, user, flags)
                              : gpiod_line_request_both_edges_events_flags(line, user, flags);
}

struct gpio_line *gpio_line_request(struct gpiod_chip *chip, unsigned offset, enum gpio_mode mode,
                                    const char *user)
{
    struct gpiod_line *line = gpiod_chip_get_line(chip, offset);
    if (!line)
        return NULL;
    int result = mode == GPIO_OUTPUT ? gpiod_line_request_output(line, user, 0)
                                     : request_input(line, mode, user, GPIOD_LINE_REQUEST_FLAG_BIAS_PULL_UP);
    /* Kernels before 5.5 know no pull-ups. */
    if (result < 0 && errno == EINVAL && mode != GPIO_OUTPUT)
        result = request_input(line, mode, user, 0);
    if (result < 0)
        return NULL;
    struct gpio_line *held = must_alloc(1, sizeof *held);
    *held = (struct gpio_line){line, mode};
    return held;
}

void gpio_line_release(struct gpio_line *line)
{
    /* Nor can they change the direction of a line that is held. */
    if (line->mode == GPIO_OUTPUT && gpiod_line_set_direction_input(line->line) < 0) {
        gpiod_line_release(line->line);
        gpiod_line_request_input(line->line, "soaktop");
    }
    gpiod_line_release(line->line);
    free(line);
}

void gpio_line_set(struct gpio_line *line, bool high)
{
    gpiod_line_set_value(line->line, high);
}

int gpio_line_get(struct gpio_line *line)
{
    return gpiod_line_get_value(line->line);
}

int gpio_line_fd(struct gpio_line *line)
{
    return gpiod_line_event_get_fd(line->line);
}

bool gpio_line_read_edge(struct gpio_line *line, struct gpio_edge *edge)
{
    struct gpiod_line_event event;
    if (gpiod_line_event_read(line->line, &event) < 0)
        return false;
    edge->high = event.event_type == GPIOD_LINE_EVENT_RISING_EDGE;
    edge->t_ms = (int64_t)event.ts.tv_sec * 1000 + event.ts.tv_nsec / 1000000;
    return true;
}

#endif
