#include "rig.h"
#include "verdict/verdict.h"

static void logged(const char *kind, int count, const char *boot_s)
{
    set(ROLE_KERNEL_MESSAGES, kind, count);
    fact(FACT_KERNEL_LATEST, kind, "the words");
    fact(FACT_KERNEL_LATEST_S, kind, boot_s);
}

/* The names of the checks that fail. */
static const char *failed(void)
{
    static char list[ID_SIZE];
    static struct judgement judgement;
    run_for(1);
    verdict_judge(&judgement, rig.model, &rig.summary);
    list[0] = '\0';
    for (size_t i = 0; i < judgement.count; i++)
        if (judgement.rulings[i].result == VERDICT_FAIL)
            text_append(list, sizeof list, "%s", judgement.rulings[i].name);
    return list;
}

RIG_TEST(each_kind_has_a_finding_and_fails_its_check_only_during_the_run)
{
    static const char *const cases[KERNEL_KIND_COUNT][3] = {
        {"undervoltage", "undervoltage-past", "power"},
        {"cpu-throttled", "heat-past", "heat"},
        {"thermal-shutdown", "thermal-shutdown", "heat"},
        {"over-current", "usb-over-current", "devices"},
        {"usb-host-dead", "usb-host-dead", "devices"},
        {"usb-reset", "device-resets", ""},
        {"sdio-timeout", "device-resets", ""},
        {"disk-reset", "disk-resets", "devices"},
        {"disk-error", "disk-errors", "devices"},
        {"filesystem-error", "disk-errors", "devices"},
        {"pcie-corrected", "pcie-errors", ""},
        {"pcie-uncorrected", "pcie-errors", "devices"},
        {"oom-kill", "oom-kill", ""},
        {"oom-kill-ours", "oom-kill", "results"},
        {"lockup", "kernel-lockup", "results"},
        {"oops", "kernel-oops", "results"},
        {"lost", "kernel-log-lost", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_close(NULL);
        rig_open(NULL);
        healthy_pi5();
        start_load();
        logged(cases[i][0], 1, "5");
        assert_string_equal(failed(), "");
        assert_codes(cases[i][1]);
        event(cases[i][2][0] ? EVENT_KERNEL_FAULT : EVENT_KERNEL_WARNING, cases[i][0], 0,
              "kernel: the words");
        assert_string_equal(failed(), cases[i][2]);
    }
}

RIG_TEST(a_kill_with_no_load_is_not_the_loads)
{
    healthy_pi5();
    logged("oom-kill-ours", 1, "5");
    event(EVENT_KERNEL_FAULT, "oom-kill-ours", 0, "kernel: the words");
    assert_string_equal(failed(), "");
    assert_says("oom-kill", "a program was killed");
}

RIG_TEST(messages_that_are_still_unread_leave_the_devices_unknown)
{
    static struct judgement judgement;
    healthy_pi5();
    fact(FACT_KERNEL_BEHIND, NULL, "yes");
    run_for(1);
    verdict_judge(&judgement, rig.model, &rig.summary);
    assert_int_equal(judgement_ruling(&judgement, "devices")->result, VERDICT_UNKNOWN);
}

RIG_TEST(a_message_ages)
{
    healthy_pi5();
    fact(FACT_BOARD_UPTIME_S, NULL, "100000");
    logged("disk-error", 3, "99400");
    run_for(1);
    assert_says("disk-errors", "3 times, most recently 10 min ago: \"the words\".");
    assert_severity("disk-errors", SEVERITY_WARNING);
    logged("disk-error", 3, "5");
    assert_severity("disk-errors", SEVERITY_INFO);
}

RIG_TEST(the_log_does_not_repeat_a_flag)
{
    healthy_pi5();
    pi_state(56, 2400, 0x10000);
    logged("undervoltage", 2, "5");
    run_for(1);
    assert_codes("undervoltage-past");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(each_kind_has_a_finding_and_fails_its_check_only_during_the_run),
        rig_test(a_kill_with_no_load_is_not_the_loads),
        rig_test(a_message_ages),
        rig_test(messages_that_are_still_unread_leave_the_devices_unknown),
        rig_test(the_log_does_not_repeat_a_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
