/* The fans of one hwmon chip: how fast each turns, and how hard it is driven. */
#include <stdlib.h>

#include "base/text.h"
#include "probes/hwmon.h"
#include "probes/probes.h"
#include "probes/readings.h"

enum { FULL_DRIVE = 255, FASTEST_RPM = 60000 };

struct fan {
    struct hwmon_name name;
    struct kernel_file *speed, *drive; /* either may be NULL */

    /* A chip with several headers reports the empty ones too, and they would look stalled. */
    bool awaits_a_turn;
};

struct fans {
    struct fan *items;
    size_t count;
};

static bool lists(const struct hwmon_channels *channels, int number)
{
    for (size_t i = 0; i < channels->count; i++)
        if (channels->numbers[i] == number)
            return true;
    return false;
}

/* The firmware of these stops an idle fan while pwm1 keeps its last value, which would look like a stall. */
static bool hides_its_drive(const struct device *chip)
{
    return text_is(chip->driver, "thinkpad") || text_is(chip->driver, "amdgpu");
}

static void *open_fans(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    const struct device *chip = settings->device;
    struct hwmon_channels speeds, drives;
    hwmon_list(&speeds, stream, root, chip, "fan", "_input");
    hwmon_list(&drives, stream, root, chip, "pwm", "");
    if (hides_its_drive(chip))
        drives.count = 0;
    if (text_is(chip->driver,
                "gpio_fan")) /* it has no tachometer: its rpm is a constant from the device tree */
        speeds.count = 0;
    const struct hwmon_channels *found = speeds.count ? &speeds : &drives;
    if (!found->count)
        return NULL;

    struct fans *fans = must_alloc(1, sizeof *fans);
    fans->count = found->count;
    fans->items = must_alloc(fans->count, sizeof *fans->items);
    for (size_t i = 0; i < fans->count; i++) {
        struct fan *fan = &fans->items[i];
        int number = found->numbers[i];
        hwmon_name(&fan->name, root, chip, "fan", number, fans->count == 1);
        if (speeds.count)
            fan->speed = kernel_file_open(root, "%s/fan%d_input", chip->path, number);
        if (lists(&drives, number))
            fan->drive = kernel_file_open(root, "%s/pwm%d", chip->path, number);
        fan->awaits_a_turn = speeds.count > 1;
    }
    return fans;
}

static void sample_fan(struct fan *fan, struct stream *stream)
{
    const struct hwmon_name *name = &fan->name;
    if (fan->speed) {
        value_t rpm = reading_within(kernel_file_number(fan->speed), 0, FASTEST_RPM);
        fan->awaits_a_turn &= rpm <= 0;
        if (fan->awaits_a_turn)
            return;
        stream_set_value(stream, stream_series(stream, ROLE_FAN_SPEED, name->instance, name->label), rpm);
    }
    if (fan->drive) {
        value_t duty = reading_within(kernel_file_number(fan->drive), 0, FULL_DRIVE);
        stream_set_value(stream, stream_series(stream, ROLE_FAN_DRIVE, name->instance, name->label),
                         value_known(duty) ? reading_divided(duty * 100, FULL_DRIVE) : duty);
    }
}

static void sample_fans(void *state, struct stream *stream)
{
    const struct fans *fans = state;
    for (size_t i = 0; i < fans->count; i++)
        sample_fan(&fans->items[i], stream);
}

static void close_fans(void *state)
{
    struct fans *fans = state;
    for (size_t i = 0; i < fans->count; i++) {
        kernel_file_close(fans->items[i].speed);
        kernel_file_close(fans->items[i].drive);
    }
    free(fans->items);
    free(fans);
}

const struct probe fan_probe = {.name = "fan",
                                .open = open_fans,
                                .sample = sample_fans,
                                .close = close_fans,
                                .device_class = &hwmon_class};
