#include "ui/bindings.h"

#include <string.h>

#include "base/text.h"
#include "ui/cursor.h"
#include "ui/keys.h"
#include "ui/menu.h"

enum { FAR = 1 << 20, SEEK_BUCKETS = 10, SEEKS_A_WHOLE_RUN = 40 };

struct binding {
    int key;
    enum control_kind kind;
    int64_t amount;
    const char *text;
};

static const struct binding live_bindings[] = {
    {'y', CONTROL_TOGGLE_LOAD, 0, "yes"},
    {'s', CONTROL_TOGGLE_LOAD, 0, "stress"},
    {'b', CONTROL_TOGGLE_LOAD, 0, "burn"},
    {'m', CONTROL_TOGGLE_LOAD, 0, "memory"},
    {'d', CONTROL_TOGGLE_LOAD, 0, "disk"},
    {'+', CONTROL_WORKERS, 1},
    {'=', CONTROL_WORKERS, 1},
    {'-', CONTROL_WORKERS, -1},
    {' ', CONTROL_STOP_LOADS},
    {'r', CONTROL_TOGGLE_RECORDING},
    {'q', CONTROL_QUIT},
    {0},
};

static const struct binding replay_bindings[] = {
    {' ', CONTROL_PAUSE},
    {'+', CONTROL_SPEED, 1},
    {'=', CONTROL_SPEED, 1},
    {'-', CONTROL_SPEED, -1},
    {'.', CONTROL_STEP, 1},
    {',', CONTROL_STEP, -1},
    {'e', CONTROL_EVENT, 1},
    {'E', CONTROL_EVENT, -1},
    {'g', CONTROL_SEEK_BY, -MAX_TIME_MS},
    {'G', CONTROL_SEEK_BY, MAX_TIME_MS},
    {'q', CONTROL_QUIT},
    {0},
};

static const struct binding *find_binding(const struct binding *binding, int key)
{
    while (binding->key && binding->key != key)
        binding++;
    return binding->key ? binding : NULL;
}

bool dashboard_key_is_taken(char key)
{
    return key <= ' ' || key >= PRESS_DELETE || find_binding(live_bindings, key) || strchr("123456nzt?", key);
}

static void send_control(struct controls controls, enum control_kind kind, int64_t amount, const char *text)
{
    struct control control = {kind, amount};
    text_copy(control.text, sizeof control.text, text ? text : "");
    controls.send(controls.context, &control);
}

static void edit_line(char *line, size_t size, int key)
{
    size_t length = strlen(line);
    if (key == PRESS_DELETE || key == '\b') {
        while (length && (line[--length] & 0xc0) == 0x80)
            continue;
    } else if (key == PRESS_CONTROL('U')) {
        length = 0;
    } else if (key >= ' ' && key <= UINT8_MAX && length + 1 < size) {
        line[length++] = (char)key;
    }
    line[length] = '\0';
}

static void type_note(struct scene *scene, struct controls controls, int key)
{
    if (key == '\r' || key == '\n') {
        const char *words = text_trim(text_clean(scene->note));
        if (words[0])
            send_control(controls, scene->options->replay ? CONTROL_GO_TO : CONTROL_NOTE, 0, words);
        scene->noting = false;
    } else if (key == PRESS_ESCAPE) {
        scene->noting = false;
    } else {
        edit_line(scene->note, sizeof scene->note, key);
    }
}

static void type_filter(struct scene *scene, int key)
{
    struct process_choice *choice = &scene->processes;
    choice->typing = key != '\r' && key != '\n' && key != PRESS_ESCAPE;
    edit_line(choice->filter, sizeof choice->filter, key == PRESS_ESCAPE ? PRESS_CONTROL('U') : key);
    scene->scroll = 0;
}

static void show_view(struct scene *scene, int view)
{
    scene->view = (enum view)((view + VIEW_COUNT) % VIEW_COUNT);
    scene->scroll = 0;
    scene->help = false;
    scene->menu.kind = MENU_NONE;
}

/* Stops at the top here, and at the bottom when the next frame has found where that is. */
static bool scroll(struct scene *scene, int key)
{
    int *position = scene->help ? &scene->help_scroll : &scene->scroll;
    int lines = keys_lines_moved(key, scene->page_rows);
    *position = int_clamped(*position + lines, 0, FAR);
    return lines;
}

static void set_zoom(struct scene *scene, enum zoom zoom)
{
    scene->zoom = zoom;
    if (!layout_has_graph(scene->view))
        show_view(scene, VIEW_OVERVIEW);
}

/* A step that is easy to see at the span on show. */
static int64_t seek_ms(const struct scene *scene)
{
    const struct tracks *whole = scene->options->whole_run, *shown = scene->watch->tracks[scene->zoom];
    if (!shown)
        return 0;
    int64_t step_ms = SEEK_BUCKETS * tracks_width_ms(shown);
    if (scene->zoom != ZOOM_WHOLE || !whole || tracks_first_ms(whole) == TIME_UNKNOWN)
        return step_ms;
    step_ms = (tracks_last_ms(whole) - tracks_first_ms(whole)) / SEEKS_A_WHOLE_RUN;
    return step_ms > scene->watch->interval_ms ? step_ms : scene->watch->interval_ms;
}

static bool press_in_replay(struct scene *scene, struct controls controls, int key)
{
    if (key == ':') {
        scene->noting = true;
        scene->note[0] = '\0';
        return true;
    }
    bool back = key == PRESS_LEFT || key == PRESS_FAR_LEFT;
    if (back || key == PRESS_RIGHT || key == PRESS_FAR_RIGHT)
        send_control(controls, CONTROL_SEEK_BY, back ? -seek_ms(scene) : seek_ms(scene), NULL);
    else if (key == 'w')
        set_zoom(scene, scene->zoom == ZOOM_WHOLE ? ZOOM_CLOSE : ZOOM_WHOLE);
    else if (key == 'n' || key == 'T' || key == PRESS_F5 || find_binding(live_bindings, key))
        scene->message = (struct message){"This is a replay: loads, notes and recording need a live run."};
    else
        return false;
    return true;
}

static void offer_tests(struct scene *scene)
{
    if (scene->watch->test_over)
        scene->message = (struct message){"Esc goes back to the live dashboard, which can start another."};
    else if (scene->watch->model->phase.name[0])
        scene->message = (struct message){"A test is running: space ends it."};
    else if (!scene->options->test_count)
        scene->message = (struct message){"No test can be started from this run."};
    else
        menu_toggle(scene, MENU_TESTS);
}

static bool press_live(struct scene *scene, int key)
{
    if (key == 'n') {
        scene->noting = true;
        scene->note[0] = '\0';
    } else if (key == 'T' || key == PRESS_F5) {
        offer_tests(scene);
    } else {
        return cursor_press(scene, key);
    }
    return true;
}

const char *bindings_load_of(const struct scene *scene, int key)
{
    if (scene->options->replay)
        return NULL;
    for (size_t i = 0; i < scene->options->load_key_count; i++)
        if (key == scene->options->load_keys[i].key && key)
            return scene->options->load_keys[i].name;
    const struct binding *binding = find_binding(live_bindings, key);
    return binding && binding->kind == CONTROL_TOGGLE_LOAD ? binding->text : NULL;
}

void bindings_offer_load(struct scene *scene, int key)
{
    const char *load = bindings_load_of(scene, key);
    scene->menu.kind = MENU_NONE;
    scene->offered_key = key;
    scene->message.tone = TONE_PLAIN;
    text_format(scene->message.text, sizeof scene->message.text, "Press Enter or %c to %s %s.", key,
                model_load(scene->watch->model, load) ? "stop" : "start", load);
}

/* One thing at a time, from the top down. */
static enum request close_something(struct scene *scene)
{
    struct process_choice *processes = &scene->processes;
    if (scene->menu.kind)
        scene->menu.kind = MENU_NONE;
    else if (scene->help)
        scene->help = false;
    else if (scene->in_past)
        scene->in_past = false;
    else if (scene->view == VIEW_PROCESSES && processes->filter[0])
        processes->filter[0] = '\0';
    else if (scene->view == VIEW_PROCESSES)
        show_view(scene, (int)processes->came_from);
    else if (scene->watch->test_over)
        return REQUEST_LIVE;
    return REQUEST_NOTHING;
}

static bool press_for_processes(struct scene *scene, int key)
{
    struct process_choice *choice = &scene->processes;
    bool shown = scene->view == VIEW_PROCESSES;
    if (key == 'p') {
        choice->came_from = shown ? choice->came_from : scene->view;
    } else if (key == '/') {
        choice->typing = true;
    } else if (shown && (key == 'P' || key == 'M')) {
        choice->order = key == 'P' ? PROCESSES_BY_CPU : PROCESSES_BY_MEMORY;
    } else {
        return false;
    }
    show_view(scene, key == 'p' && shown ? (int)choice->came_from : VIEW_PROCESSES);
    return true;
}

static bool press_for_view(struct scene *scene, int key)
{
    if (key >= '1' && key < '1' + VIEW_COUNT) {
        show_view(scene, key - '1');
    } else if (key == '\t' || key == PRESS_BACK_TAB) {
        show_view(scene, (int)scene->view + (key == '\t' ? 1 : -1));
    } else if (key == 'z') {
        set_zoom(scene, (enum zoom)((scene->zoom + 1) % ZOOM_COUNT));
    } else if (key == 'o' || key == PRESS_F2) {
        menu_toggle(scene, MENU_SETTINGS);
    } else if (key == '?' || key == 'h' || key == PRESS_F1) {
        scene->menu.kind = MENU_NONE;
        scene->help = !scene->help;
        scene->help_scroll = 0;
    } else {
        return scroll(scene, key);
    }
    return true;
}

bool bindings_are_typing(const struct scene *scene)
{
    return scene->noting || scene->processes.typing;
}

static enum request press_plain_key(struct scene *scene, struct controls controls, int key)
{
    bool replay = scene->options->replay;
    const char *load = bindings_load_of(scene, key);
    if (!load && (press_for_processes(scene, key) || press_for_view(scene, key)))
        return REQUEST_NOTHING;

    scene->help = false;
    const struct binding *binding = find_binding(replay ? replay_bindings : live_bindings, key);
    if (load)
        send_control(controls, CONTROL_TOGGLE_LOAD, 0, load);
    else if (binding)
        send_control(controls, binding->kind, binding->amount, binding->text);
    else if (key == 't')
        return REQUEST_NEXT_THEME;
    else if (!(replay ? press_in_replay(scene, controls, key) : press_live(scene, key)) && key != '\r' &&
             key != '\n')
        scene->message = (struct message){"That key does nothing here. Press ? for help."};
    return REQUEST_NOTHING;
}

enum request bindings_press(struct scene *scene, struct controls controls, int key)
{
    if (key == PRESS_CONTROL('L'))
        return REQUEST_REDRAW;
    if (scene->offered_key && (key == '\r' || key == '\n'))
        key = scene->offered_key;
    scene->offered_key = 0;
    scene->message.text[0] = '\0';

    enum request request = REQUEST_NOTHING;
    if (key == PRESS_F10)
        send_control(controls, CONTROL_QUIT, 0, NULL);
    else if (scene->noting)
        type_note(scene, controls, key);
    else if (scene->processes.typing)
        type_filter(scene, key);
    else if (key == PRESS_ESCAPE)
        request = close_something(scene);
    else if (!scene->menu.kind || !menu_press(scene, controls, key, &request))
        request = press_plain_key(scene, controls, key);
    return request;
}
