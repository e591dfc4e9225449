/* Times each CPU's clock under a load that does not time it itself, where nothing else measures it.
 *
 * A thread of its own visits the CPUs in turn. It exists only while it is needed, and the caller never waits
 * for it, since a load of high priority may keep it from running.
 */
#pragma once

#include "model/stream.h"

struct core_timer;

/* Whether the run's cores are this machine's, and nothing measures their clock. */
bool core_timer_needed(const struct model *model);

struct core_timer *core_timer_start(const struct model *model);

/* Sets cpu.timed_clock[N], or says why there is none. */
void core_timer_publish(struct core_timer *timer, struct stream *stream);

/* Frees the timer and makes its series absent. `timer` may be NULL, and so may `stream`. */
void core_timer_stop(struct core_timer *timer, struct stream *stream);

/* How long to rest after a round that took this much CPU time. */
int core_timer_rest_ms(double cpu_seconds);

/* While a load rests, a timing would show the governor's idle clock. */
void core_timer_pause(struct core_timer *timer, bool paused);
