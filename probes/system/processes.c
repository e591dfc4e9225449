/* Who uses the CPUs. A scan costs as much as the rest of an idle dashboard, so there is one only while the
 * machine is busy or somebody looks at the list.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/cpu_time.h"
#include "probes/proc_text.h"
#include "probes/system/process_leaders.h"
#include "probes/system/process_table.h"
#include "probes/system/system.h"

/* Rates cannot be had from a frozen folder, so a capture keeps the busiest as lines of "PID PERCENT NAME". */
#define CAPTURE_PROCESSES CAPTURE_FOLDER "/processes"

#define BUSY_MACHINE_SHARE 0.04 /* just under what spoils a score */
#define BUSY_CPUS 0.25

enum { LEAST_SPAN_MS = 100, LINGER_MS = 3000, MOST_CAPTURED = 10 };

/* CPU seconds since boot. */
struct usage {
    double programs_s, all_s; /* of the machine: in processes and kernel threads; and in anything, or idle */
    double own_s;
};

struct processes {
    struct sysroot *root;
    struct sysroot *unseen; /* a capture must not list what the user runs */
    struct process_list *list;
    struct kernel_file *stat;
    struct process_table table;
    struct leaders leaders;

    struct usage usage;
    int64_t read_ms, busy_ms;
    bool scanning;
    double own_percent, others_percent;
};

static void *open_processes(const struct probe_settings *settings, struct stream *stream)
{
    struct sysroot *root = settings->root;
    struct processes *processes = must_alloc(1, sizeof *processes);
    *processes = (struct processes){.root = root,
                                    .unseen = sysroot_open_unseen(root),
                                    .list = settings->processes,
                                    .usage = {NAN, NAN, NAN},
                                    .read_ms = stream->now_ms - LEAST_SPAN_MS,
                                    .busy_ms = stream->now_ms - LINGER_MS,
                                    .own_percent = NAN,
                                    .others_percent = NAN};
    if (sysroot_is_frozen(root) ? !sysroot_exists(root, CAPTURE_PROCESSES)
                                : !sysroot_exists(processes->unseen, "/proc/self/stat")) {
        sysroot_close(processes->unseen);
        free(processes);
        return NULL;
    }
    processes->stat = kernel_file_open(processes->unseen, "/proc/stat");
    process_table_open(&processes->table, processes->unseen);
    leaders_open(&processes->leaders, stream);
    return processes;
}

/* Between two scans, the total must be of the same moment as the processes' own times. */
static struct usage read_machine(struct processes *processes, int64_t now_ms)
{
    struct cpu_time time;
    if (processes->scanning || !cpu_time_shared(processes->root, now_ms, &time))
        time = cpu_time_parse(kernel_file_text(processes->stat));
    return (struct usage){time.programs_s, time.all_s, NAN};
}

static void show_to_capture(struct sysroot *root, struct process_rows rows)
{
    struct buffer text = {0};
    process_rows_sort(rows, PROCESSES_BY_CPU);
    for (size_t i = 0; i < rows.count && i < MOST_CAPTURED && rows.items[i].cpu_percent >= 1; i++)
        buffer_format(&text, "%d %.0f %s\n", rows.items[i].pid, rows.items[i].cpu_percent,
                      rows.items[i].name);
    if (text.length)
        sysroot_show(root, text.data, CAPTURE_PROCESSES);
    buffer_free(&text);
}

static struct process_rows rows_of_capture(struct sysroot *root)
{
    char text[MOST_CAPTURED * 2 * PROCESS_NAME_SIZE];
    struct process_rows rows = {must_alloc(MOST_CAPTURED, sizeof *rows.items), 0};
    sysroot_read(root, text, sizeof text, CAPTURE_PROCESSES);
    for (const char *line = text; line && rows.count < MOST_CAPTURED; line = proc_next_line(line)) {
        char *name;
        struct process_row row = {.pid = (int)(strtoul(line, &name, 10) & INT32_MAX), .memory_mib = NAN};
        row.cpu_percent = (double)strtoul(name, &name, 10);
        if (*name++ == ' ' && strcspn(name, "\n") > 0) {
            text_clean(text_format(row.name, sizeof row.name, "%.*s", (int)strcspn(name, "\n"), name));
            rows.items[rows.count++] = row;
        }
    }
    return rows;
}

/* Counting our side and taking it from the machine's total also catches programs that live for less than a
 * tick. Kernel threads are left out, since a disk load's own work runs in them. */
static struct process_rows scan(struct processes *processes, struct usage *usage, double seconds,
                                enum process_demand demand)
{
    struct process_table *table = &processes->table;
    process_table_scan(table, processes->scanning ? seconds : NAN, demand == PROCESSES_WANTED);
    struct process_rows rows = {must_resize(NULL, table->count + 1, sizeof *rows.items), 0};
    double kernel_s = 0;
    usage->own_s = 0;
    for (size_t at = 0; at < table->count; at++) {
        const struct process *process = &table->items[at];
        usage->own_s += process->row.own ? process->cpu_s + process->reaped_s : 0;
        kernel_s += process->kernel_thread ? process->spent_s : 0;
        if (demand != PROCESSES_UNSEEN || process->spent_s > 0)
            rows.items[rows.count++] = process->row;
    }

    const struct usage *before = &processes->usage;
    double own_s = usage->own_s - before->own_s, all_s = usage->all_s - before->all_s;
    double others_s = usage->programs_s - before->programs_s - own_s - kernel_s;
    /* A child's time is cut to whole ticks when it is reaped. A greater fall means that some was missed. */
    if (own_s > -0.05) {
        processes->own_percent = 100 * fmax(own_s, 0) / seconds;
        if (all_s > 0 && !isnan(others_s))
            processes->others_percent = 100 * fmin(fmax(others_s / all_s, 0), 1);
    }
    return rows;
}

static struct process_rows measure(struct processes *processes, int64_t now_ms)
{
    struct usage usage = read_machine(processes, now_ms);
    double seconds = (double)(now_ms - processes->read_ms) / 1000;
    double programs_s = usage.programs_s - processes->usage.programs_s;
    if (programs_s >=
            fmin(BUSY_MACHINE_SHARE * (usage.all_s - processes->usage.all_s), BUSY_CPUS * seconds) &&
        programs_s > 0)
        processes->busy_ms = now_ms;

    enum process_demand demand = process_list_demand(processes->list);
    bool scanning = demand >= PROCESSES_OWED || now_ms - processes->busy_ms < LINGER_MS;
    processes->own_percent = processes->others_percent = NAN;
    struct process_rows rows = scanning ? scan(processes, &usage, seconds, demand) : (struct process_rows){0};
    processes->scanning = scanning;
    processes->usage = usage;
    return rows;
}

static void sample_processes(void *state, struct stream *stream)
{
    struct processes *processes = state;
    if (stream->now_ms - processes->read_ms >= LEAST_SPAN_MS) {
        struct process_rows rows = sysroot_is_frozen(processes->root) ? rows_of_capture(processes->root)
                                                                      : measure(processes, stream->now_ms);
        rows.sampled_ms = processes->read_ms = stream->now_ms;
        leaders_choose(&processes->leaders, rows, stream);
        if (sysroot_is_observed(processes->root))
            show_to_capture(processes->root, rows);
        process_list_replace(processes->list, rows);
    }
    leaders_put(&processes->leaders, stream);
    stream_put(stream, ROLE_PROCESS_OWN, NULL, processes->own_percent);
    stream_put(stream, ROLE_PROCESS_OTHERS, NULL, processes->others_percent);
}

static void close_processes(void *state)
{
    struct processes *processes = state;
    process_table_close(&processes->table);
    kernel_file_close(processes->stat);
    sysroot_close(processes->unseen);
    free(processes);
}

const struct probe process_probe = {
    .name = "processes", .open = open_processes, .sample = sample_processes, .close = close_processes};
