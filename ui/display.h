/* Gets frames onto the terminal, no faster than it takes them. Frames are skipped; the latest always comes.
 */
#pragma once

#include "ui/pacer.h"
#include "ui/scene.h"
#include "ui/screen.h"

/* Why a frame is wanted, the most pressing last. */
enum occasion {
    OCCASION_NONE,
    OCCASION_SAMPLE, /* numbers have moved: on a slow line only the header is sure to follow */
    OCCASION_NEWS,
    OCCASION_KEY, /* does not wait for the frame rate */
};

struct display {
    struct terminal terminal;
    struct screen *screen;
    struct terminal_codes codes;
    struct pacer pacer;
    struct canvas canvas;
    const struct theme *theme;

    bool mouse; /* wanted; a change takes effect with display_reset() */
    bool held;  /* we have the terminal */
    bool dead;
    bool size_asked;
    int told_cols, told_rows; /* by the terminal itself, or 0 */

    enum occasion occasion;
    int64_t next_frame_ms;
    int next_row;   /* of the body, while a frame goes out in slices; otherwise 0 */
    int rows_left;  /* to look at before the terminal matches the canvas */
    bool body_late; /* it was left out to save bytes */
};

int display_open(struct display *display, const struct theme *theme, bool ascii);
void display_close(struct display *display);

void display_take(struct display *display);
void display_give_back(struct display *display);

/* Measures the terminal again, clears it, and has everything drawn anew. */
void display_reset(struct display *display);
void display_told_size(struct display *display, int cols, int rows);

void display_want(struct display *display, enum occasion occasion);

/* Draws and sends what is due. Returns the ms until it should be called again, or -1 for no need. */
int display_update(struct display *display, struct scene *scene, int64_t now_ms);

/* Whether it should also be called when the terminal can be written to. */
bool display_blocked(const struct display *display);
