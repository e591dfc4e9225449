#include "loads/disk_io.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "loads/random.h"
#include "loads/worker.h"

struct request {
    struct iocb control; /* first, so that a completion leads back here */
    uint64_t *words;
    int64_t offset;
    double issued_s;
};

struct pass {
    struct disk_io *io;
    struct disk_pattern pattern;
    struct disk_outcome *outcome;
    struct request requests[MAX_DISK_DEPTH];
    int in_flight;
};

enum { PAGE_WORDS = DISK_PAGE / sizeof(uint64_t), ORDINARY_BYTES = 1 << 20 };

static uint64_t mark_of(int64_t offset)
{
    return (uint64_t)offset ^ UINT64_C(0x5a5aa5a5c3c33c3c);
}

int disk_io_open(struct disk_io *io, int fd, int64_t file_bytes, size_t buffer_bytes, struct error *error)
{
    *io = (struct disk_io){.fd = fd, .file_bytes = file_bytes};
    int code = io_setup(MAX_DISK_DEPTH, &io->queue);
    if (code)
        return fail(error, -code, "the kernel gives no asynchronous I/O: %s", strerror(-code));
    uint64_t *words = mmap(NULL, buffer_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (words == MAP_FAILED)
        return fail(error, errno, "no memory for buffers: %s", strerror(errno));
    /* Scattered pages can halve a deep queue's rate, by the luck of the run, so it gets huge ones where the
     * kernel has them. The first MiB, all that depth 1 uses, stays ordinary: that is what dd and fio get. */
    if (buffer_bytes > ORDINARY_BYTES)
        madvise((char *)words + ORDINARY_BYTES, buffer_bytes - ORDINARY_BYTES, MADV_HUGEPAGE);
    for (size_t i = 0; i < buffer_bytes / sizeof *words; i++)
        words[i] = next_random(&io->random); /* nothing for a drive to compress */
    io->buffers = (char *)words;
    return 0;
}

static int64_t next_offset(struct disk_io *io, struct disk_pattern pattern)
{
    if (pattern.random)
        return (int64_t)(next_random(&io->random) % (uint64_t)(io->file_bytes / pattern.block_bytes)) *
               pattern.block_bytes;
    int64_t offset = io->position;
    io->position = offset + pattern.block_bytes < io->file_bytes ? offset + pattern.block_bytes : 0;
    return offset;
}

static int issue(struct pass *pass, struct request *request)
{
    size_t bytes = (size_t)pass->pattern.block_bytes;
    request->offset = next_offset(pass->io, pass->pattern);
    if (pass->pattern.write) {
        for (size_t page = 0; page < bytes / DISK_PAGE; page++)
            request->words[page * PAGE_WORDS] = mark_of(request->offset + (int64_t)(page * DISK_PAGE));
        io_prep_pwrite(&request->control, pass->io->fd, request->words, bytes, request->offset);
    } else {
        io_prep_pread(&request->control, pass->io->fd, request->words, bytes, request->offset);
    }
    request->issued_s = worker_seconds();
    int sent = io_submit(pass->io->queue, 1, (struct iocb *[]){&request->control});
    if (sent != 1)
        return sent < 0 ? sent : -EAGAIN;
    pass->in_flight++;
    return 0;
}

static int complete(struct pass *pass, const struct io_event *event, double now_s)
{
    const struct request *request = (const struct request *)event->obj;
    long done = (long)event->res;
    pass->in_flight--;
    if (done != pass->pattern.block_bytes)
        return done < 0 ? (int)done : pass->pattern.write ? -ENOSPC : -EIO;
    latencies_add(&pass->outcome->latencies, (uint64_t)((now_s - request->issued_s) * 1e9));
    if (pass->pattern.write)
        return 0;

    uint64_t wrong = 0;
    for (int page = 0; page < done / DISK_PAGE; page++)
        wrong |=
            request->words[(size_t)page * PAGE_WORDS] ^ mark_of(request->offset + (int64_t)page * DISK_PAGE);
    pass->outcome->wrong_data |= wrong != 0;
    return 0;
}

static int run_pass(struct pass *pass, double seconds)
{
    int64_t blocks_left = seconds > 0 ? INT64_MAX : pass->io->file_bytes / pass->pattern.block_bytes;
    double began_s = worker_seconds();
    int code = 0;
    for (int i = 0; !code && i < pass->pattern.depth && blocks_left > 0; i++, blocks_left--) {
        pass->requests[i].words =
            (uint64_t *)(pass->io->buffers + (size_t)i * (size_t)pass->pattern.block_bytes);
        code = issue(pass, &pass->requests[i]);
    }
    while (!code && pass->in_flight) {
        struct io_event events[MAX_DISK_DEPTH];
        int count = io_getevents(pass->io->queue, 1, MAX_DISK_DEPTH, events, NULL);
        if (count < 0 && count != -EINTR)
            return count;
        double now_s = worker_seconds();
        pass->outcome->seconds = now_s - began_s;
        if (seconds > 0 && pass->outcome->seconds >= seconds)
            blocks_left = 0;
        for (int i = 0; !code && i < count; i++) {
            code = complete(pass, &events[i], now_s);
            if (!code && blocks_left-- > 0)
                code = issue(pass, (struct request *)events[i].obj);
        }
    }
    return code;
}

int disk_io_run(struct disk_io *io, struct disk_pattern pattern, double seconds, struct disk_outcome *outcome,
                struct error *error)
{
    memset(outcome, 0, sizeof *outcome);
    struct pass pass = {.io = io, .pattern = pattern, .outcome = outcome};
    double cpu_before_s = worker_cpu_seconds();
    int code = run_pass(&pass, seconds);
    outcome->cpu_seconds = worker_cpu_seconds() - cpu_before_s;
    if (code)
        return fail(error, -code, "cannot %s the test file: %s", pattern.write ? "write" : "read",
                    strerror(-code));
    return 0;
}
