/* Adds up the readings of a built-in load's workers: live series while it runs, and averages at its end. */
#pragma once

#include "loads/protocol.h"
#include "loads/scores.h"

struct tally;

struct tally *tally_new(const struct job *job);
void tally_free(struct tally *tally);

/* Starts the averages afresh, since a score is for one number of workers. */
void tally_resize(struct tally *tally, int workers);

void tally_add(struct tally *tally, const struct reading *reading, int64_t now_ms);

/* Sets the load's series, and notes the power. */
void tally_publish(struct tally *tally, struct stream *stream);

/* Makes the load's series absent. */
void tally_withdraw(const struct tally *tally, struct stream *stream);

/* Whether the load's workers time their own CPUs. */
bool tally_times_clock(const struct tally *tally);

/* How many workers have sent no reading, and so have checked nothing that we know of. */
int tally_silent_workers(const struct tally *tally);

/* False if there was no reading. The result borrows from the tally. */
bool tally_averages(const struct tally *tally, struct averages *averages);
