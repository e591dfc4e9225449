/* The commands and their options, once, for the command line, the settings file and --help. */
#pragma once

#include "cli/options.h"

struct command_info {
    const char *name;     /* "" for the dashboard */
    const char *operands; /* as --help shows them */
    const char *summary;
    size_t least_operands, most_operands;
    const char *formats;  /* what --format takes, separated by spaces; the first is the default */
    const char *examples; /* lines for --help */
};

enum option_type {
    OPTION_FLAG,     /* bool */
    OPTION_TEXT,     /* const char * */
    OPTION_OPTIONAL, /* const char *, only given after "=" */
    OPTION_CELSIUS,  /* double */
    OPTION_SPEED,    /* double */
    OPTION_WHOLE,    /* int64_t */
    OPTION_BYTES,    /* int64_t */
    OPTION_MEMORY,   /* struct memory_size */
    OPTION_TIME,     /* int64_t, ms */
    OPTION_DURATION, /* the same, or "settle" */
    OPTION_CPUS,     /* const char *, a kernel list */
    OPTION_LIMIT,    /* char[TEXT_SIZE], a list that each use adds to */
};

/* Where the settings file may give an option. */
enum option_setting {
    SETTING_NEVER,
    SETTING_ANYWHERE,
    SETTING_BENCH,  /* anywhere, but it describes this bench: outside a section, it leaves files of other runs
                       alone */
    SETTING_SECTION /* only in a command's section */
};

struct option_info {
    const char *name, *value_name;
    enum option_type type;
    size_t offset;     /* in struct options */
    unsigned commands; /* a bit for each enum command */
    enum option_setting setting;
    double least, most;
    const char *help;
};

enum {
    TEST_COMMANDS = 1 << COMMAND_TEST | 1 << COMMAND_BENCH | 1 << COMMAND_REVIEW,
    LIVE_COMMANDS = 1 << COMMAND_DASHBOARD | 1 << COMMAND_LOG | TEST_COMMANDS,
    FILE_COMMANDS = 1 << COMMAND_REPLAY | 1 << COMMAND_REPORT | 1 << COMMAND_EXPORT,
};

extern const struct command_info command_infos[COMMAND_COUNT];
extern const struct option_info option_infos[];
extern const size_t option_count;

/* COMMAND_COUNT or NULL if there is none of that name. */
enum command command_named(const char *name);
const struct option_info *option_named(const char *name);

/* What the option does in that command; NULL if the command does not take it. */
const char *option_help(const struct option_info *option, enum command command);

static inline bool option_suits(const struct option_info *option, enum command command)
{
    return option->commands >> command & 1;
}
