/* Sorts the series of some runs into the groups that share a small plot, and puts each into words. */
#pragma once

#include "analysis/ranges.h"
#include "reports/run.h"

struct member {
    const struct run *run;
    const struct series *series;
    size_t name_length; /* how much of its id names the group */
};

/* In one run, a group is the instances of a metric. In several, it is one series as each run has it.
 * Series in different units never share one. The members of a group come together; free() the result. */
struct member *series_groups_list(const struct run *runs, size_t count, size_t *member_count);

bool series_groups_share(const struct member *one, const struct member *other);

static inline int member_index(const struct member *member)
{
    return (int)(member->series - member->run->model->series);
}

static inline struct series_range member_range(const struct member *member)
{
    return ranges_of(member->run->summary.ranges, member_index(member));
}

/* "NAME (its label, estimated): 0.2 to 0.4 W, mean 0.31" */
enum { MEMBER_TEXT = 4 * ID_SIZE };
char *member_describe(const struct member *member, const char *name, char out[MEMBER_TEXT]);
