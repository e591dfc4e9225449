#include "replay/player.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/analysis.h"
#include "base/text.h"
#include "base/thread.h"
#include "replay/go_to.h"
#include "replay/transport.h"

enum { MAX_WAITING_CONTROLS = 64, SHORTEST_SLEEP_MS = 25 /* a fast replay goes in batches */ };

struct player {
    struct tape *tape;
    struct queue *queue;
    pthread_t thread;
    int wake;

    pthread_mutex_t lock; /* for these three */
    struct control waiting[MAX_WAITING_CONTROLS];
    size_t waiting_count;
    bool quit_sent;

    /* The playing thread's. */
    struct analysis *analysis; /* only to find the derived events */
    struct transport transport;
    bool quitting, ended;
    const char *said_state;
    double said_speed;
    int result;
    struct error error;
};

static void send_control(void *context, const struct control *control)
{
    struct player *player = context;
    pthread_mutex_lock(&player->lock);
    if (control->kind == CONTROL_QUIT)
        player->quit_sent = true;
    else if (player->waiting_count < MAX_WAITING_CONTROLS)
        player->waiting[player->waiting_count++] = *control;
    pthread_mutex_unlock(&player->lock);
    if (control->kind == CONTROL_QUIT)
        queue_close(player->queue);
    wake_send(player->wake);
}

static void notify(struct player *player, const char *text)
{
    int64_t t_ms = player->transport.samples ? player->transport.t_ms : 0;
    sink_put(queue_sink(player->queue),
             &(struct record){RECORD_EVENT, .event = {t_ms, EVENT_NOTICE, "", 0, text}});
}

/* Returns whether there were any. */
static bool take_controls(struct player *player, double now_ms)
{
    struct error refusal;
    refusal.text[0] = '\0';
    pthread_mutex_lock(&player->lock);
    size_t before = player->waiting_count;
    player->quitting = player->quit_sent;
    while (player->waiting_count && transport_can_take(&player->transport, player->waiting)) {
        if (player->waiting->kind == CONTROL_GO_TO)
            go_to(&player->transport, analysis_model(player->analysis), player->waiting->text, &refusal);
        else
            transport_take(&player->transport, player->waiting, now_ms);
        memmove(player->waiting, player->waiting + 1, --player->waiting_count * sizeof *player->waiting);
    }
    bool taken = player->quitting || player->waiting_count < before;
    pthread_mutex_unlock(&player->lock);
    if (refusal.text[0])
        notify(player, text_clean(refusal.text));
    return taken;
}

static void say(struct player *player, enum fact_kind kind, const char *value)
{
    struct fact fact = {fact_infos[kind].name, "", value, kind};
    sink_put(queue_sink(player->queue), &(struct record){RECORD_FACT, .fact = fact});
}

static const char *state_of(const struct player *player)
{
    const struct transport *transport = &player->transport;
    if (transport->seeking)
        return "seeking";
    if (player->ended)
        return "ended";
    return transport->paused ? "paused" : transport->following ? "following" : "playing";
}

static void say_state(struct player *player)
{
    char text[VALUE_TEXT];
    double speed = player->transport.speed;
    const char *state = state_of(player);
    if (!text_is(state, player->said_state))
        say(player, FACT_REPLAY_STATE, state);
    if (!player->said_state || speed != player->said_speed)
        say(player, FACT_REPLAY_SPEED, isfinite(speed) ? text_format(text, sizeof text, "%g", speed) : "max");
    player->said_state = state;
    player->said_speed = speed;
}

/* Shows what has been played, and sleeps until a key, `other_fd` (-1 for none) or the end of `ms`. */
static void rest(struct player *player, int other_fd, double ms)
{
    struct pollfd watched[] = {{.fd = player->wake, .events = POLLIN}, {.fd = other_fd, .events = POLLIN}};
    say_state(player);
    queue_flush(player->queue);
    poll(watched, COUNT_OF(watched), isfinite(ms) ? (int)fmax(ceil(ms), SHORTEST_SLEEP_MS) : -1);
    if (watched[0].revents)
        wake_clear(player->wake);
}

/* Returns when the record was due, or NAN if it is not to be played after all. */
static double await_turn(struct player *player, const struct record *record)
{
    struct transport *transport = &player->transport;
    for (;;) {
        double now_ms = (double)clock_monotonic_ms();
        take_controls(player, now_ms);
        if (player->quitting || transport->must_rewind)
            return NAN;
        if (transport->seeking) {
            if (transport_seeks_past(transport, record, now_ms))
                return now_ms;
            continue; /* to the controls that waited for the seek */
        }
        double due_ms = transport_due_ms(transport, record, now_ms);
        if (due_ms <= now_ms)
            return due_ms;
        rest(player, -1, due_ms - now_ms);
    }
}

/* The tape's sink. Waiting here, with the record in hand, saves keeping a copy of what comes next. */
static void play(void *context, const struct record *record)
{
    struct player *player = context;
    double due_ms = await_turn(player, record);
    bool sample = record->type == RECORD_SAMPLE;
    if (isnan(due_ms) || (sample && record->sample.t_ms < player->transport.start_ms))
        return;
    if (record->type == RECORD_BEGIN) { /* which wipes the facts */
        sink_put(queue_sink(player->queue), record);
        player->said_state = NULL;
        say_state(player);
    } else {
        say_state(player);
        sink_put(queue_sink(player->queue), record);
    }
    transport_played(&player->transport, record, due_ms);
    sink_put(analysis_sink(player->analysis), record);
    if (sample && player->transport.samples == 1 && player->transport.start_ms != TIME_UNKNOWN)
        notify(player, "after a long seek, the figures and findings count from here; g plays it all");
}

static void watch_for_events(void *context, const struct record *record)
{
    struct player *player = context;
    if (record->type == RECORD_EVENT)
        transport_saw_event(&player->transport, &record->event);
}

/* What was read stays on the screen, with the reason why there is no more. */
static void stop_at_error(struct player *player, int result)
{
    notify(player, player->error.text);
    player->result = result;
    if (!player->transport.samples)
        send_control(player, &(struct control){CONTROL_QUIT});
}

static void wait_at_end(struct player *player)
{
    double now_ms = (double)clock_monotonic_ms();
    transport_ran_out(&player->transport, !player->ended, now_ms);
    if (!take_controls(player, now_ms))
        rest(player, player->ended ? -1 : tape_news_fd(player->tape), INFINITY);
}

static void play_from_start(struct player *player)
{
    transport_rewound(&player->transport);
    int result =
        tape_rewind(player->tape, player->transport.start_ms, (struct sink){play, player}, &player->error);
    player->ended = result < 0;
    if (result < 0)
        stop_at_error(player, result);

    while (!player->quitting && !player->transport.must_rewind) {
        if (!player->ended) {
            result = tape_next(player->tape, &player->error);
            player->ended = result <= 0 && result != -EAGAIN;
            if (player->ended && result < 0)
                stop_at_error(player, result);
        }
        if (result <= 0 && !player->transport.must_rewind)
            wait_at_end(player);
    }
}

static void *run_player(void *context)
{
    struct player *player = context;
    while (!player->quitting)
        play_from_start(player);
    return NULL;
}

struct player *player_start(struct tape *tape, struct queue *queue, double speed, int64_t last_ms)
{
    struct player *player = must_alloc(1, sizeof *player);
    player->tape = tape;
    player->queue = queue;
    player->wake = wake_open();
    pthread_mutex_init(&player->lock, NULL);
    player->analysis = analysis_new((struct sink){watch_for_events, player});
    player->transport = transport_new(speed > 0 ? speed : 1, tape_is_pipe(tape) && !(speed > 0));
    player->transport.last_ms = last_ms;
    player->thread = thread_start("player", run_player, player);
    return player;
}

struct controls player_controls(struct player *player)
{
    return (struct controls){send_control, player};
}

int player_finish(struct player *player, struct error *error)
{
    send_control(player, &(struct control){CONTROL_QUIT});
    pthread_join(player->thread, NULL);
    int result = player->result;
    if (result < 0)
        *error = player->error;
    analysis_free(player->analysis);
    pthread_mutex_destroy(&player->lock);
    close(player->wake);
    free(player);
    return result;
}
