#include "sampling/crew.h"

#include <stdlib.h>
#include <time.h>

#include "base/thread.h"

enum { OVERRUN_MS = 20, MAX_IDLE_WORKERS = 3, MAX_WORKERS = 64, CLOSE_WITHIN_MS = 300 };

struct crew *crew_new(void)
{
    struct crew *crew = must_alloc(1, sizeof *crew);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->work, NULL);
    pthread_cond_init(&crew->progress, &attributes);
    pthread_condattr_destroy(&attributes);
    return crew;
}

static void free_crew(struct crew *crew)
{
    while (crew->jobs) {
        struct probe_job *job = crew->jobs;
        crew->jobs = job->next;
        probe_job_free(job);
    }
    pthread_cond_destroy(&crew->work);
    pthread_cond_destroy(&crew->progress);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}

static bool runs_apart(const struct probe_job *job)
{
    return job->probe->may_block || job->took_ms >= OVERRUN_MS;
}

static bool is_ready(const struct probe_job *job)
{
    return job->wanted != TASK_NONE && !job->running;
}

static struct probe_job *next_job(const struct crew *crew)
{
    for (struct probe_job *job = crew->jobs; job; job = job->next)
        if (is_ready(job) && (runs_apart(job) || !crew->in_turn))
            return job;
    return NULL;
}

/* An answer is worth waiting for unless the job was too slow last time, or is late already. */
static bool answers_expected(const struct crew *crew)
{
    for (const struct probe_job *job = crew->jobs; job; job = job->next) {
        bool late = job->running && crew->awaited_since_ms - job->started_ms >= crew->patience_ms;
        if (probe_job_owes_answer(job) && !late && (crew->closing || job->took_ms < crew->patience_ms))
            return true;
    }
    return false;
}

/* Called and left with the lock. */
static void run_job(struct crew *crew, struct probe_job *job)
{
    enum task task = job->wanted;
    job->wanted = TASK_NONE;
    job->running = true;
    job->started_ms = clock_monotonic_ms();
    if (!runs_apart(job))
        crew->in_turn = job;
    crew->busy_workers++;

    pthread_mutex_unlock(&crew->lock);
    probe_job_run(job, task);
    pthread_mutex_lock(&crew->lock);

    crew->busy_workers--;
    if (crew->in_turn == job)
        crew->in_turn = NULL;
    probe_job_answer(job, clock_monotonic_ms());
}

static void *work(void *context)
{
    struct crew *crew = context;
    pthread_mutex_lock(&crew->lock);
    for (;;) {
        struct probe_job *job = next_job(crew);
        if (job) {
            run_job(crew, job);
            if (crew->patience_ms && !answers_expected(crew)) {
                /* Woken under the lock, the caller would only go to sleep on it. */
                pthread_mutex_unlock(&crew->lock);
                pthread_cond_signal(&crew->progress);
                pthread_mutex_lock(&crew->lock);
            }
        } else if (crew->closing || crew->workers - crew->busy_workers > MAX_IDLE_WORKERS) {
            break;
        } else {
            pthread_cond_wait(&crew->work, &crew->lock);
        }
    }
    bool last = --crew->workers == 0 && crew->abandoned;
    pthread_mutex_unlock(&crew->lock);
    if (last)
        free_crew(crew);
    return NULL;
}

/* Makes sure of a free worker for each job that can start, and returns how many that is. */
static int hire(struct crew *crew)
{
    int needed = 0;
    bool turn_free = !crew->in_turn;
    for (const struct probe_job *job = crew->jobs; job; job = job->next) {
        if (!is_ready(job) || (!runs_apart(job) && !turn_free))
            continue;
        turn_free &= runs_apart(job);
        needed++;
    }
    for (; crew->workers - crew->busy_workers < needed && crew->workers < MAX_WORKERS; crew->workers++) {
        pthread_t thread;
        if (!crew->workers)
            thread = thread_start("probe", work, crew);
        else if (thread_try(&thread, "probe", work, crew) < 0)
            break; /* those that there are take turns */
        pthread_detach(thread);
    }
    return needed;
}

void crew_add(struct crew *crew, struct probe_job *job)
{
    struct probe_job **link = &crew->jobs;
    while (*link && (*link)->precedence <= job->precedence)
        link = &(*link)->next;
    job->next = *link;
    *link = job;
    if (crew->closing)
        probe_job_ask(job, TASK_CLOSE, clock_monotonic_ms());
    for (int needed = hire(crew); needed > 0; needed--)
        pthread_cond_signal(&crew->work);
}

static void start_jobs(struct crew *crew, int64_t now_ms)
{
    if (crew->in_turn && now_ms - crew->in_turn->started_ms >= OVERRUN_MS)
        crew->in_turn = NULL;
    int needed = hire(crew);
    if (!needed)
        return;
    pthread_mutex_unlock(&crew->lock);
    while (needed--)
        pthread_cond_signal(&crew->work);
    pthread_mutex_lock(&crew->lock);
}

static void await_until(struct crew *crew, int64_t deadline_ms)
{
    int64_t now_ms = clock_monotonic_ms();
    start_jobs(crew, now_ms);
    while (now_ms < deadline_ms && answers_expected(crew)) {
        int64_t until_ms = (crew->in_turn ? crew->in_turn->started_ms : now_ms) + OVERRUN_MS;
        until_ms = until_ms < deadline_ms ? until_ms : deadline_ms;
        struct timespec until = {.tv_sec = (time_t)(until_ms / 1000),
                                 .tv_nsec = (long)(until_ms % 1000) * 1000000};
        pthread_cond_timedwait(&crew->progress, &crew->lock, &until);
        now_ms = clock_monotonic_ms();
        start_jobs(crew, now_ms);
    }
}

void crew_await(struct crew *crew, int patience_ms)
{
    crew->patience_ms = patience_ms;
    crew->awaited_since_ms = clock_monotonic_ms();
    await_until(crew, crew->awaited_since_ms + patience_ms);
    crew->patience_ms = 0;
}

void crew_await_work(struct crew *crew, int most_ms)
{
    enum { ROUND_MS = 300, WORKING_CLOCKS = CLOCKS_PER_SEC / 200 };
    crew->patience_ms = most_ms;
    crew->awaited_since_ms = clock_monotonic_ms();
    for (int waited_ms = ROUND_MS; waited_ms <= most_ms && answers_expected(crew); waited_ms += ROUND_MS) {
        clock_t used = clock();
        await_until(crew, crew->awaited_since_ms + waited_ms);
        if (clock() - used < WORKING_CLOCKS)
            break;
    }
    crew->patience_ms = 0;
}

void crew_close(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    crew->closing = true;
    for (struct probe_job *job = crew->jobs; job; job = job->next)
        probe_job_ask(job, TASK_CLOSE, clock_monotonic_ms());
    crew_await(crew, CLOSE_WITHIN_MS);
    pthread_cond_broadcast(&crew->work);
    crew->abandoned = true;
    bool last = crew->workers == 0;
    pthread_mutex_unlock(&crew->lock);
    if (last)
        free_crew(crew);
}
