/* Records that wait for a consumer, in bounded memory. Its owner does the locking.
 *
 * Samples fill one capacity, and facts and events another. Past the first, only the latest sample and those
 * that are evidence of a fault are kept. Past the second, a fact keeps its latest value, and events merge as
 * their row in vocabulary/run.h says. Gap events tell the consumer of both.
 */
#pragma once

#include "model/event_groups.h"
#include "model/model.h"

struct batch {
    struct entry *entries;
    size_t count, room;
    size_t loose_from; /* every entry before this one stays */
    size_t sample_bytes, other_bytes;

    bool merging;
    struct event_groups groups;
    int64_t merged_events, skipped_facts;
};

struct backlog {
    size_t capacity; /* bytes */
    struct batch batch;
    struct model loads; /* is given events alone */
    int64_t latest_ms;
};

void backlog_init(struct backlog *backlog, size_t capacity_bytes);
void backlog_free(struct backlog *backlog);
void backlog_add(struct backlog *backlog, const struct record *record);

/* Until it is, nothing is dropped or merged. */
bool backlog_is_full(const struct backlog *backlog);

/* Empties the backlog. The batch needs no lock, and must be given to batch_deliver(), which frees it. */
struct batch backlog_take(struct backlog *backlog);
void batch_deliver(struct batch batch, struct sink sink);
