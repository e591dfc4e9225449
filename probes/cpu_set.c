#include "probes/cpu_set.h"

#include <string.h>

#include "base/text.h"

bool cpu_set_add_list(struct cpu_set *set, const char *text)
{
    struct cpu_list list;
    cpu_list_parse(&list, text);
    for (int i = 0; i < list.count; i++)
        cpu_set_add(set, list.numbers[i]);
    return list.count > 0;
}

int cpu_set_first(const struct cpu_set *set)
{
    for (int cpu = 0; cpu < MAX_CPUS; cpu++)
        if (cpu_set_has(set, cpu))
            return cpu;
    return -1;
}

bool cpu_set_equals(const struct cpu_set *set, const struct cpu_set *other)
{
    return memcmp(set->words, other->words, sizeof set->words) == 0;
}

bool cpu_set_overlaps(const struct cpu_set *set, const struct cpu_set *other)
{
    for (size_t i = 0; i < COUNT_OF(set->words); i++)
        if (set->words[i] & other->words[i])
            return true;
    return false;
}

char *cpu_set_text(const struct cpu_set *set, char out[TEXT_SIZE])
{
    out[0] = '\0';
    for (int cpu = 0; cpu < MAX_CPUS; cpu++) {
        if (!cpu_set_has(set, cpu))
            continue;
        int first = cpu;
        while (cpu + 1 < MAX_CPUS && cpu_set_has(set, cpu + 1))
            cpu++;
        text_append(out, TEXT_SIZE, "%s%d", out[0] ? "," : "", first);
        if (cpu > first)
            text_append(out, TEXT_SIZE, "-%d", cpu);
    }
    return out;
}
