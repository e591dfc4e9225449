/* What the launcher and the guardian's processes tell each other, over one packet socket.
 *
 *     launcher --orders--> guardian --> a keeper for each load --> its workers
 *         ^---------------reports, from any of them----------------'
 *
 * Both ends are the same program file, so structures cross as they are.
 */
#pragma once

#include "loads/loader.h"
#include "model/cpu_list.h"

enum {
    CHANNEL_FD = 3, /* the socket, in the guardian and all that it forks */
    MAX_WORKERS = MAX_CPUS,
    MAX_COMMAND_BYTES = 128 * 1024,
    HEARTBEAT_LIMIT_MS = 3000,
};

/* A load, with its defaults filled in. */
struct job {
    struct load_spec spec;
    struct cpu_list cpus; /* never empty; workers take them in turn */
    bool cpus_chosen;     /* by the test, on this machine: the load runs there or not at all */
    int64_t board_total_bytes, board_free_bytes; /* memory as far as the stream knows, or 0 */
    int64_t available_bytes;                     /* memory, just before the workers started */
    int input_fd, error_fd;                      /* command: its stdin, or -1 for none, and its stderr */
};

enum order_type { ORDER_START, ORDER_RESIZE, ORDER_REST, ORDER_GO_ON, ORDER_STOP, ORDER_HEARTBEAT };

struct order {
    enum order_type type;
    uint32_t load;
    int workers;
};

/* What one worker has done since its last reading. */
struct reading {
    int worker;
    double amount, seconds;           /* operations, or bytes */
    double part_amount, part_seconds; /* timed apart. Burn: fp64 beside an fp32 kernel. Memory: the reads */
    double clock_mhz;                 /* burn; NAN if unknown */
    double cpu_seconds;
    double covered_bytes; /* --memory: how much of what it holds has been checked so far */
    double wanted_bytes;  /* --memory: its share of what was asked for */
};

/* One phase of a benchmark. */
struct result {
    int phase;
    int block_bytes;
    double blocks_per_s;
    double p50_us, p99_us, p999_us; /* disk */
    double cpu_us;                  /* disk: for each block */
    int processes;                  /* crypto: the rate is their sum */
};

enum report_type {
    REPORT_STARTED,
    REPORT_REFUSED, /* text: why. This and the next two are a load's last */
    REPORT_ENDED,
    REPORT_FAILED,       /* number: exit status; text: why */
    REPORT_NOTICE,       /* text */
    REPORT_WRONG_RESULT, /* text: where; number: the CPU that found it, or -1 */
    REPORT_DEVICE,       /* text: the disk or the interface that the load uses */
    REPORT_CACHED,       /* text: why the figures may not be that disk's */
    REPORT_SKIPPED,      /* text: why it gives up, through no fault of the board's */
    REPORT_READING,
    REPORT_RESULT,
    REPORT_NO_HEARTBEAT, /* every load has been ended */
};

struct report {
    enum report_type type;
    uint32_t load;
    int number;
    union {
        char text[TEXT_SIZE];
        struct reading reading;
        struct result result;
        int64_t ended_ms; /* of REPORT_NO_HEARTBEAT; monotonic */
    };
};

/* Never waits. `job` goes with ORDER_START, and is NULL otherwise. */
int order_send(int fd, struct order order, const struct job *job);

/* -EPIPE once the launcher has gone. ORDER_START sets *job, for job_free(). */
int order_receive(int fd, struct order *order, struct job **job);
void job_free(struct job *job);

/* Never waits: -EAGAIN if there is none, and -EPIPE once every sender has gone. */
int report_receive(int fd, struct report *report);

/* These send on CHANNEL_FD, and wait for room. A reading is dropped instead. */
void report_send(const struct report *report);
void report_text(uint32_t load, enum report_type type, const char *format, ...) PRINTF_LIKE(3, 4);
