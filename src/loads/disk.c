#include "loads/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "loads/disk_file.h"
#include "loads/disk_lookup.h"

enum { DEFAULT_PHASE_MS = 3000, STREAM_DEPTH = 4 };

static const double LOAD_PASS_S = 0.5;

/* Reads come first, before the timed writes leave the drive busy tidying up. */
const struct disk_phase disk_phases[] = {
    {"seq_read_qd1", "Sequential read", {.block_bytes = MIB, .depth = 1}},
    {"seq_read", "Sequential read", {.block_bytes = MIB, .depth = MAX_DISK_DEPTH}},
    {"rand_read_qd1", "Random read", {.random = true, .block_bytes = DISK_PAGE, .depth = 1}},
    {"rand_read", "Random read", {.random = true, .block_bytes = DISK_PAGE, .depth = MAX_DISK_DEPTH}},
    {"seq_write_qd1", "Sequential write", {.write = true, .block_bytes = MIB, .depth = 1}},
    {"seq_write", "Sequential write", {.write = true, .block_bytes = MIB, .depth = MAX_DISK_DEPTH}},
    {"rand_write_qd1", "Random write", {.write = true, .random = true, .block_bytes = DISK_PAGE, .depth = 1}},
    {"rand_write",
     "Random write",
     {.write = true, .random = true, .block_bytes = DISK_PAGE, .depth = MAX_DISK_DEPTH}},
};

int disk_check(const struct load_spec *spec, struct error *error)
{
    int fd = disk_file_open(spec, error);
    if (fd < 0)
        return fd;
    close(fd);
    return 0;
}

static int flush(const struct disk_io *io, struct error *error)
{
    return fdatasync(io->fd) == 0 ? 0 : fail(error, errno, "cannot sync the test file: %s", strerror(errno));
}

static void announce_file(const struct worker *worker, long long mib)
{
    const char *dir = disk_file_dir(&worker->job->spec);
    struct backing_disks disks;
    disks_of_path(&disks, dir);
    if (disks.count == 1) {
        report_text(worker->load, REPORT_DEVICE, "%s", disks.names[0]);
        report_text(worker->load, REPORT_NOTICE, "writing a %lld MiB test file in %s, on %s", mib, dir,
                    disks.names[0]);
    } else {
        report_text(worker->load, REPORT_NOTICE, "writing a %lld MiB test file in %s", mib, dir);
    }
    if (disks.cached)
        report_text(worker->load, REPORT_CACHED,
                    "%s is on FUSE or a loop device, which may answer from a cache", dir);
}

/* Writes every block, since reading one that was never written does not reach the disk. */
static int make_file(struct worker *worker, struct disk_io *io, size_t depth, struct error *error)
{
    int64_t bytes = disk_file_bytes(&worker->job->spec);
    int fd = disk_file_open(&worker->job->spec, error);
    int code = fd < 0 ? fd : disk_io_open(io, fd, bytes, depth * MIB, error);
    if (code)
        return code;
    worker_ready(worker);
    announce_file(worker, bytes / MIB);

    /* Only to keep the file in one piece. If it fails for a reason that matters, so will the writes. */
    (void)!fallocate(fd, 0, 0, bytes);
    struct disk_outcome outcome;
    struct disk_pattern fill = {.write = true, .block_bytes = MIB, .depth = STREAM_DEPTH};
    code = disk_io_run(io, fill, 0, &outcome, error);
    return code ? code : flush(io, error);
}

int disk_load_run(struct worker *worker, struct error *error)
{
    struct disk_io io;
    struct disk_outcome outcome;
    struct disk_pattern stream = {.block_bytes = MIB, .depth = STREAM_DEPTH};
    int code = make_file(worker, &io, STREAM_DEPTH, error);
    if (code)
        return code;
    report_text(worker->load, REPORT_NOTICE, "reading the test file, over and over");
    worker_begin_readings(worker);
    while (!(code = disk_io_run(&io, stream, LOAD_PASS_S, &outcome, error))) {
        if (outcome.wrong_data)
            worker_wrong_result(worker, "disk");
        worker->reading.amount = (double)outcome.latencies.count * MIB;
        worker_send_reading(worker, worker_seconds());
    }
    return code;
}

static int run_phase(struct worker *worker, struct disk_io *io, int index, struct error *error)
{
    const struct disk_phase *phase = &disk_phases[index];
    int64_t ms = worker->job->spec.phase_ms > 0 ? worker->job->spec.phase_ms : DEFAULT_PHASE_MS;
    report_text(worker->load, REPORT_NOTICE, "%s, depth %d (%d of %zu)", phase->label, phase->pattern.depth,
                index + 1, COUNT_OF(disk_phases));
    struct disk_outcome outcome;
    int code = disk_io_run(io, phase->pattern, (double)ms / 1000, &outcome, error);
    if (!code && phase->pattern.write)
        code = flush(io, error); /* or the next phase would pay for this one */
    if (code)
        return code;
    if (outcome.wrong_data)
        worker_wrong_result(worker, "disk");
    double blocks = (double)outcome.latencies.count;
    struct result result = {.phase = index,
                            .block_bytes = phase->pattern.block_bytes,
                            .blocks_per_s = blocks / outcome.seconds,
                            .p50_us = latencies_percentile_us(&outcome.latencies, 50),
                            .p99_us = latencies_percentile_us(&outcome.latencies, 99),
                            .p999_us = latencies_percentile_us(&outcome.latencies, 99.9),
                            .cpu_us = outcome.cpu_seconds * 1e6 / blocks};
    worker_send_result(worker, result);
    return 0;
}

int disk_bench_run(struct worker *worker, struct error *error)
{
    struct disk_io io;
    int code = make_file(worker, &io, MAX_DISK_DEPTH, error);
    for (int index = 0; !code && index < (int)COUNT_OF(disk_phases); index++)
        code = run_phase(worker, &io, index, error);
    return code;
}
