/* Refusals of a word on the command line. Each says what was probably meant, and returns -EINVAL. */
#pragma once

#include "cli/option_table.h"

/* A word that has no place on the command line. */
struct stray_word {
    const char *text;
    const struct option_info *after; /* the option just before it, or NULL */
};

int refuse_unknown_command(struct stray_word word, struct error *error);
int refuse_extra_operand(struct stray_word word, enum command command, struct error *error);

/* name is as it was typed, with its dashes. */
int refuse_unknown_option(const char *name, enum command command, struct error *error);
int refuse_unsuitable_option(const struct option_info *option, enum command command, struct error *error);
