/* Wired network links that come back from a renegotiation at a lower speed. */
#pragma once

#include "analysis/incidents.h"
#include "analysis/timeline.h"

/* Zero-initialise it. */
struct ethernet {
    struct ethernet_link *links;
    size_t count;
    bool ever_loaded, was_loaded;
    int64_t loaded_ms; /* of the latest sample under load */
};

void ethernet_free(struct ethernet *ethernet);

/* Call it when the model has gained a series. */
void ethernet_follow_series(struct ethernet *ethernet, const struct model *model);

/* Any fall is an event. One under load is noted in `slowed` too. */
void ethernet_take(struct ethernet *ethernet, const struct model *model, bool loaded, struct incident *slowed,
                   struct timeline *timeline);
