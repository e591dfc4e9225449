#include "ui/time_axis.h"

#include <math.h>
#include <stdlib.h>

/* The room for a forecast outlasts it a little, so that one which comes and goes does not shake the graph. */
enum { FORECAST_SHARE = 5, FORECAST_LINGERS_MS = 20000, HELD_INTERVALS = 2 };

static void span_whole(struct time_axis *times, const struct tracks *tracks)
{
    int64_t width_ms = tracks_width_ms(tracks);
    int64_t first_ms = tracks_first_ms(tracks), last_ms = tracks_last_ms(tracks);
    times->whole = true;
    times->from_ms = first_ms - (first_ms % width_ms + width_ms) % width_ms;
    times->point_ms = (double)(last_ms - times->from_ms + 1) / times->count;
}

/* Points begin where buckets do, so that the picture scrolls without changing shape. */
static void span_recent(struct time_axis *times, const struct watch *watch, const struct tracks *tracks)
{
    int64_t now_ms = watch->model->t_ms, width_ms = tracks_width_ms(tracks);
    bool forecast = watch->summary.now.loaded && watch->summary.now.throttled[CAUSE_HEAT] != ANSWER_YES &&
                    watch->forecast_ms != TIME_UNKNOWN && now_ms - watch->forecast_ms < FORECAST_LINGERS_MS;
    int past = times->count - (forecast ? times->count / FORECAST_SHARE : 0);
    int points_a_bucket = (times->count + TRACK_BUCKETS - 1) / TRACK_BUCKETS;
    int64_t end_ms = now_ms - (now_ms % width_ms + width_ms) % width_ms + width_ms;
    times->point_ms = (double)width_ms / points_a_bucket;
    times->from_ms = end_ms - (int64_t)(past * times->point_ms);
}

static int64_t start_of(const struct time_axis *times, int point)
{
    return times->from_ms + (int64_t)ceil(point * times->point_ms);
}

/* A point between two samples repeats the one before, but a real gap stays a gap. */
static void read_points(struct time_axis *times, const struct tracks *tracks)
{
    int64_t interval_ms = times->interval_ms;
    int64_t width_ms = tracks_width_ms(tracks), last_ms = tracks_last_ms(tracks);
    int64_t hold_ms = HELD_INTERVALS * (interval_ms > width_ms ? interval_ms : width_ms);
    int64_t sampled_ms = TIME_UNKNOWN;
    int64_t end_ms = start_of(times, 0);
    for (int i = 0; i < times->count; i++) {
        int64_t start_ms = end_ms;
        end_ms = start_of(times, i + 1);
        times->points[i] = tracks_range(tracks, start_ms, end_ms);
        if (times->points[i].samples)
            sampled_ms = start_ms;
        else if (sampled_ms != TIME_UNKNOWN && start_ms - sampled_ms <= hold_ms && start_ms <= last_ms)
            times->points[i] = times->points[i - 1];
    }
}

void time_axis_init(struct time_axis *times, const struct watch *watch, const struct tracks *whole_run,
                    enum zoom zoom, int count)
{
    const struct tracks *tracks = watch->tracks[zoom];
    *times = (struct time_axis){must_resize(NULL, (size_t)count, sizeof(struct bucket)), count};
    if (zoom == ZOOM_WHOLE && whole_run && tracks_first_ms(whole_run) != TIME_UNKNOWN)
        tracks = whole_run;
    if (zoom == ZOOM_WHOLE)
        span_whole(times, tracks);
    else
        span_recent(times, watch, tracks);
    times->now = time_axis_point_at(times, watch->model->t_ms);
    if (times->now < 0 || (times->whole && watch->model->t_ms == tracks_last_ms(tracks)))
        times->now = count - 1;
    times->interval_ms = times->whole ? watch->longest_interval_ms : watch->interval_ms;
    read_points(times, tracks);
}

struct time_axis time_axis_like(const struct time_axis *times, const struct tracks *tracks)
{
    struct time_axis like = *times;
    like.points = must_resize(NULL, (size_t)like.count, sizeof(struct bucket));
    read_points(&like, tracks);
    return like;
}

void time_axis_free(struct time_axis *times)
{
    free(times->points);
}

int time_axis_point_at(const struct time_axis *times, int64_t t_ms)
{
    double point = (double)(t_ms - times->from_ms) / times->point_ms;
    return point >= 0 && point < times->count ? (int)point : -1;
}

struct spread time_axis_extent(const struct time_axis *times, enum track track)
{
    struct spread extent = {INFINITY, -INFINITY, NAN};
    for (int i = 0; i < times->count; i++) {
        const struct spread *spread = &times->points[i].tracks[track];
        extent.min = spread->min < extent.min ? spread->min : extent.min;
        extent.max = spread->max > extent.max ? spread->max : extent.max;
    }
    return extent.min <= extent.max ? extent : (struct spread){NAN, NAN, NAN};
}
