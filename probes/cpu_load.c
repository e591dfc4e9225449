/* How busy each CPU is, from /proc/stat, and which CPUs are online. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/cpu_set.h"
#include "probes/cpu_time.h"
#include "probes/probes.h"
#include "probes/proc_text.h"

enum {
    IDLE = 3,
    IOWAIT = 4,
    COLUMNS = 8,     /* the two after these, guest time, are counted in the first two already */
    LEAST_TICKS = 4, /* fewer say nothing about a share; the last one holds meanwhile */
    HOLD_MS = 1000,
};

struct cpu {
    int series; /* -1 until it is seen */
    uint64_t ticks[COLUMNS];
    bool counting;               /* `ticks` were read since it last came online */
    double busy, waiting, total; /* ticks in the latest span that was long enough */
    int64_t span_end_ms;
};

struct cpu_load {
    struct sysroot *root;
    struct kernel_file *stat, *online_file;
    struct cpu_set online;
    struct cpu *cpus; /* by number */
    int cpu_count, total_series, waiting_series;
};

static void *open_cpu_load(const struct probe_settings *settings, struct stream *stream)
{
    struct cpu_load *load = must_alloc(1, sizeof *load);
    load->root = settings->root;
    load->stat = kernel_file_open(settings->root, "/proc/stat");
    load->online_file = kernel_file_open(settings->root, CPU_FOLDER "/online");
    load->total_series = stream_series(stream, ROLE_CPU_LOAD, NULL, NULL);
    load->waiting_series = stream_series(stream, ROLE_CPU_IOWAIT, NULL, NULL);
    return load;
}

static struct cpu *cpu_numbered(struct cpu_load *load, struct stream *stream, int number)
{
    if (number >= load->cpu_count)
        load->cpus = must_resize(load->cpus, (size_t)number + 1, sizeof *load->cpus);
    while (number >= load->cpu_count)
        load->cpus[load->cpu_count++] = (struct cpu){.series = -1};
    struct cpu *cpu = &load->cpus[number];
    char instance[16];
    if (cpu->series < 0)
        cpu->series =
            stream_series(stream, ROLE_CPU_LOAD, text_format(instance, sizeof instance, "%d", number), NULL);
    return cpu;
}

static bool parse_ticks(const char *text, uint64_t ticks[COLUMNS])
{
    int count = 0;
    while (count < COLUMNS && text[0] == ' ') {
        text += strspn(text, " ");
        if (*text < '0' || *text > '9')
            break;
        char *end;
        ticks[count++] = strtoull(text, &end, 10);
        text = end;
    }
    return count > IDLE;
}

static void count_ticks(struct cpu *cpu, const uint64_t ticks[COLUMNS], int64_t now_ms)
{
    double busy = 0, waiting = 0, total = 0;
    bool went_back = false;
    for (int column = 0; column < COLUMNS; column++) {
        double change = ticks[column] > cpu->ticks[column] ? (double)(ticks[column] - cpu->ticks[column]) : 0;
        went_back |= ticks[column] < cpu->ticks[column];
        total += change;
        busy += column == IDLE || column == IOWAIT ? 0 : change;
        waiting += column == IOWAIT ? change : 0;
    }
    if (cpu->counting && total >= LEAST_TICKS) {
        cpu->busy = busy;
        cpu->waiting = waiting;
        cpu->total = total;
        cpu->span_end_ms = now_ms;
    } else if (!cpu->counting || now_ms - cpu->span_end_ms > HOLD_MS) {
        cpu->busy = cpu->total = 0;
    }
    if (!cpu->counting || total >= LEAST_TICKS || went_back)
        memcpy(cpu->ticks, ticks, sizeof cpu->ticks);
    cpu->counting = true;
}

/* Returns the CPUs that have a line. `online` may be NULL. */
static struct cpu_set read_stat(struct cpu_load *load, struct stream *stream, const struct cpu_set *online)
{
    struct cpu_set listed = {0};
    const char *text = kernel_file_text(load->stat);
    cpu_time_share(load->root, text, stream->now_ms);
    for (const char *line = text; line && text_starts(line, "cpu"); line = proc_next_line(line)) {
        if (line[3] < '0' || line[3] > '9')
            continue;
        char *end;
        long number = strtol(line + 3, &end, 10);
        uint64_t ticks[COLUMNS] = {0};
        if (number >= MAX_CPUS || !parse_ticks(end, ticks) || (online && !cpu_set_has(online, (int)number)))
            continue;
        cpu_set_add(&listed, (int)number);
        count_ticks(cpu_numbered(load, stream, (int)number), ticks, stream->now_ms);
    }
    return listed;
}

static void sample_cpu_load(void *state, struct stream *stream)
{
    struct cpu_load *load = state;
    struct cpu_set online = {0};
    bool kernel_says = cpu_set_add_list(&online, kernel_file_text(load->online_file));
    struct cpu_set listed = read_stat(load, stream, kernel_says ? &online : NULL);

    /* The kernel's own total jumps when a CPU goes offline, so add up the CPUs. */
    double busy = 0, waiting = 0, total = 0;
    for (int number = 0; number < load->cpu_count; number++) {
        struct cpu *cpu = &load->cpus[number];
        cpu->counting &= cpu_set_has(&listed, number);
        if (cpu->counting && cpu->total > 0) {
            stream_set(stream, cpu->series, 100 * cpu->busy / cpu->total);
            busy += cpu->busy;
            waiting += cpu->waiting;
            total += cpu->total;
        }
    }
    stream_set(stream, load->total_series, total > 0 ? 100 * busy / total : NAN);
    stream_set(stream, load->waiting_series, total > 0 ? 100 * waiting / total : NAN);

    if (!kernel_says)
        online = listed;
    if (!cpu_set_equals(&online, &load->online) && cpu_set_first(&online) >= 0) {
        char text[TEXT_SIZE];
        load->online = online;
        stream_fact(stream, FACT_CPU_ONLINE, NULL, "%s", cpu_set_text(&online, text));
    }
}

static void close_cpu_load(void *state)
{
    struct cpu_load *load = state;
    kernel_file_close(load->stat);
    kernel_file_close(load->online_file);
    free(load->cpus);
    free(load);
}

const struct probe cpu_load_probe = {
    .name = "cpu", .open = open_cpu_load, .sample = sample_cpu_load, .close = close_cpu_load};
