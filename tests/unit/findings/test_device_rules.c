/* The rules about USB and PCIe. */
#include "rig.h"

#define SSD "0001:01:00.0"

static void usb_on_supply(const char *claimed_ma, bool high_limit, double declared_ma)
{
    healthy_pi5();
    fact(FACT_SUPPLY_MAX_MA, NULL, claimed_ma);
    fact(FACT_SUPPLY_USB_HIGH_LIMIT, NULL, high_limit ? "yes" : "no");
    set(ROLE_USB_BUDGET, NULL, high_limit ? 1600 : 600);
    set(ROLE_USB_DECLARED, NULL, declared_ma);
    run_for(1);
}

RIG_TEST(an_ssd_on_each_supply)
{
    usb_on_supply("3000", false, 896);
    assert_codes("usb-over-budget usb-limit-low");
    assert_string_equal(
        finding_of("usb-over-budget")->message,
        "USB devices declare 896 mA but the ports are limited to 600 mA because the supply offers 3 A.");
    assert_string_equal(finding_of("usb-over-budget")->advice, "Use a 5 A supply or a powered hub.");
    assert_severity("usb-limit-low", SEVERITY_INFO);
    usb_on_supply("3000", false, 600);
    assert_codes("usb-limit-low");
    usb_on_supply("3000", true, 896);
    assert_codes("usb-limit-forced");
    usb_on_supply("5000", true, 896);
    assert_codes("");
    usb_on_supply("", true, 896);
    assert_codes("");
    usb_on_supply("5000", false, 100);
    assert_advises("usb-limit-low", "usb_max_current_enable=1");
}

RIG_TEST(a_supply_with_no_offers_is_accused_only_by_undervoltage)
{
    fact(FACT_SUPPLY_OFFERS, NULL, "none");
    usb_on_supply("3000", false, 100);
    assert_says("usb-limit-low", "assumes a 3 A supply");
    usb_on_supply("3000", true, 896);
    assert_severity("usb-limit-forced", SEVERITY_INFO);
    assert_says("usb-limit-forced", "assumes 3 A");
    pi_state(50, 600, 0x50005);
    run_for(1);
    assert_severity("usb-limit-forced", SEVERITY_WARNING);
    assert_says("undervoltage-now", "assumes 3 A");
}

RIG_TEST(a_board_without_a_budget_is_never_over_it)
{
    healthy_pi5();
    fact(FACT_BOARD_TYPE, NULL, "CM5");
    fact(FACT_SUPPLY_USB_HIGH_LIMIT, NULL, "no");
    set(ROLE_USB_DECLARED, NULL, 2000);
    run_for(1);
    assert_codes("");
}

RIG_TEST(over_current_is_worse_when_it_is_new)
{
    healthy_pi5();
    set(ROLE_USB_OVER_CURRENT, NULL, 0);
    run_for(1);
    assert_codes("");
    fact(FACT_SUPPLY_USB_BOOT_OVER_CURRENT, NULL, "yes");
    assert_severity("usb-over-current", SEVERITY_WARNING);
    set(ROLE_USB_OVER_CURRENT, NULL, 2);
    run_for(1);
    assert_severity("usb-over-current", SEVERITY_CRITICAL);
    assert_says("usb-over-current", "twice since boot");
}

RIG_TEST(only_a_disconnect_under_load_counts)
{
    healthy_pi5();
    run_for(1);
    event(EVENT_DEVICE_REMOVED, "usb:1-1", 0, "USB device 1-1 disconnected: Mouse");
    assert_codes("");
    start_load();
    run_for(1);
    event(EVENT_DEVICE_REMOVED, "usb:2-1", 0, "USB device 2-1 disconnected: SSD");
    assert_string_equal(finding_of("usb-disconnect")->message,
                        "Under load, USB device 2-1 disconnected: SSD.");
}

RIG_TEST(a_usb3_device_at_usb2_speed)
{
    healthy_pi5();
    fact(FACT_USB_SUPERSPEED, "1-1", "yes");
    set(ROLE_USB_SPEED, "1-1", 480);
    run_for(1);
    assert_advises("usb-slow-port", "No USB 3 port");
    set(ROLE_USB_SPEED, "usb2", 5000);
    run_for(1);
    assert_severity("usb-slow-port", SEVERITY_WARNING);
    fact(FACT_USB_SUPERSPEED, "1-1", "likely");
    assert_says("usb-slow-port", "looks like");
    fact(FACT_USB_KIND, "1-1", "powered-hub");
    assert_codes("");
}

RIG_TEST(usb_storage_matters_only_where_uas_is_offered)
{
    healthy_pi5();
    set(ROLE_USB_SPEED, "2-1", 5000);
    fact(FACT_USB_DRIVER, "2-1", "usb-storage");
    fact(FACT_USB_OFFERS_UAS, "2-1", "no");
    run_for(1);
    assert_codes("");
    fact(FACT_USB_OFFERS_UAS, "2-1", "yes");
    assert_severity("usb-no-uas", SEVERITY_WARNING);
    fact(FACT_USB_UAS_QUIRK, "2-1", "yes");
    assert_advises("usb-no-uas", "usb-storage.quirks");
    fact(FACT_USB_DRIVER, "2-1", "uas");
    assert_codes("");
}

RIG_TEST(a_link_is_judged_against_both_ends)
{
    static const struct {
        const char *kind;
        double ends[6];
        const char *codes, *words;
    } cases[] = {
        {"storage", {2, 1, 4, 4, 2, 1}, "pcie-port-limited", "Gen2 x1, limited by the port"},
        {"storage", {3, 1, 4, 4, 2, 1}, "pcie-port-limited", "Gen3 x1, limited by the port"},
        {"storage", {3, 1, 3, 1, 2, 1}, "", "Gen3 x1, full speed"},
        {"storage", {1, 1, 4, 4, 2, 1}, "pcie-degraded", "Gen1 x1, degraded from Gen2 x1"},
        {"storage", {4, 2, 4, 4, 4, 4}, "pcie-degraded", "Gen4 x2, degraded from Gen4 x4"},
        {"network", {1, 1, 1, 1, 4, 16}, "", "Gen1 x1, full speed"},
        {"storage", {2, 1, 4, 4, NAN, NAN}, "", "Gen2 x1"},
        {"storage", {NAN, NAN, 4, 4, 4, 4}, "", "link unknown"},
        {"onboard", {2, 4, 2, 4, 2, 4}, "", "Gen2 x4, full speed"},
        {"display", {1, 16, 4, 16, 4, 16}, "", "Gen1 x16, Gen4 x16 when busy"},
        {"display", {1, 8, 4, 16, 4, 16}, "", "Gen1 x8, Gen4 x16 when busy"},
        {"display", {4, 8, 4, 16, 4, 16}, "pcie-degraded", "Gen4 x8, degraded from Gen4 x16"},
    };
    healthy_pi5();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        pcie_device(SSD, cases[i].kind, cases[i].ends);
        run_for(1);
        assert_codes(cases[i].codes);
        assert_string_equal(describe_link(rig.model, SSD).text, cases[i].words);
    }
}

RIG_TEST(gen3_is_offered_only_on_a_pi5_that_lacks_it)
{
    healthy_pi5();
    pcie_device(SSD, "storage", (double[]){2, 1, 4, 4, 2, 1});
    run_for(1);
    assert_says("pcie-port-limited", "up to 500 MB/s");
    assert_advises("pcie-port-limited", "dtparam=pciex1_gen=3");
    assert_advises("pcie-port-limited", "uncertified");
    set(ROLE_PCIE_GEN, SSD, 3);
    run_for(1);
    assert_advises("pcie-port-limited", "The link is healthy. Gen 3 is on");
    set(ROLE_PCIE_ERRORS, SSD, 4);
    run_for(1);
    assert_advises("pcie-port-limited", "That limit is no fault. Gen 3 is on");
    set(ROLE_PCIE_ERRORS, SSD, 0);
    set(ROLE_PCIE_GEN, SSD, 2);
    fact(FACT_BOARD_SOC, NULL, "BCM2711");
    run_for(1);
    assert_null(strstr(finding_of("pcie-port-limited")->advice, "dtparam"));
}

RIG_TEST(the_functions_of_a_card_share_its_link)
{
    healthy_pi5();
    pcie_device("0000:01:00.0", "display", (double[]){1, 16, 4, 16, 4, 16});
    pcie_device("0000:01:00.1", "other", (double[]){1, 16, 4, 16, 4, 16});
    pcie_device("0000:02:00.0", "network", (double[]){2, 4, 3, 4, 3, 4});
    pcie_device("0000:02:00.1", "network", (double[]){2, 4, 3, 4, 3, 4});
    run_for(1);
    assert_codes("pcie-degraded");
    assert_says("pcie-degraded", "0000:02:00.0");
}

RIG_TEST(errors_count_at_either_end_and_missing_is_not_zero)
{
    healthy_pi5();
    pcie_device(SSD, "storage", (double[]){2, 1, 2, 1, 2, 1});
    run_for(1);
    assert_codes("");
    assert_string_equal(describe_link_errors(rig.model, SSD).text, "errors unknown");
    set(ROLE_PCIE_PORT_ERRORS, SSD, 12);
    run_for(1);
    assert_says("pcie-errors", "12 errors since boot: 12 at the port.");
    set(ROLE_PCIE_ERRORS, SSD, 1);
    set(ROLE_PCIE_UNCORRECTED, SSD, 1);
    run_for(1);
    assert_says("pcie-errors",
                "13 errors since boot: 1 at the device and 12 at the port, 1 of them not corrected.");
    assert_severity("pcie-errors", SEVERITY_CRITICAL);
}

RIG_TEST(a_drives_link_that_fell_and_recovered_is_not_called_healthy)
{
    static const double generations[] = {2, 3, 1, 3};
    healthy_pi5();
    for (size_t i = 0; i < COUNT_OF(generations); i++) {
        pcie_device("0000:02:00.0", "display", (double[]){4 - generations[i], 1, 3, 1, 3, 1});
        pcie_device(SSD, "storage", (double[]){generations[i], 1, 4, 4, 2, 1});
        run_for(1);
    }
    assert_codes("pcie-port-limited");
    event(EVENT_END, "", 0, "soaktop stopped");
    run_for(0);
    rig.scope = FINDINGS_FINAL;
    assert_says("pcie-degraded", "(0001:01:00.0) fell from Gen3 x1 to Gen1 x1 during this run.");
    assert_advises("pcie-degraded", "remove dtparam=pciex1_gen=3");
    assert_codes("pcie-degraded");
}

RIG_TEST(errors_outlive_a_device_that_fell_off_the_bus)
{
    healthy_pi5();
    pcie_device(SSD, "storage", (double[]){2, 1, 2, 1, 2, 1});
    set(ROLE_PCIE_ERRORS, SSD, 0);
    run_for(1);
    set(ROLE_PCIE_ERRORS, SSD, 7);
    run_for(1);
    fact(FACT_PCIE_NAME, SSD, "");
    assert_says("pcie-errors", "rose by 7");
}

RIG_TEST(errors_at_a_vacant_port_tell_of_a_lost_device)
{
    healthy_pi5();
    fact(FACT_PCIE_NAME, "0001:00:00.0", "Port");
    fact(FACT_PCIE_KIND, "0001:00:00.0", "bridge");
    set(ROLE_PCIE_PORT_ERRORS, "0001:00:00.0", 99);
    run_for(1);
    assert_says("pcie-errors", "99 at the port. No device answers on this port");
}

RIG_TEST(a_long_name_leaves_room_for_the_evidence)
{
    char name[TEXT_SIZE] = "x";
    while (strlen(name) < 400)
        text_append(name, sizeof name, "\xc3\xa9");
    healthy_pi5();
    pcie_device(SSD, "storage", (double[]){1, 1, 2, 1, 2, 1});
    fact(FACT_PCIE_NAME, SSD, name);
    run_for(1);
    struct finding found = *finding_of("pcie-degraded");
    assert_contains(found.message, "both ends can do Gen2 x1.");
    assert_string_equal(text_clean(found.message), finding_of("pcie-degraded")->message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(an_ssd_on_each_supply),
        rig_test(a_supply_with_no_offers_is_accused_only_by_undervoltage),
        rig_test(a_board_without_a_budget_is_never_over_it),
        rig_test(over_current_is_worse_when_it_is_new),
        rig_test(only_a_disconnect_under_load_counts),
        rig_test(a_usb3_device_at_usb2_speed),
        rig_test(usb_storage_matters_only_where_uas_is_offered),
        rig_test(a_link_is_judged_against_both_ends),
        rig_test(gen3_is_offered_only_on_a_pi5_that_lacks_it),
        rig_test(the_functions_of_a_card_share_its_link),
        rig_test(errors_count_at_either_end_and_missing_is_not_zero),
        rig_test(a_drives_link_that_fell_and_recovered_is_not_called_healthy),
        rig_test(errors_outlive_a_device_that_fell_off_the_bus),
        rig_test(errors_at_a_vacant_port_tell_of_a_lost_device),
        rig_test(a_long_name_leaves_room_for_the_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
