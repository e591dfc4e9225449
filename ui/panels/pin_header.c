/* A Raspberry Pi's GPIO header as it lies on the board, with the physical number of each pin. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { PINS = 40, MIDDLE_WIDTH = 11, NAME_WIDTH = 7, WIDEST_SIDE = 40, LEAST_SIDE = 7 };
enum { PIN_3V3 = -1, PIN_5V = -2, PIN_GROUND = -3 };

/* The line behind each pin, from pin 1. */
/* clang-format off */
static const int lines[PINS] = {
    PIN_3V3, PIN_5V,   2, PIN_5V,       3, PIN_GROUND,   4, 14,    PIN_GROUND, 15,
    17, 18,            27, PIN_GROUND,  22, 23,          PIN_3V3, 24,  10, PIN_GROUND,
    9, 25,             11, 8,           PIN_GROUND, 7,   0, 1,     5, PIN_GROUND,
    6, 12,             13, PIN_GROUND,  19, 16,          26, 20,   PIN_GROUND, 21,
};
/* clang-format on */

/* A Compute Module's pins are its carrier's affair, and the first boards had 26, in two orders. */
static bool has_pin_header(const struct model *model)
{
    const char *name = fact_or(model, FACT_BOARD_MODEL, NULL, "");
    bool first = text_starts(name, "Raspberry Pi Model") && !strstr(name, "Plus") && !strchr(name, '+');
    return text_starts(name, "Raspberry Pi") && !first && !strstr(name, "Compute Module") &&
           model_fact(model, FACT_GPIO_HEADER, NULL);
}

bool is_on_pin_header(const struct model *model, const char *chip, const char *offset)
{
    enum { LINES_ON_PINS = 28 };
    return text_is(chip, model_fact(model, FACT_GPIO_HEADER, NULL)) &&
           strtol(offset, NULL, 10) < LINES_ON_PINS && has_pin_header(model);
}

struct pin {
    char name[FIELD_TEXT];
    const char *direction, *user;
    enum style style;
};

static struct pin pin_at(const struct model *model, int index)
{
    static const struct pin supplies[] = {
        {"3.3 V", "", "", STYLE_WARNING}, {"5 V", "", "", STYLE_HEAT}, {"Ground", "", "", STYLE_LABEL}};
    if (lines[index] < 0)
        return supplies[-lines[index] - 1];
    char line[ID_SIZE];
    text_format(line, sizeof line, "%s:%d", model_fact(model, FACT_GPIO_HEADER, NULL), lines[index]);
    struct pin pin = {.direction = fact_or(model, FACT_GPIO_DIRECTION, line, "unknown"),
                      .user = fact_or(model, FACT_GPIO_USER, line, "")};
    pin.style = pin.user[0] ? STYLE_KEY : STYLE_GOOD;
    text_format(pin.name, sizeof pin.name, "GPIO%d", lines[index]);
    return pin;
}

static enum style direction_style(const struct pin *pin)
{
    return text_is(pin->direction, "output") ? STYLE_WARNING : STYLE_LABEL;
}

static void write_pair(struct pen *pen, const struct model *model, int first, int side)
{
    struct pin left = pin_at(model, first), right = pin_at(model, first + 1);
    int user_width = side - 2 * (NAME_WIDTH + 1) - 1;
    char32_t dot = pen->glyphs->braille ? pen->glyphs->dot : 'o';
    char number[FIELD_TEXT];
    if (user_width >= 0) {
        pen_right(pen, STYLE_KEY, user_width, left.user);
        pen_right(pen, direction_style(&left), NAME_WIDTH, left.direction);
    }
    pen_right(pen, left.style, side - pen->x - 1, left.name);
    pen_right(pen, STYLE_VALUE, 2, number_text(number, first + 1, 0, ""));
    pen_glyph(pen, left.style, first ? dot : pen->glyphs->meter_full); /* pin 1 has the square pad */
    pen->x++;
    pen_glyph(pen, right.style, dot);
    pen->x++;
    pen_left(pen, STYLE_VALUE, 2, number_text(number, first + 2, 0, ""));
    pen_left(pen, right.style, NAME_WIDTH, right.name);
    if (user_width >= 0) {
        pen_left(pen, direction_style(&right), NAME_WIDTH, right.direction);
        pen_text(pen, STYLE_KEY, right.user);
    }
    pen_next_line(pen);
}

void panel_pin_header(struct pen *pen, const struct panel_context *context)
{
    int side = int_clamped((pen->area.width - MIDDLE_WIDTH + 1) / 2, LEAST_SIDE, WIDEST_SIDE);
    for (int first = 0; first < PINS && has_pin_header(context->model); first += 2)
        write_pair(pen, context->model, first, side);
}
