#include <stdio.h>

#include "verdict/checks.h"

const char *const verdict_names[4] = {"unknown", "pass", "fail", "skipped"};

/* The names are public. Of several doubts, the reason gives the first. */
static const struct check {
    const char *name;
    check_fn *judge;
} checks[] = {
    {"coverage", check_coverage}, {"load", check_load},   {"heat", check_heat},
    {"power", check_power},       {"speed", check_speed}, {"results", check_results},
};

struct ruling ruling_of(enum verdict result, const char *format, ...)
{
    struct ruling ruling = {.result = result};
    va_list args;
    va_start(args, format);
    vsnprintf(ruling.evidence, sizeof ruling.evidence, format, args);
    va_end(args);
    return ruling;
}

static void add_incidents(struct ruling *ruling, const struct summary *summary)
{
    for (enum incident_kind kind = 0; kind < INCIDENT_COUNT; kind++) {
        const struct incident *incident = &summary->incidents[kind];
        if (!incident->count || !text_is(incident_infos[kind].fails, ruling->name))
            continue;
        if (ruling->result != VERDICT_FAIL)
            *ruling = (struct ruling){ruling->name, VERDICT_FAIL, .t_ms = incident->t_ms};
        ruling_add(ruling, "%s%s", ruling->evidence[0] ? "; " : "", incident->text);
    }
}

/* Each failure, in the order in which they came. */
static void say_failures(struct judgement *judgement)
{
    bool said[MAX_CHECKS] = {false};
    for (;;) {
        const struct ruling *next = NULL;
        for (const struct ruling *at = judgement->rulings; at < judgement->rulings + judgement->count; at++)
            if (at->result == VERDICT_FAIL && !at->echo && !said[at - judgement->rulings] &&
                (!next || at->t_ms < next->t_ms))
                next = at;
        if (!next)
            return;
        said[next - judgement->rulings] = true;
        text_append(judgement->reason, sizeof judgement->reason, "%s%s", judgement->reason[0] ? "; " : "",
                    next->evidence);
    }
}

static const struct ruling *first_with(const struct judgement *judgement, enum verdict result)
{
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->rulings[i].result == result)
            return &judgement->rulings[i];
    return NULL;
}

void verdict_judge(struct judgement *judgement, const struct model *model, const struct summary *summary)
{
    const struct ruling *speed = judgement->rulings;
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        struct ruling *ruling = &judgement->rulings[i];
        *ruling = checks[i].judge(model, summary);
        ruling->name = checks[i].name;
        add_incidents(ruling, summary);
        text_clean(ruling->evidence);
        speed = checks[i].judge == check_speed ? ruling : speed;
    }
    judgement->count = COUNT_OF(checks);
    judgement->full_speed = speed->result == VERDICT_FAIL                        ? ANSWER_NO
                            : speed->result == VERDICT_PASS && summary->load_ran ? ANSWER_YES
                                                                                 : ANSWER_UNKNOWN;

    const struct ruling *doubt = first_with(judgement, VERDICT_UNKNOWN);
    judgement->verdict = first_with(judgement, VERDICT_FAIL) ? VERDICT_FAIL
                         : doubt                             ? VERDICT_UNKNOWN
                                                             : VERDICT_PASS;
    judgement->reason[0] = '\0';
    if (judgement->verdict == VERDICT_FAIL)
        say_failures(judgement);
    else
        text_copy(judgement->reason, sizeof judgement->reason, (doubt ? doubt : speed)->evidence);
    text_clean(judgement->reason);
}
