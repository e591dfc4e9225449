#include "unit.h"

#include "ui/pacer.h"

static struct pacer line_of(int baud, bool serial_port, bool plain_terminal)
{
    struct pacer pacer = {0};
    pacer_set_line(&pacer, baud, serial_port, plain_terminal, 80 * 24);
    return pacer;
}

/* Offers a frame every 10 ms for a minute, and returns the bytes a second that were let through. */
static double routine_bytes_a_second(struct pacer *pacer, size_t frame_bytes)
{
    size_t total = 0;
    for (int64_t end_ms = pacer->now_ms + 60000; pacer->now_ms < end_ms;) {
        pacer_advance(pacer, pacer->now_ms + 10);
        if (!pacer_wait_ms(pacer) && !pacer_rest_ms(pacer)) {
            pacer_sent(pacer, frame_bytes, false);
            total += frame_bytes;
        }
    }
    return (double)total / 60;
}

static void routine_frames_take_under_half_of_a_slow_line(void **state)
{
    (void)state;
    struct pacer serial = line_of(9600, true, false), login = line_of(38400, false, true);
    assert_near(routine_bytes_a_second(&serial, 300), 430, 50);
    assert_near(routine_bytes_a_second(&login, 1500), 430, 50);
}

static void a_slow_line_gets_small_slices_and_time_to_carry_them(void **state)
{
    (void)state;
    struct pacer pacer = line_of(9600, true, true);
    assert_in_range(pacer_slice(&pacer), 50, 200);
    pacer_sent(&pacer, 960, false);
    assert_in_range(pacer_wait_ms(&pacer), 900, 1000);
    pacer_advance(&pacer, 1000);
    assert_int_equal(pacer_wait_ms(&pacer), 0);
}

static void a_modern_terminal_that_claims_9600_baud_is_not_believed(void **state)
{
    (void)state;
    struct pacer pacer = line_of(9600, false, false);
    assert_int_equal(pacer_slice(&pacer), PACER_NO_LIMIT);
    assert_near(routine_bytes_a_second(&pacer, 1000), 100000, 1);
}

static void push_back(struct pacer *pacer, size_t bytes, int ms)
{
    pacer_sent(pacer, bytes, true);
    pacer_advance(pacer, pacer->now_ms + ms);
    pacer_sent(pacer, 100, false);
}

static void one_stall_is_no_sign_of_a_slow_line(void **state)
{
    (void)state;
    struct pacer pacer = line_of(38400, false, false);
    push_back(&pacer, 8000, 5000);
    push_back(&pacer, 8000, 50);
    assert_near(routine_bytes_a_second(&pacer, 1000), 100000, 1);
}

static void a_line_that_keeps_pushing_back_is_spared_until_it_recovers(void **state)
{
    (void)state;
    struct pacer pacer = line_of(38400, false, false);
    push_back(&pacer, 8000, 4000);
    push_back(&pacer, 3900, 4000);
    assert_true(routine_bytes_a_second(&pacer, 1000) < 1000);
    for (int minute = 0; minute < 7; minute++)
        routine_bytes_a_second(&pacer, 1000);
    assert_near(routine_bytes_a_second(&pacer, 1000), 100000, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routine_frames_take_under_half_of_a_slow_line),
        cmocka_unit_test(a_slow_line_gets_small_slices_and_time_to_carry_them),
        cmocka_unit_test(a_modern_terminal_that_claims_9600_baud_is_not_believed),
        cmocka_unit_test(one_stall_is_no_sign_of_a_slow_line),
        cmocka_unit_test(a_line_that_keeps_pushing_back_is_spared_until_it_recovers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
