/* What the keeper of a meter's command (src/meters) tells its probe, through a pipe. Only numbers cross it:
 * the command and all that it prints may hold a password. */
#pragma once

#include "base/common.h"

enum meter_kind { METER_POWER, METER_AMBIENT, METER_KINDS };
enum meter_outcome { METER_READ, METER_RUBBISH, METER_SILENT, METER_FAILED, METER_HUNG };

struct meter_news {
    enum meter_outcome outcome;
    int exit_status;  /* for METER_FAILED, as a shell gives it */
    double number;    /* for METER_READ, in W or C */
    int64_t until_ms; /* the monotonic time at which it is too old */
};

/* The pipe never holds more than this many. */
enum { METER_MOST_NEWS = 2 };
