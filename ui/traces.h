/* What the graphs can draw: the headline figures, and any series by its id, at each time span. */
#pragma once

#include "analysis/tracks.h"

enum zoom { ZOOM_CLOSE, ZOOM_MIDDLE, ZOOM_FAR, ZOOM_WHOLE, ZOOM_COUNT };

enum { TRACK_BUCKETS = 512, MAX_GRAPHS = 8, MOST_CLUSTERS_DRAWN = 4, MAX_TRACES = 2 * MAX_GRAPHS };

/* The names of graphs: series ids, or those of headline_ids. */
struct graph_list {
    char ids[MAX_GRAPHS][ID_SIZE];
    int count;
};

/* One series over time, as the first track of each. */
struct trace {
    char id[ID_SIZE];
    struct tracks *tracks[ZOOM_COUNT];
};

/* Zero-initialise it. */
struct traces {
    struct trace items[MAX_TRACES];
    int count;
};

extern const char *const zoom_names[ZOOM_COUNT], *const headline_ids[TRACK_COUNT];

/* TRACK_COUNT if the id is none of those. */
enum track headline_track(const char *id);

/* `tracks` is empty or full. Full ones are redrawn for the new interval. `count` is of the tracks in each. */
void zooms_set_interval(struct tracks *tracks[ZOOM_COUNT], int64_t interval_ms, size_t count);
void zooms_free(struct tracks *tracks[ZOOM_COUNT]);

/* Follows the usual series of this board, the user's `picks` and then `extras`, and no others. */
void traces_choose(struct traces *traces, const struct model *model, const struct graph_list *picks,
                   const struct graph_list *extras, int64_t interval_ms);
void traces_free(struct traces *traces);

/* Adds the model's latest sample. */
void trace_add(struct trace *trace, const struct model *model);

/* NULL if it is not followed. */
const struct trace *traces_find(const struct traces *traces, const char *id);

/* The series behind a graph, or NULL. A rate named without an instance stands for the sum of them all, and
 * gives the first. */
const struct series *series_of_graph(const struct model *model, const char *id);

/* The clock of each cluster, where there are a few. Returns how many. */
int cluster_clocks(const struct model *model, const struct series *clocks[MOST_CLUSTERS_DRAWN]);

/* The load of each CPU, where there are a few, and what the CPUs wait for. */
void graph_list_of_cpus(struct graph_list *list, const struct model *model);

/* Reads "soc.temp, fan.speed[pwmfan]". "auto" is the empty list. */
int graph_list_parse(struct graph_list *list, const char *text, struct error *error);
char *graph_list_text(const struct graph_list *list, char *out, size_t size);

/* -1 if it is not there. */
int graph_list_find(const struct graph_list *list, const char *id);

/* Adds the id or takes it away. False if the list is full. */
bool graph_list_toggle(struct graph_list *list, const char *id);
