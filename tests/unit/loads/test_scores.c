/* From workers' readings to series and scores. */
#include "rig.h"

#include "loads/burn.h"
#include "loads/burn_kernels.h"
#include "loads/disk.h"
#include "loads/tally.h"

static struct tally *new_tally(enum load_kind kind, const char *cpus, int workers)
{
    struct job job = {.spec = {kind, .workers = workers}};
    cpu_list_parse(&job.cpus, cpus);
    return tally_new(&job);
}

static void add(struct tally *tally, int worker, double giga, double mhz, int64_t now_ms)
{
    tally_add(tally, &(struct reading){worker, giga * 1e9 / 2, 0.5, .clock_mhz = mhz, .cpu_seconds = 0.25},
              now_ms);
}

static void burn_series_follow_the_cpus_and_go_stale(void **state)
{
    struct stream *stream = &((struct rig *)*state)->stream;
    const struct model *model = &stream->model;
    struct tally *tally = new_tally(LOAD_BURN, "0,2", 3);
    add(tally, 0, 5, 2400, 0);
    add(tally, 1, 10, 1500, 0);
    tally_publish(tally, stream);
    assert_true(isnan(model_number(model, ROLE_BURN_GFLOPS, NULL))); /* not a sum with a worker missing */

    add(tally, 2, 4, NAN, 0);
    tally_publish(tally, stream);
    assert_near(model_number(model, ROLE_BURN_GFLOPS, NULL), 19, 0);
    assert_near(model_number(model, ROLE_BURN_GFLOPS, "0"), 9, 0);
    assert_near(model_number(model, ROLE_BURN_CLOCK, "0"), 2400, 0);
    assert_near(model_number(model, ROLE_BURN_CLOCK, "2"), 1500, 0);

    tally_resize(tally, 1);
    add(tally, 1, 10, 1500, 0); /* was on its way */
    tally_publish(tally, stream);
    assert_near(model_number(model, ROLE_BURN_GFLOPS, NULL), 5, 0);
    assert_true(isnan(model_number(model, ROLE_BURN_CLOCK, "2")));

    stream->now_ms = 4000;
    tally_publish(tally, stream);
    assert_true(isnan(model_number(model, ROLE_BURN_CLOCK, "0")));
    tally_free(tally);
}

static void a_score_per_watt_needs_watts_under_load(void **state)
{
    struct stream *stream = &((struct rig *)*state)->stream;
    const struct model *model = &stream->model;
    struct tally *tally = new_tally(LOAD_BURN, "0-1", 2);
    struct averages averages;
    assert_false(tally_averages(tally, &averages));
    for (; stream->now_ms < 4000; stream->now_ms += 500) {
        stream_put(stream, ROLE_POWER_ESTIMATE, NULL, stream->now_ms < 1000 ? 3 : 10);
        add(tally, 0, 12, 2400, stream->now_ms);
        add(tally, 1, 18, 2400, stream->now_ms);
        tally_publish(tally, stream);
    }
    assert_true(tally_averages(tally, &averages));
    burn_score(stream, &averages);
    const char *key = burn_best_kernel()->fp32 ? "gflops_fp32" : "gflops_fp64";
    assert_string_equal(model_fact(model, FACT_SCORE_VALUE, key), "30.0");
    assert_string_equal(model_fact(model, FACT_SCORE_VALUE, "gflops_per_watt"), "3.00");
    assert_contains(model_fact(model, FACT_SCORE_NOTE, "gflops_per_watt"), "10.0 W, estimated");
    assert_string_equal(model_fact(model, FACT_SCORE_VALUE, "burn_cpu_percent"), "50.0");
    assert_contains(model_fact(model, FACT_SCORE_NOTE, "burn_cpu_percent"), "shared");

    averages.watts = NAN;
    burn_score(stream, &averages);
    assert_null(model_fact(model, FACT_SCORE_VALUE, "gflops_per_watt"));
    tally_free(tally);
}

static const char *note_for(struct stream *stream, const char *phase_key, const char *disk, double rate)
{
    int phase = 0;
    while (!text_is(disk_phases[phase].key, phase_key))
        phase++;
    struct disk_pattern pattern = disk_phases[phase].pattern;
    struct result result = {phase, pattern.block_bytes,
                            pattern.random ? rate : rate * 1e6 / pattern.block_bytes};
    disk_bench_score(stream, &result, disk);
    char key[ID_SIZE];
    text_format(key, sizeof key, "%s_%s", phase_key, pattern.random ? "iops" : "mbps");
    assert_near(model_fact_number(&stream->model, FACT_SCORE_VALUE, key), rate, 0);
    return model_fact(&stream->model, FACT_SCORE_NOTE, key);
}

static void a_disk_is_set_against_its_link(void **state)
{
    struct stream *stream = &((struct rig *)*state)->stream;
    stream_fact(stream, FACT_DISK_BUS, "nvme0n1", "pcie");
    stream_fact(stream, FACT_DISK_LINK, "nvme0n1", "0001:01:00.0");
    stream_put(stream, ROLE_PCIE_GEN, "0001:01:00.0", 2);
    stream_put(stream, ROLE_PCIE_WIDTH, "0001:01:00.0", 1);
    assert_string_equal(note_for(stream, "seq_read", "nvme0n1", 385),
                        "385 of 500 MB/s: the link is the limit");
    assert_null(strstr(note_for(stream, "seq_write", "nvme0n1", 120), "limit"));
    assert_contains(note_for(stream, "seq_read", "nvme0n1", 900), "cached");
    assert_null(note_for(stream, "rand_read", "nvme0n1", 50000));
    assert_null(note_for(stream, "seq_read", "", 385));
}

static void an_sd_card_is_set_against_a1_and_a2(void **state)
{
    struct stream *stream = &((struct rig *)*state)->stream;
    stream_fact(stream, FACT_DISK_BUS, "mmcblk0", "sd");
    assert_string_equal(note_for(stream, "rand_read", "mmcblk0", 3200), "meets A1 (1500), below A2 (4000)");
    assert_string_equal(note_for(stream, "seq_write", "mmcblk0", 9.5), "below A1 and A2 (10)");
    stream_fact(stream, FACT_DISK_CLASS, "mmcblk0", "A2");
    assert_string_equal(note_for(stream, "rand_write", "mmcblk0", 2000),
                        "meets A1 (500), meets A2 (2000); the card claims A2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(burn_series_follow_the_cpus_and_go_stale),
        rig_test(a_score_per_watt_needs_watts_under_load),
        rig_test(a_disk_is_set_against_its_link),
        rig_test(an_sd_card_is_set_against_a1_and_a2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
