#include "cli/usage_errors.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"

/* True if one letter is missing, added or wrong, or two are swapped. Case counts for nothing. */
static bool is_slip_for(const char *typed, const char *meant)
{
    if (strlen(typed) < 3)
        return false;
    while (*typed && strncasecmp(typed, meant, 1) == 0) {
        typed++;
        meant++;
    }
    if (!*typed || !*meant)
        return strlen(typed) + strlen(meant) <= 1;
    bool swapped = typed[0] == meant[1] && typed[1] == meant[0] && text_is(typed + 2, meant + 2);
    return swapped || text_is(typed + 1, meant + 1) || text_is(typed + 1, meant) || text_is(typed, meant + 1);
}

static const char *help_line(char out[ID_SIZE], enum command command)
{
    const char *name = command_infos[command].name;
    return text_format(out, ID_SIZE, "soaktop %s%s--help", name, name[0] ? " " : "");
}

static const char *name_in_prose(enum command command)
{
    return command == COMMAND_DASHBOARD ? "the dashboard" : command_infos[command].name;
}

/* Why an option's value may have spilled into the next word; NULL if it cannot have. */
static const char *spill_hint(char out[TEXT_SIZE], const struct option_info *option)
{
    if (!option || option->type == OPTION_FLAG)
        return NULL;
    if (option->type == OPTION_OPTIONAL)
        return text_copy(out, TEXT_SIZE, "a scenario is given as --demo=NAME");
    if (text_is(option->name, "load"))
        return text_copy(out, TEXT_SIZE, "--load takes names with commas between them, and no spaces");
    bool free_text = option->type == OPTION_TEXT || option->type == OPTION_LIMIT;
    return text_format(out, TEXT_SIZE, "--%s takes one word, so %s", option->name,
                       free_text ? "put a value with spaces in quotes" : "leave out any spaces");
}

int refuse_unknown_command(struct stray_word word, struct error *error)
{
    char hint[TEXT_SIZE];
    const char *name = word.text;
    for (enum command command = COMMAND_DASHBOARD + 1; command < COMMAND_COUNT; command++)
        if (is_slip_for(name, command_infos[command].name))
            return fail(error, EINVAL, "unknown command \"%s\"; did you mean %s?", name,
                        command_infos[command].name);
    if (word.after && word.after->type == OPTION_OPTIONAL)
        text_format(hint, sizeof hint, "a scenario is given as --demo=%s", name);
    else if (option_named(name))
        text_format(hint, sizeof hint, "did you mean --%s?", name);
    else if (text_is(name, "compare"))
        text_copy(hint, sizeof hint, "soaktop report compares the files that it is given");
    else if (access(name, F_OK) == 0)
        text_copy(hint, sizeof hint, "to open a file, put report or replay before its name");
    else if (!spill_hint(hint, word.after))
        text_copy(hint, sizeof hint, "see soaktop --help");
    return fail(error, EINVAL, "unknown command \"%s\"; %s", name, hint);
}

int refuse_extra_operand(struct stray_word word, enum command command, struct error *error)
{
    static const char *const hints[COMMAND_COUNT] = {
        [COMMAND_TEST] = "a command to watch goes after --",
        [COMMAND_WATCH] = "the folder is given with --dir",
        [COMMAND_EXPORT] = "export reads one file and prints it; to save the output, use >FILE",
    };
    char help[ID_SIZE], text[TEXT_SIZE];
    const char *spill = spill_hint(text, word.after), *hint = hints[command];
    if (spill && command == COMMAND_TEST && word.after->type != OPTION_OPTIONAL)
        return fail(error, EINVAL, "unexpected argument \"%s\"; %s; %s", word.text, spill, hint);
    if (spill || hint)
        return fail(error, EINVAL, "unexpected argument \"%s\"; %s", word.text, spill ? spill : hint);
    return fail(error, EINVAL, "unexpected argument \"%s\"; see %s", word.text, help_line(help, command));
}

int refuse_unknown_option(const char *name, enum command command, struct error *error)
{
    /* Until its name has been read, the command counts as the dashboard, and any option may be meant. */
    for (const struct option_info *option = option_infos; option < option_infos + option_count; option++)
        if ((command == COMMAND_DASHBOARD || option_suits(option, command)) &&
            is_slip_for(name + strspn(name, "-"), option->name))
            return fail(error, EINVAL, "unknown option %s; did you mean --%s?", name, option->name);
    char help[ID_SIZE];
    return fail(error, EINVAL, "unknown option %s; see %s", name, help_line(help, command));
}

int refuse_unsuitable_option(const struct option_info *option, enum command command, struct error *error)
{
    char hint[TEXT_SIZE] = "";
    if (text_is(option->name, "csv") && option_suits(option_named("format"), command))
        text_copy(hint, sizeof hint, "use --format csv");
    else if (text_is(option->name, "json") && option_suits(option_named("format"), command))
        text_copy(hint, sizeof hint, "use --format jsonl");
    else if ((TEST_COMMANDS >> command & 1) && option_suits(option, COMMAND_REPORT))
        text_format(hint, sizeof hint, "add --record FILE, and afterwards give --%s to soaktop report FILE",
                    option->name);
    else
        for (enum command other = 0; other < COMMAND_COUNT; other++)
            if (option_suits(option, other))
                text_append(hint, sizeof hint, "%s%s",
                            hint[0] ? ", " : "it goes with: ", name_in_prose(other));
    return fail(error, EINVAL, "--%s does not go with %s; %s", option->name, name_in_prose(command), hint);
}
