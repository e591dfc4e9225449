/* A PCIe link, judged against both of its ends. */
#pragma once

#include "model/model.h"

enum link_state {
    LINK_DOWN,         /* or not readable */
    LINK_UNJUDGED,     /* what one end can do is not known */
    LINK_FULL,         /* all that the device can do */
    LINK_PORT_LIMITED, /* all that the port can do, which is healthy */
    LINK_RESTING,      /* a display device, which slows its link when idle */
    LINK_DEGRADED,
};

struct lanes {
    double gen, width; /* NAN if unknown */
};

struct link {
    enum link_state state;
    struct lanes now, device, port;
    struct lanes expected; /* the lesser of the two ends */
};

struct link link_judge(const struct model *model, const char *address);

/* AER errors at both ends; NAN if neither end counts them. */
double link_errors(const struct model *model, const char *address);

/* The functions of one device share a link. This is true of the first that has it. */
bool link_is_first_function(const struct model *model, const char *address);
