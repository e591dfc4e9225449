/* A run's time: the monotonic clock, or for the simulator a faster one that never skips a deadline. */
#pragma once

#include "model/stream.h"

struct run_clock {
    int64_t origin_ms;
    bool simulated;
    double speed; /* INFINITY for as fast as possible */
};

/* Starts the clock, and begins the stream. */
struct run_clock run_clock_start(struct stream *stream, bool simulated, double speed);
bool run_clock_unpaced(const struct run_clock *clock);

/* The real time until a deadline, as poll() takes it. */
int run_clock_wait_ms(const struct run_clock *clock, int64_t deadline_ms);

/* Moves stream->now_ms on; a simulated clock goes no further than the deadline. */
void run_clock_advance(const struct run_clock *clock, struct stream *stream, int64_t deadline_ms);

/* Says when the wall clock has jumped, as it does when a board without an RTC first hears from NTP. */
void run_clock_check_wall(const struct run_clock *clock, struct stream *stream);
