/* The GPIO probe: chips, and the names, users and directions of lines. It never requests a line. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/devices/devices.h"
#include "probes/devices/gpio_chips.h"

struct line {
    const struct gpio_chip *chip;
    unsigned offset;
    uint32_t said; /* a hash of its facts, which spares saying them again; 0 while it is not listed */
};

struct gpio {
    struct gpio_chips chips;
    struct line *lines;
    size_t line_count;
};

/* Only a Pi's header is known. Elsewhere any line may be on one. */
static unsigned lines_to_watch(const struct gpio_chips *chips, const struct gpio_chip *chip)
{
    if (!chips->header)
        return chip->info.lines;
    return chip == chips->header ? PI_HEADER_LINES : 0;
}

static void *open_gpio(const struct probe_settings *settings, struct stream *stream)
{
    struct gpio *gpio = must_alloc(1, sizeof *gpio);
    struct error error;
    if (gpio_chips_open(&gpio->chips, settings->root, &error) < 0) {
        stream_fact(stream, FACT_PROBE_PROBLEM, gpio_probe.name, "%s", error.text);
        free(gpio);
        return NULL;
    }
    for (size_t i = 0; i < gpio->chips.count; i++) {
        const struct gpio_chip *chip = &gpio->chips.items[i];
        stream_fact(stream, FACT_GPIO_CHIP, chip->label, "%s", chip->info.name);
        stream_fact(stream, FACT_GPIO_LINES, chip->label, "%u", chip->info.lines);
        unsigned count = lines_to_watch(&gpio->chips, chip);
        gpio->lines = must_resize(gpio->lines, gpio->line_count + count + 1, sizeof *gpio->lines);
        for (unsigned offset = 0; offset < count; offset++)
            gpio->lines[gpio->line_count++] = (struct line){chip, offset, 0};
    }
    if (gpio->chips.header)
        stream_fact(stream, FACT_GPIO_HEADER, NULL, "%s", gpio->chips.header->label);
    return gpio;
}

static void refresh_line(struct line *line, bool on_header, struct stream *stream)
{
    struct gpio_line_info info;
    bool listed = gpio_line_inspect(line->chip->handle, line->offset, &info) &&
                  (on_header || info.used || info.name[0]);
    uint32_t hash =
        listed ? text_hash(info.user) << 3 | (uint32_t)(info.used << 2 | info.output << 1 | 1) : 0;
    if (hash == line->said)
        return;
    line->said = hash;

    char instance[ID_SIZE];
    text_format(instance, sizeof instance, "%s:%u", line->chip->label, line->offset);
    if (!listed) {
        stream_withdraw_device(stream, "gpio", instance);
        return;
    }
    stream_fact(stream, FACT_GPIO_DIRECTION, instance, "%s", info.output ? "output" : "input");
    stream_fact(stream, FACT_GPIO_NAME, instance, "%s", info.name);
    stream_fact(stream, FACT_GPIO_USER, instance, "%s", info.used && !info.user[0] ? "kernel" : info.user);
}

static void sample_gpio(void *state, struct stream *stream)
{
    struct gpio *gpio = state;
    for (size_t i = 0; i < gpio->line_count; i++)
        refresh_line(&gpio->lines[i], gpio->chips.header != NULL, stream);
}

static void close_gpio(void *state)
{
    struct gpio *gpio = state;
    gpio_chips_close(&gpio->chips);
    free(gpio->lines);
    free(gpio);
}

const struct probe gpio_probe = {
    .name = "gpio", .open = open_gpio, .sample = sample_gpio, .close = close_gpio, .period_ms = 4500};
