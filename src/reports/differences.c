#include "reports/differences.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { NAMED_RUNS = 3, NAMED_VALUES = 6 };

#define SAME_ROOM_C 2.0
#define SAME_LENGTH_SHARE 0.75

/* "burn x4, disk" without its worker counts. */
static struct words load_of(const struct run *run)
{
    struct words words = {""};
    const char *command = run_fact(run, FACT_RUN_COMMAND);
    if (command || run->summary.load_inferred)
        return words_of("%s", command ? command : "");
    for (const char *at = run->summary.load_names; *at;) {
        size_t digits = text_starts(at, " x") ? strspn(at + 2, "0123456789") : 0;
        size_t length = digits ? digits + 2 : 1 + strcspn(at + 1, " ");
        if (!digits)
            words_add(&words, "%.*s", (int)length, at);
        at += length;
    }
    return words;
}

static struct words workers_of(const struct run *run)
{
    int most = 0;
    for (size_t i = 0; i < run->summary.step_count; i++)
        if (run->summary.steps[i].workers > most)
            most = run->summary.steps[i].workers;
    return most && !run->summary.load_inferred ? words_of("%d", most) : (struct words){""};
}

static struct words length_of(const struct run *run)
{
    char length[DURATION_TEXT];
    return words_of("%s", run->summary.load_ran ? duration_words(length, run->summary.loaded_s) : "");
}

static struct words room_of(const struct run *run)
{
    return isnan(run->summary.ambient_c) ? (struct words){""} : words_of("%.1f C", run->summary.ambient_c);
}

static struct words board_of(const struct run *run)
{
    return run_fact(run, FACT_BOARD_MODEL) ? describe_board(run->model) : (struct words){""};
}

static struct words top_clock_of(const struct run *run)
{
    const char *top = run_fact(run, FACT_SOC_MAX_MHZ);
    return top ? words_of("%s MHz", top) : (struct words){""};
}

static struct words governor_of(const struct run *run)
{
    struct words words = {""};
    for_each_fact (governor, run->model, FACT_CLUSTER_GOVERNOR)
        if (!strstr(words.text, governor->value))
            words_add(&words, "%s%s", words.text[0] ? " and " : "", governor->value);
    return words;
}

static struct words settings_of(const struct run *run)
{
    struct words words = {""};
    for_each_fact (setting, run->model, FACT_BOARD_SETTING)
        words_add(&words, "%s%s=%s", words.text[0] ? " " : "", setting->instance, setting->value);
    return words;
}

static bool lengths_are_close(const struct run *runs, size_t count)
{
    double shortest = NAN, longest = NAN;
    for (const struct run *run = runs; run < runs + count; run++) {
        shortest = fmin(shortest, run->summary.load_ran ? run->summary.loaded_s : NAN);
        longest = fmax(longest, run->summary.load_ran ? run->summary.loaded_s : NAN);
    }
    return shortest >= SAME_LENGTH_SHARE * longest;
}

static bool rooms_are_close(const struct run *runs, size_t count)
{
    double coldest = NAN, warmest = NAN;
    for (const struct run *run = runs; run < runs + count; run++) {
        coldest = fmin(coldest, run->summary.ambient_c);
        warmest = fmax(warmest, run->summary.ambient_c);
    }
    return warmest - coldest < SAME_ROOM_C;
}

static const struct aspect {
    const char *name;
    struct words (*of)(const struct run *run);               /* empty where it is not known */
    bool (*are_close)(const struct run *runs, size_t count); /* NULL if any difference counts */
} aspects[] = {
    {"Load", load_of},
    {"Workers", workers_of},
    {"Time under load", length_of, lengths_are_close},
    {"Room", room_of, rooms_are_close},
    {"Board", board_of},
    {"Top clock", top_clock_of},
    {"Governor", governor_of},
    {"Firmware settings", settings_of},
};

static bool known_values_differ(const struct words *values, size_t count)
{
    const char *first = NULL;
    for (size_t i = 0; i < count; i++) {
        if (first && values[i].text[0] && !text_is(first, values[i].text))
            return true;
        if (values[i].text[0])
            first = values[i].text;
    }
    return false;
}

/* "yes (fan, heatsink)", unless an earlier run has the value of run `first`. */
static bool say_value(struct buffer *out, const struct run *runs, const struct words *values, size_t count,
                      size_t first)
{
    size_t sharers = 0;
    for (size_t i = 0; i < count; i++) {
        if (!text_is(values[i].text, values[first].text))
            continue;
        if (i < first)
            return false;
        if (i == first)
            buffer_format(out, "%s (%s", values[i].text[0] ? values[i].text : "unknown", runs[i].name);
        else if (sharers < NAMED_RUNS)
            buffer_format(out, ", %s", runs[i].name);
        sharers++;
    }
    if (sharers > NAMED_RUNS)
        buffer_format(out, " and %zu more", sharers - NAMED_RUNS);
    buffer_text(out, ")");
    return true;
}

static void add_values(struct table *table, const struct run *runs, const struct words *values, size_t count)
{
    struct buffer text = {0};
    table_add(table, "%s", "");
    for (size_t i = 0, said = 0; i < count && said <= NAMED_VALUES; i++) {
        buffer_clear(&text);
        if (say_value(&text, runs, values, count, i))
            table_extend(table, "; ", said++ < NAMED_VALUES ? text.data : "and others");
    }
    buffer_free(&text);
}

struct table differences_table(const struct run *runs, size_t count)
{
    struct table table = {.columns = 2};
    struct words *values = must_alloc(count, sizeof *values);
    for (const struct aspect *aspect = aspects; aspect < aspects + COUNT_OF(aspects); aspect++) {
        for (size_t i = 0; i < count; i++)
            values[i] = aspect->of(&runs[i]);
        if (!known_values_differ(values, count) || (aspect->are_close && aspect->are_close(runs, count)))
            continue;
        table_add(&table, "%s", aspect->name);
        add_values(&table, runs, values, count);
    }
    free(values);
    return table;
}
