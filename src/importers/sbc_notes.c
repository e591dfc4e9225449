#include "importers/sbc_notes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/cell.h"
#include "model/log_match.h"

/* As for our own timings: of the advertised clock when cold, and of that timing later. */
#define LEAST_COLD_SHARE 0.895
#define LEAST_HOT_SHARE 0.95

static const char title[] = "sbc-bench v";

bool sbc_is_title(const char *line)
{
    return text_starts(line, title) && is_digit(line[strlen(title)]);
}

/* The first versions name no board, and put "--" before the date. */
static void take_title(struct sbc_notes *notes, const char *line)
{
    const char *model = line + strlen(title), *date = strrchr(line, '(');
    model += strcspn(model, " ");
    *notes = (struct sbc_notes){0};
    if (text_starts(model, " -- "))
        text_copy(notes->date, sizeof notes->date, model + strlen(" -- "));
    if (!date || date <= model)
        return;
    text_copy(notes->date, sizeof notes->date, date);
    text_format(notes->model, sizeof notes->model, "%.*s", (int)(date - model - 1), model + 1);
    if (text_ends(text_trim(notes->model), " review"))
        notes->model[strlen(notes->model) - strlen(" review")] = '\0';
}

/* iostat's first line: "Linux 6.1.0 (host) 03/14/25 _aarch64_ (4 CPU)". */
static void take_system(struct sbc_notes *notes, const char *line)
{
    const char *release = line + strlen("Linux ");
    long cpus = strtol(strrchr(line, '(') + 1, NULL, 10);
    text_format(notes->kernel, sizeof notes->kernel, "%.*s", (int)strcspn(release, " \t"), release);
    notes->cpus = cpus > 0 && cpus <= MAX_SERIES ? (int)cpus : 0;
    notes->of_pc = strstr(line, "_x86_64_") || strstr(line, "_i686_");
}

/* "Cpufreq OPP: 1800  Measured: 1793 (...)". Each cluster is timed before the load, and again at its end. */
static void take_timing(struct sbc_notes *notes, const char *line)
{
    const char *measured = strstr(line, "Measured:");
    double claimed_mhz = strtod(line + strlen("Cpufreq OPP:"), NULL);
    double mhz = measured ? strtod(measured + strlen("Measured:"), NULL) : 0;
    struct timing *timing = notes->timings;
    while (timing < notes->timings + MAX_TIMED_CLOCKS - 1 && timing->mhz > 0 &&
           !text_is(timing->cluster, notes->cluster))
        timing++;
    bool again = text_is(timing->cluster, notes->cluster);
    timing->shortfall[0] = '\0';
    if (mhz > 0 && again && mhz < LEAST_HOT_SHARE * timing->mhz)
        text_format(timing->shortfall, sizeof timing->shortfall,
                    "sbc-bench timed a CPU at %.0f MHz before the load, and at %.0f MHz at its end",
                    timing->mhz, mhz);
    else if (mhz > 0 && mhz < LEAST_COLD_SHARE * claimed_mhz)
        text_format(timing->shortfall, sizeof timing->shortfall,
                    "sbc-bench timed a CPU at %.0f MHz, where the kernel claims %.0f MHz", mhz, claimed_mhz);
    text_copy(timing->cluster, sizeof timing->cluster, notes->cluster);
    timing->mhz = mhz;
}

/* "1608 MHz:   19.41 sec", fastest first. A boost clock that was never in use is not the top one. */
static void take_seconds(struct sbc_notes *notes, const char *line)
{
    const char *unit = strstr(line, " MHz:");
    char text[ID_SIZE];
    struct reading seconds;
    if (!unit || !cell_number(text_trim(text_copy(text, sizeof text, unit + strlen(" MHz:"))), &seconds)) {
        notes->expects = EXPECT_NOTHING;
    } else if (notes->expects == EXPECT_SLOW_SECONDS) {
        notes->cluster_slow_s += seconds.number;
        notes->slow_s = fmax(notes->slow_s, notes->cluster_slow_s);
    } else if (seconds.number > 0) {
        notes->expects = EXPECT_SLOW_SECONDS;
        notes->cluster_slow_s = 0;
    }
}

static bool take_expected(struct sbc_notes *notes, const char *line)
{
    unsigned flags = 0;
    if (notes->expects == EXPECT_TOP_SECONDS || notes->expects == EXPECT_SLOW_SECONDS) {
        take_seconds(notes, line);
        return true;
    }
    bool sound = notes->expects != EXPECT_PI_FLAGS || cell_pi_flags(line, &flags);
    if (notes->expects == EXPECT_PI_FLAGS && sound)
        notes->pi_flags = flags;
    else if (notes->expects == EXPECT_TIMING && text_starts(line, "Cpufreq OPP:"))
        take_timing(notes, line);
    notes->expects = EXPECT_NOTHING;
    return sound;
}

/* "[ 1964.179580] hwmon hwmon1: Undervoltage detected!" */
static void take_kernel_message(struct sbc_notes *notes, const char *line)
{
    char text[TEXT_SIZE];
    struct log_match match;
    const char *after_time = line[0] == '[' ? strstr(line, "] ") : NULL;
    if (!log_match(text_copy(text, sizeof text, after_time ? after_time + strlen("] ") : line), &match))
        return;
    struct logged *logged = &notes->logged[match.kind];
    if (!logged->count++)
        text_copy(logged->first, sizeof logged->first, text);
}

bool sbc_notes_read(struct sbc_notes *notes, const char *line)
{
    notes->in_kernel_log = text_starts(line, "dmesg output while running") ||
                           (notes->in_kernel_log && !text_starts(line, "#####"));
    if (notes->in_kernel_log)
        take_kernel_message(notes, line);
    if (sbc_is_title(line)) {
        take_title(notes, line);
    } else if (text_starts(line, "Linux ") && text_ends(line, " CPU)") && strchr(line, '(')) {
        take_system(notes, line);
    } else if (text_starts(line, "Checking cpufreq OPP")) {
        notes->expects = EXPECT_TIMING;
        text_copy(notes->cluster, sizeof notes->cluster, line);
    } else if (text_starts(line, "Throttling statistics")) {
        notes->expects = EXPECT_TOP_SECONDS;
    } else if (text_starts(line, "Querying ThreadX")) {
        notes->expects = EXPECT_PI_FLAGS;
    } else if (text_starts(line, "* No throttling")) {
        notes->says_clean = true;
    } else if (text_starts(line, "* Throttling occur") || text_starts(line, "ATTENTION: Throttling occur")) {
        notes->says_throttled = true;
    } else if (line[0]) {
        return take_expected(notes, line);
    }
    return true;
}

const char *sbc_notes_shortfall(const struct sbc_notes *notes)
{
    /* A PC's top clock is its turbo, which is no promise. */
    for (size_t i = 0; i < MAX_TIMED_CLOCKS && !notes->of_pc; i++)
        if (notes->timings[i].shortfall[0])
            return notes->timings[i].shortfall;
    return NULL;
}

void sbc_notes_introduce(const struct sbc_notes *notes, struct stream *stream)
{
    stream_fact(stream, FACT_BOARD_MODEL, NULL, "%s", notes->model);
    stream_fact(stream, FACT_BOARD_KERNEL, NULL, "%s", notes->kernel);
    if (notes->of_pc)
        stream_fact(stream, FACT_BOARD_FAMILY, NULL, "x86");
    if (notes->cpus)
        stream_fact(stream, FACT_CPU_ONLINE, NULL, notes->cpus > 1 ? "0-%d" : "%d", notes->cpus - 1);
}

void sbc_notes_tell_of_kernel(const struct sbc_notes *notes, struct stream *stream)
{
    for (enum kernel_kind kind = 0; kind < KERNEL_KIND_COUNT; kind++) {
        const struct kernel_kind_info *info = &kernel_kind_infos[kind];
        const struct logged *logged = &notes->logged[kind];
        if (!logged->count)
            continue;
        char text[TEXT_SIZE];
        text_format(text, sizeof text, "kernel, at some time in the benchmarks: %s", logged->first);
        stream_fact(stream, FACT_KERNEL_LATEST, info->name, "%s", logged->first);
        stream_pass_event(stream, (struct event){stream->now_ms,
                                                 info->fails ? EVENT_KERNEL_FAULT : EVENT_KERNEL_WARNING,
                                                 info->name, 0, text, logged->count});
    }
}
