#include "ui/traces.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

const char *const zoom_names[ZOOM_COUNT] = {"short", "medium", "long", "whole"};

const char *const headline_ids[TRACK_COUNT] = {
    [TRACK_TEMP] = "soc.temp", [TRACK_CLOCK] = "soc.clock",     [TRACK_LOAD] = "cpu.load",
    [TRACK_WATTS] = "power",   [TRACK_DISK_READ] = "disk.read", [TRACK_DISK_WRITE] = "disk.write",
};

enum track headline_track(const char *id)
{
    enum track track = 0;
    while (track < TRACK_COUNT && !text_is(headline_ids[track], id))
        track++;
    return track;
}

/* The extremes go in as extra samples, which widen a spread and leave its mean alone. */
static void add_bucket(struct tracks *tracks, const struct bucket *bucket, int64_t t_ms, size_t count)
{
    double numbers[3][TRACK_COUNT];
    for (size_t track = 0; track < count; track++) {
        numbers[0][track] = bucket->tracks[track].mean;
        numbers[1][track] = bucket->tracks[track].min;
        numbers[2][track] = bucket->tracks[track].max;
    }
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        tracks_add_numbers(tracks, &(struct track_sample){t_ms, numbers[i], count, bucket->marks, i > 0});
}

static void copy_recent(struct tracks *into, const struct tracks *from, size_t count)
{
    int64_t old_ms = tracks_width_ms(from), new_ms = tracks_width_ms(into);
    int64_t first_ms = tracks_first_ms(from), last_ms = tracks_last_ms(from);
    if (first_ms == TIME_UNKNOWN)
        return;
    if (first_ms < last_ms - TRACK_BUCKETS * new_ms)
        first_ms = last_ms - TRACK_BUCKETS * new_ms;
    for (int64_t t_ms = first_ms; t_ms <= last_ms; t_ms += old_ms < new_ms ? old_ms : new_ms) {
        struct bucket bucket = tracks_range(from, t_ms - old_ms + 1, t_ms + 1);
        if (bucket.samples)
            add_bucket(into, &bucket, t_ms, count);
    }
}

void zooms_set_interval(struct tracks *tracks[ZOOM_COUNT], int64_t interval_ms, size_t count)
{
    static const int samples_a_bucket[ZOOM_WHOLE] = {1, 5, 30};
    for (int zoom = 0; zoom < ZOOM_WHOLE; zoom++) {
        struct tracks *old = tracks[zoom];
        tracks[zoom] =
            tracks_new_of(count, TRACKS_RECENT, TRACK_BUCKETS, interval_ms * samples_a_bucket[zoom]);
        if (old)
            copy_recent(tracks[zoom], old, count);
        tracks_free(old);
    }
    if (!tracks[ZOOM_WHOLE])
        tracks[ZOOM_WHOLE] = tracks_new_of(count, TRACKS_WHOLE, TRACK_BUCKETS, interval_ms);
}

void zooms_free(struct tracks *tracks[ZOOM_COUNT])
{
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++) {
        tracks_free(tracks[zoom]);
        tracks[zoom] = NULL;
    }
}

static bool is_part_of(const char *id, const char *unit, const char *total)
{
    return id[0] == total[0] && text_starts(id, total) && id[strlen(total)] == '[' && text_is(unit, "MB/s");
}

const struct series *series_of_graph(const struct model *model, const char *id)
{
    for (size_t i = 0; i < model->series_count; i++)
        if (text_is(model->series[i].id, id))
            return &model->series[i];
    for (size_t i = 0; i < model->series_count; i++)
        if (is_part_of(model->series[i].id, model->series[i].unit, id))
            return &model->series[i];
    return NULL;
}

static double number_of_graph(const struct model *model, const char *id)
{
    int index = model_find_id(model, id);
    double total = model_number_at(model, index);
    for (size_t i = 0; index < 0 && i < model->series_count; i++)
        if (is_part_of(model->series[i].id, model->series[i].unit, id) && value_known(model->values[i]))
            total = (isnan(total) ? 0 : total) + model_number_at(model, (int)i);
    return total;
}

void trace_add(struct trace *trace, const struct model *model)
{
    double number = number_of_graph(model, trace->id);
    for (int zoom = 0; zoom < ZOOM_COUNT; zoom++)
        tracks_add_numbers(trace->tracks[zoom], &(struct track_sample){model->t_ms, &number, 1});
}

const struct trace *traces_find(const struct traces *traces, const char *id)
{
    for (int i = 0; i < traces->count; i++)
        if (text_is(traces->items[i].id, id))
            return &traces->items[i];
    return NULL;
}

int cluster_clocks(const struct model *model, const struct series *clocks[MOST_CLUSTERS_DRAWN])
{
    int count = 0;
    for_each_series (clock, model, ROLE_CLUSTER_CLOCK) {
        if (count == MOST_CLUSTERS_DRAWN)
            return 0;
        clocks[count++] = clock;
    }
    return count > 1 ? count : 0;
}

/* Takes the trace over from `old`, if that has it. */
static void follow(struct traces *traces, struct traces *old, const char *id, int64_t interval_ms)
{
    if (headline_track(id) < TRACK_COUNT || traces_find(traces, id) || traces->count == MAX_TRACES)
        return;
    struct trace *trace = &traces->items[traces->count++];
    const struct trace *kept = traces_find(old, id);
    if (kept) {
        *trace = *kept;
        old->items[kept - old->items] = (struct trace){0};
        return;
    }
    *trace = (struct trace){0};
    text_copy(trace->id, sizeof trace->id, id);
    zooms_set_interval(trace->tracks, interval_ms, 1);
}

void traces_choose(struct traces *traces, const struct model *model, const struct graph_list *picks,
                   const struct graph_list *extras, int64_t interval_ms)
{
    static const char *const usual[] = {"power.input", "memory.used", "net.rx", "net.tx"};
    struct traces old = *traces;
    traces->count = 0;
    for (int i = 0; i < picks->count; i++)
        follow(traces, &old, picks->ids[i], interval_ms);
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (series_of_graph(model, usual[i]))
            follow(traces, &old, usual[i], interval_ms);
    const struct series *clocks[MOST_CLUSTERS_DRAWN], *fan = model_next_series(model, ROLE_FAN_SPEED, NULL);
    if (fan)
        follow(traces, &old, fan->id, interval_ms);
    for (int i = 0, count = cluster_clocks(model, clocks); i < count; i++)
        follow(traces, &old, clocks[i]->id, interval_ms);
    for (int i = 0; i < extras->count; i++)
        follow(traces, &old, extras->ids[i], interval_ms);
    traces_free(&old);
}

void traces_free(struct traces *traces)
{
    for (int i = 0; i < traces->count; i++)
        zooms_free(traces->items[i].tracks);
    traces->count = 0;
}

int graph_list_find(const struct graph_list *list, const char *id)
{
    for (int i = 0; i < list->count; i++)
        if (text_is(list->ids[i], id))
            return i;
    return -1;
}

bool graph_list_toggle(struct graph_list *list, const char *id)
{
    int at = graph_list_find(list, id);
    if (at >= 0)
        memmove(list->ids[at], list->ids + at + 1, (size_t)(--list->count - at) * sizeof list->ids[0]);
    else if (list->count == MAX_GRAPHS)
        return false;
    else
        text_copy(list->ids[list->count++], sizeof list->ids[0], id);
    return true;
}

void graph_list_of_cpus(struct graph_list *list, const struct model *model)
{
    enum { MOST_CPUS_DRAWN = 4 };
    static const char *const waits[] = {"pressure.some[cpu]", "cpu.iowait"};
    list->count = 0;
    for_each_series (load, model, ROLE_CPU_LOAD)
        if (load->instance[0])
            graph_list_toggle(list, load->id);
    if (list->count == 1 || list->count > MOST_CPUS_DRAWN)
        list->count = 0;
    for (size_t i = 0; i < COUNT_OF(waits); i++)
        if (series_of_graph(model, waits[i]))
            graph_list_toggle(list, waits[i]);
}

/* An instance may hold commas and spaces of its own. */
static size_t id_length(const char *text)
{
    size_t length = strcspn(text, "[,; \t");
    if (text[length] == '[')
        length += strcspn(text + length, "]");
    return length + (text[length] == ']');
}

int graph_list_parse(struct graph_list *list, const char *text, struct error *error)
{
    list->count = 0;
    if (strcasecmp(text, "auto") == 0)
        return 0;
    while (*(text += strspn(text, ",; \t"))) {
        char id[ID_SIZE];
        size_t length = id_length(text);
        if (length >= sizeof id)
            return fail(error, EINVAL, "the id of a series is at most %d bytes", ID_SIZE - 1);
        text_clean(text_copy(id, length + 1, text));
        if (strchr(id, '[') && !text_ends(id, "]"))
            return fail(error, EINVAL, "\"%s\" lacks its closing ]", id);
        if (graph_list_find(list, id) < 0 && !graph_list_toggle(list, id))
            return fail(error, EINVAL, "the overview has room for %d graphs at most", MAX_GRAPHS);
        text += length;
    }
    return 0;
}

char *graph_list_text(const struct graph_list *list, char *out, size_t size)
{
    text_copy(out, size, list->count ? "" : "auto");
    for (int i = 0; i < list->count; i++)
        text_append(out, size, "%s%s", i ? "," : "", list->ids[i]);
    return out;
}
