#include "rig.h"

#include "outputs/metrics.h"

static const char *metrics(void)
{
    static char text[1 << 16];
    struct buffer out = {0};
    run_for(1);
    metrics_add_all(&out, rig.model, &rig.summary);
    text_copy(text, sizeof text, out.data);
    buffer_free(&out);
    return text;
}

RIG_TEST(values_are_in_base_units)
{
    healthy_pi5();
    set(ROLE_CPU_LOAD, NULL, 12.3);
    set(ROLE_CPU_LOAD, "2", 7);
    set(ROLE_USB_DECLARED, "2-1", 896);
    set(ROLE_USB_SPEED, "2-1", 480);
    set(ROLE_DISK_READ, "sda", 104.9);
    set(ROLE_DISK_READ_IOPS, "sda", 800);
    set(ROLE_MEMORY_TOTAL, NULL, 8192);
    set(ROLE_THROTTLE_HEAT_COUNT, "package", 5);
    set(ROLE_TEMP, "a \"b\" \\", 41);
    const char *text = metrics();
    static const char *const lines[] = {
        "\nsoaktop_soc_temp_celsius 56\n",
        "\nsoaktop_soc_clock_hertz 2400000000\n",
        "\nsoaktop_cpu_load_all_ratio 0.123\n",
        "\nsoaktop_cpu_load_ratio{cpu=\"2\"} 0.07\n",
        "\nsoaktop_usb_declared_amperes{port=\"2-1\"} 0.896\n",
        "\nsoaktop_usb_speed_bytes_per_second{port=\"2-1\"} 60000000\n",
        "\nsoaktop_disk_read_bytes_per_second{disk=\"sda\"} 104900000\n",
        "\nsoaktop_disk_read_operations_per_second{disk=\"sda\"} 800\n",
        "\nsoaktop_memory_total_bytes 8589934592\n",
        "\n# TYPE soaktop_throttle_heat_total counter\n",
        "\nsoaktop_temp_celsius{sensor=\"a \\\"b\\\" \\\\\"} 41\n",
        "declare (declared).\n",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_contains(text, lines[i]);
}

RIG_TEST(a_dip_stays_in_its_counter)
{
    healthy_pi5();
    assert_contains(metrics(), "soaktop_throttle_events_total{cause=\"undervoltage\"} 0\n");
    pi_state(56, 1000, 0x50005);
    run_for(2);
    pi_state(56, 2400, 0x50000);
    const char *text = metrics();
    assert_contains(text, "soaktop_throttle_events_total{cause=\"undervoltage\"} 1\n");
    assert_contains(text, "soaktop_throttle_seconds_total{cause=\"undervoltage\"} 2\n");
    assert_contains(text, "soaktop_throttle_events_total{cause=\"heat\"} 0\n");
    assert_contains(text, "soaktop_findings{code=\"undervoltage-past\",severity=\"warning\"} 1\n");
}

RIG_TEST(unknown_is_left_out_and_never_zero)
{
    set(ROLE_SOC_TEMP, NULL, NAN);
    const char *text = metrics();
    assert_null(strstr(text, "soaktop_soc_temp_celsius"));
    assert_null(strstr(text, "soaktop_throttle_events_total"));
    assert_contains(text, "soaktop_throttle_readable{cause=\"heat\"} 0\n");
}

RIG_TEST(every_role_has_a_name_of_its_own_with_a_unit)
{
    for (enum role role = ROLE_OTHER + 1; role < ROLE_COUNT; role++) {
        struct stream alone;
        struct buffer out = {0};
        stream_init(&alone, (struct sink){0});
        stream_put(&alone, role, NULL, 1);
        metrics_add_series(&out, &alone.model);
        char bare[ID_SIZE];
        text_format(bare, sizeof bare, "\nsoaktop_%s%s 1\n", role_infos[role].metric,
                    role_infos[role].kind == KIND_COUNTER ? "_total" : "");
        for (char *dot = strchr(bare, '.'); dot; dot = strchr(dot, '.'))
            *dot = '_';
        if (role_infos[role].unit[0])
            assert_null(strstr(out.data, bare));
        buffer_free(&out);
        stream_free(&alone);
        set(role, NULL, 1);
    }
    const char *text = metrics();
    for (const char *type = strstr(text, "# TYPE "); type; type = strstr(type + 1, "# TYPE ")) {
        char start[ID_SIZE];
        text_copy(start, strlen("# TYPE ") + strcspn(type + strlen("# TYPE "), " ") + 2, type);
        assert_null(strstr(type + 1, start));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(values_are_in_base_units),
        rig_test(a_dip_stays_in_its_counter),
        rig_test(unknown_is_left_out_and_never_zero),
        rig_test(every_role_has_a_name_of_its_own_with_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
