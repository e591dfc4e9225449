#include "importers/heading.h"

#include <string.h>

#include "base/text.h"
#include "importers/cell.h"

enum { WORDS_SIZE = 256 };

/* Lists hold whole words, "starts*" of words, or "*parts" of them. */
static const struct {
    enum quantity quantity;
    const char *list;
} keywords[] = {
    {QUANTITY_FLAGS, "*throttl flag* undervolt* drossel* capped"},
    {QUANTITY_FAN, "rpm"},
    {QUANTITY_TIME, "temps tempo"}, /* French and Italian */
    {QUANTITY_TEMP, "temp* *temp therm* celsius fahrenheit tctl tdie tcpu tj ambient room"},
    {QUANTITY_FAN, "fan fans"}, /* "Temp, no fan" is a temperature */
    {QUANTITY_CLOCK, "*freq *clock clk *takt frecuencia"},
    {QUANTITY_LOAD, "load* cpuload *usage util* busy idle *auslastung"},
    {QUANTITY_POWER, "power *watt leistung"},
    {QUANTITY_VOLTAGE, "volt* vin vbus ext"},
    {QUANTITY_TIME, "*time elapsed duration epoch unix ts zeit* uhrzeit heure hora tiempo tijd"},
    {QUANTITY_DATE, "date datum fecha day"},
};

/* Each rule that matches adds its rank. */
static const struct {
    enum quantity quantity;
    int rank;
    const char *list;
} rules[] = {
    {QUANTITY_TEMP, 4, "package* pkg tctl tdie"},
    {QUANTITY_TEMP, 3, "cpu* soc* arm processor tcpu coretemp bcm"},
    {QUANTITY_TEMP, 2, "core"},
    {QUANTITY_TEMP, -1, "gpu* acpitz fan"},
    {QUANTITY_TEMP, -4, "avg average mean"},
    {QUANTITY_TEMP, RANK_NEVER,
     "amb* room air outside* outdoor env* case raum* nvme composite ssd hdd disk drive pmic rp wifi iwlwifi "
     "batt* "
     "pch dht ds water delta diff* rise attempt*"},
    {QUANTITY_CLOCK, 3, "cpu* arm* soc processor"},
    {QUANTITY_CLOCK, 2, "avg average actual real measure* vcgencmd"},
    {QUANTITY_CLOCK, -1, "core requested scaling set governor"}, /* a Pi's "core" clock is its GPU's */
    {QUANTITY_CLOCK, RANK_NEVER, "% percent* pct top gpu* v h isp sdram ram mem* emmc uart pwm hdmi pixel"},
    {QUANTITY_LOAD, 1, "cpu* % percent* pct"},
    {QUANTITY_LOAD, 2, "total avg all overall"},
    {QUANTITY_LOAD, -2, "idle core user sys*"},
    {QUANTITY_LOAD, RANK_NEVER, "mem* ram swap disk gpu* net* io* loadavg loads power"},
    {QUANTITY_FLAGS, RANK_NEVER, "*occur since past history count* ever has not no unthrottl*"},
    {QUANTITY_VOLTAGE, 1, "input in vin vbus ext supply psu"},
    {QUANTITY_TIME, -1, "cpu* user sys response exec* inference frame"}, /* how long some work took */
    {QUANTITY_TIME, RANK_NEVER, "start* boot* zone timezone delta interval"},
};

static const char limits[] =
    "limit* max* min minimum peak crit* warn* high threshold trip tjmax cap count cores cpucore";

/* "CPUTemp_2 (°C)" becomes "cpu temp 2 c". */
static void to_words(const char *name, char words[WORDS_SIZE])
{
    size_t length = 0;
    for (const char *at = name; *at && length < WORDS_SIZE - 3; at++) {
        bool capital = *at >= 'A' && *at <= 'Z', kept = is_letter(*at) || is_digit(*at) || *at == '%';
        bool hertz = strncmp(at, "Hz", 2) == 0 || (at > name && strncmp(at - 1, "mW", 2) == 0) ||
                     (at > name && (strncmp(at - 1, "mV", 2) == 0 || strncmp(at - 1, "oC", 2) == 0));
        bool new_word =
            at > name && (is_digit(*at) != is_digit(at[-1]) || *at == '%' || at[-1] == '%' ||
                          (capital && !hertz && (at[-1] >= 'a' || (at[1] >= 'a' && at[1] <= 'z'))));
        if ((new_word || !kept) && length && words[length - 1] != ' ')
            words[length++] = ' ';
        if (kept)
            words[length++] = (char)(capital ? *at | 0x20 : *at);
    }
    words[length - (length && words[length - 1] == ' ')] = '\0';
}

static const char *next_word(const char *at, size_t length)
{
    return at + length + (at[length] == ' ');
}

static bool word_matches(const char *word, size_t length, const char *pattern, size_t size)
{
    if (pattern[0] == '*')
        return memmem(word, length, pattern + 1, size - 1);
    bool start = pattern[size - 1] == '*';
    size -= start;
    return (start ? length >= size : length == size) && memcmp(word, pattern, size) == 0;
}

static bool has(const char *words, const char *list)
{
    size_t length, size;
    for (const char *word = words; (length = strcspn(word, " ")); word = next_word(word, length))
        for (const char *pattern = list; (size = strcspn(pattern, " ")); pattern = next_word(pattern, size))
            if (word_matches(word, length, pattern, size))
                return true;
    return false;
}

/* The last unit among the words. A lone letter is one only at the end: "Temp C", but not "C state". */
static const struct unit *unit_among(const char *words, enum quantity quantity)
{
    const struct unit *found = NULL;
    size_t length;
    for (const char *at = words; (length = strcspn(at, " ")); at = next_word(at, length)) {
        char word[WORDS_SIZE];
        const struct unit *unit = unit_named(text_copy(word, length + 1, at));
        bool certain = length > 1 || !at[length] || *at == '%';
        if (unit && certain && (quantity == QUANTITY_NONE || unit->quantity == quantity) &&
            !unit_is(found, "% idle"))
            found = unit;
    }
    return found;
}

static const struct unit *unit_of(const char *name, const char *words, enum quantity quantity)
{
    if (quantity == QUANTITY_TIME && strchr(name, ':') && has(words, "mm"))
        return has(words, "ss") == has(words, "hh h") ? NULL
                                                      : unit_named(has(words, "ss") ? "mm:ss" : "hh:mm");
    if (strstr(name, "\xe2\x84\x89"))
        return unit_named("F");
    return unit_among(words, quantity);
}

static enum quantity quantity_of(const char *words)
{
    if ((has(words, "under") && has(words, "volt*")) || (has(words, "soft") && has(words, "limit*")))
        return QUANTITY_FLAGS;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (has(words, keywords[i].list))
            return keywords[i].quantity;
    const struct unit *unit = unit_among(words, QUANTITY_NONE);
    if (unit && (unit->quantity != QUANTITY_LOAD || has(words, "cpu*")) &&
        (unit->quantity != QUANTITY_TIME || !strchr(words, ' ') || has(words, "t")))
        return unit->quantity;
    if (text_is(words, "arm") || (has(words, "cpu") && has(words, "speed")))
        return QUANTITY_CLOCK;
    return text_is(words, "t") ? QUANTITY_TIME : text_is(words, "cpu") ? QUANTITY_LOAD : QUANTITY_NONE;
}

/* A fan is a cooling device too, so only one that is named as the CPU's is believed unasked. */
static struct heading cooling_heading(const char *words)
{
    bool of_cpu = (has(words, "cpu* proc*") || text_is(words, "c st")) && !has(words, "*fan max*");
    return (struct heading){QUANTITY_FLAGS, .rank = of_cpu ? 0 : RANK_NEVER, .cooling = true, .heat = true,
                            .slowing = true};
}

static bool is_limit(const char *words, enum quantity quantity)
{
    if (quantity == QUANTITY_TIME || quantity == QUANTITY_DATE || quantity == QUANTITY_FLAGS)
        return false;
    return has(words, limits) || (quantity != QUANTITY_CLOCK && has(words, "target set setpoint"));
}

struct heading heading_read(const char *name)
{
    char words[WORDS_SIZE] = "";
    to_words(name, words);
    if ((has(words, "cooling cur") && has(words, "state")) ||
        (has(words, "cooling") && has(words, "device level step")) || text_is(words, "c st"))
        return cooling_heading(words);
    struct heading heading = {.quantity = quantity_of(words)};
    if (heading.quantity == QUANTITY_NONE)
        return heading;
    heading.unit = unit_of(name, words, heading.quantity);
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (rules[i].quantity == heading.quantity && has(words, rules[i].list))
            heading.rank += rules[i].rank;

    /* One CPU of several says less than a column for all of them, and a load average is no percentage. */
    bool numbered = strpbrk(words, "0123456789"), percent = heading.unit;
    if (heading.quantity == QUANTITY_LOAD && !percent && has(words, "load") &&
        (numbered || has(words, "avg average")))
        heading.rank = RANK_NEVER;
    else if (numbered && (heading.quantity == QUANTITY_LOAD || heading.quantity == QUANTITY_CLOCK))
        heading.rank--;
    heading.limit = is_limit(words, heading.quantity);
    heading.by_letter = strlen(words) == 1 && heading.unit;
    heading.rank += heading.limit ? RANK_NEVER : heading.by_letter ? -2 : 0;
    heading.requested = heading.quantity == QUANTITY_CLOCK &&
                        has(words, "request* scaling set target governor cpufreq cpuinfo");
    heading.ambient =
        heading.quantity == QUANTITY_TEMP && has(words, "amb* room raum*") && !has(words, "delta over above");
    heading.undervoltage = has(words, "*volt uv");
    heading.heat = has(words, "heat therm* temp* soft");
    heading.slowing = heading.heat || has(words, "*throttl drossel* capped");
    return heading;
}

struct heading heading_with_unit(const char *name, const struct unit *unit)
{
    char text[WORDS_SIZE];
    struct heading heading =
        heading_read(text_format(text, sizeof text, "%s %s", name, quantity_names[unit->quantity]));
    if (heading.quantity != unit->quantity)
        return (struct heading){unit->quantity, .rank = -1};
    heading.unit = NULL;
    return heading;
}
