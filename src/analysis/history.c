#include "analysis/history.h"

#include <math.h>
#include <stdlib.h>

/* All zero while it is empty. */
struct slot {
    struct spread tracks[TRACK_COUNT];
    uint32_t readings[TRACK_COUNT];
    uint32_t marks, samples;
};

/* Bucket N covers [N * width, (N + 1) * width). The slots are a ring, from bucket `oldest` at `head`. */
struct history {
    enum history_reach reach;
    struct slot *slots;
    size_t capacity, head, used;
    int64_t oldest;
    int64_t first_width_ms, width_ms;
    int64_t first_ms, last_ms;
    double sums[TRACK_COUNT]; /* of the newest bucket: a float mean would stop moving in a wide one */
};

static int64_t divide_up(int64_t number, int64_t divisor)
{
    return number / divisor + (number % divisor > 0);
}

static struct slot *slot_at(const struct history *history, size_t offset)
{
    size_t index = history->head + offset;
    return &history->slots[index < history->capacity ? index : index - history->capacity];
}

struct history *history_new(enum history_reach reach, size_t buckets, int64_t width_ms)
{
    struct history *history = must_alloc(1, sizeof *history);
    history->reach = reach;
    history->capacity = buckets < 2 ? 2 : buckets;
    history->slots = must_resize(NULL, history->capacity, sizeof *history->slots);
    history->first_width_ms = width_ms < 1 ? 1 : width_ms;
    history_clear(history);
    return history;
}

void history_free(struct history *history)
{
    if (history)
        free(history->slots);
    free(history);
}

void history_clear(struct history *history)
{
    history->head = history->used = 0;
    history->width_ms = history->first_width_ms;
    history->first_ms = history->last_ms = TIME_UNKNOWN;
}

static void merge(struct slot *into, const struct slot *other)
{
    for (size_t track = 0; track < TRACK_COUNT; track++) {
        struct spread *spread = &into->tracks[track];
        const struct spread *more = &other->tracks[track];
        double ours = into->readings[track], theirs = other->readings[track];
        if (!other->readings[track])
            continue;
        if (!into->readings[track]) {
            *spread = *more;
        } else {
            spread->min = fminf(spread->min, more->min);
            spread->max = fmaxf(spread->max, more->max);
            spread->mean = (float)((spread->mean * ours + more->mean * theirs) / (ours + theirs));
        }
        into->readings[track] += other->readings[track];
    }
    into->marks |= other->marks;
    into->samples += other->samples;
}

/* Only for HISTORY_WHOLE, whose ring never turns. */
static void double_width(struct history *history)
{
    int64_t oldest = divide_down(history->oldest, 2);
    size_t shift = (size_t)(history->oldest - oldest * 2);
    for (size_t from = 1; from < history->used; from++) {
        struct slot *into = &history->slots[(from + shift) / 2];
        if ((from + shift) % 2)
            merge(into, &history->slots[from]);
        else
            *into = history->slots[from];
    }
    history->used = (history->used + shift + 1) / 2;
    history->oldest = oldest;
    history->width_ms *= 2;

    const struct slot *newest = &history->slots[history->used - 1];
    for (size_t track = 0; track < TRACK_COUNT; track++)
        history->sums[track] = (double)newest->tracks[track].mean * newest->readings[track];
}

static void forget_before(struct history *history, int64_t bucket)
{
    while (history->used && (history->oldest < bucket || !slot_at(history, 0)->samples)) {
        history->head = (size_t)(slot_at(history, 1) - history->slots);
        history->used--;
        history->oldest++;
    }
    if (history->first_ms < history->oldest * history->width_ms)
        history->first_ms = history->oldest * history->width_ms;
}

/* Makes the newest bucket the one that holds `t_ms`. The work is bounded by the capacity, whatever the jump.
 */
static void advance(struct history *history, int64_t t_ms)
{
    int64_t capacity = (int64_t)history->capacity;
    if (history->reach == HISTORY_RECENT)
        forget_before(history, divide_down(t_ms, history->width_ms) - capacity + 1);
    if (!history->used) {
        history->head = 0;
        history->oldest = divide_down(t_ms, history->width_ms);
        history->first_ms = t_ms;
    }
    while (divide_down(t_ms, history->width_ms) - history->oldest >= capacity)
        double_width(history);

    size_t needed = (size_t)(divide_down(t_ms, history->width_ms) - history->oldest) + 1;
    while (history->used < needed) {
        *slot_at(history, history->used++) = (struct slot){0};
        for (size_t track = 0; track < TRACK_COUNT; track++)
            history->sums[track] = 0;
    }
}

static unsigned marks_of(const struct moment *moment)
{
    static const unsigned cause_marks[CAUSE_COUNT] = {MARK_HEAT, MARK_UNDERVOLTAGE, MARK_SLOWED};
    unsigned marks = moment->loaded ? MARK_LOADED : 0;
    for (size_t cause = 0; cause < CAUSE_COUNT; cause++)
        if (moment->throttled[cause] == ANSWER_YES || moment->brief[cause])
            marks |= cause_marks[cause];
    if (moment->throttled[CAUSE_HEAT] != ANSWER_UNKNOWN ||
        moment->throttled[CAUSE_UNDERVOLTAGE] != ANSWER_UNKNOWN)
        marks |= MARK_FLAGS_KNOWN;
    return marks;
}

void history_add(struct history *history, const struct moment *moment)
{
    if (moment->t_ms < -MAX_TIME_MS || moment->t_ms > MAX_TIME_MS)
        return;
    int64_t t_ms = moment->t_ms > history->last_ms ? moment->t_ms : history->last_ms;
    if (!history->used || t_ms >= (history->oldest + (int64_t)history->used) * history->width_ms)
        advance(history, t_ms);
    history->last_ms = t_ms;

    const double numbers[TRACK_COUNT] = {
        [TRACK_TEMP] = moment->temp_c,
        [TRACK_CLOCK] = moment->clock_mhz,
        [TRACK_LOAD] = moment->load_percent,
        [TRACK_WATTS] = moment->watts,
        [TRACK_DISK_READ] = moment->disk_read_mbps,
        [TRACK_DISK_WRITE] = moment->disk_write_mbps,
    };
    struct slot *slot = slot_at(history, history->used - 1);
    for (size_t track = 0; track < TRACK_COUNT; track++) {
        if (!isfinite(numbers[track]))
            continue;
        struct spread *spread = &slot->tracks[track];
        float number = (float)numbers[track];
        bool first = !slot->readings[track]++;
        spread->min = first || number < spread->min ? number : spread->min;
        spread->max = first || number > spread->max ? number : spread->max;
        history->sums[track] += numbers[track];
        spread->mean = (float)(history->sums[track] / slot->readings[track]);
    }
    slot->marks |= marks_of(moment);
    slot->samples++;
}

int64_t history_first_ms(const struct history *history)
{
    return history->first_ms;
}

int64_t history_last_ms(const struct history *history)
{
    return history->last_ms;
}

int64_t history_width_ms(const struct history *history)
{
    return history->width_ms;
}

/* The offset of the first bucket held that begins at or after `t_ms`, or the number held. */
static size_t offset_from(const struct history *history, int64_t t_ms)
{
    int64_t bucket = divide_up(t_ms, history->width_ms);
    if (bucket <= history->oldest)
        return 0;
    return bucket < history->oldest + (int64_t)history->used ? (size_t)(bucket - history->oldest)
                                                             : history->used;
}

struct bucket history_range(const struct history *history, int64_t from_ms, int64_t to_ms)
{
    struct slot all = {0};
    for (size_t at = offset_from(history, from_ms), end = offset_from(history, to_ms); at < end; at++)
        merge(&all, slot_at(history, at));

    struct bucket bucket = {.marks = all.marks, .samples = all.samples};
    for (size_t track = 0; track < TRACK_COUNT; track++)
        bucket.tracks[track] = all.readings[track] ? all.tracks[track] : (struct spread){NAN, NAN, NAN};
    return bucket;
}
