#include "devices/probe_rig.h"
#include "probes/pi_revision.h"

static void decodes_revision_codes(void **state)
{
    (void)state;
    static const struct {
        const char *code, *type, *soc;
        int ram_mb, stock_mhz;
        enum answer detects;
    } cases[] = {
        {"d04170", "5", "BCM2712", 8192, 2400, ANSWER_YES},
        {"e04171", "5", "BCM2712", 16384, 2400, ANSWER_YES},
        {"c03114", "4B", "BCM2711", 4096, 1800, ANSWER_YES},
        {"a03111", "4B", "BCM2711", 1024, 1500, ANSWER_YES},
        {"a020d3", "3B+", "BCM2837", 1024, 1400, ANSWER_YES},
        {"2a22042", "2B", "BCM2837", 1024, 900, ANSWER_YES},
        {"902120", "Zero 2 W", "BCM2837", 512, 1000, ANSWER_NO},
        {"9000c1", "Zero W", "BCM2835", 512, 1000, ANSWER_NO},
        {"0002", "B", "BCM2835", 256, 700, ANSWER_NO},
        {"100000e", "B", "BCM2835", 512, 700, ANSWER_NO},
        {"0010", "B+", "BCM2835", 512, 700, ANSWER_YES},
        {"f05ff0", "", "", 0, 0, ANSWER_UNKNOWN},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pi_model pi;
        make_pi(cases[i].code);
        assert_true(pi_identify(rig.root, &pi));
        assert_string_equal(pi.type, cases[i].type);
        assert_string_equal(pi.soc, cases[i].soc);
        assert_int_equal(pi.ram_mb, cases[i].ram_mb);
        assert_int_equal(pi.stock_mhz, cases[i].stock_mhz);
        assert_int_equal(pi.detects_undervoltage, cases[i].detects);
    }
}

static void falls_back_on_the_model_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"3 Model B", "3B"},
        {"3 Model B+", "3B+"},
        {"3 Model B Plus Rev 1.3", "3B+"},
        {"Model B Rev 2", "B"},
        {"400 Rev 1.0", "400"},
        {"500", "500"},
        {"5 Model B Rev 1.0", "5"},
        {"Zero 2 W Rev 1.0", "Zero 2 W"},
        {"Compute Module 4 Rev 1.1", "CM4"},
        {"Compute Module 6", ""},
        {"6 Model B", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct pi_model pi;
        put("/sys/firmware/devicetree/base", "model", "Raspberry Pi %s", cases[i][0]);
        assert_true(pi_identify(rig.root, &pi));
        assert_string_equal(pi.type, cases[i][1]);
    }
}

static void another_boards_revision_is_not_a_pis(void **state)
{
    (void)state;
    struct pi_model pi;
    put("/proc", "cpuinfo", "Hardware\t: ODROID-C2\nRevision\t: 000e");
    assert_false(pi_identify(rig.root, &pi));
    put("/proc", "cpuinfo", "Hardware\t: BCM2708\nRevision\t: 000e");
    assert_true(pi_identify(rig.root, &pi));
    put("/proc/device-tree", "model", "Radxa ROCK 5B");
    assert_false(pi_identify(rig.root, &pi));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(decodes_revision_codes),
        rig_test(falls_back_on_the_model_name),
        rig_test(another_boards_revision_is_not_a_pis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
