/* Numbers, flags, dates and headings, one cell at a time. */
#include "unit.h"

#include <time.h>

#include "base/text.h"
#include "importers/cell.h"
#include "importers/heading.h"
#include "importers/stamp.h"

static void numbers_are_read_in_any_notation(void **state)
{
    (void)state;
    static const struct {
        const char *cell;
        double number;
        const char *unit;
        bool mark_may_group;
    } cases[] = {{"54", 54},
                 {"-3,5", -3.5},
                 {".5", 0.5},
                 {"0.125", 0.125},
                 {"1,500", 1.5, NULL, true},
                 {"1234,500", 1234.5},
                 {"1,500,000", 1500000},
                 {"1.500,25", 1500.25},
                 {"1 500 MHz", 1500, "MHz"},
                 {"1'500.5", 1500.5},
                 {"1.500E+09", 1.5e9},
                 {"temp=54.0'C", 54, "C"},
                 {"Temp: 130 °F", 130, "F"},
                 {"frequency(48)=600117184", 600117184},
                 {"99%", 99, "%"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct reading reading;
        assert_true(cell_number(cases[i].cell, &reading));
        assert_near(reading.number, cases[i].number, 1e-9);
        assert_true(cases[i].unit ? unit_is(reading.unit, cases[i].unit) : !reading.unit);
        assert_int_equal(reading.mark_may_group, cases[i].mark_may_group);
    }
}

static void what_is_no_number_is_not_half_read(void **state)
{
    (void)state;
    static const char *const cells[] = {"",          "-",       "inf",   "5 2",  "1.2.3",   "1,23,456",
                                        "54 apples", "0x50005", "12:30", "1e99", "about 54"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        struct reading reading;
        assert_false(cell_number(cells[i], &reading));
    }
}

static void every_pi_word_is_the_same_in_every_base(void **state)
{
    (void)state;
    static const char *const formats[] = {"%u", "%x", "0x%X", "throttled=0x%x"};
    for (unsigned bits = 0; bits < 256; bits++) {
        unsigned word = (bits >> 4) << 16 | (bits & 0xf), read;
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            char cell[32];
            assert_true(cell_pi_flags(text_format(cell, sizeof cell, formats[i], word), &read));
            assert_int_equal(read, word);
        }
    }
    unsigned read;
    assert_false(cell_pi_flags("85", &read));
    assert_false(cell_pi_flags("0x", &read));
}

static void a_clocks_size_gives_its_unit(void **state)
{
    (void)state;
    static const double clocks[] = {0.6, 600, 600000, 600000000};
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        assert_near(cell_clock_mhz(clocks[i]), 600, 1e-9);
    assert_true(isnan(cell_clock_mhz(0)) && isnan(cell_clock_mhz(-600)) && isnan(cell_clock_mhz(1e11)));
}

static void dates_agree_with_the_c_library(void **state)
{
    (void)state;
    static const char *const formats[] = {"%Y-%m-%dT%H:%M:%S", "%a %b %e %H:%M:%S UTC %Y",
                                          "%d.%m.%Y %I:%M:%S %p", "%A, %d %B %Y %T", "%Y%m%d-%H%M%S"};
    for (time_t when = 0; when < INT32_MAX - 1000003; when += 1000003) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            char text[64];
            struct tm parts;
            struct stamp stamp;
            strftime(text, sizeof text, formats[i], gmtime_r(&when, &parts));
            assert_true(stamp_parse(text, &stamp) && stamp.orders & 1U << ORDER_DMY);
            assert_int_equal(stamp.days[ORDER_DMY] * 86400 + stamp.clock_ms / 1000, when);
        }
    }
}

static void what_is_no_date_is_refused(void **state)
{
    (void)state;
    static const char *const cells[] = {
        "",           "54.5",     "1,500,000",   "1711763493", "2023-02-29 10:00:00",
        "13/13/2024", "10:61:00", "10:00:00 54", "Total"};
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        struct stamp stamp;
        assert_false(stamp_parse(cells[i], &stamp));
    }
}

static void headings_name_a_quantity_and_a_unit(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        enum quantity quantity;
        const char *unit;
    } cases[] = {{"Timestamp", QUANTITY_TIME},       {"elapsedMs", QUANTITY_TIME, "ms"},
                 {"Time (hh:mm:ss)", QUANTITY_TIME}, {"t [min]", QUANTITY_TIME, "min"},
                 {"T (°C)", QUANTITY_TEMP, "C"},     {"cpu_temp_f", QUANTITY_TEMP, "F"},
                 {"Température", QUANTITY_TEMP},     {"CPU_Freq_kHz", QUANTITY_CLOCK, "kHz"},
                 {"ArmMHz", QUANTITY_CLOCK, "MHz"},  {"CPU%", QUANTITY_LOAD, "%"},
                 {"%idle", QUANTITY_LOAD, "% idle"}, {"Thermal throttling", QUANTITY_FLAGS},
                 {"power_mW", QUANTITY_POWER, "mW"}, {"download", QUANTITY_NONE},
                 {"Humidity (%)", QUANTITY_NONE}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct heading heading = heading_read(cases[i].name);
        assert_string_equal(heading.quantity == cases[i].quantity ? "" : cases[i].name, "");
        assert_string_equal(heading.unit ? heading.unit->name : "", cases[i].unit ? cases[i].unit : "");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_in_any_notation),
        cmocka_unit_test(what_is_no_number_is_not_half_read),
        cmocka_unit_test(every_pi_word_is_the_same_in_every_base),
        cmocka_unit_test(a_clocks_size_gives_its_unit),
        cmocka_unit_test(dates_agree_with_the_c_library),
        cmocka_unit_test(what_is_no_date_is_refused),
        cmocka_unit_test(headings_name_a_quantity_and_a_unit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
