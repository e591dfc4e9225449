#include "loads/scores.h"

#include <math.h>

#include "base/text.h"

void score_say_text(struct stream *stream, struct score score, const char *value)
{
    const enum fact_kind kinds[] = {FACT_SCORE_LABEL, FACT_SCORE_UNIT, FACT_SCORE_COLUMN, FACT_SCORE_NOTE,
                                    FACT_SCORE_VALUE};
    const char *texts[] = {score.label, score.unit, score.column, score.note, value};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stream_fact(stream, kinds[i], score.key, "%s", *value && texts[i] ? texts[i] : "");
    char ceiling[VALUE_TEXT] = "";
    if (*value && score.ceiling > 0)
        text_format(ceiling, sizeof ceiling, "%.10g", score.ceiling);
    stream_fact(stream, FACT_SCORE_CEILING, score.key, "%s", ceiling);
}

void score_say(struct stream *stream, struct score score, double number)
{
    char value[VALUE_TEXT] = "";
    if (number > 0 && number < 1e15)
        text_format(value, sizeof value, "%.*f", (int)fmin(fmax(2 - floor(log10(number)), 0), 6), number);
    score_say_text(stream, score, value);
}

void score_say_cpu_share(struct stream *stream, const char *key, const struct averages *averages)
{
    const char *note = averages->cpu_percent < 90 ? "the CPUs were shared, which lowers the score" : NULL;
    score_say(stream, (struct score){key, "CPU time per worker", "%", .note = note}, averages->cpu_percent);
}
