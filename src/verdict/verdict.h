/* The verdict on a run: the worst ruling of a table of named checks. */
#pragma once

#include "analysis/summary.h"
#include "verdict/limit.h"

/* Only a check can be skipped: the board or the log has no such thing. */
enum verdict { VERDICT_UNKNOWN, VERDICT_PASS, VERDICT_FAIL, VERDICT_SKIPPED };

extern const char *const verdict_names[4];

struct ruling {
    char name[ID_SIZE]; /* of the check */
    enum verdict result;
    char evidence[TEXT_SIZE];
    int64_t t_ms;     /* when it failed */
    bool echo;        /* another ruling gives the cause, so the reason leaves this one out */
    bool may_recover; /* it fails on a figure that can still change for the better */
};

enum { MAX_CHECKS = 8 + 2 * MAX_LIMITS }; /* ours, the recording's limits, and the report's */

struct judgement {
    enum verdict verdict;
    char reason[TEXT_SIZE]; /* "throttled by heat 40 s after the load began, at 85.1 C" */
    enum answer full_speed; /* the speed check's ruling, so whether a score stands */
    bool shows_throttling;  /* a clock or the flags would have shown a slow-down */
    struct ruling rulings[MAX_CHECKS];
    size_t count;
};

void verdict_judge(struct judgement *judgement, const struct model *model, const struct summary *summary);

/* For a run that is still going: the first ruling that has failed for good, or NULL. */
const struct ruling *judgement_lasting_failure(const struct judgement *judgement);

enum exit_status verdict_exit_status(enum verdict verdict);

/* NULL if there is no check of that name. */
const struct ruling *judgement_ruling(const struct judgement *judgement, const char *name);
