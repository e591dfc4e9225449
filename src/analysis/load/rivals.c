#include "analysis/load/rivals.h"

#include <math.h>

#include "base/text.h"

void rivals_init(struct rivals *rivals)
{
    *rivals = (struct rivals){.past = {NAN, "", NAN}};
}

/* A newcomer pushes out the program that has taken the least. */
static void count_program(struct rivals *rivals, struct busy_program program, double seconds)
{
    struct rival *least = rivals->programs;
    char name[RIVAL_NAME_SIZE];
    text_clean(text_copy(name, sizeof name, program.name));
    for (struct rival *rival = least; rival < rivals->programs + RIVAL_NAMES; rival++) {
        if (text_is(rival->name, name)) {
            rival->percent_seconds += program.cpu_percent * seconds;
            return;
        }
        if (rival->percent_seconds < least->percent_seconds)
            least = rival;
    }
    text_copy(least->name, sizeof least->name, name);
    least->percent_seconds = program.cpu_percent * seconds;
}

void rivals_take(struct rivals *rivals, const struct model *model, double seconds)
{
    if (!model->load_count)
        return;
    double mbps = model_number(model, ROLE_SWAP_IN, NULL) + model_number(model, ROLE_SWAP_OUT, NULL);
    if (mbps >= 0)
        rivals->past.swapped_mb = fmax(rivals->past.swapped_mb, 0) + mbps * seconds;

    double percent = model_number(model, ROLE_PROCESS_OTHERS, NULL);
    if (isnan(percent))
        return;
    rivals->seconds += seconds;
    rivals->percent_seconds += percent * seconds;
    struct busy_program programs[BUSY_SLOTS];
    for (size_t i = 0, count = busy_programs(model, programs); i < count; i++)
        count_program(rivals, programs[i], seconds);
}

/* Each load is judged alone, so that a quiet step of a plan cannot hide a crowded one. */
void rivals_follow_loads(struct rivals *rivals, const struct model *model)
{
    if (!model->load_count)
        *rivals = (struct rivals){.past = rivals_summarise(rivals)};
}

struct rival_tally rivals_summarise(const struct rivals *rivals)
{
    struct rival_tally tally = rivals->past;
    if (!(rivals->seconds > 0) || rivals->percent_seconds / rivals->seconds <= tally.others_percent)
        return tally;
    const struct rival *most = rivals->programs;
    for (const struct rival *rival = most; rival < rivals->programs + RIVAL_NAMES; rival++)
        if (rival->percent_seconds > most->percent_seconds)
            most = rival;
    tally.others_percent = rivals->percent_seconds / rivals->seconds;
    text_copy(tally.name, sizeof tally.name, most->name);
    return tally;
}
