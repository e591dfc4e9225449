#include "findings/describe_speed.h"

struct words describe_target(const struct clock_tally *clock)
{
    static const char *const formats[] = {
        [BASIS_BEST] = "its own best of %.0f MHz",
        [BASIS_RATED] = "the rated %.0f MHz",
        [BASIS_COLD] = "the %.0f MHz that it ran at when cold",
        [BASIS_BASE] = "the base clock of %.0f MHz",
        [BASIS_HALF_TOP] = "%.0f MHz (half of this PC's top clock)",
        [BASIS_HALF_BEST] = "%.0f MHz (half of this PC's best clock)",
    };
    return words_of(formats[clock->basis], clock->target_mhz);
}

static struct words name_clock(const struct clock_tally *clock, bool with_cpus)
{
    struct words words = words_of("the %sclock", clock->requested ? "requested "
                                                 : clock->timed   ? "timed "
                                                                  : "");
    if (with_cpus && clock->cpus[0])
        words_add(&words, " of %s", describe_cpus(clock->cpus).text);
    return words;
}

struct words describe_dips(const struct clock_tally *clock)
{
    char time[DURATION_TEXT];
    return clock->low_s > 0 ? words_of(", apart from %s at a lower clock", duration_words(time, clock->low_s))
                            : (struct words){""};
}

struct words describe_held(const struct clock_tally *clock)
{
    struct words words = name_clock(clock, clock->low_s > 0);
    words_add(&words, " %s %s%s", basis_is_of_pc(clock->basis) ? "stayed above" : "held",
              describe_target(clock).text, describe_dips(clock).text);
    return words;
}

struct words describe_shortfall(const struct clock_tally *clock)
{
    char time[DURATION_TEXT];
    struct words words = name_clock(clock, true);
    words_add(&words, " was more than 5 %% under %s for %s", describe_target(clock).text,
              duration_words(time, clock->low_s));
    return words;
}

struct words describe_never_full(const struct clock_tally *clock)
{
    struct words words = name_clock(clock, true);
    words_add(&words, " reached only %.0f MHz, against %s", clock->highest_mhz, describe_target(clock).text);
    return words;
}
