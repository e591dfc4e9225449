/* What slows the board, now and earlier, and the flags that say so. */
#include <math.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { NAME_WIDTH = 14 };

static struct words cause_state(const struct panel_context *context, enum cause cause)
{
    const struct summary *summary = &context->watch->summary;
    const struct cause_tally *tally = &summary->causes[cause];
    if (summary->now.throttled[cause] == ANSWER_YES)
        return context->past ? (struct words){"YES", TONE_BAD} : (struct words){"NOW", TONE_BAD};
    if (tally->episodes || tally->before_run)
        return (struct words){"earlier", TONE_WARNING};
    if (cause == CAUSE_UNDERVOLTAGE &&
        model_fact_answer(context->model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO)
        return (struct words){"cannot detect", TONE_UNKNOWN};
    if (summary->now.throttled[cause] == ANSWER_NO)
        return (struct words){"no", TONE_GOOD};
    return (struct words){"unknown", TONE_UNKNOWN};
}

static void write_flag(struct pen *pen, const struct panel_context *context, const char *name,
                       struct words state)
{
    pen_left(pen, STYLE_LABEL, NAME_WIDTH, name);
    if (pen->glyphs->braille && !context->bare) {
        pen_glyph(pen, style_of_tone(state.tone), pen->glyphs->dot);
        pen->x++;
    }
    pen_words(pen, state);
    pen_next_line(pen);
}

/* The headline clock is the fastest cluster's, so one that is capped below it is named. Empty if none is. */
static struct words capped_cluster(const struct model *model, double headline_percent)
{
    struct words words = {.tone = TONE_BAD};
    double lowest_percent = headline_percent - 1;
    for_each_fact (cpus, model, FACT_CLUSTER_CPUS) {
        double full_mhz = model_fact_number(model, FACT_CLUSTER_MAX_MHZ, cpus->instance);
        double percent = 100 * model_number(model, ROLE_CLUSTER_CLOCK, cpus->instance) / full_mhz;
        if (model_number(model, ROLE_CLUSTER_CLOCK_CAP, cpus->instance) < full_mhz &&
            percent < lowest_percent) {
            lowest_percent = percent;
            words.text[0] = '\0';
            words_add(&words, "%.0f%% CPUs %s", percent, cpus->value);
        }
    }
    return words;
}

/* A low clock is only bad news while something holds it down. */
static void write_speed(struct pen *pen, const struct panel_context *context)
{
    const struct moment *now = &context->watch->summary.now;
    double percent = 100 * now->clock_mhz / model_fact_number(context->model, FACT_SOC_MAX_MHZ, NULL);
    struct words state = {.tone = moment_throttled(now) ? TONE_BAD : TONE_PLAIN};
    char text[FIELD_TEXT];
    if (!*number_text(text, percent, 0, "% of full"))
        return;
    struct words capped = state.tone == TONE_BAD ? capped_cluster(context->model, percent) : state;
    if (capped.text[0]) {
        write_flag(pen, context, "Speed", capped);
        return;
    }
    bool idling = !now->loaded && !isnan(now->load_percent) && state.tone != TONE_BAD;
    words_add(&state, "%s%s", text, idling && !context->bare ? ", idling" : "");
    write_flag(pen, context, "Speed", state);
}

void write_flags(struct pen *pen, const struct panel_context *context, int most_lines)
{
    write_flag(pen, context, "Slowed by heat", cause_state(context, CAUSE_HEAT));
    write_flag(pen, context, "Under-voltage", cause_state(context, CAUSE_UNDERVOLTAGE));
    if (most_lines > 2)
        write_speed(pen, context);
}

/* The word as vcgencmd prints it, and its bits by the names that the firmware's manual gives them. */
static void write_firmware_word(struct pen *pen, const struct panel_context *context)
{
    static const enum pi_flag bits[] = {PI_FLAG_UNDERVOLTAGE, PI_FLAG_CAPPED, PI_FLAG_THROTTLED,
                                        PI_FLAG_SOFT_LIMIT};
    value_t raw = model_value(context->model, ROLE_THROTTLE_RAW, NULL);
    if (!value_known(raw))
        return;
    write_label(pen, "Firmware word");
    pen_format(pen, STYLE_TEXT, "0x%llx", (unsigned long long)raw);
    pen_next_line(pen);
    for (int history = 0; history < 2; history++) {
        char names[TEXT_SIZE] = "";
        for (size_t i = 0; i < COUNT_OF(bits); i++)
            if (raw >> (history ? PI_FLAG_HISTORY_SHIFT : 0) & bits[i])
                text_append(names, sizeof names, "%s%s", names[0] ? ", " : "",
                            describe_pi_flag_name(bits[i]));
        write_line(pen, history ? "  since boot" : "  bits set", names);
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
    write_flags(pen, context, MAX_ROWS);
    const char *hint = model_fact(model, FACT_THROTTLE_HINT, NULL);
    if (hint)
        pen_paragraph(pen, STYLE_UNKNOWN, hint);
    if (context->brief)
        return;

    write_firmware_word(pen, context);
    write_counters(pen, model, ROLE_COOLING_STATE, "Cooling step");
    write_counters(pen, model, ROLE_THROTTLE_HEAT_COUNT, "Heat events");
    write_counters(pen, model, ROLE_THROTTLE_POWER_COUNT, "Power events");
    write_line(pen, "Read from", model_fact(model, FACT_THROTTLE_SOURCE, NULL));
}
