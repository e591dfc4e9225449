/* The source that is made of probes: decides which jobs are due, and gathers what they have answered. */
#include "sampling/sampler.h"

#include <stdlib.h>

#include "sampling/clock_dips.h"
#include "sampling/finder.h"
#include "sampling/headline.h"

enum {
    WATCH_PATIENCE_MS = 30,
    ZONE_WATCH_MS = 1000, /* for those beside the SoC's, which may be on a slow bus */
    FIRST_ANSWER_FRESH_MS = 100,
    SLOW_MACHINE_MS = 15000,
    SETTLED_AFTER_MS = 1000, /* a probe that has not opened by then hangs */
};

struct sampler {
    struct source source; /* first, so that the two pointers are the same */
    struct crew *crew;
    struct headline headline;
    struct clock_dips dips;
    struct offers offers;
    size_t offer_room;
    int64_t opened_ms, zones_due_ms;
    bool begun, settled;
};

static void add_offer(struct sampler *sampler, const struct model *offer)
{
    struct offers *offers = &sampler->offers;
    if (offers->count == sampler->offer_room) {
        sampler->offer_room += 16;
        offers->items = must_resize(offers->items, sampler->offer_room, sizeof(const struct model *));
    }
    offers->items[offers->count++] = offer;
}

static void gather(struct sampler *sampler, struct stream *run, int64_t round_ms)
{
    int64_t now_ms = clock_monotonic_ms();
    bool all_answered = true;
    if (!sampler->begun)
        headline_begin(run);
    sampler->begun = true;
    sampler->offers.count = 0;
    for (struct probe_job **link = &sampler->crew->jobs, *job; (job = *link);) {
        probe_job_deliver(job, run, round_ms, now_ms);
        all_answered &= job->answered;
        if (job->finished && (job->retired || !job->offer.revision)) {
            *link = job->next;
            probe_job_free(job);
            continue;
        }
        if (job->offer.revision && !job->retired)
            add_offer(sampler, &job->offer);
        link = &job->next;
    }
    sampler->settled |= all_answered || now_ms - sampler->opened_ms > SETTLED_AFTER_MS;
    headline_update(&sampler->headline, sampler->offers, sampler->settled, run);
    if (run->model.series_count == MAX_SERIES)
        stream_fact(run, FACT_PROBE_PROBLEM, "series", "only the first %d series are kept", MAX_SERIES);
}

static void ask_if_due(struct probe_job *job, int64_t run_ms, int64_t now_ms)
{
    /* Opening a probe samples it. A second sample on its heels would make rates out of nothing. */
    int period_ms = job->probe->period_ms;
    bool just_opened =
        !job->heard && (!job->answered || now_ms - job->answered_ms < FIRST_ANSWER_FRESH_MS + period_ms);
    if (!just_opened && period_ms && run_ms < job->due_ms)
        return;
    job->due_ms = run_ms + period_ms - period_ms / 10; /* a tick that is a little early still counts */
    if (!just_opened)
        probe_job_ask(job, TASK_SAMPLE, now_ms);
}

static void read_probes(struct source *self, struct stream *run, int patience_ms)
{
    struct sampler *sampler = (struct sampler *)self;
    struct crew *crew = sampler->crew;
    int64_t now_ms = clock_monotonic_ms();
    pthread_mutex_lock(&crew->lock);
    for (struct probe_job *job = crew->jobs; job; job = job->next)
        ask_if_due(job, run->now_ms, now_ms);
    crew_await(crew, patience_ms);
    if (!sampler->begun && patience_ms > SETTLED_AFTER_MS)
        crew_await_work(crew, SLOW_MACHINE_MS);
    for (struct probe_job *job = crew->jobs; job; job = job->next)
        if (!job->heard) /* it may have been found meanwhile */
            job->due_ms = run->now_ms + job->probe->period_ms * 9 / 10;
    gather(sampler, run, now_ms);
    pthread_mutex_unlock(&crew->lock);
    clock_dips_follow(&sampler->dips, run);
}

static bool can_shut_down(const struct probe_job *job, const struct stream *run)
{
    return job->probe->device_class == &zone_class &&
           model_fact(&run->model, FACT_TEMP_SHUTDOWN_C, job->device.name);
}

static void watch_round(struct sampler *sampler, struct stream *run, int patience_ms, bool for_new_flags)
{
    int64_t now_ms = clock_monotonic_ms();
    bool zones_due = now_ms >= sampler->zones_due_ms;
    if (zones_due)
        sampler->zones_due_ms = now_ms + ZONE_WATCH_MS;
    for (struct probe_job *job = sampler->crew->jobs; job; job = job->next) {
        bool wanted = for_new_flags ? offer_has(&job->offer, ROLE_SOC_TEMP) : true;
        if (for_new_flags && offer_has(&job->offer, ROLE_SOC_CLOCK_REQUESTED))
            probe_job_ask(job, TASK_SAMPLE, now_ms);
        else if ((wanted && job->probe->watch && headline_watches(&sampler->headline, &job->offer)) ||
                 (zones_due && can_shut_down(job, run)))
            probe_job_ask(job, TASK_WATCH, now_ms);
    }
    crew_await(sampler->crew, patience_ms);
    gather(sampler, run, now_ms);
}

static void watch_probes(struct source *self, struct stream *run)
{
    struct sampler *sampler = (struct sampler *)self;
    const struct model *model = &run->model;
    int64_t deadline_ms = clock_monotonic_ms() + WATCH_PATIENCE_MS;
    value_t heat = model_value(model, ROLE_THROTTLE_HEAT, NULL);
    value_t undervoltage = model_value(model, ROLE_THROTTLE_UNDERVOLTAGE, NULL);

    pthread_mutex_lock(&sampler->crew->lock);
    watch_round(sampler, run, WATCH_PATIENCE_MS, false);
    if (heat != model_value(model, ROLE_THROTTLE_HEAT, NULL) ||
        undervoltage != model_value(model, ROLE_THROTTLE_UNDERVOLTAGE, NULL)) {
        int64_t left_ms = deadline_ms - clock_monotonic_ms();
        watch_round(sampler, run, left_ms > 0 ? (int)left_ms : 0, true);
    }
    pthread_mutex_unlock(&sampler->crew->lock);
    clock_dips_watch(&sampler->dips, run);
}

static void close_probes(struct source *self)
{
    struct sampler *sampler = (struct sampler *)self;
    crew_close(sampler->crew);
    free(sampler->offers.items);
    free(sampler);
}

struct source *sampler_open_with(const struct probe_settings *settings, const struct probe *const *probes,
                                 size_t count)
{
    struct sampler *sampler = must_alloc(1, sizeof *sampler);
    struct crew *crew = crew_new();
    sampler->source = (struct source){read_probes, watch_probes, close_probes};
    sampler->crew = crew;
    sampler->headline.meter = settings->meter;
    sampler->headline.sensor.wanted = settings->soc_sensor;
    sampler->opened_ms = clock_monotonic_ms();

    pthread_mutex_lock(&crew->lock);
    crew_add(crew, finder_new(crew, settings, probes, count));
    for (size_t i = 0; i < count; i++) {
        if (probes[i]->device_class)
            continue;
        struct probe_job *job = probe_job_new(probes[i], settings, NULL, &crew->lock);
        job->precedence = i + 1;
        crew_add(crew, job);
    }
    pthread_mutex_unlock(&crew->lock);
    return &sampler->source;
}
