/* Tables in which one column says what each row is about: a CPU, or one of Home Assistant's entities. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "importers/csv_table.h"

enum { RANK_TEMP = 1000, RANK_NAMED = 2 * RANK_TEMP, LISTED_ENTITIES = 300 };

struct entities {
    char latest[ID_SIZE], listed[LISTED_ENTITIES];
    int best_rank;
    bool several, tied;
};

static int column_matching(const struct csv_table *table, const char *patterns)
{
    for (size_t i = 0; patterns && i < table->width; i++)
        if (pattern_rank(patterns, table->columns[i].name))
            return (int)i;
    return NO_COLUMN;
}

static void weigh_entity(struct csv_table *table, struct entities *entities, const char *name)
{
    struct heading heading = heading_read(name);
    int rank = heading.rank + (heading.quantity == QUANTITY_TEMP) * RANK_TEMP;
    if (strcasecmp(name, table->options.names[QUANTITY_TEMP]) == 0)
        rank = RANK_NAMED;
    entities->several |= entities->latest[0];
    if (!strstr(entities->listed, name))
        text_append(entities->listed, sizeof entities->listed, "%s%s", entities->listed[0] ? ", " : "", name);
    if (!table->key[0] || rank > entities->best_rank) {
        text_copy(table->key, sizeof table->key, name);
        entities->best_rank = rank;
        entities->tied = false;
    } else {
        entities->tied |= rank == entities->best_rank && !text_is(name, table->key);
    }
    text_copy(entities->latest, sizeof entities->latest, name);
}

/* Each entity has times of its own, so one is read: the likeliest to be the SoC's temperature. */
static int choose_entity(struct csv_table *table, int key_column, struct column *values, struct error *error)
{
    struct lines *lines = &table->import->lines;
    struct entities entities = {0};
    enum row_kind kind;
    int result;
    lines_mark(lines);
    while ((result = csv_next_row(table, &kind, error)) > 0) {
        const char *name = csv_row_cell(&table->row, (size_t)key_column);
        if (kind == ROW_DATA && name[0] && !text_is(name, entities.latest))
            weigh_entity(table, &entities, name);
        if (lines_lookahead_full(lines) || (table->key[0] && !lines_ready(lines)))
            break;
    }
    lines_rewind(lines);
    if (result < 0)
        return result;
    if (entities.tied)
        return import_fail_at(
            table->import, 0, error,
            "several entities could be the SoC's temperature; name it with --columns temp=NAME. They are %s",
            text_clean(entities.listed));
    values->heading = heading_read(table->key);
    text_clean(text_copy(values->label, sizeof values->label, table->key));
    text_append(table->remarks, sizeof table->remarks, "; the rows of %s%s%s", values->label,
                entities.several ? " alone, out of " : "", entities.several ? entities.listed : "");
    return 0;
}

int csv_find_key(struct csv_table *table, struct error *error)
{
    const struct table_format *format = table->format;
    int key = format ? column_matching(table, format->key_heading) : NO_COLUMN;
    int values = key == NO_COLUMN ? NO_COLUMN : column_matching(table, format->value_heading);
    int result = values == NO_COLUMN ? 0 : choose_entity(table, key, &table->columns[values], error);
    table->key_column = key;
    return result;
}

bool csv_row_is_wanted(const struct csv_table *table)
{
    if (table->key_column == NO_COLUMN)
        return true;
    const char *cell = csv_row_cell(&table->row, (size_t)table->key_column);
    return table->format->key_cell ? pattern_rank(table->format->key_cell, cell)
                                   : strncmp(cell, table->key, sizeof table->key - 1) == 0;
}
