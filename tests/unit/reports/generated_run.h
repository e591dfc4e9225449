/* Seeded recordings of noisy boards, healthy or with one fault, and the verdict on any file. */
#pragma once

#include "unit.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "base/text.h"
#include "importers/reader.h"
#include "model/stream.h"
#include "recording/encoder.h"
#include "verdict/verdict.h"

enum machine {
    MACHINE_PI,        /* the firmware's word and clock */
    MACHINE_ROCKCHIP,  /* two clusters of requested clocks, timed cores, and a flag for heat */
    MACHINE_PC,        /* a turbo clock that fades */
    MACHINE_UNFLAGGED, /* a measured clock, and nothing else */
    MACHINE_COUNT
};

enum fault {
    FAULT_NONE,
    /* These must fail. */
    FAULT_HEAT,
    FAULT_UNDERVOLTAGE,
    FAULT_BRIEF_UNDERVOLTAGE,
    FAULT_SLOWED,
    FAULT_STUCK,
    FAULT_CAPPED,
    FAULT_CPU_OFFLINE,
    FAULT_DISK_LOST,
    FAULT_LINK_FALL,
    FAULT_UNCORRECTED,
    FAULT_WRONG_RESULT,
    FAULT_CUTOFF,
    FAULT_LOAD_FAILED,
    /* These prove nothing either way. */
    FAULT_IDLE_LOAD,
    FAULT_LOAD_QUITS,
    FAULT_INTERRUPTED,
    FAULT_NO_END,
    FAULT_HOLE,
    FAULT_FLAGS_UNREADABLE,
    FAULT_COUNT,
    FIRST_UNPROVEN = FAULT_IDLE_LOAD
};

struct dice {
    unsigned short state[3];
};

static inline struct dice dice_of(unsigned seed)
{
    unsigned mixed = seed * 2654435761U;
    return (struct dice){{(unsigned short)seed, (unsigned short)mixed, (unsigned short)(mixed >> 16)}};
}

/* From `low` to `high`, both included. */
static inline int roll(struct dice *dice, int low, int high)
{
    return low + (int)(erand48(dice->state) * (high - low + 1));
}

struct generated_run {
    struct buffer text;
    enum machine machine;
    enum fault fault;
    bool released_format; /* its end event holds no verdict */
    int interval_ms, load_ms, stop_ms, fault_ms, fault_end_ms;

    struct dice dice;
    struct encoder encoder;
    struct stream stream;
    bool loaded;
    int loaded_samples, silicon_percent;
    unsigned history;
    double temp_c;
};

static inline void encode(void *context, const struct record *record)
{
    struct generated_run *run = context;
    encoder_put(&run->encoder, record, &run->text);
}

static inline bool can_have(enum machine machine, enum fault fault)
{
    if (fault == FAULT_UNDERVOLTAGE || fault == FAULT_BRIEF_UNDERVOLTAGE)
        return machine == MACHINE_PI;
    return machine != MACHINE_UNFLAGGED || fault != FAULT_FLAGS_UNREADABLE;
}

static inline void plan_run(struct generated_run *run)
{
    static const int intervals_ms[] = {500, 1000, 1000, 2000, 5000};
    struct dice *dice = &run->dice;
    do
        run->machine = roll(dice, 0, MACHINE_COUNT - 1);
    while (!can_have(run->machine, run->fault));
    run->released_format = !roll(dice, 0, 3);
    run->interval_ms = intervals_ms[roll(dice, 0, COUNT_OF(intervals_ms) - 1)];
    run->silicon_percent = roll(dice, 92, 100);
    run->history = run->machine == MACHINE_PI && run->fault != FAULT_BRIEF_UNDERVOLTAGE && roll(dice, 0, 1)
                       ? 0x50000
                       : 0;
    run->temp_c = 45;

    run->load_ms = roll(dice, 2, 12) * 1000;
    run->stop_ms = run->load_ms + roll(dice, 70, 110) * 1000;
    run->fault_ms = run->load_ms + roll(dice, 12000, 30000);
    bool flagged = run->fault <= FAULT_UNDERVOLTAGE && run->machine != MACHINE_UNFLAGGED;
    run->fault_end_ms =
        run->fault_ms + 3 * run->interval_ms + (flagged ? roll(dice, 0, 20000) : roll(dice, 17000, 24000));
    if (run->fault == FAULT_STUCK)
        run->fault_ms = 0;
    if (run->fault == FAULT_STUCK || run->fault == FAULT_FLAGS_UNREADABLE)
        run->fault_end_ms = INT32_MAX;
}

static inline void describe_machine(struct generated_run *run)
{
    static const char *const families[MACHINE_COUNT] = {"raspberry-pi", "rockchip", "intel", "allwinner"};
    static const char *const sources[MACHINE_COUNT] = {"firmware", "cpufreq", "counters", "counters"};
    struct stream *stream = &run->stream;
    bool two_clusters = run->machine == MACHINE_ROCKCHIP, pc = run->machine == MACHINE_PC;
    stream_fact(stream, FACT_RUN_PROGRAM, NULL, "soaktop");
    stream_fact(stream, FACT_RUN_INTERVAL_MS, NULL, "%d", run->interval_ms);
    stream_fact(stream, FACT_BOARD_FAMILY, NULL, "%s", families[run->machine]);
    stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "%s", sources[run->machine]);
    stream_fact(stream, FACT_SOC_THROTTLE_C, NULL, "85");
    stream_fact(stream, FACT_SOC_MAX_MHZ, NULL, pc ? "4200" : "2400");
    stream_fact(stream, FACT_CPU_ONLINE, NULL, "0-3");
    stream_fact(stream, FACT_CLUSTER_CPUS, "0", two_clusters ? "0-1" : "0-3");
    stream_fact(stream, FACT_CLUSTER_MAX_MHZ, "0", two_clusters ? "1800" : pc ? "4200" : "2400");
    if (two_clusters) {
        stream_fact(stream, FACT_CLUSTER_CPUS, "2", "2-3");
        stream_fact(stream, FACT_CLUSTER_MAX_MHZ, "2", "2400");
    }
    if (pc)
        stream_fact(stream, FACT_CLUSTER_BASE_MHZ, "0", "2400");
    stream_fact(stream, FACT_PCIE_KIND, "1:00.0", "storage");
    stream_fact(stream, FACT_USB_KIND, "2-1", "storage");
    stream_fact(stream, FACT_USB_NAME, "2-1", "SSD");
    stream_fact(stream, FACT_USB_KIND, "1-1", "device");
}

static inline bool suffers(const struct generated_run *run, enum fault fault)
{
    return run->fault == fault && run->stream.now_ms >= run->fault_ms &&
           run->stream.now_ms < run->fault_end_ms;
}

static inline bool has_suffered(const struct generated_run *run, enum fault fault)
{
    return run->fault == fault && run->stream.now_ms >= run->fault_ms;
}

/* Of the rated clock. A healthy governor is late now and then, and stumbles. */
static inline double pace_now(struct generated_run *run)
{
    struct dice *dice = &run->dice;
    if (suffers(run, FAULT_STUCK) || suffers(run, FAULT_HEAT) || suffers(run, FAULT_UNDERVOLTAGE) ||
        suffers(run, FAULT_CAPPED))
        return 0.6;
    if (suffers(run, FAULT_SLOWED))
        return roll(dice, 60, 92) / 100.0;
    bool late = run->stream.now_ms < run->load_ms + 1400 && roll(dice, 0, 1),
         stumbles = run->loaded_samples == 9 && !roll(dice, 0, 2);
    return !run->loaded || late || stumbles ? 0.6 : 1;
}

static inline void put_clocks(struct generated_run *run)
{
    struct stream *stream = &run->stream;
    double pace = pace_now(run), jitter = roll(&run->dice, 985, 1000) / 1000.0;
    stream_put(stream, ROLE_CLUSTER_CLOCK_CAP, "0", suffers(run, FAULT_CAPPED) ? 1000 : 1800);
    if (run->machine != MACHINE_ROCKCHIP) {
        bool turbo = run->machine == MACHINE_PC && pace == 1;
        stream_put(stream, ROLE_SOC_CLOCK, NULL,
                   turbo ? fmax(2500, 4200 - 40 * run->loaded_samples) * jitter : 2400 * pace * jitter);
        return;
    }
    /* Only a timing sees a slow-down behind the kernel's back. */
    double requested = suffers(run, FAULT_SLOWED) ? 2400 : 2400 * pace,
           silicon = jitter * run->silicon_percent / 100;
    stream_declare(stream,
                   &(struct series){.id = "cluster.clock[0]", .unit = "MHz", .origin = ORIGIN_DECLARED});
    stream_declare(stream,
                   &(struct series){.id = "cluster.clock[2]", .unit = "MHz", .origin = ORIGIN_DECLARED});
    stream_put(stream, ROLE_SOC_CLOCK, NULL, requested);
    stream_put(stream, ROLE_CLUSTER_CLOCK, "0", run->loaded ? 1800 : 408);
    stream_put(stream, ROLE_CLUSTER_CLOCK, "2", requested);
    stream_put(stream, ROLE_CPU_TIMED_CLOCK, "0", run->loaded ? 1800 * silicon : NAN);
    stream_put(stream, ROLE_CPU_TIMED_CLOCK, "2", run->loaded ? 2400 * pace * silicon : NAN);
}

static inline void put_flags(struct generated_run *run)
{
    struct stream *stream = &run->stream;
    bool heat = suffers(run, FAULT_HEAT), low = suffers(run, FAULT_UNDERVOLTAGE);
    unsigned word = (heat ? 0x6 : 0) | (low ? 0x5 : 0);
    run->history |= word << 16 | (has_suffered(run, FAULT_BRIEF_UNDERVOLTAGE) ? 0x50000 : 0);
    if (run->machine != MACHINE_UNFLAGGED)
        stream_put(stream, ROLE_THROTTLE_HEAT, NULL, heat);
    if (run->machine == MACHINE_PI) {
        stream_put(stream, ROLE_THROTTLE_UNDERVOLTAGE, NULL, low);
        stream_put(stream, ROLE_THROTTLE_RAW, NULL, word | run->history);
    }
    /* A healthy firmware, too, misses a call. */
    bool stale = suffers(run, FAULT_FLAGS_UNREADABLE) ||
                 (!run->fault && run->loaded_samples == 7 && run->interval_ms < 5000);
    for (size_t i = 0; stale && i < stream->model.series_count; i++)
        if (text_starts(stream->model.series[i].id, "throttle."))
            stream_set_value(stream, (int)i, VALUE_STALE);
}

static inline void put_sample(struct generated_run *run)
{
    struct stream *stream = &run->stream;
    bool busy = run->loaded && !suffers(run, FAULT_IDLE_LOAD);
    run->loaded_samples += run->loaded;
    run->temp_c += ((busy ? 72 : 45) - run->temp_c) * run->interval_ms / 30000;
    stream_put(stream, ROLE_SOC_TEMP, NULL,
               (suffers(run, FAULT_HEAT) ? 86 : run->temp_c) + roll(&run->dice, -8, 8) / 10.0);
    stream_put(stream, ROLE_CPU_LOAD, NULL, busy ? roll(&run->dice, 96, 100) : roll(&run->dice, 0, 8));
    put_clocks(run);
    put_flags(run);
    stream_put(stream, ROLE_PCIE_GEN, "1:00.0", has_suffered(run, FAULT_LINK_FALL) ? 1 : 3);
    stream_put(stream, ROLE_PCIE_UNCORRECTED, "1:00.0", 2 + has_suffered(run, FAULT_UNCORRECTED));
    stream_put(stream, ROLE_PCIE_ERRORS, "1:00.0", run->loaded_samples > 20);
    bool missed = !run->fault && run->loaded_samples == 12 && run->interval_ms <= 2000;
    if (!missed && !suffers(run, FAULT_HOLE))
        stream_sample(stream, false);
}

static inline void stop_load(struct generated_run *run, enum event_kind kind)
{
    stream_event(&run->stream, kind, "yes", 0, "yes stopped");
    stream_event(&run->stream, EVENT_PHASE, "cool", 10000, "cooling");
    run->loaded = false;
}

/* What happens once, as the fault begins. */
static inline void strike(struct generated_run *run)
{
    struct stream *stream = &run->stream;
    enum fault fault = run->fault;
    if (fault == FAULT_CPU_OFFLINE)
        stream_fact(stream, FACT_CPU_ONLINE, NULL, "0-2");
    if (fault == FAULT_DISK_LOST || fault == FAULT_NONE)
        stream_event(stream, EVENT_DEVICE_REMOVED, fault ? "usb:2-1" : "usb:1-1", 0, "unplugged");
    if (fault == FAULT_WRONG_RESULT)
        stream_event(stream, EVENT_WRONG_RESULT, "cpu2", 1, "wrong result");
    if (fault == FAULT_CUTOFF)
        stream_event(stream, EVENT_CUTOFF, "heat", 0, "cut off");
    if (fault == FAULT_INTERRUPTED)
        stream_event(stream, EVENT_INTERRUPTED, NULL, 0, "interrupted");
    if (fault == FAULT_CUTOFF || fault == FAULT_INTERRUPTED || fault == FAULT_LOAD_QUITS ||
        fault == FAULT_LOAD_FAILED)
        stop_load(run, fault == FAULT_LOAD_FAILED ? EVENT_LOAD_FAILED : EVENT_LOAD_STOP);
}

static inline void live_through(struct generated_run *run)
{
    struct stream *stream = &run->stream;
    stream_event(stream, EVENT_PHASE, "idle", run->load_ms, "idle");
    for (int beat_ms = 0, before_ms = 0; beat_ms < run->stop_ms + 10000;
         before_ms = beat_ms, beat_ms += run->interval_ms) {
        if (before_ms < run->load_ms && beat_ms >= run->load_ms) {
            stream->now_ms = run->load_ms;
            stream_event(stream, EVENT_LOAD_START, "yes", 4, "yes x4 started");
            stream_event(stream, EVENT_PHASE, "load", run->stop_ms - run->load_ms, "load");
            run->loaded = true;
        } else if (before_ms < run->fault_ms && beat_ms >= run->fault_ms) {
            stream->now_ms = run->fault_ms;
            strike(run);
        } else if (run->loaded && beat_ms >= run->stop_ms) {
            stream->now_ms = run->stop_ms;
            stop_load(run, EVENT_LOAD_STOP);
        }
        stream->now_ms = beat_ms + roll(&run->dice, 0, 90);
        put_sample(run);
    }
}

static inline struct judgement judgement_of(struct analysis *analysis)
{
    struct summary summary;
    struct judgement judgement;
    analysis_summarise(analysis, &summary);
    verdict_judge(&judgement, analysis_model(analysis), &summary);
    return judgement;
}

/* The caller frees its text. */
static inline struct generated_run generate_run(unsigned seed, enum fault fault)
{
    struct generated_run run = {.fault = fault, .dice = dice_of(seed)};
    struct analysis *analysis = analysis_new((struct sink){encode, &run});
    stream_init(&run.stream, analysis_sink(analysis));
    stream_begin(&run.stream, (struct begin){1750000000000, 0});
    plan_run(&run);
    describe_machine(&run);
    live_through(&run);
    if (fault != FAULT_NO_END) {
        size_t length = run.text.length;
        stream_event(&run.stream, EVENT_END, NULL, 0, "stopped");
        if (!run.released_format) {
            run.text.length = length;
            stream_event(&run.stream, EVENT_END, verdict_names[judgement_of(analysis).verdict], 0, "stopped");
        }
    }
    stream_free(&run.stream);
    analysis_free(analysis);
    return run;
}

/* Returns a descriptor, and puts a path to it in `path`. */
static inline int file_of(const struct buffer *text, char path[ID_SIZE])
{
    int fd = memfd_create("run", MFD_CLOEXEC);
    assert_int_equal(write(fd, text->data, text->length), text->length);
    text_format(path, ID_SIZE, "/proc/self/fd/%d", fd);
    return fd;
}

/* A file that is refused has no verdict, which counts as unknown. */
static inline struct judgement judge_file(const struct buffer *text)
{
    char path[ID_SIZE];
    struct error error;
    struct analysis *analysis = analysis_new((struct sink){0});
    int fd = file_of(text, path), result = reader_read_all(path, NULL, analysis_sink(analysis), &error);
    struct judgement judgement = judgement_of(analysis);
    if (result < 0) {
        judgement.verdict = VERDICT_UNKNOWN;
        text_copy(judgement.reason, sizeof judgement.reason, error.text);
    }
    close(fd);
    analysis_free(analysis);
    return judgement;
}

/* SOAKTOP_SEEDS=N runs N times as many. */
static inline unsigned seed_count(unsigned usual)
{
    const char *times = getenv("SOAKTOP_SEEDS");
    return usual * (times ? (unsigned)strtoul(times, NULL, 10) : 1);
}

/* Returns 1 if it is not as it should be, and then says how to find the run again. */
static inline int mistake(bool sound, const char *what, unsigned seed, const struct generated_run *run,
                          const struct judgement *judgement)
{
    if (!sound)
        print_error("%s: seed %u, machine %d, fault %d, every %d ms%s: %s: %s\n", what, seed, run->machine,
                    run->fault, run->interval_ms, run->released_format ? ", released format" : "",
                    verdict_names[judgement->verdict], judgement->reason);
    return !sound;
}
