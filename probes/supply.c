/* What a Pi 5's firmware learned about the power supply at boot. None of it is a measurement. */
#include <byteswap.h>

#include "base/text.h"
#include "probes/device_tree.h"
#include "probes/probes.h"

enum { MAX_OFFERS = 16 };

static void say_switch(struct sysroot *root, struct stream *stream, enum fact_kind kind, const char *property)
{
    uint32_t word;
    if (device_tree_words(root, &word, 1, property) == 1)
        stream_fact(stream, kind, NULL, "%s", word ? "yes" : "no");
}

static void say_last_reset(struct sysroot *root, struct stream *stream)
{
    static const char *const causes[] = {"over-voltage", "under-voltage", "over-temperature", "enable signal",
                                         "watchdog"};
    uint32_t bits;
    if (device_tree_words(root, &bits, 1, "chosen/power/power_reset") != 1)
        return;
    char list[TEXT_SIZE] = "";
    for (size_t bit = 0; bit < COUNT_OF(causes); bit++)
        if (bits >> bit & 1)
            text_append(list, sizeof list, ", %s", causes[bit]);
    stream_fact(stream, FACT_SUPPLY_LAST_RESET, NULL, "%s", list[0] ? list + 2 : bits ? "unknown" : "none");
}

static bool is_fixed_5v(uint32_t offer)
{
    return offer >> 30 == 0 && (offer >> 10 & 0x3ff) == 100;
}

/* A power data object, as the USB Power Delivery specification lays it out. */
static void describe_offer(char list[TEXT_SIZE], uint32_t offer)
{
    enum { FIXED, BATTERY, VARIABLE };
    double low = (offer >> 10 & 0x3ff) / 20.0, high = (offer >> 20 & 0x3ff) / 20.0, amount = offer & 0x3ff;
    if (offer >> 30 == FIXED)
        text_append(list, TEXT_SIZE, ", %g V %g A", low, amount / 100);
    else if (offer >> 30 == BATTERY)
        text_append(list, TEXT_SIZE, ", %g-%g V %g W", low, high, amount / 4);
    else if (offer >> 30 == VARIABLE)
        text_append(list, TEXT_SIZE, ", %g-%g V %g A", low, high, amount / 100);
    else if ((offer >> 28 & 3) == 0) /* programmable */
        text_append(list, TEXT_SIZE, ", %g-%g V %g A", (offer >> 8 & 0xff) / 10.0,
                    (offer >> 17 & 0xff) / 10.0, (offer & 0x7f) / 20.0);
}

static void say_offers(struct sysroot *root, struct stream *stream)
{
    uint32_t offers[MAX_OFFERS];
    int count = device_tree_words(root, offers, MAX_OFFERS, "chosen/power/usbpd_power_data_objects"),
        first = 0;
    while (first < count && !offers[first])
        first++;
    if (first >= count) {
        stream_fact(stream, FACT_SUPPLY_OFFERS, NULL, "%s", count < 0 ? "" : "none");
        return;
    }
    /* Every supply offers 5 V first, which settles the byte order. */
    bool swapped = !is_fixed_5v(offers[first]);
    if (swapped && !is_fixed_5v(bswap_32(offers[first])))
        return;
    char list[TEXT_SIZE] = "";
    for (int i = first; i < count; i++)
        if (offers[i])
            describe_offer(list, swapped ? bswap_32(offers[i]) : offers[i]);
    stream_fact(stream, FACT_SUPPLY_OFFERS, NULL, "%s", list + 2);
}

static void *open_supply(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    uint32_t milliamps;
    if (device_tree_words(root, &milliamps, 1, "chosen/power/max_current") == 1 && milliamps)
        stream_fact(stream, FACT_SUPPLY_MAX_MA, NULL, "%u", milliamps);
    say_offers(root, stream);
    say_switch(root, stream, FACT_SUPPLY_USB_HIGH_LIMIT, "chosen/power/usb_max_current_enable");
    say_switch(root, stream, FACT_SUPPLY_USB_BOOT_OVER_CURRENT, "chosen/power/usb_over_current_detected");
    say_last_reset(root, stream);
    return NULL;
}

const struct probe supply_probe = {.name = "supply", .open = open_supply};
