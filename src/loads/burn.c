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

void burn_describe(struct stream *stream)
{
    stream_fact(stream, FACT_BURN_KERNEL, NULL, "%s", burn_best_kernel()->name);
}

void burn_score(struct stream *stream, const struct averages *averages)
{
    const struct burn_kernel *kernel = burn_best_kernel();
    double gflops = averages->per_s / 1e9;
    char note[ID_SIZE];
    text_format(note, sizeof note, "%s, %d worker%s", kernel->name, averages->workers,
                averages->workers == 1 ? "" : "s");
    if (kernel->fp32) {
        score_say(stream, (struct score){"gflops_fp32", "Arithmetic, fp32", "GFLOPS", .note = note}, gflops);
        score_say(stream,
                  (struct score){"gflops_fp64", "Arithmetic, fp64", "GFLOPS",
                                 .note = "plain C, in brief samples: 32-bit NEON has no fp64"},
                  averages->part_per_s / 1e9);
    } else {
        score_say(stream, (struct score){"gflops_fp64", "Arithmetic, fp64", "GFLOPS", .note = note}, gflops);
    }
    const char *unit = kernel->fp32 ? "fp32 GFLOPS" : "GFLOPS";
    score_say(stream, (struct score){"gflops_per_worker", "Arithmetic per worker", unit},
              gflops / averages->workers);
    score_say(stream,
              (struct score){"gflops_per_watt", "Arithmetic per watt", unit, .note = averages->watts_note},
              gflops / averages->watts);
    score_say(stream, (struct score){"burn_clock_mhz", "Timed clock, mean", "MHz"}, averages->clock_mhz);
    score_say_cpu_share(stream, "burn_cpu_percent", averages);
}
