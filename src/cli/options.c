/* The command line. It is read by hand, since getopt would make every abbreviation a promise. */
#include "cli/options.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/load_names.h"
#include "cli/option_value.h"
#include "cli/settings.h"
#include "cli/usage_errors.h"
#include "ui/dashboard.h"

struct given {
    const struct option_info *option;
    const char *value;
    const char *next_word; /* the one in argv itself, so that it can be known by its address */
};

struct command_line {
    struct given *given;
    size_t count;
    char **after_dashes; /* NULL if there was no "--" */
};

static bool was_given(const struct command_line *line, const char *name)
{
    for (size_t i = 0; i < line->count; i++)
        if (text_is(line->given[i].option->name, name))
            return true;
    return false;
}

static struct stray_word stray(const struct command_line *line, const char *word)
{
    for (size_t i = 0; i < line->count; i++)
        if (line->given[i].next_word == word)
            return (struct stray_word){word, line->given[i].option};
    return (struct stray_word){word, NULL};
}

/* The command among the words that have been read. It serves only to word an error. */
static enum command command_so_far(const struct options *options)
{
    enum command command = options->operand_count ? command_named(options->operands[0]) : COMMAND_COUNT;
    return command == COMMAND_COUNT ? COMMAND_DASHBOARD : command;
}

/* Returns how many words the option took. */
static int read_option(char **words, enum command command, struct given *given, struct error *error)
{
    const char *word = text_is(words[0], "-h") ? "--help" : text_is(words[0], "-V") ? "--version" : words[0];
    size_t length = strcspn(word, "=");
    char name[ID_SIZE];
    text_format(name, sizeof name, "%.*s", (int)length, word);
    const char *value = word[length] ? word + length + 1 : NULL;

    const struct option_info *negated = text_starts(name, "--no-") ? option_named(name + 5) : NULL;
    bool negative = negated && negated->type == OPTION_FLAG && negated->setting != SETTING_NEVER;
    const struct option_info *option = negative                  ? negated
                                       : text_starts(name, "--") ? option_named(name + 2)
                                                                 : NULL;
    if (!option)
        return refuse_unknown_option(name, command, error);
    if (option->type == OPTION_FLAG && value)
        return fail(error, EINVAL, "%s takes no value", name);
    if (option->type == OPTION_FLAG)
        value = negative ? "no" : "yes";
    if (option->type == OPTION_OPTIONAL && !value)
        value = "";
    /* "--record --demo" is a slip, not a file's name. */
    if (!value &&
        (!words[1] || (text_starts(words[1], "--") && (!words[1][2] || option_named(words[1] + 2)))))
        return fail(error, EINVAL, "%s needs a value: %s %s", name, name, option->value_name);
    int taken = value ? 1 : 2;
    bool scenario_is_given = option->type == OPTION_OPTIONAL && value[0];
    *given = (struct given){option, value ? value : words[1], scenario_is_given ? NULL : words[taken]};
    return taken;
}

static int split_words(struct options *options, struct command_line *line, char **words, struct error *error)
{
    while (*words && !line->after_dashes) {
        int taken = 1;
        if (text_is(*words, "--"))
            line->after_dashes = words + 1;
        else if (words[0][0] != '-' || !words[0][1])
            options->operands[options->operand_count++] = *words;
        else if ((taken = read_option(words, command_so_far(options), &line->given[line->count], error)) > 0)
            line->count++;
        else
            return taken;
        words += taken;
    }
    return 0;
}

static void drop_first_operand(struct options *options)
{
    memmove(options->operands, options->operands + 1, options->operand_count-- * sizeof *options->operands);
}

/* A stray word may then be part of a command that lacks its quotes, and hold a password. */
static int refuse_stray_word_beside_a_meter(const struct command_line *line, struct error *error)
{
    if (!was_given(line, "meter-command") && !was_given(line, "ambient-command"))
        return 0;
    return fail(error, EINVAL, "unexpected argument; put all of a meter's command in quotes");
}

static int find_command(struct options *options, const struct command_line *line, struct error *error)
{
    options->version = was_given(line, "version");
    options->help = was_given(line, "help");
    if (text_is(options->operands[0], "help")) {
        options->help = true;
        drop_first_operand(options);
    }
    if (options->operand_count) {
        const char *name = options->operands[0];
        options->command = command_named(name);
        if (options->command == COMMAND_COUNT && refuse_stray_word_beside_a_meter(line, error) < 0)
            return -EINVAL;
        if (options->command == COMMAND_COUNT)
            return refuse_unknown_command(stray(line, name), error);
        drop_first_operand(options);
    }
    if (options->command == COMMAND_TEST)
        options->argv = line->after_dashes;
    else
        for (char **word = line->after_dashes; word && *word; word++)
            options->operands[options->operand_count++] = *word;
    return 0;
}

static int check_operands(const struct options *options, const struct command_line *line, struct error *error)
{
    const struct command_info *info = &command_infos[options->command];
    if (options->operand_count < info->least_operands)
        return fail(error, EINVAL, "%s needs an argument: soaktop %s %s", info->name, info->name,
                    info->operands);
    if (options->operand_count > info->most_operands) {
        if (refuse_stray_word_beside_a_meter(line, error) < 0)
            return -EINVAL;
        return refuse_extra_operand(stray(line, options->operands[info->most_operands]), options->command,
                                    error);
    }
    if (options->argv && !options->argv[0])
        return fail(error, EINVAL, "there is no command after --");
    return 0;
}

static int apply_given(struct options *options, const struct command_line *line, struct error *error)
{
    for (size_t i = 0; i < line->count; i++) {
        const struct given *given = &line->given[i];
        struct error cause;
        if (!option_suits(given->option, options->command))
            return refuse_unsuitable_option(given->option, options->command, error);
        if (option_set(options, options->command, given->option, given->value, &cause) < 0 ||
            (text_is(given->option->name, "load") && load_names_check(options, given->value, &cause) < 0))
            return fail(error, EINVAL, "--%s: %s", given->option->name, cause.text);
        options->given[given->option - option_infos] = true;
    }
    return 0;
}

static int check_combination(const struct options *options, const struct command_line *line,
                             struct error *error)
{
    static const char *const clashes[][2] = {
        {"demo", "sysroot"},    {"meter", "meter-command"}, {"plan", "load"},   {"plan", "pulse"},
        {"plan", "step-cores"}, {"json", "markdown"},       {"around", "from"}, {"around", "to"}};
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (was_given(line, clashes[i][0]) && was_given(line, clashes[i][1]))
            return fail(error, EINVAL, "--%s and --%s do not go together", clashes[i][0], clashes[i][1]);
    if (was_given(line, "speed") && !options->demo && options->command != COMMAND_REPLAY)
        return fail(error, EINVAL, "--speed needs --demo: a real board runs in real time");
    if (was_given(line, "load") && options->command != COMMAND_TEST && !options->gpio.button)
        return fail(error, EINVAL,
                    "--load names the load of a test or of --gpio-button; try soaktop test --load %s",
                    options->load);
    if (was_given(line, "workers") && options->command == COMMAND_BENCH &&
        text_is(options->operands[0], "disk"))
        return fail(error, EINVAL,
                    "--workers does not go with bench disk, which queues its I/O from one worker");
    if (dashboard_check_graphs(options->graph_span, options->graphs, error) < 0)
        return -EINVAL;
    if (options->argv && options->step_cores)
        return fail(error, EINVAL, "--step-cores cannot step a command");
    if (options->argv && (options->plan || options->pulse_ms))
        return fail(error, EINVAL, "--%s does not go with a command; make it a [load NAME] in the settings",
                    options->plan ? "plan" : "pulse");
    return 0;
}

/* Defaults for a plain test must not change or cut short a watched command or a plan. */
static void forget_unsuitable_settings(struct options *options, const struct command_line *line)
{
    if (options->argv || was_given(line, "load") || was_given(line, "pulse") || was_given(line, "step-cores"))
        options->plan = NULL;
    if (!options->argv && !was_given(line, "plan") && !options->plan)
        return;
    options->load = NULL;
    if (options->argv || was_given(line, "plan") || options->duration_ms == DURATION_SETTLE)
        options->duration_ms = TIME_UNKNOWN;
    options->step_cores = false;
    options->pulse_ms = 0;
}

static int interpret(struct options *options, struct command_line *line, char **words, struct error *error)
{
    int result = split_words(options, line, words, error);
    if (result == 0)
        result = find_command(options, line, error);
    if (result < 0 || options->help || options->version)
        return result;
    if ((result = check_operands(options, line, error)) < 0 || (result = settings_apply(options, error)) < 0)
        return result;
    forget_unsuitable_settings(options, line);
    result = apply_given(options, line, error);
    return result < 0 ? result : check_combination(options, line, error);
}

int options_parse(struct options *options, int argc, char **argv, struct error *error)
{
    *options = (struct options){
        .operands = must_alloc((size_t)argc + 1, sizeof *options->operands),
        .words = argv + (argc > 0),
        .speed = NAN,
        .max_temp_c = NAN,
        .throttle_temp_c = NAN,
        .ambient_c = NAN,
        .interval_ms = 1000,
        .mouse = true,
        .store_bytes = 512 << 20,
        .incident_timeout_ms = 30000,
        .idle_ms = TIME_UNKNOWN,
        .duration_ms = TIME_UNKNOWN,
        .cool_ms = TIME_UNKNOWN,
        .max_duration_ms = 30 * 60 * 1000,
    };
    struct command_line line = {.given = must_alloc((size_t)argc, sizeof *line.given)};
    int result = interpret(options, &line, argv + (argc > 0), error);
    free(line.given);
    return result;
}

bool options_given(const struct options *options, const char *name)
{
    return options->given[option_named(name) - option_infos];
}

const char *options_keep(struct options *options, const char *text)
{
    options->owned = must_resize(options->owned, options->owned_count + 1, sizeof *options->owned);
    return options->owned[options->owned_count++] = must_copy(text);
}

void options_free(struct options *options)
{
    for (size_t i = 0; i < options->user_plan_count; i++)
        free(options->user_steps[i]);
    for (size_t i = 0; i < options->owned_count; i++)
        free(options->owned[i]);
    free(options->owned);
    free(options->operands);
}
