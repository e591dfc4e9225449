#include "probes/device_class.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct listed_device {
    struct listed_device *next;
    struct device device;
    uint32_t place; /* a hash of where its link leads: the kernel reuses numbers */
    bool present;
};

char *device_name_tidy(char *name)
{
    for (char *c = name; *c; c++) {
        bool letter = (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z');
        if (!letter && !strchr("0123456789_.:-", *c))
            *c = '-';
    }
    return name;
}

bool device_is_phantom_battery(struct sysroot *root, const struct device *device)
{
    return text_is(device->name, "test_battery") ||
           sysroot_number(root, "/sys/class/power_supply/%s/present", device->name) == 0 ||
           sysroot_number(root, "%s/device/present", device->path) == 0;
}

static bool name_is_taken(const struct device_list *list, const char *name)
{
    for (const struct listed_device *known = list->first; known; known = known->next)
        if (text_is(known->device.name, name))
            return true;
    return false;
}

static void identify(const struct device_list *list, struct sysroot *root, struct device *device)
{
    const struct device_class *device_class = list->device_class;
    if (!sysroot_text(root, device->driver, sizeof device->driver, "%s/%s", device->path,
                      device_class->driver_file))
        text_copy(device->driver, sizeof device->driver, file_name(device->path));
    text_copy(device->name, sizeof device->name, device->driver);
    if (device_class->rename)
        device_class->rename(root, device);

    char base[CHIP_NAME_SIZE - 8];
    text_copy(device->name, sizeof device->name,
              device_name_tidy(text_copy(base, sizeof base, device->name)));
    for (int twin = 2; name_is_taken(list, device->name); twin++)
        text_format(device->name, sizeof device->name, "%s-%d", base, twin);
}

/* Marks the known devices that are still there, and returns the others that are, in order. */
static struct listed_device *take_roll(struct device_list *list, struct sysroot *root)
{
    const struct device_class *device_class = list->device_class;
    struct listed_device *fresh = NULL, **end = &fresh;
    for (struct listed_device *known = list->first; known; known = known->next)
        known->present = false;

    struct names entries = sysroot_list(root, device_class->prefix, "%s", device_class->folder);
    list->too_many = entries.count > MAX_DEVICES;
    for (size_t i = 0; i < entries.count && i < MAX_DEVICES; i++) {
        struct listed_device seen = {.present = true}, *known = list->first;
        char place[KERNEL_PATH_SIZE];
        text_format(seen.device.path, sizeof seen.device.path, "%s/%s", device_class->folder,
                    entries.items[i]);
        if (!sysroot_resolve(root, place, "%s", seen.device.path))
            continue;
        seen.place = text_hash(place);
        while (known && (known->place != seen.place || !text_is(known->device.path, seen.device.path)))
            known = known->next;
        if (known) {
            known->present = true;
            continue;
        }
        *end = must_alloc(1, sizeof seen);
        **end = seen;
        end = &(*end)->next;
    }
    names_free(&entries);
    return fresh;
}

void device_list_update(struct device_list *list, struct sysroot *root, device_changed *changed,
                        void *context)
{
    struct listed_device *fresh = take_roll(list, root);
    for (struct listed_device **link = &list->first; fresh && *link;) {
        struct listed_device *known = *link;
        if (known->present) {
            link = &known->next;
            continue;
        }
        changed(context, list->device_class, &known->device, false);
        *link = known->next;
        free(known);
    }
    while (fresh) {
        struct listed_device *added = fresh;
        fresh = added->next;
        identify(list, root, &added->device);
        added->next = list->first;
        list->first = added;
        changed(context, list->device_class, &added->device, true);
    }
}

void device_list_free(struct device_list *list)
{
    while (list->first) {
        struct listed_device *next = list->first->next;
        free(list->first);
        list->first = next;
    }
}
