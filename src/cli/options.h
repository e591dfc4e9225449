/* What the user asked for: the built-in defaults, then the settings file, then the command line. */
#pragma once

#include "importers/reader.h"
#include "loads/loader.h"
#include "model/plans.h"
#include "outputs/log_printer.h"
#include "page/chart_options.h"
#include "probes/devices/gpio_bench.h"
#include "recording/output_file.h"

enum command {
    COMMAND_DASHBOARD,
    COMMAND_STATUS,
    COMMAND_LOG,
    COMMAND_WATCH,
    COMMAND_HISTORY,
    COMMAND_TEST,
    COMMAND_BENCH,
    COMMAND_REVIEW,
    COMMAND_REPLAY,
    COMMAND_REPORT,
    COMMAND_EXPORT,
    COMMAND_CAPTURE,
    COMMAND_COUNT,
};

#define DURATION_SETTLE INT64_C(-1)

enum { MAX_USER_LOADS = 10, MAX_USER_PLANS = 10, MAX_OPTIONS = 128 };

struct user_load {
    const char *name, *command;
    char key; /* 0 for none */
};

/* What was not given, and has no default, is NULL, NAN, TIME_UNKNOWN or 0. Strings last as long as the
 * options. */
struct options {
    enum command command;
    bool help, version;
    char **operands; /* their number has been checked */
    size_t operand_count;
    char **argv;         /* test: the command after "--" */
    char **words;        /* the whole command line, after the program's name */
    struct relay *relay; /* NULL, but for the dashboard and a test that is started from it */

    const char *sysroot, *meter, *soc_sensor;
    const char *demo; /* the scenario; "" for the default one */
    double speed;     /* of a demo or a replay; INFINITY for as fast as possible */
    int64_t interval_ms;
    const char *record, *label;
    double max_temp_c, throttle_temp_c, ambient_c;
    const char *meter_command, *ambient_command; /* never print these: they may hold a password */
    struct gpio_bench_lines gpio;
    bool allow_dead_sensor;
    bool force, json;

    const char *theme, *graph_span, *graphs;
    bool ascii, plain, mouse;

    const char *format; /* checked against the command's formats */
    int64_t count;
    const char *prometheus;

    const char *dir, *on_incident;
    int64_t store_bytes, incident_timeout_ms;
    struct span span;

    const char *load, *disk_dir;
    int64_t workers, disk_bytes;
    struct memory_size memory;
    int64_t idle_ms, duration_ms, cool_ms, max_duration_ms;
    const char *plan, *cpus, *iperf3;
    int64_t pulse_ms;
    bool wait_stable, step_cores, quick;

    char limits[TEXT_SIZE]; /* a list, as in verdict/limit.h; its names are yet to be checked */
    const char *junit;
    bool fail_fast, check;

    bool markdown, csv;
    const char *sort;
    struct chart_wishes charts;
    const char *html, *svg, *columns;

    struct user_load user_loads[MAX_USER_LOADS];
    size_t user_load_count;
    struct plan user_plans[MAX_USER_PLANS];
    struct plan_step *user_steps[MAX_USER_PLANS];
    size_t user_plan_count;

    bool given[MAX_OPTIONS]; /* on the command line, by row of the option table */

    char **owned; /* strings from the settings file */
    size_t owned_count;
};

int options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_free(struct options *options);

/* Whether the command line gave that option, and not only the settings. */
bool options_given(const struct options *options, const char *name);

/* A copy that lasts as long as the options. */
const char *options_keep(struct options *options, const char *text);

static inline struct reader_options options_for_reader(const struct options *options)
{
    return (struct reader_options){options->columns,         options->label,   options->ambient_c,
                                   options->throttle_temp_c, .progress = true, .span = options->span};
}
