/* The lines at the bottom of every view: the note on the cut-off, and the keys or a note being typed. */
#include "base/text.h"
#include "ui/bindings.h"
#include "ui/keys.h"
#include "ui/panels/panels.h"
#include "ui/panels/pieces.h"

enum { TABS_FROM_COLS = 132 };

void footer_caution(struct pen *pen, const struct scene *scene)
{
    const char *note = model_fact(scene->watch->model, FACT_RUN_CUTOFF_NOTE, NULL);
    if (note && !scene->options->replay)
        pen_paragraph(pen, STYLE_WARNING, note);
}

static void write_typed(struct pen *pen, const char *prompt, const char *note, const char *hint)
{
    pen_text(pen, STYLE_KEY, prompt);
    while (*note && pen_measure(pen, note) >= pen_room(pen))
        do
            note++;
        while ((*note & 0xc0) == 0x80);
    pen_text(pen, STYLE_TEXT, note);
    pen_glyph(pen, STYLE_SELECTED, '_');
    if (pen_room(pen) > pen_measure(pen, hint) + 1)
        pen_right(pen, STYLE_LABEL, pen_room(pen), hint);
}

static void add_load_key(struct pieces *line, int rank, const struct model *model, const char *key,
                         const char *name)
{
    pieces_add_key(line, rank, key, name, model_load(model, name));
}

static void add_live_keys(struct pieces *line, const struct scene *scene, char own_keys[][2], size_t room)
{
    const struct model *model = scene->watch->model;
    if (scene->in_past) {
        pieces_add_key(line, 1, "Esc", "now", false);
        pieces_add_key(line, 3, "arrows", "move", false);
        if (!bindings_load_of(scene, 'e'))
            pieces_add_key(line, 3, "e", "event", false);
    } else if (!model->phase.name[0]) {
        add_load_key(line, 2, model, "y", "yes");
        add_load_key(line, 5, model, "s", "stress");
        add_load_key(line, 4, model, "b", "burn");
        add_load_key(line, 9, model, "m", "memory");
        add_load_key(line, 9, model, "d", "disk");
        for (size_t i = 0; i < scene->options->load_key_count && i < room; i++) {
            own_keys[i][0] = scene->options->load_keys[i].key;
            add_load_key(line, 4, model, own_keys[i], scene->options->load_keys[i].name);
        }
    }
    pieces_add_key(line, 1, "space", "stop", false);
    pieces_add_key(line, 3, "r", "record", model_fact(model, FACT_RUN_RECORDING, NULL));
    if (scene->options->test_count && !model->phase.name[0] && !scene->in_past)
        pieces_add_key(line, 3, bindings_load_of(scene, 'T') ? "F5" : "T", "test",
                       scene->menu.kind == MENU_TESTS);
    pieces_add_key(line, 10, "n", "note", false);
    if (!scene->in_past)
        pieces_add_key(line, 10, "Left", "past", false);
}

static void add_keys_after_test(struct pieces *line, const struct scene *scene)
{
    pieces_add_key(line, 1, "Esc", scene->in_past ? "end" : "live", false);
    pieces_add_key(line, 3, "arrows", "look back", false);
}

static void add_replay_keys(struct pieces *line, const struct scene *scene)
{
    bool paused = text_is(model_fact(scene->watch->model, FACT_REPLAY_STATE, NULL), "paused");
    pieces_add_key(line, 1, "space", paused ? "play" : "pause", false);
    pieces_add_key(line, 3, "+-", "speed", false);
    pieces_add_key(line, 9, ",.", "step", false);
    pieces_add_key(line, 4, "arrows", "seek", false);
    pieces_add_key(line, 5, "e", "event", false);
    pieces_add_key(line, 9, ":", "go to", false);
    pieces_add_key(line, 4, "w", "whole", scene->zoom == ZOOM_WHOLE);
}

static void add_views(struct pieces *line, const struct scene *scene, int width)
{
    static const char *const keys[VIEW_COUNT] = {"1", "2", "3", "4", "5", "6", "p"};
    static const char *const names[VIEW_COUNT] = {"overview", "cpu",    "power", "storage",
                                                  "gpio",     "events", "procs"};
    int first = line->count;
    if (width < TABS_FROM_COLS)
        pieces_add_key(line, 2, "1-6", "views", false);
    for (int view = width < TABS_FROM_COLS ? VIEW_PROCESSES : 0; view < VIEW_COUNT; view++)
        pieces_add_key(line, view == VIEW_PROCESSES ? 4 : 2, keys[view], names[view],
                       view == (int)scene->view);
    if (first < line->count)
        line->items[first].joint = JOINT_RIGHT;
}

/* A label of two signs, such as "+-", is two keys. */
static int key_of_label(const char *label, bool on_second_sign)
{
    static const struct {
        const char *label;
        int key;
    } named[] = {{"space", ' '},   {"1-6", '\t'},        {"Esc", PRESS_ESCAPE}, {"F2", PRESS_F2},
                 {"F5", PRESS_F5}, {"Left", PRESS_LEFT}, {"arrows", PRESS_LEFT}};
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (text_is(named[i].label, label))
            return named[i].key;
    return (unsigned char)label[on_second_sign && label[1] && (unsigned char)label[0] < 0x80];
}

static void note_spots(struct scene *scene, const struct pen *pen, const struct pieces *line)
{
    for (const struct piece *piece = line->items; piece < line->items + line->count; piece++) {
        if (!piece->width || !pen->area.height || scene->spot_count + 2 > MAX_SPOTS)
            continue;
        struct rect area = {pen->area.x + piece->x, pen->area.y, piece->width, 1};
        int key = key_of_label(piece->key, false), second = key_of_label(piece->key, true);
        if (text_is(piece->text, "more"))
            key = second = text_ends(piece->key, pen->glyphs->more_below) ? PRESS_PAGE_DOWN : PRESS_PAGE_UP;
        if (second != key)
            scene->spots[scene->spot_count++] = (struct spot){{area.x + 1, area.y, 1, 1}, second};
        scene->spots[scene->spot_count++] = (struct spot){area, key};
    }
}

void footer_keys(struct pen *pen, struct scene *scene, int max_scroll)
{
    scene->spot_count = 0;
    if (scene->noting && scene->options->replay) {
        write_typed(pen, "Go to: ", scene->note, "Wed 03:05, a date, +90s from the start, -2h from the end");
        return;
    }
    if (scene->noting) {
        write_typed(pen, "Note: ", scene->note, "Enter adds it, Esc cancels");
        return;
    }
    if (scene->processes.typing) {
        write_typed(pen, "Filter: ", scene->processes.filter, "Enter keeps it, Esc clears it");
        return;
    }
    char own_keys[MAX_PIECES / 4][2] = {""}, arrows[FIELD_TEXT];
    struct pieces line;
    line.count = 0;
    if (scene->options->replay)
        add_replay_keys(&line, scene);
    else if (scene->watch->test_over)
        add_keys_after_test(&line, scene);
    else
        add_live_keys(&line, scene, own_keys, COUNT_OF(own_keys));
    if (scene->view == VIEW_PROCESSES) {
        bool by_cpu = scene->processes.order == PROCESSES_BY_CPU;
        pieces_add_key(&line, 2, by_cpu ? "M" : "P", by_cpu ? "by memory" : "by CPU", false);
        pieces_add_key(&line, 2, "/", "filter", scene->processes.filter[0]);
    }
    pieces_add_key(&line, 4, "F2", "setup", scene->menu.kind == MENU_SETTINGS);
    pieces_add_key(&line, 11, "z", "span", false);
    pieces_add_key(&line, 12, "t", "theme", false);
    if (max_scroll) {
        text_format(arrows, sizeof arrows, "%s%s", scene->scroll ? pen->glyphs->more_above : "",
                    scene->scroll < max_scroll ? pen->glyphs->more_below : "");
        pieces_add_key(&line, 1, arrows, "more", false);
    }
    add_views(&line, scene, pen->area.width);
    pieces_add_key(&line, 0, "?", "help", false);
    pieces_add_key(&line, 0, "q", "quit", false);
    pieces_write(&line, pen);
    note_spots(scene, pen, &line);
}
