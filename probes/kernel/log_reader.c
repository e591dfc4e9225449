#include "probes/kernel/log_reader.h"

#include <stdlib.h>
#include <string.h>

#include "model/value.h"

enum { FIRST_USER_PRIORITY = 8 };

static bool take_field(char **at, int64_t *number)
{
    if (**at < '0' || **at > '9')
        return false;
    *number = strtoll(*at, at, 10);
    return *(*at)++ == ',' && *number <= VALUE_LIMIT;
}

/* "PRIORITY,SEQUENCE,MICROSECONDS,FLAGS;text". The lines that follow a record start with a space. */
static void take_line(struct log_reader *reader)
{
    char *at = reader->line;
    int64_t priority, sequence, boot_us;
    if (!take_field(&at, &priority) || !take_field(&at, &sequence) || !take_field(&at, &boot_us) ||
        !(at = strchr(at, ';')))
        return;
    int64_t expected = reader->next_sequence;
    reader->next_sequence = sequence + 1;
    reader->take(reader->context,
                 &(struct log_record){at + 1, boot_us,
                                      expected && sequence > expected ? sequence - expected : 0,
                                      priority < FIRST_USER_PRIORITY});
}

void log_reader_feed(struct log_reader *reader, const char *bytes, size_t count)
{
    while (count) {
        const char *end = memchr(bytes, '\n', count);
        size_t length = end ? (size_t)(end - bytes) : count, room = sizeof reader->line - 1 - reader->length;
        size_t kept = length < room ? length : room;
        memcpy(reader->line + reader->length, bytes, kept);
        reader->length += kept;
        if (!end)
            return;
        reader->line[reader->length] = '\0';
        reader->length = 0;
        take_line(reader);
        bytes += length + 1;
        count -= length + 1;
    }
}
