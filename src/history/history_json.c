#include <math.h>

#include "base/text.h"
#include "history/history.h"
#include "outputs/json.h"

static json_t *text_or_null(const char *text)
{
    return to_json_text(text && text[0] ? text : NULL);
}

static json_t *boot_object(const struct history *history, size_t index)
{
    static const char *const endings[] = {"sudden", "stopped", "running", "unknown"};
    const struct boot *boot = &history->boots[index];
    return json_pack("{so ss so so so si sb so? so}", "id", text_or_null(boot->id), "ending",
                     endings[boot->ending], "start", to_json_text(date_iso(boot->first).text), "end",
                     to_json_text(date_iso(boot->last).text), "duration_s",
                     to_json_number((double)(boot->last.wall_ms - boot->first.wall_ms) / 1000, 3), "starts",
                     boot->starts, "still_up", boot->still_up, "last_values",
                     boot->last_values ? json_loads(boot->last_values, 0, NULL) : NULL, "last_readings",
                     text_or_null(boot->last_text));
}

static json_t *incident_object(const struct history *history, size_t index)
{
    const struct dated_incident *incident = &history->incidents[index];
    double seconds = incident->outcome == OUTCOME_MISSING ? NAN : (double)incident->duration_ms / 1000;
    json_t *busy = incident->busy[0] ? json_pack("{so so}", "name", to_json_text(incident->busy),
                                                 "cpu_percent", to_json_number(incident->busy_percent, 0))
                                     : NULL;
    return json_pack("{so so so sb sI so so so? sI}", "code", to_json_text(incident->code), "time",
                     to_json_text(date_iso(incident->date).text), "duration_s", to_json_number(seconds, 3),
                     "ended", incident->outcome == OUTCOME_OVER, "count", (json_int_t)incident->count,
                     "subject", text_or_null(incident->subject), "message", to_json_text(incident->text),
                     "busy", busy, "boot", (json_int_t)incident->boot);
}

static json_t *pattern_object(const struct history *history, size_t index)
{
    const struct pattern *pattern = &history->patterns[index];
    return json_pack("{so so sI so so}", "code", to_json_text(pattern->code), "time_of_day",
                     json_sprintf("%02d:%02d", pattern->minute / 60, pattern->minute % 60), "days",
                     (json_int_t)pattern->days, "busy", text_or_null(pattern->busy), "message",
                     to_json_text(pattern_words(pattern).text));
}

static json_t *trend_object(const struct history *history, size_t index)
{
    (void)index;
    const struct trend *trend = &history->trend;
    return json_pack("{so so so si so}", "rise_c", to_json_number(trend->rise_c, 1), "temp_c",
                     to_json_number(trend->temp_c, 1), "load_percent", to_json_number(trend->load_percent, 0),
                     "days_ago", trend->days_ago, "message", to_json_text(trend_words(trend).text));
}

/* An item at a time, so that a long list is never in memory as JSON. */
static void print_list(FILE *out, const char *key, const struct history *history, size_t count,
                       json_t *(*item)(const struct history *, size_t))
{
    fprintf(out, "  \"%s\": [", key);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ",\n    " : "\n    ", out);
        to_json_print_nested(out, item(history, i), 2);
    }
    fputs(count ? "\n  ],\n" : "],\n", out);
}

void history_print_json(FILE *out, const struct history *history)
{
    fprintf(out, "{\n  \"simulated\": %s,\n", history->simulated ? "true" : "false");
    print_list(out, "boots", history, history->boot_count, boot_object);
    print_list(out, "incidents", history, history->incident_count, incident_object);
    print_list(out, "patterns", history, history->pattern_count, pattern_object);
    print_list(out, "trends", history, history->trend.found, trend_object);
    fprintf(out, "  \"omitted_incidents\": %lld,\n  \"damaged_files\": %lld\n}\n",
            (long long)history->omitted_incidents, (long long)history->damaged_files);
}
