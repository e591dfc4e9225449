/* Passes on one stretch of a stream as a run of its own, ahead of any analysis. */
#pragma once

#include "importers/span.h"
#include "model/model.h"

struct excerpt {
    const struct span *span; /* resolved before the first record */
    struct sink sink;
    struct model model; /* of all that has come */
    bool skipped;       /* a sample came before the stretch */
    bool begun, over;
    int64_t samples; /* that were passed on */
};

void excerpt_init(struct excerpt *excerpt, const struct span *span, struct sink sink);
void excerpt_free(struct excerpt *excerpt);
struct sink excerpt_sink(struct excerpt *excerpt);
