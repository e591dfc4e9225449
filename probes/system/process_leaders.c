#include "probes/system/process_leaders.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void leaders_open(struct leaders *leaders, struct stream *stream)
{
    for (int i = 0; i < BUSY_SLOTS; i++) {
        struct leader *slot = &leaders->slots[i];
        *slot = (struct leader){.instance = {(char)('1' + i)}, .cpu_percent = NAN, .busy_ms = TIME_UNKNOWN};
        slot->series = stream_series(stream, ROLE_PROCESS_CPU, slot->instance, NULL);
    }
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const struct process_row *)one)->name, ((const struct process_row *)other)->name);
}

/* A row for each name that is busy, the busiest first. The caller frees the items. */
static struct process_rows sum_by_name(struct process_rows rows)
{
    struct process_row *items = must_resize(NULL, rows.count + 1, sizeof *items);
    size_t running = 0, count = 0;
    for (size_t i = 0; i < rows.count; i++)
        if (!rows.items[i].own && rows.items[i].cpu_percent > 0)
            items[running++] = rows.items[i];
    qsort(items, running, sizeof *items, by_name);
    for (size_t i = 0; i < running;) {
        struct process_row sum = items[i];
        while (++i < running && text_is(items[i].name, sum.name))
            sum.cpu_percent += items[i].cpu_percent;
        if (sum.cpu_percent >= BUSY_LEAST_PERCENT)
            items[count++] = sum;
    }
    process_rows_sort((struct process_rows){items, count}, PROCESSES_BY_CPU);
    return (struct process_rows){items, count < BUSY_SLOTS ? count : BUSY_SLOTS};
}

static struct leader *slot_named(struct leaders *leaders, const char *name)
{
    for (int i = 0; i < BUSY_SLOTS; i++)
        if (text_is(leaders->slots[i].name, name))
            return &leaders->slots[i];
    return NULL;
}

/* There is one, since no more programs are chosen than there are slots. */
static struct leader *slot_longest_free(struct leaders *leaders)
{
    struct leader *best = leaders->slots;
    for (struct leader *slot = best + 1; slot < leaders->slots + BUSY_SLOTS; slot++)
        if (isnan(slot->cpu_percent) && (!isnan(best->cpu_percent) || slot->busy_ms < best->busy_ms))
            best = slot;
    return best;
}

static void occupy(struct leader *slot, const struct process_row *program, struct stream *stream)
{
    slot->cpu_percent = program->cpu_percent;
    slot->busy_ms = stream->now_ms;
    stream_fact(stream, FACT_PROCESS_NAME, slot->instance, "%s",
                text_copy(slot->name, sizeof slot->name, program->name));
}

void leaders_choose(struct leaders *leaders, struct process_rows rows, struct stream *stream)
{
    struct process_rows programs = sum_by_name(rows);
    for (int i = 0; i < BUSY_SLOTS; i++)
        leaders->slots[i].cpu_percent = NAN;
    for (size_t i = 0; i < programs.count; i++) {
        struct leader *slot = slot_named(leaders, programs.items[i].name);
        if (slot)
            occupy(slot, &programs.items[i], stream);
    }
    for (size_t i = 0; i < programs.count; i++)
        if (!slot_named(leaders, programs.items[i].name))
            occupy(slot_longest_free(leaders), &programs.items[i], stream);
    free(programs.items);
}

void leaders_put(const struct leaders *leaders, struct stream *stream)
{
    for (int i = 0; i < BUSY_SLOTS; i++)
        stream_set(stream, leaders->slots[i].series, leaders->slots[i].cpu_percent);
}
