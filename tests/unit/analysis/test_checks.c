/* The checks of the load, the coverage and the devices, on a board whose clock and flags are faultless. */
#include "rig.h"

static void start_load(const char *name, int asked_s)
{
    fact(FACT_SOC_MAX_MHZ, "2400");
    fact(FACT_CPU_ONLINE, "0-3");
    set(ROLE_CPU_LOAD, 1);
    hold_pi(10, 45, 1500, 0);
    say(EVENT_LOAD_START, name, 4);
    say(EVENT_PHASE, "load", 1000 * (int64_t)asked_s);
    set(ROLE_CPU_LOAD, 100);
    set(ROLE_SOC_CLOCK, 2400);
}

static const struct summary *stop_load(const char *name)
{
    say(EVENT_LOAD_STOP, name, 0);
    say(EVENT_PHASE, "cool", 5000);
    set(ROLE_CPU_LOAD, 1);
    hold(5);
    return finish();
}

TEST(what_a_board_lacks_is_skipped_and_lowers_nothing)
{
    start_load("yes", 60);
    hold(60);
    assert_verdict(stop_load("yes"), VERDICT_PASS, "no throttling in 60 s of load");
    assert_check("devices", VERDICT_SKIPPED, "no disk or link");
    assert_int_equal(rig.judgement.count, 7);
}

TEST(a_load_that_quits_early_is_no_pass)
{
    start_load("yes", 60);
    hold(20);
    assert_verdict(stop_load("yes"), VERDICT_UNKNOWN, "ended after 20 s of the 60 s asked for");
}

TEST(a_command_may_end_when_it_likes)
{
    fact(FACT_RUN_COMMAND, "make -j4");
    start_load("make", 60);
    hold(20);
    assert_verdict(stop_load("make"), VERDICT_PASS, "20 s of load");
}

TEST(a_load_that_leaves_its_cpus_idle_is_no_pass)
{
    start_load("yes", 60);
    hold(30);
    set(ROLE_CPU_LOAD, 25);
    hold(30);
    stop_load("yes");
    assert_check("load", VERDICT_UNKNOWN, "left its CPUs idle for 5");
}

static void run_with_holes(int count, int hole_s)
{
    restart();
    start_load("yes", 600);
    hold(300 - count * (hole_s + 10));
    for (int i = 0; i < count; i++) {
        sample_for(1000 * (int64_t)hole_s);
        hold(10);
    }
    hold(300);
    stop_load("yes");
}

TEST(holes_count_by_their_sum_and_by_the_longest)
{
    run_with_holes(1, 14);
    assert_check("coverage", VERDICT_PASS, "readings for 9");
    run_with_holes(1, 30);
    assert_check("coverage", VERDICT_UNKNOWN, "could hide a fault");
    run_with_holes(12, 14);
    assert_check("coverage", VERDICT_UNKNOWN, "readings for only");
}

static void unplug_under_load(const char *kind)
{
    restart();
    fact_of(FACT_USB_NAME, "1-2", "a device");
    fact_of(FACT_USB_KIND, "1-2", kind);
    start_load("yes", 60);
    hold(30);
    say(EVENT_DEVICE_REMOVED, "usb:1-2", 0);
    hold(30);
    stop_load("yes");
}

TEST(a_lost_disk_fails_and_a_lost_keyboard_does_not)
{
    unplug_under_load("storage");
    assert_check("devices", VERDICT_FAIL, "usb:1-2");
    assert_int_equal(rig.judgement.verdict, VERDICT_FAIL);
    unplug_under_load("input");
    assert_verdict(&rig.summary, VERDICT_PASS, "no throttling");
}

/* NAN is a link that is down. */
static void hold_link(double mbps, int seconds)
{
    set_of(ROLE_NET_UP, "eth0", !isnan(mbps));
    set_of(ROLE_NET_SPEED, "eth0", mbps);
    hold(seconds);
}

TEST(an_ethernet_link_that_comes_back_slower_under_load_fails)
{
    hold_link(1000, 5);
    start_load("yes", 60);
    hold(20);
    hold_link(NAN, 5);
    hold_link(100, 15);
    hold_link(1000, 20);
    assert_verdict(stop_load("yes"), VERDICT_FAIL, "the link of eth0 fell from 1000 to 100 Mb/s under load");
    assert_check("devices", VERDICT_FAIL, "eth0");
}

TEST(a_renegotiation_that_outlasts_the_load_fails)
{
    hold_link(1000, 5);
    start_load("yes", 60);
    hold(60);
    say(EVENT_LOAD_STOP, "yes", 0);
    hold(4);
    hold_link(NAN, 20);
    hold_link(100, 5);
    assert_verdict(finish(), VERDICT_FAIL, "fell from 1000 to 100 Mb/s");
}

TEST(a_gap_in_a_links_readings_hides_no_fall)
{
    hold_link(1000, 5);
    set_of(ROLE_NET_UP, "eth0", NAN);
    set_of(ROLE_NET_SPEED, "eth0", NAN);
    hold(5);
    start_load("yes", 60);
    hold(30);
    hold_link(100, 30);
    assert_verdict(stop_load("yes"), VERDICT_FAIL, "fell from 1000 to 100 Mb/s");
}

TEST(a_link_that_was_slow_from_the_start_or_returns_as_it_was_passes)
{
    hold_link(100, 5);
    start_load("yes", 60);
    hold(20);
    hold_link(NAN, 10);
    hold_link(100, 20);
    hold_link(1000, 10);
    assert_verdict(stop_load("yes"), VERDICT_PASS, "no throttling");
    assert_check("devices", VERDICT_PASS, "no Ethernet link slowed under load");
}

TEST(a_fall_that_began_before_the_load_or_well_after_it_is_only_an_event)
{
    hold_link(2500, 5);
    hold_link(NAN, 5);
    start_load("yes", 60);
    hold(10);
    hold_link(1000, 50);
    say(EVENT_LOAD_STOP, "yes", 0);
    hold(10);
    hold_link(100, 5);
    assert_verdict(finish(), VERDICT_PASS, "no throttling");
    assert_event(0, EVENT_NET_SLOWED, "from 2500 to 1000 Mb/s");
    assert_event(1, EVENT_NET_SLOWED, "from 1000 to 100 Mb/s");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(what_a_board_lacks_is_skipped_and_lowers_nothing),
        RIGGED(a_load_that_quits_early_is_no_pass),
        RIGGED(a_command_may_end_when_it_likes),
        RIGGED(a_load_that_leaves_its_cpus_idle_is_no_pass),
        RIGGED(holes_count_by_their_sum_and_by_the_longest),
        RIGGED(a_lost_disk_fails_and_a_lost_keyboard_does_not),
        RIGGED(an_ethernet_link_that_comes_back_slower_under_load_fails),
        RIGGED(a_renegotiation_that_outlasts_the_load_fails),
        RIGGED(a_gap_in_a_links_readings_hides_no_fall),
        RIGGED(a_link_that_was_slow_from_the_start_or_returns_as_it_was_passes),
        RIGGED(a_fall_that_began_before_the_load_or_well_after_it_is_only_an_event),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
