/* Scheduling and merging, with probes that do as the test says. */
#include <stdatomic.h>

#include "sampler_rig.h"

static atomic_bool hanging, has_hung;
static atomic_int samples, closes, delay_ms;

static void *open_script(const struct probe_settings *settings, struct stream *stream)
{
    (void)settings;
    stream_fact(stream, FACT_USB_NAME, "1-1", "Keyboard");
    return &samples;
}

static void sample_script(void *state, struct stream *stream)
{
    (void)state;
    while (hanging) {
        has_hung = true;
        usleep(1000);
    }
    usleep((useconds_t)delay_ms * 1000);
    int count = ++samples;
    stream_put(stream, ROLE_USB_BUDGET, NULL, count);
    if (count == 1)
        stream_put(stream, ROLE_USB_SPEED, "1-1", 12);
    if (count == 2) {
        stream_withdraw(stream, FACT_USB_NAME, "1-1");
        stream_event(stream, EVENT_DEVICE_REMOVED, "usb:1-1", 0, "gone");
    }
}

static void close_script(void *state)
{
    (void)state;
    closes++;
}

static const struct probe scripted = {"script", open_script, sample_script, NULL, close_script};

static void open_scripted(const struct probe *const *probes, size_t count)
{
    hanging = has_hung = false;
    samples = closes = delay_ms = 0;
    open_sampler(probes, count);
}

static void merges_series_facts_and_events(void **state)
{
    (void)state;
    static const struct probe *const probes[] = {&scripted};
    open_scripted(probes, 1);
    assert_value(ROLE_USB_BUDGET, NULL, 1);
    assert_value(ROLE_USB_SPEED, "1-1", 12);
    assert_fact(FACT_USB_NAME, "1-1", "Keyboard");

    stream_put(&rig.stream, ROLE_BURN_GFLOPS, NULL, 44);
    tick();
    assert_value(ROLE_USB_BUDGET, NULL, 2);
    assert_unknown(ROLE_USB_SPEED, "1-1");
    assert_fact(FACT_USB_NAME, "1-1", "");
    assert_string_equal(rig.events, "-usb:1-1 ");
    assert_value(ROLE_BURN_GFLOPS, NULL, 44);
    close_sampler();
    repeat_until((void)0, closes == 1);
}

static atomic_bool storm_wanted, storm_over;
static _Atomic int64_t storm_ms;
static struct {
    int64_t records, count, t_ms;
} heard;

static void sample_storm(void *state, struct stream *stream)
{
    (void)state;
    if (!storm_wanted || storm_over)
        return;
    while (hanging)
        usleep(1000);
    storm_ms = stream->now_ms;
    for (int i = 1; i <= 50000; i++) {
        stream_event(stream, EVENT_DEVICE_REMOVED, "usb:1-1", 0, "gone");
        stream_fact(stream, FACT_USB_NAME, "1-1", "name %d", i);
    }
    storm_over = true;
}

static void hear_storm(void *context, const struct record *record)
{
    (void)context;
    heard.records++;
    if (record->type == RECORD_EVENT && record->event.kind == EVENT_DEVICE_REMOVED) {
        heard.count += event_count(&record->event);
        heard.t_ms = record->event.t_ms;
    }
}

static void a_probes_storm_is_bounded_and_keeps_its_time(void **state)
{
    (void)state;
    static const struct probe stormy = {"storm", open_script, sample_storm, NULL, close_script};
    static const struct probe *const probes[] = {&stormy};
    open_scripted(probes, 1);
    rig.stream.sink = (struct sink){hear_storm};
    hanging = storm_wanted = true;
    tick_within(1000, 0);
    hanging = false;
    repeat_until((void)0, storm_over && clock_monotonic_ms() > storm_ms + 50);

    int64_t least_age_ms = clock_monotonic_ms() - storm_ms;
    tick();
    assert_in_range(rig.stream.now_ms - heard.t_ms, least_age_ms, clock_monotonic_ms() - storm_ms);
    assert_int_equal(heard.count, 50000);
    assert_in_range(heard.records, 1, 5000);
    assert_fact(FACT_USB_NAME, "1-1", "name 50000");
    close_sampler();
    repeat_until((void)0, closes == 1);
}

static void values_hold_for_a_probes_period(void **state)
{
    (void)state;
    static const struct probe slow = {"slow", open_script, sample_script, NULL, close_script, 3000, true};
    static const struct probe *const probes[] = {&slow};
    open_scripted(probes, 1);
    for (int second = 1; second <= 6; second++) {
        tick();
        assert_int_equal(value_of(ROLE_USB_BUDGET, NULL), 1 + second / 3);
    }
}

static void a_hung_probe_costs_only_its_own_values(void **state)
{
    (void)state;
    static const struct probe *const probes[] = {&scripted, &zone_probe};
    put_zone(0, "cpu-thermal", 50000);
    open_scripted(probes, 2);
    hanging = true;
    put_zone(0, "cpu-thermal", 60000);
    repeat_until(tick_within(1000, 100), value_of(ROLE_USB_BUDGET, NULL) == VALUE_STALE);
    put_zone(0, "cpu-thermal", 70000);
    repeat_until(watch(), value_of(ROLE_SOC_TEMP, NULL) == 70000);
    assert_fact(FACT_USB_NAME, "1-1", "Keyboard");

    hanging = false;
    repeat_until(tick_within(1000, 100), value_of(ROLE_USB_BUDGET, NULL) > 1);
}

static void a_probe_that_never_answered_says_so(void **state)
{
    (void)state;
    static const struct probe *const probes[] = {&scripted};
    hanging = true;
    source = sampler_open_with(&(struct probe_settings){rig.root}, probes, 1);
    repeat_until(tick_within(1000, 50), fact(FACT_PROBE_PROBLEM, "script")[0]);
    hanging = false;
    repeat_until(tick_within(1000, 50), value_known(value_of(ROLE_USB_BUDGET, NULL)));
    assert_fact(FACT_PROBE_PROBLEM, "script", "");
}

static void closing_leaves_a_hung_probe_behind(void **state)
{
    (void)state;
    static const struct probe *const probes[] = {&scripted};
    open_scripted(probes, 1);
    hanging = true;
    repeat_until(tick_within(1000, 50), has_hung);
    close_sampler();
    assert_int_equal(closes, 0);
    hanging = false;
    repeat_until((void)0, closes == 1);
}

static void a_slow_probe_answers_a_tick_late(void **state)
{
    (void)state;
    static const struct probe *const probes[] = {&scripted};
    open_scripted(probes, 1);
    delay_ms = 300;
    tick_within(1000, 10);
    repeat_until((void)0, samples == 2);
    repeat_until(tick_within(1000, 10), value_of(ROLE_USB_BUDGET, NULL) >= 2);
    close_sampler();
    repeat_until((void)0, closes == 1);
}

static void sample_zone_or_hang(void *state, struct stream *stream)
{
    while (hanging && model_find(&stream->model, ROLE_TEMP, "cpu-thermal") >= 0)
        usleep(1000);
    zone_probe.sample(state, stream);
}

static void a_hung_soc_sensor_turns_stale_and_is_not_replaced(void **state)
{
    (void)state;
    static struct probe zones;
    static const struct probe *const probes[] = {&zones};
    zones = zone_probe;
    zones.sample = zones.watch = sample_zone_or_hang;
    put_zone(0, "cpu-thermal", 50000);
    put_zone(1, "gpu-thermal", 45000);
    open_scripted(probes, 1);
    hanging = true;
    repeat_until(watch(), value_of(ROLE_SOC_TEMP, NULL) == VALUE_STALE);
    put_zone(1, "gpu-thermal", 46000);
    repeat_until(tick_within(1000, 100), value_of(ROLE_TEMP, "gpu-thermal") == 46000);
    assert_true(value_of(ROLE_SOC_TEMP, NULL) == VALUE_STALE);
    assert_fact(FACT_SOC_SENSOR, NULL, "cpu-thermal");
    hanging = false;
    repeat_until(watch(), value_of(ROLE_SOC_TEMP, NULL) == 50000);
    tick();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sampler_test(merges_series_facts_and_events),
        sampler_test(a_probes_storm_is_bounded_and_keeps_its_time),
        sampler_test(values_hold_for_a_probes_period),
        sampler_test(a_hung_probe_costs_only_its_own_values),
        sampler_test(a_probe_that_never_answered_says_so),
        sampler_test(closing_leaves_a_hung_probe_behind),
        sampler_test(a_slow_probe_answers_a_tick_late),
        sampler_test(a_hung_soc_sensor_turns_stale_and_is_not_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
