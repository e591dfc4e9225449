#include "ui/cursor.h"

#include "ui/keys.h"

enum { POINTS_A_LEAP = 10 };

static void go_to_sample(struct scene *scene, int index)
{
    const struct past *past = &scene->watch->past;
    scene->in_past = past->count > 0;
    if (scene->in_past)
        scene->cursor_ms = past_time(past, int_clamped(index, 0, past->count - 1));
}

static int nearest_sample(const struct past *past, int64_t t_ms)
{
    int before = int_max(past_index_at(past, t_ms), 0);
    bool later =
        before + 1 < past->count && past_time(past, before + 1) - t_ms < t_ms - past_time(past, before);
    return before + later;
}

void cursor_go_to(struct scene *scene, int64_t t_ms)
{
    go_to_sample(scene, nearest_sample(&scene->watch->past, t_ms));
}

/* By so many points of the graph, and at least one sample. Past the latest sample lies the present. */
static void move(struct scene *scene, int points)
{
    const struct past *past = &scene->watch->past;
    if (!past->count || (!scene->in_past && points > 0))
        return;
    int64_t from_ms = scene->in_past ? scene->cursor_ms : past_time(past, past->count - 1);
    int to = nearest_sample(past, from_ms + (int64_t)(points * scene->plot.point_ms));
    to = points < 0 ? int_min(to, past_index_at(past, from_ms - 1))
                    : int_max(to, past_index_at(past, from_ms) + 1);
    go_to_sample(scene, to);
    scene->in_past = to < past->count;
}

/* The first sample that has it behind it, or else the latest. */
static int64_t time_of_event(const struct past *past, const struct kept_event *event)
{
    return past_time(past, int_min(past_index_at(past, event->t_ms - 1) + 1, past->count - 1));
}

/* From the present both keys find the latest event. After that they go round. */
static void jump(struct scene *scene, bool forward)
{
    const struct watch *watch = scene->watch;
    int64_t first_ms = INT64_MAX, last_ms = INT64_MIN, next_ms = INT64_MAX, previous_ms = INT64_MIN;
    const struct kept_event *event;
    for (int age = 0; watch->past.count && (event = watch_event(watch, age)); age++) {
        int64_t t_ms = time_of_event(&watch->past, event);
        first_ms = t_ms < first_ms ? t_ms : first_ms;
        last_ms = t_ms > last_ms ? t_ms : last_ms;
        next_ms = t_ms > scene->cursor_ms && t_ms < next_ms ? t_ms : next_ms;
        previous_ms = t_ms < scene->cursor_ms && t_ms > previous_ms ? t_ms : previous_ms;
    }
    if (first_ms == INT64_MAX)
        scene->message = (struct message){"There are no events to jump to yet."};
    else if (!scene->in_past)
        cursor_go_to(scene, last_ms);
    else if (forward)
        cursor_go_to(scene, next_ms == INT64_MAX ? first_ms : next_ms);
    else
        cursor_go_to(scene, previous_ms == INT64_MIN ? last_ms : previous_ms);
}

bool cursor_press(struct scene *scene, int key)
{
    if (key == PRESS_LEFT || key == PRESS_RIGHT)
        move(scene, key == PRESS_LEFT ? -1 : 1);
    else if (key == PRESS_FAR_LEFT || key == PRESS_FAR_RIGHT)
        move(scene, key == PRESS_FAR_LEFT ? -POINTS_A_LEAP : POINTS_A_LEAP);
    else if (key == 'e' || key == 'E')
        jump(scene, key == 'e');
    else
        return false;
    return true;
}
