/* GPIO chips and their lines, the header's first. Levels are not shown: reading one would request the line.
 */
#include <string.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { LINE_WIDTH = 38, OFFSET_WIDTH = 3, NAME_WIDTH = 14, DIRECTION_WIDTH = 6 };

/* The offset in "label:offset", or NULL if the line is another chip's, or is drawn as a pin. */
static const char *offset_on(const struct model *model, const char *chip, const char *line)
{
    const char *colon = strrchr(line, ':');
    bool ours = colon && (size_t)(colon - line) == strlen(chip) && text_starts(line, chip);
    return ours && !is_on_pin_header(model, chip, colon + 1) ? colon + 1 : NULL;
}

static void write_gpio_line(struct pen *cell, const struct model *model, const struct fact *direction,
                            const char *offset)
{
    const char *user = model_fact(model, FACT_GPIO_USER, direction->instance);
    pen_right(cell, STYLE_LABEL, OFFSET_WIDTH, offset);
    pen_left(cell, user ? STYLE_VALUE : STYLE_TEXT, NAME_WIDTH,
             fact_or(model, FACT_GPIO_NAME, direction->instance, "-"));
    pen_left(cell, text_is(direction->value, "output") ? STYLE_WARNING : STYLE_LABEL, DIRECTION_WIDTH,
             direction->value);
    pen_text(cell, STYLE_KEY, user ? user : "");
}

static void write_chip(struct pen *pen, const struct model *model, const struct fact *chip, bool header)
{
    pen->y += pen->y > 0;
    pen_text(pen, STYLE_VALUE, chip->value);
    write_detail(pen, 2, "", chip->instance);
    write_detail(pen, 2, "lines", model_fact(model, FACT_GPIO_LINES, chip->instance));
    if (header)
        write_remark(pen, 2, "on the header");
    pen_next_line(pen);

    int count = 0, at = 0;
    for_each_fact (direction, model, FACT_GPIO_DIRECTION)
        count += offset_on(model, chip->instance, direction->instance) != NULL;
    int columns = int_clamped(pen->area.width / LINE_WIDTH, 1, 4), width = pen->area.width / columns;
    int rows = (count + columns - 1) / columns;
    for_each_fact (direction, model, FACT_GPIO_DIRECTION) {
        const char *offset = offset_on(model, chip->instance, direction->instance);
        if (!offset || !rows)
            continue;
        struct pen cell = pen_within(pen, (struct rect){at / rows * width, pen->y + at % rows, width - 1, 1});
        if (cell.clip.height)
            write_gpio_line(&cell, model, direction, offset);
        at++;
    }
    pen->y += rows;
}

void panel_gpio(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    const char *header = model_fact(model, FACT_GPIO_HEADER, NULL);
    for_each_fact (chip, model, FACT_GPIO_CHIP)
        if (text_is(chip->instance, header))
            write_chip(pen, model, chip, true);
    for_each_fact (chip, model, FACT_GPIO_CHIP)
        if (!text_is(chip->instance, header))
            write_chip(pen, model, chip, false);
    write_why_empty(pen, model, "gpio", pen->y ? NULL : "No GPIO chips were found.");
}
