#include "analysis/ethernet.h"

#include <math.h>
#include <stdlib.h>

enum { NEWS_LATE_MS = 6000 }; /* the links are read every 5 s */

struct ethernet_link {
    int index;
    double mbps;   /* the latest that was known: a link has no speed while it renegotiates */
    bool down;     /* in the sample before */
    bool strained; /* since `mbps` was read, a load has run while the link was not already down */
    struct allowance allowance;
};

void ethernet_free(struct ethernet *ethernet)
{
    free(ethernet->links);
}

void ethernet_follow_series(struct ethernet *ethernet, const struct model *model)
{
    int index = (int)model->series_count - 1;
    if (model->series[index].role != ROLE_NET_SPEED)
        return;
    ethernet->links = must_resize(ethernet->links, ethernet->count + 1, sizeof *ethernet->links);
    ethernet->links[ethernet->count++] = (struct ethernet_link){index, NAN};
}

static void take_link(struct ethernet_link *link, const struct model *model, bool loaded_lately,
                      struct incident *slowed, struct timeline *timeline)
{
    const struct series *speed = &model->series[link->index];
    const char *port = speed->instance;
    double mbps = model_number_of(model, speed);
    link->strained |= loaded_lately && !link->down;
    link->down = isnan(mbps) && model_number(model, ROLE_NET_UP, port) == 0;
    if (isnan(mbps))
        return;
    if (mbps < link->mbps && link->strained)
        incident_note(slowed, 1, model->t_ms, port, "the link of %s fell from %.0f to %.0f Mb/s under load",
                      port, link->mbps, mbps);
    if (mbps < link->mbps && allowance_take(&link->allowance, model->t_ms))
        timeline_add(timeline, model->t_ms, EVENT_NET_SLOWED, port, model->values[link->index],
                     "the link of %s fell from %.0f to %.0f Mb/s", port, link->mbps, mbps);
    link->mbps = mbps;
    link->strained = false;
}

void ethernet_take(struct ethernet *ethernet, const struct model *model, bool loaded, struct incident *slowed,
                   struct timeline *timeline)
{
    /* However far apart the samples are, the first after a load tells of its end. */
    bool loaded_lately = loaded || ethernet->was_loaded ||
                         (ethernet->ever_loaded && model->t_ms - ethernet->loaded_ms <= NEWS_LATE_MS);
    if (loaded)
        ethernet->loaded_ms = model->t_ms;
    ethernet->was_loaded = loaded;
    ethernet->ever_loaded |= loaded;
    for (size_t i = 0; i < ethernet->count; i++)
        take_link(&ethernet->links[i], model, loaded_lately, slowed, timeline);
}
