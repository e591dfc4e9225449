/* Events from links, counters, sensors, CPUs and fans. */
#include "rig.h"

#define SSD "0001:01:00.0"

TEST(a_change_of_link_is_an_event_and_a_missed_reading_is_not)
{
    static const double generations[] = {3, 3, NAN, 3, 2, 2};
    set_of(ROLE_PCIE_GEN, SSD, NAN);
    set_of(ROLE_PCIE_WIDTH, SSD, 1);
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        set_of(ROLE_PCIE_GEN, SSD, generations[i]);
        hold(1);
    }
    assert_string_equal(assert_event(0, EVENT_LINK_CHANGE, "from Gen3 x1 to Gen2 x1")->subject, SSD);
    assert_int_equal(rig.event_count, 1);
}

TEST(a_stream_of_errors_is_told_in_sums)
{
    for (int count = 40; count <= 340; count++) {
        set_of(ROLE_PCIE_PORT_ERRORS, SSD, count);
        hold(1);
    }
    assert_int_equal(finish()->incidents[INCIDENT_LINK_ERRORS].count, 300);
    assert_in_range(rig.event_count, 2, 12);
    int64_t told = 0;
    for (size_t i = 0; i < rig.event_count; i++)
        told += assert_event(i, EVENT_LINK_ERRORS, "at the port")->value;
    assert_int_equal(told, 300);
}

TEST(usb_trouble_is_counted_within_the_run)
{
    set(ROLE_USB_OVER_CURRENT, 2);
    hold(2);
    say(EVENT_DEVICE_REMOVED, "usb:1-1", 0);
    start_yes();
    set(ROLE_USB_OVER_CURRENT, 3);
    hold(2);
    say(EVENT_DEVICE_REMOVED, "usb:2-1", 0);
    say(EVENT_DEVICE_REMOVED, "disk:sda", 0);
    assert_event(0, EVENT_OVER_CURRENT, "over-current");
    assert_int_equal(so_far()->incidents[INCIDENT_USB_OVER_CURRENT].count, 1);
    assert_int_equal(rig.summary.incidents[INCIDENT_USB_DROP].count, 1);
    assert_contains(rig.summary.incidents[INCIDENT_USB_DROP].text, "2-1");
}

TEST(a_lost_sensor_is_a_gap)
{
    hold_at(2, NAN, 600);
    hold_at(2, -20, 600);
    hold_at(3, NAN, 600);
    assert_true(isnan(so_far()->now.temp_c));
    hold_at(2, -19, 600);
    assert_event(0, EVENT_SENSOR_LOST, "no reading");
    assert_event(1, EVENT_SENSOR_BACK, "-19.0 C");
    assert_int_equal(rig.event_count, 2);
    assert_near(so_far()->peak_temp_c, -19, 0);
}

TEST(cpus_coming_and_going_are_told)
{
    fact(FACT_CPU_ONLINE, "0-3");
    hold(2);
    fact(FACT_CPU_ONLINE, "0,2-3");
    hold(2);
    assert_string_equal(assert_event(0, EVENT_CPUS_CHANGE, "0,2-3")->subject, "0,2-3");
    assert_int_equal(rig.event_count, 1);
}

TEST(a_fan_stalls_only_while_it_is_driven)
{
    set_of(ROLE_FAN_SPEED, "pwmfan", 0);
    for (int i = 0; i < 3; i++) {
        set_of(ROLE_FAN_DRIVE, "pwmfan", i == 1 ? 50 : 0);
        hold(11);
        assert_near(so_far()->fan_stalled_s, i == 1 ? 10 : 0, 0);
    }
    assert_near(rig.summary.fan_longest_stall_s, 10, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIGGED(a_change_of_link_is_an_event_and_a_missed_reading_is_not),
        RIGGED(a_stream_of_errors_is_told_in_sums),
        RIGGED(usb_trouble_is_counted_within_the_run),
        RIGGED(a_lost_sensor_is_a_gap),
        RIGGED(cpus_coming_and_going_are_told),
        RIGGED(a_fan_stalls_only_while_it_is_driven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
