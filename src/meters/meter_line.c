#include "meters/meter_line.h"

#include <math.h>

#include "importers/cell.h"

static const struct {
    enum quantity quantity;
    double least, most;
} scales[METER_KINDS] = {
    [METER_POWER] = {QUANTITY_POWER, 0, 5000}, [METER_AMBIENT] = {QUANTITY_TEMP, -60, 125}};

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
