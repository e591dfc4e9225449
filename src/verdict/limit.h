/* A user's bound on a series or a figure, such as "soc.temp<70", and lists of them as facts hold them. */
#pragma once

#include "model/model.h"

enum { MAX_LIMITS = 16, LIMIT_TEXT = 96 };

struct limit {
    char text[LIMIT_TEXT]; /* without spaces around the sign */
    char name[LIMIT_TEXT];
    bool upper, inclusive;
    double bound;
};

bool limit_allows(const struct limit *limit, double number);

/* Adds to a list, "soc.temp<70; power.input>4.8", unless it is there already. Checks the form alone. */
int limits_add(char list[TEXT_SIZE], const char *text, struct error *error);

/* Reads the limit at `*list`, which may be NULL, and moves past it. Returns false at the end. One that is
 * damaged has a text but no name. */
bool limits_next(const char **list, struct limit *limit);

/* Fails for the first name that is no figure, no series of ours, and none of the `models`, which may be
 * NULL. */
int limits_check_names(const char *list, const struct model *const *models, size_t count,
                       struct error *error);
