#include "loads/memory.h"

#include <errno.h>

#include "loads/memory_budget.h"
#include "loads/random.h"

enum { CHUNK_BYTES = 1 << 20, LINE_VECTORS = 4 };

/* SSE2 or NEON where the baseline has it, and otherwise four words. */
typedef uint32_t vector __attribute__((vector_size(16), may_alias));
#define EACH_VECTOR _Pragma("GCC unroll 4")

/* Sets the values of the cache line at `offset`, and returns what to add for each line after it. */
static inline uint32_t first_line(vector line[LINE_VECTORS], size_t offset, struct memory_pattern pattern)
{
    vector word = (vector){0, 1, 2, 3} + (uint32_t)(offset / sizeof(uint32_t));
    EACH_VECTOR
    for (uint32_t i = 0; i < LINE_VECTORS; i++)
        line[i] = pattern.first + (word + 4 * i) * pattern.stride;
    return 4 * LINE_VECTORS * pattern.stride;
}

void memory_fill(void *words, size_t offset, size_t length, struct memory_pattern pattern)
{
    vector line[LINE_VECTORS];
    uint32_t step = first_line(line, offset, pattern);
    for (vector *at = words, *end = at + length / sizeof *at; at < end; at += LINE_VECTORS) {
        EACH_VECTOR
        for (int i = 0; i < LINE_VECTORS; i++) {
            at[i] = line[i];
            line[i] += step;
        }
    }
}

bool memory_holds(const void *words, size_t offset, size_t length, struct memory_pattern pattern)
{
    vector line[LINE_VECTORS], wrong[LINE_VECTORS] = {{0}};
    uint32_t step = first_line(line, offset, pattern);
    for (const vector *at = words, *end = at + length / sizeof *at; at < end; at += LINE_VECTORS) {
        EACH_VECTOR
        for (int i = 0; i < LINE_VECTORS; i++) {
            wrong[i] |= at[i] ^ line[i];
            line[i] += step;
        }
    }
    vector any = wrong[0] | wrong[1] | wrong[2] | wrong[3];
    return !(any[0] | any[1] | any[2] | any[3]);
}

void memory_prepare(struct job *job)
{
    job->worker_bytes = memory_share(memory_available_to(job), job->spec.workers);
}

/* Takes less if an address-space or overcommit limit refuses. */
static char *map_buffer(size_t *bytes)
{
    for (*bytes -= *bytes % CHUNK_BYTES; *bytes; *bytes = *bytes / CHUNK_BYTES / 2 * CHUNK_BYTES) {
        void *buffer = memory_map(*bytes);
        if (buffer)
            return buffer;
    }
    return NULL;
}

static void sweep(struct worker *worker, char *buffer, size_t bytes, struct memory_pattern pattern, bool read)
{
    double before_s = worker_seconds();
    for (size_t offset = 0; offset < bytes; offset += CHUNK_BYTES) {
        if (!read)
            memory_fill(buffer + offset, offset, CHUNK_BYTES, pattern);
        else if (!memory_holds(buffer + offset, offset, CHUNK_BYTES, pattern))
            worker_wrong_result(worker, "memory");

        double now_s = worker_seconds();
        worker->reading.amount += CHUNK_BYTES;
        if (read) {
            worker->reading.part_amount += CHUNK_BYTES;
            worker->reading.part_seconds += now_s - before_s;
        }
        before_s = now_s;
        if (worker_reading_due(worker, now_s))
            worker_send_reading(worker, now_s);
    }
}

int memory_run(struct worker *worker, struct error *error)
{
    size_t bytes = (size_t)worker->job->worker_bytes;
    char *buffer = map_buffer(&bytes);
    if (!buffer)
        return fail(error, ENOMEM, "too little memory is available for %d workers",
                    worker->job->spec.workers);
    memory_volunteer_for_oom();
    worker_ready(worker);

    /* The first touch times the kernel's page faults, not the memory. */
    struct memory_pattern pattern = {0, 1};
    memory_fill(buffer, 0, bytes, pattern);
    worker_begin_readings(worker);
    for (uint64_t random = (uint64_t)worker->index;;) {
        sweep(worker, buffer, bytes, pattern, true);
        uint64_t bits = next_random(&random);
        pattern = (struct memory_pattern){(uint32_t)(bits >> 32), (uint32_t)bits | 1};
        sweep(worker, buffer, bytes, pattern, false);
    }
}

void memory_score(struct stream *stream, const struct averages *averages)
{
    score_say(stream, (struct score){"memory_gbps", "Memory, both ways", "GB/s"}, averages->per_s / 1e9);
    score_say(stream, (struct score){"memory_read_gbps", "Memory read", "GB/s"}, averages->part_per_s / 1e9);
    score_say(stream, (struct score){"memory_write_gbps", "Memory write", "GB/s"},
              averages->rest_per_s / 1e9);
    score_say(stream,
              (struct score){"memory_gbps_per_watt", "Memory per watt", "GB/s", .note = averages->watts_note},
              averages->per_s / 1e9 / averages->watts);
    score_say_cpu_share(stream, "memory_cpu_percent", averages);
}
