#include "findings/describe.h"
#include "probe_rig.h"

static uint8_t smart[512];

static void put_smart(void)
{
    char hex[2 * sizeof smart + 1] = "";
    for (size_t i = 0; i < sizeof smart; i++)
        text_append(hex, sizeof hex, "%02x", smart[i]);
    put_bytes(CAPTURE_FIRMWARE, "nvme0-smart", hex, strlen(hex));
}

static void an_nvme_drives_log(void **state)
{
    (void)state;
    static const struct device device = {.name = "nvme0"};
    static const uint8_t bytes[][2] = {{0, 9},   {3, 4},   {5, 97},  {50, 1},  {128, 2}, {145, 1},
                                       {160, 3}, {216, 5}, {220, 1}, {224, 7}, {228, 2}};
    for (size_t i = 0; i < COUNT_OF(bytes); i++)
        smart[bytes[i][0]] = bytes[i][1];
    put_smart();
    stop();
    rig.probe = &nvme_health_probe;
    rig.state = rig.probe->open(&(struct probe_settings){.root = rig.root, .device = &device}, &rig.stream);
    sample_after(0);
    assert_fact(FACT_DRIVE_WARNING, "nvme0", "spare low, read-only");
    assert_value(ROLE_DRIVE_SPARE, "nvme0", 4);
    assert_value(ROLE_DRIVE_WEAR, "nvme0", 97);
    assert_value(ROLE_DRIVE_WRITTEN, "nvme0", 33.6);
    assert_value(ROLE_DRIVE_POWER_ON_TIME, "nvme0", 2);
    assert_value(ROLE_DRIVE_UNSAFE_SHUTDOWNS, "nvme0", 256);
    assert_value(ROLE_DRIVE_MEDIA_ERRORS, "nvme0", 3);
    assert_value(ROLE_DRIVE_THROTTLE_COUNT, "nvme0", 6);
    assert_value(ROLE_DRIVE_THROTTLE_TIME, "nvme0", 9);
    assert_string_equal(rig.events, "");

    smart[220]++;
    put_smart();
    sample_after(10000);
    assert_string_equal(rig.events, "-nvme0 ");

    put(CAPTURE_FIRMWARE, "nvme0-smart", "0900");
    sample_after(10000);
    assert_unknown(ROLE_DRIVE_WEAR, "nvme0");
    assert_contains(fact(FACT_PROBE_PROBLEM, "nvme0-health"), "cannot read");
}

static void emmc_gives_the_worse_of_its_two_estimates(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"0x01 0x02", "0x01", "10 to 20 % of its life used", "none"},
        {"0x0b 0x00", "03", "over 100 % of its life used", "spare nearly gone"},
        {"0x00 0x00", "0x00", "wear unknown", ""},
    };
    put("/sys/block/mmcblk0boot0/device", "life_time", "0x01 0x01");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("/sys/block/mmcblk0/device", "life_time", "%s", cases[i][0]);
        put("/sys/block/mmcblk0/device", "pre_eol_info", "%s", cases[i][1]);
        start(&emmc_health_probe);
        assert_string_equal(describe_wear(&rig.stream.model, "mmcblk0").text, cases[i][2]);
        assert_fact(FACT_DRIVE_WARNING, "mmcblk0", cases[i][3]);
        assert_unknown(ROLE_DRIVE_WEAR, "mmcblk0boot0");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(an_nvme_drives_log),
        rig_test(emmc_gives_the_worse_of_its_two_estimates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
