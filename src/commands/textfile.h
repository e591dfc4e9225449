/* Keeps --prometheus's file up to date during a run. */
#pragma once

#include "analysis/analysis.h"

/* Zero all but the path, which is NULL for no file. */
struct textfile {
    const char *path;
    bool stale;   /* set it when a sample comes */
    bool failing; /* the last try failed */
    bool failed;  /* any did */
};

/* A failure is said once and tried again, since a full disk on an unattended board may recover. */
void textfile_refresh(struct textfile *textfile, struct analysis *analysis);
