#include "analysis/tracks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One track in one bucket. All zero while it is empty. */
struct cell {
    struct spread spread;
    uint32_t readings : 31; /* those that the mean is of */
    uint32_t held : 1;      /* it has a spread, if only of extra samples */
};

struct slot {
    uint32_t marks, samples;
    struct cell cells[];
};

/* Bucket N covers [N * width, (N + 1) * width). The slots are a ring, from bucket `oldest` at `head`. */
struct tracks {
    enum tracks_reach reach;
    char *slots;
    size_t track_count; /* the cells in a slot */
    size_t capacity, head, used;
    int64_t oldest;
    int64_t width_ms;
    int64_t first_ms, last_ms;
    double *sums; /* of the newest bucket: a float mean would stop moving in a wide one */
};

/* Where there are very many series, each gets fewer buckets: 2 MiB in all. */
enum { MOST_SERIES_CELLS = 128 * 1024 };

static int64_t divide_up(int64_t number, int64_t divisor)
{
    return number / divisor + (number % divisor > 0);
}

static size_t slot_size(const struct tracks *tracks)
{
    return sizeof(struct slot) + tracks->track_count * sizeof(struct cell);
}

static size_t ring_index(const struct tracks *tracks, size_t offset)
{
    size_t index = tracks->head + offset;
    return index < tracks->capacity ? index : index - tracks->capacity;
}

static struct slot *slot_at(const struct tracks *tracks, size_t offset)
{
    return (void *)(tracks->slots + ring_index(tracks, offset) * slot_size(tracks));
}

struct tracks *tracks_new(enum tracks_reach reach, size_t buckets, int64_t width_ms)
{
    return tracks_new_of(TRACK_COUNT, reach, buckets, width_ms);
}

struct tracks *tracks_new_of(size_t count, enum tracks_reach reach, size_t buckets, int64_t width_ms)
{
    struct tracks *tracks = must_alloc(1, sizeof *tracks);
    tracks->reach = reach;
    tracks->capacity = buckets < 2 ? 2 : buckets;
    tracks->track_count = count;
    tracks->slots = must_resize(NULL, tracks->capacity, slot_size(tracks));
    tracks->sums = must_alloc(count, sizeof *tracks->sums);
    tracks->width_ms = width_ms < 1 ? 1 : width_ms;
    tracks->first_ms = tracks->last_ms = TIME_UNKNOWN;
    return tracks;
}

void tracks_free(struct tracks *tracks)
{
    if (!tracks)
        return;
    free(tracks->slots);
    free(tracks->sums);
    free(tracks);
}

static void merge_cell(struct cell *into, const struct cell *other)
{
    if (!other->held)
        return;
    if (!into->held) {
        *into = *other;
        return;
    }
    struct spread *spread = &into->spread;
    double ours = into->readings, theirs = other->readings;
    spread->min = fminf(spread->min, other->spread.min);
    spread->max = fmaxf(spread->max, other->spread.max);
    if (other->readings)
        spread->mean = (float)((spread->mean * ours + other->spread.mean * theirs) / (ours + theirs));
    into->readings += other->readings;
}

static void merge(const struct tracks *tracks, struct slot *into, const struct slot *other)
{
    for (size_t track = 0; track < tracks->track_count; track++)
        merge_cell(&into->cells[track], &other->cells[track]);
    into->marks |= other->marks;
    into->samples += other->samples;
}

/* Only for TRACKS_WHOLE, whose ring never turns. */
static void double_width(struct tracks *tracks)
{
    int64_t oldest = divide_down(tracks->oldest, 2);
    size_t shift = (size_t)(tracks->oldest - oldest * 2);
    for (size_t from = 1; from < tracks->used; from++) {
        struct slot *into = slot_at(tracks, (from + shift) / 2);
        if ((from + shift) % 2)
            merge(tracks, into, slot_at(tracks, from));
        else
            memmove(into, slot_at(tracks, from), slot_size(tracks));
    }
    tracks->used = (tracks->used + shift + 1) / 2;
    tracks->oldest = oldest;
    tracks->width_ms *= 2;

    const struct cell *newest = slot_at(tracks, tracks->used - 1)->cells;
    for (size_t track = 0; track < tracks->track_count; track++)
        tracks->sums[track] = (double)newest[track].spread.mean * newest[track].readings;
}

static void forget_before(struct tracks *tracks, int64_t bucket)
{
    while (tracks->used && (tracks->oldest < bucket || !slot_at(tracks, 0)->samples)) {
        tracks->head = ring_index(tracks, 1);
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
        memset(slot_at(tracks, tracks->used++), 0, slot_size(tracks));
        memset(tracks->sums, 0, tracks->track_count * sizeof *tracks->sums);
    }
}

/* Makes room for `count` tracks, by doubling. Only for TRACKS_WHOLE. */
static void add_tracks(struct tracks *tracks, size_t count)
{
    size_t room = tracks->track_count;
    while (room < count)
        room *= 2;
    size_t most_buckets = MOST_SERIES_CELLS / room;
    while (tracks->used > most_buckets)
        double_width(tracks);

    struct tracks old = *tracks;
    tracks->track_count = room;
    tracks->capacity = old.capacity < most_buckets ? old.capacity : most_buckets;
    tracks->slots = must_alloc(tracks->capacity, slot_size(tracks));
    for (size_t at = 0; at < tracks->used; at++)
        memcpy(slot_at(tracks, at), slot_at(&old, at), slot_size(&old));
    tracks->sums = must_alloc(room, sizeof *tracks->sums);
    memcpy(tracks->sums, old.sums, old.track_count * sizeof *old.sums);
    free(old.slots);
    free(old.sums);
}

static inline void add_number(struct cell *cell, double *sum, double number, bool extra)
{
    struct spread *spread = &cell->spread;
    float rounded = (float)number;
    if (!cell->held)
        *cell = (struct cell){{rounded, rounded, rounded}, .held = true};
    spread->min = rounded < spread->min ? rounded : spread->min;
    spread->max = rounded > spread->max ? rounded : spread->max;
    if (!extra) {
        *sum += number;
        spread->mean = (float)(*sum / ++cell->readings);
    }
}

void tracks_add_numbers(struct tracks *tracks, const struct track_sample *sample)
{
    if (sample->t_ms < -MAX_TIME_MS || sample->t_ms > MAX_TIME_MS)
        return;
    if (sample->count > tracks->track_count)
        add_tracks(tracks, sample->count);
    int64_t t_ms = sample->t_ms > tracks->last_ms ? sample->t_ms : tracks->last_ms;
    if (!tracks->used || t_ms >= (tracks->oldest + (int64_t)tracks->used) * tracks->width_ms)
        advance(tracks, t_ms);
    tracks->last_ms = t_ms;

    struct slot *slot = slot_at(tracks, tracks->used - 1);
    for (size_t track = 0; track < sample->count; track++)
        if (isfinite(sample->numbers[track]))
            add_number(&slot->cells[track], &tracks->sums[track], sample->numbers[track], sample->extra);
    slot->marks |= sample->marks;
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

/* Of the buckets at the offsets [from, end), of which there is at least one. */
static struct spread spread_over(const struct tracks *tracks, size_t track, size_t from, size_t end)
{
    struct cell cell = slot_at(tracks, from)->cells[track];
    for (size_t at = from + 1; at < end; at++)
        merge_cell(&cell, &slot_at(tracks, at)->cells[track]);
    return cell.held ? cell.spread : (struct spread){NAN, NAN, NAN};
}

struct bucket tracks_range_from(const struct tracks *tracks, size_t first_track, int64_t from_ms,
                                int64_t to_ms)
{
    struct bucket bucket;
    bucket.marks = bucket.samples = 0;
    size_t from = offset_from(tracks, from_ms), end = offset_from(tracks, to_ms);
    for (size_t at = from; at < end; at++) {
        const struct slot *slot = slot_at(tracks, at);
        bucket.marks |= slot->marks;
        bucket.samples += slot->samples;
    }
    for (size_t i = 0; i < TRACK_COUNT; i++)
        bucket.tracks[i] = from < end && first_track + i < tracks->track_count
                               ? spread_over(tracks, first_track + i, from, end)
                               : (struct spread){NAN, NAN, NAN};
    return bucket;
}

struct bucket tracks_range(const struct tracks *tracks, int64_t from_ms, int64_t to_ms)
{
    return tracks_range_from(tracks, 0, from_ms, to_ms);
}
