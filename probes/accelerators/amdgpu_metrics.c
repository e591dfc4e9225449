/* The layouts follow the kernel's kgd_pp_interface.h, and the bits its amdgpu_smu.h. */
#include "probes/accelerators/amdgpu_metrics.h"

#include <string.h>

#define BIT(number) (UINT64_C(1) << (number))
#define BITS(first, last) (BIT((last) + 1) - BIT(first))

/* Of indep_throttle_status. Bits 21, 33 and 46 are about the CPU cores that share a chip with the GPU. */
#define POWER_BITS ((BITS(0, 7) | BITS(16, 23)) & ~BIT(21))
#define HOTSPOT_BIT BIT(36)
#define OTHER_HEAT_BITS (BITS(32, 47) & ~(BIT(33) | HOTSPOT_BIT | BIT(46)))

/* Offsets. The driver fills a field that the chip lacks with ones. */
enum { SIZE_AT = 0, FORMAT_AT = 2, CONTENT_AT = 3, TEMPERATURES_AT = 4 };

enum { NEAR_LIMIT_MILLIDEGREES = 5000, COOL_MILLIDEGREES = 70000 };

/* Earlier versions have only bits whose meaning differs from chip to chip, and later ones lack the field. */
static const struct layout {
    uint8_t format, first_content, last_content;
    size_t status_at, temperature_count;
    size_t hotspot_at; /* 0 for none */
    int millidegrees_per_unit;
} layouts[] = {
    {1, 3, 3, .status_at = 112, .temperature_count = 6, .hotspot_at = 6, .millidegrees_per_unit = 1000},
    {2, 2, 4, .status_at = 120, .temperature_count = 2, .millidegrees_per_unit = 10},
};

static const struct layout *layout_of(const uint8_t *table)
{
    for (const struct layout *layout = layouts; layout < layouts + COUNT_OF(layouts); layout++)
        if (table[FORMAT_AT] == layout->format && table[CONTENT_AT] >= layout->first_content &&
            table[CONTENT_AT] <= layout->last_content)
            return layout;
    return NULL;
}

static uint16_t short_at(const uint8_t *field)
{
    uint16_t number;
    memcpy(&number, field, sizeof number);
    return number;
}

static value_t millidegrees_at(const uint8_t *field, const struct layout *layout)
{
    value_t units = short_at(field);
    return units == UINT16_MAX ? VALUE_ABSENT : units * layout->millidegrees_per_unit;
}

static bool is_warm(const uint8_t *table, const struct layout *layout)
{
    for (size_t i = 0; i < layout->temperature_count; i++) {
        value_t temperature = millidegrees_at(table + TEMPERATURES_AT + i * sizeof(uint16_t), layout);
        if (value_known(temperature) && temperature >= COOL_MILLIDEGREES)
            return true;
    }
    return false;
}

/* RDNA 3 and 4 cards set the hot spot's bit even when idle and cold, so its temperature must bear it out. */
static value_t hotspot_holds_back(const uint8_t *table, const struct layout *layout, value_t limit)
{
    value_t hotspot = layout->hotspot_at ? millidegrees_at(table + layout->hotspot_at, layout) : VALUE_ABSENT;
    if (!value_known(hotspot) || !value_known(limit))
        return VALUE_ABSENT;
    return hotspot >= limit - NEAR_LIMIT_MILLIDEGREES;
}

static value_t heat_of(uint64_t status, const uint8_t *table, const struct layout *layout, value_t limit)
{
    value_t hotspot = status & HOTSPOT_BIT ? hotspot_holds_back(table, layout, limit) : 0;
    if (hotspot == 1 || !(status & OTHER_HEAT_BITS))
        return hotspot;
    /* On a cool card it may be a flicker, as RDNA 2 has, or a part whose temperature the table lacks. */
    return is_warm(table, layout) ? 1 : VALUE_ABSENT;
}

struct amdgpu_limits amdgpu_limits_of(const uint8_t *table, size_t length, value_t hotspot_limit)
{
    struct amdgpu_limits unknown = {VALUE_ABSENT, VALUE_ABSENT};
    if (length < TEMPERATURES_AT)
        return unknown;
    const struct layout *layout = layout_of(table);
    unknown.other_version = !layout;
    uint64_t status;
    if (!layout || length < layout->status_at + sizeof status ||
        short_at(table + SIZE_AT) < layout->status_at + sizeof status)
        return unknown;
    memcpy(&status, table + layout->status_at, sizeof status);
    if (status == UINT64_MAX)
        return unknown;
    return (struct amdgpu_limits){heat_of(status, table, layout, hotspot_limit), (status & POWER_BITS) != 0};
}
