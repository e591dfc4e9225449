#include "topics/order.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A root hub "usb2" sorts as "2", ahead of "2-1", "2-1.4" and "2-10". */
static const char *place_of(const char *port)
{
    return text_starts(port, "usb") ? port + strlen("usb") : port;
}

static int by_place(const void *one, const void *other)
{
    return strverscmp(place_of(*(const char *const *)one), place_of(*(const char *const *)other));
}

const char **usb_ports_in_order(const struct model *model)
{
    const char **ports = must_alloc(model->fact_count + 1, sizeof *ports);
    size_t count = 0;
    for_each_fact (name, model, FACT_USB_NAME)
        ports[count++] = name->instance;
    qsort(ports, count, sizeof *ports, by_place);
    return ports;
}

int usb_depth(const char *port)
{
    int depth = 0;
    for (; *port; port++)
        depth += *port == '-' || *port == '.';
    return depth;
}

bool leads_pair(const struct model *model, const struct series *series, enum role first, enum role second)
{
    return series->role == first ||
           (series->role == second && model_find(model, first, series->instance) < 0);
}
