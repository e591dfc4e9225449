/* The terminal itself: its modes, its size, and output that never blocks. There is one in a process. */
#pragma once

#include "base/buffer.h"

struct terminal {
    int keys, out;
    struct buffer unsent;
    size_t sent; /* of `unsent` */
    int baud;    /* 0 if not known */
    bool serial_port;
    bool may_block; /* we could not open it afresh, and must not make the shell's descriptor non-blocking */
};

/* What takes the screen and what gives it back. */
struct terminal_codes {
    char enter[128], leave[192];
    const char *mouse_on, *mouse_off; /* empty where there is no mouse; leaving turns it off */
    bool ansi;                        /* it can be asked where its cursor is */
};

int terminal_open(struct terminal *terminal);
void terminal_close(struct terminal *terminal);

/* From terminal_take() until terminal_give_back(), dashboard_rescue_terminal() can undo it. Taking it again
 * brings the codes up to date, and sets the modes anew.
 */
void terminal_take(struct terminal *terminal, const struct terminal_codes *codes);
void terminal_give_back(struct terminal *terminal);

/* False for a job in the background. */
bool terminal_is_ours(const struct terminal *terminal);

/* False, with a guess, if the kernel cannot know. */
bool terminal_size(const struct terminal *terminal, int *cols, int *rows);

/* The answer comes among the keys. */
void terminal_ask_size(struct terminal *terminal);

/* Sends what it can of `unsent`. Returns the bytes sent, or -EIO if the terminal is dead. */
long terminal_send(struct terminal *terminal);
