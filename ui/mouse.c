#include "ui/mouse.h"

#include "ui/cursor.h"
#include "ui/keys.h"

enum { LINES_A_NOTCH = 3 };

static bool holds(struct rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

static enum request turn_wheel(struct scene *scene, struct controls controls, bool up, bool over_plot)
{
    bool moves_cursor = over_plot && scene->in_past && !scene->help && !scene->menu.kind;
    int key = moves_cursor ? (up ? PRESS_LEFT : PRESS_RIGHT) : up ? PRESS_UP : PRESS_DOWN;
    for (int i = 0; i < (scene->menu.kind ? 1 : LINES_A_NOTCH); i++)
        bindings_press(scene, controls, key);
    return REQUEST_NOTHING;
}

/* A second click changes a setting. A test is started only by Enter. */
static enum request click_menu(struct scene *scene, struct controls controls, int x, int y)
{
    struct menu *menu = &scene->menu;
    if (!holds(menu->box, x, y))
        return bindings_press(scene, controls, PRESS_ESCAPE);
    int row = menu->top + y - menu->list.y;
    if (!holds(menu->list, x, y))
        return REQUEST_NOTHING;
    if (row == menu->row && menu->kind == MENU_SETTINGS)
        return bindings_press(scene, controls, '\r');
    menu->row = row;
    return REQUEST_NOTHING;
}

static enum request click_key(struct scene *scene, struct controls controls, int key)
{
    if (!bindings_load_of(scene, key))
        return bindings_press(scene, controls, key);
    bindings_offer_load(scene, key);
    return REQUEST_NOTHING;
}

static void click_plot(struct scene *scene, struct controls controls, int x)
{
    const struct plot_place *plot = &scene->plot;
    int64_t t_ms = plot->from_ms + (int64_t)((x - plot->area.x + 0.5) * plot->points_a_cell * plot->point_ms);
    if (scene->options->replay)
        controls.send(controls.context, &(struct control){CONTROL_SEEK_BY, t_ms - scene->watch->model->t_ms});
    else if (t_ms < scene->watch->model->t_ms)
        cursor_go_to(scene, t_ms);
    else
        scene->in_past = false;
}

enum request mouse_use(struct scene *scene, struct controls controls, int key, int x, int y)
{
    bool over_plot = holds(scene->plot.area, x, y);
    if (!scene->mouse || bindings_are_typing(scene))
        return REQUEST_NOTHING;
    if (key != PRESS_CLICK)
        return turn_wheel(scene, controls, key == PRESS_WHEEL_UP, over_plot);
    for (const struct spot *spot = scene->spots; spot < scene->spots + scene->spot_count; spot++)
        if (holds(spot->area, x, y))
            return click_key(scene, controls, spot->key);
    if (scene->menu.kind)
        return click_menu(scene, controls, x, y);
    if (scene->help)
        scene->help = false;
    else if (over_plot && scene->watch->model->t_ms != TIME_UNKNOWN)
        click_plot(scene, controls, x);
    return REQUEST_NOTHING;
}
