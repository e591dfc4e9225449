/* Findings and events about other programs, memory, file systems and the network. */
#include "rig.h"

static char told[2048];

static void note_event(void *context, const struct record *record)
{
    (void)context;
    if (record->type == RECORD_EVENT && event_infos[record->event.kind].derived)
        text_append(told, sizeof told, "%s at %d: %s\n", event_infos[record->event.kind].name,
                    (int)(record->event.t_ms / 1000), record->event.text);
}

static void listen_to_pi5(void)
{
    told[0] = '\0';
    rig.downstream = (struct sink){note_event};
    healthy_pi5();
}

static void program(const char *slot, const char *name, double percent)
{
    fact(FACT_PROCESS_NAME, slot, name);
    set(ROLE_PROCESS_CPU, slot, percent);
}

RIG_TEST(throttling_names_who_was_busy_when_it_began)
{
    listen_to_pi5();
    program("1", "sshd", 12);
    program("2", "ffmpeg", 380);
    run_for(5);
    pi_state(85, 1500, PI_FLAG_SOFT_LIMIT);
    run_for(2);
    program("2", "later", 100);
    run_for(2);
    assert_contains(told, "85.0 C; ffmpeg had 380 % of a CPU\n");
    assert_says("heat-now", "At that time ffmpeg had 380 % of a CPU.");
}

static void score_beside(double others_percent, int seconds)
{
    start_load();
    set(ROLE_PROCESS_OTHERS, NULL, others_percent);
    run_for(seconds);
    fact(FACT_SCORE_VALUE, "gflops_fp64", "30");
    event(EVENT_LOAD_STOP, "yes", 4, "stopped");
}

RIG_TEST(a_score_tells_of_others_only_past_five_percent_and_under_load)
{
    healthy_pi5();
    set(ROLE_PROCESS_OTHERS, NULL, 90);
    run_for(10);
    score_beside(5, 10);
    assert_null(strstr(codes(), "score-disturbed"));
    program("1", "ffmpeg", 30);
    score_beside(7.5, 5);
    program("1", "cron", 10);
    score_beside(0, 600);
    assert_says("score-disturbed", "other programs used 7.5 % of the machine, most of all ffmpeg.");
}

RIG_TEST(a_score_tells_of_swapping)
{
    healthy_pi5();
    run_for(3);
    set(ROLE_SWAP_IN, NULL, 1);
    set(ROLE_SWAP_OUT, NULL, 4);
    score_beside(NAN, 10);
    assert_says("score-disturbed", "taken, the machine swapped 50 MB.");
}

RIG_TEST(a_file_system_that_goes_read_only_is_an_incident_and_an_old_one_only_a_finding)
{
    listen_to_pi5();
    set(ROLE_FS_READ_ONLY, "/old", 1);
    set(ROLE_FS_READ_ONLY, "/", 0);
    run_for(3);
    assert_says("fs-read-only", "at /old has gone read-only");
    assert_int_equal(rig.summary.incidents[INCIDENT_FS_READ_ONLY].count, 0);
    set(ROLE_FS_READ_ONLY, "/", 1);
    run_for(3);
    assert_string_equal(told, "fs-read-only at 3: the file system at / went read-only\n");
    assert_int_equal(rig.summary.incidents[INCIDENT_FS_READ_ONLY].count, 1);
}

RIG_TEST(shortages_have_thresholds)
{
    healthy_pi5();
    set(ROLE_FS_USED, "/", 94.9);
    set(ROLE_FS_FREE, "/", 310);
    set(ROLE_PRESSURE_FULL, "memory", 9.9);
    set(ROLE_SWAP_IN, NULL, 0);
    set(ROLE_SWAP_OUT, NULL, 20);
    set(ROLE_NET_SIGNAL, "wlan0", -75);
    run_for(2);
    assert_codes("");
    set(ROLE_FS_USED, "/", 99.7);
    set(ROLE_SWAP_IN, NULL, 3);
    set(ROLE_NET_SIGNAL, "wlan0", -81);
    run_for(2);
    assert_says("fs-full", "at / is 99 % full, with 310 MiB free");
    assert_says("memory-pressure", "20.0 MB/s went out to swap, and 3.0 came back");
    assert_says("wifi-weak", "-81 dBm");
    set(ROLE_PRESSURE_FULL, "memory", 40);
    run_for(1);
    set(ROLE_PRESSURE_FULL, "memory", 0);
    run_for(1);
    rig.scope = FINDINGS_FINAL;
    assert_says("memory-pressure", "waited for it 40 % of the time");
}

RIG_TEST(only_a_rise_in_a_ports_counts_is_news)
{
    listen_to_pi5();
    set(ROLE_NET_CARRIER_DROPS, "eth0", 1);
    set(ROLE_NET_ERRORS, "eth0", 50);
    set(ROLE_NET_SPEED, "eth0", 100);
    run_for(3);
    assert_codes("");
    fact(FACT_NET_RATED_MBPS, "eth0", "1000");
    set(ROLE_NET_CARRIER_DROPS, "eth0", 3);
    set(ROLE_NET_ERRORS, "eth0", 51);
    run_for(3);
    assert_codes("net-carrier-lost net-slow-link net-errors");
    assert_says("net-carrier-lost", "eth0 lost its link. It happened twice.");
    assert_contains(told, "carrier-lost at 3: eth0 lost its link\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(throttling_names_who_was_busy_when_it_began),
        rig_test(a_score_tells_of_others_only_past_five_percent_and_under_load),
        rig_test(a_score_tells_of_swapping),
        rig_test(a_file_system_that_goes_read_only_is_an_incident_and_an_old_one_only_a_finding),
        rig_test(shortages_have_thresholds),
        rig_test(only_a_rise_in_a_ports_counts_is_news),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
