/* The table that sbc-bench and armbianmonitor both print:
 *
 *     Time       big.LITTLE   load %cpu %sys %usr %nice %io %irq   Temp
 *     14:02:00: 2208/1800MHz  3.90  99%   0%  98%   0%   0%   0%  52.1°C
 */
#pragma once

#include "importers/line_log.h"

enum { MAX_HEALTH_CLOCKS = 4 };

/* The columns after the CPU's shares. Which of them a table has depends on the board. */
enum health_column {
    HEALTH_TEMP,
    HEALTH_PMIC_TEMP,
    HEALTH_CORE_VOLTS,
    HEALTH_INPUT_VOLTS,
    HEALTH_RAIL_WATTS,
    HEALTH_METER_WATTS,
    HEALTH_COOLING,
    HEALTH_COLUMNS,
};

/* What is missing is NAN. */
struct health_row {
    char time[sizeof "00:00:00"];
    double mhz[MAX_HEALTH_CLOCKS], load_percent, values[HEALTH_COLUMNS];
};

/* Zero-initialise it. */
struct health_table {
    bool has_headings;
    bool of_pi;      /* its two clocks are the kernel's request and the firmware's measurement */
    bool of_armbian; /* whose headings differ a little */
    char clusters[MAX_HEALTH_CLOCKS][INSTANCE_SIZE];
    size_t clock_count;
    double best_mhz[MAX_HEALTH_CLOCKS];         /* of the rows so far */
    enum health_column columns[HEALTH_COLUMNS]; /* HEALTH_COLUMNS for one that is not known */
    size_t column_count;
};

bool health_is_headings(const char *line);
bool health_looks_like_row(const char *line);

/* Takes headings, or a row into `row`. ROW_NOTHING for headings and any other line. */
enum row_kind health_read(struct health_table *table, char *line, enum line_end end, struct health_row *row);

/* Returns how many. */
size_t health_readings(const struct health_table *table, const struct health_row *row,
                       struct log_reading readings[MAX_ROW_READINGS]);

/* Says what the headings imply. */
void health_introduce(const struct health_table *table, struct stream *stream);
