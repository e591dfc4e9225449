/* A textfile for node_exporter. */
#pragma once

#include "analysis/analysis.h"

/* Refuses a path that holds anything but our own textfile, unless forced; never a recording. */
int prometheus_check(const char *path, bool force, struct error *error);

/* Replaces the file atomically with the state of `analysis`. */
int prometheus_write(const char *path, struct analysis *analysis, struct error *error);
