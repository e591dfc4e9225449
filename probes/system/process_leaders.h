/* Puts the busiest programs into the slots that model/busy.h describes. */
#pragma once

#include "model/busy.h"
#include "model/process_list.h"
#include "model/stream.h"

struct leaders {
    struct leader {
        char name[PROCESS_NAME_SIZE], instance[4];
        int series;
        double cpu_percent; /* NAN while it is not among the busiest */
        int64_t busy_ms;    /* when it last was */
    } slots[BUSY_SLOTS];
};

/* Declares the slots' series. */
void leaders_open(struct leaders *leaders, struct stream *stream);

/* A program keeps its slot, so that names are seldom recorded again. */
void leaders_choose(struct leaders *leaders, struct process_rows rows, struct stream *stream);
void leaders_put(const struct leaders *leaders, struct stream *stream);
