/* The verdict on a run, and its reason in words. */
#pragma once

#include "analysis/summary.h"

/* What could have shown throttling, had there been any. */
struct evidence {
    double flagged_share; /* of the load's time; of the whole run's where no load is known */
    double clocked_share; /* likewise, for a measured clock */
    bool ever_flagged;
    bool clock_wavered;       /* it fell under load, with nothing to say why */
    bool timed, timed_steady; /* by the burn load */
    bool load_unknowable;     /* another tool's log, with no sign of when it was loaded */
    bool undervoltage_seen;   /* its flag could be read */
    bool no_undervoltage_detector;
};

/* Fills `verdict` and `reason` from the rest of the summary. */
void judgement_make(struct summary *summary, const struct evidence *evidence);
