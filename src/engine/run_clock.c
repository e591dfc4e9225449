#include "engine/run_clock.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { SMALLEST_STEP_MS = 2000 };

struct run_clock run_clock_start(struct stream *stream, bool simulated, double speed)
{
    struct run_clock clock = {clock_monotonic_ms(), simulated, simulated ? speed : 1};
    int64_t wall_ms = clock_wall_ms();
    time_t seconds = (time_t)(wall_ms / 1000);
    struct tm local = {0};
    localtime_r(&seconds, &local);
    stream_begin(stream, (struct begin){wall_ms, (int)local.tm_gmtoff});
    return clock;
}

bool run_clock_unpaced(const struct run_clock *clock)
{
    return isinf(clock->speed);
}

static int64_t paced_now_ms(const struct run_clock *clock)
{
    return (int64_t)((double)(clock_monotonic_ms() - clock->origin_ms) * clock->speed);
}

int run_clock_wait_ms(const struct run_clock *clock, int64_t deadline_ms)
{
    if (run_clock_unpaced(clock))
        return 0;
    return (int)fmax(0, fmin(ceil((double)(deadline_ms - paced_now_ms(clock)) / clock->speed), INT_MAX));
}

void run_clock_advance(const struct run_clock *clock, struct stream *stream, int64_t deadline_ms)
{
    int64_t now_ms = run_clock_unpaced(clock) ? deadline_ms : paced_now_ms(clock);
    if (clock->simulated && now_ms > deadline_ms)
        now_ms = deadline_ms;
    if (now_ms > stream->now_ms)
        stream->now_ms = now_ms;
}

void run_clock_check_wall(const struct run_clock *clock, struct stream *stream)
{
    if (clock->simulated || stream->model.begin.wall_ms == TIME_UNKNOWN)
        return;
    int64_t step_ms = clock_wall_ms() - paced_now_ms(clock) - stream->model.begin.wall_ms;
    char length[DURATION_TEXT];
    if (llabs(step_ms) >= SMALLEST_STEP_MS)
        stream_event(stream, EVENT_CLOCK_STEP, NULL, step_ms, "the wall clock jumped %s by %s",
                     step_ms > 0 ? "forward" : "back", duration_words(length, fabs((double)step_ms) / 1000));
}
