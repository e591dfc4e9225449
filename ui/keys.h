/* Turns the bytes that a terminal sends into keys. Curses would wait for the terminal before reading it. */
#pragma once

#include "base/common.h"

/* Any other key is its byte. */
enum key {
    PRESS_NOTHING = -1,
    PRESS_ESCAPE = 0x1b,
    PRESS_DELETE = 0x7f,
    PRESS_UP = 0x100,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_FAR_RIGHT, /* with Shift, Alt or Ctrl */
    PRESS_FAR_LEFT,
    PRESS_F1,
    PRESS_F2,
    PRESS_F5,
    PRESS_F10,
    PRESS_CLICK, /* for these three, `numbers` has the button, the column and the row */
    PRESS_WHEEL_UP,
    PRESS_WHEEL_DOWN,
    PRESS_PASTE_BEGINS,
    PRESS_PASTE_ENDS,
    PRESS_POSITION, /* the terminal's report of its cursor: row and column are in `numbers` */
};

#define PRESS_CONTROL(letter) ((letter)&0x1f)

/* Zero-initialise it. */
struct key_decoder {
    enum {
        DECODING_TEXT,
        DECODING_ESCAPE,
        DECODING_SEQUENCE,
        DECODING_CONSOLE_KEY,
        DECODING_MOUSE,
        DECODING_OLD_MOUSE
    } state;
    int numbers[3];
    int number_count;
    bool keypad;                                         /* it began with Esc O */
    enum { LATE_NOTHING, LATE_BRACKET, LATE_REST } late; /* what may still come of a sequence given up on */
};

static inline bool keys_is_mouse(int key)
{
    return key >= PRESS_CLICK && key <= PRESS_WHEEL_DOWN;
}

/* How far the key goes in a list, downwards; 0 if it is not that kind of key. */
int keys_lines_moved(int key, int page_lines);

/* Returns how many keys the byte completes: Esc and then a letter are two. */
int keys_decode(struct key_decoder *decoder, unsigned char byte, int keys[2]);

/* Whether a sequence is unfinished. If no more of it comes, keys_give_up() says what it was. */
bool keys_unfinished(const struct key_decoder *decoder);
int keys_give_up(struct key_decoder *decoder);
