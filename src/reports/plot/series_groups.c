#include "reports/plot/series_groups.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static int compare_groups(const struct member *a, const struct member *b)
{
    size_t shorter = a->name_length < b->name_length ? a->name_length : b->name_length;
    int order = strncmp(a->series->id, b->series->id, shorter);
    if (order)
        return order;
    if (a->name_length != b->name_length)
        return a->name_length < b->name_length ? -1 : 1;
    return strcmp(a->series->unit, b->series->unit);
}

static int by_group_and_declaration(const void *one, const void *other)
{
    const struct member *a = one, *b = other;
    int order = compare_groups(a, b);
    if (order)
        return order;
    return a->run != b->run ? (int)(a->run - b->run) : member_index(a) - member_index(b);
}

bool series_groups_share(const struct member *one, const struct member *other)
{
    return compare_groups(one, other) == 0;
}

struct member *series_groups_list(const struct run *runs, size_t count, size_t *member_count)
{
    size_t total = 0;
    for (const struct run *run = runs; run < runs + count; run++)
        total += run->model->series_count;

    struct member *members = must_alloc(total + 1, sizeof *members), *next = members;
    for (const struct run *run = runs; run < runs + count; run++) {
        for (size_t i = 0; i < run->model->series_count; i++) {
            const struct series *series = &run->model->series[i];
            *next++ =
                (struct member){run, series, count == 1 ? strcspn(series->id, "[") : strlen(series->id)};
        }
    }
    qsort(members, total, sizeof *members, by_group_and_declaration);
    *member_count = total;
    return members;
}

static void append_figures(char out[MEMBER_TEXT], const struct series *series, struct series_range range)
{
    bool moved = range.min < range.max;
    if (series->kind == KIND_BITS && range.min >= 0) {
        text_append(out, MEMBER_TEXT, "0x%llx", (unsigned long long)range.min);
        if (moved)
            text_append(out, MEMBER_TEXT, " to 0x%llx", (unsigned long long)range.max);
        return;
    }
    text_append(out, MEMBER_TEXT, "%.15g", range.min);
    if (moved)
        text_append(out, MEMBER_TEXT, " to %.15g", range.max);
    if (series->unit[0])
        text_append(out, MEMBER_TEXT, " %s", series->unit);
    if (moved && fabs(range.mean) < 1) /* a small mean must not read as 0 */
        text_append(out, MEMBER_TEXT, ", mean %.3g", range.mean);
    else if (moved)
        text_append(out, MEMBER_TEXT, ", mean %.*f", series->decimals ? series->decimals : 1, range.mean);
}

char *member_describe(const struct member *member, const char *name, char out[MEMBER_TEXT])
{
    const struct series *series = member->series;
    const char *origin = series->origin == ORIGIN_MEASURED ? "" : origin_names[series->origin];
    const char *label = text_is(series->label, series->instance) ? "" : series->label;
    text_copy(out, MEMBER_TEXT, name);
    if (label[0] || origin[0])
        text_append(out, MEMBER_TEXT, " (%s%s%s)", label, label[0] && origin[0] ? ", " : "", origin);

    struct series_range range = member_range(member);
    text_append(out, MEMBER_TEXT, ": %s", range.readings ? "" : "no reading");
    if (range.readings)
        append_figures(out, series, range);
    return out;
}
