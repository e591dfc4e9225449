#include "cli/settings.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/config_dir.h"
#include "base/ini_file.h"
#include "base/text.h"
#include "cli/load_names.h"
#include "cli/option_value.h"
#include "cli/user_plans.h"
#include "ui/dashboard.h"
#include "verdict/limit.h"

/* The file is read once for each, so that the order of its sections does not matter. */
enum pass { PASS_LOADS, PASS_PLANS, PASS_DEFAULTS, PASS_COMMANDS, PASS_COUNT };

struct reading {
    struct options *options;
    enum pass pass;
};

/* The NAME of "[KIND NAME]", or NULL for another section. */
static const char *name_in_section(const char *section, const char *kind)
{
    size_t length = strlen(kind);
    if (!text_starts(section, kind) || !section[length] || !strchr(" .:", section[length]))
        return NULL;
    return section + length + 1 + strspn(section + length + 1, " ");
}

static int check_name(const char *kind, const char *name, struct error *error)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '-' || name[length] == '_')
        length++;
    if (!length || name[length] || length >= LOAD_NAME_SIZE)
        return fail(error, EINVAL, "a %s's name is up to %d letters, digits, - and _, not \"%s\"", kind,
                    LOAD_NAME_SIZE - 1, name);
    return 0;
}

static struct user_load *find_load(struct options *options, const char *name)
{
    for (size_t i = 0; i < options->user_load_count; i++)
        if (text_is(options->user_loads[i].name, name))
            return &options->user_loads[i];
    return NULL;
}

static int add_load(struct options *options, const char *name, const char *command, struct error *error)
{
    if (check_name("load", name, error) < 0)
        return -EINVAL;
    if (load_name_is_taken(options, name))
        return fail(error, EINVAL, "there is a load \"%s\" already", name);
    if (!command[0])
        return fail(error, EINVAL, "the command of the load \"%s\" is empty", name);
    if (options->user_load_count == MAX_USER_LOADS)
        return fail(error, EINVAL, "there may be %d loads of your own at most", MAX_USER_LOADS);
    options->user_loads[options->user_load_count++] =
        (struct user_load){options_keep(options, name), options_keep(options, command)};
    return 0;
}

static int set_load_key(struct options *options, const char *name, const char *key, struct error *error)
{
    struct user_load *load = find_load(options, name);
    if (!load)
        return fail(error, EINVAL, "the load \"%s\" has no command", name);
    if (!isgraph((unsigned char)key[0]) || key[1])
        return fail(error, EINVAL, "a key is one letter, digit or sign, not \"%s\"", key);
    bool taken = dashboard_key_is_taken(key[0]);
    for (size_t i = 0; i < options->user_load_count; i++)
        taken |= options->user_loads[i].key == key[0];
    if (taken)
        return fail(error, EINVAL, "the key \"%s\" is taken", key);
    load->key = key[0];
    return 0;
}

static int take_load_entry(const struct reading *reading, const char *load, const char *name,
                           const char *value, struct error *error)
{
    if (text_is(name, "command"))
        return reading->pass == PASS_LOADS ? add_load(reading->options, load, value, error) : 0;
    if (text_is(name, "key"))
        return reading->pass == PASS_DEFAULTS ? set_load_key(reading->options, load, value, error) : 0;
    return fail(error, EINVAL, "a load has a command and a key, but no \"%s\"", name);
}

static int take_plan_entry(const struct reading *reading, const char *plan, const char *name,
                           const char *value, struct error *error)
{
    if (!text_is(name, "step"))
        return fail(error, EINVAL, "a plan has lines such as \"step = burn 5m\", but no \"%s\"", name);
    if (check_name("plan", plan, error) < 0)
        return -EINVAL;
    return reading->pass == PASS_PLANS ? user_plans_add_step(reading->options, plan, value, error) : 0;
}

static const struct option_info *option_of_setting(const char *name)
{
    char dashed[ID_SIZE];
    text_copy(dashed, sizeof dashed, name);
    for (char *next = dashed; (next = strchr(next, '_'));)
        *next = '-';
    return option_named(dashed);
}

/* `section` is COMMAND_COUNT for the defaults of all commands. */
static int take_option(struct options *options, enum command section, const char *name, const char *value,
                       struct error *error)
{
    const struct option_info *option = option_of_setting(name);
    bool general = section == COMMAND_COUNT;
    if (!option)
        return fail(error, EINVAL, "there is no setting \"%s\"", name);
    if (option->setting == SETTING_NEVER)
        return fail(error, EINVAL, "\"%s\" can only be given on the command line", name);
    if (general && option->setting == SETTING_SECTION)
        return fail(error, EINVAL, "\"%s\" belongs in the section of a command, such as [log]", name);
    if (!general && !option_suits(option, section))
        return fail(error, EINVAL, "\"%s\" does not go with this section's command", name);

    bool reads_files = FILE_COMMANDS >> options->command & 1;
    bool applies =
        general ? option_suits(option, options->command) && !(option->setting == SETTING_BENCH && reads_files)
                : section == options->command;
    struct options unused = {0};
    struct error cause;
    int result = option_set(applies ? options : &unused, general ? options->command : section, option,
                            options_keep(options, value), &cause);
    if (result == 0 && text_is(option->name, "load"))
        result = load_names_check(options, value, &cause);
    if (result == 0 && text_is(option->name, "plan") && !user_plans_find(options, value, &cause))
        result = -EINVAL;
    /* A report may also name a series that only its files know. */
    if (result == 0 && option->type == OPTION_LIMIT && applies && !reads_files)
        result = limits_check_names(value, NULL, 0, &cause);
    if (result == 0 && text_is(option->name, "theme") && applies)
        result = dashboard_check_theme(value, &cause);
    if (result == 0 && text_is(option->name, "span"))
        result = dashboard_check_graphs(value, NULL, &cause);
    if (result == 0 && text_is(option->name, "graphs"))
        result = dashboard_check_graphs(NULL, value, &cause);
    return result < 0 ? fail(error, EINVAL, "%s: %s", name, cause.text) : 0;
}

static int take_entry(void *context, const char *section, const char *name, const char *value,
                      struct error *error)
{
    const struct reading *reading = context;
    const char *load = name_in_section(section, "load"), *plan = name_in_section(section, "plan");
    if (plan)
        return take_plan_entry(reading, plan, name, value, error);
    if (load)
        return take_load_entry(reading, load, name, value, error);

    bool general = !section[0] || text_is(section, "defaults");
    enum command command = text_is(section, "dashboard") ? COMMAND_DASHBOARD : command_named(section);
    if (!general && command == COMMAND_COUNT)
        return fail(error, EINVAL,
                    "there is no section [%s]; there are [defaults], [COMMAND], [load NAME] and [plan NAME]",
                    section);
    if (reading->pass != (general ? PASS_DEFAULTS : PASS_COMMANDS))
        return 0;
    return take_option(reading->options, command, name, value, error);
}

int settings_apply(struct options *options, struct error *error)
{
    char path[PATH_MAX];
    if (!config_path(path, sizeof path, "config.ini"))
        return 0;
    for (enum pass pass = 0; pass < PASS_COUNT; pass++) {
        int result = ini_read_file(path, take_entry, &(struct reading){options, pass}, error);
        if (result < 0)
            return result == -ENOENT ? 0 : result;
    }
    return 0;
}
