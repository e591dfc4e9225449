#include "importers/log_time.h"

#include <math.h>
#include <stdlib.h>

enum {
    HOUR_MS = 3600000,
    DAY_MS = 24 * HOUR_MS,
    LONGEST_SETBACK_MS = 2 * HOUR_MS, /* a time of day that falls by more has passed midnight */
    JITTER_MS = 5000, /* a row no further back than this is out of order; the clock is sound */
    PAUSE_MS = 60000,
    PAUSE_STEPS = 20,
    LONGEST_PAUSE_DAYS = 365, /* past that, a board without a battery has learnt the date */
    LAST_AUTUMN_HOUR = 3,
    SPREADSHEET_DAYS_TO_1970 = 25569,
};

static const double EPOCH_FROM_S = 3e8; /* 1979: no uptime is this long */

/* A time as the log has it. */
struct instant {
    enum time_form form;
    struct reading reading;
    struct stamp stamp;
};

void log_time_init(struct log_time *times, struct import *import, const struct column_options *options)
{
    *times = (struct log_time){import, options->interval_ms, .orders = options->date_orders};
}

static int read_instant(const struct log_time *times, const char *text, struct instant *instant,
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
    if (reading->mark_may_group && !times->decimal_mark && reading->mark == ',')
        return import_fail(times->import, error,
                           "the comma in the time \"%.40s\" may mark decimals or thousands; "
                           "say --columns decimal=comma or decimal=point",
                           text);
    if (reading->mark_may_group && times->decimal_mark && reading->mark != times->decimal_mark)
        reading->number = round(reading->number * 1000);
    return 1;
}

/* The days from the last row's date to this one, in the likeliest order: a log goes on to the next day. */
static int days_passed(struct log_time *times, const struct stamp *stamp, const char *text, int64_t *days,
                       struct error *error)
{
    unsigned possible = times->orders & stamp->orders, near = 0;
    int64_t steps[ORDER_COUNT];
    if (!possible)
        return 0;
    for (enum date_order order = 0; order < ORDER_COUNT; order++) {
        steps[order] = stamp->days[order] - times->last_stamp.days[order];
        near |= (unsigned)(llabs(steps[order]) <= 1) << order;
    }
    times->orders = near & possible ? near & possible : possible;
    *days = steps[__builtin_ctz(times->orders)];
    for (enum date_order order = 0; order < ORDER_COUNT; order++)
        if (times->orders >> order & 1 && steps[order] != *days)
            return import_fail(times->import, error,
                               "\"%.40s\" may have the day or the month first; "
                               "say --columns date-order=dmy, mdy or ymd",
                               text);
    return 1;
}

static void survey_step(struct log_time *times, double step)
{
    struct time_survey *survey = &times->survey;
    survey->forwards += step > 0;
    survey->repeats += step == 0;
    survey->long_steps += step >= 100 && fabs(remainder(step, 60)) > 1;
    survey->tiny_steps += step > 0 && step < 0.004;
    if (step < 0 && !survey->backwards++)
        survey->backward_line = times->import->lines.place.number;
}

static bool may_be_hhmmss(double number)
{
    return number == floor(number) && number >= 0 && number < 240000 && fmod(number, 100) < 60 &&
           fmod(number, 10000) < 6000;
}

int log_time_survey(struct log_time *times, const char *text, struct error *error)
{
    struct time_survey *survey = &times->survey;
    struct instant instant;
    const struct stamp *stamp = &instant.stamp;
    int result = read_instant(times, text, &instant, error);
    if (result <= 0 || (survey->rows && instant.form != times->form))
        return result;
    if (instant.form == TIME_DATED) {
        int64_t days;
        if (!survey->rows)
            times->last_stamp = *stamp;
        if ((result = days_passed(times, stamp, text, &days, error)) <= 0)
            return result;
        times->last_stamp = *stamp;
    }

    double now = instant.form == TIME_NUMBER ? instant.reading.number : (double)stamp->clock_ms;
    if (survey->rows++) {
        double step = now - survey->last;
        survey->leaps += step > 40 && step < 100 && fmod(now, 100) < fmod(survey->last, 100);
        survey_step(times, instant.form != TIME_NUMBER && step < -LONGEST_SETBACK_MS ? step + DAY_MS : step);
    } else {
        times->form = instant.form;
        survey->first = now;
        survey->first_line = times->import->lines.place.number;
        survey->no_seconds = instant.form != TIME_NUMBER;
    }
    survey->last = now;
    if (instant.form != TIME_NUMBER) {
        survey->no_seconds = survey->no_seconds && stamp->clock_fields < 3 && !stamp->fraction;
        survey->past_23 = survey->past_23 || stamp->clock_ms >= DAY_MS;
        if (stamp->half_day && !times->unit)
            times->unit = unit_named("hh:mm");
    } else if (instant.reading.unit) {
        times->unit = instant.reading.unit;
    }
    survey->off_the_dial = survey->off_the_dial || !may_be_hhmmss(now);
    return 1;
}

static int settle_numbers(struct log_time *times, struct error *error)
{
    static const struct {
        const char *unit;
        double from;
    } epochs[] = {{"ns", 1e17}, {"us", 1e14}, {"ms", 1e11}, {"s", 3e8}};

    const struct time_survey *survey = &times->survey;
    for (size_t i = 0; i < COUNT_OF(epochs) && !times->unit; i++)
        if (survey->first >= epochs[i].from)
            times->unit = unit_named(epochs[i].unit);
    if (times->unit)
        return 0;
    /* Seconds that always leap from 59 to 100 are a clock without its colons. */
    if (!survey->off_the_dial && survey->leaps && survey->leaps * 3 < survey->forwards &&
        survey->first >= 100)
        return import_fail_at(times->import, survey->first_line, error,
                              "the times may be seconds, or hours, minutes and seconds without colons; "
                              "add the colons, or say --columns time-unit=s or interval=2s");
    if (survey->long_steps * 2 > survey->forwards)
        return import_fail_at(times->import, survey->first_line, error,
                              "the times step by about %.0f, which may be seconds or milliseconds; "
                              "say --columns time-unit=s or time-unit=ms",
                              (survey->last - survey->first) / (double)survey->forwards);
    times->unit = unit_named(survey->tiny_steps * 2 > survey->forwards ? "days" : "s");
    return 0;
}

static int settle_two_fields(struct log_time *times, struct error *error)
{
    const struct time_survey *survey = &times->survey;
    if (unit_is(times->unit, "hh:mm") || unit_is(times->unit, "mm:ss"))
        return 0;
    if (!survey->past_23 && !unit_is(times->unit, "s"))
        return import_fail_at(times->import, survey->first_line, error,
                              "a time with one colon may be hours and minutes, or minutes and seconds; "
                              "say --columns time-unit=hh:mm or time-unit=mm:ss");
    times->unit = unit_named("mm:ss");
    return 0;
}

int log_time_settle(struct log_time *times, struct error *error)
{
    const struct time_survey *survey = &times->survey;
    int result = 0;
    if (survey->backwards > 1 && survey->backwards * 4 > survey->forwards)
        return import_fail_at(times->import, survey->backward_line, error,
                              "the time goes backwards here and often after; sort the rows, oldest first");
    if (times->form == TIME_NUMBER)
        result = settle_numbers(times, error);
    else if (times->form == TIME_OF_DAY && survey->no_seconds)
        result = settle_two_fields(times, error);

    bool coarse = (survey->no_seconds && !unit_is(times->unit, "mm:ss")) || unit_is(times->unit, "days");
    if (!result && survey->repeats > 1 && survey->repeats > survey->forwards * (coarse ? 1 : 100))
        return import_fail_at(times->import, survey->first_line, error,
                              "many rows share one time, as if it had lost its seconds; save the file with "
                              "them, or give the time between rows, as in --columns interval=2s");
    return result;
}

/* The instant in ms, without its date. False if it is out of range. */
static bool instant_ms(const struct log_time *times, const struct instant *instant, int64_t *ms)
{
    const struct stamp *stamp = &instant->stamp;
    if (instant->form == TIME_NUMBER) {
        const struct unit *unit = instant->reading.unit ? instant->reading.unit : times->unit;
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
    bool minutes = stamp->clock_fields == 2 && !stamp->fraction && unit_is(times->unit, "mm:ss");
    *ms = stamp->clock_ms / (minutes ? 60 : 1) - stamp->utc_offset_s * INT64_C(1000) -
          (stamp->summer - times->summer) * HOUR_MS;
    return true;
}

static bool counts_minutes(const struct log_time *times, const struct stamp *stamp)
{
    return stamp->fraction || (stamp->clock_fields == 2 && unit_is(times->unit, "mm:ss"));
}

static void begin(struct log_time *times, const struct instant *instant, int64_t ms)
{
    const struct stamp *stamp = &instant->stamp;
    struct begin begin = {.wall_ms = TIME_UNKNOWN};
    if (instant->form == TIME_NUMBER) {
        times->dated = (double)ms / 1000 >= EPOCH_FROM_S;
        begin.wall_ms = times->dated ? ms : TIME_UNKNOWN;
    } else if (instant->form == TIME_DATED) {
        int64_t day = stamp->days[__builtin_ctz(times->orders)];
        times->dated = true;
        for (enum date_order order = 0; order < ORDER_COUNT; order++)
            times->dated = times->dated && (!(times->orders >> order & 1) || stamp->days[order] == day);
        begin = times->dated ? (struct begin){day * DAY_MS + ms, stamp->utc_offset_s}
                             : (struct begin){stamp->clock_ms % DAY_MS, 0};
    } else if (stamp->clock_ms >= 1000 && stamp->clock_ms < DAY_MS && !counts_minutes(times, stamp)) {
        begin.wall_ms = stamp->clock_ms; /* one that starts at 0:00:00 is a stopwatch */
    }
    times->form = instant->form;
    times->begun = true;
    stream_begin(&times->import->stream, begin);
}

/* A step between two times of day, either of which may have gone round the dial. */
static int64_t round_the_dial(struct log_time *times, const struct stamp *stamp, int64_t step_ms)
{
    int64_t hour = stamp->clock_ms / HOUR_MS, last_hour = times->last_stamp.clock_ms / HOUR_MS;
    times->past_noon = times->past_noon || stamp->half_day || last_hour > 12 || !last_hour;
    if (counts_minutes(times, stamp))
        return step_ms < -HOUR_MS * 3 / 4 ? step_ms + HOUR_MS : step_ms;
    if (last_hour == 12 && hour == 1 && !times->past_noon)
        return step_ms + DAY_MS / 2;
    if (step_ms > DAY_MS - JITTER_MS && step_ms < DAY_MS)
        return step_ms - DAY_MS;
    return step_ms < -LONGEST_SETBACK_MS && times->form == TIME_OF_DAY ? step_ms + DAY_MS : step_ms;
}

/* At a long interval, the hour that repeats in autumn looks like a row that is out of order. */
static bool ends_summer(const struct log_time *times, const struct stamp *stamp, int64_t step_ms)
{
    int64_t hour = stamp->clock_ms / HOUR_MS;
    return times->form != TIME_NUMBER && (hour <= LAST_AUTUMN_HOUR || hour == 23) && step_ms <= 0 &&
           llabs(step_ms + HOUR_MS - times->step_ms) <= times->step_ms / 4;
}

static int reset_clock(struct log_time *times, int64_t step_ms)
{
    struct stream *stream = &times->import->stream;
    char length[DURATION_TEXT];
    stream->now_ms += times->step_ms;
    step_ms -= times->step_ms;
    stream_event(stream, EVENT_CLOCK_STEP, NULL, step_ms, "the log's clock went %s by %s",
                 step_ms < 0 ? "back" : "forward", duration_words(length, (double)llabs(step_ms) / 1000));
    return 1;
}

static int take_step(struct log_time *times, const struct stamp *stamp, int64_t step_ms, const char *text,
                     struct error *error)
{
    struct stream *stream = &times->import->stream;
    char length[DURATION_TEXT];
    if (ends_summer(times, stamp, step_ms))
        return reset_clock(times, step_ms);
    if (step_ms < 0 && (-step_ms <= JITTER_MS || -step_ms <= 3 * times->step_ms))
        return 0;
    if (step_ms < 0 && times->form == TIME_NUMBER && !times->dated)
        return import_fail(times->import, error,
                           "the time goes back to \"%.40s\"; if a second run starts here, give it a file of "
                           "its own",
                           text);
    if (stream->now_ms + llabs(step_ms) >= MAX_TIME_MS)
        return 0;
    if (step_ms < 0 || step_ms / DAY_MS > LONGEST_PAUSE_DAYS)
        return reset_clock(times, step_ms);
    stream->now_ms += step_ms;
    if (times->step_ms && step_ms > PAUSE_MS && step_ms > PAUSE_STEPS * times->step_ms)
        stream_event(stream, EVENT_NOTICE, NULL, 0,
                     "the log has no rows for %s: it paused, or its clock was set",
                     duration_words(length, (double)step_ms / 1000));
    else if (step_ms)
        times->step_ms = step_ms;
    return 1;
}

static int tick(struct log_time *times)
{
    struct stream *stream = &times->import->stream;
    if (times->begun)
        stream->now_ms += times->interval_ms;
    else
        stream_begin(stream, (struct begin){.wall_ms = TIME_UNKNOWN});
    times->begun = true;
    return 1;
}

/* A row's time, and its step from the row before. */
struct move {
    struct instant instant;
    int64_t ms, step_ms;
};

/* Returns as log_time_advance(). */
static int measure(struct log_time *times, const char *text, struct move *move, struct error *error)
{
    const struct instant *instant = &move->instant;
    const struct stamp *stamp = &instant->stamp;
    int64_t days = 0;
    int result = read_instant(times, text, &move->instant, error);
    if (result <= 0 || ((times->begun || times->survey.rows) && instant->form != times->form))
        return result < 0 ? result : 0;
    if (!times->begun) {
        times->last_stamp = *stamp;
        times->summer = stamp->summer;
    }
    if (instant->form == TIME_DATED && (result = days_passed(times, stamp, text, &days, error)) <= 0)
        return result;
    if (!instant_ms(times, instant, &move->ms))
        return 0;
    move->step_ms = move->ms - times->last_ms + days * DAY_MS;
    if (times->begun && instant->form != TIME_NUMBER && !days)
        move->step_ms = round_the_dial(times, stamp, move->step_ms);
    return 1;
}

/* Whether a time that leaps either way stands alone, with the next row going on from the one before. */
static bool is_stray(const struct log_time *times, int64_t step_ms)
{
    char text[ID_SIZE];
    struct move next;
    if (!times->peek || !times->step_ms || (step_ms >= 0 && step_ms <= 3 * times->step_ms))
        return false;
    struct log_time trial = *times;
    const char *next_text = times->peek(times->context, text);
    return next_text && measure(&trial, next_text, &next, NULL) > 0 && next.step_ms > 0 &&
           next.step_ms <= 3 * times->step_ms;
}

int log_time_advance(struct log_time *times, const char *text, struct error *error)
{
    if (times->interval_ms)
        return tick(times);
    struct move move;
    int result = measure(times, text, &move, error);
    if (result <= 0)
        return result;
    const struct stamp *stamp = &move.instant.stamp;
    if (!times->begun)
        begin(times, &move.instant, move.ms);
    else if (!ends_summer(times, stamp, move.step_ms) && is_stray(times, move.step_ms))
        return 0;
    else if ((result = take_step(times, stamp, move.step_ms, text, error)) <= 0)
        return result;
    times->last_stamp = *stamp;
    times->last_ms = move.ms;
    return 1;
}

int log_time_go_on(struct log_time *times)
{
    times->import->stream.now_ms += times->step_ms;
    return times->step_ms > 0;
}

const char *log_time_meaning(const struct log_time *times)
{
    if (times->form == TIME_DATED)
        return times->dated ? "date and time" : "time of day; the order of day and month is not known";
    if (times->form == TIME_OF_DAY)
        return counts_minutes(times, &times->last_stamp) ? "mm:ss" : "time of day";
    if (times->dated)
        return unit_is(times->unit, "days") ? "spreadsheet dates" : "Unix time, shown as UTC";
    return times->unit ? times->unit->name : "s";
}
