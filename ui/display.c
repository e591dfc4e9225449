#include "ui/display.h"

#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "ui/compose.h"

enum { FRAME_MS = 90, LATE_BODY_MS = 1100, LEAST_TOLD_COLS = 10 };

static bool locale_is_utf8(void)
{
#ifndef __GLIBC__
    /* musl takes every locale but "C" for UTF-8, even where none is set, so the name has to say so. */
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    const char *name = NULL;
    for (size_t i = 0; i < COUNT_OF(variables) && !(name && name[0]); i++)
        name = getenv(variables[i]);
    if (!name || !(strcasestr(name, "UTF-8") || strcasestr(name, "UTF8")))
        return false;
#endif
    return setlocale(LC_CTYPE, "") && text_is(nl_langinfo(CODESET), "UTF-8");
}

int display_open(struct display *display, const struct theme *theme, bool ascii)
{
    *display = (struct display){.theme = theme};
    bool utf8 = !ascii && glyphs_for(getenv("TERM"), true)->unicode && locale_is_utf8();
    display->canvas.glyphs = glyphs_for(getenv("TERM"), utf8);
    int status = terminal_open(&display->terminal);
    if (status)
        return status;
    display->screen = screen_open();
    return display->screen ? 0 : -EIO;
}

void display_close(struct display *display)
{
    display_give_back(display);
    screen_close(display->screen);
    terminal_close(&display->terminal);
    canvas_free(&display->canvas);
}

static void start_afresh(struct display *display, bool ask)
{
    int cols, rows;
    bool known = terminal_size(&display->terminal, &cols, &rows);
    if (!known && display->told_cols) {
        cols = display->told_cols;
        rows = display->told_rows;
    }
    canvas_resize(&display->canvas, cols, rows);
    cols = display->canvas.cols;
    rows = display->canvas.rows;

    screen_codes(rows, &display->codes);
    terminal_take(&display->terminal, &display->codes);
    buffer_text(&display->terminal.unsent,
                display->mouse ? display->codes.mouse_on : display->codes.mouse_off);
    /* A frame that crossed a resize on the line may have set a scrolling region of the old height. */
    if (display->codes.ansi)
        buffer_text(&display->terminal.unsent, "\033[r");
    if (ask && !known && display->codes.ansi) {
        terminal_ask_size(&display->terminal);
        display->size_asked = true;
    }
    screen_reset(display->screen, cols, rows, display->theme, &display->terminal.unsent);
    pacer_set_line(&display->pacer, display->terminal.baud, display->terminal.serial_port, screen_is_plain(),
                   cols * rows);
    display->next_row = display->rows_left = 0;
    display_want(display, OCCASION_KEY);
}

void display_take(struct display *display)
{
    display->held = true;
    start_afresh(display, true);
}

void display_give_back(struct display *display)
{
    if (display->held)
        terminal_give_back(&display->terminal);
    display->held = false;
}

void display_reset(struct display *display)
{
    if (display->held)
        start_afresh(display, true);
}

void display_told_size(struct display *display, int cols, int rows)
{
    if (!display->size_asked || cols < LEAST_TOLD_COLS || rows < 2)
        return;
    display->size_asked = false;
    display->told_cols = cols;
    display->told_rows = rows;
    if (display->held && (cols != display->canvas.cols || rows != display->canvas.rows))
        start_afresh(display, false);
}

void display_want(struct display *display, enum occasion occasion)
{
    display->occasion = occasion > display->occasion ? occasion : display->occasion;
}

bool display_blocked(const struct display *display)
{
    return display->held && display->pacer.blocked;
}

static void send_unsent(struct display *display)
{
    long sent = terminal_send(&display->terminal);
    display->dead |= sent < 0;
    pacer_sent(&display->pacer, sent > 0 ? (size_t)sent : 0, display->terminal.unsent.length > 0);
}

static void compose(struct display *display, struct scene *scene, int64_t now_ms)
{
    if (scene->watch->seeking) {
        compose_seeking(&display->canvas);
    } else {
        watch_conclude(scene->watch);
        compose_frame(&display->canvas, scene);
    }
    if (display->occasion != OCCASION_KEY)
        display->next_frame_ms = now_ms + FRAME_MS;
}

/* The header always goes first. The body goes round from where it stopped, so that no row is starved. */
static void paint(struct display *display, int header_rows)
{
    const struct canvas *canvas = &display->canvas;
    struct buffer *out = &display->terminal.unsent;
    int slice = pacer_slice(&display->pacer);
    if (slice == PACER_NO_LIMIT) {
        screen_paint(display->screen, canvas, 0, display->rows_left ? canvas->rows : header_rows, slice, out);
        display->rows_left = 0;
        return;
    }
    screen_paint(display->screen, canvas, 0, header_rows, PACER_NO_LIMIT, out);
    if (display->rows_left) {
        int first = display->next_row < canvas->rows ? display->next_row : 0;
        display->next_row = screen_paint(display->screen, canvas, first, canvas->rows, slice, out);
        display->rows_left = int_max(display->rows_left - (display->next_row - first), 0);
    }
}

/* Once between two full frames, the header may run a little ahead of the budget. */
static int ms_until_frame(const struct display *display, int64_t now_ms)
{
    int rest_ms = pacer_rest_ms(&display->pacer);
    int frame_ms = display->next_frame_ms > now_ms ? (int)(display->next_frame_ms - now_ms) : 0;
    switch (display->occasion) {
    case OCCASION_KEY:
        return 0;
    case OCCASION_NEWS:
        return frame_ms;
    case OCCASION_SAMPLE:
        return int_max(frame_ms, display->body_late ? rest_ms : rest_ms - LATE_BODY_MS);
    default:
        return display->body_late ? int_max(frame_ms, rest_ms) : -1;
    }
}

int display_update(struct display *display, struct scene *scene, int64_t now_ms)
{
    if (!display->held || display->dead)
        return -1;
    pacer_advance(&display->pacer, now_ms);
    if (display->pacer.blocked)
        send_unsent(display);
    if (display->pacer.blocked)
        return -1;

    bool frame_due = ms_until_frame(display, now_ms) == 0;
    if (!pacer_wait_ms(&display->pacer) && (frame_due || display->rows_left)) {
        if (frame_due) {
            compose(display, scene, now_ms);
            display->body_late = display->occasion == OCCASION_SAMPLE && pacer_rest_ms(&display->pacer);
            display->rows_left = display->body_late ? display->rows_left : display->canvas.rows;
            display->occasion = OCCASION_NONE;
        }
        paint(display, scene->header_rows);
        send_unsent(display);
    }
    int due_ms = display->rows_left ? 0 : ms_until_frame(display, now_ms);
    return due_ms < 0 || display->pacer.blocked ? -1 : int_max(due_ms, pacer_wait_ms(&display->pacer));
}
