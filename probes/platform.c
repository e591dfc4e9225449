#include "probes/platform.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/text.h"
#include "model/cpu_list.h"
#include "probes/proc_text.h"

enum { OS_RELEASE_SIZE = 4096, MAX_CORE_TYPES = 8, MADE_BY_ARM = 0x41 };

static void say_os(struct sysroot *root, struct stream *stream)
{
    static const char key[] = "PRETTY_NAME=";
    char text[OS_RELEASE_SIZE];
    if (!sysroot_text(root, text, sizeof text, "/etc/os-release") &&
        !sysroot_text(root, text, sizeof text, "/usr/lib/os-release"))
        return;
    for (const char *line = text; line; line = proc_next_line(line)) {
        if (!text_starts(line, key))
            continue;
        const char *name = line + strlen(key);
        char ends[] = {'\n', '\r', *name == '\'' ? '\'' : '"', '\0'};
        name += *name == ends[2];
        stream_fact(stream, FACT_BOARD_OS, NULL, "%.*s", (int)strcspn(name, ends), name);
    }
}

/* The file came with Linux 6.1. */
static void say_architecture(struct sysroot *root, struct stream *stream)
{
    char text[ID_SIZE];
    struct utsname host;
    if (sysroot_text(root, text, sizeof text, "/proc/sys/kernel/arch"))
        stream_fact(stream, FACT_BOARD_ARCH, NULL, "%s", text);
    else if (sysroot_is_host(root) && uname(&host) == 0)
        stream_fact(stream, FACT_BOARD_ARCH, NULL, "%s", host.machine);
}

static void name_arm_core(char out[ID_SIZE], long maker, long part)
{
    static const struct {
        long part;
        const char *name;
    } parts[] = {
        {0xb76, "ARM1176"},     {0xc05, "Cortex-A5"},   {0xc07, "Cortex-A7"},    {0xc08, "Cortex-A8"},
        {0xc09, "Cortex-A9"},   {0xc0e, "Cortex-A17"},  {0xc0f, "Cortex-A15"},   {0xd03, "Cortex-A53"},
        {0xd04, "Cortex-A35"},  {0xd05, "Cortex-A55"},  {0xd07, "Cortex-A57"},   {0xd08, "Cortex-A72"},
        {0xd09, "Cortex-A73"},  {0xd0a, "Cortex-A75"},  {0xd0b, "Cortex-A76"},   {0xd0c, "Neoverse-N1"},
        {0xd0d, "Cortex-A77"},  {0xd41, "Cortex-A78"},  {0xd42, "Cortex-A78AE"}, {0xd46, "Cortex-A510"},
        {0xd47, "Cortex-A710"}, {0xd4d, "Cortex-A715"}, {0xd80, "Cortex-A520"},  {0xd81, "Cortex-A720"},
    };
    text_format(out, ID_SIZE, "part %#lx of implementer %#lx", part, maker);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (maker == MADE_BY_ARM && parts[i].part == part)
            text_copy(out, ID_SIZE, parts[i].name);
}

struct core_types {
    struct {
        char name[ID_SIZE];
        int cores;
    } items[MAX_CORE_TYPES];
    size_t count;
};

static void count_cores(struct core_types *types, const char *name, int cores)
{
    size_t at = 0;
    while (at < types->count && !text_is(types->items[at].name, name))
        at++;
    if (at == MAX_CORE_TYPES || !name[0] || !cores)
        return;
    if (at == types->count)
        text_copy(types->items[types->count++].name, ID_SIZE, name);
    types->items[at].cores += cores;
}

static const char *field_here(const char *line, const char *name)
{
    return text_starts(line, name) ? proc_field(line, name) : NULL;
}

/* Arm gives each core's part number, and RISC-V its "uarch". */
static void count_listed(struct core_types *types, const char *cpuinfo)
{
    long maker = 0;
    for (const char *line = cpuinfo; line; line = proc_next_line(line)) {
        const char *implementer = field_here(line, "CPU implementer"), *part = field_here(line, "CPU part");
        char name[ID_SIZE] = "";
        if (implementer)
            maker = strtol(implementer, NULL, 16);
        else if (part)
            name_arm_core(name, maker, strtol(part, NULL, 16));
        else if (text_starts(line, "uarch"))
            proc_field_text(name, sizeof name, line, "uarch");
        count_cores(types, name, 1);
    }
}

static void count_hybrid(struct core_types *types, struct sysroot *root, const char *unit, const char *name)
{
    char text[ID_SIZE];
    struct cpu_list cpus;
    if (sysroot_text(root, text, sizeof text, "/sys/devices/%s/cpus", unit) && cpu_list_parse(&cpus, text))
        count_cores(types, name, cpus.count);
}

static void say_core_types(struct sysroot *root, const char *cpuinfo, struct stream *stream)
{
    struct core_types types = {0};
    /* A PC's whole file is slow to read, and does not tell its cores apart. */
    if (proc_field(cpuinfo, "CPU part") || proc_field(cpuinfo, "uarch")) {
        struct kernel_file *file = kernel_file_open(root, "/proc/cpuinfo");
        count_listed(&types, kernel_file_text(file));
        kernel_file_close(file);
    } else {
        count_hybrid(&types, root, "cpu_core", "performance thread");
        count_hybrid(&types, root, "cpu_atom", "efficiency core");
    }
    char text[TEXT_SIZE] = "";
    for (size_t i = 0; i < types.count; i++)
        text_append(text, sizeof text, "%s%d x %s", i ? ", " : "", types.items[i].cores, types.items[i].name);
    stream_fact(stream, FACT_CPU_CORES, NULL, "%s", text);
}

void platform_say(struct sysroot *root, const char *cpuinfo, struct stream *stream)
{
    say_os(root, stream);
    say_architecture(root, stream);
    say_core_types(root, cpuinfo, stream);
}
