#include "cli/settings_save.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/config_dir.h"
#include "base/ini_edit.h"
#include "base/ini_file.h"
#include "base/text.h"
#include "cli/option_table.h"

static int accept_entry(void *context, const char *section, const char *name, const char *value,
                        struct error *error)
{
    (void)context, (void)section, (void)name, (void)value, (void)error;
    return 0;
}

static void make_folders_for(const char *path)
{
    char folder[PATH_MAX];
    text_copy(folder, sizeof folder, path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(folder, 0700); /* the write says what went wrong */
        *slash = '/';
    }
}

/* The file keeps its permissions and its owner, and a link to it stays a link. */
static int replace_file(const char *path, const struct buffer *text, struct error *error)
{
    char target[PATH_MAX];
    struct stat before;
    if (!realpath(path, target) || stat(target, &before) != 0) {
        make_folders_for(path);
        return output_replace(path, false, text->data, text->length, error);
    }
    if (!S_ISREG(before.st_mode) || access(target, W_OK) != 0)
        return fail(error, EACCES, "%s is not a file that you may write", path);
    int result = output_replace(target, true, text->data, text->length, error);
    if (result == 0 && (chmod(target, before.st_mode & ~S_IFMT) != 0 ||
                        (geteuid() == 0 && chown(target, before.st_uid, before.st_gid) != 0)))
        return fail(error, errno, "%s was saved, but lost its permissions: %s", path, strerror(errno));
    return result;
}

static int save(const char *section, const struct setting_text *settings, size_t count, char *where,
                size_t size, struct error *error)
{
    char path[PATH_MAX];
    if (!config_path(path, sizeof path, "config.ini"))
        return fail(error, ENOENT, "there is no home folder of yours to keep settings in");
    struct buffer text = {0};
    int result = ini_read_bytes(path, &text, error);
    result = result == -ENOENT ? 0 : result;
    if (result == 0 && strlen(text.data) != text.length)
        result = fail(error, EINVAL, "%s is not UTF-8; save it as that first", path);
    for (size_t i = 0; i < count && result == 0; i++)
        ini_set(&text, section, settings[i].name, settings[i].value);

    /* Never leave a file that would keep soaktop from starting. */
    if (result == 0)
        result = ini_read_text(text.data, path, accept_entry, NULL, error);
    if (result == 0)
        result = replace_file(path, &text, error);
    buffer_free(&text);
    text_format(where, size, "[%s] of %s", section, path);
    return result;
}

struct dashboard_options options_for_screen(const struct options *options)
{
    return (struct dashboard_options){
        .theme = options->theme,
        .ascii = options->ascii,
        .mouse = options->mouse,
        .span = options->graph_span,
        .graphs = options->graphs,
        .save = save,
        .section = options->command == COMMAND_DASHBOARD ? "dashboard" : command_infos[options->command].name,
    };
}
