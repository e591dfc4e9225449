/* Runs the owner's --on-incident command: one at a time, within a time-out and a rate limit. */
#pragma once

#include "analysis/troubles.h"

struct alarm;

/* `command` is a shell line, and must outlast the alarm. */
struct alarm *alarm_new(const char *command, int64_t timeout_ms);

/* Never waits. The rate is judged by the run's time. */
void alarm_raise(struct alarm *alarm, const struct model *model, const struct trouble *trouble);

/* Gives the commands that are left a moment, and then ends them. */
void alarm_free(struct alarm *alarm);
