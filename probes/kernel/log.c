/* The kernel's log: what it held at the start is history, and what follows is news. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/buffer.h"
#include "model/log_match.h"
#include "probes/devices/disk_facts.h"
#include "probes/kernel/kernel.h"
#include "probes/kernel/log_reader.h"
#include "probes/kernel/log_tally.h"
#include "probes/kernel/victim.h"
#include "probes/privacy.h"

#define LOG_PATH "/dev/kmsg"

enum {
    READ_BYTES = 8192,         /* the kernel loses a record that does not fit */
    MOST_OLD_BYTES = 32 << 20, /* the largest log that a kernel can be built with */
    MOST_NEW_BYTES = 1 << 20,  /* in one sample: several times the usual log, and little of a storm's cost */
    CAPTURED_OF_A_KIND = 100,
};

struct kernel_log {
    struct sysroot *root;
    int fd;
    struct log_reader reader;
    struct log_tally tally;
    struct victim victim;
    enum log_age age;
    struct buffer captured;
    char asked_of[LOG_DEVICE_SIZE]; /* so that a storm of resets costs one look at the disks a sample */
    bool has_disk;
};

static bool has_disk(struct kernel_log *log, const char *device)
{
    if (text_is(device, log->asked_of))
        return log->has_disk;
    char part[LOG_DEVICE_SIZE + 2], path[KERNEL_PATH_SIZE];
    text_format(part, sizeof part, "/%s/", text_copy(log->asked_of, sizeof log->asked_of, device));
    struct names disks = sysroot_list(log->root, "", DISKS);
    log->has_disk = false;
    for (size_t i = 0; i < disks.count && !log->has_disk; i++)
        log->has_disk = sysroot_resolve(log->root, path, DISKS "/%s", disks.items[i]) && strstr(path, part) &&
                        disk_is_whole(log->root, disks.items[i]);
    names_free(&disks);
    return log->has_disk;
}

static enum kernel_kind kind_here(struct kernel_log *log, const struct log_match *match, const char *text)
{
    if (match->bus_device[0] && has_disk(log, match->bus_device))
        return KERNEL_DISK_RESET;
    if (match->kind == KERNEL_OOM_KILL && log->age == LOGGED_NOW && victim_is_ours(&log->victim, text))
        return KERNEL_OOM_KILL_OURS;
    return match->kind;
}

static void take_record(void *context, const struct log_record *record)
{
    struct kernel_log *log = context;
    if (record->missed && log->age == LOGGED_NOW)
        log_tally_add(&log->tally, KERNEL_LOST, LOGGED_NOW, record->missed, record->boot_us,
                      "messages were overwritten before they could be read");
    if (!record->by_kernel)
        return;
    if (log->age == LOGGED_NOW)
        victim_follow(&log->victim, record->text);
    struct log_match match;
    if (!log_match(record->text, &match))
        return;
    privacy_mask_addresses(record->text);
    enum kernel_kind kind = kind_here(log, &match, record->text);
    log_tally_add(&log->tally, kind, log->age, 1, record->boot_us, record->text);
    if (log->age == LOGGED_BEFORE && log->tally.kinds[kind]->count <= CAPTURED_OF_A_KIND)
        buffer_format(&log->captured, "3,0,%lld,-;%s\n", (long long)record->boot_us, record->text);
}

/* Returns 0, 1 if more is waiting, or -errno. After EPIPE, which says that records were overwritten, reading
 * goes on. */
static int drain(struct kernel_log *log)
{
    char bytes[READ_BYTES];
    log->asked_of[0] = '\0';
    for (ssize_t left = log->age == LOGGED_NOW ? MOST_NEW_BYTES : MOST_OLD_BYTES; left > 0;) {
        ssize_t count = read(log->fd, bytes, sizeof bytes);
        if (count == 0 || (count < 0 && errno != EPIPE))
            return count == 0 || errno == EAGAIN ? 0 : -errno;
        if (count > 0)
            log_reader_feed(&log->reader, bytes, (size_t)count);
        left -= count > 0 ? count : READ_BYTES;
    }
    return 1;
}

static void say_problem(struct stream *stream, int error)
{
    stream_fact(stream, FACT_PROBE_PROBLEM, kernel_log_probe.name, "%s%s",
                error == EACCES || error == EPERM
                    ? "the kernel's log is restricted; run as root, or: sudo sysctl kernel.dmesg_restrict=0"
                    : "cannot read " LOG_PATH ": ",
                error == EACCES || error == EPERM ? "" : strerror(error));
}

static void *open_log(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    if (kernel_log_is_off(root))
        return NULL;
    int fd = sysroot_open_stream(root, LOG_PATH);
    if (fd < 0) {
        if (fd != -ENOENT || sysroot_is_host(root))
            say_problem(stream, -fd);
        return NULL;
    }
    struct kernel_log *log = must_alloc(1, sizeof *log);
    log->root = root;
    log->fd = fd;
    log->reader.take = take_record;
    log->reader.context = log;
    drain(log);
    if (log->captured.length)
        sysroot_show(root, log->captured.data, LOG_PATH);
    buffer_free(&log->captured);
    log->age = LOGGED_NOW;
    return log;
}

static void sample_log(void *state, struct stream *stream)
{
    struct kernel_log *log = state;
    int code = drain(log);
    log_tally_tell(&log->tally, stream);
    stream_fact(stream, FACT_KERNEL_BEHIND, NULL, "%s", code > 0 ? "yes" : "");
    if (code < 0) {
        say_problem(stream, -code);
        stream_set_value(stream, stream_series(stream, ROLE_KERNEL_MESSAGES, NULL, NULL), VALUE_ABSENT);
    }
}

static void close_log(void *state)
{
    struct kernel_log *log = state;
    close(log->fd);
    log_tally_free(&log->tally);
    free(log);
}

const struct probe kernel_log_probe = {
    .name = "kernel-log", .open = open_log, .sample = sample_log, .close = close_log};
