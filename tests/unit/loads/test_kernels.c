/* The arithmetic of the built-in loads. Under qemu-user this covers the ARM kernels too. */
#include "unit.h"

#include "loads/burn_kernels.h"
#include "loads/clock_meter.h"
#include "loads/crypto.h"
#include "loads/latency.h"
#include "loads/memory_pattern.h"

static void for_each_kernel(void (*check)(const struct burn_kernel *, struct burn_problem *))
{
    for (const struct burn_kernel *kernel = burn_kernels; kernel < burn_kernels + burn_kernel_count;
         kernel++) {
        if (kernel->usable && !kernel->usable())
            continue;
        print_message("%s\n", kernel->name);
        struct burn_problem problem;
        burn_pose(&problem, kernel, &(uint64_t){7});
        check(kernel, &problem);
    }
}

static double number_at(const struct burn_kernel *kernel, const union burn_values *values, int index)
{
    return kernel->fp32 ? values->fp32[index] : values->fp64[index];
}

static void check_answer(const struct burn_kernel *kernel, struct burn_problem *problem)
{
    assert_true(burn_solve(problem, kernel));
    /* Numbers that sat still, overflowed or vanished would draw less power, and hide errors. */
    for (int i = 0; i < kernel->ring * kernel->lanes; i++) {
        double answer = number_at(kernel, &problem->answer, i);
        assert_true(answer != number_at(kernel, &problem->start, i));
        assert_true(fabs(answer) > 1e-6 && fabs(answer) < 16);
    }
}

static void kernels_agree_with_scalar_arithmetic(void **state)
{
    (void)state;
    for_each_kernel(check_answer);
}

static void check_flips(const struct burn_kernel *kernel, struct burn_problem *problem)
{
    size_t size = kernel->fp32 ? sizeof(float) : sizeof(double);
    unsigned char *bytes = (unsigned char *)&problem->start;
    for (size_t i = 0; i < (size_t)kernel->ring * (size_t)kernel->lanes; i++) {
        size_t bit = 3 + i * 5 % (8 * size - 3); /* rounding can swallow the very lowest */
        bytes[i * size + bit / 8] ^= 1 << bit % 8;
        assert_false(burn_solve(problem, kernel));
        bytes[i * size + bit / 8] ^= 1 << bit % 8;
    }
}

static void a_flipped_bit_in_any_lane_is_caught(void **state)
{
    (void)state;
    for_each_kernel(check_flips);
}

static void the_clock_ignores_spoilt_timings_and_follows_a_real_fall(void **state)
{
    (void)state;
    struct clock_meter shared = {{2400, 35, 2400, 900, 2400, 1700, 2400, 12}, 8};
    struct clock_meter fallen = {{1500, 1500, 2400, 1500, 1500, 1500, 1500, 1500}, 8};
    assert_near(clock_meter_take(&shared), 2400, 0);
    assert_near(clock_meter_take(&fallen), 1500, 0);
    assert_true(isnan(clock_meter_take(&fallen)));
}

/* Works through rounds of one length, and counts the timings that fall due. */
static int timings_during(struct clock_meter *meter, double *now_s, int rounds, double round_s)
{
    int timings = 0;
    while (rounds--)
        timings += clock_meter_due(meter, *now_s += round_s);
    return timings;
}

static void no_timing_follows_straight_after_a_break(void **state)
{
    (void)state;
    struct clock_meter meter = {0};
    double now_s = 100;
    assert_near(timings_during(&meter, &now_s, 10000, 0.0001), 100, 2);
    assert_int_equal(timings_during(&meter, &now_s, 1, 0.02), 0);
    assert_int_equal(timings_during(&meter, &now_s, 8, 0.0001), 0);
    assert_int_equal(timings_during(&meter, &now_s, 8, 0.0001), 1);
    assert_near(timings_during(&meter, &now_s, 100, 0.006), 50, 2); /* a slower clock is no break */
}

static void a_memory_pattern_shows_any_change(void **state)
{
    (void)state;
    alignas(64) uint32_t words[64];
    struct memory_pattern pattern = {0xfffffff0, 0x9e3779b1};
    memory_fill(words, 4096, sizeof words, pattern);
    assert_true(memory_holds(words + 16, 4096 + 64, 128, pattern));
    assert_false(memory_holds(words, 8192, sizeof words, pattern)); /* right data at the wrong address */
    for (uint32_t i = 0; i < COUNT_OF(words); i++) {
        assert_int_equal(words[i], (uint32_t)(pattern.first + (1024 + i) * pattern.stride));
        words[i] ^= 1U << i % 32;
        assert_false(memory_holds(words, 4096, sizeof words, pattern));
        words[i] ^= 1U << i % 32;
    }
}

static void percentiles_are_within_two_percent(void **state)
{
    (void)state;
    static struct latencies latencies;
    assert_true(isnan(latencies_percentile_us(&latencies, 50)));
    for (uint64_t us = 1; us <= 10000; us++)
        latencies_add(&latencies, us * 1000);
    assert_near(latencies_percentile_us(&latencies, 50), 5000, 100);
    assert_near(latencies_percentile_us(&latencies, 99), 9900, 198);
    latencies_add(&latencies, 0);
    latencies_add(&latencies, UINT64_MAX);
    assert_near(latencies_percentile_us(&latencies, 0), 0, 0.001);
    assert_near(latencies_percentile_us(&latencies, 100) / 0x1p64 * 1000, 1, 0.02);
}

static void openssl_lines_give_the_sums_of_all_processes(void **state)
{
    (void)state;
    static const char *const lines[] = {"Forked child 0\n",
                                        "+DT:sha256:1:16\n",
                                        "Got: +H:16:8192 from 0\n",
                                        "Got: +F:25:sha256:10.00:30.00 from 0\n",
                                        "+F:25:sha256:21.50:6.1e+01\n",
                                        "+F2:0:512:1.0:2.0\n"};
    struct crypto_table table = {0};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        crypto_take_line(&table, lines[i]);
    assert_int_equal(table.size_count, 2);
    assert_int_equal(table.rate_count, 2);
    assert_near(table.block_bytes[1], 8192, 0);
    assert_near(table.bytes_per_s[0], 21.5, 0);
    assert_near(table.bytes_per_s[1], 61, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_agree_with_scalar_arithmetic),
        cmocka_unit_test(a_flipped_bit_in_any_lane_is_caught),
        cmocka_unit_test(the_clock_ignores_spoilt_timings_and_follows_a_real_fall),
        cmocka_unit_test(no_timing_follows_straight_after_a_break),
        cmocka_unit_test(a_memory_pattern_shows_any_change),
        cmocka_unit_test(percentiles_are_within_two_percent),
        cmocka_unit_test(openssl_lines_give_the_sums_of_all_processes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
