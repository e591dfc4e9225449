#include "unit.h"

#include <stdlib.h>

#include "base/text.h"
#include "ui/theme.h"

enum { RED = 1, GREEN = 2, BLUE = 4, BRIGHT = 8 };

static colour_t parsed(const char *word)
{
    colour_t colour = 0;
    assert_true(colour_parse(word, &colour));
    return colour;
}

static void colours_have_three_spellings(void **state)
{
    (void)state;
    assert_int_equal(parsed("#FF8000"), COLOUR_RGB | 0xff8000);
    assert_int_equal(parsed("208"), 208);
    assert_int_equal(parsed("Bright-Blue"), BLUE + BRIGHT);
    static const char *const wrong[] = {
        "", "#f80", "#ff80001", "#gg0000", "256", "-1", "99999999999999999999", "bright-"};
    colour_t colour;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_false(colour_parse(wrong[i], &colour));
}

static void colours_come_down_to_what_the_terminal_has(void **state)
{
    (void)state;
    assert_int_equal(colour_reduce(parsed("#ff5f5f"), 256), 203);
    assert_int_equal(colour_reduce(parsed("#585858"), 256), 240);
    assert_int_equal(colour_reduce(parsed("#ff5f5f"), 16), RED + BRIGHT);
    assert_int_equal(colour_reduce(parsed("#ff5f5f"), 8), RED);
    assert_int_equal(colour_reduce(parsed("78"), 8), GREEN);
    assert_int_equal(colour_reduce(parsed("#585858"), 8), COLOUR_DEFAULT);
    assert_int_equal(colour_reduce(parsed("red"), 0), COLOUR_DEFAULT);
    for (colour_t rgb = 0; rgb < COLOUR_RGB; rgb += 0x010305) {
        assert_in_range(colour_reduce(COLOUR_RGB | rgb, 256), 16, 255);
        assert_in_range(colour_reduce(COLOUR_RGB | rgb, 1 << 24) + 1, 0, 8);
    }
}

static void the_built_in_themes_load_and_go_round(void **state)
{
    (void)state;
    struct theme theme;
    char name[THEME_NAME_SIZE] = "default", names[ID_SIZE] = "";
    do {
        assert_int_equal(theme_load(&theme, name, NULL), 0);
        assert_true(theme.looks[STYLE_ALARM].emphasis & EMPHASIS_REVERSE);
        text_append(names, sizeof names, "%s ", name);
        theme_name_after(theme.name, name);
    } while (!text_is(name, "default"));
    assert_string_equal(names, "default light mono colorblind ");
}

static void mono_has_no_colour_and_colorblind_no_green(void **state)
{
    (void)state;
    struct theme mono, safe;
    assert_int_equal(theme_load(&mono, "mono", NULL), 0);
    assert_int_equal(theme_load(&safe, "colorblind", NULL), 0);
    for (int style = 0; style < STYLE_COUNT; style++) {
        assert_int_equal(mono.looks[style].foreground, COLOUR_DEFAULT);
        assert_int_equal(mono.looks[style].background, COLOUR_DEFAULT);
        assert_int_not_equal(colour_reduce(safe.looks[style].foreground, 8), GREEN);
    }
}

static void a_gradient_runs_from_its_first_colour_to_its_last(void **state)
{
    (void)state;
    struct theme theme;
    assert_int_equal(theme_load(&theme, NULL, NULL), 0);
    assert_int_equal(colour_reduce(theme.looks[style_of_temperature(85, 85)].foreground, 8), RED);
    assert_int_equal(colour_reduce(theme.looks[style_of_temperature(56, 85)].foreground, 8), GREEN);
    assert_int_equal(colour_between(parsed("#000000"), parsed("#2040fe"), 0.5), parsed("#10207f"));
    assert_int_equal(colour_between(RED, BLUE, 0.7), BLUE);
}

int main(void)
{
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_have_three_spellings),
        cmocka_unit_test(colours_come_down_to_what_the_terminal_has),
        cmocka_unit_test(the_built_in_themes_load_and_go_round),
        cmocka_unit_test(mono_has_no_colour_and_colorblind_no_green),
        cmocka_unit_test(a_gradient_runs_from_its_first_colour_to_its_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
