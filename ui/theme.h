/* Themes: INI files that say how each style looks. Four are compiled in; users add theirs. */
#pragma once

#include "ui/colour.h"
#include "ui/style.h"

enum emphasis { EMPHASIS_BOLD = 1, EMPHASIS_DIM = 2, EMPHASIS_UNDERLINE = 4, EMPHASIS_REVERSE = 8 };

/* A default colour stands for that of STYLE_TEXT. */
struct look {
    colour_t foreground, background;
    unsigned emphasis;
};

enum { THEME_NAME_SIZE = 256 };

struct theme {
    char name[THEME_NAME_SIZE];
    struct look looks[STYLE_COUNT];
};

/* `name` is a theme of the user's, a built-in one, a path, or NULL for the default. */
int theme_load(struct theme *theme, const char *name, struct error *error);

/* The theme after this one: the built-in ones, then the user's by name, and round again. */
void theme_name_after(const char *name, char next[THEME_NAME_SIZE]);
void theme_name_before(const char *name, char previous[THEME_NAME_SIZE]);
