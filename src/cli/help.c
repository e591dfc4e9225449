#include "cli/help.h"

#include "base/text.h"
#include "cli/option_table.h"

static void print_commands(void)
{
    puts("Does this board hold its speed under load, and if not, is it heat or power?\n\nCommands:");
    for (enum command command = 0; command < COMMAND_COUNT; command++) {
        const struct command_info *info = &command_infos[command];
        char usage[ID_SIZE];
        text_format(usage, sizeof usage, "%s %s", info->name[0] ? info->name : "(none)", info->operands);
        printf("  %-21s %s\n", usage, info->summary);
    }
}

static void print_option(const struct option_info *option, enum command command)
{
    const char *help = option_help(option, command);
    char usage[ID_SIZE];
    if (!help)
        return;
    text_format(usage, sizeof usage, "--%s", option->name);
    if (option->value_name)
        text_append(usage, sizeof usage, option->type == OPTION_OPTIONAL ? "[=%s]" : " %s",
                    option->value_name);
    printf("  %-21s %s\n", usage, help);
}

static void print_exit_statuses(enum command command)
{
    bool tests = TEST_COMMANDS >> command & 1, reports = command == COMMAND_REPORT;
    const char *when = reports ? "with --check or --limit: " : "";
    printf("Exit status%s:\n", command == COMMAND_DASHBOARD ? " of the dashboard" : "");
    printf("  0  %s\n", tests     ? "passed"
                        : reports ? "done; with --check or --limit, every run passed"
                                  : "done");
    if (tests || reports)
        printf("  1  %sa check failed\n", when);
    puts("  2  wrong usage, or an unusable input or output");
    if (tests || reports)
        printf("  3  %sno check failed, but one could not tell\n", when);
}

void help_print(enum command command)
{
    const struct command_info *info = &command_infos[command];
    if (command == COMMAND_DASHBOARD) {
        puts("Usage: soaktop [COMMAND] [OPTION...]\n");
        print_commands();
        puts("\nOptions of the dashboard (for the others: soaktop COMMAND --help):");
    } else {
        printf("Usage: soaktop %s [OPTION...]%s%s\n\nGives %s.\n\nOptions:\n", info->name,
               info->operands[0] ? " " : "", info->operands, info->summary);
    }
    for (size_t i = 0; i < option_count; i++)
        print_option(&option_infos[i], command);
    if (command == COMMAND_LOG)
        puts("\nlog runs a load only at a press of --gpio-button. soaktop test runs one at once.");
    if (LIVE_COMMANDS >> command & 1)
        puts("\nT is a time: 90, 0.5, 250ms, 90s, 10m or 2h.");
    printf("\nExamples:\n%s\n", info->examples);
    print_exit_statuses(command);
    puts("\nThe manual is soaktop(1).");
}
