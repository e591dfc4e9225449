#include "model/process_list.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void process_list_want(struct process_list *list, bool wanted)
{
    if (!list)
        return;
    pthread_mutex_lock(&list->lock);
    list->wanted = wanted;
    if (!wanted && !list->followed) {
        free(list->rows.items);
        list->rows = (struct process_rows){0};
    }
    pthread_mutex_unlock(&list->lock);
}

void process_list_follow(struct process_list *list)
{
    if (!list)
        return;
    pthread_mutex_lock(&list->lock);
    list->followed = true;
    pthread_mutex_unlock(&list->lock);
}

enum process_demand process_list_demand(struct process_list *list)
{
    if (!list)
        return PROCESSES_UNSEEN;
    pthread_mutex_lock(&list->lock);
    enum process_demand demand = list->wanted       ? PROCESSES_WANTED
                                 : !list->followed  ? PROCESSES_UNSEEN
                                 : list->rows.items ? PROCESSES_FOLLOWED
                                                    : PROCESSES_OWED;
    pthread_mutex_unlock(&list->lock);
    return demand;
}

void process_list_replace(struct process_list *list, struct process_rows rows)
{
    struct process_row *unused = rows.items;
    if (list) {
        pthread_mutex_lock(&list->lock);
        if (!rows.items) {
            list->rows.outdated = true;
            list->rows.age_ms = rows.sampled_ms - list->rows.sampled_ms;
        } else if (list->wanted || list->followed) {
            unused = list->rows.items;
            list->rows = rows;
        }
        pthread_mutex_unlock(&list->lock);
    }
    free(unused);
}

struct process_rows process_list_copy(struct process_list *list)
{
    struct process_rows copy = {0};
    if (!list)
        return copy;
    pthread_mutex_lock(&list->lock);
    if (list->rows.count && !list->rows.outdated) {
        copy.count = list->rows.count;
        copy.items = must_resize(NULL, copy.count, sizeof *copy.items);
        memcpy(copy.items, list->rows.items, copy.count * sizeof *copy.items);
    }
    pthread_mutex_unlock(&list->lock);
    return copy;
}

static bool matches(const struct process_row *row, const char *text)
{
    char pid[16];
    return strcasestr(row->name, text) || strcasestr(row->user, text) ||
           (row->pid && text_starts(text_format(pid, sizeof pid, "%d", row->pid), text));
}

void process_rows_filter(struct process_rows *rows, const char *text)
{
    if (!text[0])
        return;
    size_t kept = 0;
    for (size_t i = 0; i < rows->count; i++)
        if (matches(&rows->items[i], text))
            rows->items[kept++] = rows->items[i];
    rows->count = kept;
}

/* What is not known goes last. */
static int highest_first(double one, double other)
{
    one = isnan(one) ? -1 : one;
    other = isnan(other) ? -1 : other;
    return (one < other) - (one > other);
}

static int by_memory(const void *one, const void *other)
{
    const struct process_row *a = one, *b = other;
    int order = highest_first(a->memory_mib, b->memory_mib);
    return order ? order : a->pid - b->pid;
}

static int by_cpu(const void *one, const void *other)
{
    const struct process_row *a = one, *b = other;
    int order = highest_first(a->cpu_percent, b->cpu_percent);
    return order ? order : by_memory(one, other);
}

void process_rows_sort(struct process_rows rows, enum process_order order)
{
    if (rows.count)
        qsort(rows.items, rows.count, sizeof *rows.items, order == PROCESSES_BY_CPU ? by_cpu : by_memory);
}

/* Each frame asks for these, so the whole list is neither copied nor sorted. */
struct process_rows process_list_leaders(struct process_list *list, size_t most)
{
    if (!list || !most)
        return (struct process_rows){0};
    pthread_mutex_lock(&list->lock);
    struct process_rows top = list->rows;
    top.items = must_resize(NULL, most + 1, sizeof *top.items);
    top.count = 0;
    int (*order)(const void *, const void *) = top.outdated ? by_memory : by_cpu;
    for (size_t i = 0; i < list->rows.count; i++) {
        size_t at = top.count;
        for (; at > 0 && order(&list->rows.items[i], &top.items[at - 1]) < 0; at--)
            top.items[at] = top.items[at - 1];
        top.items[at] = list->rows.items[i];
        top.count += top.count < most;
    }
    pthread_mutex_unlock(&list->lock);
    return top;
}
