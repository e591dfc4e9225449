/* The two things that tracks are filled with: the headline figures of a moment, or every series. */
#include "analysis/readings.h"
#include "analysis/tracks.h"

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
    const double numbers[TRACK_COUNT] = {
        [TRACK_TEMP] = moment->temp_c,
        [TRACK_CLOCK] = moment->clock_mhz,
        [TRACK_LOAD] = moment->load_percent,
        [TRACK_WATTS] = moment->watts,
        [TRACK_DISK_READ] = moment->disk_read_mbps,
        [TRACK_DISK_WRITE] = moment->disk_write_mbps,
    };
    tracks_add_numbers(tracks,
                       &(struct track_sample){moment->t_ms, numbers, TRACK_COUNT, .marks = marks_of(moment)});
}

void tracks_add_series(struct tracks *tracks, const struct model *model, bool extra)
{
    double numbers[MAX_SERIES];
    for (size_t i = 0; i < model->series_count; i++)
        numbers[i] = number_at(model, (int)i);
    tracks_add_numbers(tracks,
                       &(struct track_sample){model->t_ms, numbers, model->series_count, .extra = extra});
}
