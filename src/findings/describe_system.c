#include "findings/describe_system.h"

struct words describe_rivals(const struct rival_tally *rivals)
{
    struct words words = {0};
    if (rivals->others_percent > RIVALS_MOST_PERCENT)
        words_add(&words, "other programs used %.1f %% of the machine%s%s", rivals->others_percent,
                  rivals->name[0] ? ", most of all " : "", rivals->name);
    if (rivals->swapped_mb >= RIVALS_MOST_SWAP_MB)
        words_add(&words, "%sthe machine swapped %.0f MB", words.text[0] ? "; " : "", rivals->swapped_mb);
    return words;
}
