#include "ui/glyphs.h"

#include "base/text.h"

/* clang-format off */
const struct glyphs glyphs_ascii = {
    .across = '-', .down = '|', .top_left = '+', .top_right = '+', .bottom_left = '+', .bottom_right = '+',
    .axis = '|', .axis_tick = '|', .axis_corner = '+',
    .meter_left = '[', .meter_right = ']', .meter_full = '#', .meter_empty = ' ',
    .limit = '-', .marker = ':', .load_start = '^', .note = 'n', .forecast = 'o', .flag_clear = ' ',
    .ellipsis = '>', .separator = '|', .dot = '*',
    .steps = 4, .fill = U"_.=#", .line = U"_.-*", .ramp = U"_.:-=+*#",
    .branch = "`-", .more_above = "^", .more_below = "v",
};

/* What the fonts of the Linux console have. */
const struct glyphs glyphs_console = {
    .unicode = true,
    .across = U'─', .down = U'│', .top_left = U'┌', .top_right = U'┐', .bottom_left = U'└', .bottom_right = U'┘',
    .axis = U'│', .axis_tick = U'┤', .axis_corner = U'└',
    .meter_full = U'■', .meter_empty = U'·',
    .limit = '-', .marker = ':', .load_start = '^', .note = 'n', .forecast = U'·', .flag_clear = U'·',
    .ellipsis = '>', .separator = U'│', .dot = '*', .flag = U'■',
    .steps = 3, .fill = U"░▒█", .ramp = U"_.░░▒▒██",
    .branch = "└─", .more_above = "↑", .more_below = "↓",
};

const struct glyphs glyphs_braille = {
    .unicode = true, .braille = true,
    .across = U'─', .down = U'│', .top_left = U'╭', .top_right = U'╮', .bottom_left = U'╰', .bottom_right = U'╯',
    .axis = U'│', .axis_tick = U'┤', .axis_corner = U'╰',
    .meter_full = U'■', .meter_empty = U'·',
    .marker = U'┊', .load_start = U'▲', .note = U'◆', .flag_clear = U'·',
    .ellipsis = U'…', .separator = U'│', .dot = U'●', .flag = U'■',
    .steps = 4, .ramp = U"▁▂▃▄▅▆▇█",
    .branch = "╰─", .more_above = "↑", .more_below = "↓",
};
/* clang-format on */

const struct glyphs *glyphs_for(const char *term, bool utf8)
{
    /* A serial login says vt220 whatever the locale, and there each drawn character would take three bytes.
     */
    bool serial = text_starts(term, "vt") && term[2] >= '0' && term[2] <= '9';
    if (!utf8 || serial)
        return &glyphs_ascii;
    return text_starts(term, "linux") ? &glyphs_console : &glyphs_braille;
}
