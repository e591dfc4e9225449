/* The full-screen dashboard. It draws records and sends controls; it is the only code that knows curses. */
#pragma once

#include <limits.h>

#include "model/control.h"
#include "model/process_list.h"
#include "model/queue.h"
#include "ui/traces.h"
#include "verdict/verdict.h"

/* A load of the user's own, from the settings. */
struct load_key {
    char key;
    const char *name;
};

/* A test that the user may start. */
struct test_choice {
    const char *name, *summary;
};

struct setting_text {
    const char *name, *value;
};

/* Writes settings into a section of the user's file, and says in `where` which file that is. */
typedef int settings_save_fn(const char *section, const struct setting_text *settings, size_t count,
                             char *where, size_t size, struct error *error);

struct dashboard_options {
    const char *theme; /* a name, a path, or NULL for the default */
    bool ascii, mouse;
    const char *span, *graphs; /* as the options give them, or NULL */
    settings_save_fn *save;
    const char *section;
    const struct test_choice *tests;
    size_t test_count;
    const char *test_obstacle; /* why the last one could not start; NULL or empty if it did */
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

/* Checks the values of --span and --graphs. Either may be NULL. */
int dashboard_check_graphs(const char *span, const char *graphs, struct error *error);

/* Loads the themes; the terminal is not touched yet. Returns NULL on failure. */
struct dashboard *dashboard_new(const struct dashboard_options *options, struct error *error);
void dashboard_free(struct dashboard *dashboard);

/* Draws until the queue closes, then restores the terminal. `q`, or a dead terminal, sends CONTROL_QUIT.
 * Call it on the main thread. It handles SIGWINCH, SIGTSTP, SIGCONT and crashes; the producer of the records
 * handles the signals that end a run. Fails only if it could not begin to draw.
 */
int dashboard_run(struct dashboard *dashboard, struct queue *records, struct controls controls,
                  struct error *error);

/* After dashboard_run(): puts the last frame up again with a test's verdict, for as long as the user likes.
 * Returns true for Esc, and false for `q`, a dead terminal, or once `signals` can be read. */
bool dashboard_show_verdict(struct dashboard *dashboard, const struct judgement *judgement, int signals);

/* How the user has left the screen, in the words of the options. */
struct dashboard_look {
    char theme[PATH_MAX], graphs[MAX_GRAPHS * ID_SIZE];
    const char *span;
    bool mouse;
};

struct dashboard_look dashboard_look(const struct dashboard *dashboard);

/* The test that the user ended the run for, or NULL. */
const struct test_choice *dashboard_chosen_test(const struct dashboard *dashboard);

/* Puts the terminal back without waiting for it. Async-signal-safe, from any thread, at any time. */
void dashboard_rescue_terminal(void);
