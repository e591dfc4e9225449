/* What passes between the live dashboard and a test that is started from it. Each is a run of its own, so
 * that such a test has the verdict and the recording that `soaktop test` would have.
 */
#pragma once

#include "commands/session.h"

enum { MAX_TESTS_OFFERED = 32 };

struct relay {
    struct test_choice tests[MAX_TESTS_OFFERED]; /* the plain test, then the plans */
    size_t test_count;

    /* Left by each run for the next. */
    bool drawn, recording;
    struct dashboard_look look;
    const struct test_choice *chosen;
    bool goes_on;          /* a test has ended, and the user wants the live dashboard again */
    struct error obstacle; /* why a test could not start */
};

void relay_init(struct relay *relay, const struct options *options);

/* Gives a run the screen as the one before left it. */
void relay_hand_on(struct relay *relay, struct options *options);

/* Once the session has run. After a test it shows the verdict, and waits for the user. */
void relay_take(struct relay *relay, const struct session *session);

/* Runs the chosen test. Returns its exit status. */
int relay_run_test(struct relay *relay, const struct options *live);
