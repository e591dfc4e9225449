#include "cli/load_names.h"

#include <errno.h>

#include "base/text.h"
#include "loads/kinds.h"

static bool users_own(const struct options *options, const char *name)
{
    for (size_t i = 0; i < options->user_load_count; i++)
        if (text_is(options->user_loads[i].name, name))
            return true;
    return false;
}

bool load_name_is_taken(const struct options *options, const char *name)
{
    for (enum load_kind kind = 0; kind < LOAD_KIND_COUNT; kind++)
        if (text_is(load_type_of(kind)->name, name) && !load_type_of(kind)->yields &&
            !load_type_of(kind)->score_phase)
            return true;
    return users_own(options, name);
}

size_t load_names_catalogue(const struct options *options, struct load_spec specs[MAX_LOAD_NAMES])
{
    size_t count = 0;
    for (enum load_kind kind = 0; kind < LOAD_KIND_COUNT; kind++) {
        const struct load_type *type = load_type_of(kind);
        if (type->name && !type->score_phase && !users_own(options, type->name))
            specs[count++] = (struct load_spec){kind, type->name, .dir = options->disk_dir,
                                                .file_bytes = options->disk_bytes, .memory = options->memory};
    }
    for (size_t i = 0; i < options->user_load_count; i++)
        specs[count++] = (struct load_spec){LOAD_SHELL, options->user_loads[i].name,
                                            .shell = options->user_loads[i].command};
    return count;
}

int load_names_check(const struct options *options, const char *list, struct error *error)
{
    struct load_spec specs[MAX_LOAD_NAMES];
    char known[TEXT_SIZE] = "", listed[ID_SIZE];
    for (size_t i = 0, count = load_names_catalogue(options, specs); i < count; i++)
        text_append(known, sizeof known, "%s%s", i ? ", " : "", specs[i].name);
    while (list) {
        const char *name = load_list_next(&list, listed);
        if (!load_listed(known, name))
            return fail(error, EINVAL, "there is no load \"%s\"; there are: %s", name, known);
    }
    return 0;
}
