#include "reports/addresses.h"

#include <ctype.h>
#include <string.h>

#include "base/common.h"

enum { DIGITS = 32, LETTERS = 26 };

struct seen {
    char digits[LETTERS][DIGITS];
    size_t count;
};

/* '#' stands for a hex digit. */
static bool has_shape(const char *text, const char *shape, char digits[DIGITS])
{
    size_t count = 0;
    for (; *shape; shape++, text++) {
        if (*shape == '#' ? !isxdigit((unsigned char)*text) : *text != *shape)
            return false;
        if (*shape == '#')
            digits[count++] = *text;
    }
    memset(digits + count, 0, DIGITS - count);
    return true;
}

static char letter_of(struct seen *seen, const char digits[DIGITS])
{
    size_t at = 0;
    while (at < seen->count && memcmp(seen->digits[at], digits, DIGITS) != 0)
        at++;
    if (at == LETTERS)
        return 'x';
    if (at == seen->count)
        memcpy(seen->digits[seen->count++], digits, DIGITS);
    return (char)('A' + at);
}

/* A NAS may mount a disk under its model and serial number: dev-disk-by-id-ata-MODEL_SERIAL-part1. */
static void mask_disk_ids(char *text, struct seen *seen)
{
    for (char *id = text; (id = strstr(id, "by-id-"));) {
        id += strlen("by-id-");
        size_t length = 0;
        while (isalnum((unsigned char)id[length]) || id[length] == '_' || id[length] == '-' ||
               (id[length] == '\\' && id[length + 1] == '_')) /* as Markdown writes it */
            length++;
        if (!length)
            continue;
        char ending[DIGITS] = {0};
        size_t kept = length < DIGITS ? length : DIGITS;
        memcpy(ending, id + length - kept, kept);
        memset(id, 'x', length);
        id[length - 1] = letter_of(seen, ending);
    }
}

void addresses_mask(char *text)
{
    static const char *const shapes[] = {
        "enx############",
        "wlx############",
        "wwx############",
        "##:##:##:##:##:##",
        "########-####-####-####-############", /* a disk with no label is mounted under its UUID, */
        "########-####-####",                   /* which a long name may have cut short, */
        "/####-####",                           /* or under the serial number of FAT */
        "/################",                    /* or NTFS */
        "uuid-####-####",
        "uuid-################",
    };
    struct seen seen = {.count = 0};
    char digits[DIGITS];
    mask_disk_ids(text, &seen);
    for (char *at = text; *at; at++) {
        for (size_t i = 0; i < COUNT_OF(shapes); i++) {
            if (!has_shape(at, shapes[i], digits))
                continue;
            size_t length = strlen(shapes[i]);
            for (size_t place = 0; place < length; place++)
                if (shapes[i][place] == '#')
                    at[place] = 'x';
            at[length - 1] = letter_of(&seen, digits);
        }
    }
}
