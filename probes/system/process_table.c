/* A process's CPU clock costs a twentieth of its stat file, so the file is read only when the clock has
 * moved.
 */
#include "probes/system/process_table.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "probes/proc_text.h"

/* Fields of stat, numbered as in proc(5). */
enum {
    STATE = 3,
    PARENT,
    FLAGS = 9,
    USER = 14,
    SYSTEM,
    REAPED_USER,
    REAPED_SYSTEM,
    STARTED = 22,
    RESIDENT = 24
};

enum {
    KERNEL_THREAD_FLAG = 0x200000,
    SLEEPERS_EVERY = 32, /* scans: the kernel can take a sleeper's pages away */
    MAX_GENERATIONS = 256,
};

void process_table_open(struct process_table *table, struct sysroot *root)
{
    char self[KERNEL_PATH_SIZE];
    *table = (struct process_table){.root = root,
                                    .load_average = kernel_file_open(root, "/proc/loadavg"),
                                    .users = kernel_file_open(root, "/etc/passwd")};
    if (sysroot_resolve(root, self, "/proc/self") && text_starts(self, "/proc/"))
        table->self = (int)strtol(self + strlen("/proc/"), NULL, 10);
    /* The ids in another namespace's /proc mean nothing to our system calls. */
    table->use_clocks = sysroot_is_host(root) && table->self == getpid();
}

void process_table_close(struct process_table *table)
{
    kernel_file_close(table->load_average);
    kernel_file_close(table->users);
    free(table->items);
}

/* A name can hold spaces, brackets and line ends, so it runs to the last ')'. */
static bool read_stat(const struct process_table *table, struct process *process)
{
    char text[1024];
    if (sysroot_read(table->root, text, sizeof text, "/proc/%d/stat", process->row.pid) <= 0)
        return false;
    char *name = strchr(text, '('), *at = strrchr(text, ')');
    if (!name || !at || at < name || strlen(at) < strlen(") S "))
        return false;
    *at = '\0';
    at += strlen(") S");
    uint64_t fields[RESIDENT + 1];
    for (int field = STATE + 1; field <= RESIDENT; field++) {
        const char *start = at;
        fields[field] = strtoull(start, &at, 10);
        if (at == start)
            return false;
    }

    double tick_s = 1 / (double)sysconf(_SC_CLK_TCK);
    text_clean(text_copy(process->row.name, sizeof process->row.name, name[1] ? name + 1 : "?"));
    process->row.memory_mib = (double)fields[RESIDENT] * (double)sysconf(_SC_PAGESIZE) / (1 << 20);
    process->parent = (int)(fields[PARENT] & INT_MAX);
    process->kernel_thread = fields[FLAGS] & KERNEL_THREAD_FLAG;
    process->started = fields[STARTED];
    process->reaped_s = ((double)fields[REAPED_USER] + (double)fields[REAPED_SYSTEM]) * tick_s;
    if (!process->has_clock)
        process->cpu_s = ((double)fields[USER] + (double)fields[SYSTEM]) * tick_s;
    return true;
}

/* getpwuid() could load libraries, and wait for a directory server. */
static void name_user(struct process_table *table, struct process *process)
{
    char path[PATH_MAX], *user = process->row.user;
    struct stat status;
    if (!sysroot_locate(table->root, path, sizeof path, "/proc/%d", process->row.pid) ||
        stat(path, &status) < 0 || (user[0] && status.st_uid == process->user))
        return;
    process->user = status.st_uid;
    text_format(user, PROCESS_USER_SIZE, "%lu", (unsigned long)status.st_uid);
    for (const char *line = kernel_file_text(table->users); line; line = proc_next_line(line)) {
        int length = (int)strcspn(line, ":\n");
        const char *id = line[length] == ':' ? strpbrk(line + length + 1, ":\n") : NULL;
        if (id && text_starts(id + 1, user) && id[1 + strlen(user)] == ':') {
            text_clean(text_format(user, PROCESS_USER_SIZE, "%.*s", length, line));
            return;
        }
    }
}

static int by_pid(const void *one, const void *other)
{
    return ((const struct process *)one)->row.pid - ((const struct process *)other)->row.pid;
}

static struct process *find(const struct process_table *table, int pid)
{
    struct process key = {.row.pid = pid};
    return table->count ? bsearch(&key, table->items, table->count, sizeof key, by_pid) : NULL;
}

/* The last word of /proc/loadavg is the id that was last given out. */
static bool may_have_newcomers(struct process_table *table)
{
    const char *text = table->use_clocks ? kernel_file_text(table->load_average) : NULL;
    const char *word = text ? strrchr(text, ' ') : NULL;
    long before = table->newest_pid;
    table->newest_pid = word ? strtol(word, NULL, 10) : 0;
    /* The id is given out before its folder appears, and a container's file may be made up. */
    return !table->newest_pid || table->newest_pid != before || table->scans % 8 == 0;
}

static void list_again(struct process_table *table)
{
    struct names names = sysroot_list(table->root, "", "/proc");
    struct process *items = must_alloc(names.count + 1, sizeof *items);
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++) {
        char *end;
        long pid = strtol(names.items[i], &end, 10);
        if (*end || pid <= 0 || pid > INT_MAX)
            continue;
        const struct process *known = find(table, (int)pid);
        struct process *process = &items[count++];
        *process = known ? *known : (struct process){.row.pid = (int)pid};
        if (!known && table->use_clocks)
            process->has_clock = clock_getcpuclockid((pid_t)pid, &process->clock) == 0;
    }
    names_free(&names);
    free(table->items);
    table->items = items;
    table->count = count;
}

/* Returns false once the process has gone. */
static bool refresh(struct process_table *table, struct process *process, double seconds, bool in_full)
{
    double before_s = process->cpu_s;
    uint64_t started = process->started;
    if (process->has_clock) {
        struct timespec spent;
        if (clock_gettime(process->clock, &spent) < 0)
            return false;
        process->cpu_s = (double)spent.tv_sec + (double)spent.tv_nsec / 1e9;
    }
    bool its_turn = ((unsigned)process->row.pid + table->scans) % SLEEPERS_EVERY == 0;
    if (!process->has_clock || !process->row.name[0] || process->cpu_s != before_s ||
        (in_full && (its_turn || !process->row.user[0]))) {
        if (!read_stat(table, process))
            return false;
        if (in_full)
            name_user(table, process);
        else
            process->row.user[0] = '\0';
    }
    if (process->started != started) {
        process->placed = false;
        before_s = 0;
    }
    process->spent_s = isnan(seconds) ? NAN : fmax(process->cpu_s - before_s, 0);
    process->row.cpu_percent = 100 * process->spent_s / seconds;
    return true;
}

/* The guardian adopts what a load leaves behind, so whatever descends from us always will. */
static bool descends_from_us(const struct process_table *table, const struct process *process)
{
    for (int generation = 0; process && generation < MAX_GENERATIONS; generation++) {
        if (process->row.pid == table->self)
            return true;
        if (process->placed)
            return process->row.own;
        process = find(table, process->parent);
    }
    return false;
}

void process_table_scan(struct process_table *table, double seconds, bool in_full)
{
    table->scans++;
    if (may_have_newcomers(table) || isnan(seconds))
        list_again(table);
    size_t kept = 0;
    for (size_t i = 0; i < table->count; i++)
        if (refresh(table, &table->items[i], seconds, in_full))
            table->items[kept++] = table->items[i];
    table->count = kept;

    for (size_t at = 0; at < kept; at++) {
        struct process *process = &table->items[at];
        process->row.own = descends_from_us(table, process);
        /* Its parent may have ended in the middle of the scan: it then has another by the next. */
        process->placed = !process->parent || find(table, process->parent);
    }
}
