#include "meters/meter_line.h"

#include <math.h>

#include "base/text.h"
#include "importers/cell.h"

static const struct {
    enum quantity quantity;
    double least, most;
} scales[METER_KINDS] = {
    [METER_POWER] = {QUANTITY_POWER, 0, 5000}, [METER_AMBIENT] = {QUANTITY_TEMP, -60, 125}};

static void end_line(struct meter_lines *lines)
{
    bool whole = lines->length < sizeof lines->line;
    lines->line[whole ? lines->length : 0] = '\0';
    const char *text = whole ? text_trim(lines->line) : "?";
    if (text[0])
        text_copy(lines->last_line, sizeof lines->last_line, text);
    lines->length = 0;
}

const char *meter_lines_take(struct meter_lines *lines, const char *bytes, size_t count)
{
    lines->last_line[0] = '\0';
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r')
            end_line(lines);
        else if (lines->length < sizeof lines->line)
            lines->line[lines->length++] = (char)(bytes[i] ? bytes[i] : '#');
    }
    return lines->last_line;
}

double meter_line_number(enum meter_kind kind, const char *line)
{
    /* "battery.charge: 100" and "error: 404" are no readings. */
    struct reading reading;
    if (cell_without_label(line) != line || !cell_number(line, &reading))
        return NAN;
    if (reading.unit && reading.unit->quantity != scales[kind].quantity)
        return NAN;
    double number =
        reading.unit ? reading.number * reading.unit->scale + reading.unit->offset : reading.number;
    return number >= scales[kind].least && number <= scales[kind].most ? number : NAN;
}
