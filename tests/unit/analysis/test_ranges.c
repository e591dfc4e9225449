#include "unit.h"

#include "analysis/ranges.h"

static void take(struct ranges *ranges, int64_t t_ms, value_t tenths, bool extra)
{
    struct series series = {.id = "gizmo.level", .decimals = 1};
    ranges_take(ranges,
                &(struct model){.t_ms = t_ms, .series = &series, .values = &tenths, .series_count = 1},
                extra);
}

static void extremes_keep_the_time_at_which_they_were_first_reached(void **state)
{
    (void)state;
    struct ranges ranges = {0};
    const value_t values[] = {10, -25, 40, VALUE_STALE, 40, -25};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        take(&ranges, (int64_t)i * 1000, values[i], false);

    struct series_range range = ranges_of(&ranges, 0);
    assert_near(range.min, -2.5, 0);
    assert_near(range.mean, 0.8, 1e-9);
    assert_near(range.max, 4, 0);
    assert_int_equal(range.min_ms, 1000);
    assert_int_equal(range.max_ms, 2000);
    assert_int_equal(range.readings, 5);
    ranges_free(&ranges);
}

static void what_was_never_read_is_unknown(void **state)
{
    (void)state;
    struct ranges ranges = {0};
    take(&ranges, 0, VALUE_DENIED, false);
    for (int index = -1; index <= 1; index++) {
        struct series_range range = ranges_of(&ranges, index);
        assert_true(isnan(range.min) && isnan(range.mean) && isnan(range.max));
        assert_true(range.min_ms == TIME_UNKNOWN && range.max_ms == TIME_UNKNOWN);
    }
    ranges_free(&ranges);
}

static void extra_samples_give_a_mean_only_where_there_is_no_other(void **state)
{
    (void)state;
    struct ranges ranges = {0};
    take(&ranges, 500, 900, true);
    assert_near(ranges_of(&ranges, 0).mean, 90, 0);
    take(&ranges, 1000, 100, false);
    assert_near(ranges_of(&ranges, 0).mean, 10, 0);
    assert_near(ranges_of(&ranges, 0).max, 90, 0);
    ranges_free(&ranges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extremes_keep_the_time_at_which_they_were_first_reached),
        cmocka_unit_test(what_was_never_read_is_unknown),
        cmocka_unit_test(extra_samples_give_a_mean_only_where_there_is_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
