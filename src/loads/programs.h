/* Loads that are other programs. See struct load_type for the hooks. */
#pragma once

#include "loads/worker.h"

/* Whether execvp() would find a program: 0, -ENOENT or -EACCES. */
int program_find(const char *name);

int yes_check(const struct load_spec *spec, struct error *error);
int yes_run(struct worker *worker, struct error *error);

int stress_check(const struct load_spec *spec, struct error *error);
int stress_run(struct worker *worker, struct error *error);

int user_command_check(const struct load_spec *spec, struct error *error);
int user_command_run(struct worker *worker, struct error *error);

int shell_run(struct worker *worker, struct error *error);
