#include "unit.h"

#include "replay/transport.h"

/* A run of ten samples a second apart, then one an hour later. Events come with samples 3 and 7. */
enum { SAMPLES = 11, HOUR_MS = 3600000 };

static struct record sample_after(int64_t played)
{
    return (struct record){RECORD_SAMPLE, .sample = {played < SAMPLES - 1 ? played * 1000 : HOUR_MS}};
}

static void play_next(struct transport *transport, double wall_ms)
{
    struct record next = sample_after(transport->samples);
    transport_played(transport, &next, wall_ms);
    if (transport->samples == 3 || transport->samples == 7)
        transport_saw_event(transport,
                            &(struct event){next.sample.t_ms, EVENT_THROTTLE_BEGIN, "", 0, "heat"});
}

static void finish_seek(struct transport *transport)
{
    if (transport->must_rewind)
        transport_rewound(transport);
    while (transport->seeking) {
        struct record next = sample_after(transport->samples);
        if (transport->samples == SAMPLES)
            transport_ran_out(transport, false, 0);
        else if (transport_seeks_past(transport, &next, 0))
            play_next(transport, 0);
    }
}

static struct transport started(double speed)
{
    struct transport transport = transport_new(speed, false);
    finish_seek(&transport);
    return transport;
}

/* Returns the number of samples played once the control has had its effect. */
static int64_t press(struct transport *transport, enum control_kind kind, int64_t amount)
{
    transport_take(transport, &(struct control){kind, amount}, 0);
    finish_seek(transport);
    return transport->samples;
}

static double next_due_ms(const struct transport *transport, double now_ms)
{
    struct record next = sample_after(transport->samples);
    return transport_due_ms(transport, &next, now_ms);
}

static void samples_are_due_at_their_time_over_the_speed(void **state)
{
    (void)state;
    struct transport transport = started(4);
    assert_int_equal(transport.samples, 1);
    assert_near(next_due_ms(&transport, 0), 250, 0);
    play_next(&transport, 250);
    assert_near(next_due_ms(&transport, 270), 500, 0); /* being late once does not add up */
    assert_near(next_due_ms(&transport, 9000), 9000, 0);
    press(&transport, CONTROL_PAUSE, 0);
    assert_true(isinf(next_due_ms(&transport, 1e9)));
}

static void a_silence_is_not_waited_out(void **state)
{
    (void)state;
    struct transport transport = started(1);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, 9000), 10);
    assert_near(next_due_ms(&transport, 0), 1000, 0);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, 10000), SAMPLES);
}

static double wait_between_samples_ms(int64_t interval_ms, double speed)
{
    struct transport transport = transport_new(speed, false);
    struct record record = {RECORD_SAMPLE};
    transport_played(&transport, &record, 0);
    record.sample.t_ms = interval_ms;
    return transport_due_ms(&transport, &record, 0);
}

static void a_higher_speed_never_waits_longer(void **state)
{
    (void)state;
    assert_near(wait_between_samples_ms(2000, 0.125), 16000, 0);
    assert_near(wait_between_samples_ms(30000, 0.5), 2000, 0);
    assert_near(wait_between_samples_ms(30000, 1), 1000, 0);
    assert_near(wait_between_samples_ms(30000, 4), 1000, 0);
    assert_near(wait_between_samples_ms(30000, 60), 500, 0);
}

static void speeds_go_in_powers_of_two(void **state)
{
    (void)state;
    struct transport transport = started(10);
    press(&transport, CONTROL_SPEED, 1);
    assert_near(transport.speed, 16, 0);
    for (int i = 0; i < 20; i++)
        press(&transport, CONTROL_SPEED, -1);
    assert_near(transport.speed, 0.125, 0);
    transport = started(INFINITY);
    assert_near(next_due_ms(&transport, 0), 0, 0);
    press(&transport, CONTROL_SPEED, -1);
    assert_near(transport.speed, 4096, 0);
}

static void steps_and_seeks_stop_at_the_ends(void **state)
{
    (void)state;
    struct transport transport = started(1);
    assert_int_equal(press(&transport, CONTROL_STEP, -1), 1);
    assert_true(transport.paused);
    assert_int_equal(press(&transport, CONTROL_STEP, 1), 2);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, 5000), 7);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, -2000), 5);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, INT64_MAX), SAMPLES);
    assert_int_equal(press(&transport, CONTROL_STEP, 1), SAMPLES);
    assert_int_equal(press(&transport, CONTROL_STEP, -1), SAMPLES - 1);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, INT64_MIN), 1);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, 2000), 3);
}

static void seeks_add_up_while_one_is_under_way(void **state)
{
    (void)state;
    struct transport transport = started(1);
    struct control back = {CONTROL_SEEK_BY, -2000};
    press(&transport, CONTROL_SEEK_BY, 9000);
    transport_take(&transport, &back, 0);
    assert_true(transport_can_take(&transport, &back));
    assert_false(transport_can_take(&transport, &(struct control){CONTROL_STEP, 1}));
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, -2000), 6);

    transport_take(&transport, &(struct control){CONTROL_SEEK_BY, MAX_TIME_MS}, 0);
    assert_false(transport_can_take(&transport, &back)); /* the end is not known yet */
}

static void events_are_found_both_ways(void **state)
{
    (void)state;
    struct transport transport = started(1);
    press(&transport, CONTROL_PAUSE, 0);
    assert_int_equal(press(&transport, CONTROL_EVENT, 1), 3);
    assert_int_equal(press(&transport, CONTROL_EVENT, 1), 7);
    assert_int_equal(press(&transport, CONTROL_EVENT, 1), SAMPLES);
    assert_int_equal(press(&transport, CONTROL_EVENT, -1), 7);
    assert_int_equal(press(&transport, CONTROL_EVENT, -1), 3);
    assert_int_equal(press(&transport, CONTROL_EVENT, -1), 1);

    /* While playing, the event just passed does not hold the key for ever. */
    press(&transport, CONTROL_PAUSE, 0);
    assert_int_equal(press(&transport, CONTROL_SEEK_BY, 7000), 8);
    assert_int_equal(press(&transport, CONTROL_EVENT, -1), 3);
}

static void the_live_end_of_a_pipe_has_no_delay(void **state)
{
    (void)state;
    struct transport transport = started(1);
    transport_ran_out(&transport, true, 50);
    assert_near(next_due_ms(&transport, 60), 60, 0);
    press(&transport, CONTROL_PAUSE, 0);
    transport_ran_out(&transport, true, 70);
    assert_true(isinf(next_due_ms(&transport, 80)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_are_due_at_their_time_over_the_speed),
        cmocka_unit_test(a_silence_is_not_waited_out),
        cmocka_unit_test(a_higher_speed_never_waits_longer),
        cmocka_unit_test(speeds_go_in_powers_of_two),
        cmocka_unit_test(steps_and_seeks_stop_at_the_ends),
        cmocka_unit_test(seeks_add_up_while_one_is_under_way),
        cmocka_unit_test(events_are_found_both_ways),
        cmocka_unit_test(the_live_end_of_a_pipe_has_no_delay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
