/* Curses turns the changes between frames into the terminal's own codes.
 *
 * It writes them to a pipe, not to the terminal: it would block, or spin, on one that has stalled, and we
 * could not count the bytes.
 */
#pragma once

#include "ui/canvas.h"
#include "ui/terminal.h"
#include "ui/theme.h"

struct screen;

/* Whether TERM names a terminal that can place its cursor. One with no entry here is taken for an xterm. */
bool screen_possible(void);

/* NULL on failure. */
struct screen *screen_open(void);
void screen_close(struct screen *screen);

/* 0 without colour, or with NO_COLOR. */
int screen_colours(const struct screen *screen);

/* Whether the terminal itself has no colour, like those of serial logins. */
bool screen_is_plain(void);

void screen_codes(int rows, struct terminal_codes *codes);

/* Starts afresh: clears the terminal and forgets what it showed. */
void screen_reset(struct screen *screen, int cols, int rows, const struct theme *theme, struct buffer *out);

/* Adds to `out` what makes these rows of the terminal match the canvas, from the top down, but stops after
 * about `most_bytes`. Returns the row that it got to.
 */
int screen_paint(struct screen *screen, const struct canvas *canvas, int first_row, int end_row,
                 int most_bytes, struct buffer *out);
