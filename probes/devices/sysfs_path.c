#include "probes/devices/sysfs_path.h"

#include <string.h>

#include "base/text.h"

static const char digits[] = "0123456789", hex_digits[] = "0123456789abcdef";

/* Steps over a run of `characters` and the `separator` after it. Passes NULL on, and gives it on a mismatch.
 */
static const char *skip_field(const char *text, const char *characters, char separator)
{
    size_t length = text ? strspn(text, characters) : 0;
    return length && text[length] == separator ? text + length + 1 : NULL;
}

bool is_pci_address(const char *part)
{
    const char *slot = skip_field(skip_field(part, hex_digits, ':'), hex_digits, ':');
    return skip_field(skip_field(slot, hex_digits, '.'), digits, '\0');
}

bool is_usb_port(const char *part)
{
    return skip_field(skip_field(part, digits, '-'), ".0123456789", '\0');
}

bool is_numbered(const char *part, const char *prefix)
{
    return text_starts(part, prefix) && skip_field(part + strlen(prefix), digits, '\0');
}

bool path_find_last(const char *path, path_test_fn *test, char out[DEVICE_NAME_SIZE])
{
    out[0] = '\0';
    while (*path) {
        size_t length = strcspn(path, "/");
        char part[DEVICE_NAME_SIZE];
        if (length < sizeof part && test(text_copy(part, length + 1, path)))
            text_copy(out, DEVICE_NAME_SIZE, part);
        path += length + (path[length] == '/');
    }
    return out[0];
}
