#include "probes/devices/gpio_chips.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static bool is_pi_header(const char *label)
{
    return text_is(label, "pinctrl-bcm2835") || text_is(label, "pinctrl-bcm2711") ||
           text_is(label, "pinctrl-rp1");
}

static int add_chip(struct gpio_chips *chips, struct sysroot *root, const char *node)
{
    char path[PATH_MAX];
    struct gpio_chip chip;
    if (!sysroot_locate(root, path, sizeof path, "/dev/%s", node))
        return -ENOENT;
    chip.handle = gpio_chip_open(path, &chip.info);
    if (!chip.handle)
        return -errno;

    text_copy(chip.label, sizeof chip.label, chip.info.label);
    for (size_t i = 0; i < chips->count; i++) {
        /* On a Pi 5, gpiochip4 is a link to gpiochip0. */
        if (text_is(chips->items[i].info.name, chip.info.name)) {
            gpio_chip_close(chip.handle);
            return 0;
        }
        if (text_is(chips->items[i].label, chip.label))
            text_append(chip.label, sizeof chip.label, "@%s", chip.info.name);
    }
    chips->items = must_resize(chips->items, chips->count + 1, sizeof chip);
    chips->items[chips->count++] = chip;
    return 0;
}

int gpio_chips_open(struct gpio_chips *chips, struct sysroot *root, struct error *error)
{
    *chips = (struct gpio_chips){0};
    struct names nodes = sysroot_list(root, "gpiochip", "/dev");
    int cause = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        int result = add_chip(chips, root, nodes.items[i]);
        if (result < 0 && cause != EACCES)
            cause = -result;
    }
    names_free(&nodes);
    for (size_t i = 0; i < chips->count; i++)
        if (is_pi_header(chips->items[i].label))
            chips->header = &chips->items[i];

    if (chips->count)
        return 0;
    if (cause == EACCES || cause == EPERM)
        return fail(error, cause,
                    "no permission to open /dev/gpiochip*; join the gpio group, or run as root");
    if (cause && sysroot_is_host(root))
        return fail(error, cause, "cannot open /dev/gpiochip*: %s", strerror(cause));
    return fail(error, ENODEV, "no GPIO chips found");
}

void gpio_chips_close(struct gpio_chips *chips)
{
    for (size_t i = 0; i < chips->count; i++)
        gpio_chip_close(chips->items[i].handle);
    free(chips->items);
    *chips = (struct gpio_chips){0};
}
