#include "stage.h"

#include "ui/panels/fields.h"
#include "ui/panels/pieces.h"

static struct pen blank_page(struct stage *stage, const struct glyphs *glyphs, int cols, int rows)
{
    stage->canvas.glyphs = glyphs;
    canvas_resize(&stage->canvas, cols, rows);
    return pen_on(&stage->canvas, (struct rect){0, 0, cols, rows});
}

static const char *written(struct stage *stage)
{
    return canvas_text(&stage->canvas, &stage->text);
}

static void text_that_is_cut_says_so(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_braille, 5, 3);
    pen_text(&pen, STYLE_TEXT, "whole");
    pen_next_line(&pen);
    pen_text(&pen, STYLE_TEXT, "longer");
    pen_next_line(&pen);
    pen_text(&pen, STYLE_TEXT, "a固态硬");
    assert_string_equal(written(*state), "whole\nlong…\na固 …\n");
}

static void covering_half_of_a_wide_character_removes_it(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_braille, 4, 1);
    pen_text(&pen, STYLE_TEXT, "固态");
    pen_put(&pen, 1, 0, 'a', STYLE_TEXT);
    pen_put(&pen, 2, 0, 'b', STYLE_TEXT);
    assert_string_equal(written(*state), " ab \n");
}

static void controls_and_broken_text_never_reach_a_cell(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_braille, 7, 1);
    pen_text(&pen, STYLE_TEXT,
             "\033[\xc2\x9b\xff\x7f"
             "e\u0301\xe5");
    assert_string_equal(written(*state), "?[???e?\n");
}

static void a_paragraph_wraps_below_its_start_and_is_counted_past_the_end(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_ascii, 10, 3);
    pen.x = 2;
    pen_paragraph(&pen, STYLE_TEXT, "one two unbreakable word and more");
    assert_string_equal(written(*state), "  one two \n  unbreaka\n  ble wor>\n");
    assert_int_equal(pen.y, 4);
}

static void a_number_stays_with_its_unit(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_ascii, 11, 2);
    pen_paragraph(&pen, STYLE_TEXT, "it was 4.53 V.");
    assert_string_equal(written(*state), "it was     \n4.53 V.    \n");
}

static void a_long_name_is_cut_to_leave_room_for_what_follows(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_ascii, 24, 1);
    struct pieces line = {.count = 0};
    pieces_add(&line, 1, JOINT_GAP, STYLE_TEXT, "Raspberry Pi Compute Module 5 Lite");
    pieces_add(&line, 0, JOINT_RIGHT, STYLE_TEXT, "REC");
    pieces_write(&line, &pen);
    assert_string_equal(written(*state), "Raspberry Pi Compu>  REC\n");
}

static void the_least_important_pieces_go_first(void **state)
{
    struct pen pen = blank_page(*state, &glyphs_ascii, 16, 1);
    struct pieces line = {.count = 0};
    pieces_add(&line, 0, JOINT_BAR, STYLE_TEXT, "must");
    pieces_add(&line, 2, JOINT_BAR, STYLE_TEXT, "might");
    pieces_add(&line, 1, JOINT_BAR, STYLE_TEXT, "may");
    pieces_add(&line, 0, JOINT_RIGHT, STYLE_TEXT, "end");
    pieces_write(&line, &pen);
    assert_string_equal(written(*state), "must | may   end\n");
}

static void numbers_keep_their_decimals(void **state)
{
    (void)state;
    char text[FIELD_TEXT];
    assert_string_equal(number_text(text, 56, 1, " C"), "56.0 C");
    assert_string_equal(number_text(text, 4.9, 2, " V"), "4.90 V");
    assert_string_equal(number_text(text, -0.04, 1, ""), "0.0");
    assert_string_equal(number_text(text, -20.26, 1, ""), "-20.3");
    assert_string_equal(number_text(text, 2399.6, 0, ""), "2400");
    assert_string_equal(number_text(text, NAN, 1, " C"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(text_that_is_cut_says_so),
        stage_test(covering_half_of_a_wide_character_removes_it),
        stage_test(controls_and_broken_text_never_reach_a_cell),
        stage_test(a_paragraph_wraps_below_its_start_and_is_counted_past_the_end),
        stage_test(a_number_stays_with_its_unit),
        stage_test(a_long_name_is_cut_to_leave_room_for_what_follows),
        stage_test(the_least_important_pieces_go_first),
        stage_test(numbers_keep_their_decimals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
