/* The USB tree, and what it declares against the board's budget. */
#include <stdlib.h>

#include "base/text.h"
#include "topics/order.h"
#include "ui/panels/panels.h"

static void write_device(struct pen *pen, const struct model *model, const char *port)
{
    int depth = usb_depth(port);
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
    struct words budget = describe_usb_budget(model);
    if (!pen->x && text_starts(budget.text, "declare"))
        pen_text(pen, STYLE_LABEL, "The devices ");
    pen_words(pen, budget);
    write_detail(pen, 0, "over-current events",
                 number_text(text, model_number(model, ROLE_USB_OVER_CURRENT, NULL), 0, ""));
    end_line(pen);
}

void panel_usb(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    const char **ports = usb_ports_in_order(model);
    if (ports[0])
        write_budget(pen, model);
    for (const char **port = ports; *port; port++)
        write_device(pen, model, *port);
    write_why_empty(pen, model, "usb", ports[0] ? NULL : "No USB devices were found.");
    free(ports);
}
