/* soaktop replay: the dashboard, fed from a file or a pipe. */
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/signals.h"
#include "base/text.h"
#include "base/thread.h"
#include "cli/settings_save.h"
#include "commands/commands.h"
#include "commands/session.h"
#include "replay/login.h"
#include "replay/player.h"
#include "ui/dashboard.h"

enum {
    QUEUE_BYTES = 128 << 10,
    WHOLE_RUN_BUCKETS = 2048, /* at least half are used: one for each dot of a wide terminal */
    PIPE_PATIENCE_MS = 700,
    STALLED_TERMINAL_MS = 2000,
};

struct listing {
    struct analysis *analysis;
    struct log_printer *printer;
};

static void list_record(void *context, const struct record *record)
{
    struct listing *listing = context;
    log_printer_put(listing->printer, listing->analysis, record);
}

/* With nothing to draw on there are no keys either, so nothing is waited for. */
static int print_lines(const struct options *options)
{
    struct error error;
    struct reader_options reading = options_for_reader(options);
    struct listing listing = {.printer = log_printer_new(LOG_TEXT, stdout)};
    listing.analysis = analysis_new((struct sink){list_record, &listing});
    reading.progress = false;

    struct reader *reader =
        reader_open(options->operands[0], &reading, analysis_sink(listing.analysis), &error);
    int result = reader ? 1 : -EINVAL;
    while (result > 0 && !ferror(stdout)) {
        result = reader_next(reader, &error);
        log_printer_flush(listing.printer);
    }
    int status = output_finish_stdout(EXIT_DONE);
    reader_close(reader);
    log_printer_free(listing.printer);
    analysis_free(listing.analysis);
    return result < 0 ? complain("%s", error.text) : status;
}

struct survey {
    struct analysis *analysis;
    struct tracks *tracks;
};

static void survey_record(void *context, const struct record *record)
{
    struct survey *survey = context;
    if (record->type == RECORD_SAMPLE)
        tracks_add(survey->tracks, analysis_moment(survey->analysis));
}

/* A first pass, which also finds bad input before the screen is taken. */
static int survey_file(struct tape *tape, struct tracks *whole_run, struct error *error)
{
    struct survey survey = {.tracks = whole_run};
    survey.analysis = analysis_new((struct sink){survey_record, &survey});
    int result = tape_rewind(tape, TIME_UNKNOWN, analysis_sink(survey.analysis), error) < 0 ? -EINVAL : 1;
    while (result > 0)
        result = tape_next(tape, error);
    analysis_free(survey.analysis);
    return result;
}

/* The terminal is left to ssh for as long as it may want it for a password. */
static int await_pipe(struct tape *tape, struct error *error)
{
    int result;
    do
        result = tape_await_start(tape, PIPE_PATIENCE_MS, error);
    while (result == -EAGAIN && login_may_be_pending());
    return result == -EAGAIN ? 0 : result;
}

struct signal_watch {
    int signals, finished;
    struct controls controls;
};

/* On a thread of its own, since a stalled terminal holds up both the screen and the player. */
static void *watch_signals(void *context)
{
    const struct signal_watch *watch = context;
    struct pollfd watched[] = {{.fd = watch->finished, .events = POLLIN},
                               {.fd = watch->signals, .events = POLLIN}};
    while (poll(watched, COUNT_OF(watched), -1) < 0 && errno == EINTR)
        continue;
    watch->controls.send(watch->controls.context, &(struct control){CONTROL_QUIT});
    if (!wait_readable(watch->finished, STALLED_TERMINAL_MS)) {
        dashboard_rescue_terminal();
        _exit(EXIT_DONE);
    }
    return NULL;
}

static int play(struct dashboard *dashboard, struct tape *tape, double speed, int64_t last_ms,
                struct error *error)
{
    struct signal_watch watch = {.signals = signals_open(), .finished = wake_open()};
    struct queue *records = queue_new(QUEUE_BYTES, QUEUE_WAITS);
    struct player *player = player_start(tape, records, speed, last_ms);
    watch.controls = player_controls(player);
    pthread_t watcher = thread_start("signals", watch_signals, &watch);

    int drawn = dashboard_run(dashboard, records, watch.controls, error);

    wake_send(watch.finished);
    pthread_join(watcher, NULL);
    int result = player_finish(player, error);
    queue_free(records);
    close(watch.finished);
    close(watch.signals);
    return result < 0 ? result : drawn;
}

static int show(struct tape *tape, const struct options *options, struct error *error)
{
    const char *path = options->operands[0];
    char title[ID_SIZE];
    struct tracks *whole_run = tape_is_pipe(tape) ? NULL : tracks_new(TRACKS_WHOLE, WHOLE_RUN_BUCKETS, 1);
    struct dashboard_options screen = options_for_screen(options);
    screen.replay = true;
    screen.title = text_clean(text_copy(title, sizeof title, text_is(path, "-") ? "stdin" : file_name(path)));
    screen.whole_run = whole_run;
    struct dashboard *dashboard = dashboard_new(&screen, error);
    int result = !dashboard  ? -EINVAL
                 : whole_run ? survey_file(tape, whole_run, error)
                             : await_pipe(tape, error);
    if (!result)
        result = play(dashboard, tape, options->speed, whole_run ? tracks_last_ms(whole_run) : TIME_UNKNOWN,
                      error);
    if (dashboard)
        dashboard_free(dashboard);
    tracks_free(whole_run);
    return result;
}

int command_replay(const struct options *options)
{
    if (text_is(options->operands[0], "-") && isatty(STDIN_FILENO))
        return complain(
            "replay - reads a pipe, and standard input is a terminal; name a file, or pipe one in");
    if (!session_can_draw(options))
        return print_lines(options);

    struct error error;
    struct reader_options reading = options_for_reader(options);
    struct tape *tape = tape_open(options->operands[0], &reading, &error);
    int result = tape ? show(tape, options, &error) : -EINVAL;
    tape_close(tape);
    return result < 0 ? complain("%s", error.text) : EXIT_DONE;
}
