#include "ui/theme.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <strings.h>

#include "base/config_dir.h"
#include "base/ini_file.h"
#include "base/text.h"
#include "themes/built_in.h"

enum { MAX_STOPS = 8 };

static const struct {
    const char *name, *text;
} built_in[] = {BUILT_IN_THEMES};

static const char *const style_names[STYLE_GRADIENTS] = {
    [STYLE_TEXT] = "text",         [STYLE_LABEL] = "label",       [STYLE_VALUE] = "value",
    [STYLE_TITLE] = "title",       [STYLE_BORDER] = "border",     [STYLE_GRID] = "grid",
    [STYLE_KEY] = "key",           [STYLE_SELECTED] = "selected", [STYLE_GOOD] = "good",
    [STYLE_WARNING] = "warning",   [STYLE_BAD] = "bad",           [STYLE_UNKNOWN] = "unknown",
    [STYLE_ALARM] = "alarm",       [STYLE_NOTICE] = "notice",     [STYLE_SIMULATED] = "simulated",
    [STYLE_HEAT] = "heat",         [STYLE_LIMIT] = "limit",       [STYLE_UNDERVOLTAGE] = "undervoltage",
    [STYLE_FORECAST] = "forecast",
};
static const char *const gradient_names[GRADIENT_COUNT] = {"temperature", "clock", "load", "power", "disk"};
static const char *const emphasis_names[] = {"bold", "dim", "underline", "reverse"}; /* by bit */
static const char blanks[] = " \t,";
static const char suffix[] = ".ini";

static int index_of(const char *name, const char *const names[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(name, names[i]) == 0)
            return (int)i;
    return -1;
}

static int read_colour(const char *word, colour_t *colour, struct error *error)
{
    if (colour_parse(word, colour))
        return 0;
    return fail(error, EINVAL, "'%s' is not a colour: use #rrggbb, 0 to 255, default, or a name such as red",
                word);
}

static int read_look(struct look *look, char *words, struct error *error)
{
    *look = (struct look){COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
    char *rest;
    bool coloured = false;
    int status = 0;
    for (char *word = strtok_r(words, blanks, &rest); word && !status; word = strtok_r(NULL, blanks, &rest)) {
        int bit = index_of(word, emphasis_names, COUNT_OF(emphasis_names));
        if (bit >= 0) {
            look->emphasis |= 1U << bit;
        } else if (strcasecmp(word, "on") == 0) {
            word = strtok_r(NULL, blanks, &rest);
            status = word ? read_colour(word, &look->background, error)
                          : fail(error, EINVAL, "'on' needs a background colour after it");
        } else if (coloured) {
            status = fail(error, EINVAL, "'%s' is not bold, dim, underline, reverse or 'on COLOUR'", word);
        } else {
            status = read_colour(word, &look->foreground, error);
            coloured = true;
        }
    }
    return status;
}

static int read_gradient(struct look steps[GRADIENT_STEPS], char *words, struct error *error)
{
    colour_t stops[MAX_STOPS];
    int count = 0;
    char *rest;
    for (char *word = strtok_r(words, blanks, &rest); word; word = strtok_r(NULL, blanks, &rest)) {
        if (count == MAX_STOPS)
            return fail(error, EINVAL, "a gradient has at most %d colours", MAX_STOPS);
        int status = read_colour(word, &stops[count++], error);
        if (status)
            return status;
    }
    if (count < 2)
        return fail(error, EINVAL, "a gradient needs at least two colours");

    for (int step = 0; step < GRADIENT_STEPS; step++) {
        double position = (double)(step * (count - 1)) / (GRADIENT_STEPS - 1);
        int stop = step == GRADIENT_STEPS - 1 ? count - 2 : (int)position;
        steps[step] =
            (struct look){colour_between(stops[stop], stops[stop + 1], position - stop), COLOUR_DEFAULT};
    }
    return 0;
}

static int read_entry(void *context, const char *section, const char *name, const char *value,
                      struct error *error)
{
    struct theme *theme = context;
    char words[TEXT_SIZE];
    text_copy(words, sizeof words, value);
    if (strcasecmp(section, "styles") == 0) {
        int style = index_of(name, style_names, COUNT_OF(style_names));
        if (style < 0)
            return fail(error, EINVAL, "there is no style called '%s'", name);
        if (!words[0])
            return fail(error, EINVAL, "'%s' has no value", name);
        return read_look(&theme->looks[style], words, error);
    }
    if (strcasecmp(section, "gradients") == 0) {
        int gradient = index_of(name, gradient_names, COUNT_OF(gradient_names));
        if (gradient < 0)
            return fail(error, EINVAL, "there is no gradient called '%s'", name);
        return read_gradient(&theme->looks[style_of_share((enum gradient)gradient, 0)], words, error);
    }
    return fail(error, EINVAL, "'%s' must be under [styles] or [gradients]", name);
}

static int built_in_index(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        if (text_is(name, built_in[i].name))
            return (int)i;
    return -1;
}

static int read_named(struct theme *theme, const char *name, struct error *error)
{
    char directory[PATH_MAX] = "~/.config/soaktop/themes", path[PATH_MAX];
    if (config_path(directory, sizeof directory, "themes")) {
        text_format(path, sizeof path, "%s/%s%s", directory, name, suffix);
        int status = ini_read_file(path, read_entry, theme, error);
        if (status != -ENOENT && status != -ENOTDIR)
            return status;
    }
    int index = built_in_index(name);
    if (index >= 0)
        return index ? ini_read_text(built_in[index].text, name, read_entry, theme, error) : 0;

    char known[ID_SIZE] = "";
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        text_append(known, sizeof known, "%s, ", built_in[i].name);
    return fail(error, ENOENT, "there is no theme '%s': choose %sor one in %s", name, known, directory);
}

int theme_load(struct theme *theme, const char *name, struct error *error)
{
    name = name ? name : built_in[0].name;
    text_clean(text_copy(theme->name, sizeof theme->name, name));
    int status = ini_read_text(built_in[0].text, built_in[0].name, read_entry, theme, error);
    if (status)
        return status;
    if (!strchr(name, '/') && !text_ends(name, suffix))
        return read_named(theme, name, error);
    status = ini_read_file(name, read_entry, theme, error);
    return status == -ENOENT ? fail(error, ENOENT, "there is no theme file %s", name) : status;
}

/* Leaves `next` alone if the user has no theme whose name sorts after `name`. */
static void find_own_after(const char *name, char next[THEME_NAME_SIZE])
{
    char path[PATH_MAX];
    DIR *directory = config_path(path, sizeof path, "themes") ? opendir(path) : NULL;
    if (!directory)
        return;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (entry->d_name[0] == '.' || !text_ends(entry->d_name, suffix))
            continue;
        char stem[THEME_NAME_SIZE];
        text_format(stem, sizeof stem, "%.*s", (int)(strlen(entry->d_name) - strlen(suffix)), entry->d_name);
        if (built_in_index(stem) < 0 && strcmp(stem, name) > 0 && (!found || strcmp(stem, next) < 0)) {
            text_copy(next, THEME_NAME_SIZE, stem);
            found = true;
        }
    }
    closedir(directory);
}

void theme_name_after(const char *name, char next[THEME_NAME_SIZE])
{
    int index = built_in_index(name);
    bool another_built_in = index >= 0 && index + 1 < (int)COUNT_OF(built_in);
    text_copy(next, THEME_NAME_SIZE, built_in[another_built_in ? index + 1 : 0].name);
    if (!another_built_in)
        find_own_after(index >= 0 ? "" : name, next);
}

void theme_name_before(const char *name, char previous[THEME_NAME_SIZE])
{
    char next[THEME_NAME_SIZE];
    text_copy(next, sizeof next, built_in[0].name);
    do {
        text_copy(previous, THEME_NAME_SIZE, next);
        theme_name_after(previous, next);
    } while (!text_is(next, name) && !text_is(next, built_in[0].name));
}
