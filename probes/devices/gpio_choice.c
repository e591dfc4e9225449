#include "probes/devices/gpio_choice.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/devices/gpio_pi_header.h"
#include "probes/devices/sysfs_path.h"
#include "probes/pi_revision.h"

static bool parse_offset(const char *text, const char *prefix, unsigned *offset)
{
    if (!is_numbered(text, prefix) || strlen(text) > strlen(prefix) + 9)
        return false;
    *offset = (unsigned)strtoul(text + strlen(prefix), NULL, 10);
    return true;
}

/* Older device trees give the header's lines other names, but "GPIO17" always means offset 17. */
static bool parse_pi_offset(const char *name, unsigned *offset)
{
    return parse_offset(name, "", offset) || parse_offset(name, "GPIO", offset);
}

int gpio_check_name(struct sysroot *root, const char *name, struct error *error)
{
    struct pi_model model;
    unsigned offset;
    if (!name[0])
        return fail(error, EINVAL, "name a line: 17, GPIO17 or LABEL:OFFSET");
    return pi_identify(root, &model) && parse_pi_offset(name, &offset) ? pi_header_check(root, offset, error)
                                                                       : 0;
}

static char *list_labels(char *out, size_t size, const struct gpio_chips *chips)
{
    out[0] = '\0';
    for (size_t i = 0; i < chips->count; i++)
        text_append(out, size, "%s%s", i ? ", " : "", chips->items[i].label);
    return out;
}

/* `length` bytes of `label` count: a label may itself hold a colon. */
static int find_chip(struct gpio_choice *choice, const struct gpio_chips *chips, const char *label,
                     size_t length, struct error *error)
{
    for (size_t i = 0; i < chips->count; i++) {
        if (strlen(chips->items[i].label) == length && text_starts(label, chips->items[i].label)) {
            choice->chip = &chips->items[i];
            return 0;
        }
    }
    char labels[256];
    return fail(error, ENOENT, "no GPIO chip has the label \"%.*s\"; the labels are %s", (int)length, label,
                list_labels(labels, sizeof labels, chips));
}

static int find_named(struct gpio_choice *choice, const struct gpio_chips *chips, const char *name,
                      struct error *error)
{
    int found = 0;
    for (size_t i = 0; i < chips->count; i++) {
        const struct gpio_chip *chip = &chips->items[i];
        struct gpio_line_info info;
        for (unsigned offset = 0; offset < chip->info.lines; offset++) {
            if (gpio_line_inspect(chip->handle, offset, &info) && text_is(info.name, name)) {
                *choice = (struct gpio_choice){chip, offset};
                found++;
            }
        }
    }
    if (found > 1)
        return fail(error, EINVAL, "%d GPIO lines have that name; give LABEL:OFFSET", found);
    return found ? 0 : fail(error, ENOENT, "no GPIO line has that name");
}

static int find_line(struct gpio_choice *choice, const struct gpio_chips *chips, const char *name,
                     struct error *error)
{
    const char *colon = strrchr(name, ':');
    if (colon && parse_offset(colon + 1, "", &choice->offset))
        return find_chip(choice, chips, name, (size_t)(colon - name), error);
    if (chips->header && parse_pi_offset(name, &choice->offset)) {
        choice->chip = chips->header;
        return 0;
    }
    if (!parse_offset(name, "", &choice->offset))
        return find_named(choice, chips, name, error);

    char labels[256];
    if (chips->count > 1)
        return fail(error, EINVAL,
                    "this board has several GPIO chips; give LABEL:%u, where LABEL is one of %s",
                    choice->offset, list_labels(labels, sizeof labels, chips));
    choice->chip = &chips->items[0];
    return 0;
}

static int check_pi(struct gpio_choice *choice, const struct gpio_chips *chips, struct sysroot *root,
                    struct error *error)
{
    struct pi_model model;
    if (!chips->header && !pi_identify(root, &model))
        return 0;
    if (choice->chip != chips->header)
        return fail(error, EPERM, "the lines of %s are not on the header", choice->chip->label);
    choice->warning = pi_header_warning(choice->offset);
    return pi_header_check(root, choice->offset, error);
}

int gpio_choose(struct gpio_choice *choice, const struct gpio_chips *chips, struct sysroot *root,
                const char *name, struct error *error)
{
    *choice = (struct gpio_choice){0};
    int result = find_line(choice, chips, name, error);
    if (result < 0 || !choice->chip || (result = check_pi(choice, chips, root, error)) < 0)
        return result;

    const struct gpio_chip *chip = choice->chip;
    struct gpio_line_info info;
    if (choice->offset >= chip->info.lines)
        return fail(error, EINVAL, "%s has lines 0 to %u only", chip->label, chip->info.lines - 1);
    if (gpio_line_inspect(chip->handle, choice->offset, &info) && info.used)
        return fail(error, EBUSY, "the line is in use by %s", info.user[0] ? info.user : "the kernel");
    return 0;
}
