#include "probe_rig.h"
#include "probes/devices/pci_identity.h"
#include "probes/devices/pcie_link.h"
#include "probes/devices/sysfs_path.h"
#include <string.h>

#define PORT "/sys/devices/pci0001:00/0001:00:00.0"
#define SSD "0001:01:00.0"
#define DEVICE PORT "/" SSD

enum { BRIDGE = 0x060400, NVME = 0x010802, DISPLAY = 0x030000, AUDIO = 0x040300, NETWORK = 0x020000 };

static void add_function(const char *folder, unsigned id, unsigned class_code, const char *speed, int lanes)
{
    put(folder, "vendor", "0x%04x", id >> 16);
    put(folder, "device", "0x%04x", id & 0xffff);
    put(folder, "class", "0x%06x", class_code);
    put(folder, "max_link_speed", "%s GT/s PCIe", speed);
    put(folder, "max_link_width", "%d", lanes);
    put(folder, "current_link_speed", "5.0 GT/s PCIe");
    put(folder, "current_link_width", "1");
    put_link(PCI_DEVICES, basename(folder), folder);
}

static void add_ssd(void)
{
    add_function(PORT, 0x14e42712, BRIDGE, "5.0", 1);
    add_function(DEVICE, 0x15b75017, NVME, "16.0", 4);
}

static void speeds_of_old_and_new_kernels(void **state)
{
    (void)state;
    assert_int_equal(pcie_generation("2.5 GT/s PCIe"), 1);
    assert_int_equal(pcie_generation("5 GT/s"), 2);
    assert_int_equal(pcie_generation("8.0 GT/s PCIe"), 3);
    assert_int_equal(pcie_generation("64.0 GT/s PCIe"), 6);
    assert_int_equal(pcie_generation("Unknown speed"), 0);
    assert_int_equal(pcie_generation(NULL), 0);
}

static void vendors_are_cut_short(void **state)
{
    (void)state;
    assert_string_equal(pci_short_vendor((char[]){"Acme Electronics Co Ltd"}), "Acme");
    assert_string_equal(pci_short_vendor((char[]){"Acme Micro Devices, Inc. [ACME]"}), "ACME");
    assert_string_equal(pci_short_vendor((char[]){"Acme Digital"}), "Acme Digital");
}

static void a_link_shows_both_ends_and_follows_changes(void **state)
{
    (void)state;
    add_ssd();
    put(DEVICE "/link", "l0s_aspm", "0");
    put(DEVICE "/link", "l1_aspm", "1");
    put("/sys/module/pcie_aspm/parameters", "policy", "default performance [powersave] powersupersave");
    start(&pcie_probe);
    assert_value(ROLE_PCIE_GEN, SSD, 2);
    assert_value(ROLE_PCIE_WIDTH, SSD, 1);
    assert_unknown(ROLE_PCIE_GEN, "0001:00:00.0");
    assert_fact(FACT_PCIE_MAX_GEN, SSD, "4");
    assert_fact(FACT_PCIE_PORT_MAX_GEN, SSD, "2");
    assert_fact(FACT_PCIE_PORT_MAX_WIDTH, SSD, "1");
    assert_fact(FACT_PCIE_PORT, SSD, "0001:00:00.0");
    assert_fact(FACT_PCIE_KIND, SSD, "storage");
    assert_fact(FACT_PCIE_ASPM, SSD, "L1");
    assert_fact(FACT_PCIE_ASPM_POLICY, NULL, "powersave");

    put(DEVICE, "current_link_speed", "2.5 GT/s PCIe");
    sample_after(2000);
    assert_value(ROLE_PCIE_GEN, SSD, 1);
    put(DEVICE, "current_link_width", "63"); /* what a dead device answers */
    sample_after(2000);
    assert_unknown(ROLE_PCIE_GEN, SSD);
    assert_unknown(ROLE_PCIE_WIDTH, SSD);
}

static void errors_add_up_and_missing_is_not_zero(void **state)
{
    (void)state;
    add_ssd();
    put(PORT, "aer_dev_correctable", "Receiver Error 2\nBad TLP 10\nTOTAL_ERR_COR 12");
    put(PORT, "aer_dev_fatal", "TOTAL_ERR_FATAL 1");
    start(&pcie_probe);
    assert_value(ROLE_PCIE_PORT_ERRORS, SSD, 13);
    assert_value(ROLE_PCIE_UNCORRECTED, SSD, 1);
    assert_unknown(ROLE_PCIE_ERRORS, SSD);
    put(PORT, "aer_dev_correctable", "Receiver");
    sample_after(2000);
    assert_unknown(ROLE_PCIE_PORT_ERRORS, SSD);
}

static void a_port_keeps_the_errors_of_a_device_that_dropped_off(void **state)
{
    (void)state;
    add_ssd();
    put(PORT, "aer_dev_correctable", "TOTAL_ERR_COR 99");
    start(&pcie_probe);
    assert_unknown(ROLE_PCIE_PORT_ERRORS, "0001:00:00.0");
    take_away(PCI_DEVICES, SSD);
    sample_after(2000);
    assert_value(ROLE_PCIE_PORT_ERRORS, "0001:00:00.0", 99);
    assert_unknown(ROLE_PCIE_GEN, "0001:00:00.0");
}

static void a_sleeping_device_is_left_asleep(void **state)
{
    (void)state;
    add_ssd();
    put(DEVICE "/power", "control", "auto");
    put(DEVICE "/power", "runtime_status", "suspended");
    start(&pcie_probe);
    assert_unknown(ROLE_PCIE_GEN, SSD);
    put(DEVICE "/power", "runtime_status", "active");
    sample_after(2000);
    assert_value(ROLE_PCIE_GEN, SSD, 2);
}

static void each_link_through_a_switch_shows_once(void **state)
{
    (void)state;
    add_function(PORT, 0x14e42712, BRIDGE, "5.0", 1);
    add_function(DEVICE, 0x1b211182, BRIDGE, "5.0", 1);
    add_function(DEVICE "/0001:02:03.0", 0x1b211182, BRIDGE, "5.0", 1);
    add_function(DEVICE "/0001:02:03.0/0001:03:00.0", 0x1002aaaa, DISPLAY, "16.0", 8);
    add_function(DEVICE "/0001:02:03.0/0001:03:00.1", 0x1002bbbb, AUDIO, "16.0", 8);
    start(&pcie_probe);
    char links[64] = "";
    for_each_series (series, &rig.stream.model, ROLE_PCIE_GEN)
        text_append(links, sizeof links, "%s ", series->instance);
    assert_string_equal(links, "0001:01:00.0 0001:03:00.0 ");
    assert_fact(FACT_PCIE_KIND, SSD, "bridge");

    add_function(DEVICE, 0x10021478, BRIDGE, "16.0", 8);
    start(&pcie_probe);
    assert_fact(FACT_PCIE_KIND, SSD, "display");
}

static void rp1_is_no_network_card(void **state)
{
    (void)state;
    add_function(DEVICE, 0x1de40001, NETWORK, "5.0", 4);
    start(&pcie_probe);
    assert_fact(FACT_PCIE_KIND, SSD, "onboard");
    assert_contains(fact(FACT_PCIE_NAME, SSD), "RP1");
}

static void a_broken_device_costs_only_itself(void **state)
{
    (void)state;
    add_ssd();
    take_away(PORT, "vendor");
    put(PCI_DEVICES, "not-an-address", "1");
    put_link(PCI_DEVICES, "0000:00:00.0", "/nowhere");
    start(&pcie_probe);
    assert_value(ROLE_PCIE_GEN, SSD, 2);
    assert_fact(FACT_PCIE_NAME, "0001:00:00.0", "");
}

static void devices_come_and_go(void **state)
{
    (void)state;
    start(&pcie_probe);
    assert_fact(FACT_PROBE_PROBLEM, "pcie", "no PCI bus");
    add_ssd();
    start(&pcie_probe);
    take_away(PCI_DEVICES, SSD);
    sample_after(2000);
    assert_fact(FACT_PCIE_MAX_GEN, SSD, "");
    assert_unknown(ROLE_PCIE_GEN, SSD);
    add_function(DEVICE, 0x144da808, NVME, "8.0", 4);
    sample_after(2000);
    assert_fact(FACT_PCIE_MAX_GEN, SSD, "3");
    assert_string_equal(rig.events, "-pcie:" SSD " +pcie:" SSD " ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speeds_of_old_and_new_kernels),
        cmocka_unit_test(vendors_are_cut_short),
        rig_test(a_link_shows_both_ends_and_follows_changes),
        rig_test(errors_add_up_and_missing_is_not_zero),
        rig_test(a_port_keeps_the_errors_of_a_device_that_dropped_off),
        rig_test(a_sleeping_device_is_left_asleep),
        rig_test(each_link_through_a_switch_shows_once),
        rig_test(rp1_is_no_network_card),
        rig_test(a_broken_device_costs_only_itself),
        rig_test(devices_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
