/* gpio_library.h on libgpiod 2.x. */
#include "probes/devices/gpio_library.h"

#if GPIOD_MAJOR >= 2

#include <errno.h>
#include <gpiod.h>
#include <stdlib.h>

#include "base/text.h"

struct gpio_line {
    struct gpiod_line_request *request;
    struct gpiod_line_config *as_input; /* for an output: made early, so that letting go cannot fail */
    unsigned offset;
};

struct gpiod_chip *gpio_chip_open(const char *path, struct gpio_chip_info *info)
{
    struct gpiod_chip *chip = gpiod_chip_open(path);
    struct gpiod_chip_info *facts = chip ? gpiod_chip_get_info(chip) : NULL;
    if (!facts) {
        int cause = errno;
        gpiod_chip_close(chip);
        errno = cause;
        return NULL;
    }
    text_copy(info->name, sizeof info->name, gpiod_chip_info_get_name(facts));
    text_copy(info->label, sizeof info->label, gpiod_chip_info_get_label(facts));
    info->lines = (unsigned)gpiod_chip_info_get_num_lines(facts);
    gpiod_chip_info_free(facts);
    return chip;
}

void gpio_chip_close(struct gpiod_chip *chip)
{
    gpiod_chip_close(chip);
}

bool gpio_line_inspect(struct gpiod_chip *chip, unsigned offset, struct gpio_line_info *info)
{
    struct gpiod_line_info *facts = gpiod_chip_get_line_info(chip, offset);
    if (!facts)
        return false;
    const char *name = gpiod_line_info_get_name(facts), *user = gpiod_line_info_get_consumer(facts);
    text_copy(info->name, sizeof info->name, name ? name : "");
    text_copy(info->user, sizeof info->user, user ? user : "");
    info->used = gpiod_line_info_is_used(facts);
    info->output = gpiod_line_info_get_direction(facts) == GPIOD_LINE_DIRECTION_OUTPUT;
    gpiod_line_info_free(facts);
    return true;
}

static struct gpiod_line_config *configure(unsigned offset, enum gpio_mode mode, bool pull_up)
{
    struct gpiod_line_settings *settings = gpiod_line_settings_new();
    struct gpiod_line_config *config = gpiod_line_config_new();
    if (!settings || !config)
        abort(); /* out of memory, as in must_alloc() */
    gpiod_line_settings_set_direction(settings, mode == GPIO_OUTPUT ? GPIOD_LINE_DIRECTION_OUTPUT
                                                                    : GPIOD_LINE_DIRECTION_INPUT);
    if (pull_up)
        gpiod_line_settings_set_bias(settings, GPIOD_LINE_BIAS_PULL_UP);
    if (mode == GPIO_INPUT_WITH_EDGES)
        gpiod_line_settings_set_edge_detection(settings, GPIOD_LINE_EDGE_BOTH);
    if (gpiod_line_config_add_line_settings(config, &offset, 1, settings) < 0)
        abort();
    gpiod_line_settings_free(settings);
    return config;
}

struct gpio_line *gpio_line_request(struct gpiod_chip *chip, unsigned offset, enum gpio_mode mode,
                                    const char *user)
{
    struct gpiod_request_config *who = gpiod_request_config_new();
    if (!who)
        return NULL;
    gpiod_request_config_set_consumer(who, user);
    struct gpiod_line_config *config = configure(offset, mode, mode != GPIO_OUTPUT);
    struct gpiod_line_request *request = gpiod_chip_request_lines(chip, who, config);
    int cause = errno;
    gpiod_line_config_free(config);
    gpiod_request_config_free(who);
    errno = cause;
    if (!request)
        return NULL;
    struct gpio_line *line = must_alloc(1, sizeof *line);
    *line = (struct gpio_line){request, mode == GPIO_OUTPUT ? configure(offset, GPIO_INPUT, false) : NULL,
                               offset};
    return line;
}

void gpio_line_release(struct gpio_line *line)
{
    if (line->as_input)
        gpiod_line_request_reconfigure_lines(line->request, line->as_input);
    gpiod_line_config_free(line->as_input);
    gpiod_line_request_release(line->request);
    free(line);
}

void gpio_line_set(struct gpio_line *line, bool high)
{
    gpiod_line_request_set_value(line->request, line->offset,
                                 high ? GPIOD_LINE_VALUE_ACTIVE : GPIOD_LINE_VALUE_INACTIVE);
}

int gpio_line_get(struct gpio_line *line)
{
    return gpiod_line_request_get_value(line->request, line->offset);
}

int gpio_line_fd(struct gpio_line *line)
{
    return gpiod_line_request_get_fd(line->request);
}

bool gpio_line_read_edge(struct gpio_line *line, struct gpio_edge *edge)
{
    struct gpiod_edge_event_buffer *buffer = gpiod_edge_event_buffer_new(1);
    bool found = buffer && gpiod_line_request_read_edge_events(line->request, buffer, 1) == 1;
    if (found) {
        struct gpiod_edge_event *event = gpiod_edge_event_buffer_get_event(buffer, 0);
        edge->high = gpiod_edge_event_get_event_type(event) == GPIOD_EDGE_EVENT_RISING_EDGE;
        edge->t_ms = (int64_t)(gpiod_edge_event_get_timestamp_ns(event) / 1000000);
    }
    gpiod_edge_event_buffer_free(buffer);
    return found;
}

#endif
