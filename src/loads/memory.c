#include "loads/memory.h"

#include <errno.h>
#include <math.h>

#include "loads/memory_budget.h"
#include "loads/memory_pattern.h"
#include "loads/memory_sized.h"

enum { CHUNK_BYTES = 1 << 20 };

int memory_check_room(const struct load_spec *spec, struct error *error)
{
    int64_t bytes;
    return memory_size_given(spec->memory)
               ? memory_allot(spec->memory, memory_available(""), 1, &bytes, error)
               : 0;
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
    if (memory_size_given(worker->job->spec.memory))
        return memory_sized_run(worker, error);
    size_t bytes = (size_t)memory_share(worker->job->available_bytes, worker->job->spec.workers);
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
        pattern = memory_random_pattern(&random);
        sweep(worker, buffer, bytes, pattern, false);
    }
}

void memory_score(struct stream *stream, const struct averages *averages)
{
    /* A shuffle writes each byte as it checks it, so its reads and writes cannot be timed apart. */
    bool shuffled = averages->covered_bytes > 0;
    score_say(stream, (struct score){"memory_gbps", "Memory, both ways", "GB/s"}, averages->per_s / 1e9);
    score_say(stream, (struct score){"memory_read_gbps", "Memory read", "GB/s"}, averages->part_per_s / 1e9);
    score_say(stream, (struct score){"memory_write_gbps", "Memory write", "GB/s"},
              shuffled ? NAN : averages->rest_per_s / 1e9);
    score_say(stream, (struct score){"memory_checked_gbps", "Memory checked", "GB/s"},
              shuffled ? averages->per_s / 2e9 : NAN);
    score_say(stream, (struct score){"memory_covered_mib", "Memory covered", "MiB"},
              shuffled ? averages->covered_bytes / 0x1p20 : NAN);
    score_say(stream,
              (struct score){"memory_gbps_per_watt", "Memory per watt", "GB/s", .note = averages->watts_note},
              averages->per_s / 1e9 / averages->watts);
    score_say_cpu_share(stream, "memory_cpu_percent", averages);
}
