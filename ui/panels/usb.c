/* The USB tree, and what it declares against the board's budget. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ui/panels/panels.h"

/* "usb1" is the root of "1-2", which is the hub of "1-2.4". */
static const char *place_of(const char *port)
{
    return text_starts(port, "usb") ? port + strlen("usb") : port;
}

static int by_place(const void *one, const void *other)
{
    return strverscmp(place_of(*(const char *const *)one), place_of(*(const char *const *)other));
}

static void write_device(struct pen *pen, const struct model *model, const char *port)
{
    int depth = 0;
    for (const char *at = port; *at; at++)
        depth += *at == '-' || *at == '.';
    if (depth) {
        pen->x = 2 * (depth - 1);
        pen_left(pen, STYLE_BORDER, 2, pen->glyphs->branch);
    }
    int indent = pen->x + 2, column = int_min(pen->area.width / 2, 48);
    pen_left(pen, STYLE_LABEL, pen_measure(pen, port), port);

    struct words words = describe_usb_device(model, port);
    enum style style = usb_is_built_in(model, port) ? STYLE_LABEL : STYLE_TEXT;
    const char *name = fact_or(model, FACT_USB_NAME, port, "");
    if (pen_measure(pen, words.text) < pen->area.width - column) {
        pen_left(pen, style, column - pen->x - 1, name);
    } else {
        pen_text(pen, style, name);
        pen_next_line(pen);
        pen->x = indent;
    }
    pen_paragraph(pen, words.tone >= TONE_WARNING ? style_of_tone(words.tone) : style, words.text);
}

static void write_budget(struct pen *pen, const struct model *model)
{
    char text[FIELD_TEXT];
    double share = model_number(model, ROLE_USB_DECLARED, NULL) / model_number(model, ROLE_USB_BUDGET, NULL);
    if (share >= 0 && pen->area.width >= 50)
        pen_meter(pen, 20, share, GRADIENT_TEMPERATURE);
    pen_words(pen, describe_usb_budget(model));
    write_detail(pen, 0, "over-current events",
                 number_text(text, model_number(model, ROLE_USB_OVER_CURRENT, NULL), 0, ""));
    end_line(pen);
}

void panel_usb(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    const char **ports = must_alloc(model->fact_count, sizeof *ports);
    size_t count = 0;
    for_each_fact (name, model, FACT_USB_NAME)
        ports[count++] = name->instance;
    qsort(ports, count, sizeof *ports, by_place);

    if (count)
        write_budget(pen, model);
    for (size_t i = 0; i < count; i++)
        write_device(pen, model, ports[i]);
    write_why_empty(pen, model, "usb", count ? NULL : "No USB devices were found.");
    free(ports);
}
