#include "commands/session.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/signals.h"
#include "base/text.h"
#include "base/thread.h"
#include "cli/load_names.h"
#include "cli/settings_save.h"
#include "commands/relay.h"
#include "history/history.h"
#include "loads/kinds.h"
#include "loads/launcher.h"
#include "recording/store/place.h"
#include "sampling/sampler.h"
#include "simulator/simulator.h"

enum { QUEUE_BYTES = 256 * 1024, WATCHED_DEMO_TEST_SPEED = 10 };

static const char frozen[] = "a capture is frozen, so no cut-off could protect this machine";

/* Never closed: a probe that hangs may use it for as long as the process lasts. */
static struct sysroot *root;
static struct process_list processes = {.lock = PTHREAD_MUTEX_INITIALIZER}; /* likewise */

bool session_can_draw(const struct options *options)
{
    pid_t foreground = tcgetpgrp(STDOUT_FILENO);
    return !options->plain && (foreground < 0 || foreground == getpgrp()) && dashboard_possible();
}

static int open_screen(struct session *session, const struct session_plan *plan, struct error *error)
{
    const struct options *options = session->options;
    if (!plan->screen)
        return options->theme ? dashboard_check_theme(options->theme, error) : 0;
    size_t count = 0;
    for (size_t i = 0; i < options->user_load_count; i++)
        if (options->user_loads[i].key)
            session->load_keys[count++] =
                (struct load_key){options->user_loads[i].key, options->user_loads[i].name};
    struct dashboard_options screen = options_for_screen(options);
    screen.load_keys = session->load_keys;
    screen.load_key_count = count;
    screen.processes = &processes;
    if (options->relay && !plan->test) {
        screen.tests = options->relay->tests;
        screen.test_count = options->relay->test_count;
        screen.test_obstacle = options->relay->obstacle.text;
    }
    session->dashboard = dashboard_new(&screen, error);
    return session->dashboard ? 0 : -EINVAL;
}

static int start_meters(struct session *session, const struct session_plan *plan, struct error *error)
{
    const struct options *options = session->options;
    const char *commands[] = {
        [METER_POWER] = options->meter_command, [METER_AMBIENT] = options->ambient_command};
    int result = options->demo ? 0 : meters_start(&session->meters, commands, options->interval_ms, error);
    if (result == 0 && (!plan->screen || plan->test))
        meters_await(&session->meters);
    return result;
}

static int check_test_loads(const struct session *session, const struct session_plan *plan,
                            struct error *error)
{
    if (!plan->test || session->options->demo)
        return 0;
    if (sysroot_is_frozen(root))
        return fail(error, EPERM, "no load can run: %s", frozen);
    struct load_spec specs[MAX_LOAD_NAMES];
    size_t count = load_names_catalogue(session->options, specs);
    int result = 0;
    for (size_t at = 0; at < plan->test->step_count && result == 0; at++) {
        const struct plan_step *step = &plan->test->steps[at];
        result = step->own_load ? load_check(step->own_load, error) : 0;
        for (size_t i = 0; i < count && result == 0; i++)
            if (load_listed(step->loads, specs[i].name))
                result = load_check(&specs[i], error);
    }
    return result;
}

static double demo_speed(const struct options *options, const struct session_plan *plan)
{
    if (!isnan(options->speed))
        return options->speed;
    if (options->command == COMMAND_STATUS)
        return INFINITY;
    return !plan->test ? 1 : plan->screen ? WATCHED_DEMO_TEST_SPEED : INFINITY;
}

static int open_board(const struct session *session, struct engine_settings *settings, struct error *error)
{
    const struct options *options = session->options;
    int result = gpio_bench_open(&settings->gpio, root, &options->gpio, error);
    if (result == 0 && options->demo) {
        result = simulator_open(options->demo[0] ? options->demo : NULL, options->ambient_c,
                                &settings->source, &settings->loader, error);
        if (result == 0)
            simulator_list_processes(settings->source, &processes);
    } else if (result == 0) {
        settings->source = sampler_open(&(struct probe_settings){
            root, options->meter, .soc_sensor = options->soc_sensor, .processes = &processes,
            .meter_fds = {session->meters.news_fds[METER_POWER], session->meters.news_fds[METER_AMBIENT]}});
        settings->loader = launcher_open();
    }
    if (result < 0)
        gpio_bench_close(settings->gpio);
    return result;
}

static int open_engine(struct session *session, const struct session_plan *plan, struct error *error)
{
    const struct options *options = session->options;
    bool real = !options->demo;
    struct engine_settings settings = {
        .signal_fd = signals_open(),
        .simulated = !real,
        .speed = real ? 1 : demo_speed(options, plan),
        .interval_ms = options->interval_ms,
        .beats = plan->beats,
        .hurried = plan->screen && !plan->test && !options->meter && !options->soc_sensor,
        .events_only = plan->events_only,
        .guards_loads = options->command != COMMAND_STATUS && !plan->store,
        .max_temp_c = options->max_temp_c,
        .allow_dead_sensor = options->allow_dead_sensor,
        .workers = (int)options->workers,
        .load_refusal = real && sysroot_is_frozen(root) ? frozen : NULL,
        .button_loads = plan->loads,
        .test = plan->test,
        .record_shares_disk =
            real && options->record && launcher_shares_disk(options->disk_dir, options->record),
        .folder_shares_disk = real && plan->screen && launcher_shares_disk(options->disk_dir, "."),
        .before_forced_exit = plan->screen ? dashboard_rescue_terminal : NULL,
    };
    int result = open_board(session, &settings, error);
    if (result < 0)
        return result;
    session->engine = engine_new(&settings);
    session->records = queue_new(QUEUE_BYTES, isinf(settings.speed) ? QUEUE_WAITS : QUEUE_DROPS);

    struct load_spec specs[MAX_LOAD_NAMES];
    for (size_t i = 0, count = load_names_catalogue(options, specs); i < count; i++)
        engine_add_load(session->engine, &specs[i]);
    return 0;
}

static int refuse_soc_sensor(const struct model *model, const char *name, struct error *error)
{
    char names[TEXT_SIZE] = "";
    for_each_series (sensor, model, ROLE_TEMP) {
        if (strcasecmp(sensor->instance, name) == 0)
            return fail(error, ENODEV, "--soc-sensor %s: it is read too seldom to guard a load", name);
        text_append(names, sizeof names, ", %s", sensor->instance);
    }
    return fail(error, ENODEV, "--soc-sensor %s: no such temperature sensor; this machine has %s", name,
                names[0] ? names + 2 : "none");
}

static int check_sensors(const struct session *session, const struct session_plan *plan, struct error *error)
{
    const struct model *model = &engine_stream(session->engine)->model;
    const struct options *options = session->options;
    if (options->meter && !options->demo && !model_fact(model, FACT_POWER_METER_SENSOR, NULL)) {
        const char *problem = model_fact(model, FACT_PROBE_PROBLEM, "power");
        return fail(error, ENODEV, "--meter %s: %s", options->meter,
                    problem ? problem : "there is no such sensor");
    }
    if (options->soc_sensor && !options->demo && !model_fact(model, FACT_SOC_SENSOR, NULL))
        return refuse_soc_sensor(model, options->soc_sensor, error);
    bool settle = false;
    for (size_t i = 0; plan->test && i < plan->test->step_count; i++)
        settle |= plan->test->steps[i].settle;
    if (plan->test && (settle || plan->test->wait_stable) && !model_fact(model, FACT_SOC_SENSOR, NULL) &&
        !value_known(model_value(model, ROLE_SOC_TEMP, NULL)))
        return fail(error, ENODEV, "%s needs a temperature sensor, and this machine shows none",
                    settle ? (plan->test->name ? "a step that settles" : "--duration settle")
                           : "--wait-stable");
    return 0;
}

static int check_cpus(const struct session *session, const struct test_plan *test, struct error *error)
{
    const struct model *model = &engine_stream(session->engine)->model;
    struct cpu_list online, chosen;
    machine_cpus(&online, model);
    for (size_t at = 0; test && at < test->step_count; at++)
        for (int i = 0, count = cpu_list_parse(&chosen, test->steps[at].cpus); i < count; i++)
            if (!cpu_list_has(&online, chosen.numbers[i]))
                return fail(error, ENODEV, "there is no CPU %d to load; online are: %s", chosen.numbers[i],
                            fact_or(model, FACT_CPU_ONLINE, NULL, "unknown"));
    return 0;
}

static void state_run(struct stream *stream, const struct options *options)
{
    stream_fact(stream, FACT_RUN_PROGRAM, NULL, "soaktop " SOAKTOP_VERSION);
    if (!isnan(options->throttle_temp_c))
        stream_fact(stream, FACT_RUN_THROTTLE_C, NULL, "%g", options->throttle_temp_c);
    if (options->command == COMMAND_STATUS)
        return;
    stream_fact(stream, FACT_RUN_INTERVAL_MS, NULL, "%lld", (long long)options->interval_ms);
    if (options->label)
        stream_fact(stream, FACT_RUN_LABEL, NULL, "%s", options->label);
    if (!isnan(options->ambient_c))
        stream_fact(stream, FACT_RUN_AMBIENT_C, NULL, "%g", options->ambient_c);
    stream_fact(stream, FACT_RUN_LIMITS, NULL, "%s", options->limits);
    if (options->sysroot)
        stream_fact(stream, FACT_RUN_SYSROOT, NULL, "%s", options->sysroot);
    char command[TEXT_SIZE] = "";
    for (char **word = options->argv; word && *word; word++)
        text_append(command, sizeof command, strchr(*word, ' ') ? "'%s' " : "%s ", *word);
    stream_fact(stream, FACT_RUN_COMMAND, NULL, "%s", text_trim(command));
}

static void state_boot(struct stream *stream)
{
    char id[ID_SIZE];
    if (sysroot_text(root, id, sizeof id, BOOT_ID_PATH))
        stream_fact(stream, FACT_BOARD_BOOT_ID, NULL, "%.8s", id);
}

static void state_sudden_end(struct stream *stream, const struct options *options)
{
    char id[ID_SIZE];
    struct words end = {0};
    if (sysroot_text(root, id, sizeof id, BOOT_ID_PATH))
        end = history_sudden_end(id, options->sysroot ? TIME_UNKNOWN : stream->model.begin.wall_ms);
    stream_fact(stream, FACT_BOARD_SUDDEN_END, NULL, "%s", end.text);
}

static int open_destination(const struct options *options, const struct session_plan *plan,
                            struct destination **destination, struct error *error)
{
    if (plan->store) {
        *destination = store_writer_open(plan->store, error);
        return *destination ? 0 : -EINVAL;
    }
    if (!options->record)
        return 0;
    int fd = output_create(options->record, &(struct output_rules){.force = options->force}, error);
    if (fd < 0)
        return fd;
    *destination = destination_of_file(fd, options->record);
    return 0;
}

static void say_if_named_like_csv(const char *record)
{
    const char *extension = record ? strrchr(record, '.') : NULL;
    if (extension && strcasecmp(extension, ".csv") == 0)
        complain("%s is a recording in JSON Lines, not CSV; `soaktop export` prints it as CSV, and "
                 "`soaktop log --format csv` prints CSV as it goes",
                 record);
}

int session_start(struct session *session, const struct options *options, const struct session_plan *plan,
                  struct error *error)
{
    *session = (struct session){.options = options, .processes = &processes};
    process_list_want(&processes, options->command == COMMAND_STATUS);
    struct output_rules rules = {.force = options->force};
    if (text_is(options->record, "-"))
        return fail(error, EINVAL, "--record needs a file; soaktop log --format jsonl prints a recording");
    int result = options->record ? output_check(options->record, &rules, error) : 0;
    if (result == 0 && !root && !(root = sysroot_open(options->sysroot, error)))
        result = -EINVAL;
    if (result < 0 || (result = open_screen(session, plan, error)) < 0 ||
        (result = check_test_loads(session, plan, error)) < 0 ||
        (result = start_meters(session, plan, error)) < 0 ||
        (result = open_engine(session, plan, error)) < 0 ||
        (result = check_cpus(session, plan->test, error)) < 0 ||
        (result = check_sensors(session, plan, error)) < 0)
        return result;

    /* The file comes last, so that a mistake in the options leaves none behind. */
    struct destination *destination = NULL;
    if ((result = open_destination(options, plan, &destination, error)) < 0)
        return result;
    if (!session->dashboard) /* which would hide it */
        say_if_named_like_csv(options->record);
    if (plan->store && !options->demo)
        state_boot(engine_stream(session->engine));
    if (options->command == COMMAND_STATUS && !options->demo)
        state_sudden_end(engine_stream(session->engine), options);
    state_run(engine_stream(session->engine), options);
    if (plan->state)
        plan->state(engine_stream(session->engine), plan->context);
    engine_start(session->engine, session->records, destination,
                 plan->store ? plan->store->path : options->record);
    return 0;
}

static void finish(struct session *session)
{
    struct controls controls = engine_controls(session->engine);
    queue_close(session->records);
    controls.send(controls.context, &(struct control){CONTROL_QUIT});
    session->outcome = engine_wait(session->engine);
}

void session_draw(struct session *session)
{
    struct relay *relay = session->options->relay;
    struct controls controls = engine_controls(session->engine);
    if (relay && relay->recording)
        controls.send(controls.context, &(struct control){CONTROL_TOGGLE_RECORDING});
    dashboard_run(session->dashboard, session->records, controls, &session->screen_failure);
    finish(session);
    if (relay)
        relay_take(relay, session);
}

void session_consume(struct session *session, struct sink sink, bool (*after_batch)(void *context),
                     void *context)
{
    for (bool open = true; open;) {
        wait_readable(queue_fd(session->records), -1);
        open = queue_drain(session->records, sink);
        if (after_batch && !after_batch(context))
            break;
    }
    finish(session);
}

void session_tell_of_disk(const struct record *record)
{
    if (record->type == RECORD_EVENT && record->event.kind == EVENT_RECORDING && record->event.value)
        complain("%s", record->event.text);
}

int session_close(struct session *session, int status)
{
    const struct engine_outcome *outcome = &session->outcome;
    if (outcome->analysis)
        status = output_finish_stdout(status);
    if (outcome->analysis && outcome->recording_failure[0]) {
        complain("%s", outcome->recording_failure);
        if (status == EXIT_DONE && (session->options->record || session->options->command == COMMAND_WATCH))
            status = EXIT_UNUSABLE;
    } else if (outcome->analysis && outcome->recording[0] && session->dashboard) {
        fprintf(stderr, "Recorded to %s\n", outcome->recording);
    }
    if (outcome->analysis && session->dashboard)
        say_if_named_like_csv(session->options->record);
    if (session->screen_failure.text[0])
        status = complain("%s", session->screen_failure.text);
    if (session->engine)
        engine_free(session->engine);
    meters_stop(&session->meters);
    queue_free(session->records);
    if (session->dashboard)
        dashboard_free(session->dashboard);
    return status;
}
