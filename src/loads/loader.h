/* Starts and stops loads: real ones (loads/launcher.h) or the simulator's. Called on the core thread. */
#pragma once

#include "model/stream.h"

enum load_kind {
    LOAD_YES,
    LOAD_STRESS,
    LOAD_BURN,
    LOAD_MATRIX,
    LOAD_MEMORY,
    LOAD_DISK,       /* makes its file, then only reads */
    LOAD_CRYPTO,     /* ends by itself */
    LOAD_DISK_BENCH, /* ends by itself */
    LOAD_NETWORK,    /* ends by itself */
    LOAD_COMMAND,    /* argv, once */
    LOAD_SHELL,      /* a user's own load, through sh -c */
    LOAD_KIND_COUNT
};

/* What --memory asks for: one of these, or neither. */
struct memory_size {
    int64_t bytes;
    double percent; /* of what is available */
};

static inline bool memory_size_given(struct memory_size size)
{
    return size.bytes > 0 || size.percent > 0;
}

struct load_spec {
    enum load_kind kind;
    const char *name;   /* the subject of its events; one load of a name runs at a time */
    int workers;        /* 0 for one on each of load_cpus() */
    int output_fd;      /* command: its stdout. It shares our stderr, and our stdin unless a terminal */
    int64_t phase_ms;   /* disk bench, crypto, network: the length of each phase; 0 for the default */
    const char *dir;    /* disk: where its file goes; NULL for the default */
    int64_t file_bytes; /* disk: 0 for the default */
    struct memory_size memory; /* memory: for all workers together */
    const char *server;        /* network: HOST[:PORT] of an iperf3 server */
    const char *shell;
    char *const *argv;
};

/* No call waits for a disk or a process while a load runs. All that happens is told as events in the stream:
 * after start(), either LOAD_REFUSED, or LOAD_START and in the end LOAD_STOP or LOAD_FAILED. Scores are
 * facts, said before the load's last event.
 */
struct loader {
    void (*start)(struct loader *self, struct stream *stream, const struct load_spec *spec);

    /* Does nothing to a load that has no workers to count. */
    void (*resize)(struct loader *self, struct stream *stream, const char *name, int workers);

    /* Halts the workers of every load, or lets them go on. It says no event. */
    void (*rest)(struct loader *self, bool resting, int64_t now_ms);

    /* `name` NULL stops them all. */
    void (*stop)(struct loader *self, struct stream *stream, const char *name);

    /* From start() until the last event of the last load. */
    bool (*busy)(const struct loader *self);

    /* Follows each safety check. Without it for 3 s, every load is ended. */
    void (*heartbeat)(struct loader *self);

    /* Readable when dispatch() has news; -1 while there can be none. */
    int (*fd)(const struct loader *self);
    void (*dispatch)(struct loader *self, struct stream *stream);

    /* Sets the loads' own series, before each sample. */
    void (*publish)(struct loader *self, struct stream *stream);

    /* Ends whatever still runs. */
    void (*close)(struct loader *self);
};
