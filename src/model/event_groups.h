/* Which events may stand for each other, when there are too many to keep. */
#pragma once

#include "model/record.h"

struct event_group {
    enum event_kind kind;
    bool loaded;           /* what happens under load is judged otherwise */
    char subject[ID_SIZE]; /* past a limit only its family ("usb:"), and past another "" */
    bool begun;            /* its first event has been kept */
    int64_t count, value;  /* to be added to that event's */
};

struct event_groups {
    struct event_group *items; /* the owner frees them */
    size_t count;
};

/* The number of the event's group, which is made if need be. */
size_t event_groups_find(struct event_groups *groups, const struct event *event, bool loaded);
