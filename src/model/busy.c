#include "model/busy.h"

#include <string.h>

#include "base/text.h"

enum { MOST_NAMED = 3, NAMED_WITHIN = 10 /* times less than the busiest */ };

static void insert(struct busy_program *list, size_t count, struct busy_program program)
{
    for (; count > 0 && list[count - 1].cpu_percent < program.cpu_percent; count--)
        list[count] = list[count - 1];
    list[count] = program;
}

size_t busy_programs(const struct model *model, struct busy_program out[BUSY_SLOTS])
{
    size_t count = 0;
    for_each_series (slot, model, ROLE_PROCESS_CPU) {
        double percent = model_number_of(model, slot);
        const char *name = percent > 0 ? model_fact(model, FACT_PROCESS_NAME, slot->instance) : NULL;
        if (name && count < BUSY_SLOTS)
            insert(out, count++, (struct busy_program){name, percent});
    }
    return count;
}

char *busy_words(const struct model *model, char out[BUSY_TEXT])
{
    struct busy_program programs[BUSY_SLOTS + 1];
    size_t count = busy_programs(model, programs);
    double own_percent = model_number(model, ROLE_PROCESS_OWN, NULL);
    char load[2 * LOAD_NAME_SIZE] = "the loads";
    if (model->load_count == 1)
        text_format(load, sizeof load, "the %s load", model->loads[0].name);
    if (model->load_count && own_percent >= BUSY_LEAST_PERCENT)
        insert(programs, count++, (struct busy_program){load, own_percent});

    out[0] = '\0';
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        char part[BUSY_TEXT];
        text_format(part, sizeof part, i ? ", %.48s %.0f %%" : "%.48s had %.0f %% of a CPU", programs[i].name,
                    programs[i].cpu_percent);
        if (programs[i].cpu_percent * NAMED_WITHIN >= programs[0].cpu_percent &&
            strlen(out) + strlen(part) < BUSY_TEXT)
            text_append(out, BUSY_TEXT, "%s", part);
    }
    return text_clean(out);
}
