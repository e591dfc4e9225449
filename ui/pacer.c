#include "ui/pacer.h"

#include <math.h>

enum {
    BITS_A_BYTE = 10,
    SLOW_BAUD = 19200,
    USUAL_CELLS = 80 * 24,
    PLAIN_RATE = 420, /* under half of 9600 baud, with room for what cannot wait */
    LEAST_SEEN_RATE = 960,
    FAST_RATE = 1000000,
    BRIEF_BLOCK_MS = 500, /* any terminal may push back for this long */
    SAME_TROUBLE_MS = 15000,
    RECOVERY_MS = 60000,
    SLICE_MS = 120,
    IDLE_MS = 30,
};

static const double routine_share = 0.44;

/* The lower of two limits. */
static double tighter(double one, double other)
{
    return one > 0 && (other <= 0 || one < other) ? one : other;
}

static double line_rate(const struct pacer *pacer)
{
    return tighter(pacer->line_rate, pacer->seen_rate);
}

static double routine_rate(const struct pacer *pacer)
{
    return tighter(pacer->routine_rate, line_rate(pacer) * routine_share);
}

void pacer_set_line(struct pacer *pacer, int baud, bool serial_port, bool plain_terminal, int cells)
{
    bool believed = serial_port || (plain_terminal && baud <= SLOW_BAUD);
    pacer->line_rate = believed ? (double)baud / BITS_A_BYTE : 0;
    pacer->routine_rate =
        plain_terminal && !serial_port ? PLAIN_RATE * fmax((double)cells / USUAL_CELLS, 1) : 0;
}

void pacer_advance(struct pacer *pacer, int64_t now_ms)
{
    double seconds = (double)(now_ms - pacer->now_ms) / 1000;
    pacer->now_ms = now_ms;
    pacer->backlog = line_rate(pacer) > 0 ? fmax(pacer->backlog - seconds * line_rate(pacer), 0) : 0;
    pacer->debt = routine_rate(pacer) > 0 ? fmax(pacer->debt - seconds * routine_rate(pacer), 0) : 0;
    if (!pacer->blocked)
        pacer->seen_rate *= 1 + seconds * 1000 / RECOVERY_MS;
    if (pacer->seen_rate > FAST_RATE)
        pacer->seen_rate = 0;
}

/* One long wait may be a Ctrl-S. Between two, the buffers are full at both ends, so what went in came out. */
static void note_long_wait(struct pacer *pacer)
{
    int64_t since_ms = pacer->now_ms - pacer->long_wait_ms;
    if (pacer->waited_long && since_ms < SAME_TROUBLE_MS)
        pacer->seen_rate = fmax(pacer->sent_since_long_wait * 1000 / (double)since_ms, LEAST_SEEN_RATE);
    pacer->waited_long = true;
    pacer->long_wait_ms = pacer->now_ms;
    pacer->sent_since_long_wait = 0;
}

void pacer_sent(struct pacer *pacer, size_t bytes, bool blocked)
{
    const double longest_debt_s = 2;
    pacer->backlog += (double)bytes;
    pacer->debt =
        fmin(pacer->debt + (double)bytes, fmax(routine_rate(pacer) * longest_debt_s, (double)bytes));

    if (pacer->blocked && bytes && pacer->now_ms - pacer->progress_ms > BRIEF_BLOCK_MS)
        note_long_wait(pacer);
    if (bytes || !pacer->blocked)
        pacer->progress_ms = pacer->now_ms;
    pacer->sent_since_long_wait += (double)bytes;
    pacer->blocked = blocked;
}

static int ms_to_send(double bytes, double rate)
{
    return rate > 0 ? (int)ceil(bytes * 1000 / rate) : 0;
}

int pacer_wait_ms(const struct pacer *pacer)
{
    int ms = ms_to_send(pacer->backlog, pacer->line_rate);
    return ms > IDLE_MS ? ms - IDLE_MS : 0;
}

int pacer_slice(const struct pacer *pacer)
{
    return pacer->line_rate > 0 ? (int)ceil(pacer->line_rate * SLICE_MS / 1000) : PACER_NO_LIMIT;
}

int pacer_rest_ms(const struct pacer *pacer)
{
    return ms_to_send(pacer->debt, routine_rate(pacer));
}
