/* The checks as JUnit XML, for Jenkins or GitLab: a suite for each run, and a case for each check. */
#pragma once

#include "recording/output_file.h"
#include "reports/run.h"

int junit_write(const char *path, const struct output_rules *rules, const struct run *runs, size_t count,
                struct error *error);
