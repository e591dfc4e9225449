/* An open menu. It keeps to the right of a wide screen, so that the graphs can be seen to change. */
#include "ui/menu.h"
#include "ui/panels/panels.h"

enum { BOX_WIDTH = 78, MOST_ROWS = 24, NAME_WIDTH = 28, TEST_NAME_WIDTH = 14 };

static void write_row(struct pen *pen, const struct menu_row *row, int name_width, bool selected)
{
    enum style style = selected ? STYLE_SELECTED : STYLE_TEXT;
    if (selected)
        pen_fill(pen, (struct rect){0, pen->y, pen->area.width, 1}, ' ', style);
    pen_text(pen, style, selected ? "> " : "  ");
    if (row->kind == ROW_TICKED || row->kind == ROW_UNTICKED)
        pen_text(pen, style, row->kind == ROW_TICKED ? "[x] " : "[ ] ");
    pen_left(pen, style, name_width - pen->x, row->name);
    if (row->kind == ROW_CHOICE)
        pen_format(pen, selected ? style : STYLE_VALUE, "< %s >", row->value);
    else
        pen_text(pen, selected ? style : STYLE_LABEL, row->value);
    pen_next_line(pen);
}

static const char *instructions(const struct scene *scene)
{
    if (scene->menu.kind == MENU_SETTINGS)
        return "Up and Down choose; Left, Right and Enter change; Esc closes.";
    if (model_fact(scene->watch->model, FACT_RUN_RECORDING, NULL))
        return "Enter starts it as a new run, with a new recording; Esc closes.";
    return "Enter starts it as a new run, so the graphs begin afresh; Esc closes.";
}

void overlay_menu(struct pen *pen, struct scene *scene)
{
    struct menu *menu = &scene->menu;
    bool tests = menu->kind == MENU_TESTS;
    int count = menu_row_count(scene), width = pen->area.width > BOX_WIDTH + 2 ? BOX_WIDTH : pen->area.width;
    int rows = int_clamped(pen->area.height - 3, 1, int_min(count, MOST_ROWS));
    menu->row = int_clamped(menu->row, 0, count - 1);
    menu->top = int_clamped(int_min(menu->top, count - rows), int_max(menu->row - rows + 1, 0), menu->row);

    struct pen box = pen_within(pen, (struct rect){pen->area.width - width,
                                                   int_max(pen->area.height - rows - 3, 0), width, rows + 3});
    pen_fill(&box, (struct rect){0, 0, width, rows + 3}, ' ', STYLE_TEXT);
    pen_box(&box);
    write_title(&box, tests ? "Start a test" : "Settings");
    struct pen list = pen_within(&box, (struct rect){1, 1, width - 2, rows});
    for (int i = menu->top; i < menu->top + rows && i < count; i++) {
        struct menu_row row = menu_row_at(scene, i);
        write_row(&list, &row, int_min(tests ? TEST_NAME_WIDTH : NAME_WIDTH, width / 2), i == menu->row);
    }
    struct pen foot = pen_within(&box, (struct rect){3, rows + 1, width - 4, 1});
    pen_text(&foot, STYLE_KEY, instructions(scene));
    menu->box = box.clip;
    menu->list = list.clip;
}
