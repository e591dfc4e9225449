#include "importers/load_span.h"

#include <math.h>

enum { WINDOW = 5, SHORTEST_ROWS = 5 };

static const double CLOCK_CONTRAST = 1.15; /* of the loaded clock to the idle one */
static const double SMALLEST_JUMP_C = 1.5;

/* The stretch in which the clock is most consistently above its idle value, so that the governor's brief
 * rises at idle, and dips under load, do not move the ends.
 */
static bool find_by_clock(const double *celsius, const double *mhz, size_t count, struct load_span *span)
{
    size_t hottest = 0;
    for (size_t i = 0; i < count; i++)
        if (celsius[i] > celsius[hottest] || isnan(celsius[hottest]))
            hottest = i;
    /* Idle is taken from before the peak and from cool rows only, since throttling lowers the clock too. */
    double idle_mhz = NAN, midway_c = (celsius[0] + celsius[hottest]) / 2;
    for (size_t i = 0; i <= hottest && !(celsius[i] > midway_c); i++)
        idle_mhz = fmin(idle_mhz, mhz[i]);

    size_t start = 0;
    int64_t score = 0, best = SHORTEST_ROWS - 1;
    for (size_t i = 0; i < count; i++) {
        if (score <= 0)
            start = i, score = 0;
        score += mhz[i] > idle_mhz * CLOCK_CONTRAST ? 1 : -1;
        if (score > best) {
            best = score;
            *span = (struct load_span){start, i + 1};
        }
    }
    return best >= SHORTEST_ROWS;
}

static double mean(const double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

/* The row, from `from` on, just after the sharpest step of the temperature up (1) or down (-1); or 0. */
static size_t sharpest_step(const double *celsius, size_t from, size_t count, int direction)
{
    size_t found = 0;
    double best = 2 * SMALLEST_JUMP_C;
    for (size_t i = from < 1 ? 1 : from; i + 1 < count; i++) {
        size_t before = i < WINDOW ? i : WINDOW, after = count - i < WINDOW ? count - i : WINDOW;
        double baseline = mean(celsius + i - before, before);
        /* The windows' means alone would peak a few rows late on a curve that goes on rising. */
        double step = direction * (mean(celsius + i, after) - baseline + celsius[i] - celsius[i - 1]);
        if (step > best)
            best = step, found = i;
    }
    /* A slow sensor shows its first move a row or two before its largest. */
    while (found > from + 1 &&
           direction * (celsius[found - 1] - celsius[found - 2]) >
               fmax(SMALLEST_JUMP_C, direction * (celsius[found] - celsius[found - 1]) / 2))
        found--;
    return found;
}

bool load_span_find(const double *celsius, const double *mhz, size_t count, struct load_span *span)
{
    bool by_clock = mhz && find_by_clock(celsius, mhz, count, span);
    if (!by_clock) {
        /* The sensor answers within a row, so the load began at about the row before the step. */
        size_t rise = sharpest_step(celsius, 0, count, 1);
        if (!rise)
            return false;
        *span = (struct load_span){rise - 1, count};
    }
    /* Heavy throttling looks like idle to the clock, but only the end of the load cools the chip at once. */
    size_t fall = sharpest_step(celsius, by_clock ? span->stop : span->start + SHORTEST_ROWS, count, -1);
    if (fall && (!by_clock || (fall > span->stop + WINDOW &&
                               celsius[fall - 1] >= celsius[span->stop - 1] - SMALLEST_JUMP_C)))
        span->stop = fall;
    return true;
}
