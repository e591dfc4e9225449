/* The answer in one line: is the board holding its speed, and if not, why not. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "findings/describe.h"

enum { LINE_COLUMNS = 78 };

/* Details come in order of worth, and each is either whole or left out. */
static PRINTF_LIKE(2, 3) bool add_detail(struct words *line, const char *format, ...)
{
    size_t used = strlen(line->text);
    va_list args;
    va_start(args, format);
    int length = vsnprintf(line->text + used, sizeof line->text - used, format, args);
    va_end(args);
    bool fits = used + (size_t)length <= LINE_COLUMNS;
    if (!fits)
        line->text[used] = '\0';
    return fits;
}

/* A board at its limit throttles on and off, so the onset that matters is the first under this load. */
static void add_onset(struct words *line, const struct model *model, const struct summary *summary,
                      enum cause cause)
{
    const struct cause_tally *tally = &summary->causes[cause];
    bool is_first = tally->episodes <= 1 || (summary->current_load_ms != TIME_UNKNOWN &&
                                             tally->first.t_ms >= summary->current_load_ms);
    const struct onset *onset = is_first ? &tally->first : &tally->latest;
    const char *verb = is_first ? "began" : "again";
    char span[DURATION_TEXT], time[TIME_OF_DAY_TEXT];

    if (onset->t_ms == TIME_UNKNOWN || onset->t_ms == summary->first_ms || onset->found_set) {
        if (summary->samples > 2)
            add_detail(line, ": since the first reading");
        if (cause == CAUSE_HEAT && !isnan(summary->now.temp_c))
            add_detail(line, ", now at %.1f C", summary->now.temp_c);
        return;
    }
    if (isnan(onset->after_load_s))
        add_detail(line, ": %s at %s", verb, model_time_of_day(model, onset->t_ms, time));
    else
        add_detail(line, ": %s %s after the load", verb, duration_words(span, onset->after_load_s));
    if (cause == CAUSE_HEAT && !isnan(onset->temp_c) && add_detail(line, ", at %.1f C", onset->temp_c) &&
        !isnan(onset->from_temp_c))
        add_detail(line, " (from %.1f)", onset->from_temp_c);
}

static struct words describe_throttled(const struct model *model, const struct summary *summary)
{
    const struct moment *now = &summary->now;
    bool heat = now->throttled[CAUSE_HEAT] == ANSWER_YES;
    bool voltage = now->throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES;
    struct words line = {.tone = TONE_BAD};

    words_add(&line, "THROTTLED by %s",
              !voltage ? "heat"
              : heat   ? "heat and under-voltage"
                       : "under-voltage");
    if (heat && summary->causes[CAUSE_HEAT].latest.inferred)
        words_add(&line, " (inferred)");
    if (!heat || !voltage)
        add_onset(&line, model, summary, heat ? CAUSE_HEAT : CAUSE_UNDERVOLTAGE);
    else if (!isnan(now->temp_c))
        add_detail(&line, ", at %.1f C", now->temp_c);
    if (voltage && !isnan(now->input_v))
        add_detail(&line, ", input %.2f V", now->input_v);
    return line;
}

static struct words describe_slowed(const struct model *model, const struct summary *summary)
{
    struct words line = {"Slowed, cause unknown", TONE_BAD};
    add_onset(&line, model, summary, CAUSE_UNKNOWN);
    if (summary->now.clock_mhz < summary->full_clock_mhz)
        add_detail(&line, ", %.0f of %.0f MHz", summary->now.clock_mhz, summary->full_clock_mhz);
    return line;
}

static bool has_heat_flag(const struct model *model)
{
    static const enum role roles[] = {ROLE_THROTTLE_HEAT, ROLE_THROTTLE_RAW, ROLE_THROTTLE_HEAT_COUNT,
                                      ROLE_COOLING_STATE};
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        for_each_series (series, model, roles[i])
            if (series->origin != ORIGIN_INFERRED && !isnan(model_number_of(model, series)))
                return true;
    return false;
}

enum answer describe_heat(const struct model *model, const struct moment *moment)
{
    enum answer heat = moment->throttled[CAUSE_HEAT];
    if (heat == ANSWER_NO && !has_heat_flag(model) && !model_fact(model, FACT_FILE_FORMAT, NULL))
        return ANSWER_UNKNOWN;
    return heat;
}

/* What the flags say, without claiming more than they can. */
static struct words describe_calm(const struct model *model, const struct summary *summary)
{
    bool heat_known = describe_heat(model, &summary->now) == ANSWER_NO;
    bool voltage_known = summary->now.throttled[CAUSE_UNDERVOLTAGE] == ANSWER_NO;
    if (heat_known && !has_heat_flag(model))
        return (struct words){"Not throttled (inferred)", TONE_PLAIN};
    if (heat_known && voltage_known)
        return (struct words){"Not throttled", TONE_GOOD};
    if (voltage_known)
        return (struct words){"Heat throttling unknown, voltage good", TONE_UNKNOWN};
    if (!heat_known)
        return (struct words){"Throttling unknown", TONE_UNKNOWN};

    if (text_is(model_fact(model, FACT_BOARD_FAMILY, NULL), "raspberry-pi"))
        return (struct words){"No heat throttling, voltage unknown", TONE_PLAIN};
    return (struct words){"No heat throttling", TONE_GOOD};
}

static void raise_tone(struct words *line, enum tone tone)
{
    if (tone > line->tone)
        line->tone = tone;
}

static void add_history(struct words *line, const struct summary *summary)
{
    static const struct {
        enum cause cause;
        const char *name;
    } causes[] = {
        {CAUSE_UNDERVOLTAGE, "under-voltage"}, {CAUSE_HEAT, "heat throttling"}, {CAUSE_UNKNOWN, "slowed"}};

    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        const struct cause_tally *tally = &summary->causes[causes[i].cause];
        if (!tally->episodes && !tally->before_run)
            continue;
        raise_tone(line, TONE_WARNING);
        const char *name = tally->latest.over_current ? "over-current" : causes[i].name;
        if (add_detail(line, "; %s earlier", name) && tally->episodes > 1)
            add_detail(line, " (%s)", describe_times((double)tally->episodes).text);
    }
}

/* A hint reads "cause; cure (command), or another cure". What matters least goes until the rest fits. */
static void add_hint(struct words *line, const struct model *model)
{
    const char *whole = model_fact(model, FACT_THROTTLE_HINT, NULL);
    if (!whole || add_detail(line, ": %s", whole))
        return;
    char hint[TEXT_SIZE];
    char *aside = strstr(text_copy(hint, sizeof hint, whole), " (");
    const char *after = aside ? strchr(aside, ')') : NULL;
    if (after)
        memmove(aside, after + 1, strlen(after));

    size_t cause_length = strcspn(hint, ";:");
    char *cure = text_trim(hint + (hint[cause_length] ? cause_length + 1 : 0));
    while (!add_detail(line, ": %s", cure)) {
        char *clause = strrchr(cure, ',');
        if (!clause) {
            add_detail(line, ": soaktop status says why");
            return;
        }
        *clause = '\0';
    }
}

/* Off a Pi, the cure for having no flags is a load that is timed: once it runs, what counts is what it shows.
 */
static bool add_timing(struct words *line, const struct model *model, const struct summary *summary)
{
    bool timed = model_load(model, "burn") ||
                 (model->load_count && model_next_series(model, ROLE_CPU_TIMED_CLOCK, NULL));
    if (!timed || text_is(model_fact(model, FACT_BOARD_FAMILY, NULL), "raspberry-pi"))
        return false;
    return add_detail(line, summary->now.throttled[CAUSE_UNKNOWN] == ANSWER_NO
                                ? ": no flags, but the timed clock is steady"
                                : ": no flags; timing the clock");
}

struct words describe_state(const struct model *model, const struct summary *summary)
{
    const struct moment *now = &summary->now;
    if (!summary->samples)
        return (struct words){"Waiting for the first reading", TONE_UNKNOWN};
    if (now->throttled[CAUSE_HEAT] == ANSWER_YES || now->throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES)
        return describe_throttled(model, summary);
    if (now->throttled[CAUSE_UNKNOWN] == ANSWER_YES)
        return describe_slowed(model, summary);

    struct words line = describe_calm(model, summary), forecast = describe_forecast(summary);
    bool unknown = line.tone == TONE_UNKNOWN;
    size_t bare = strlen(line.text);
    if (summary->incidents[INCIDENT_WRONG_RESULT].count) {
        raise_tone(&line, TONE_BAD);
        if (!add_detail(&line, "; %s", summary->incidents[INCIDENT_WRONG_RESULT].text))
            add_detail(&line, "; wrong result");
    }
    if (summary->incidents[INCIDENT_CUTOFF].count && !model->load_count) {
        raise_tone(&line, TONE_WARNING);
        add_detail(&line, "; the cut-off has tripped");
    }
    if (summary->speed.never_full.low_s > 0) {
        raise_tone(&line, TONE_BAD);
        add_detail(&line, ", but never at full speed");
    }
    if (forecast.tone == TONE_WARNING) {
        raise_tone(&line, TONE_WARNING);
        add_detail(&line, "; %s", forecast.text);
    }
    add_history(&line, summary);

    char span[DURATION_TEXT];
    if (strlen(line.text) == bare && line.tone == TONE_GOOD && now->loaded &&
        summary->current_load_ms != TIME_UNKNOWN && now->t_ms - summary->current_load_ms >= 1000)
        add_detail(&line, " after %s of load",
                   duration_words(span, floor((double)(now->t_ms - summary->current_load_ms) / 1000)));
    if (forecast.text[0] && forecast.tone != TONE_WARNING)
        add_detail(&line, "; %s", forecast.text);
    if (unknown && strlen(line.text) == bare && !add_timing(&line, model, summary))
        add_hint(&line, model);
    return line;
}

/* No finer than the forecast deserves. That also keeps the line still, which spares a serial console. */
static double round_wait(double seconds)
{
    double step = seconds < 60 ? 5 : seconds < 120 ? 10 : seconds < 3600 ? 60 : 600;
    return fmax(step, round(seconds / step) * step);
}

struct words describe_forecast(const struct summary *summary)
{
    const struct forecast *forecast = &summary->forecast;
    struct words words = {0};
    char span[DURATION_TEXT];
    if (!isnan(forecast->throttle_in_s)) {
        words.tone = TONE_WARNING;
        words_add(&words, "throttles in about %s", duration_words(span, round_wait(forecast->throttle_in_s)));
    } else if (!isnan(forecast->heading_c)) {
        words_add(&words, "heading for about %.0f C", forecast->heading_c);
    } else if (!isnan(forecast->temp_3min_c)) {
        words_add(&words, "about %.0f C in 3 min", forecast->temp_3min_c);
    }
    return words;
}
