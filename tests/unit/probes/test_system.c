/* Pressure, file systems and the network, on kernel files of the test's making. */
#include "../devices/probe_rig.h"
#include "probes/probes.h"
#include "probes/system/system.h"

#define RIG_TEST(name) static void name(void **state __attribute__((unused)))
#define assert_no_series(role, instance) assert_int_equal(model_find(&rig.stream.model, role, instance), -1)

RIG_TEST(pressure_is_read_where_it_is_on)
{
    put("/proc", "loadavg", "3.50 1.25 0.40 2/150 999");
    start(&pressure_probe);
    assert_value(ROLE_LOAD_AVERAGE, "1m", 3.5);
    assert_value(ROLE_LOAD_AVERAGE, "15m", 0.4);
    assert_no_series(ROLE_PRESSURE_SOME, "cpu");

    put("/proc/pressure", "cpu", "some avg10=rubbish");
    put("/proc/pressure", "memory",
        "some avg10=31.50 avg60=9.00 total=7\nfull avg10=12.00 avg60=3.00 total=5");
    start(&pressure_probe);
    assert_unknown(ROLE_PRESSURE_SOME, "cpu");
    assert_value(ROLE_PRESSURE_SOME, "memory", 31.5);
    assert_value(ROLE_PRESSURE_FULL, "memory", 12);
}

RIG_TEST(waiting_for_a_disk_is_no_load)
{
    put("/proc", "stat", "cpu0 100 0 0 100 100 0 0 0");
    start(&cpu_load_probe);
    put("/proc", "stat", "cpu0 110 0 0 130 160 0 0 0");
    sample_after(1000);
    assert_value(ROLE_CPU_LOAD, NULL, 10);
    assert_value(ROLE_CPU_IOWAIT, NULL, 60);
}

RIG_TEST(only_file_systems_that_cannot_hang_are_asked)
{
    put("/proc/self", "mountinfo",
        "20 1 179:2 /srv /var/bound rw - ext4 /dev/mmcblk0p2 rw\n"
        "21 1 179:2 / / rw,noatime shared:1 - ext4 /dev/mmcblk0p2 rw,errors=remount-ro\n"
        "22 21 8:1 / /media/My\\040Disk rw - exfat /dev/sda1 rw\n"
        "23 21 8:2 / /nas/below rw - ext4 /dev/sda2 rw\n"
        "24 21 0:40 / /nas rw - nfs4 server:/export rw\n"
        "25 21 8:3 / /nasty rw - ext4 /dev/sda3 rw\n"
        "26 21 8:4 / /windows rw - fuseblk /dev/sda4 rw\n"
        "27 21 7:0 / /snap/core ro - squashfs /dev/loop0 ro\n"
        "28 21 179:1 / /boot ro - vfat /dev/mmcblk0p1 ro\n"
        "29 21 - \n - \nrubbish");
    start(&file_system_probe);
    char names[256] = "";
    for_each_series (series, &rig.stream.model, ROLE_FS_READ_ONLY)
        text_append(names, sizeof names, "%s ", series->instance);
    assert_string_equal(names, "/ /media/My-Disk /nasty ");
    assert_unknown(ROLE_FS_USED, "/"); /* the host's space is not the sysroot's */
}

static double read_only_after(const char *mount_options, const char *own_options)
{
    put("/proc/self", "mountinfo", "21 1 179:2 / / %s - ext4 /dev/root %s", mount_options, own_options);
    sample_after(5000);
    return model_number(&rig.stream.model, ROLE_FS_READ_ONLY, "/");
}

RIG_TEST(read_only_by_choice_is_told_from_read_only_by_error)
{
    start(&file_system_probe);
    assert_true(read_only_after("rw", "rw,errors=remount-ro") == 0);
    assert_true(read_only_after("ro", "ro") == 0);
    assert_true(read_only_after("ro", "ro") == 0);
    assert_true(read_only_after("rw", "rw") == 0);
    assert_true(read_only_after("rw", "ro") == 1);
    assert_true(read_only_after("rw", "rw,emergency_ro") == 1);
    assert_true(read_only_after("ro", "rw") == 0); /* a service's sandbox */
    assert_true(read_only_after("ro", "ro") == 1);
    assert_true(read_only_after("ro", "ro") == 1);
}

static void count_bytes(const char *received, const char *sent)
{
    put("/proc/net", "dev",
        "Inter-|   Receive\n face |bytes\n    lo: 5 0 0 0 0 0 0 0 5 0 0 0 0 0 0 0\n"
        "  eth0:%s 9 3 70 0 0 0 0 %s 9 1 0 0 0 0 0\n wlan0: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0",
        received, sent);
    sample_after(2000);
}

RIG_TEST(rates_survive_a_wrap_and_not_a_reset)
{
    put("/sys/class/net/eth0/device", "uevent", "-");
    start(&net_traffic_probe);
    sample_after(3000);
    count_bytes("4290000000", "1000000");
    count_bytes("4290000000", "1000000");
    count_bytes("4290000000", "1000000");
    count_bytes("17032704", "5000000");
    assert_value(ROLE_NET_RX, "eth0", 11);
    assert_value(ROLE_NET_TX, "eth0", 2);
    assert_value(ROLE_NET_ERRORS, "eth0", 4);
    assert_no_series(ROLE_NET_RX, "lo");
    count_bytes("100", "5000000");
    assert_unknown(ROLE_NET_RX, "eth0");
    count_bytes("rubbish", "5000000");
    assert_unknown(ROLE_NET_TX, "eth0");
}

RIG_TEST(links_have_a_speed_or_a_signal)
{
    make_pi("d04170");
    put("/proc/device-tree", "model", "Raspberry Pi 5 Model B Rev 1.0");
    put("/sys/devices/1f00100000.ethernet", "uevent", "-");
    put_link("/sys/class/net/eth0", "device", "/sys/devices/1f00100000.ethernet");
    put("/sys/class/net/eth0", "carrier", "1");
    put("/sys/class/net/eth0", "speed", "100");
    put("/sys/class/net/wlan0/device", "uevent", "-");
    put("/sys/class/net/wlan0/phy80211", "index", "0");
    put("/proc/net", "wireless", "Inter-| sta-|\n face | tus |\n wlan0: 0000   52.  -58.  -256  0");
    count_bytes("0", "0");
    start(&net_link_probe);
    assert_value(ROLE_NET_SPEED, "eth0", 100);
    assert_fact(FACT_NET_RATED_MBPS, "eth0", "1000");
    assert_value(ROLE_NET_SIGNAL, "wlan0", -58);
    assert_fact(FACT_NET_RATED_MBPS, "wlan0", "");

    put("/sys/class/net/eth0", "speed", "-1");
    put("/proc/net", "wireless", " wlan0: 0000    0     0     0   0");
    sample_after(5000);
    assert_unknown(ROLE_NET_SPEED, "eth0");
    assert_unknown(ROLE_NET_SIGNAL, "wlan0");

    take_away("/sys/class/net/eth0", "carrier");
    put("/sys/class/net/eth0", "flags", "0x1002");
    sample_after(5000);
    assert_value(ROLE_NET_UP, "eth0", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(pressure_is_read_where_it_is_on),
        rig_test(waiting_for_a_disk_is_no_load),
        rig_test(only_file_systems_that_cannot_hang_are_asked),
        rig_test(read_only_by_choice_is_told_from_read_only_by_error),
        rig_test(rates_survive_a_wrap_and_not_a_reset),
        rig_test(links_have_a_speed_or_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
