/* Decides which columns are the time, the temperature, the clock, the load and the flags. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/csv_table.h"

enum {
    HIGHEST_LOAD_AVERAGE = 16,
    LOWEST_CPU_MHZ = 200,
    LISTED_HEADINGS = 200,
    LISTED_UNUSED = 4,
    RANK_PRESET = 20
};

const char *csv_column_title(const struct csv_table *table, int column, char title[ID_SIZE])
{
    const char *name = table->columns[column].name;
    return name[0] ? text_format(title, ID_SIZE, "\"%.60s\"", name)
                   : text_format(title, ID_SIZE, "column %d", column + 1);
}

static bool mostly(const struct column *column, int64_t count)
{
    return count * 2 > column->survey.filled;
}

/* Cells such as "temp=54.0'C", "1500MHz" and "0x50005" say what they are better than a heading can. */
static void believe_cells(struct column *column)
{
    const struct column_survey *survey = &column->survey;
    const char *value = cell_without_label(survey->example);
    struct heading *heading = &column->heading;
    if (value != survey->example) {
        char label[EXAMPLE_SIZE];
        text_format(label, sizeof label, "%.*s", (int)strcspn(survey->example, "=:"), survey->example);
        struct heading labelled = heading_read(label);
        if (labelled.quantity != QUANTITY_NONE && labelled.quantity != heading->quantity)
            *heading = labelled;
        if (!column->name[0])
            text_clean(text_copy(column->label, sizeof column->label, label));
    }
    if (mostly(column, survey->clocks))
        *heading = (struct heading){QUANTITY_TIME, heading->unit,
                                    heading->quantity == QUANTITY_TIME ? heading->rank : 0};
    else if (mostly(column, survey->dates))
        *heading = (struct heading){QUANTITY_DATE};
    else if (survey->unit && survey->unit->quantity != heading->quantity &&
             (survey->unit->quantity != QUANTITY_LOAD || !(column->name[0] || column->label[0])))
        *heading = heading_with_unit(column->name[0] ? column->name : column->label, survey->unit);
    else if (heading->quantity == QUANTITY_NONE && survey->hexadecimal &&
             survey->pi_flags == survey->filled - survey->words)
        *heading = (struct heading){QUANTITY_FLAGS, .rank = -1};
    else if (heading->quantity == QUANTITY_DATE && mostly(column, survey->numbers))
        *heading = (struct heading){QUANTITY_TIME, .rank = -1};
    else if (strcasecmp(column->name, "cpu") == 0 && survey->lowest > LOWEST_CPU_MHZ)
        *heading = (struct heading){QUANTITY_CLOCK};
    if (cell_is_other_clock(survey->example))
        heading->rank = RANK_NEVER;
}

/* A format's own columns outrank every guess, though not what the user names. */
static void believe_preset(struct column *column, const struct column_options *preset, bool closed)
{
    struct heading *heading = &column->heading;
    if (closed && heading->quantity < NAMED_QUANTITIES)
        heading->rank = RANK_NEVER;
    for (enum quantity quantity = 0; quantity < NAMED_QUANTITIES; quantity++) {
        int rank = pattern_rank(preset->names[quantity], column->name);
        if (!rank)
            continue;
        if (heading->quantity != quantity)
            *heading = (struct heading){quantity};
        heading->rank = RANK_PRESET + rank;
        if (preset->units[quantity])
            heading->unit = preset->units[quantity];
    }
}

/* A command's errors cost only their own cells, however many they are. */
static bool apart_from_errors(const struct column *column, int64_t count)
{
    return count * 2 > column->survey.filled - column->survey.words;
}

static bool is_yes_or_no(const struct column *column)
{
    const struct column_survey *survey = &column->survey;
    /* The firmware never gives 1 alone: under-voltage now comes with its bit of history. */
    return apart_from_errors(column, survey->answers) && survey->pi_flags <= survey->answers &&
           (survey->highest > 0 || !survey->numbers || column->heading.heat || column->heading.undervoltage ||
            column->among_answers);
}

static bool is_one_bit(const struct column *column)
{
    const struct heading *heading = &column->heading;
    return heading->quantity == QUANTITY_FLAGS && heading->rank > RANK_NEVER / 2 &&
           (heading->slowing || heading->undervoltage) && is_yes_or_no(column);
}

/* A column of zeros may be the Pi's word, but beside columns for its bits it is one more bit. */
static void find_answers(struct csv_table *table)
{
    bool found = false;
    for (size_t i = 0; i < table->width; i++)
        found = found || is_one_bit(&table->columns[i]);
    for (size_t i = 0; i < table->width; i++)
        table->columns[i].among_answers = found;
}

static bool is_readable(const struct column *column, enum quantity quantity)
{
    const struct column_survey *survey = &column->survey;
    if (quantity == QUANTITY_FLAGS)
        return apart_from_errors(column, survey->pi_flags) || is_yes_or_no(column);
    if (quantity == QUANTITY_DATE)
        return mostly(column, survey->dates);
    if (quantity == QUANTITY_TIME)
        return mostly(column, survey->numbers) || mostly(column, survey->clocks);
    return apart_from_errors(column, survey->numbers);
}

static int rank_of(const struct csv_table *table, const struct column *column)
{
    const struct column_survey *survey = &column->survey;
    int rank = 4 * column->heading.rank;
    switch (column->heading.quantity) {
    case QUANTITY_TIME:
        if (!survey->changes && table->surveyed_rows > 1)
            return rank - 8;
        return rank + (mostly(column, survey->seconds) ? 2 + mostly(column, survey->dates) : !survey->clocks);
    case QUANTITY_TEMP:
        return rank - (unit_is(column->heading.unit, "F") || unit_is(survey->unit, "F"));
    case QUANTITY_CLOCK:
        /* On a Pi, "arm" is the firmware's measurement, and "cpu" only what the kernel asked for. */
        return rank + (survey->changes && strcasestr(column->name, "arm"));
    case QUANTITY_FLAGS:
        return rank - 8 * is_yes_or_no(column) +
               (column->heading.undervoltage ? -1 : column->heading.slowing);
    default:
        return rank;
    }
}

static int find_named(const struct csv_table *table, const char *name)
{
    for (size_t i = 0; i < table->width; i++)
        if (strcasecmp(table->columns[i].name, name) == 0 || strcasecmp(table->columns[i].label, name) == 0)
            return (int)i;
    char *end;
    long number = strtol(name, &end, 10);
    return !*end && number >= 1 && (size_t)number <= table->width ? (int)number - 1 : NO_COLUMN;
}

static int fail_listing(const struct csv_table *table, struct error *error, const char *problem,
                        const char *fix)
{
    char list[LISTED_HEADINGS] = "";
    for (size_t i = 0; i < table->width && strlen(list) < sizeof list - 1; i++) {
        const struct column *column = &table->columns[i];
        text_append(list, sizeof list, "%s%zu \"%s\"", i ? ", " : "", i + 1,
                    table->headings_line ? column->name : column->survey.example);
    }
    return import_fail_at(table->import, table->headings_line ? table->headings_line : table->first_row_line,
                          error, "%s; %s. The columns are %s", problem, fix, list);
}

static int fail_unreadable(const struct csv_table *table, int index, enum quantity quantity,
                           struct error *error)
{
    char title[ID_SIZE];
    const struct column_survey *survey = &table->columns[index].survey;
    return import_fail_at(table->import, survey->example_line, error,
                          "cannot read \"%s\" in %s as %s; name another column with --columns %s=NAME",
                          survey->example, csv_column_title(table, index, title), quantity_names[quantity],
                          quantity_names[quantity]);
}

static int choose_by_name(struct csv_table *table, enum quantity quantity, struct error *error)
{
    const char *name = table->options.names[quantity];
    int index = table->chosen[quantity] = find_named(table, name);
    if (index == NO_COLUMN) {
        char problem[2 * ID_SIZE];
        text_format(problem, sizeof problem, "no column is called \"%s\"", name);
        return text_is(name, "none")
                   ? 0
                   : fail_listing(table, error, problem, "give --columns a heading or a number");
    }
    struct column *column = &table->columns[index];
    if (column->named)
        return fail_listing(table, error, "--columns gives one column twice", "name each once");
    if (column->heading.quantity != quantity)
        column->heading = (struct heading){quantity};
    column->named = true;
    return column->survey.filled && !is_readable(column, quantity)
               ? fail_unreadable(table, index, quantity, error)
               : 0;
}

static void remark(struct csv_table *table, int index, const char *why)
{
    char title[ID_SIZE];
    table->columns[index].remarked = true;
    text_append(table->remarks, sizeof table->remarks, "; %s not used: %s",
                csv_column_title(table, index, title), why);
}

static int choose_by_heading(struct csv_table *table, enum quantity quantity, struct error *error)
{
    int best = NO_COLUMN, best_rank = 2 * RANK_NEVER, unreadable = NO_COLUMN, rival = NO_COLUMN;
    for (int i = 0; i < (int)table->width; i++) {
        const struct column *column = &table->columns[i];
        int rank = rank_of(table, column);
        if (column->heading.quantity != quantity || column->named || rank < best_rank)
            continue;
        if (!is_readable(column, quantity) && !(table->live && !column->survey.filled)) {
            unreadable = unreadable == NO_COLUMN ? i : unreadable;
            continue;
        }
        /* Among equals, the hottest core and the fastest cluster are the ones that matter. */
        bool higher = (quantity == QUANTITY_TEMP || quantity == QUANTITY_CLOCK) && best != NO_COLUMN &&
                      column->survey.highest > table->columns[best].survey.highest;
        rival = rank > best_rank ? NO_COLUMN : higher ? best : i;
        if (rank > best_rank || higher)
            best = i, best_rank = rank;
    }
    table->chosen[quantity] = best;

    if (best == NO_COLUMN && unreadable != NO_COLUMN && quantity != QUANTITY_DATE) {
        bool empty = !table->columns[unreadable].survey.filled;
        if (!empty && quantity <= QUANTITY_TEMP)
            return fail_unreadable(table, unreadable, quantity, error);
        remark(table, unreadable, empty ? "it is empty" : "its cells cannot be read");
        table->flags_unreadable |= quantity == QUANTITY_FLAGS;
    }
    if (quantity == QUANTITY_TEMP && rival != NO_COLUMN && best_rank <= 0 && !table->from_s_tui)
        return fail_listing(table, error, "several columns could be the SoC's temperature",
                            "name it with --columns temp=NAME");
    return 0;
}

/* Whether a column with no unit holds percentages. Its name may as well mean a load average, or 0 to 1. */
static bool settle_load(struct csv_table *table, struct column *column, int index)
{
    const struct column_survey *survey = &column->survey;
    if (column->unit || survey->unit || table->live || table->from_s_tui || survey->highest == 0)
        return true;
    if (survey->answers == survey->filled && survey->highest == 1) {
        column->unit = unit_named("fraction");
        return true;
    }
    /* The kernel gives load averages in hundredths. */
    bool may_be_average = survey->hundredths && !column->named &&
                          strcasestr(column->name[0] ? column->name : column->label, "load");
    if (survey->highest <= 101 && survey->highest > (may_be_average ? HIGHEST_LOAD_AVERAGE : 1))
        return true;
    remark(table, index,
           "it may not be a percentage, which --columns load-unit=percent or fraction would settle");
    return false;
}

/* If the SoC is in Fahrenheit, so is the room. NULL for Celsius. */
static const struct unit *scale_of_soc(const struct csv_table *table)
{
    if (table->chosen[QUANTITY_TEMP] == NO_COLUMN)
        return NULL;
    const struct column *soc = &table->columns[table->chosen[QUANTITY_TEMP]];
    const struct unit *unit = soc->survey.unit && !soc->stated ? soc->survey.unit : soc->unit;
    return unit && unit->offset != 0 ? unit : NULL;
}

static void use(struct csv_table *table, int index, enum role role, const char *instance)
{
    struct column *column = &table->columns[index];
    enum quantity quantity = column->heading.quantity;
    bool chosen = quantity < NAMED_QUANTITIES && table->chosen[quantity] == index;
    column->stated = chosen && table->options.units[quantity];
    column->unit = column->stated ? table->options.units[quantity] : column->heading.unit;
    if (role == ROLE_TEMP && !column->unit)
        column->unit = scale_of_soc(table);
    if (quantity == QUANTITY_TEMP && !column->stated && column->survey.large * 2 > column->survey.numbers)
        column->unit = unit_named("mC");
    if (chosen && quantity == QUANTITY_LOAD && !settle_load(table, column, index)) {
        table->chosen[quantity] = NO_COLUMN;
        return;
    }
    if (quantity == QUANTITY_FLAGS && is_yes_or_no(column))
        role = column->heading.undervoltage ? ROLE_THROTTLE_UNDERVOLTAGE : ROLE_THROTTLE_HEAT;
    column->role = role;
    text_copy(column->instance, sizeof column->instance, instance);
}

static bool role_is_taken(const struct csv_table *table, enum role role)
{
    for (size_t i = 0; i < table->width; i++)
        if (table->columns[i].role == role)
            return true;
    return false;
}

/* The columns that are worth a graph, though no verdict rests on them. */
static void use_other(struct csv_table *table, int index)
{
    const struct column *column = &table->columns[index];
    const struct heading *heading = &column->heading;
    const char *name = column->name[0] ? column->name : column->label;
    const char *s_tui_name = table->from_s_tui ? strchr(name, ':') : NULL;
    const char *instance = s_tui_name ? s_tui_name + 1 : name;
    bool has_unit = heading->unit || column->survey.unit || table->from_s_tui,
         wanted = heading->rank > RANK_NEVER / 2;

    if (heading->quantity == QUANTITY_FLAGS) {
        enum role role = heading->undervoltage ? ROLE_THROTTLE_UNDERVOLTAGE : ROLE_THROTTLE_HEAT;
        if (is_one_bit(column) && !table->options.names[QUANTITY_FLAGS][0] &&
            !role_is_taken(table, ROLE_THROTTLE_RAW))
            use(table, index, role, "");
    } else if (!mostly(column, column->survey.numbers) || !instance[0] || heading->limit ||
               heading->by_letter) {
        return;
    } else if (heading->quantity == QUANTITY_TEMP) {
        use(table, index, ROLE_TEMP, instance);
    } else if (heading->quantity == QUANTITY_POWER && wanted && (has_unit || column->survey.highest < 100)) {
        use(table, index, ROLE_SENSOR_POWER, instance);
    } else if (heading->quantity == QUANTITY_VOLTAGE && (has_unit || column->survey.highest < 50)) {
        bool input = heading->rank > 0 && !role_is_taken(table, ROLE_POWER_INPUT);
        use(table, index, input ? ROLE_POWER_INPUT : ROLE_SENSOR_VOLTAGE, input ? "" : instance);
    } else if (heading->quantity == QUANTITY_FAN && has_unit) {
        use(table, index, ROLE_FAN_SPEED, instance);
    } else if (table->from_s_tui && text_starts(name, "Util:Core ")) {
        use(table, index, ROLE_CPU_LOAD, name + strlen("Util:Core "));
    }
}

/* No column of a kind that a verdict may turn on is dropped unsaid. */
static void remark_on_the_rest(struct csv_table *table)
{
    int count = 0;
    for (int i = 0; i < (int)table->width; i++) {
        const struct column *column = &table->columns[i];
        if (column->role == ROLE_OTHER && !column->remarked && column->heading.cooling)
            remark(table, i, "it may be a fan's step; if it is the CPU's, name it with --columns flags=NAME");
    }
    for (int i = 0; i < (int)table->width; i++) {
        const struct column *column = &table->columns[i];
        enum quantity quantity = column->heading.quantity;
        char title[ID_SIZE];
        if (column->role != ROLE_OTHER || column->remarked || column->heading.by_letter ||
            (quantity != QUANTITY_TEMP && quantity != QUANTITY_CLOCK && quantity != QUANTITY_FLAGS &&
             quantity != QUANTITY_VOLTAGE))
            continue;
        if (count++ < LISTED_UNUSED)
            text_append(table->remarks, sizeof table->remarks, "%s%s",
                        count > 1 ? ", " : "; not used: ", csv_column_title(table, i, title));
    }
    if (count > LISTED_UNUSED)
        text_append(table->remarks, sizeof table->remarks, " and %d more", count - LISTED_UNUSED);
}

static bool has_unknown_numbers(const struct csv_table *table)
{
    for (size_t i = 0; i < table->width; i++) {
        const struct column *column = &table->columns[i];
        if (column->heading.quantity == QUANTITY_NONE && mostly(column, column->survey.numbers))
            return true;
    }
    return false;
}

static int check_choice(struct csv_table *table, struct error *error)
{
    int *chosen = table->chosen;
    if (table->options.interval_ms)
        chosen[QUANTITY_TIME] = NO_COLUMN;
    int time = chosen[QUANTITY_TIME];
    if (time == NO_COLUMN || !table->columns[time].survey.clocks || table->columns[time].survey.dates)
        chosen[QUANTITY_DATE] = NO_COLUMN;

    bool has_time = time != NO_COLUMN || table->options.interval_ms;
    if (chosen[QUANTITY_TEMP] == NO_COLUMN && chosen[QUANTITY_CLOCK] == NO_COLUMN &&
        chosen[QUANTITY_FLAGS] == NO_COLUMN)
        return fail_listing(table, error, "found no column of temperature, clock or flags",
                            has_time ? "name one, as in --columns temp=2"
                                     : "name them, as in --columns time=1,temp=2");
    if (chosen[QUANTITY_TEMP] == NO_COLUMN && !table->options.names[QUANTITY_TEMP][0] && !table->format &&
        has_unknown_numbers(table))
        return fail_listing(table, error, "found no column of temperature",
                            "name it with --columns temp=NAME or a number, or say temp=none");
    if (!has_time)
        return fail_listing(
            table, error, "found no column of times",
            "name it with --columns time=NAME, or give the time between rows with --columns interval=2s");
    return 0;
}

int csv_choose_columns(struct csv_table *table, struct error *error)
{
    static const enum role roles[NAMED_QUANTITIES] = {[QUANTITY_TEMP] = ROLE_SOC_TEMP,
                                                      [QUANTITY_CLOCK] = ROLE_SOC_CLOCK,
                                                      [QUANTITY_LOAD] = ROLE_CPU_LOAD,
                                                      [QUANTITY_FLAGS] = ROLE_THROTTLE_RAW};
    struct column_options preset;
    int result = column_options_parse(&preset, table->format ? table->format->columns : NULL, error);
    for (size_t i = 0; i < table->width; i++) {
        believe_cells(&table->columns[i]);
        believe_preset(&table->columns[i], &preset, table->format && table->format->closed);
    }
    find_answers(table);
    for (enum quantity quantity = 0; quantity < NAMED_QUANTITIES && !result; quantity++)
        if (table->options.names[quantity][0])
            result = choose_by_name(table, quantity, error);
    for (enum quantity quantity = 0; quantity < NAMED_QUANTITIES && !result; quantity++)
        if (!table->options.names[quantity][0] && !(quantity == QUANTITY_TIME && table->options.interval_ms))
            result = choose_by_heading(table, quantity, error);
    if (result < 0 || (result = check_choice(table, error)) < 0)
        return result;

    for (enum quantity quantity = QUANTITY_TEMP; quantity < NAMED_QUANTITIES; quantity++)
        if (table->chosen[quantity] != NO_COLUMN)
            use(table, table->chosen[quantity], roles[quantity], "");
    for (int i = 0; i < (int)table->width; i++)
        if (table->columns[i].role == ROLE_OTHER)
            use_other(table, i);
    remark_on_the_rest(table);
    return 0;
}
