#include "probe_rig.h"
#include "probes/devices/usb_device.h"

enum { PLAIN = 0, HUB = 1, POWERED = 2 };

static void plug(const char *port, unsigned id, const char *speed, int milliamps, int traits)
{
    static int address;
    char folder[64];
    text_format(folder, sizeof folder, "/sys/devices/%s", port);
    put(folder, "devnum", "%d", ++address);
    put(folder, "idVendor", "%04x", id >> 16);
    put(folder, "idProduct", "%04x", id & 0xffff);
    put(folder, "speed", "%s", speed);
    put(folder, "version", " 2.00");
    put(folder, "bMaxPower", "%dmA", milliamps);
    put(folder, "bDeviceClass", "%s", traits & HUB ? "09" : "00");
    put(folder, "bmAttributes", "%s", traits & POWERED ? "e0" : "80");
    put_link(USB_DEVICES, port, folder);
}

static void add_root_hub(void)
{
    plug("usb1", 0x1d6b0002, "480", 0, HUB | POWERED);
}

static void plug_disk(void)
{
    static const uint8_t bulk_only_and_uas[] = {9, 4, 0, 0, 2, 8, 6, 0x50, 0, 9, 4, 0, 1, 4, 8, 6, 0x62, 0};
    add_root_hub();
    plug("1-1", 0x152d0578, "480", 500, PLAIN);
    put_bytes("/sys/devices/1-1", "descriptors", bulk_only_and_uas, sizeof bulk_only_and_uas);
}

static void budgets_by_board(void **state)
{
    (void)state;
    const struct {
        const char *revision;
        int budget;
    } boards[] = {{"000e", 500}, {"a02082", 1200}, {"c03114", 1200}, {"c03130", 1200},
                  {"902120", 0}, {"b03140", 0},    {"d04170", 0}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        make_pi(boards[i].revision);
        start(&usb_probe);
        if (boards[i].budget)
            assert_value(ROLE_USB_BUDGET, NULL, boards[i].budget);
        else
            assert_unknown(ROLE_USB_BUDGET, NULL);
    }
    for (uint8_t high = 0; high <= 1; high++) {
        put_bytes("/proc/device-tree/chosen/power", "usb_max_current_enable", (uint8_t[]){0, 0, 0, high}, 4);
        start(&usb_probe);
        assert_value(ROLE_USB_BUDGET, NULL, high ? 1600 : 600);
    }
    assert_unknown(ROLE_USB_DECLARED, NULL);
    assert_fact(FACT_PROBE_PROBLEM, "usb", "no USB bus");
}

static void the_boards_hubs_are_not_powered_hubs(void **state)
{
    (void)state;
    make_pi("a020d3");
    add_root_hub();
    plug("1-1", 0x04242514, "480", 2, HUB | POWERED);
    plug("1-1.1", 0x04242514, "480", 2, HUB | POWERED);
    plug("1-1.1.1", 0x04247800, "480", 2, POWERED);
    plug("1-1.1.2", 0x11110001, "1.5", 100, PLAIN);
    plug("1-1.2", 0x04242514, "480", 4, HUB | POWERED); /* the same chip, in a hub on the desk */
    plug("1-1.2.1", 0x11110002, "480", 50, HUB);
    plug("1-1.2.1.10", 0x11110003, "480", 500, PLAIN);
    plug("1-1.3", 0x11110002, "480", 50, HUB);
    plug("1-1.3.1", 0x11110003, "12", 200, PLAIN);
    start(&usb_probe);
    assert_value(ROLE_USB_DECLARED, NULL, 100 + 4 + 50 + 200);
    assert_value(ROLE_USB_DECLARED_ON_HUBS, NULL, 50 + 500);
    assert_value(ROLE_USB_SPEED, "1-1.1.2", 1.5);
    assert_fact(FACT_USB_KIND, "usb1", "root-hub");
    assert_fact(FACT_USB_KIND, "1-1.1", "onboard-hub");
    assert_fact(FACT_USB_KIND, "1-1.1.1", "onboard");
    assert_fact(FACT_USB_KIND, "1-1.2", "powered-hub");
    assert_fact(FACT_USB_FED_BY, "1-1.2.1.10", "hub");
}

static void elsewhere_the_firmware_says_what_is_built_in(void **state)
{
    (void)state;
    add_root_hub();
    plug("1-1", 0x05e30610, "480", 100, HUB | POWERED);
    put("/sys/devices/1-1", "removable", "fixed");
    plug("1-1.1", 0x05e30610, "480", 100, HUB | POWERED);
    plug("1-1.1.4", 0x05e30610, "480", 100, HUB | POWERED);
    put("/sys/devices/1-1.1.4", "removable", "fixed"); /* the second chip of a big hub */
    start(&usb_probe);
    assert_fact(FACT_USB_KIND, "1-1", "onboard-hub");
    assert_fact(FACT_USB_KIND, "1-1.1.4", "powered-hub");
    assert_value(ROLE_USB_DECLARED, NULL, 100);
}

static void a_hub_is_known_by_its_place_or_the_device_tree(void **state)
{
    (void)state;
    add_root_hub();
    plug("1-1", 0x11112222, "480", 2, HUB | POWERED);
    plug("1-1.2", 0x11110001, "480", 500, PLAIN);
    make_pi("c03114");
    start(&usb_probe);
    assert_value(ROLE_USB_DECLARED, NULL, 500);
    make_pi("b03140"); /* a Compute Module, whose carrier may have any hub or none */
    start(&usb_probe);
    assert_value(ROLE_USB_DECLARED, NULL, 2);
    put_link("/sys/devices/1-1", "of_node", "/proc/device-tree");
    start(&usb_probe);
    assert_value(ROLE_USB_DECLARED, NULL, 500);
}

static void an_unconfigured_device_declares_nothing(void **state)
{
    (void)state;
    plug_disk();
    put_bytes("/sys/devices/1-1", "bMaxPower", "", 0);
    start(&usb_probe);
    assert_unknown(ROLE_USB_DECLARED, "1-1");
    assert_value(ROLE_USB_SPEED, "1-1", 480);
}

static void uas_on_offer_and_turned_off(void **state)
{
    (void)state;
    plug_disk();
    put_link("/sys/devices/1-1/1-1:1.0", "driver", "../../../bus/usb/drivers/usb-storage");
    put("/sys/module/usb_storage/parameters", "quirks", "152d:0577:u,152d:0578:t");
    start(&usb_probe);
    assert_fact(FACT_USB_KIND, "1-1", "storage");
    assert_fact(FACT_USB_DRIVER, "1-1", "usb-storage");
    assert_fact(FACT_USB_OFFERS_UAS, "1-1", "yes");
    assert_fact(FACT_USB_UAS_QUIRK, "1-1", "");
    put("/sys/module/usb_storage/parameters", "quirks", "1:2:,0x152D:0x0578:tu");
    start(&usb_probe);
    assert_fact(FACT_USB_UAS_QUIRK, "1-1", "yes");
}

static void broken_descriptors_are_not_followed(void **state)
{
    (void)state;
    plug_disk();
    const uint8_t broken[][9] = {
        {0, 4, 0, 0, 2, 8, 6, 0x62}, {200, 4, 0, 0, 2, 8, 6, 0x62}, {2, 4, 7, 5, 2, 8, 6, 0x62}};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        put_bytes("/sys/devices/1-1", "descriptors", broken[i], sizeof broken[i]);
        start(&usb_probe);
        assert_fact(FACT_USB_OFFERS_UAS, "1-1", "");
    }
}

static void usb_3_devices_on_a_usb_2_link(void **state)
{
    (void)state;
    const uint8_t bos[] = {5, 15, 22, 0, 2, 7, 16, 2, 0, 0, 0, 0, 10, 16, 3, 0, 14, 0, 1, 10, 255, 7};
    plug_disk();
    start(&usb_probe);
    assert_fact(FACT_USB_SUPERSPEED, "1-1", "");
    put("/sys/devices/1-1", "version", " 2.10");
    start(&usb_probe);
    assert_fact(FACT_USB_SUPERSPEED, "1-1", "likely");
    put_bytes("/sys/devices/1-1", "bos_descriptors", bos, 12);
    start(&usb_probe);
    assert_fact(FACT_USB_SUPERSPEED, "1-1", "");
    put_bytes("/sys/devices/1-1", "bos_descriptors", bos, sizeof bos);
    start(&usb_probe);
    assert_fact(FACT_USB_SUPERSPEED, "1-1", "yes");
    put("/sys/devices/1-1", "bDeviceClass", "09");
    start(&usb_probe);
    assert_fact(FACT_USB_SUPERSPEED, "1-1", "");
}

static void one_trip_of_a_shared_switch_counts_once(void **state)
{
    (void)state;
    add_root_hub();
    plug("1-1", 0x21093431, "480", 100, HUB | POWERED);
    start(&usb_probe);
    assert_unknown(ROLE_USB_OVER_CURRENT, NULL);
    put("/sys/devices/usb1/1-0:1.0/usb1-port1", "over_current_count", "1");
    put("/sys/devices/1-1/1-1:1.0/1-1-port2", "over_current_count", "1");
    start(&usb_probe);
    assert_value(ROLE_USB_OVER_CURRENT, NULL, 1);
    put("/sys/devices/1-1/1-1:1.0/1-1-port2", "over_current_count", "2");
    sample_after(100);
    assert_value(ROLE_USB_OVER_CURRENT, NULL, 2);
}

static void a_dropout_between_two_samples_is_seen(void **state)
{
    (void)state;
    add_root_hub();
    start(&usb_probe);
    assert_value(ROLE_USB_DECLARED, NULL, 0);
    plug("1-2", 0x11110001, "480", 500, PLAIN);
    sample_after(1000);
    plug("1-2", 0x11110001, "12", 100, PLAIN);
    sample_after(1000);
    assert_value(ROLE_USB_DECLARED, NULL, 100);
    take_away(USB_DEVICES, "1-2");
    sample_after(1000);
    assert_string_equal(rig.events, "+usb:1-2 -usb:1-2 +usb:1-2 -usb:1-2 ");
    assert_fact(FACT_USB_NAME, "1-2", "");
    assert_unknown(ROLE_USB_SPEED, "1-2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(budgets_by_board),
        rig_test(the_boards_hubs_are_not_powered_hubs),
        rig_test(elsewhere_the_firmware_says_what_is_built_in),
        rig_test(a_hub_is_known_by_its_place_or_the_device_tree),
        rig_test(an_unconfigured_device_declares_nothing),
        rig_test(uas_on_offer_and_turned_off),
        rig_test(broken_descriptors_are_not_followed),
        rig_test(usb_3_devices_on_a_usb_2_link),
        rig_test(one_trip_of_a_shared_switch_counts_once),
        rig_test(a_dropout_between_two_samples_is_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
