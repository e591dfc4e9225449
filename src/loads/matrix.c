#include "loads/matrix.h"

#include <errno.h>
#include <sched.h>

#include "base/text.h"
#include "loads/matrix_problem.h"
#include "loads/memory_budget.h"

/* The largest takes 50 MiB, beyond any board's caches. Its rows are no multiple of a page long, which would
 * crowd a tile into one set of a cache. */
enum { LARGEST_SIDE = 1440, SMALLEST_SIDE = 240 };

int matrix_check(const struct load_spec *spec, struct error *error)
{
    (void)spec;
    const struct matrix_kernel *kernel = matrix_best_kernel();
    return self_test(kernel->name, matrix_try_kernel, kernel, error);
}

/* The largest matrices that fit the worker's share, and any address-space or overcommit limit. */
static void *map_matrices(const struct matrix_kernel *kernel, int64_t share, size_t *side)
{
    for (*side = LARGEST_SIDE; *side >= SMALLEST_SIDE; *side -= MATRIX_DEPTH) {
        size_t bytes = matrix_product_bytes(kernel, *side);
        void *memory = (int64_t)bytes <= share ? memory_map(bytes) : NULL;
        if (memory)
            return memory;
    }
    return NULL;
}

int matrix_run(struct worker *worker, struct error *error)
{
    const struct matrix_kernel *kernel = matrix_best_kernel();
    size_t side;
    int64_t share = memory_share(worker->job->available_bytes, worker->job->spec.workers);
    void *memory = map_matrices(kernel, share, &side);
    if (!memory)
        return fail(error, ENOMEM, "too little memory is available for %d workers",
                    worker->job->spec.workers);
    memory_volunteer_for_oom();
    worker_ready(worker);
    if (side < LARGEST_SIDE && worker->index == 0)
        report_text(worker->load, REPORT_NOTICE, "memory is short, so the matrices have %zu rows, not %d",
                    side, LARGEST_SIDE);

    struct matrix_problem problem;
    matrix_problem_open(&problem, memory, kernel, side, (uint64_t)worker->index);
    worker_begin_readings(worker);
    for (;;) {
        double operations = matrix_problem_step(&problem);
        char where[16];
        if (operations == 0)
            worker_wrong_result(worker, text_format(where, sizeof where, "cpu%d", sched_getcpu()));
        worker->reading.amount += operations;
        double now_s = worker_seconds();
        if (worker_reading_due(worker, now_s))
            worker_send_reading(worker, now_s);
    }
}

void matrix_score(struct stream *stream, const struct averages *averages)
{
    double gflops = averages->per_s / 1e9;
    char note[ID_SIZE];
    text_format(note, sizeof note, "%s, %d worker%s", matrix_best_kernel()->name, averages->workers,
                averages->workers == 1 ? "" : "s");
    score_say(stream, (struct score){"matrix_gflops", "Matrix product, fp64", "GFLOPS", .note = note},
              gflops);
    score_say(stream, (struct score){"matrix_gflops_per_worker", "Matrix product per worker", "GFLOPS"},
              gflops / averages->workers);
    score_say(stream,
              (struct score){"matrix_gflops_per_watt", "Matrix product per watt", "GFLOPS",
                             .note = averages->watts_note},
              gflops / averages->watts);
    score_say_cpu_share(stream, "matrix_cpu_percent", averages);
}
