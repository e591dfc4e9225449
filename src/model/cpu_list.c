#include "model/cpu_list.h"

#include <stdlib.h>
#include <string.h>

int cpu_list_parse(struct cpu_list *list, const char *text)
{
    list->count = 0;
    while (text && *text >= '0' && *text <= '9') {
        char *end;
        long first = strtol(text, &end, 10);
        long last = *end == '-' ? strtol(end + 1, &end, 10) : first;
        for (long cpu = first; cpu <= last && cpu < MAX_CPUS && list->count < MAX_CPUS; cpu++)
            list->numbers[list->count++] = (uint16_t)cpu;
        text = end + strspn(end, ", ");
    }
    return list->count;
}

bool cpu_list_is_valid(const char *text)
{
    bool seen[MAX_CPUS] = {false};
    do {
        char *end;
        if (*text < '0' || *text > '9')
            return false;
        long first = strtol(text, &end, 10), last = first;
        if (*end == '-' && end[1] >= '0' && end[1] <= '9')
            last = strtol(end + 1, &end, 10);
        if (last < first || last >= MAX_CPUS)
            return false;
        for (long cpu = first; cpu <= last; cpu++) {
            if (seen[cpu])
                return false;
            seen[cpu] = true;
        }
        text = end + strspn(end, ", ");
    } while (*text);
    return true;
}

bool cpu_list_has(const struct cpu_list *list, int cpu)
{
    for (int i = 0; i < list->count; i++)
        if (list->numbers[i] == cpu)
            return true;
    return false;
}
