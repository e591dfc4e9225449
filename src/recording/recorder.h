/* Writes a recording on a thread of its own, so that a stalled disk delays nothing else. */
#pragma once

#include "model/queue.h"
#include "recording/destination.h"

struct recorder;

struct recorder_state {
    char path[TEXT_SIZE]; /* empty until the file exists */
    bool synced;          /* all that was urgent is on the disk */
    int refusal;          /* errno, while the disk refuses and is tried again */
    bool finished;
    int error; /* errno, once it has finished */
};

/* Takes over `destination`; given NULL, it makes a file with a dated name here. Wakes `wake_fd` when its
 * state changes.
 */
struct recorder *recorder_start(struct destination *destination, const char *path,
                                enum queue_overflow overflow, int wake_fd);
struct sink recorder_sink(struct recorder *recorder);

/* Hands over the records put so far, and has them synced if that is due. */
void recorder_flush(struct recorder *recorder, bool loaded);
struct recorder_state recorder_state(struct recorder *recorder);

/* It writes what it has, syncs and finishes. */
void recorder_stop(struct recorder *recorder);

/* Only once it has finished. */
void recorder_free(struct recorder *recorder);
