/* A whole result of sbc-bench. Its tables come out of order, and what it knows of throttling comes last, so
 * all its rows are held.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/health_table.h"
#include "importers/sbc_notes.h"

enum { MAX_ROWS = 50000, DAY_MS = 86400000, LONGEST_INTERVAL_MS = 300000 };

#define DIP_SHARE 0.97
#define LEAST_SLOW_S 1.0 /* the kernel's statistics hold the moments in which the governor was changed */
/* Under-voltage takes a Pi to its idle clock. Heat starts at the 3B+'s soft limit, and goes so deep only when
 * hot. */
#define PI_IDLE_SHARE 0.7
#define PI_WARM_C 57.0
#define PI_HOT_C 78.0

struct timed_row {
    int64_t ms; /* from the midnight before the first table */
    size_t order;
    int64_t step_ms; /* since the row above it in its table, or 0 */
    bool repeats;    /* it is in the table after the last benchmark, which shows a row of another again */
    struct health_row row;
};

struct sbc_bench {
    struct health_table table;
    struct sbc_notes notes;
    struct timed_row *rows;
    size_t count, next;
    bool in_table, monitor_starts, repeats, second_title;
    bool throttled, any_dip;
    size_t hottest;
};

/* The earliest results have no title, and their first table lies below the lines that are searched. */
static bool recognises(const char *line)
{
    return sbc_is_title(line) || text_starts(line, "tinymembench v") ||
           text_starts(line, "System health while") || text_ends(line, "System health now:");
}

/* The time of day that lies nearest to `near_ms`. */
static int64_t nearest(int64_t clock_ms, int64_t near_ms)
{
    return clock_ms + divide_down(near_ms - clock_ms + DAY_MS / 2, DAY_MS) * DAY_MS;
}

static int add_row(struct sbc_bench *bench, struct import *import, struct health_row row, struct error *error)
{
    enum { STEP = 256 };
    struct stamp stamp;
    if (bench->second_title)
        return import_fail(import, error, "this row is of a second result; give that a file of its own");
    if (bench->count == MAX_ROWS)
        return import_fail(import, error, "more than %d rows, which is the limit", MAX_ROWS);
    if (!stamp_parse(row.time, &stamp)) {
        import_doubt(import);
        return 0;
    }
    if (bench->count % STEP == 0)
        bench->rows = must_resize(bench->rows, bench->count + STEP, sizeof *bench->rows);
    /* Each benchmark starts a new monitor, whose first shares are those since the boot. */
    if (bench->monitor_starts)
        row.load_percent = NAN;
    int64_t before_ms = bench->count ? bench->rows[bench->count - 1].ms : stamp.clock_ms;
    int64_t ms = nearest(stamp.clock_ms, before_ms);
    bench->rows[bench->count] =
        (struct timed_row){ms, bench->count, bench->in_table ? ms - before_ms : 0, bench->repeats, row};
    bench->count++;
    bench->in_table = true;
    bench->monitor_starts = bench->repeats = false;
    return 0;
}

static int take_line(struct sbc_bench *bench, struct import *import, struct error *error)
{
    char *line = line_log_text(import);
    struct health_row row;
    bench->second_title |= bench->count && sbc_is_title(line);
    bench->monitor_starts |= text_starts(line, "System health while");
    bench->repeats |= text_ends(line, "System health now:");
    bench->in_table &= !health_is_headings(line);
    if (!bench->second_title && !sbc_notes_read(&bench->notes, line))
        import_lost(import, LOST_EVENT);
    enum row_kind kind = import->lines.end == LINE_TORN
                             ? ROW_DAMAGED
                             : health_read(&bench->table, line, import->lines.end, &row);
    if (kind == ROW_DAMAGED)
        import_doubt(import);
    return kind == ROW_DATA ? add_row(bench, import, row, error) : 0;
}

static int compare_rows(const void *first, const void *second)
{
    const struct timed_row *a = first, *b = second;
    if (a->ms != b->ms)
        return a->ms > b->ms ? 1 : -1;
    return a->repeats != b->repeats ? a->repeats - b->repeats : (a->order > b->order) - (a->order < b->order);
}

static void sort_rows(struct sbc_bench *bench)
{
    size_t kept = 1;
    qsort(bench->rows, bench->count, sizeof *bench->rows, compare_rows);
    for (size_t i = 1; i < bench->count; i++)
        if (!bench->rows[i].repeats || bench->rows[i].ms != bench->rows[kept - 1].ms)
            bench->rows[kept++] = bench->rows[i];
    bench->count = kept;
}

/* sbc-bench sets the performance governor, so no clock falls for lack of work. A PC's turbo clock does. */
static bool dips(const struct sbc_bench *bench, const struct health_row *row)
{
    const struct health_table *table = &bench->table;
    if (table->of_pi)
        return row->mhz[1] < DIP_SHARE * table->best_mhz[0];
    for (size_t i = 0; i < table->clock_count && !bench->notes.of_pc; i++)
        if (row->mhz[i] < DIP_SHARE * table->best_mhz[i])
            return true;
    return false;
}

static void weigh_evidence(struct sbc_bench *bench)
{
    const struct sbc_notes *notes = &bench->notes;
    bench->throttled = notes->says_throttled || notes->slow_s >= LEAST_SLOW_S;
    for (size_t i = 0; i < bench->count; i++) {
        const struct health_row *row = &bench->rows[i].row;
        bench->any_dip |= dips(bench, row);
        /* A count needs a sample before it to rise from. */
        if (i == 1 || row->values[HEALTH_TEMP] > bench->rows[bench->hottest].row.values[HEALTH_TEMP])
            bench->hottest = i;
    }
}

static struct begin begin_of(const struct sbc_bench *bench)
{
    struct stamp title;
    int64_t clock_ms = bench->rows[0].ms - divide_down(bench->rows[0].ms, DAY_MS) * DAY_MS;
    if (!stamp_parse(bench->notes.date, &title) || title.orders != ANY_ORDER)
        return (struct begin){clock_ms, 0};
    return (struct begin){title.days[0] * DAY_MS + nearest(clock_ms, title.clock_ms) -
                              title.utc_offset_s * INT64_C(1000),
                          title.utc_offset_s};
}

/* Each benchmark has an interval of its own, and the longest says what counts as a hole. */
static int64_t longest_interval_ms(const struct sbc_bench *bench)
{
    int64_t longest_ms = 0;
    for (size_t i = 1; i < bench->count; i++) {
        int64_t ms = bench->rows[i].step_ms, before_ms = bench->rows[i - 1].step_ms;
        ms = before_ms > 0 && before_ms < ms ? before_ms : ms;
        longest_ms = ms > longest_ms && ms <= LONGEST_INTERVAL_MS ? ms : longest_ms;
    }
    return longest_ms;
}

static void introduce(const struct sbc_bench *bench, struct stream *stream)
{
    const struct sbc_notes *notes = &bench->notes;
    stream_begin(stream, begin_of(bench));
    stream_fact(stream, FACT_FILE_FORMAT, NULL, "sbc-bench");
    health_introduce(&bench->table, stream);
    sbc_notes_introduce(notes, stream);
    if (longest_interval_ms(bench))
        stream_fact(stream, FACT_RUN_INTERVAL_MS, NULL, "%lld", (long long)longest_interval_ms(bench));
    if (bench->table.of_pi && bench->table.best_mhz[0] > 0)
        stream_fact(stream, FACT_SOC_MAX_MHZ, NULL, "%.0f", bench->table.best_mhz[0]);
    if (bench->throttled || notes->says_clean || notes->pi_flags)
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL,
                    "what sbc-bench found at the end, dated by the clock");
    if (sbc_notes_shortfall(notes))
        stream_event(stream, EVENT_NOTICE, NULL, 0, "%s", sbc_notes_shortfall(notes));
    if (notes->slow_s >= LEAST_SLOW_S)
        stream_event(stream, EVENT_NOTICE, NULL, 0,
                     "the kernel counted %.0f s below the top clock in this run", notes->slow_s);
}

static void put_inferred(struct import *import, enum role role, const char *instance, double number)
{
    stream_set(&import->stream, import_series_from(import, role, instance, ORIGIN_INFERRED), number);
}

/* The word says what has happened since the boot, and the clock says when. */
static void put_pi_flags(const struct sbc_bench *bench, struct import *import, const struct health_row *row)
{
    unsigned word = bench->notes.pi_flags;
    double celsius = row->values[HEALTH_TEMP];
    bool low = word >> PI_FLAG_HISTORY_SHIFT & PI_FLAG_UNDERVOLTAGE &&
               row->mhz[1] < PI_IDLE_SHARE * row->mhz[0] && !(celsius >= PI_HOT_C);
    if (bench->any_dip) {
        put_inferred(import, ROLE_THROTTLE_HEAT, "", dips(bench, row) && !low && celsius >= PI_WARM_C);
        put_inferred(import, ROLE_THROTTLE_UNDERVOLTAGE, "", low);
    }
    if (bench->next == bench->count)
        stream_put(&import->stream, ROLE_THROTTLE_RAW, NULL, word);
}

static void put_flags(const struct sbc_bench *bench, struct import *import, const struct health_row *row)
{
    const struct sbc_notes *notes = &bench->notes;
    if (notes->pi_flags)
        put_pi_flags(bench, import, row);
    else if (bench->throttled && bench->any_dip)
        put_inferred(import, ROLE_THROTTLE_HEAT, "", dips(bench, row));
    else if (notes->says_clean && !bench->throttled && bench->table.best_mhz[0] > 0 &&
             !sbc_notes_shortfall(notes))
        put_inferred(import, ROLE_THROTTLE_HEAT, "", 0);
    /* No row caught it, so it goes with the hottest. */
    if (bench->throttled && !bench->any_dip)
        put_inferred(import, ROLE_THROTTLE_HEAT_COUNT, "cpufreq", bench->next > bench->hottest);
}

static int read_result(struct sbc_bench *bench, struct import *import, struct error *error)
{
    int result;
    while ((result = import_line(import, error)) > 0)
        if ((result = take_line(bench, import, error)) < 0)
            return result;
    if (result < 0)
        return result;
    if (!bench->count)
        return import_fail_at(import, 0, error,
                              "this output of sbc-bench has no row of \"System health\"; give its whole log, "
                              "which it keeps in /var/log/sbc-bench.log");
    sort_rows(bench);
    weigh_evidence(bench);
    introduce(bench, &import->stream);
    return 0;
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct sbc_bench *bench = state;
    int result = bench->count ? 0 : read_result(bench, import, error);
    if (result < 0 || bench->next == bench->count)
        return result;
    const struct timed_row *timed = &bench->rows[bench->next++];
    struct log_reading readings[MAX_ROW_READINGS];
    import->stream.now_ms = timed->ms - bench->rows[0].ms;
    log_readings_put(import, readings, health_readings(&bench->table, &timed->row, readings));
    put_flags(bench, import, &timed->row);
    stream_sample(&import->stream, false);
    if (bench->next == bench->count)
        sbc_notes_tell_of_kernel(&bench->notes, &import->stream);
    return 1;
}

static void close_bench(void *state)
{
    free(((struct sbc_bench *)state)->rows);
}

const struct importer sbc_bench_importer = {recognises, next_sample, close_bench, sizeof(struct sbc_bench)};
