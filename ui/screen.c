#include "ui/screen.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

#include "base/text.h"
#include "ui/old_codes.h"

enum { WORST_BYTES_A_CELL = 48, READ_BYTES = 4096 };

struct ink {
    attr_t attributes;
    short pair;
};

struct screen {
    SCREEN *curses;
    FILE *spool_in;
    int spool_out;
    int most_cells; /* between two reads of the spool, so that curses can never fill it */
    int colours;
    bool new_codes;
    struct ink inks[STYLE_COUNT];
    struct canvas shown;
};

/* NULL if the terminal lacks it. */
static const char *capability(const char *name)
{
    const char *code = tigetstr(name);
    return (intptr_t)code == -1 ? NULL : code;
}

/* Over SSH the board may lack the entry of a newer terminal. Those all understand an xterm's codes. TERM
 * itself stays as it is, for the user's own commands. Returns NULL, or leaves the entry in cur_term. */
static const char *load_terminal_entry(void)
{
    const char *own = getenv("TERM");
    if (!own || !own[0] || text_is(own, "dumb") || text_is(own, "unknown"))
        return NULL;
    bool multiplexer = text_starts(own, "screen") || text_starts(own, "tmux");
    const char *likest = multiplexer              ? "screen-256color"
                         : text_starts(own, "vt") ? "vt100"
                                                  : "xterm-256color";
    const char *names[] = {own, likest, "xterm", "vt100"};
    int status;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (setupterm(names[i], STDOUT_FILENO, &status) == OK)
            return names[i];
    return NULL;
}

bool screen_possible(void)
{
    if (!load_terminal_entry())
        return false;
    bool possible = capability("cup") && capability("clear");
    del_curterm(cur_term);
    return possible;
}

static void drain(const struct screen *screen, struct buffer *out)
{
    size_t start = out->length;
    ssize_t count;
    do {
        count = read(screen->spool_out, buffer_reserve(out, READ_BYTES), READ_BYTES);
        out->length += count > 0 ? (size_t)count : 0;
    } while (count == READ_BYTES);
    out->data[out->length] = '\0';
    if (screen->new_codes)
        old_codes_only(out, start);
}

/* Curses catches these where nobody else has, and would end the program without its last words. */
static SCREEN *start_curses(FILE *spool)
{
    static const int ours[] = {SIGINT, SIGTERM};
    const char *name = load_terminal_entry();
    if (!name)
        return NULL;
    del_curterm(cur_term);
    struct sigaction actions[COUNT_OF(ours)];
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        sigaction(ours[i], NULL, &actions[i]);
    SCREEN *curses = newterm(name, spool, spool);
    for (size_t i = 0; i < COUNT_OF(ours); i++)
        sigaction(ours[i], &actions[i], NULL);
    return curses;
}

struct screen *screen_open(void)
{
    int spool[2];
    if (pipe2(spool, O_CLOEXEC | O_NONBLOCK) != 0)
        return NULL;
    struct screen *screen = must_alloc(1, sizeof *screen);
    screen->spool_out = spool[0];
    screen->spool_in = fdopen(spool[1], "w");
    screen->curses = screen->spool_in ? start_curses(screen->spool_in) : NULL;
    if (!screen->curses) {
        screen_close(screen);
        return NULL;
    }
    screen->most_cells = int_max(fcntl(spool[0], F_GETPIPE_SZ), READ_BYTES) / WORST_BYTES_A_CELL;
    screen->new_codes = text_starts(capability("cup"), "\033[") &&
                        (capability("rep") || capability("indn") || capability("rin"));
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);

    const char *no_colour = getenv("NO_COLOR");
    if (has_colors() && !(no_colour && no_colour[0]) && start_color() == OK && use_default_colors() == OK)
        screen->colours = COLORS;

    /* It has begun to set the terminal up, for the wrong size. The codes of screen_codes() do that instead.
     */
    struct buffer unwanted = {0};
    refresh();
    /* Until it has once been suspended and resumed, curses makes a system call for each move of the cursor.
     */
    endwin();
    refresh();
    drain(screen, &unwanted);
    buffer_free(&unwanted);
    return screen;
}

void screen_close(struct screen *screen)
{
    if (!screen)
        return;
    if (screen->curses)
        delscreen(screen->curses);
    if (screen->spool_in)
        fclose(screen->spool_in);
    close(screen->spool_out);
    canvas_free(&screen->shown);
    free(screen);
}

int screen_colours(const struct screen *screen)
{
    return screen->colours;
}

bool screen_is_plain(void)
{
    return !has_colors();
}

/* Leaves out the padding, "$<5>". */
static void append_code(char *out, size_t size, const char *code)
{
    while (code && *code) {
        const char *padding = strstr(code, "$<"), *end = padding ? strchr(padding, '>') : NULL;
        text_append(out, size, "%.*s", (int)(end ? (size_t)(padding - code) : strlen(code)), code);
        code = end ? end + 1 : NULL;
    }
}

void screen_codes(int rows, struct terminal_codes *codes)
{
    static const char *const entering[] = {"smcup", "sgr0", "civis"}, *const leaving[] = {"el", "cnorm",
                                                                                          "rmcup"};
    *codes = (struct terminal_codes){.ansi = text_starts(capability("cup"), "\033[")};
    /* The console's entry names a mouse too, but only gpm can work it. 1006 lifts the limit of 223 columns.
     */
    bool mouse = codes->ansi && capability("kmous") && !text_starts(termname(), "linux");
    codes->mouse_on = mouse ? "\033[?1000h\033[?1006h" : "";
    codes->mouse_off = mouse ? "\033[?1006l\033[?1000l" : "";
    for (size_t i = 0; i < COUNT_OF(entering); i++)
        append_code(codes->enter, sizeof codes->enter, capability(entering[i]));
    /* Where a click can paste, have the text marked, so that it is not taken for keys. */
    append_code(codes->enter, sizeof codes->enter, mouse ? "\033[?2004h" : NULL);

    /* Its first escape cancels any code that was cut short. The last frame stays, with the prompt below. */
    append_code(codes->leave, sizeof codes->leave, capability("sgr0"));
    append_code(codes->leave, sizeof codes->leave, codes->mouse_off);
    append_code(codes->leave, sizeof codes->leave, mouse ? "\033[?2004l" : NULL);
    append_code(codes->leave, sizeof codes->leave, codes->ansi ? "\033[4l\033[r" : NULL);
    append_code(codes->leave, sizeof codes->leave, tiparm(capability("cup"), rows - 1, 0));
    for (size_t i = 0; i < COUNT_OF(leaving); i++)
        append_code(codes->leave, sizeof codes->leave, capability(leaving[i]));
}

static attr_t attributes_of(unsigned emphasis)
{
    return (emphasis & EMPHASIS_BOLD ? A_BOLD : 0) | (emphasis & EMPHASIS_DIM ? A_DIM : 0) |
           (emphasis & EMPHASIS_UNDERLINE ? A_UNDERLINE : 0) | (emphasis & EMPHASIS_REVERSE ? A_REVERSE : 0);
}

/* Styles that look alike share a pair, so that curses sends nothing between them. */
static void mix_inks(struct screen *screen, const struct theme *theme)
{
    const struct look *text = &theme->looks[STYLE_TEXT];
    int text_front = colour_reduce(text->foreground, screen->colours);
    int text_back = colour_reduce(text->background, screen->colours);
    struct {
        int front, back;
    } pairs[STYLE_COUNT + 1] = {{COLOUR_DEFAULT, COLOUR_DEFAULT}};
    short count = 1;

    for (int style = 0; style < STYLE_COUNT; style++) {
        const struct look *look = &theme->looks[style];
        int front = colour_reduce(look->foreground, screen->colours);
        int back = colour_reduce(look->background, screen->colours);
        front = front == COLOUR_DEFAULT ? text_front : front;
        back = back == COLOUR_DEFAULT ? text_back : back;
        short pair = 0;
        while (pair < count && (pairs[pair].front != front || pairs[pair].back != back))
            pair++;
        if (pair == count && init_pair(pair, (short)front, (short)back) == OK) {
            pairs[pair].front = front;
            pairs[count++].back = back;
        }
        /* Without colour, what stood out by its background still must. */
        bool stands_out = !screen->colours && style != STYLE_TEXT && look->background != COLOUR_DEFAULT;
        screen->inks[style] = (struct ink){attributes_of(look->emphasis) | (stands_out ? A_REVERSE : 0),
                                           (short)(pair < count ? pair : 0)};
    }
}

void screen_reset(struct screen *screen, int cols, int rows, const struct theme *theme, struct buffer *out)
{
    if (cols != COLS || rows != LINES)
        resize_term(rows, cols);
    erase();
    clearok(curscr, TRUE);
    refresh();
    drain(screen, out);
    mix_inks(screen, theme);

    canvas_resize(&screen->shown, cols, rows);
    if (screen->inks[STYLE_TEXT].pair || screen->inks[STYLE_TEXT].attributes)
        memset(screen->shown.cells, 0xff,
               (size_t)cols * (size_t)rows * sizeof(cell_t)); /* even blanks differ */
}

static void put_cell(const struct screen *screen, int x, int y, cell_t cell)
{
    struct ink ink = screen->inks[cell_style(cell)];
    wchar_t character[] = {(wchar_t)cell_character(cell), L'\0'};
    cchar_t inked;
    if (character[0] != CELL_TAIL && setcchar(&inked, character, ink.attributes, ink.pair, NULL) == OK)
        mvadd_wchnstr(y, x, &inked, 1);
}

/* Returns the width of the part that changed. */
static int hand_over_row(struct screen *screen, const struct canvas *canvas, int y)
{
    const cell_t *wanted = canvas_row(canvas, y);
    cell_t *shown = canvas_row(&screen->shown, y);
    int first = -1, last = -1;
    if (memcmp(wanted, shown, (size_t)canvas->cols * sizeof *shown) == 0)
        return 0;
    for (int x = 0; x < canvas->cols; x++) {
        if (wanted[x] != shown[x]) {
            put_cell(screen, x, y, shown[x] = wanted[x]);
            first = first < 0 ? x : first;
            last = x;
        }
    }
    return last - first + 1;
}

int screen_paint(struct screen *screen, const struct canvas *canvas, int first_row, int end_row,
                 int most_bytes, struct buffer *out)
{
    size_t start = out->length;
    int cells = 0, y = first_row;
    while (y < end_row && out->length - start < (size_t)most_bytes) {
        cells += hand_over_row(screen, canvas, y++);
        if (cells && (y == end_row || cells >= most_bytes / 2 || cells + canvas->cols > screen->most_cells)) {
            refresh();
            drain(screen, out);
            cells = 0;
        }
    }
    return y;
}
