/* What a result of sbc-bench says outside its tables of health. */
#pragma once

#include "model/stream.h"

enum { MAX_TIMED_CLOCKS = 16 };

/* Zero-initialise it. */
struct sbc_notes {
    char model[ID_SIZE], date[ID_SIZE], kernel[ID_SIZE];
    int cpus;
    bool of_pc;

    bool says_clean, says_throttled; /* its own conclusion, which older versions leave out */
    double slow_s;                   /* by the kernel's statistics, of the cluster that lost most */
    unsigned pi_flags;               /* the firmware's word at the end, which is printed unless it is 0 */

    /* What the kernel logged during the benchmarks, by kind. */
    struct logged {
        int64_t count;
        char first[2 * ID_SIZE];
    } logged[KERNEL_KIND_COUNT];

    /* While reading. */
    enum { EXPECT_NOTHING, EXPECT_PI_FLAGS, EXPECT_TIMING, EXPECT_TOP_SECONDS, EXPECT_SLOW_SECONDS } expects;
    bool in_kernel_log;
    double cluster_slow_s;
    char cluster[ID_SIZE];
    struct timing {
        char cluster[ID_SIZE];
        double mhz; /* the latest */
        char shortfall[ID_SIZE];
    } timings[MAX_TIMED_CLOCKS];
};

/* The first line of a result: "sbc-bench v0.9.70 Some Board (Fri, 14 Mar 2025 14:20:00 +0000)". */
bool sbc_is_title(const char *line);

/* Returns false for a line that should have told of throttling, and cannot be read. */
bool sbc_notes_read(struct sbc_notes *notes, const char *line);

/* A cluster's last timing, in words, if it shows less than the kernel claims or than the one before; or NULL.
 */
const char *sbc_notes_shortfall(const struct sbc_notes *notes);

/* Says the facts about the board. */
void sbc_notes_introduce(const struct sbc_notes *notes, struct stream *stream);

/* Says an event for each kind of trouble that the kernel logged. The result does not say when that was. */
void sbc_notes_tell_of_kernel(const struct sbc_notes *notes, struct stream *stream);
