#include "importers/units.h"

#include <string.h>

#include "base/text.h"

enum { WORD_SIZE = 24 };

const char *const quantity_names[QUANTITY_NONE] = {"time",  "date",  "temp",    "clock", "load",
                                                   "flags", "power", "voltage", "fan"};

static const struct unit units[] = {
    {"C", " c degc celsius \xe2\x84\x83 ", QUANTITY_TEMP, 1},
    {"F", " f degf fahrenheit \xe2\x84\x89 ", QUANTITY_TEMP, 5.0 / 9, -32 * 5.0 / 9},
    {"K", " k kelvin ", QUANTITY_TEMP, 1, -273.15},
    {"mC", " mc mdeg mdegc millidegrees millicelsius ", QUANTITY_TEMP, 1e-3},
    {"MHz", " mhz ", QUANTITY_CLOCK, 1},
    {"GHz", " ghz ", QUANTITY_CLOCK, 1e3},
    {"kHz", " khz ", QUANTITY_CLOCK, 1e-3},
    {"Hz", " hz ", QUANTITY_CLOCK, 1e-6},
    {"%", " % percent percentage pct ", QUANTITY_LOAD, 1},
    {"fraction", " fraction ratio ", QUANTITY_LOAD, 100},
    {"% idle", " idle ", QUANTITY_LOAD, -1, 100},
    {"s", " s sec secs second seconds sekunden ", QUANTITY_TIME, 1},
    {"ms", " ms msec millis millisecond milliseconds ", QUANTITY_TIME, 1e-3},
    {"us", " us \xc2\xb5s usec micros microseconds ", QUANTITY_TIME, 1e-6},
    {"ns", " ns nsec nanoseconds ", QUANTITY_TIME, 1e-9},
    {"min", " min mins minute minutes minuten ", QUANTITY_TIME, 60},
    {"h", " h hr hrs hour hours ", QUANTITY_TIME, 3600},
    {"days", " days ", QUANTITY_TIME, 86400},
    {"mm:ss", " mm:ss m:s ", QUANTITY_TIME, 1},
    {"hh:mm", " hh:mm h:m ", QUANTITY_TIME, 60},
    {"W", " w watt watts ", QUANTITY_POWER, 1},
    {"mW", " mw milliwatts ", QUANTITY_POWER, 1e-3},
    {"V", " v volt volts ", QUANTITY_VOLTAGE, 1},
    {"mV", " mv millivolts ", QUANTITY_VOLTAGE, 1e-3},
    {"rpm", " rpm ", QUANTITY_FAN, 1},
};

char *text_lower(char *text)
{
    for (char *at = text; *at; at++)
        *at = (char)(*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at);
    return text;
}

bool word_in(const char *word, const char *list)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

size_t split_words(char *text, const char *breaks, char *words[], size_t most)
{
    size_t count = 0;
    char *rest;
    for (char *word = strtok_r(text, breaks, &rest); word && count < most;
         word = strtok_r(NULL, breaks, &rest))
        words[count++] = word;
    return count;
}

static size_t ornament_length(const char *at)
{
    /* The degree sign and its look-alikes; it also comes twice encoded, or as the mark of a lost character.
     */
    static const char *const signs[] = {"\xc2\xb0", "\xc2\xba",     "\xcb\x9a",
                                        "\xc3\x82", "\xe2\x80\x99", "\xef\xbf\xbd"};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (text_starts(at, signs[i]))
            return strlen(signs[i]);
    return strchr(" \t'`*?()[]", *at) != NULL;
}

const struct unit *unit_named(const char *text)
{
    char word[WORD_SIZE];
    size_t length = 0;
    while (*text) {
        size_t ornament = ornament_length(text);
        if (!ornament && length == sizeof word - 1)
            return NULL;
        if (!ornament)
            word[length++] = (char)(*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text);
        text += ornament ? ornament : 1;
    }
    word[length] = '\0';
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (word_in(word, units[i].spellings))
            return &units[i];
    return NULL;
}

bool unit_is(const struct unit *unit, const char *name)
{
    return unit && strcmp(unit->name, name) == 0;
}
