/* Decides how much may be sent now, so that the screen never falls behind on a slow line. */
#pragma once

#include "base/common.h"

enum { PACER_NO_LIMIT = INT32_MAX };

/* Rates are in bytes a second, and 0 is no limit. */
struct pacer {
    double line_rate;    /* what the terminal's settings say it carries */
    double routine_rate; /* what frames that only move numbers may use */
    double seen_rate;    /* what it carried when it last pushed back; this recovers with time */
    double backlog;      /* bytes that should still be on their way */
    double debt;         /* bytes sent beyond the routine rate */
    double sent_since_long_wait;
    int64_t now_ms, progress_ms, long_wait_ms;
    bool blocked, waited_long;
};

/* `baud` is 0 if it is not known. A real serial port's is believed. A pseudo-terminal's is mostly made up,
 * and counts only where the terminal is as plain as those of serial logins.
 */
void pacer_set_line(struct pacer *pacer, int baud, bool serial_port, bool plain_terminal, int cells);

/* Call it before any of the rest. */
void pacer_advance(struct pacer *pacer, int64_t now_ms);

/* `blocked`: the terminal would not take all that there was. */
void pacer_sent(struct pacer *pacer, size_t bytes, bool blocked);

/* How long until the line is nearly idle, and how many bytes to send then. */
int pacer_wait_ms(const struct pacer *pacer);
int pacer_slice(const struct pacer *pacer);

/* How long until the routine budget allows another frame in full. */
int pacer_rest_ms(const struct pacer *pacer);
