#include "analysis/tracks.h"

#include <math.h>
#include <stdlib.h>

/* All zero while it is empty. */
struct slot {
    struct spread tracks[TRACK_COUNT];
    uint32_t readings[TRACK_COUNT];
    uint32_t marks, samples;
};

/* Bucket N covers [N * width, (N + 1) * width). The slots are a ring, from bucket `oldest` at `head`. */
struct tracks {
    enum tracks_reach reach;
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

static struct slot *slot_at(const struct tracks *tracks, size_t offset)
{
    size_t index = tracks->head + offset;
    return &tracks->slots[index < tracks->capacity ? index : index - tracks->capacity];
}

struct tracks *tracks_new(enum tracks_reach reach, size_t buckets, int64_t width_ms)
{
    struct tracks *tracks = must_alloc(1, sizeof *tracks);
    tracks->reach = reach;
    tracks->capacity = buckets < 2 ? 2 : buckets;
    tracks->slots = must_resize(NULL, tracks->capacity, sizeof *tracks->slots);
    tracks->first_width_ms = width_ms < 1 ? 1 : width_ms;
    tracks_clear(tracks);
    return tracks;
}

void tracks_free(struct tracks *tracks)
{
    if (tracks)
        free(tracks->slots);
    free(tracks);
}

void tracks_clear(struct tracks *tracks)
{
    tracks->head = tracks->used = 0;
    tracks->width_ms = tracks->first_width_ms;
    tracks->first_ms = tracks->last_ms = TIME_UNKNOWN;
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

/* Only for TRACKS_WHOLE, whose ring never turns. */
static void double_width(struct tracks *tracks)
{
    int64_t oldest = divide_down(tracks->oldest, 2);
    size_t shift = (size_t)(tracks->oldest - oldest * 2);
    for (size_t from = 1; from < tracks->used; from++) {
        struct slot *into = &tracks->slots[(from + shift) / 2];
        if ((from + shift) % 2)
            merge(into, &tracks->slots[from]);
        else
            *into = tracks->slots[from];
    }
    tracks->used = (tracks->used + shift + 1) / 2;
    tracks->oldest = oldest;
    tracks->width_ms *= 2;

    const struct slot *newest = &tracks->slots[tracks->used - 1];
    for (size_t track = 0; track < TRACK_COUNT; track++)
        tracks->sums[track] = (double)newest->tracks[track].mean * newest->readings[track];
}

static void forget_before(struct tracks *tracks, int64_t bucket)
{
    while (tracks->used && (tracks->oldest < bucket || !slot_at(tracks, 0)->samples)) {
        tracks->head = (size_t)(slot_at(tracks, 1) - tracks->slots);
        tracks->used--;
        tracks->oldest++;
    }
    if (tracks->first_ms < tracks->oldest * tracks->width_ms)
        tracks->first_ms = tracks->oldest * tracks->width_ms;
}

/* Makes the newest bucket the one that holds `t_ms`. The work is bounded by the capacity, whatever the jump.
 */
static void advance(struct tracks *tracks, int64_t t_ms)
{
    int64_t capacity = (int64_t)tracks->capacity;
    if (tracks->reach == TRACKS_RECENT)
        forget_before(tracks, divide_down(t_ms, tracks->width_ms) - capacity + 1);
    if (!tracks->used) {
        tracks->head = 0;
        tracks->oldest = divide_down(t_ms, tracks->width_ms);
        tracks->first_ms = t_ms;
    }
    while (divide_down(t_ms, tracks->width_ms) - tracks->oldest >= capacity)
        double_width(tracks);

    size_t needed = (size_t)(divide_down(t_ms, tracks->width_ms) - tracks->oldest) + 1;
    while (tracks->used < needed) {
        *slot_at(tracks, tracks->used++) = (struct slot){0};
        for (size_t track = 0; track < TRACK_COUNT; track++)
            tracks->sums[track] = 0;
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

void tracks_add(struct tracks *tracks, const struct moment *moment)
{
    if (moment->t_ms < -MAX_TIME_MS || moment->t_ms > MAX_TIME_MS)
        return;
    int64_t t_ms = moment->t_ms > tracks->last_ms ? moment->t_ms : tracks->last_ms;
    if (!tracks->used || t_ms >= (tracks->oldest + (int64_t)tracks->used) * tracks->width_ms)
        advance(tracks, t_ms);
    tracks->last_ms = t_ms;

    const double numbers[TRACK_COUNT] = {
        [TRACK_TEMP] = moment->temp_c,
        [TRACK_CLOCK] = moment->clock_mhz,
        [TRACK_LOAD] = moment->load_percent,
        [TRACK_WATTS] = moment->watts,
        [TRACK_DISK_READ] = moment->disk_read_mbps,
        [TRACK_DISK_WRITE] = moment->disk_write_mbps,
    };
    struct slot *slot = slot_at(tracks, tracks->used - 1);
    for (size_t track = 0; track < TRACK_COUNT; track++) {
        if (!isfinite(numbers[track]))
            continue;
        struct spread *spread = &slot->tracks[track];
        float number = (float)numbers[track];
        bool first = !slot->readings[track]++;
        spread->min = first || number < spread->min ? number : spread->min;
        spread->max = first || number > spread->max ? number : spread->max;
        tracks->sums[track] += numbers[track];
        spread->mean = (float)(tracks->sums[track] / slot->readings[track]);
    }
    slot->marks |= marks_of(moment);
    slot->samples++;
}

int64_t tracks_first_ms(const struct tracks *tracks)
{
    return tracks->first_ms;
}

int64_t tracks_last_ms(const struct tracks *tracks)
{
    return tracks->last_ms;
}

int64_t tracks_width_ms(const struct tracks *tracks)
{
    return tracks->width_ms;
}

/* The offset of the first bucket held that begins at or after `t_ms`, or the number held. */
static size_t offset_from(const struct tracks *tracks, int64_t t_ms)
{
    int64_t bucket = divide_up(t_ms, tracks->width_ms);
    if (bucket <= tracks->oldest)
        return 0;
    return bucket < tracks->oldest + (int64_t)tracks->used ? (size_t)(bucket - tracks->oldest) : tracks->used;
}

struct bucket tracks_range(const struct tracks *tracks, int64_t from_ms, int64_t to_ms)
{
    struct slot all = {0};
    for (size_t at = offset_from(tracks, from_ms), end = offset_from(tracks, to_ms); at < end; at++)
        merge(&all, slot_at(tracks, at));

    struct bucket bucket = {.marks = all.marks, .samples = all.samples};
    for (size_t track = 0; track < TRACK_COUNT; track++)
        bucket.tracks[track] = all.readings[track] ? all.tracks[track] : (struct spread){NAN, NAN, NAN};
    return bucket;
}
