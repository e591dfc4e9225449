#include "page/chart_options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { LEAST_WIDTH = 400, LEAST_HEIGHT = 200, MOST_PIXELS = 4000 };

static int read_panels(struct chart_options *options, const char *list, struct error *error)
{
    static const char *const names[CHART_PANEL_COUNT] = {"temp", "clock", "power", "voltage",
                                                         "fan",  "load",  "disk"};
    do {
        list += strspn(list, ", ");
        size_t length = strcspn(list, ", "), panel = 0;
        while (panel < CHART_PANEL_COUNT &&
               (strlen(names[panel]) != length || strncasecmp(names[panel], list, length) != 0))
            panel++;
        if (panel == CHART_PANEL_COUNT)
            return fail(error, EINVAL,
                        "--chart-panels takes temp, clock, power, voltage, fan, load and disk, not '%.*s'",
                        (int)length, list);
        options->chosen |= 1U << panel;
        list += length;
    } while (list[strspn(list, ", ")]);
    return 0;
}

static int read_size(struct chart_options *options, const char *text, struct error *error)
{
    char *end;
    long width = strtol(text, &end, 10), height = 0;
    bool has_height = *end == 'x' || *end == 'X';
    if (has_height)
        height = strtol(end + 1, &end, 10);
    if (*end || width < LEAST_WIDTH || width > MOST_PIXELS ||
        (has_height && (height < LEAST_HEIGHT || height > MOST_PIXELS)))
        return fail(error, EINVAL, "--chart-size takes WIDTH or WIDTHxHEIGHT, from %dx%d to %dx%d, not '%s'",
                    LEAST_WIDTH, LEAST_HEIGHT, MOST_PIXELS, MOST_PIXELS, text);
    options->width = (int)width;
    options->height = (int)height;
    return 0;
}

static int read_theme(struct chart_options *options, const char *name, struct error *error)
{
    static const char *const names[] = {"auto", "light", "dark"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        options->theme = (enum chart_theme)i;
        if (strcasecmp(name, names[i]) == 0)
            return 0;
    }
    return fail(error, EINVAL, "--chart-theme takes light, dark or auto, not '%s'", name);
}

int chart_options_read(struct chart_options *options, const struct chart_wishes *wishes, struct error *error)
{
    *options = (struct chart_options){.title = wishes->title};
    int result = wishes->panels ? read_panels(options, wishes->panels, error) : 0;
    if (!result && wishes->size)
        result = read_size(options, wishes->size, error);
    if (!result && wishes->theme)
        result = read_theme(options, wishes->theme, error);
    return result;
}

const char *chart_dark_block(enum chart_theme theme)
{
    return theme == CHART_THEME_DARK    ? "@media screen{\n"
           : theme == CHART_THEME_LIGHT ? "@media not all{\n"
                                        : "@media screen and (prefers-color-scheme:dark){\n";
}
