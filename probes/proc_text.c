#include "probes/proc_text.h"

#include <string.h>

#include "base/text.h"

const char *proc_next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end && end[1] ? end + 1 : NULL;
}

const char *proc_field(const char *text, const char *name)
{
    size_t length = strlen(name);
    for (const char *line = text; line; line = proc_next_line(line)) {
        if (line[0] != name[0] || strncmp(line, name, length) != 0)
            continue;
        const char *colon = line + length + strspn(line + length, " \t");
        if (*colon == ':')
            return colon + 1 + strspn(colon + 1, " \t");
    }
    return NULL;
}

bool proc_field_text(char *out, size_t size, const char *text, const char *name)
{
    const char *value = proc_field(text, name);
    text_format(out, size, "%.*s", value ? (int)strcspn(value, "\n") : 0, value ? value : "");
    return text_trim(out)[0];
}
