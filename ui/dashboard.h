/* The full-screen dashboard. It draws records and sends controls; it is the only code that knows curses. */
#pragma once

#include "analysis/tracks.h"
#include "model/control.h"
#include "model/process_list.h"
#include "model/queue.h"

/* A load of the user's own, from the settings. */
struct load_key {
    char key;
    const char *name;
};

struct dashboard_options {
    const char *theme; /* a name, a path, or NULL for the default */
    bool ascii;
    const struct load_key *load_keys;
    size_t load_key_count;
    struct process_list *processes; /* NULL in a replay */

    bool replay;
    const char *title;              /* replay: the file's name */
    const struct tracks *whole_run; /* replay: NULL for a pipe, whose end is not known */
};

struct dashboard;

/* Whether stdout is a terminal that can be drawn on. Keys come from stdin, or /dev/tty if that is no
 * terminal. */
bool dashboard_possible(void);

/* Whether a key already does something, and so cannot start a user's load. */
bool dashboard_key_is_taken(char key);

/* Checks a theme without drawing, for a run that may not have a terminal. */
int dashboard_check_theme(const char *theme, struct error *error);

/* Loads the themes; the terminal is not touched yet. Returns NULL on failure. */
struct dashboard *dashboard_new(const struct dashboard_options *options, struct error *error);
void dashboard_free(struct dashboard *dashboard);

/* Draws until the queue closes, then restores the terminal. `q`, or a dead terminal, sends CONTROL_QUIT.
 * Call it on the main thread. It handles SIGWINCH, SIGTSTP, SIGCONT and crashes; the producer of the records
 * handles the signals that end a run. Fails only if it could not begin to draw.
 */
int dashboard_run(struct dashboard *dashboard, struct queue *records, struct controls controls,
                  struct error *error);

/* Puts the terminal back without waiting for it. Async-signal-safe, from any thread, at any time. */
void dashboard_rescue_terminal(void);
