#include "rig.h"

static void healthy_drive(void)
{
    healthy_pi5();
    set(ROLE_DRIVE_WEAR, "nvme0", 90);
    set(ROLE_DRIVE_UNSAFE_SHUTDOWNS, "nvme0", 40);
    set(ROLE_DRIVE_MEDIA_ERRORS, "nvme0", 0);
    set(ROLE_DRIVE_THROTTLE_COUNT, "nvme0", 0);
    fact(FACT_DRIVE_WARNING, "nvme0", "none");
    run_for(1);
    assert_codes("");
}

RIG_TEST(a_drive_wears_out)
{
    healthy_drive();
    set(ROLE_DRIVE_WEAR, "nvme0", 91);
    set(ROLE_DRIVE_MEDIA_ERRORS, "nvme0", 2);
    fact(FACT_DRIVE_WARNING, "nvme0", "spare low");
    run_for(1);
    assert_codes("drive-failing drive-worn drive-media-errors");
    assert_severity("drive-failing", SEVERITY_WARNING);
    fact(FACT_DRIVE_WARNING, "nvme0", "spare low, read-only");
    assert_severity("drive-failing", SEVERITY_CRITICAL);
}

RIG_TEST(only_throttling_in_this_run_is_a_warning)
{
    healthy_drive();
    set(ROLE_DRIVE_THROTTLE_COUNT, "nvme0", 12);
    run_for(1);
    assert_severity("drive-throttled", SEVERITY_INFO);
    event(EVENT_DRIVE_THROTTLED, "nvme0", 1, "the drive nvme0 slowed itself down for heat");
    assert_severity("drive-throttled", SEVERITY_WARNING);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_drive_wears_out),
        rig_test(only_throttling_in_this_run_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
