/* Whether the board runs hotter or cooler than it did at the same load. docs/watch.md gives the method. */
#include <math.h>

#include "history/history.h"

enum { WEEK_DAYS = 7, FEWEST_DAYS = 5, FEWEST_MINUTES = 30, SMALLEST_C = 3, SAME_LOAD_POINTS = 2 };

struct week {
    int days;
    double minutes, load_percent, temp_c, coolest_c, hottest_c; /* of the days' means */
};

static struct week week_until(const struct history *history, int64_t last_day, int band)
{
    struct week week = {.coolest_c = INFINITY, .hottest_c = -INFINITY};
    for (size_t at = 0; at < history->day_count; at++) {
        const struct warm_day *day = &history->days[at];
        const struct warmth_sum *sum = &day->bands[band];
        if (day->day > last_day || day->day <= last_day - WEEK_DAYS || sum->count < FEWEST_MINUTES)
            continue;
        double temp_c = sum->temp_c / sum->count;
        week.days++;
        week.minutes += sum->count;
        week.load_percent += (sum->load_percent / sum->count - week.load_percent) / week.days;
        week.temp_c += (temp_c - week.temp_c) / week.days;
        week.coolest_c = fmin(week.coolest_c, temp_c);
        week.hottest_c = fmax(week.hottest_c, temp_c);
    }
    return week;
}

/* Only the load that both weeks saw most of is compared, since trying each would find differences by chance.
 */
static struct trend compare(const struct history *history, int64_t today, int days_ago)
{
    struct week now = {0}, then = {0};
    for (int band = 0; band < LOAD_BANDS; band++) {
        struct week a = week_until(history, today, band), b = week_until(history, today - days_ago, band);
        if (a.days >= FEWEST_DAYS && b.days >= FEWEST_DAYS &&
            fabs(a.load_percent - b.load_percent) <= SAME_LOAD_POINTS &&
            fmin(a.minutes, b.minutes) > fmin(now.minutes, then.minutes)) {
            now = a;
            then = b;
        }
    }
    double gap_c = fmax(now.coolest_c - then.hottest_c, then.coolest_c - now.hottest_c);
    double rise_c = now.temp_c - then.temp_c;
    /* The two weeks must lie clear of each other, by a good part of what separates their means. */
    bool found = now.days && fabs(rise_c) >= SMALLEST_C && gap_c >= fabs(rise_c) / 4;
    return (struct trend){found, rise_c, now.temp_c, now.load_percent, days_ago};
}

void history_find_trend(struct history *history)
{
    static const int days_ago[] = {30, 14, 91, 182, 358};
    for (size_t i = 0; history->day_count && i < COUNT_OF(days_ago) && !history->trend.found; i++)
        history->trend = compare(history, history->days[history->day_count - 1].day, days_ago[i]);
}

struct words trend_words(const struct trend *trend)
{
    const char *ago = trend->days_ago == 14    ? "two weeks"
                      : trend->days_ago == 30  ? "a month"
                      : trend->days_ago == 91  ? "three months"
                      : trend->days_ago == 182 ? "six months"
                                               : "a year";
    return words_of("%.0f C %s at the same load than %s ago: now %.1f C at %.0f %% load", fabs(trend->rise_c),
                    trend->rise_c > 0 ? "hotter" : "cooler", ago, trend->temp_c, trend->load_percent);
}
