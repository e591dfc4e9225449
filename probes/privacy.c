#include "probes/privacy.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { PCI_HEADER_BYTES = 64 };

static bool starts_with_mac(const char *text)
{
    for (const char *shape = "xx:xx:xx:xx:xx:xx"; *shape; shape++, text++)
        if (*shape == 'x' ? !isxdigit((unsigned char)*text) : *text != ':')
            return false;
    return true;
}

void privacy_mask_addresses(char *text)
{
    static const char mask[] = "xx:xx:xx:xx:xx:xx";
    for (; *text; text++)
        if (starts_with_mac(text))
            memmove(text, mask, sizeof mask - 1);
}

bool privacy_hides(const char *path)
{
    static const char *const files[] = {"cid", "wwid",     "eui",      "nguid",   "address",  "subsysnqn",
                                        "vpd", "vpd_pg80", "vpd_pg83", "cmdline", "bootargs", "rpi-duid"};
    const char *name = file_name(path);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (text_is(name, files[i]))
            return true;
    for (const char *at = path; *at; at++)
        if (starts_with_mac(at))
            return true;
    /* A mouse's battery is named after its serial number. */
    return strstr(path, "power_supply/hid-") != NULL;
}

static void drop_lines(struct buffer *content, const char *prefix)
{
    for (char *line = content->data; line && *line;) {
        char *next = strchrnul(line, '\n');
        next += *next == '\n';
        if (text_starts(line, prefix))
            memmove(line, next, strlen(next) + 1);
        else
            line = next;
    }
    content->length = content->data ? strlen(content->data) : 0;
}

void privacy_scrub(const char *path, struct buffer *content)
{
    const char *name = file_name(path);
    if (strstr(name, "serial") || strstr(name, "uuid"))
        buffer_clear(content);
    else if (text_is(name, "cpuinfo"))
        drop_lines(content, "Serial");
    else if (text_is(name, "config") && content->length > PCI_HEADER_BYTES) /* a capability holds one */
        content->length = PCI_HEADER_BYTES;
}
