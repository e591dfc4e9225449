/* One load as the launcher sees it: turns its reports into events, series and scores. */
#pragma once

#include "loads/disk_lookup.h"
#include "loads/kinds.h"
#include "loads/tally.h"

struct load {
    uint32_t id;
    const struct load_type *type;
    char name[LOAD_NAME_SIZE];
    int workers; /* 0 if it has none to count */
    bool started, stopping;
    int64_t since_ms;
    struct tally *tally;
    char device[DISK_NAME_SIZE]; /* the disk or the interface that it uses, or "" */
};

struct load *load_new(uint32_t id, const struct job *job);
void load_free(struct load *load);

/* Returns false once the load's last event has been said. */
bool load_take_report(struct load *load, struct stream *stream, const struct report *report);

void load_resize(struct load *load, struct stream *stream, int workers);
void load_refuse(struct stream *stream, const char *name, const char *why);

/* An event in the words "yes x4 started at 56.0 C". */
void load_tell(struct stream *stream, enum event_kind kind, const char *name, int workers, const char *verb);
