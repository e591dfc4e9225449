#include "probes/devices/debounce.h"

bool debounce_level(struct debouncer *button, bool high, int64_t t_ms)
{
    bool settles = button->high != button->settled_high && t_ms - button->changed_ms >= DEBOUNCE_MS;
    if (settles)
        button->settled_high = button->high;
    if (high != button->high) {
        button->high = high;
        button->changed_ms = t_ms;
    }
    return settles && !button->settled_high;
}
