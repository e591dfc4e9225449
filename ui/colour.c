#include "ui/colour.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { BLACK = 0, WHITE = 7, BRIGHT = 8, FIRST_OF_CUBE = 16, FIRST_GREY = 232, GREYS = 24, CHANNELS = 3 };

static const int cube_levels[] = {0, 95, 135, 175, 215, 255};

static bool parse_name(const char *word, colour_t *colour)
{
    static const char *const names[] = {"black", "red",     "green", "yellow",
                                        "blue",  "magenta", "cyan",  "white"};
    static const char prefix[] = "bright-";
    bool bright = strncasecmp(word, prefix, strlen(prefix)) == 0;
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        if (strcasecmp(bright ? word + strlen(prefix) : word, names[i]) == 0) {
            *colour = bright ? i + BRIGHT : i;
            return true;
        }
    }
    return false;
}

bool colour_parse(const char *word, colour_t *colour)
{
    size_t length = strlen(word);
    if (strcasecmp(word, "default") == 0)
        *colour = COLOUR_DEFAULT;
    else if (word[0] == '#' && length == 7 && strspn(word + 1, "0123456789abcdefABCDEF") == 6)
        *colour = COLOUR_RGB | (colour_t)strtol(word + 1, NULL, 16);
    else if (length && strspn(word, "0123456789") == length && strtol(word, NULL, 10) < 256)
        *colour = (colour_t)strtol(word, NULL, 10);
    else
        return parse_name(word, colour);
    return true;
}

/* 0 is red, 1 green and 2 blue. */
static int channel(colour_t colour, int which)
{
    return colour >> (16 - 8 * which) & 0xff;
}

colour_t colour_between(colour_t from, colour_t to, double share)
{
    if (from < COLOUR_RGB || to < COLOUR_RGB)
        return share < 0.5 ? from : to;
    colour_t blend = 0;
    for (int i = 0; i < CHANNELS; i++)
        blend = blend << 8 | (channel(from, i) + (int)((channel(to, i) - channel(from, i)) * share));
    return COLOUR_RGB | blend;
}

static colour_t rgb_of_palette(int number)
{
    if (number >= FIRST_GREY)
        return COLOUR_RGB | (8 + 10 * (number - FIRST_GREY)) * 0x010101;
    number -= FIRST_OF_CUBE;
    return COLOUR_RGB | cube_levels[number / 36] << 16 | cube_levels[number / 6 % 6] << 8 |
           cube_levels[number % 6];
}

static int distance(colour_t one, colour_t other)
{
    int sum = 0;
    for (int i = 0; i < CHANNELS; i++)
        sum += abs(channel(one, i) - channel(other, i));
    return sum;
}

static int nearest_of_256(colour_t colour)
{
    int cube = 0, sum = 0;
    for (int i = 0; i < CHANNELS; i++) {
        int value = channel(colour, i);
        cube = cube * 6 + (value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40);
        sum += value;
    }
    cube += FIRST_OF_CUBE;
    int step = (sum / CHANNELS - 3) / 10;
    int grey = FIRST_GREY + (step < GREYS ? step : GREYS - 1);
    return distance(colour, rgb_of_palette(grey)) < distance(colour, rgb_of_palette(cube)) ? grey : cube;
}

/* By hue, since by distance every pastel would be white. Middle greys keep the colour of the text. */
static int nearest_of_16(colour_t colour)
{
    int low = 255, high = 0;
    for (int i = 0; i < CHANNELS; i++) {
        low = channel(colour, i) < low ? channel(colour, i) : low;
        high = channel(colour, i) > high ? channel(colour, i) : high;
    }
    if (high - low < 32)
        return high < 0x30 ? BLACK : high > 0xe0 ? WHITE + BRIGHT : COLOUR_DEFAULT;
    int hue = 0;
    for (int i = 0; i < CHANNELS; i++)
        hue |= (2 * channel(colour, i) >= low + high) << i;
    return high > 0xe0 ? hue + BRIGHT : hue;
}

int colour_reduce(colour_t colour, int colours)
{
    if (colour == COLOUR_DEFAULT || colours < 8)
        return COLOUR_DEFAULT;
    if (colours == 256)
        return colour < COLOUR_RGB ? colour : nearest_of_256(colour);
    if (colour >= FIRST_OF_CUBE)
        colour = nearest_of_16(colour < COLOUR_RGB ? rgb_of_palette(colour) : colour);

    /* A direct-colour terminal takes only the first eight numbers as a palette. */
    bool has_bright = colours >= 16 && colours < 256;
    return colour >= BRIGHT && !has_bright ? colour - BRIGHT : colour;
}
