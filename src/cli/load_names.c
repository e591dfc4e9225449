#include "cli/load_names.h"

#include <errno.h>
#include <string.h>

#include "base/text.h"

static const struct load_spec built_in[] = {
    {LOAD_YES, "yes"},       {LOAD_STRESS, "stress"}, {LOAD_BURN, "burn"},
    {LOAD_MEMORY, "memory"}, {LOAD_DISK, "disk"},
};

_Static_assert(COUNT_OF(built_in) + MAX_USER_LOADS < MAX_LOADS, "a watched command needs a place too");

size_t load_names_catalogue(const struct options *options, struct load_spec specs[MAX_LOADS])
{
    size_t count = 0;
    for (; count < COUNT_OF(built_in); count++) {
        specs[count] = built_in[count];
        specs[count].dir = options->disk_dir;
        specs[count].file_bytes = options->disk_bytes;
    }
    for (size_t i = 0; i < options->user_load_count; i++)
        specs[count++] = (struct load_spec){LOAD_SHELL, options->user_loads[i].name,
                                            .shell = options->user_loads[i].command};
    return count;
}

/* Takes the next name off a list; *list becomes NULL after the last. */
static const char *next_name(const char **list, char name[ID_SIZE])
{
    size_t length = strcspn(*list, ",");
    text_format(name, ID_SIZE, "%.*s", (int)length, *list);
    *list = (*list)[length] ? *list + length + 1 : NULL;
    return text_trim(name);
}

bool load_names_include(const char *list, const char *name)
{
    char listed[ID_SIZE];
    while (list)
        if (text_is(next_name(&list, listed), name))
            return true;
    return false;
}

int load_names_check(const struct options *options, const char *list, struct error *error)
{
    struct load_spec specs[MAX_LOADS];
    char known[TEXT_SIZE] = "", listed[ID_SIZE];
    for (size_t i = 0, count = load_names_catalogue(options, specs); i < count; i++)
        text_append(known, sizeof known, "%s%s", i ? ", " : "", specs[i].name);
    while (list) {
        const char *name = next_name(&list, listed);
        if (!load_names_include(known, name))
            return fail(error, EINVAL, "there is no load \"%s\"; there are: %s", name, known);
    }
    return 0;
}
