/* Turns recording on and off during a run, and tells the stream what becomes of it. On the core thread. */
#pragma once

#include "model/stream.h"
#include "recording/recorder.h"

struct recording_switch {
    struct stream *stream;
    enum queue_overflow overflow;
    int wake_fd;               /* readable when recording_switch_follow() has work */
    struct recorder *recorder; /* from the start until its file is closed */
    bool on, announced, refused;
    char last_path[TEXT_SIZE]; /* of the latest file, for the user on leaving */
    struct error failure;      /* empty unless a recording has failed */
};

void recording_switch_init(struct recording_switch *self, struct stream *stream,
                           enum queue_overflow overflow);

/* `destination` and `path` as for recorder_start(). */
void recording_switch_on(struct recording_switch *self, struct destination *destination, const char *path);
void recording_switch_toggle(struct recording_switch *self);
void recording_switch_follow(struct recording_switch *self);

void recording_switch_put(struct recording_switch *self, const struct record *record);
void recording_switch_flush(struct recording_switch *self, bool loaded);

/* Whether a power cut now would lose nothing urgent. True with no recording. */
bool recording_switch_synced(struct recording_switch *self);

/* At the end of the run. Waits for the disk, for a while. */
void recording_switch_close(struct recording_switch *self);
