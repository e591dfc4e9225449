/* Incidents that keep to a time of day. docs/watch.md gives the method. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "history/history.h"

enum { WINDOW_SLOTS = 8, FEWEST_DAYS = 4, OVER_NEIGHBOURS = 3, WEEK_DAYS = 7, THURSDAY = 4 };

#define MOST_CHANCE 0.001 /* that any window of the day would gather so many */
#define SAME_PROGRAM_SHARE 0.75

/* The incidents of one code. */
struct series_of_code {
    const struct dated_incident **items;
    size_t count;
    int64_t days[DAY_SLOTS]; /* for the window that starts at each slot: on how many days it had one */
};

/* As if the day began with the window. */
static int64_t shifted_ms(const struct dated_incident *incident, int window)
{
    return date_local_ms(incident->date) - window * (int64_t)SLOT_MS;
}

static int64_t day_of(const struct dated_incident *incident, int window)
{
    return divide_down(shifted_ms(incident, window), DAY_MS);
}

static int64_t ms_into(const struct dated_incident *incident, int window)
{
    return shifted_ms(incident, window) - day_of(incident, window) * DAY_MS;
}

static bool is_within(const struct dated_incident *incident, int window)
{
    return ms_into(incident, window) < WINDOW_SLOTS * (int64_t)SLOT_MS;
}

static int wrap(int slot)
{
    return (slot + DAY_SLOTS) % DAY_SLOTS;
}

static void count_days(struct series_of_code *series)
{
    int64_t latest[DAY_SLOTS] = {0};
    memset(series->days, 0, sizeof series->days);
    for (size_t i = 0; i < series->count; i++) {
        int slot = (int)(ms_into(series->items[i], 0) / SLOT_MS);
        for (int back = 0; back < WINDOW_SLOTS; back++) {
            int window = wrap(slot - back);
            int64_t day = day_of(series->items[i], window);
            series->days[window] += !series->days[window] || day != latest[window];
            latest[window] = day;
        }
    }
}

/* That at least `hits` of `tries` fall in a `share` of the time. Exact enough where it is small. */
static double chance_of(int64_t hits, int64_t tries, double share)
{
    if (!(share > 0) || (double)hits <= (double)tries * share)
        return 1;
    double log_term = (double)hits * log(share) + (double)(tries - hits) * log(1 - share);
    for (int64_t i = 0; i < hits; i++)
        log_term += log((double)(tries - i) / (double)(i + 1));
    /* Each later term of the binomial's tail is smaller by at least this ratio. */
    double ratio = (double)(tries - hits) / (double)(hits + 1) * share / (1 - share);
    return exp(log_term) / (1 - ratio);
}

static bool stands_out(const struct history *history, const struct series_of_code *series, int window)
{
    double watched = 0, watched_within = 0;
    for (int slot = 0; slot < DAY_SLOTS; slot++) {
        watched += history->watched[wrap(window + slot)];
        watched_within += slot < WINDOW_SLOTS ? history->watched[wrap(window + slot)] : 0;
    }
    int64_t days = series->days[window];
    return days >= FEWEST_DAYS && days >= OVER_NEIGHBOURS * series->days[wrap(window - WINDOW_SLOTS)] &&
           days >= OVER_NEIGHBOURS * series->days[wrap(window + WINDOW_SLOTS)] &&
           chance_of(days, (int64_t)series->count, watched_within / watched) * DAY_SLOTS < MOST_CHANCE;
}

static int weekday_of(const struct dated_incident *incident)
{
    return (int)(((day_of(incident, 0) + THURSDAY) % WEEK_DAYS + WEEK_DAYS) % WEEK_DAYS);
}

/* From the first incident of each day in the window. */
static struct pattern describe(const struct dated_incident *const *firsts, size_t count, int window)
{
    struct pattern pattern = {.weekday = weekday_of(firsts[0]), .days = (int64_t)count};
    text_copy(pattern.code, sizeof pattern.code, firsts[0]->code);
    int64_t sum_ms = 0, first_day = INT64_MAX, last_day = INT64_MIN;
    const char *leader = "";
    size_t lead = 0, with_leader = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t day = day_of(firsts[i], window);
        first_day = day < first_day ? day : first_day;
        last_day = day > last_day ? day : last_day;
        sum_ms += ms_into(firsts[i], window);
        if (weekday_of(firsts[i]) != pattern.weekday)
            pattern.weekday = -1;
        /* A majority, if there is one, is left leading. */
        leader = lead ? leader : firsts[i]->busy;
        lead = text_is(leader, firsts[i]->busy) ? lead + 1 : lead - 1;
    }
    for (size_t i = 0; i < count; i++)
        with_leader += text_is(leader, firsts[i]->busy);
    if ((double)with_leader >= SAME_PROGRAM_SHARE * (double)count)
        text_copy(pattern.busy, sizeof pattern.busy, leader);
    pattern.minute =
        wrap(window + (int)((sum_ms / pattern.days + SLOT_MS / 2) / SLOT_MS)) * (SLOT_MS / 60000);
    pattern.of_days = last_day - first_day + 1;
    return pattern;
}

/* Takes the incidents of the strongest pattern out of the series. False if there is none. */
static bool take_pattern(struct history *history, struct series_of_code *series)
{
    count_days(series);
    int best = -1;
    for (int window = 0; window < DAY_SLOTS; window++)
        if ((best < 0 || series->days[window] > series->days[best]) && stands_out(history, series, window))
            best = window;
    if (best < 0 || history->pattern_count == MAX_PATTERNS)
        return false;

    const struct dated_incident **firsts = must_alloc(series->count, sizeof(void *));
    size_t count = 0, left = 0;
    for (size_t i = 0; i < series->count; i++) {
        const struct dated_incident *incident = series->items[i];
        if (!is_within(incident, best))
            series->items[left++] = incident;
        else if (!count || day_of(incident, best) != day_of(firsts[count - 1], best))
            firsts[count++] = incident;
    }
    series->count = left;
    if (count)
        history->patterns[history->pattern_count++] = describe(firsts, count, best);
    free(firsts);
    return count > 0;
}

void history_find_patterns(struct history *history)
{
    const struct dated_incident *all = history->incidents;
    struct series_of_code series = {must_alloc(history->incident_count + 1, sizeof(void *))};
    bool *seen = must_alloc(history->incident_count + 1, sizeof *seen);
    for (size_t first = 0; first < history->incident_count; first++) {
        series.count = 0;
        for (size_t i = first; !seen[first] && i < history->incident_count; i++)
            if (text_is(all[i].code, all[first].code)) {
                series.items[series.count++] = &all[i];
                seen[i] = i > first;
            }
        while (series.count >= FEWEST_DAYS && take_pattern(history, &series))
            continue;
    }
    free(seen);
    free(series.items);
}

struct words pattern_words(const struct pattern *pattern)
{
    static const char *const weekdays[WEEK_DAYS] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                                    "Thursday", "Friday", "Saturday"};
    int hour = pattern->minute / 60;
    bool weekly = pattern->weekday >= 0;
    const char *unit = weekly ? weekdays[pattern->weekday] : hour < 6 || hour >= 22 ? "night" : "day";
    long long days = pattern->days, chances = weekly ? pattern->of_days / WEEK_DAYS + 1 : pattern->of_days;
    struct words words =
        days >= chances ? words_of("every %s", unit) : words_of("on %lld of %lld %ss", days, chances, unit);
    words_add(&words, " at about %02d:%02d", hour, pattern->minute % 60);
    if (pattern->busy[0])
        words_add(&words, ", while %s runs", pattern->busy);
    if (days >= chances)
        words_add(&words, " (%lld in a row)", days);
    return words;
}
