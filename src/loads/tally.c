#include "loads/tally.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "loads/kinds.h"

enum {
    STALE_MS = 3000,
    POWER_LAG_MS = 1000, /* a reading of the power may be this old, and so from before the load */
};

struct worker_tally {
    struct reading latest, sum; /* `seconds` is 0 before the first */
    int64_t latest_ms;
};

struct mean {
    double sum, weight;
};

struct tally {
    const struct load_type *type;
    struct cpu_list cpus;
    struct worker_tally *workers;
    int worker_count;
    struct mean clock_mhz, watts;
    int64_t watts_until_ms; /* TIME_UNKNOWN before the first reading */
    char watts_note[2 * ID_SIZE];
};

struct tally *tally_new(const struct job *job)
{
    struct tally *tally = must_alloc(1, sizeof *tally);
    tally->type = load_type_of(job->spec.kind);
    tally->cpus = job->cpus;
    tally_resize(tally, job->spec.workers);
    return tally;
}

void tally_free(struct tally *tally)
{
    free(tally->workers);
    free(tally);
}

void tally_resize(struct tally *tally, int workers)
{
    tally->workers = must_resize(tally->workers, (size_t)workers, sizeof *tally->workers);
    for (int i = 0; i < workers; i++) {
        if (i >= tally->worker_count)
            tally->workers[i] = (struct worker_tally){0};
        tally->workers[i].sum = (struct reading){0};
    }
    tally->worker_count = workers;
    tally->clock_mhz = tally->watts = (struct mean){0};
    tally->watts_until_ms = TIME_UNKNOWN;
}

static void mean_add(struct mean *mean, double value, double weight)
{
    if (isnan(value))
        return;
    mean->sum += value * weight;
    mean->weight += weight;
}

static double ratio(double amount, double per)
{
    return per > 0 ? amount / per : NAN;
}

void tally_add(struct tally *tally, const struct reading *reading, int64_t now_ms)
{
    if (reading->worker >= tally->worker_count)
        return;
    struct worker_tally *worker = &tally->workers[reading->worker];
    worker->latest = *reading;
    worker->latest_ms = now_ms;
    worker->sum.amount += reading->amount;
    worker->sum.seconds += reading->seconds;
    worker->sum.cpu_seconds += reading->cpu_seconds;
    worker->sum.part_amount += reading->part_amount;
    worker->sum.part_seconds += reading->part_seconds;
    mean_add(&tally->clock_mhz, reading->clock_mhz, reading->seconds);
    if (tally->watts_until_ms == TIME_UNKNOWN)
        tally->watts_until_ms = now_ms + POWER_LAG_MS;
}

/* The series that sees most of the board's power, or NULL. */
static const struct series *widest_power(const struct model *model)
{
    static const enum role best_first[] = {ROLE_POWER_METER, ROLE_POWER_ESTIMATE, ROLE_SENSOR_POWER};
    const struct series *widest = NULL;
    for (size_t i = 0; i < COUNT_OF(best_first) && !widest; i++)
        for_each_series (series, model, best_first[i])
            if (model_number_of(model, series) > (widest ? model_number_of(model, widest) : 0))
                widest = series;
    return widest;
}

static void note_power(struct tally *tally, const struct stream *stream)
{
    if (tally->watts_until_ms == TIME_UNKNOWN || stream->now_ms <= tally->watts_until_ms)
        return;
    const struct series *power = widest_power(&stream->model);
    if (power) {
        mean_add(&tally->watts, model_number_of(&stream->model, power),
                 (double)(stream->now_ms - tally->watts_until_ms));
        text_format(tally->watts_note, sizeof tally->watts_note, "at %.1f W, %s %s",
                    ratio(tally->watts.sum, tally->watts.weight),
                    power->origin == ORIGIN_ESTIMATED ? "estimated as" : "measured as", power->id);
    }
    tally->watts_until_ms = stream->now_ms;
}

struct live {
    double giga_per_s, clock_mhz;
};

/* Of every `stride`th worker from `first`. A rate is unknown until all of them have said theirs. */
static struct live live_figures(const struct tally *tally, int first, int stride, int64_t now_ms)
{
    struct live live = {0, NAN};
    for (int i = first; i < tally->worker_count; i += stride) {
        const struct worker_tally *worker = &tally->workers[i];
        bool fresh = worker->latest.seconds > 0 && now_ms - worker->latest_ms <= STALE_MS;
        live.giga_per_s += fresh ? worker->latest.amount / worker->latest.seconds / 1e9 : NAN;
        if (fresh)
            live.clock_mhz = fmax(live.clock_mhz, worker->latest.clock_mhz);
    }
    return live;
}

void tally_publish(struct tally *tally, struct stream *stream)
{
    const struct load_type *type = tally->type;
    tally_withdraw(tally, stream);
    note_power(tally, stream);
    if (type->describe)
        type->describe(stream);
    if (type->rate)
        stream_put(stream, type->rate, NULL, live_figures(tally, 0, 1, stream->now_ms).giga_per_s);
    for (int i = 0; type->clock && i < tally->cpus.count && i < tally->worker_count; i++) {
        char cpu[16];
        struct live live = live_figures(tally, i, tally->cpus.count, stream->now_ms);
        text_format(cpu, sizeof cpu, "%d", tally->cpus.numbers[i]);
        stream_put(stream, type->rate, cpu, live.giga_per_s);
        stream_put(stream, type->clock, cpu, live.clock_mhz);
    }
}

bool tally_times_clock(const struct tally *tally)
{
    return tally->type->clock;
}

void tally_withdraw(const struct tally *tally, struct stream *stream)
{
    for (size_t i = 0; i < stream->model.series_count; i++) {
        enum role role = stream->model.series[i].role;
        if (role && (role == tally->type->rate || role == tally->type->clock))
            stream_set_value(stream, (int)i, VALUE_ABSENT);
    }
}

int tally_silent_workers(const struct tally *tally)
{
    int silent = 0;
    for (int i = 0; i < tally->worker_count; i++)
        silent += !(tally->workers[i].latest.seconds > 0);
    return silent;
}

bool tally_averages(const struct tally *tally, struct averages *averages)
{
    *averages = (struct averages){.workers = tally->worker_count,
                                  .clock_mhz = ratio(tally->clock_mhz.sum, tally->clock_mhz.weight),
                                  .watts = ratio(tally->watts.sum, tally->watts.weight),
                                  .watts_note = tally->watts_note};
    /* Over the longest time, not each over its own: a late starter must not count as if it ran throughout. */
    double longest_s = 0;
    for (int i = 0; i < tally->worker_count; i++)
        longest_s = fmax(longest_s, tally->workers[i].sum.seconds);
    for (int i = 0; i < tally->worker_count; i++) {
        const struct reading *sum = &tally->workers[i].sum;
        if (sum->seconds <= 0)
            continue;
        double share = sum->seconds / longest_s;
        averages->covered_bytes += tally->workers[i].latest.covered_bytes;
        averages->wanted_bytes += tally->workers[i].latest.wanted_bytes;
        averages->per_s += sum->amount / longest_s;
        averages->cpu_percent += 100 * sum->cpu_seconds / longest_s / tally->worker_count;
        averages->part_per_s += share * ratio(sum->part_amount, sum->part_seconds);
        averages->rest_per_s +=
            share * ratio(sum->amount - sum->part_amount, sum->seconds - sum->part_seconds);
    }
    return longest_s > 0;
}
