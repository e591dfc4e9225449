/* Turns the bytes that a terminal sends into keys. Curses would wait for the terminal before reading it. */
#pragma once

#include "base/common.h"

/* Any other key is its byte. */
enum key {
    PRESS_NOTHING = -1,
    PRESS_ESCAPE = 0x1b,
    PRESS_UP = 0x100,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_HOME,
    PRESS_END,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_BACK_TAB,
    PRESS_POSITION, /* the terminal's report of its cursor: row and column are in `numbers` */
};

#define PRESS_CONTROL(letter) ((letter)&0x1f)

/* Zero-initialise it. */
struct key_decoder {
    enum { DECODING_TEXT, DECODING_ESCAPE, DECODING_SEQUENCE, DECODING_CONSOLE_KEY } state;
    int numbers[2];
    int number_count;
};

/* Returns how many keys the byte completes: Esc and then a letter are two. */
int keys_decode(struct key_decoder *decoder, unsigned char byte, int keys[2]);

/* Whether a sequence is unfinished. If no more of it comes, keys_give_up() says what it was. */
bool keys_unfinished(const struct key_decoder *decoder);
int keys_give_up(struct key_decoder *decoder);
