/* What the live commands share: from the options to a running engine, and back to an exit status. */
#pragma once

#include "cli/options.h"
#include "engine/engine.h"
#include "meters/meters.h"
#include "recording/store/writer.h"
#include "ui/dashboard.h"

struct session_plan {
    bool screen;
    int64_t beats;                      /* 0 for no limit */
    const struct test_plan *test;       /* or NULL */
    const char *loads;                  /* the names of those that the button starts, or NULL */
    const struct store_settings *store; /* to record into, or NULL */
    bool events_only;                   /* as in engine_settings */

    /* Adds facts of its own before the run starts; may be NULL. */
    void (*state)(struct stream *stream, const void *context);
    const void *context;
};

struct session {
    const struct options *options;
    struct engine *engine;
    struct dashboard *dashboard; /* NULL without a screen */
    struct process_list *processes;
    struct meters meters;
    struct error screen_failure;
    struct queue *records;
    struct load_key load_keys[MAX_USER_LOADS];
    struct engine_outcome outcome; /* once it has run */
};

/* Whether the dashboard is wanted, and has a terminal to itself. */
bool session_can_draw(const struct options *options);

/* Checks all that can be checked, and starts the run. Call session_close() even if it fails. */
int session_start(struct session *session, const struct options *options, const struct session_plan *plan,
                  struct error *error);

/* Each of these lasts until the run has ended. */
void session_draw(struct session *session);

/* `after_batch` may be NULL; it ends the run by returning false. */
void session_consume(struct session *session, struct sink sink, bool (*after_batch)(void *context),
                     void *context);

/* Says on stderr if the record tells of a disk that refuses the recording, or takes it again. */
void session_tell_of_disk(const struct record *record);

/* Returns `status`, unless that is success and an output was lost. */
int session_close(struct session *session, int status);
