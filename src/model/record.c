#include "model/record.h"

#include <string.h>

size_t record_strings(struct record *record, const char **strings[RECORD_STRINGS])
{
    size_t count = 0;
    if (record->type == RECORD_SERIES) {
        strings[count++] = &record->series.id;
        strings[count++] = &record->series.instance;
        strings[count++] = &record->series.label;
        strings[count++] = &record->series.unit;
    } else if (record->type == RECORD_FACT) {
        strings[count++] = &record->fact.key;
        strings[count++] = &record->fact.instance;
        strings[count++] = &record->fact.value;
    } else if (record->type == RECORD_EVENT) {
        strings[count++] = &record->event.subject;
        strings[count++] = &record->event.text;
    }
    return count;
}

char *record_own_strings(struct record *record)
{
    const char **strings[RECORD_STRINGS];
    size_t count = record_strings(record, strings), size = 1;
    for (size_t i = 0; i < count; i++)
        size += strlen(*strings[i]) + 1;
    char *block = must_alloc(size, 1), *next = block;
    for (size_t i = 0; i < count; i++) {
        char *copy = next;
        next = stpcpy(copy, *strings[i]) + 1;
        *strings[i] = copy;
    }
    return block;
}
