#include "stage.h"

#include "ui/burst.h"

static struct burst burst;

static enum burst_kind kind_at(struct stage *stage, const char *bytes, int64_t now_ms)
{
    burst.count = 0;
    for (; *bytes; bytes++)
        burst_add(&burst, (unsigned char)*bytes, now_ms);
    return burst_judge(&burst, &stage->scene, now_ms);
}

static enum burst_kind kind_of(struct stage *stage, const char *bytes)
{
    burst = (struct burst){0};
    return kind_at(stage, bytes, 0);
}

static void words_are_text(void **state)
{
    static const char *const pastes[] = {"yes\r",  "stress",      "sync\r",        "ls",          "ps\r",
                                         "TODO\r", "sudo reboot", "nano a\rls -s", "b 1 2 3 4 5", "día"};
    for (size_t i = 0; i < COUNT_OF(pastes); i++)
        assert_int_equal(kind_of(*state, pastes[i]), BURST_TEXT);
}

static void a_few_keys_are_keys(void **state)
{
    static const char *const scripts[] = {
        "y",     "x", "é", "yq", "y\n", "rb3", "y+++++++++++", "T\r", "p/sshd\r", "?\033y", "nyes, by me\ry",
        "\033yq"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_int_equal(kind_of(*state, scripts[i]), BURST_KEYS);
}

static void esc_with_a_letter_is_alt(void **state)
{
    assert_int_equal(kind_of(*state, "\033y"), BURST_ALT);
    assert_int_equal(kind_of(*state, "\033b\033b"), BURST_ALT);
}

static void a_line_being_typed_takes_anything_up_to_its_end(void **state)
{
    struct stage *stage = *state;
    stage->scene.noting = true;
    assert_int_equal(kind_of(stage, "sudo yes\r"), BURST_KEYS);
    assert_int_equal(kind_of(stage, "lid\ryanked"), BURST_TEXT);
}

static void the_tail_of_a_paste_is_text_too(void **state)
{
    assert_int_equal(kind_of(*state, "apt install -"), BURST_TEXT);
    assert_int_equal(kind_at(*state, "y", 100), BURST_TEXT);
    assert_int_equal(kind_at(*state, "q", 200), BURST_KEYS);
    assert_int_equal(kind_at(*state, "y", 2000), BURST_KEYS);
}

static void a_held_key_is_not_kept_waiting_for_ever(void **state)
{
    (void)state;
    burst = (struct burst){0};
    for (int64_t now_ms = 0; now_ms < 1000; now_ms += 10)
        burst_add(&burst, '.', now_ms);
    assert_in_range(burst.due_ms, BURST_GAP_MS, 200);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(words_are_text),
        stage_test(a_few_keys_are_keys),
        stage_test(esc_with_a_letter_is_alt),
        stage_test(a_line_being_typed_takes_anything_up_to_its_end),
        stage_test(the_tail_of_a_paste_is_text_too),
        cmocka_unit_test(a_held_key_is_not_kept_waiting_for_ever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
