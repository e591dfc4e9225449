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
