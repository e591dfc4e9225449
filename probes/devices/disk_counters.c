#include "probes/devices/disk_counters.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { LEAST_COLUMNS = 11 };

static const struct {
    int column;
    double unit;        /* turns a count per millisecond into the rate */
    double most_per_ms; /* a wrap that needs more than this was a reset */
} counter_infos[DISK_COUNTER_COUNT] = {
    [SECTORS_READ] = {2, 512 / 1e3, 40000},
    [SECTORS_WRITTEN] = {6, 512 / 1e3, 40000},
    [READS] = {0, 1000, 5000},
    [WRITES] = {4, 1000, 5000},
    [BUSY_MS] = {9, 100, 10},
};

bool disk_counters_parse(const char *columns, struct disk_counters *counters)
{
    uint64_t numbers[LEAST_COLUMNS];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        columns += strspn(columns, " \t");
        if (!isdigit((unsigned char)*columns))
            return false;
        char *end;
        numbers[i] = strtoull(columns, &end, 10);
        columns = end;
    }
    for (size_t i = 0; i < DISK_COUNTER_COUNT; i++)
        counters->count[i] = numbers[counter_infos[i].column];
    return true;
}

const char *diskstats_next_row(const char **text, char name[DEVICE_NAME_SIZE])
{
    if (!*text || !**text)
        return NULL;
    const char *start = *text + strspn(*text, " \t0123456789");
    size_t length = strcspn(start, " \t\n");
    text_copy(name, length < DEVICE_NAME_SIZE ? length + 1 : 1, start);
    const char *end = strchr(start, '\n');
    *text = end ? end + 1 : NULL;
    return start + length;
}

bool disk_rates(const struct disk_counters *before, const struct disk_counters *after, int64_t elapsed_ms,
                double rates[DISK_COUNTER_COUNT])
{
    for (size_t i = 0; i < DISK_COUNTER_COUNT; i++) {
        uint64_t rise = after->count[i] - before->count[i];
        if (after->count[i] < before->count[i]) {
            /* Times wrap at 32 bits everywhere, and on a 32-bit kernel so do the others. */
            rise &= UINT32_MAX;
            if (before->count[i] > UINT32_MAX ||
                (double)rise > counter_infos[i].most_per_ms * (double)elapsed_ms)
                return false;
        }
        rates[i] = (double)rise * counter_infos[i].unit / (double)elapsed_ms;
    }
    rates[BUSY_MS] = fmin(rates[BUSY_MS], 100);
    return true;
}
