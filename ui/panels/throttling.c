/* The throttle flags, now and earlier, and where they come from. */

#include "ui/panels/panels.h"

enum { PI_FLAGS = 4, NAME_WIDTH = 14 };

struct flag_line {
    const char *name;
    struct words state;
};

/* For boards without the Pi's flags. */
static struct words cause_state(const struct panel_context *context, enum cause cause)
{
    const struct summary *summary = &context->watch->summary;
    if (summary->now.throttled[cause] == ANSWER_YES)
        return (struct words){"NOW", TONE_BAD};
    if (summary->causes[cause].episodes || summary->causes[cause].before_run)
        return (struct words){"earlier", TONE_WARNING};
    if (summary->now.throttled[cause] == ANSWER_NO)
        return (struct words){"no", TONE_GOOD};
    if (cause == CAUSE_UNDERVOLTAGE &&
        model_fact_answer(context->model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        return (struct words){"cannot detect", TONE_UNKNOWN};
    return (struct words){"unknown", TONE_UNKNOWN};
}

static int list_flags(struct flag_line lines[PI_FLAGS], const struct panel_context *context, int most)
{
    static const enum pi_flag order[PI_FLAGS] = {PI_FLAG_UNDERVOLTAGE, PI_FLAG_SOFT_LIMIT, PI_FLAG_CAPPED,
                                                 PI_FLAG_THROTTLED};
    if (most >= PI_FLAGS && value_known(model_value(context->model, ROLE_THROTTLE_RAW, NULL))) {
        for (int i = 0; i < PI_FLAGS; i++)
            lines[i] = (struct flag_line){describe_pi_flag_name(order[i]),
                                          describe_pi_flag(context->model, order[i])};
        return PI_FLAGS;
    }
    lines[0] = (struct flag_line){"Under-voltage", cause_state(context, CAUSE_UNDERVOLTAGE)};
    lines[1] = (struct flag_line){"Heat", cause_state(context, CAUSE_HEAT)};
    return 2;
}

void write_flags(struct pen *pen, const struct panel_context *context, int most_lines)
{
    struct flag_line lines[PI_FLAGS];
    int count = list_flags(lines, context, most_lines), width = NAME_WIDTH;
    for (int i = 0; i < count; i++)
        width = int_max(width, pen_measure(pen, lines[i].name));
    for (int i = 0; i < count; i++) {
        pen_left(pen, STYLE_LABEL, width, lines[i].name);
        if (pen->glyphs->braille && !context->bare) {
            pen_glyph(pen, style_of_tone(lines[i].state.tone), pen->glyphs->dot);
            pen->x++;
        }
        pen_words(pen, lines[i].state);
        pen_next_line(pen);
    }
}

static void write_counters(struct pen *pen, const struct model *model, enum role role, const char *label)
{
    for_each_series (series, model, role) {
        write_label(pen, label);
        write_reading(pen, STYLE_TEXT, 0, model, (int)(series - model->series), 0, "");
        write_remark(pen, LABEL_WIDTH + 1, series_name(series));
        end_line(pen);
    }
}

void panel_throttling(struct pen *pen, const struct panel_context *context)
{
    const struct model *model = context->model;
    write_flags(pen, context, PI_FLAGS);
    const char *hint = model_fact(model, FACT_THROTTLE_HINT, NULL);
    if (hint)
        pen_paragraph(pen, STYLE_UNKNOWN, hint);
    if (context->brief)
        return;

    value_t raw = model_value(model, ROLE_THROTTLE_RAW, NULL);
    if (value_known(raw)) {
        write_label(pen, "Firmware word");
        pen_format(pen, STYLE_TEXT, "0x%llx", (unsigned long long)raw);
        pen_next_line(pen);
    }
    write_counters(pen, model, ROLE_COOLING_STATE, "Cooling step");
    write_counters(pen, model, ROLE_THROTTLE_HEAT_COUNT, "Heat events");
    write_counters(pen, model, ROLE_THROTTLE_POWER_COUNT, "Power events");
    write_line(pen, "Read from", model_fact(model, FACT_THROTTLE_SOURCE, NULL));
}
