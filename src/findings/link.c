#include "findings/link.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* Addresses of one device differ only after the dot. */
static bool same_device(const char *address, const char *other)
{
    return strncmp(address, other, strcspn(address, ".") + 1) == 0;
}

/* A graphics card's audio and USB functions slow down with it. */
static bool is_part_of_display(const struct model *model, const char *address)
{
    for_each_fact (kind, model, FACT_PCIE_KIND)
        if (text_is(kind->value, "display") && same_device(address, kind->instance))
            return true;
    return false;
}

static double lesser(double one, double other)
{
    return isnan(one) || isnan(other) ? NAN : fmin(one, other);
}

/* A link may run above what an end claims: a Pi 5's port still says Gen2 when it is forced to Gen3. */
static enum link_state state_of(const struct link *link, bool is_display)
{
    if (!(link->now.gen >= 1 && link->now.width >= 1))
        return LINK_DOWN;
    /* An idle GPU may shed lanes too, but never keeps its speed while it does. */
    if (link->now.gen < link->expected.gen)
        return is_display ? LINK_RESTING : LINK_DEGRADED;
    if (link->now.width < link->expected.width)
        return LINK_DEGRADED;
    if (link->now.gen >= link->device.gen && link->now.width >= link->device.width)
        return LINK_FULL;
    return isnan(link->expected.gen) || isnan(link->expected.width) ? LINK_UNJUDGED : LINK_PORT_LIMITED;
}

struct link link_judge(const struct model *model, const char *address)
{
    struct link link = {
        .now = {model_number(model, ROLE_PCIE_GEN, address), model_number(model, ROLE_PCIE_WIDTH, address)},
        .device = {model_fact_number(model, FACT_PCIE_MAX_GEN, address),
                   model_fact_number(model, FACT_PCIE_MAX_WIDTH, address)},
        .port = {model_fact_number(model, FACT_PCIE_PORT_MAX_GEN, address),
                 model_fact_number(model, FACT_PCIE_PORT_MAX_WIDTH, address)},
    };
    link.expected =
        (struct lanes){lesser(link.device.gen, link.port.gen), lesser(link.device.width, link.port.width)};
    link.state = state_of(&link, is_part_of_display(model, address));
    return link;
}

double link_errors(const struct model *model, const char *address)
{
    double device = model_number(model, ROLE_PCIE_ERRORS, address);
    double port = model_number(model, ROLE_PCIE_PORT_ERRORS, address);
    return isnan(device) ? port : isnan(port) ? device : device + port;
}

bool link_is_first_function(const struct model *model, const char *address)
{
    for_each_series (other, model, ROLE_PCIE_GEN)
        if (same_device(address, other->instance) && !isnan(model_number_of(model, other)))
            return text_is(address, other->instance);
    return true;
}
