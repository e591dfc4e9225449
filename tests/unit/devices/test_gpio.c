/* The rules that need no chip. tests/vm checks the rest on real ones. */
#include "probe_rig.h"
#include "probes/devices/debounce.h"
#include "probes/devices/gpio_choice.h"
#include "probes/devices/gpio_pi_header.h"

#define TREE "/proc/device-tree"

/* "" if the line may be taken. */
static const char *refusal(const char *name)
{
    static struct error error;
    return gpio_check_name(rig.root, name, &error) < 0 ? error.text : "";
}

static void only_header_lines_of_a_pi(void **state)
{
    (void)state;
    assert_string_equal(refusal("42"), "");
    make_pi("d04170");
    assert_contains(refusal("0"), "EEPROM");
    assert_contains(refusal("GPIO1"), "EEPROM");
    assert_contains(refusal("28"), "not on the header");
    assert_contains(refusal("042"), "not on the header");
    assert_string_equal(refusal("27"), "");
    assert_string_equal(refusal("6"), "");

    make_pi("000e"); /* where line 6 resets the network chip */
    assert_contains(refusal("6"), "not on the header");
    assert_contains(refusal("21"), "not on the header");
    assert_string_equal(refusal("27"), "");
    make_pi("0002");
    assert_contains(refusal("27"), "not on the header");
    assert_string_equal(refusal("21"), "");
}

static void the_debug_socket_of_a_pi_5_is_not_the_header(void **state)
{
    (void)state;
    make_pi("d04170");
    put("/dev", "ttyAMA10", " ");
    put_link("/dev", "serial0", "ttyAMA10");
    put("/sys/class/tty/console", "active", "tty1 ttyAMA10");
    put(TREE "/aliases", "serial0", "/rp1/serial@30000");
    put(TREE "/rp1/serial@30000", "status", "disabled");
    assert_string_equal(refusal("14"), "");
    put("/dev", "ttyAMA0", " ");
    assert_contains(refusal("14"), "UART");
    assert_contains(refusal("GPIO15"), "UART");
    assert_string_equal(refusal("16"), "");
}

static void the_uart_of_bluetooth_is_not_the_header(void **state)
{
    (void)state;
    make_pi("c03114");
    put("/dev", "ttyAMA0", " ");
    put(TREE "/aliases", "serial0", "/soc/full");
    put(TREE "/aliases", "serial1", "/soc/mini");
    put(TREE "/soc/full/bluetooth", "name", "bluetooth");
    put(TREE "/soc/mini", "status", "disabled");
    assert_string_equal(refusal("15"), "");
    put(TREE "/soc/mini", "status", "okay");
    assert_contains(refusal("15"), "UART");
    put(TREE "/soc/mini", "status", "disabled");
    put(TREE "/soc/full/bluetooth", "status", "disabled");
    assert_contains(refusal("15"), "UART");
}

static void a_serial_console_is_sign_enough(void **state)
{
    (void)state;
    make_pi("a02082");
    put("/sys/class/tty/console", "active", "tty1 ttyS0");
    assert_contains(refusal("14"), "UART");
}

static void bus_pins_come_with_a_warning(void **state)
{
    (void)state;
    assert_contains(pi_header_warning(2), "I2C");
    assert_contains(pi_header_warning(7), "SPI");
    assert_contains(pi_header_warning(11), "SPI");
    assert_null(pi_header_warning(4));
    assert_null(pi_header_warning(12));
}

static void a_file_is_no_chip(void **state)
{
    (void)state;
    put("/dev", "gpiochip0", " ");
    start(&gpio_probe);
    assert_fact(FACT_PROBE_PROBLEM, "gpio", "no GPIO chips found");
}

/* Each character is the level for 5 ms. */
static int presses_in(const char *levels)
{
    struct debouncer button = {levels[0] == '-', levels[0] == '-', 0};
    int presses = 0;
    for (int i = 0; levels[i]; i++)
        presses += debounce_level(&button, levels[i] == '-', 5 * i);
    return presses;
}

static void bounces_and_glitches_are_no_presses(void **state)
{
    (void)state;
    assert_int_equal(presses_in("----_-_-__________-_-_------"), 1);
    assert_int_equal(presses_in("----_-----__-----___------"), 0);
    assert_int_equal(presses_in("----______-______--______"), 1);
    assert_int_equal(presses_in("----______------______"), 2);
    assert_int_equal(presses_in("____________------"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(only_header_lines_of_a_pi),
        rig_test(the_debug_socket_of_a_pi_5_is_not_the_header),
        rig_test(the_uart_of_bluetooth_is_not_the_header),
        rig_test(a_serial_console_is_sign_enough),
        cmocka_unit_test(bus_pins_come_with_a_warning),
        rig_test(a_file_is_no_chip),
        cmocka_unit_test(bounces_and_glitches_are_no_presses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
