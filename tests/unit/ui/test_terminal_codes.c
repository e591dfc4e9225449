/* The bytes that come from a terminal, and those that go to it. */
#include "unit.h"

#include "ui/glyphs.h"
#include "ui/keys.h"
#include "ui/old_codes.h"

static struct key_decoder decoder;

/* `expected` ends with PRESS_NOTHING. */
static void check_keys(const char *bytes, const int *expected)
{
    for (; *bytes; bytes++) {
        int keys[2], count = keys_decode(&decoder, (unsigned char)*bytes, keys);
        for (int i = 0; i < count; i++)
            assert_int_equal(keys[i], *expected++);
    }
    assert_int_equal(*expected, PRESS_NOTHING);
}

#define assert_keys(bytes, ...) check_keys(bytes, (int[]){__VA_ARGS__, PRESS_NOTHING})

static void each_terminals_cursor_keys_are_known(void **state)
{
    (void)state;
    assert_keys("\033[A\033OB\033[1;5C\033[D", PRESS_UP, PRESS_DOWN, PRESS_FAR_RIGHT, PRESS_LEFT);
    assert_keys("\033OP\033[11~\033[[B\033[21~", PRESS_F1, PRESS_F1, PRESS_F2, PRESS_F10);
    assert_keys("\033[1~\033[7~\033OH\033[6~", PRESS_HOME, PRESS_HOME, PRESS_HOME, PRESS_PAGE_DOWN);
}

static void other_sequences_press_no_key(void **state)
{
    (void)state;
    assert_keys("\033Os\033[17~\033[[C\033[<2;10;10m\033[99999999999999999999~\033[?62;1;2cq", 'q');
}

static void a_size_report_leaves_the_keys_around_it(void **state)
{
    (void)state;
    assert_keys("y\033[50;132Rr", 'y', PRESS_POSITION, 'r');
    assert_int_equal(decoder.numbers[0], 50);
    assert_int_equal(decoder.numbers[1], 132);
}

static void escape_is_a_key_too_and_never_hides_stop(void **state)
{
    (void)state;
    assert_keys("\033q\033[3 \033", PRESS_ESCAPE, 'q', ' ');
    assert_true(keys_unfinished(&decoder));
    assert_int_equal(keys_give_up(&decoder), PRESS_ESCAPE);
}

static void newer_codes_are_spelled_out(void **state)
{
    (void)state;
    struct buffer codes = {0};
    buffer_text(&codes, "\033[1b"
                        "\033[1;2H#\033[3b\033[2S\033[1T\033[10m");
    old_codes_only(&codes, strlen("\033[1b"));
    assert_string_equal(codes.data, "\033[1b"
                                    "\033[1;2H####\n\n\033M\033[10m");
    buffer_free(&codes);
}

static void the_terminal_and_the_locale_choose_the_glyphs(void **state)
{
    (void)state;
    assert_ptr_equal(glyphs_for("xterm-256color", true), &glyphs_braille);
    assert_ptr_equal(glyphs_for("vte-256color", true), &glyphs_braille);
    assert_ptr_equal(glyphs_for("xterm-256color", false), &glyphs_ascii);
    assert_ptr_equal(glyphs_for("vt220", true), &glyphs_ascii);
    assert_ptr_equal(glyphs_for("linux", true), &glyphs_console);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_terminals_cursor_keys_are_known),
        cmocka_unit_test(other_sequences_press_no_key),
        cmocka_unit_test(a_size_report_leaves_the_keys_around_it),
        cmocka_unit_test(escape_is_a_key_too_and_never_hides_stop),
        cmocka_unit_test(newer_codes_are_spelled_out),
        cmocka_unit_test(the_terminal_and_the_locale_choose_the_glyphs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
