#include "loads/memory_sized.h"

#include <errno.h>
#include <sys/mman.h>

#include "loads/memory_budget.h"
#include "loads/memory_shuffle.h"

enum {
    MIB_BLOCKS = (1 << 20) / SHUFFLE_BLOCK_BYTES,
    FILL_BLOCKS = 4 * MIB_BLOCKS, /* between two looks at what is left */
    HUGE_PAGE_BLOCKS = 2 * MIB_BLOCKS,
};

static const double LOOK_S = 0.1;

/* How many blocks this worker should give back. None until half of the reserve has gone. */
static size_t blocks_owed(const struct job *job)
{
    int64_t reserve = memory_reserve(job->available_bytes), left = memory_available("");
    if (left >= reserve / 2)
        return 0;
    return (size_t)((reserve - left) / job->spec.workers / SHUFFLE_BLOCK_BYTES) + HUGE_PAGE_BLOCKS;
}

/* Returns false if memory has run short, and the worker must take no more. */
static bool make_way(const struct worker *worker, struct memory_shuffle *shuffle, bool *told)
{
    size_t held = shuffle->count, owed = blocks_owed(worker->job);
    if (!owed)
        return true;
    size_t kept = held > owed + MIB_BLOCKS ? held - owed : MIB_BLOCKS;
    memory_shuffle_resize(shuffle, kept);
    munmap(shuffle->memory + kept * SHUFFLE_BLOCK_BYTES, (held - kept) * SHUFFLE_BLOCK_BYTES);
    if (!*told)
        report_text(worker->load, REPORT_NOTICE,
                    "other programs need memory, so worker %d tests less than it was told to",
                    worker->index + 1);
    *told = true;
    return false;
}

static _Noreturn void shuffle_for_ever(struct worker *worker, struct memory_shuffle *shuffle,
                                       double wanted_bytes, bool told)
{
    double looked_s = 0, checked_bytes = 0;
    worker_begin_readings(worker);
    for (;;) {
        for (int i = 0; i < MIB_BLOCKS; i++) {
            if (!memory_shuffle_step(shuffle))
                worker_wrong_result(worker, "memory");
            worker->reading.amount += 2 * SHUFFLE_BLOCK_BYTES;
            checked_bytes += SHUFFLE_BLOCK_BYTES;
        }
        double now_s = worker_seconds(), held_bytes = (double)shuffle->count * SHUFFLE_BLOCK_BYTES;
        worker->reading.covered_bytes = checked_bytes < held_bytes ? checked_bytes : held_bytes;
        worker->reading.wanted_bytes = wanted_bytes;
        if (worker_reading_due(worker, now_s))
            worker_send_reading(worker, now_s);
        if (now_s - looked_s >= LOOK_S) {
            make_way(worker, shuffle, &told);
            looked_s = now_s;
        }
    }
}

int memory_sized_run(struct worker *worker, struct error *error)
{
    const struct job *job = worker->job;
    int64_t bytes;
    int code = memory_allot(job->spec.memory, job->available_bytes, job->spec.workers, &bytes, error);
    if (code < 0)
        return code;
    size_t blocks = (size_t)(bytes / SHUFFLE_BLOCK_BYTES);
    void *memory = blocks <= SIZE_MAX / SHUFFLE_BLOCK_BYTES ? memory_map(blocks * SHUFFLE_BLOCK_BYTES) : NULL;
    if (!memory)
        return fail(
            error, ENOMEM,
            "%lld MiB is not available to one process here: give a smaller --memory, or more --workers",
            (long long)(bytes >> 20));
    memory_volunteer_for_oom();
    worker_ready(worker);

    double wanted_bytes = (double)blocks * SHUFFLE_BLOCK_BYTES;
    struct memory_shuffle shuffle;
    bool told = false;
    memory_shuffle_open(&shuffle, memory, blocks, (uint64_t)worker->index);
    do
        memory_shuffle_resize(&shuffle,
                              blocks - shuffle.count > FILL_BLOCKS ? shuffle.count + FILL_BLOCKS : blocks);
    while (shuffle.count < blocks && make_way(worker, &shuffle, &told));
    shuffle_for_ever(worker, &shuffle, wanted_bytes, told);
}
