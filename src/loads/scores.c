#include "loads/scores.h"

#include <math.h>

#include "base/text.h"
#include "loads/burn_kernels.h"
#include "loads/crypto.h"
#include "loads/disk.h"
#include "model/ceilings.h"

struct score {
    const char *key, *label, *unit, *column, *note; /* all but the first two may be NULL */
};

/* An empty value withdraws the score, so that none is left over from an earlier load. */
static void say_text(struct stream *stream, struct score score, const char *value)
{
    const enum fact_kind kinds[] = {FACT_SCORE_LABEL, FACT_SCORE_UNIT, FACT_SCORE_COLUMN, FACT_SCORE_NOTE,
                                    FACT_SCORE_VALUE};
    const char *texts[] = {score.label, score.unit, score.column, score.note, value};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stream_fact(stream, kinds[i], score.key, "%s", *value && texts[i] ? texts[i] : "");
}

/* Three significant figures, or all the whole ones. */
static void say(struct stream *stream, struct score score, double number)
{
    char value[VALUE_TEXT] = "";
    if (number > 0 && number < 1e15)
        text_format(value, sizeof value, "%.*f", (int)fmin(fmax(2 - floor(log10(number)), 0), 6), number);
    say_text(stream, score, value);
}

/* A score that other processes have lowered must not pass for the board's. */
static void say_cpu_share(struct stream *stream, const char *key, const struct averages *averages)
{
    const char *note = averages->cpu_percent < 90 ? "the CPUs were shared, which lowers the score" : NULL;
    say(stream, (struct score){key, "CPU time per worker", "%", .note = note}, averages->cpu_percent);
}

void scores_say_burn(struct stream *stream, const struct averages *averages)
{
    const struct burn_kernel *kernel = burn_best_kernel();
    double gflops = averages->per_s / 1e9;
    char note[ID_SIZE];
    text_format(note, sizeof note, "%s, %d worker%s", kernel->name, averages->workers,
                averages->workers == 1 ? "" : "s");
    if (kernel->fp32) {
        say(stream, (struct score){"gflops_fp32", "Arithmetic, fp32", "GFLOPS", .note = note}, gflops);
        say(stream,
            (struct score){"gflops_fp64", "Arithmetic, fp64", "GFLOPS",
                           .note = "plain C, in brief samples: 32-bit NEON has no fp64"},
            averages->part_per_s / 1e9);
    } else {
        say(stream, (struct score){"gflops_fp64", "Arithmetic, fp64", "GFLOPS", .note = note}, gflops);
    }
    const char *unit = kernel->fp32 ? "fp32 GFLOPS" : "GFLOPS";
    say(stream, (struct score){"gflops_per_worker", "Arithmetic per worker", unit},
        gflops / averages->workers);
    say(stream, (struct score){"gflops_per_watt", "Arithmetic per watt", unit, .note = averages->watts_note},
        gflops / averages->watts);
    say(stream, (struct score){"burn_clock_mhz", "Timed clock, mean", "MHz"}, averages->clock_mhz);
    say_cpu_share(stream, "burn_cpu_percent", averages);
}

void scores_say_memory(struct stream *stream, const struct averages *averages)
{
    say(stream, (struct score){"memory_gbps", "Memory, both ways", "GB/s"}, averages->per_s / 1e9);
    say(stream, (struct score){"memory_read_gbps", "Memory read", "GB/s"}, averages->part_per_s / 1e9);
    say(stream, (struct score){"memory_write_gbps", "Memory write", "GB/s"}, averages->rest_per_s / 1e9);
    say(stream,
        (struct score){"memory_gbps_per_watt", "Memory per watt", "GB/s", .note = averages->watts_note},
        averages->per_s / 1e9 / averages->watts);
    say_cpu_share(stream, "memory_cpu_percent", averages);
}

static void note_ceiling(char note[TEXT_SIZE], const struct model *model, const char *disk, double mbps)
{
    double ceiling = disk_ceiling_mbps(model, disk);
    if (!(ceiling > 0))
        return;
    /* Headers and turn-arounds leave about 3/4 of a ceiling for data, and less on half-duplex USB 2. */
    bool usb2 = text_is(model_fact(model, FACT_DISK_BUS, disk), "usb") && ceiling <= 60;
    const char *meaning = mbps > ceiling                          ? ": more than the link carries, so cached"
                          : mbps >= ceiling * (usb2 ? 0.55 : 0.7) ? ": the link is the limit"
                                                                  : " that the link can carry";
    text_format(note, TEXT_SIZE, "%.0f of %.0f MB/s%s", mbps, ceiling, meaning);
}

/* The SD Association's application performance classes. */
static void note_sd_class(char note[TEXT_SIZE], const struct model *model, const char *disk,
                          struct disk_pattern pattern, double rate)
{
    if (!text_is(model_fact(model, FACT_DISK_BUS, disk), "sd") || pattern.depth != MAX_DISK_DEPTH ||
        !(pattern.random || pattern.write))
        return;
    text_append(note, TEXT_SIZE, "%s", *note ? "; " : "");
    if (pattern.random) {
        int a1 = pattern.write ? 500 : 1500, a2 = pattern.write ? 2000 : 4000;
        text_append(note, TEXT_SIZE, "%s A1 (%d), %s A2 (%d)", rate >= a1 ? "meets" : "below", a1,
                    rate >= a2 ? "meets" : "below", a2);
    } else {
        text_append(note, TEXT_SIZE, "%s A1 and A2 (10)", rate >= 10 ? "meets" : "below");
    }
    const char *claimed = model_fact(model, FACT_DISK_CLASS, disk);
    if (claimed)
        text_append(note, TEXT_SIZE, "; the card claims %s", claimed);
}

void scores_say_disk_load(struct stream *stream, const struct averages *averages, const char *disk)
{
    char note[TEXT_SIZE] = "";
    note_ceiling(note, &stream->model, disk, averages->per_s / 1e6);
    say(stream, (struct score){"seq_read_sustained_mbps", "Sequential read, sustained", "MB/s", .note = note},
        averages->per_s / 1e6);
}

void scores_say_disk_phase(struct stream *stream, const struct result *result, const char *disk)
{
    const struct disk_phase *phase = &disk_phases[result->phase];
    bool random = phase->pattern.random;
    double rate = random ? result->blocks_per_s : result->blocks_per_s * result->block_bytes / 1e6;
    char key[ID_SIZE], label[ID_SIZE], note[TEXT_SIZE] = "";
    text_format(label, sizeof label, "%s, depth %d", phase->label, phase->pattern.depth);
    if (!random && phase->pattern.depth == MAX_DISK_DEPTH)
        note_ceiling(note, &stream->model, disk, rate);
    note_sd_class(note, &stream->model, disk, phase->pattern, rate);
    text_format(key, sizeof key, "%s_%s", phase->key, random ? "iops" : "mbps");
    say(stream, (struct score){key, label, random ? "IOPS" : "MB/s", "rate", note}, rate);

    const struct {
        const char *key, *column;
        double us;
    } times[] = {{"p50", "p50", result->p50_us},
                 {"p99", "p99", result->p99_us},
                 {"p999", "p99.9", result->p999_us},
                 {"cpu", "CPU each", result->cpu_us}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        text_format(key, sizeof key, "%s_%s_us", phase->key, times[i].key);
        say(stream, (struct score){key, label, "us", times[i].column}, times[i].us);
    }
}

void scores_say_disk_cached(struct stream *stream)
{
    say_text(
        stream,
        (struct score){"disk_cached", "Disk figures cached", .note = "FUSE or a loop device is in the way"},
        "maybe");
}

void scores_say_crypto(struct stream *stream, const struct result *result)
{
    static const char *const answers[] = {[ANSWER_UNKNOWN] = "", [ANSWER_NO] = "no", [ANSWER_YES] = "yes"};
    say_text(stream, (struct score){"aes_instructions", "AES instructions"}, answers[cpu_has_aes()]);
    char processes[VALUE_TEXT];
    say_text(stream, (struct score){"crypto_processes", "openssl processes"},
             text_format(processes, sizeof processes, "%d", result->processes));

    const struct crypto_algorithm *algorithm = &crypto_algorithms[result->phase];
    char key[ID_SIZE], column[ID_SIZE];
    text_format(key, sizeof key, "%s_%d_mbps", algorithm->key, result->block_bytes);
    text_format(column, sizeof column, "%d B", result->block_bytes);
    say(stream, (struct score){key, algorithm->label, "MB/s", column},
        result->blocks_per_s * result->block_bytes / 1e6);
}
