#include "probe_rig.h"
#include "probes/devices/disk_counters.h"

#define PCIE "/sys/devices/pci0000:00/0000:00:01.0/0000:01:00.0"
#define CARD "/sys/devices/platform/mmc_host/mmc1/mmc1:aaaa"
#define IDLE " 0 0 0 0 0 0 0 0 0 0 0\n"

static void add_disk(const char *name, const char *device)
{
    char folder[256];
    put(text_format(folder, sizeof folder, "%s/block/%s", device, name), "size", "125000000");
    put_link(folder, "device", device);
    put_link("/sys/block", name, folder);
}

static void count_sda(unsigned long long sectors, unsigned long long busy_ms)
{
    put("/proc", "diskstats", "8 0 sda %llu 0 %llu 0 0 0 0 0 0 %llu 0", sectors / 8, sectors, busy_ms);
}

static void rates_come_from_the_second_sample(void **state)
{
    (void)state;
    put("/proc", "diskstats", "8 0 sda 100 9 8000 9 200 9 16000 9 9 500 9 9 9 9 9 9 9");
    start(&disk_probe);
    assert_unknown(ROLE_DISK_READ, "sda");
    put("/proc", "diskstats", "8 0 sda 300 9 408000 9 250 9 20000 9 1 1000 9 9 9 9 9 9 9");
    sample_after(2000);
    assert_value(ROLE_DISK_READ, "sda", 102.4);
    assert_value(ROLE_DISK_WRITE, "sda", 1.02);
    assert_value(ROLE_DISK_READ_IOPS, "sda", 100);
    assert_value(ROLE_DISK_WRITE_IOPS, "sda", 25);
    assert_value(ROLE_DISK_BUSY, "sda", 25);
    assert_string_equal(rig.events, "");
}

static void each_disk_counts_once(void **state)
{
    (void)state;
    add_disk("sdb", "/sys/devices/reader");
    put("/sys/devices/reader/block/sdb", "size", "0");
    put("/proc", "diskstats",
        "1 0 ram0" IDLE "7 0 loop0" IDLE "8 0 sda" IDLE "8 2 sda2" IDLE "8 16 sdb" IDLE "179 0 mmcblk0" IDLE
        "179 1 mmcblk0p1" IDLE "179 8 mmcblk0boot0" IDLE "259 0 nvme0n1" IDLE "259 1 nvme0n1p1" IDLE
        "253 0 dm-0" IDLE "9 0 md0" IDLE "254 0 zram0" IDLE "8 32 sdc 1 2 3\n\nnonsense");
    start(&disk_probe);
    char names[64] = "";
    for_each_series (series, &rig.stream.model, ROLE_DISK_READ)
        text_append(names, sizeof names, "%s ", series->instance);
    assert_string_equal(names, "sda mmcblk0 nvme0n1 ");
}

static void a_wrap_is_a_rise_and_a_reset_is_a_gap(void **state)
{
    (void)state;
    struct disk_counters before = {{UINT32_MAX - 999, 0, 0, 0, UINT32_MAX - 99}},
                         after = {{1000, 0, 0, 0, 400}};
    double rates[DISK_COUNTER_COUNT];
    assert_true(disk_rates(&before, &after, 1000, rates));
    assert_near(rates[SECTORS_READ], 1.024, 1e-9);
    assert_near(rates[BUSY_MS], 50, 1e-9);

    count_sda(1ULL << 40, 0);
    start(&disk_probe);
    count_sda((1ULL << 40) + 2000, 1100);
    sample_after(1000);
    assert_value(ROLE_DISK_READ, "sda", 1.02);
    assert_value(ROLE_DISK_BUSY, "sda", 100);
    for (unsigned long long sectors = 3000000000; sectors >= 3; sectors /= 1000) {
        count_sda(sectors, 1100);
        sample_after(1000);
        assert_unknown(ROLE_DISK_READ, "sda");
    }
    sample_after(1000);
    assert_value(ROLE_DISK_READ, "sda", 0);
}

static void disks_come_and_go(void **state)
{
    (void)state;
    put("/proc", "diskstats", "7 0 loop0" IDLE);
    start(&disk_probe);
    assert_fact(FACT_PROBE_PROBLEM, "disk", "no disks found");
    add_disk("sda", "/sys/devices/scsi");
    put("/sys/devices/scsi/block/sda", "diskseq", "9");
    count_sda(8, 0);
    sample_after(1000);
    assert_fact(FACT_PROBE_PROBLEM, "disk", "");

    put("/sys/devices/scsi/block/sda", "diskseq", "10");
    count_sda(80000, 0);
    sample_after(1000);
    assert_unknown(ROLE_DISK_READ, "sda");

    take_away("/sys/block", "sda");
    put("/proc", "diskstats", "7 0 loop0" IDLE);
    sample_after(1000);
    assert_string_equal(rig.events, "+disk:sda -disk:sda ");
    assert_fact(FACT_DISK_BUS, "sda", "");
}

static void disks_are_followed_to_the_nearest_bus(void **state)
{
    (void)state;
    add_disk("sda", PCIE "/usb2/2-1/2-1.4/2-1.4:1.0/host0/0:0:0:0");
    put(PCIE "/usb2/2-1/2-1.4/2-1.4:1.0/host0/0:0:0:0", "vendor", "Acme    ");
    put(PCIE "/usb2/2-1/2-1.4/2-1.4:1.0/host0/0:0:0:0", "model", "Pocket SSD   ");
    add_disk("sdb", PCIE "/ata3/host2/2:0:0:0");
    put(PCIE "/ata3/host2/2:0:0:0/hwmon/hwmon4", "name", "drivetemp");
    put("/sys/class/ata_link/link3", "sata_spd", "3.0 Gbps");
    add_disk("nvme0n1", PCIE "/nvme/nvme0");
    add_disk("nvme1n1", "/sys/devices/virtual/nvme-subsystem/nvme-subsys1");
    put(PCIE "/nvme/nvme7", "model", "Two paths");
    put_link("/sys/devices/virtual/nvme-subsystem/nvme-subsys1", "nvme7", PCIE "/nvme/nvme7");
    add_disk("vda", PCIE "/virtio1");
    put("/proc", "diskstats",
        "8 0 sda" IDLE "8 16 sdb" IDLE "259 0 nvme0n1" IDLE "259 1 nvme1n1" IDLE "254 0 vda" IDLE);
    start(&disk_probe);

    const char *const expected[][4] = {{"sda", "usb", "2-1.4", ""},
                                       {"sdb", "sata", "", "sdb"},
                                       {"nvme0n1", "pcie", "0000:01:00.0", "nvme0"},
                                       {"nvme1n1", "pcie", "0000:01:00.0", "nvme7"},
                                       {"vda", "virtual", "", ""}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_fact(FACT_DISK_BUS, expected[i][0], expected[i][1]);
        assert_fact(FACT_DISK_LINK, expected[i][0], expected[i][2]);
        assert_fact(FACT_DISK_SENSOR, expected[i][0], expected[i][3]);
    }
    assert_fact(FACT_DISK_MODEL, "sda", "Acme Pocket SSD");
    assert_fact(FACT_DISK_SIZE_GB, "sda", "64.0");
    assert_fact(FACT_DISK_BUS_MBPS, "sdb", "300");
}

static void a_card_tells_its_maker_class_and_mode(void **state)
{
    (void)state;
    add_disk("mmcblk0", CARD);
    put("/proc", "diskstats", "179 0 mmcblk0" IDLE);
    put(CARD, "type", "SD");
    put(CARD, "manfid", "0x000003");
    put(CARD, "ssr", "%043d2%084d", 0, 0);
    put("/sys/kernel/debug/mmc0", "ios", "bus width:\t2 (4 bits)\ntiming spec:\t2 (sd high-speed)");
    start(&disk_probe);
    assert_fact(FACT_DISK_MAKER, "mmcblk0", "SanDisk");
    assert_fact(FACT_DISK_CLASS, "mmcblk0", "A2");
    assert_fact(FACT_DISK_BUS_MODE, "mmcblk0", ""); /* mmc0 is the Wi-Fi chip's */

    put("/sys/kernel/debug/mmc1", "ios", "bus width:\t2 (4 bits)\ntiming spec:\t6 (sd uhs SDR104)");
    start(&disk_probe);
    assert_fact(FACT_DISK_BUS_MODE, "mmcblk0", "SDR104");
    assert_fact(FACT_DISK_BUS_MBPS, "mmcblk0", "104");

    put(CARD, "type", "MMC");
    put(CARD, "ssr", "0");
    put("/sys/kernel/debug/mmc1", "ios",
        "bus width:\t3 (8 bits)\ntiming spec:\t10 (mmc HS400 enhanced strobe)");
    start(&disk_probe);
    assert_fact(FACT_DISK_BUS, "mmcblk0", "emmc");
    assert_fact(FACT_DISK_MAKER, "mmcblk0", "maker 0x03");
    assert_fact(FACT_DISK_CLASS, "mmcblk0", "");
    assert_fact(FACT_DISK_BUS_MBPS, "mmcblk0", "400");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(rates_come_from_the_second_sample),     rig_test(each_disk_counts_once),
        rig_test(a_wrap_is_a_rise_and_a_reset_is_a_gap), rig_test(disks_come_and_go),
        rig_test(disks_are_followed_to_the_nearest_bus), rig_test(a_card_tells_its_maker_class_and_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
