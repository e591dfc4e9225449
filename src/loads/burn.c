#include "loads/burn.h"

#include <sched.h>

#include "base/text.h"
#include "loads/burn_kernels.h"
#include "loads/clock_meter.h"

enum { PROBLEMS = 8 };

struct exercise {
    struct burn_problem problems[PROBLEMS];
    const struct burn_kernel *kernel;
    uint64_t random;
};

static void prepare(struct exercise *exercise, const struct burn_kernel *kernel, int seed)
{
    exercise->kernel = kernel;
    exercise->random = (uint64_t)seed;
    for (int i = 0; i < PROBLEMS; i++)
        burn_pose(&exercise->problems[i], kernel, &exercise->random);
}

/* Returns the operations that gave right answers. */
static double solve_all(struct exercise *exercise, struct worker *worker)
{
    int right = 0;
    for (int i = 0; i < PROBLEMS; i++) {
        if (burn_solve(&exercise->problems[i], exercise->kernel)) {
            right++;
            continue;
        }
        char where[16];
        worker_wrong_result(worker, text_format(where, sizeof where, "cpu%d", sched_getcpu()));
        /* The fault may have struck the stored problem, and must count only once. */
        burn_pose(&exercise->problems[i], exercise->kernel, &exercise->random);
    }
    return right * burn_operations(exercise->kernel);
}

int burn_run(struct worker *worker, struct error *error)
{
    (void)error;
    worker_ready(worker);
    struct exercise vector, fp64;
    struct clock_meter meter = {0};
    prepare(&vector, burn_best_kernel(), worker->index);
    if (vector.kernel->fp32)
        prepare(&fp64, &burn_kernels[burn_kernel_count - 1], worker->index);

    worker_begin_readings(worker);
    for (;;) {
        worker->reading.amount += solve_all(&vector, worker);
        double now_s = worker_seconds();
        /* If pinning failed, or the CPU has gone offline, it would be another CPU's clock. */
        if (clock_meter_due(&meter, now_s) && sched_getcpu() == worker->cpu)
            clock_meter_sample(&meter);
        if (!worker_reading_due(worker, now_s))
            continue;
        if (vector.kernel->fp32) {
            /* One round a reading gives such a CPU an fp64 score too. */
            double began_s = worker_seconds();
            worker->reading.part_amount = solve_all(&fp64, worker);
            now_s = worker_seconds();
            worker->reading.part_seconds = now_s - began_s;
        }
        worker->reading.clock_mhz = clock_meter_take(&meter);
        worker_send_reading(worker, now_s);
    }
}
