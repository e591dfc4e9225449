/* A disk's scores, set against what its link and its class promise. */
#include <math.h>

#include "base/text.h"
#include "loads/disk.h"
#include "model/ceilings.h"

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

void disk_load_score(struct stream *stream, const struct averages *averages)
{
    char note[TEXT_SIZE] = "";
    note_ceiling(note, &stream->model, averages->disk, averages->per_s / 1e6);
    score_say(stream,
              (struct score){"seq_read_sustained_mbps", "Sequential read, sustained", "MB/s", .note = note},
              averages->per_s / 1e6);
}

void disk_bench_score(struct stream *stream, const struct result *result, const char *disk)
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
    double ceiling = disk_ceiling_mbps(&stream->model, disk);
    if (random)
        ceiling = round(ceiling * 1e6 / result->block_bytes);
    score_say_text(stream, (struct score){"disk_name", "Disk measured"}, disk);
    score_say(stream, (struct score){key, label, random ? "IOPS" : "MB/s", "rate", note, ceiling}, rate);

    const struct {
        const char *key, *column;
        double us;
    } times[] = {{"p50", "p50", result->p50_us},
                 {"p99", "p99", result->p99_us},
                 {"p999", "p99.9", result->p999_us},
                 {"cpu", "CPU each", result->cpu_us}};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        text_format(key, sizeof key, "%s_%s_us", phase->key, times[i].key);
        score_say(stream, (struct score){key, label, "us", times[i].column}, times[i].us);
    }
}

void disk_score_cached(struct stream *stream)
{
    score_say_text(
        stream,
        (struct score){"disk_cached", "Disk figures cached", .note = "FUSE or a loop device is in the way"},
        "maybe");
}
