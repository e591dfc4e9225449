/* What the probes offer for the headline: a small model from each that offers anything. */
#pragma once

#include "model/stream.h"

struct offers {
    const struct model **items; /* in order of precedence */
    size_t count;
};

static inline bool offer_has(const struct model *offer, enum role role)
{
    return offer->plain_series[role] >= 0;
}
