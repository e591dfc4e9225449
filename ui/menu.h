/* The two menus: the settings, and the tests that can be started. */
#pragma once

#include "ui/bindings.h"

struct menu_row {
    const char *name;
    char value[TEXT_SIZE / 2];
    enum { ROW_ACTION, ROW_CHOICE, ROW_UNTICKED, ROW_TICKED } kind;
};

/* Opens it, or closes it if it is open. */
void menu_toggle(struct scene *scene, enum menu_kind kind);

int menu_row_count(const struct scene *scene);

/* Its name lasts until the watch takes another record. */
struct menu_row menu_row_at(const struct scene *scene, int index);

/* Takes Enter and the keys that move. False for any other, which keeps its usual meaning. */
bool menu_press(struct scene *scene, struct controls controls, int key, enum request *request);
