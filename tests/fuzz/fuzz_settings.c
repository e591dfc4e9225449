/* libFuzzer target: any bytes as a command line, a settings file and a theme, and the saving of settings.
 *
 * The first line holds the words of the command line, with a tab between each. The rest is both config.ini
 * and the theme "own".
 */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/ini_file.h"
#include "base/text.h"
#include "cli/settings_save.h"
#include "cli/user_plans.h"
#include "loads/network.h"
#include "probes/devices/gpio_choice.h"
#include "support.h"
#include "ui/theme.h"
#include "verdict/limit.h"

enum { MAX_WORDS = 40, PATH_SIZE = 128 };

static void write_file(const char *path, const uint8_t *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "the input can be stored");
}

/* The values that a command reads for itself, once the options are known. */
static void read_values(const struct options *options, const char *folder)
{
    struct error error;
    struct chart_options charts;
    chart_options_read(&charts, &options->charts, &error);
    limits_check_names(options->limits, NULL, 0, &error);

    struct span span = options->span;
    if (span_given(&span))
        span_resolve(&span, &(struct extent){1711324800000, 1711929600000, 3600, 1711324800000}, &error);
    if (options->iperf3)
        network_check_server(options->iperf3, &error);
    if (options->plan)
        user_plans_find(options, options->plan, &error);
    if (options->gpio.marker) {
        struct sysroot *root = sysroot_open(folder, &error);
        gpio_check_name(root, options->gpio.marker, &error);
        sysroot_close(root);
    }
}

static void read_theme(void)
{
    static const int depths[] = {0, 8, 16, 256};
    struct theme theme = {0};
    struct error error;
    if (theme_load(&theme, "own", &error) != 0)
        return;
    for (size_t style = 0; style < STYLE_COUNT; style++)
        for (size_t i = 0; i < COUNT_OF(depths); i++)
            require(colour_reduce(theme.looks[style].foreground, depths[i]) < depths[i] &&
                        colour_reduce(theme.looks[style].background, depths[i]) < depths[i],
                    "a colour is one that the terminal has");
}

/* Adds up every entry but the one that is saved. */
static int hash_others(void *context, const char *section, const char *name, const char *value,
                       struct error *error)
{
    (void)error;
    uint32_t *hash = context;
    if (!text_is(section, "dashboard") || !text_is(name, "span"))
        *hash = ((*hash * 31 + text_hash(section)) * 31 + text_hash(name)) * 31 + text_hash(value);
    return 0;
}

static void save_and_read_back(const char *path)
{
    struct options options;
    struct error error;
    char where[TEXT_SIZE], *words[] = {"soaktop", NULL};
    uint32_t before = 0, after = 0;
    bool usable = options_parse(&options, 1, words, &error) == 0;
    ini_read_file(path, hash_others, &before, &error);
    bool saved = options_for_screen(&options).save("dashboard", &(struct setting_text){"span", "whole"}, 1,
                                                   where, sizeof where, &error) == 0;
    options_free(&options);
    if (!usable || !saved)
        return;
    require(options_parse(&options, 1, words, &error) == 0, "settings that worked still do after a save");
    require(text_is(options.graph_span, "whole"), "a saved setting holds");
    options_free(&options);
    ini_read_file(path, hash_others, &after, &error);
    require(before == after, "a save changes no other setting");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *line_end = memchr(data, '\n', size);
    if (!line_end || memchr(data, '/', size)) /* a theme's path could name any file, or a device */
        return 0;
    size_t file_size = size - (size_t)(line_end + 1 - data);
    const char *folder = scratch_folder();
    char path[PATH_SIZE];
    mkdir(text_format(path, sizeof path, "%s/soaktop", folder), 0700);
    mkdir(text_append(path, sizeof path, "/themes"), 0700);
    write_file(text_append(path, sizeof path, "/own.ini"), line_end + 1, file_size);
    write_file(text_format(path, sizeof path, "%s/soaktop/config.ini", folder), line_end + 1, file_size);

    char *line = strndup((const char *)data, (size_t)(line_end - data)), *words[MAX_WORDS + 1] = {"soaktop"};
    int count = 1;
    for (char *rest = line[0] ? line : NULL; rest && count < MAX_WORDS;)
        words[count++] = strsep(&rest, "\t");
    struct options options;
    struct error error = {""};
    if (options_parse(&options, count, words, &error) == 0)
        read_values(&options, folder);
    else
        require(error.text[0], "a refusal has a reason");
    options_free(&options);
    free(line);

    read_theme();
    save_and_read_back(path);
    return 0;
}
