/* A whole sampler on the rig's sysroot. Its stream stands for the run's. */
#pragma once

#include "devices/probe_rig.h"
#include "probes/probes.h"
#include "sampling/sampler.h"

enum { ALL_THE_TIME_MS = 20000 };

static struct source *source;

static inline void tick_within(int after_ms, int patience_ms)
{
    rig.stream.now_ms += after_ms;
    source->read(source, &rig.stream, patience_ms);
}

static inline void tick(void)
{
    tick_within(1000, ALL_THE_TIME_MS);
}

static inline void watch(void)
{
    rig.stream.now_ms += 100;
    source->watch(source, &rig.stream);
}

/* NULL for the program's own probes. */
static inline void open_sampler(const struct probe *const *probes, size_t count)
{
    struct probe_settings settings = {rig.root};
    stop();
    source = probes ? sampler_open_with(&settings, probes, count) : sampler_open(&settings);
    tick();
}

static inline void close_sampler(void)
{
    if (source)
        source->close(source);
    source = NULL;
}

/* Repeats `step` until `condition` holds, for what a busy machine may answer late. */
#define repeat_until(step, condition) \
    for (int64_t give_up_ms = clock_monotonic_ms() + ALL_THE_TIME_MS; (step), !(condition); usleep(10000)) \
    assert_true(clock_monotonic_ms() < give_up_ms)

static inline value_t value_of(enum role role, const char *instance)
{
    return model_value(&rig.stream.model, role, instance);
}

static inline void put_zone(int number, const char *type, int millidegrees)
{
    char folder[64];
    text_format(folder, sizeof folder, "/sys/class/thermal/thermal_zone%d", number);
    put(folder, "type", "%s", type);
    put(folder, "temp", "%d", millidegrees);
}

static inline int tear_down_sampler(void **state)
{
    /* A worker that is late to close may still use the root, so that is kept. */
    static struct sysroot *volatile roots[64];
    static size_t count;
    close_sampler();
    roots[count++ % COUNT_OF(roots)] = rig.root;
    rig.root = NULL;
    return tear_down(state);
}

#define sampler_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down_sampler)
