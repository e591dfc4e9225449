#include <stdio.h>

#include "findings/describe_speed.h"
#include "verdict/checks.h"

const char *const verdict_names[4] = {"unknown", "pass", "fail", "skipped"};

/* The names are public. */
static const struct check {
    const char *name;
    check_fn *judge;
} checks[] = {
    {"load", check_load},   {"coverage", check_coverage}, {"heat", check_heat},       {"power", check_power},
    {"speed", check_speed}, {"devices", check_devices},   {"results", check_results},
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
        if (incident_infos[kind].echoes && ruling->result == VERDICT_FAIL)
            continue;
        if (ruling->result != VERDICT_FAIL) {
            ruling->result = VERDICT_FAIL;
            ruling->t_ms = incident->t_ms;
            ruling->evidence[0] = '\0';
        }
        ruling->echo = false;
        ruling_add(ruling, "%s%s", ruling->evidence[0] ? "; " : "", incident->text);
    }
}

static void add_limits(struct judgement *judgement, const struct model *model, const struct summary *summary)
{
    struct figure_source source = {model, summary, judgement->shows_throttling};
    for_each_fact (fact, model, FACT_RUN_LIMITS) {
        const char *list = fact->value;
        for (struct limit limit; limits_next(&list, &limit);) {
            struct ruling ruling = check_limit(&limit, &source);
            text_format(ruling.name, sizeof ruling.name, "limit %s", limit.text);
            text_clean(ruling.evidence);
            if (judgement_ruling(judgement, ruling.name))
                continue;
            if (judgement->count < MAX_CHECKS - 1) {
                judgement->rulings[judgement->count++] = ruling;
                continue;
            }
            judgement->rulings[judgement->count++] = (struct ruling){
                "limits", VERDICT_UNKNOWN, "the record holds more limits than can be checked"};
            return;
        }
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

const struct ruling *judgement_ruling(const struct judgement *judgement, const char *name)
{
    for (size_t i = 0; i < judgement->count; i++)
        if (text_is(judgement->rulings[i].name, name))
            return &judgement->rulings[i];
    return NULL;
}

static const struct ruling *first_with(const struct judgement *judgement, enum verdict result)
{
    for (size_t i = 0; i < judgement->count; i++)
        if (judgement->rulings[i].result == result)
            return &judgement->rulings[i];
    return NULL;
}

/* Only where all else passes does a witness of a fault prove that records are missing. */
static void hear_witnesses(struct judgement *judgement, const struct model *model,
                           const struct summary *summary)
{
    if (first_with(judgement, VERDICT_FAIL) || first_with(judgement, VERDICT_UNKNOWN))
        return;
    struct ruling *coverage =
        &judgement->rulings[judgement_ruling(judgement, "coverage") - judgement->rulings];
    struct ruling doubt = check_witnesses(model, summary);
    text_copy(doubt.name, sizeof doubt.name, coverage->name);
    if (doubt.result != VERDICT_PASS)
        *coverage = doubt;
}

const struct ruling *judgement_lasting_failure(const struct judgement *judgement)
{
    for (const struct ruling *at = judgement->rulings; at < judgement->rulings + judgement->count; at++)
        if (at->result == VERDICT_FAIL && !at->may_recover)
            return at;
    return NULL;
}

enum exit_status verdict_exit_status(enum verdict verdict)
{
    return verdict == VERDICT_PASS   ? EXIT_DONE
           : verdict == VERDICT_FAIL ? EXIT_TEST_FAILED
                                     : EXIT_CANNOT_TELL;
}

/* A broken record comes first, since it may be why the other checks cannot tell. */
static void say_doubt(struct judgement *judgement)
{
    const struct ruling *doubt = judgement_ruling(judgement, "coverage");
    if (doubt->result != VERDICT_UNKNOWN)
        doubt = first_with(judgement, VERDICT_UNKNOWN);
    text_copy(judgement->reason, sizeof judgement->reason, doubt->evidence);
}

/* Says what the pass rests on, and what it cannot speak for. */
static void say_pass(struct judgement *judgement, const struct model *model, const struct summary *summary)
{
    char time[DURATION_TEXT];
    bool flagged = judgement_ruling(judgement, "heat")->result == VERDICT_PASS;
    text_format(
        judgement->reason, sizeof judgement->reason,
        summary->load_ran ? "%s in %s of load%s%s%s" : "%s in %s, though no load can be made out%s%s%s",
        flagged ? "no throttling" : "the clock held",
        duration_words(time, summary->load_ran ? summary->loaded_s : summary->duration_s),
        describe_dips(&summary->speed.worst).text, flagged ? "" : " (inferred: there are no throttle flags)",
        model_fact_answer(model, FACT_BOARD_DETECTS_UNDERVOLTAGE, NULL) == ANSWER_NO
            ? "; this board cannot detect under-voltage"
            : "");
    if (judgement->count > COUNT_OF(checks))
        text_append(judgement->reason, sizeof judgement->reason, "; every limit held");
}

void verdict_judge(struct judgement *judgement, const struct model *model, const struct summary *summary)
{
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        struct ruling *ruling = &judgement->rulings[i];
        *ruling = checks[i].judge(model, summary);
        text_copy(ruling->name, sizeof ruling->name, checks[i].name);
        add_incidents(ruling, summary);
        text_clean(ruling->evidence);
    }
    judgement->count = COUNT_OF(checks);
    enum verdict speed = judgement_ruling(judgement, "speed")->result;
    judgement->full_speed = speed == VERDICT_PASS   ? ANSWER_YES
                            : speed == VERDICT_FAIL ? ANSWER_NO
                                                    : ANSWER_UNKNOWN;
    judgement->shows_throttling = speed != VERDICT_UNKNOWN;
    add_limits(judgement, model, summary);
    hear_witnesses(judgement, model, summary);

    /* Skipped checks cannot add up to a pass: speed is skipped only where the flags have ruled heat out. */
    judgement->verdict = first_with(judgement, VERDICT_FAIL)      ? VERDICT_FAIL
                         : first_with(judgement, VERDICT_UNKNOWN) ? VERDICT_UNKNOWN
                                                                  : VERDICT_PASS;
    judgement->reason[0] = '\0';
    if (judgement->verdict == VERDICT_FAIL)
        say_failures(judgement);
    else if (judgement->verdict == VERDICT_UNKNOWN)
        say_doubt(judgement);
    else
        say_pass(judgement, model, summary);
    text_clean(judgement->reason);
}
