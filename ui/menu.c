#include "ui/menu.h"

#include "base/text.h"
#include "ui/graph_plan.h"
#include "ui/keys.h"

/* The graphs follow: the headline's, and then each series of the board. */
enum { SET_THEME, SET_INTERVAL, SET_SPAN, SET_MOUSE, SET_SAVE, SET_USUAL_GRAPHS, SET_GRAPHS };

static const char *const headline_words[TRACK_COUNT] = {
    [TRACK_TEMP] = "Temperature of the SoC",  [TRACK_CLOCK] = "Clock of the fastest cluster",
    [TRACK_LOAD] = "Load of all CPUs",        [TRACK_WATTS] = "Watts, from the best source",
    [TRACK_DISK_READ] = "Reads of all disks", [TRACK_DISK_WRITE] = "Writes of all disks",
};

void menu_toggle(struct scene *scene, enum menu_kind kind)
{
    scene->menu = (struct menu){scene->menu.kind == kind ? MENU_NONE : kind};
    scene->help = false;
}

static bool is_offered(const struct series *series)
{
    return series->kind != KIND_BITS && headline_track(series->id) == TRACK_COUNT;
}

/* NULL past the last. */
static const struct series *offered_series(const struct model *model, int index)
{
    for (size_t i = 0; i < model->series_count; i++)
        if (is_offered(&model->series[i]) && index-- == 0)
            return &model->series[i];
    return NULL;
}

int menu_row_count(const struct scene *scene)
{
    if (scene->menu.kind == MENU_TESTS)
        return (int)scene->options->test_count;
    int count = SET_GRAPHS + TRACK_COUNT;
    for (size_t i = 0; i < scene->watch->model->series_count; i++)
        count += is_offered(&scene->watch->model->series[i]);
    return count;
}

/* What the overview draws now, whether or not the user chose it. */
static struct graph_list graphs_shown(const struct watch *watch)
{
    struct graph_plan plan = graph_plan_for(watch, VIEW_OVERVIEW);
    struct graph_list list = {0};
    for (const struct planned_strip *strip = plan.strips; strip < plan.strips + plan.count; strip++) {
        bool read = headline_track(strip->id) == TRACK_WATTS
                        ? watch->summary.watts_source != WATTS_NONE
                        : series_of_graph(watch->model, strip->id) != NULL;
        if (read || !strip->optional)
            graph_list_toggle(&list, strip->id);
    }
    return list;
}

static struct menu_row graph_row(const struct watch *watch, int index)
{
    const struct series *series =
        index < TRACK_COUNT ? NULL : offered_series(watch->model, index - TRACK_COUNT);
    struct menu_row row = {series ? series->id : index < TRACK_COUNT ? headline_ids[index] : ""};
    struct graph_list shown = graphs_shown(watch);
    row.kind = graph_list_find(&shown, row.name) < 0 ? ROW_UNTICKED : ROW_TICKED;
    if (series)
        text_copy(row.value, sizeof row.value,
                  series->label[0] ? series->label : role_infos[series->role].help);
    else if (index < TRACK_COUNT)
        text_copy(row.value, sizeof row.value, headline_words[index]);
    return row;
}

static struct menu_row row_of(const char *name, const char *value, bool choice)
{
    struct menu_row row = {name, .kind = choice ? ROW_CHOICE : ROW_ACTION};
    text_copy(row.value, sizeof row.value, value);
    return row;
}

struct menu_row menu_row_at(const struct scene *scene, int index)
{
    static const char *const spans[ZOOM_COUNT] = {"short: 1 sample a point", "medium: 5 samples a point",
                                                  "long: 30 samples a point", "whole: all of the run"};
    const struct dashboard_options *options = scene->options;
    char interval[DURATION_TEXT];
    if (scene->menu.kind == MENU_TESTS)
        return row_of(options->tests[index].name, options->tests[index].summary, false);
    switch (index) {
    case SET_THEME:
        return row_of("Theme", scene->theme_name ? scene->theme_name : "default", true);
    case SET_INTERVAL:
        if (options->replay)
            return row_of("Interval", "as recorded", false);
        return row_of("Interval", duration_words(interval, (double)scene->watch->interval_ms / 1000), true);
    case SET_SPAN:
        return row_of("Span", spans[scene->zoom], true);
    case SET_MOUSE:
        return row_of("Mouse", scene->mouse ? "on" : "off", true);
    case SET_SAVE:
        return row_of("Save", "keep all of these in the settings file", false);
    case SET_USUAL_GRAPHS:
        return row_of("Graphs of the overview",
                      scene->watch->picks.count ? "yours; Enter goes back to the usual"
                                                : "the usual; tick others below",
                      false);
    default:
        return graph_row(scene->watch, index - SET_GRAPHS);
    }
}

static void step_interval(const struct scene *scene, struct controls controls, int step)
{
    static const int steps_ms[] = {100, 250, 500, 1000, 2000, 5000, 10000, 30000, 60000};
    int64_t now_ms = scene->watch->interval_ms, next_ms = 0;
    for (size_t i = 0; i < COUNT_OF(steps_ms); i++)
        if (step > 0 ? !next_ms && steps_ms[i] > now_ms : steps_ms[i] < now_ms)
            next_ms = steps_ms[i];
    if (next_ms && !scene->options->replay)
        controls.send(controls.context, &(struct control){CONTROL_INTERVAL, next_ms});
}

static void tick_graph(struct scene *scene, const char *id)
{
    struct graph_list picks = graphs_shown(scene->watch);
    if (graph_list_toggle(&picks, id))
        watch_pick(scene->watch, &picks);
    else
        scene->message = (struct message){"The overview is full: untick another graph first."};
}

static enum request change_setting(struct scene *scene, struct controls controls, int key)
{
    int step = key == PRESS_LEFT ? -1 : 1, row = scene->menu.row;
    bool enter = key != PRESS_LEFT && key != PRESS_RIGHT;
    if (row == SET_THEME)
        return step > 0 ? REQUEST_NEXT_THEME : REQUEST_PREVIOUS_THEME;
    if (row == SET_SAVE && enter)
        return REQUEST_SAVE;
    if (row == SET_MOUSE) {
        scene->mouse = !scene->mouse;
        return REQUEST_REDRAW;
    }
    if (row == SET_INTERVAL)
        step_interval(scene, controls, step);
    else if (row == SET_SPAN)
        scene->zoom = (enum zoom)(((int)scene->zoom + ZOOM_COUNT + step) % ZOOM_COUNT);
    else if (row == SET_USUAL_GRAPHS && enter)
        watch_pick(scene->watch, &(struct graph_list){0});
    else if (row >= SET_GRAPHS)
        tick_graph(scene, menu_row_at(scene, row).name);
    return REQUEST_NOTHING;
}

bool menu_press(struct scene *scene, struct controls controls, int key, enum request *request)
{
    struct menu *menu = &scene->menu;
    int count = menu_row_count(scene), lines = keys_lines_moved(key, int_max(menu->list.height, 1));
    bool enter = key == '\r' || key == '\n';
    menu->row = int_clamped(menu->row + lines, 0, count - 1);
    if (!enter && key != PRESS_LEFT && key != PRESS_RIGHT)
        return lines != 0;
    if (menu->kind == MENU_SETTINGS) {
        *request = change_setting(scene, controls, key);
    } else if (enter) {
        scene->chosen_test = &scene->options->tests[menu->row];
        controls.send(controls.context, &(struct control){CONTROL_QUIT});
    }
    return true;
}
