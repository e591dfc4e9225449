#include "sampling/probe_job.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "sampling/headline.h"

enum {
    /* Values turn stale when an answer has been owed for this long... */
    ANSWER_WITHIN_MS = 900,
    /* ...or is owed at all and they are this old, which matters at long intervals. A device that is known
     * to be slow is never waited for, so its values always come one reading late. */
    OLDEST_MS = 2500,
    OLDEST_IF_SLOW_MS = 60000,
    SLOW_MS = 100,
    MOST_PROBE_FACTS = MAX_FACTS - 192, /* the rest is for the run's own, such as its cut-off */
    BACKLOG_BYTES = 256 * 1024,
};

struct route {
    int index; /* in the offer, or else in the run's stream; -1 if that is full */
    bool offered;
};

static void post(void *context, const struct record *record)
{
    struct probe_job *job = context;
    if (record->type == RECORD_BEGIN || record->type == RECORD_SAMPLE)
        return;
    pthread_mutex_lock(job->lock);
    job->said.latest_ms = job->stream.now_ms;
    backlog_add(&job->said, record);
    pthread_mutex_unlock(job->lock);
}

struct probe_job *probe_job_new(const struct probe *probe, const struct probe_settings *settings,
                                const struct device *device, pthread_mutex_t *lock)
{
    struct probe_job *job = must_alloc(1, sizeof *job);
    job->probe = probe;
    job->settings = *settings;
    if (device) {
        job->device = *device;
        job->settings.device = &job->device;
    }
    job->lock = lock;
    backlog_init(&job->said, BACKLOG_BYTES);
    stream_init(&job->stream, (struct sink){post, job});
    model_init(&job->offer);
    probe_job_ask(job, TASK_SAMPLE, clock_monotonic_ms());
    return job;
}

void probe_job_free(struct probe_job *job)
{
    backlog_free(&job->said);
    stream_free(&job->stream);
    model_free(&job->offer);
    free(job->values);
    free(job->routes);
    free(job);
}

void probe_job_run(struct probe_job *job, enum task task)
{
    const struct probe *probe = job->probe;
    struct stream *stream = &job->stream;
    stream->now_ms = clock_monotonic_ms();
    if (!job->opened && task != TASK_CLOSE) {
        job->opened = true;
        job->state = probe->open(&job->settings, stream);
        stream->now_ms = clock_monotonic_ms();
    }
    if (!job->state)
        return;
    if (task == TASK_WATCH) {
        probe->watch(job->state, stream);
    } else if (task == TASK_SAMPLE) {
        stream_clear(stream);
        probe->sample(job->state, stream);
    } else {
        probe->close(job->state);
        job->state = NULL;
    }
}

void probe_job_answer(struct probe_job *job, int64_t now_ms)
{
    const struct model *model = &job->stream.model;
    if (job->value_count != model->series_count)
        job->values = must_resize(job->values, model->series_count, sizeof *job->values);
    job->value_count = model->series_count;
    if (job->value_count)
        memcpy(job->values, model->values, job->value_count * sizeof *job->values);
    job->running = false;
    job->answered = true;
    job->finished = !job->state;
    if (job->finished)
        job->wanted = TASK_NONE;
    job->took_ms = now_ms - job->started_ms;
    job->delay_ms = now_ms - job->asked_ms;
    job->answered_ms = job->asked_ms = now_ms;
}

void probe_job_ask(struct probe_job *job, enum task task, int64_t now_ms)
{
    if (job->finished)
        return;
    if (!probe_job_owes_answer(job))
        job->asked_ms = now_ms;
    if (task > job->wanted)
        job->wanted = task;
}

static void add_route(struct probe_job *job, const struct record *record, struct stream *run)
{
    struct route route = {(int)job->offer.series_count, headline_picks(record)};
    if (route.offered)
        model_apply(&job->offer, record);
    else
        route.index = stream_declare(run, &record->series);
    job->routes = must_resize(job->routes, job->route_count + 1, sizeof *job->routes);
    job->routes[job->route_count++] = route;
}

struct delivery {
    struct probe_job *job;
    struct stream *run;
    int64_t round_ms; /* the monotonic time that run->now_ms stands for */
};

/* An event of this very round takes the round's time, so that it is not later than the sample that follows.
 */
static void deliver_event(const struct delivery *delivery, struct event event)
{
    int64_t age_ms = delivery->round_ms - event.t_ms;
    event.t_ms = delivery->run->now_ms - (age_ms > 0 ? age_ms : 0);
    stream_pass_event(delivery->run, event);
}

static void deliver_fact(struct stream *run, const struct fact *fact)
{
    if (run->model.fact_count < MOST_PROBE_FACTS || model_fact_by_key(&run->model, fact->key))
        stream_fact_by_key(run, fact->key, fact->value);
    else
        stream_fact(run, FACT_PROBE_PROBLEM, "facts", "only the first %d facts are kept", MOST_PROBE_FACTS);
}

static void deliver_record(void *context, const struct record *record)
{
    const struct delivery *delivery = context;
    struct probe_job *job = delivery->job;
    struct stream *run = delivery->run;
    if (record->type == RECORD_SERIES)
        add_route(job, record, run);
    else if (record->type == RECORD_EVENT)
        deliver_event(delivery, record->event);
    else if (headline_picks(record))
        model_apply(&job->offer, record);
    else
        deliver_fact(run, &record->fact);
}

static bool is_overdue(const struct probe_job *job, int64_t now_ms)
{
    int period_ms = job->probe->period_ms;
    if (!probe_job_owes_answer(job))
        return false;
    if (now_ms - job->asked_ms > ANSWER_WITHIN_MS + (job->probe->may_block ? period_ms : 0))
        return true;
    int64_t oldest_ms = 2 * period_ms + (job->delay_ms > SLOW_MS ? OLDEST_IF_SLOW_MS : OLDEST_MS);
    return job->answered && now_ms - job->answered_ms > oldest_ms;
}

/* A probe that has never answered has no series to turn stale, and would pass for one that found nothing. */
static void report_silence(struct probe_job *job, struct stream *run, bool silent)
{
    const char *name = job->settings.device ? job->device.name : job->probe->name;
    const char *problem = model_fact(&run->model, FACT_PROBE_PROBLEM, name);
    if (silent && !problem)
        stream_fact(run, FACT_PROBE_PROBLEM, name, PROBE_IS_SILENT);
    else if (!silent && text_is(problem, PROBE_IS_SILENT))
        stream_withdraw(run, FACT_PROBE_PROBLEM, name);
    job->reported_silent = silent;
}

void probe_job_deliver(struct probe_job *job, struct stream *run, int64_t round_ms, int64_t now_ms)
{
    batch_deliver(backlog_take(&job->said),
                  (struct sink){deliver_record, &(struct delivery){job, run, round_ms}});
    job->heard = job->answered;

    bool silent = !job->answered && now_ms - job->asked_ms > ANSWER_WITHIN_MS;
    if (silent != job->reported_silent)
        report_silence(job, run, silent);

    bool stale = is_overdue(job, now_ms);
    for (size_t i = 0; i < job->route_count; i++) {
        value_t value = i < job->value_count && !job->retired ? job->values[i] : VALUE_ABSENT;
        if (stale && !job->retired && (value_known(value) || !job->answered))
            value = VALUE_STALE;
        if (job->routes[i].offered)
            job->offer.values[job->routes[i].index] = value;
        else
            stream_set_value(run, job->routes[i].index, value);
    }
}
