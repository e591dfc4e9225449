#include "probes/device_tree.h"

#include <string.h>

#include "base/text.h"

enum { PROPERTY_SIZE = 512 };

static ssize_t read_property(struct sysroot *root, char out[PROPERTY_SIZE], const char *property)
{
    ssize_t length = sysroot_read(root, out, PROPERTY_SIZE, "/proc/device-tree/%s", property);
    return length >= 0 ? length
                       : sysroot_read(root, out, PROPERTY_SIZE, "/sys/firmware/devicetree/base/%s", property);
}

bool device_tree_text(struct sysroot *root, char *out, size_t size, const char *property)
{
    char text[PROPERTY_SIZE];
    read_property(root, text, property);
    return text_copy(out, size, text_trim(text))[0];
}

int device_tree_words(struct sysroot *root, uint32_t *words, size_t most, const char *property)
{
    char bytes[PROPERTY_SIZE];
    ssize_t length = read_property(root, bytes, property);
    if (length < 0)
        return -1;
    size_t count = (size_t)length / 4 < most ? (size_t)length / 4 : most;
    for (size_t i = 0; i < count; i++) {
        const unsigned char *word = (const unsigned char *)bytes + 4 * i;
        words[i] = (uint32_t)word[0] << 24 | (uint32_t)word[1] << 16 | (uint32_t)word[2] << 8 | word[3];
    }
    return (int)count;
}

bool device_tree_compatible(struct sysroot *root, char *out, size_t size, const char *prefix)
{
    char list[PROPERTY_SIZE];
    ssize_t length = read_property(root, list, "compatible");
    out[0] = '\0';
    for (ssize_t at = 0; at < length; at += (ssize_t)strlen(list + at) + 1)
        if (text_starts(list + at, prefix))
            text_copy(out, size, list + at + strlen(prefix));
    return out[0];
}
