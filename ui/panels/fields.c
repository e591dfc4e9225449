#include "ui/panels/fields.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

char *number_text(char out[FIELD_TEXT], double number, int decimals, const char *unit)
{
    /* By hand: a frame holds dozens of numbers, and printf's floating point is the dearest part of it. */
    value_t scaled = value_from_number(number, decimals);
    size_t length = strlen(value_text(out, scaled, decimals));
    if (!length)
        return out;
    const char *point = strchr(out, '.');
    int written = point ? (int)(out + length - point - 1) : 0;
    if (decimals && !point)
        out[length++] = '.';
    for (; written < decimals; written++)
        out[length++] = '0';
    text_copy(out + length, FIELD_TEXT - length, unit);
    return out;
}

char *reading_text(char out[FIELD_TEXT], const struct model *model, int index, int decimals, const char *unit)
{
    const char *reason = value_missing_reason(index < 0 ? VALUE_ABSENT : model->values[index]);
    return reason ? text_copy(out, FIELD_TEXT, reason)
                  : number_text(out, model_number_at(model, index), decimals, unit);
}

void write_reading(struct pen *pen, enum style style, int width, const struct model *model, int index,
                   int decimals, const char *unit)
{
    char text[FIELD_TEXT];
    reading_text(text, model, index, decimals, unit);
    style = isnan(model_number_at(model, index)) ? STYLE_UNKNOWN : style;
    if (width)
        pen_right(pen, style, width, text);
    else
        pen_text(pen, style, text);
}

void write_label(struct pen *pen, const char *label)
{
    pen_left(pen, STYLE_LABEL,
             int_max(LABEL_WIDTH, int_min(pen_measure(pen, label), pen->area.width * 2 / 3)), label);
}

void write_line(struct pen *pen, const char *label, const char *value)
{
    if (value && value[0]) {
        write_label(pen, label);
        pen_paragraph(pen, STYLE_TEXT, value);
    }
}

void write_fact(struct pen *pen, const struct model *model, enum fact_kind kind, const char *instance)
{
    write_line(pen, fact_infos[kind].label, model_fact(model, kind, instance));
}

void write_rows(struct pen *pen, const struct table *rows)
{
    for (size_t row = 0; row < table_rows(rows); row++) {
        write_label(pen, table_cell(rows, row, 0));
        pen_paragraph(pen, STYLE_TEXT, table_cell(rows, row, 1));
    }
}

static void make_room(struct pen *pen, int indent, int width)
{
    if (pen->x > indent && 2 + width > pen_room(pen))
        pen_next_line(pen);
    pen->x = pen->x > indent ? pen->x + 2 : indent;
}

void write_detail(struct pen *pen, int indent, const char *label, const char *value)
{
    if (!value || !value[0])
        return;
    int label_width = label[0] ? pen_measure(pen, label) + 1 : 0;
    make_room(pen, indent, label_width + pen_measure(pen, value));
    pen_left(pen, STYLE_LABEL, label_width - 1, label);
    pen_text(pen, STYLE_TEXT, value);
}

void write_remark(struct pen *pen, int indent, const char *text)
{
    make_room(pen, indent, pen_measure(pen, text));
    pen_text(pen, STYLE_LABEL, text);
}

static int line_after(const struct pen *pen, const char *paragraph)
{
    struct pen unseen = *pen;
    unseen.clip.height = 0;
    pen_paragraph(&unseen, STYLE_TEXT, paragraph);
    return unseen.y;
}

/* False if not even the first clause fits. */
static bool abridge(char *out, size_t size, const struct pen *pen, const char *text, const char *ending)
{
    for (int end = (int)strlen(text) - 1; end > 0; end--)
        if (text[end] == ' ' && strchr(".;", text[end - 1]) &&
            line_after(pen, text_format(out, size, "%.*s%s", end - 1, text, ending)) <= pen->area.height)
            return true;
    return false;
}

void write_abridged(struct pen *pen, enum style style, const char *text, const char *ending)
{
    char part[2 * TEXT_SIZE];
    int end_y = line_after(pen, text);
    bool abridged = end_y > pen->area.height && pen->y < pen->area.height &&
                    ((ending && abridge(part, sizeof part, pen, text, ending)) ||
                     abridge(part, sizeof part, pen, text, "..."));
    pen_paragraph(pen, style, abridged ? part : text);
    pen->y = end_y;
}

void end_line(struct pen *pen)
{
    if (pen->x)
        pen_next_line(pen);
}

void write_why_empty(struct pen *pen, const struct model *model, const char *probe, const char *otherwise)
{
    const char *problem = model_fact(model, FACT_PROBE_PROBLEM, probe);
    if (problem || otherwise)
        pen_paragraph(pen, problem ? STYLE_UNKNOWN : STYLE_LABEL, problem ? problem : otherwise);
}

void write_title(struct pen *outer, const char *title)
{
    struct pen edge = pen_within(outer, (struct rect){2, 0, outer->area.width - 4, 1});
    pen_glyph(&edge, STYLE_TEXT, ' ');
    pen_text(&edge, STYLE_TITLE, title);
    pen_glyph(&edge, STYLE_TEXT, ' ');
}

const char *series_name(const struct series *series)
{
    return series->label[0] ? series->label : series->instance[0] ? series->instance : series->id;
}

char *short_sensor_name(char out[ID_SIZE], const struct series *series)
{
    text_clean(text_copy(out, ID_SIZE, series_name(series)));
    if (text_ends(out, "-thermal") || text_ends(out, "_thermal"))
        out[strlen(out) - strlen("-thermal")] = '\0';
    return out;
}

double colour_limit_c(double limit_c)
{
    const double usual_limit_c = 85;
    return isnan(limit_c) ? usual_limit_c : limit_c;
}
