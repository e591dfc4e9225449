#include "importers/timeline.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum {
    HOUR_MS = 3600000,
    DAY_MS = 24 * HOUR_MS,
    LONGEST_SETBACK_MS = 2 * HOUR_MS, /* a time of day that falls by more has passed midnight */
    JITTER_MS = 5000, /* a row no further back than this is out of order; the clock is sound */
    PAUSE_MS = 60000,
    PAUSE_STEPS = 20,
    SPREADSHEET_DAYS_TO_1970 = 25569,
};

static const double EPOCH_FROM_S = 3e8; /* 1979: no uptime is this long */

/* A time as the log has it. */
struct instant {
    enum time_form form;
    struct reading reading;
    struct stamp stamp;
};

void timeline_init(struct timeline *timeline, struct import *import)
{
    *timeline = (struct timeline){.import = import, .orders = ANY_ORDER};
}

static int read_instant(const struct timeline *timeline, const char *text, struct instant *instant,
                        struct error *error)
{
    struct reading *reading = &instant->reading;
    if (stamp_parse(text, &instant->stamp)) {
        instant->form = instant->stamp.orders ? TIME_DATED : TIME_OF_DAY;
        return 1;
    }
    instant->form = TIME_NUMBER;
    if (!cell_number(text, reading) || (reading->unit && reading->unit->quantity != QUANTITY_TIME))
        return 0;
    if (reading->mark_may_group && !timeline->decimal_mark && reading->mark == ',')
        return import_fail(timeline->import, error,
                           "the comma in the time \"%.40s\" may mark decimals or thousands; "
                           "say --columns decimal=comma or decimal=point",
                           text);
    if (reading->mark_may_group && timeline->decimal_mark && reading->mark != timeline->decimal_mark)
        reading->number = round(reading->number * 1000);
    return 1;
}

/* The days from the last row's date to this one, in the likeliest order: a log goes on to the next day. */
static int days_passed(struct timeline *timeline, const struct stamp *stamp, const char *text, int64_t *days,
                       struct error *error)
{
    unsigned possible = timeline->orders & stamp->orders, near = 0;
    int64_t steps[ORDER_COUNT];
    if (!possible)
        return 0;
    for (enum date_order order = 0; order < ORDER_COUNT; order++) {
        steps[order] = stamp->days[order] - timeline->last_stamp.days[order];
        near |= (unsigned)(llabs(steps[order]) <= 1) << order;
    }
    timeline->orders = near & possible ? near & possible : possible;
    *days = steps[__builtin_ctz(timeline->orders)];
    for (enum date_order order = 0; order < ORDER_COUNT; order++)
        if (timeline->orders >> order & 1 && steps[order] != *days)
            return import_fail(timeline->import, error,
                               "\"%.40s\" may have the day or the month first; "
                               "say --columns date-order=dmy, mdy or ymd",
                               text);
    return 1;
}

static void survey_step(struct timeline *timeline, double step)
{
    struct time_survey *survey = &timeline->survey;
    survey->forwards += step > 0;
    survey->repeats += step == 0;
    survey->long_steps += step >= 100 && fabs(remainder(step, 60)) > 1;
    survey->tiny_steps += step > 0 && step < 0.004;
    if (step < 0 && !survey->backwards++)
        survey->backward_line = timeline->import->lines.place.number;
}

int timeline_survey(struct timeline *timeline, const char *text, struct error *error)
{
    struct time_survey *survey = &timeline->survey;
    struct instant instant;
    const struct stamp *stamp = &instant.stamp;
    int result = read_instant(timeline, text, &instant, error);
    if (result <= 0 || (survey->rows && instant.form != timeline->form))
        return result;
    if (instant.form == TIME_DATED) {
        int64_t days;
        if (!survey->rows)
            timeline->last_stamp = *stamp;
        if ((result = days_passed(timeline, stamp, text, &days, error)) <= 0)
            return result;
        timeline->last_stamp = *stamp;
    }

    double now = instant.form == TIME_NUMBER ? instant.reading.number : (double)stamp->clock_ms;
    if (survey->rows++) {
        double step = now - survey->last;
        survey_step(timeline,
                    instant.form != TIME_NUMBER && step < -LONGEST_SETBACK_MS ? step + DAY_MS : step);
    } else {
        timeline->form = instant.form;
        survey->first = now;
        survey->first_line = timeline->import->lines.place.number;
        survey->no_seconds = instant.form != TIME_NUMBER;
    }
    survey->last = now;
    if (instant.form != TIME_NUMBER) {
        survey->no_seconds = survey->no_seconds && stamp->clock_fields < 3 && !stamp->fraction;
        survey->past_23 = survey->past_23 || stamp->clock_ms >= DAY_MS;
        if (stamp->half_day && !timeline->unit)
            timeline->unit = unit_named("hh:mm");
    } else if (instant.reading.unit) {
        timeline->unit = instant.reading.unit;
    }
    return 1;
}

static int settle_numbers(struct timeline *timeline, struct error *error)
{
    static const struct {
        const char *unit;
        double from;
    } epochs[] = {{"ns", 1e17}, {"us", 1e14}, {"ms", 1e11}, {"s", 3e8}};

    const struct time_survey *survey = &timeline->survey;
    for (size_t i = 0; i < COUNT_OF(epochs) && !timeline->unit; i++)
        if (survey->first >= epochs[i].from)
            timeline->unit = unit_named(epochs[i].unit);
    if (timeline->unit)
        return 0;
    if (survey->long_steps * 2 > survey->forwards)
        return import_fail_at(timeline->import, survey->first_line, error,
                              "the times step by about %.0f, which may be seconds or milliseconds; "
                              "say --columns time-unit=s or time-unit=ms",
                              (survey->last - survey->first) / (double)survey->forwards);
    timeline->unit = unit_named(survey->tiny_steps * 2 > survey->forwards ? "days" : "s");
    return 0;
}

static int settle_two_fields(struct timeline *timeline, struct error *error)
{
    const struct time_survey *survey = &timeline->survey;
    if (unit_is(timeline->unit, "hh:mm") || unit_is(timeline->unit, "mm:ss"))
        return 0;
    if (!survey->past_23 && !unit_is(timeline->unit, "s"))
        return import_fail_at(timeline->import, survey->first_line, error,
                              "a time with one colon may be hours and minutes, or minutes and seconds; "
                              "say --columns time-unit=hh:mm or time-unit=mm:ss");
    timeline->unit = unit_named("mm:ss");
    return 0;
}

int timeline_settle(struct timeline *timeline, struct error *error)
{
    const struct time_survey *survey = &timeline->survey;
    int result = 0;
    if (survey->backwards > 1 && survey->backwards * 4 > survey->forwards)
        return import_fail_at(timeline->import, survey->backward_line, error,
                              "the time goes backwards here and often after; sort the rows, oldest first");
    if (timeline->form == TIME_NUMBER)
        result = settle_numbers(timeline, error);
    else if (timeline->form == TIME_OF_DAY && survey->no_seconds)
        result = settle_two_fields(timeline, error);

    bool coarse =
        (survey->no_seconds && !unit_is(timeline->unit, "mm:ss")) || unit_is(timeline->unit, "days");
    if (!result && survey->repeats > 1 && survey->repeats > survey->forwards * (coarse ? 1 : 100))
        return import_fail_at(timeline->import, survey->first_line, error,
                              "many rows share one time, as if it had lost its seconds; save the file with "
                              "them, or give the time between rows, as in --columns interval=2s");
    return result;
}

/* The instant in ms, without its date. False if it is out of range. */
static bool instant_ms(const struct timeline *timeline, const struct instant *instant, int64_t *ms)
{
    const struct stamp *stamp = &instant->stamp;
    if (instant->form == TIME_NUMBER) {
        const struct unit *unit = instant->reading.unit ? instant->reading.unit : timeline->unit;
        double number = instant->reading.number;
        if (unit_is(unit, "days") && number > SPREADSHEET_DAYS_TO_1970)
            number -= SPREADSHEET_DAYS_TO_1970;
        number *= (unit ? unit->scale : 1) * 1000;
        *ms = fabs(number) < (double)MAX_TIME_MS ? llround(number) : MAX_TIME_MS;
        /* Spreadsheets print too few digits of a day for milliseconds. */
        if (unit_is(unit, "days") && llabs(*ms % 1000 - 500) > 450)
            *ms = (*ms + 500) / 1000 * 1000;
        return *ms < MAX_TIME_MS;
    }
    bool minutes = stamp->clock_fields == 2 && !stamp->fraction && unit_is(timeline->unit, "mm:ss");
    *ms = stamp->clock_ms / (minutes ? 60 : 1) - stamp->utc_offset_s * INT64_C(1000) -
          (stamp->summer - timeline->summer) * HOUR_MS;
    return true;
}

static bool counts_minutes(const struct timeline *timeline, const struct stamp *stamp)
{
    return stamp->fraction || (stamp->clock_fields == 2 && unit_is(timeline->unit, "mm:ss"));
}

static void begin(struct timeline *timeline, const struct instant *instant, int64_t ms)
{
    const struct stamp *stamp = &instant->stamp;
    struct begin begin = {.wall_ms = TIME_UNKNOWN};
    if (instant->form == TIME_NUMBER) {
        timeline->dated = (double)ms / 1000 >= EPOCH_FROM_S;
        begin.wall_ms = timeline->dated ? ms : TIME_UNKNOWN;
    } else if (instant->form == TIME_DATED) {
        int64_t day = stamp->days[__builtin_ctz(timeline->orders)];
        timeline->dated = true;
        for (enum date_order order = 0; order < ORDER_COUNT; order++)
            timeline->dated =
                timeline->dated && (!(timeline->orders >> order & 1) || stamp->days[order] == day);
        begin = timeline->dated ? (struct begin){day * DAY_MS + ms, stamp->utc_offset_s}
                                : (struct begin){stamp->clock_ms % DAY_MS, 0};
    } else if (stamp->clock_ms >= 1000 && stamp->clock_ms < DAY_MS && !counts_minutes(timeline, stamp)) {
        begin.wall_ms = stamp->clock_ms; /* one that starts at 0:00:00 is a stopwatch */
    }
    timeline->form = instant->form;
    timeline->begun = true;
    stream_begin(&timeline->import->stream, begin);
}

/* A step between two times of day, either of which may have gone round the dial. */
static int64_t round_the_dial(struct timeline *timeline, const struct stamp *stamp, int64_t step_ms)
{
    int64_t hour = stamp->clock_ms / HOUR_MS, last_hour = timeline->last_stamp.clock_ms / HOUR_MS;
    timeline->past_noon = timeline->past_noon || stamp->half_day || last_hour > 12 || !last_hour;
    if (counts_minutes(timeline, stamp))
        return step_ms < -HOUR_MS * 3 / 4 ? step_ms + HOUR_MS : step_ms;
    if (last_hour == 12 && hour == 1 && !timeline->past_noon)
        return step_ms + DAY_MS / 2;
    if (step_ms > DAY_MS - JITTER_MS && step_ms < DAY_MS)
        return step_ms - DAY_MS;
    return step_ms < -LONGEST_SETBACK_MS && timeline->form == TIME_OF_DAY ? step_ms + DAY_MS : step_ms;
}

static int take_step(struct timeline *timeline, int64_t step_ms, const char *text, struct error *error)
{
    struct stream *stream = &timeline->import->stream;
    char length[DURATION_TEXT];
    if (step_ms < 0 && (-step_ms <= JITTER_MS || -step_ms <= 3 * timeline->step_ms))
        return 0;
    if (step_ms < 0 && timeline->form == TIME_NUMBER && !timeline->dated)
        return import_fail(timeline->import, error,
                           "the time goes back to \"%.40s\"; if a second run starts here, give it a file of "
                           "its own",
                           text);
    if (stream->now_ms + llabs(step_ms) >= MAX_TIME_MS)
        return 0;
    if (step_ms < 0) {
        stream->now_ms += timeline->step_ms;
        step_ms -= timeline->step_ms;
        stream_event(stream, EVENT_CLOCK_STEP, NULL, step_ms, "the log's clock went back by %s",
                     duration_words(length, (double)-step_ms / 1000));
        return 1;
    }
    stream->now_ms += step_ms;
    if (timeline->step_ms && step_ms > PAUSE_MS && step_ms > PAUSE_STEPS * timeline->step_ms)
        stream_event(stream, EVENT_NOTICE, NULL, 0,
                     "the log has no rows for %s: it paused, or its clock was set",
                     duration_words(length, (double)step_ms / 1000));
    else if (step_ms)
        timeline->step_ms = step_ms;
    return 1;
}

int timeline_advance(struct timeline *timeline, const char *text, struct error *error)
{
    struct instant instant;
    const struct stamp *stamp = &instant.stamp;
    int64_t ms, days = 0;
    int result = read_instant(timeline, text, &instant, error);
    if (result <= 0 || ((timeline->begun || timeline->survey.rows) && instant.form != timeline->form))
        return result < 0 ? result : 0;
    if (!timeline->begun) {
        timeline->last_stamp = *stamp;
        timeline->summer = stamp->summer;
    }
    if (instant.form == TIME_DATED && (result = days_passed(timeline, stamp, text, &days, error)) <= 0)
        return result;
    if (!instant_ms(timeline, &instant, &ms))
        return 0;

    if (timeline->begun) {
        int64_t step_ms = ms - timeline->last_ms + days * DAY_MS;
        if (instant.form != TIME_NUMBER && !days)
            step_ms = round_the_dial(timeline, stamp, step_ms);
        if ((result = take_step(timeline, step_ms, text, error)) <= 0)
            return result;
    } else {
        begin(timeline, &instant, ms);
    }
    timeline->last_stamp = *stamp;
    timeline->last_ms = ms;
    return 1;
}

const char *timeline_meaning(const struct timeline *timeline)
{
    if (timeline->form == TIME_DATED)
        return timeline->dated ? "date and time" : "time of day; the order of day and month is not known";
    if (timeline->form == TIME_OF_DAY)
        return counts_minutes(timeline, &timeline->last_stamp) ? "mm:ss" : "time of day";
    if (timeline->dated)
        return unit_is(timeline->unit, "days") ? "spreadsheet dates" : "Unix time, shown as UTC";
    return timeline->unit ? timeline->unit->name : "s";
}
