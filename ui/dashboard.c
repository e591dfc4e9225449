/* The dashboard's loop: it sleeps until there are records, keys or a signal, or a frame is due. */
#include "ui/dashboard.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "ui/bindings.h"
#include "ui/burst.h"
#include "ui/display.h"
#include "ui/job_signals.h"
#include "ui/keys.h"
#include "ui/mouse.h"

enum {
    FIRST_SAMPLE_MS = 30,
    LOADS_STOP_MS = 1000,
    ESCAPE_MS = 200,
    PASTE_SILENCE_MS = 2000,
    BACKGROUND_MS = 500,
    MESSAGE_MS = 8000,
    REMARK_MS = 2000,
};

#define NEVER INT64_MAX

struct dashboard {
    struct dashboard_options options;
    struct theme theme;
    char drawn_theme[THEME_NAME_SIZE]; /* its name, which a theme with a mistake does not take over */
    struct scene scene;
    struct display display;
    struct key_decoder decoder;
    struct burst burst;

    struct queue *records; /* NULL while a verdict is on show */
    int ending_signals;    /* watched in its place */
    bool wants_live;
    struct controls controls;
    bool open;   /* the queue */
    bool buried; /* the terminal has died, and we have asked to quit */
    int64_t message_until_ms, escape_until_ms, paste_until_ms, keys_read_ms;
};

bool dashboard_possible(void)
{
    return isatty(STDOUT_FILENO) && screen_possible();
}

int dashboard_check_theme(const char *theme, struct error *error)
{
    struct theme unused;
    return theme_load(&unused, theme, error);
}

/* ZOOM_COUNT if there is none of that name. */
static enum zoom zoom_named(const char *name)
{
    enum zoom zoom = 0;
    while (name && zoom < ZOOM_COUNT && strcasecmp(zoom_names[zoom], name) != 0)
        zoom++;
    return zoom;
}

int dashboard_check_graphs(const char *span, const char *graphs, struct error *error)
{
    struct graph_list unused;
    if (zoom_named(span) == ZOOM_COUNT)
        return fail(error, EINVAL, "the span is short, medium, long or whole, not \"%s\"", span);
    return graphs ? graph_list_parse(&unused, graphs, error) : 0;
}

struct dashboard *dashboard_new(const struct dashboard_options *options, struct error *error)
{
    struct dashboard *dashboard = must_alloc(1, sizeof *dashboard);
    if (theme_load(&dashboard->theme, options->theme, error) != 0) {
        free(dashboard);
        return NULL;
    }
    dashboard->options = *options;
    dashboard->scene.options = &dashboard->options;
    dashboard->scene.watch = watch_new();
    dashboard->scene.watch->keeps_past = !options->replay;
    dashboard->scene.theme_name = text_copy(dashboard->drawn_theme, THEME_NAME_SIZE, dashboard->theme.name);
    dashboard->scene.mouse = options->mouse;
    dashboard->scene.zoom = zoom_named(options->span) % ZOOM_COUNT;
    if (options->graphs)
        graph_list_parse(&dashboard->scene.watch->picks, options->graphs, NULL);
    dashboard->message_until_ms = dashboard->escape_until_ms = NEVER;
    return dashboard;
}

void dashboard_free(struct dashboard *dashboard)
{
    if (dashboard)
        watch_free(dashboard->scene.watch);
    free(dashboard);
}

const struct test_choice *dashboard_chosen_test(const struct dashboard *dashboard)
{
    return dashboard->buried ? NULL : dashboard->scene.chosen_test;
}

static void send_plain(const struct dashboard *dashboard, enum control_kind kind)
{
    dashboard->controls.send(dashboard->controls.context, &(struct control){kind});
}

/* Bad news stays until a key is pressed: the user may have been away. */
static void show_message(struct dashboard *dashboard, const char *text, enum tone tone, int ms)
{
    struct message *message = &dashboard->scene.message;
    if (message->text[0] && message->tone == TONE_BAD && tone != TONE_BAD)
        return;
    text_copy(message->text, sizeof message->text, text);
    message->tone = tone;
    dashboard->scene.offered_key = 0;
    bool stays = tone == TONE_BAD && !dashboard->options.replay;
    dashboard->message_until_ms = stays ? NEVER : clock_monotonic_ms() + ms;
}

static void take_records(struct dashboard *dashboard)
{
    struct watch *watch = dashboard->scene.watch;
    dashboard->open = queue_drain(dashboard->records, watch_sink(watch));
    if (watch->announcement.text)
        show_message(dashboard, watch->announcement.text, watch->announcement.tone, MESSAGE_MS);
    display_want(&dashboard->display, watch->news ? OCCASION_NEWS : OCCASION_SAMPLE);
    watch->announcement.text = NULL;
    watch->news = false;
}

static bool has_sample(const struct watch *watch)
{
    return watch->model->t_ms != TIME_UNKNOWN;
}

static bool has_no_load(const struct watch *watch)
{
    return !watch->model->load_count;
}

static void take_records_until(struct dashboard *dashboard, bool (*done)(const struct watch *), int ms)
{
    int64_t until_ms = clock_monotonic_ms() + ms;
    for (; dashboard->open && !done(dashboard->scene.watch) && ms > 0;
         ms = (int)(until_ms - clock_monotonic_ms()))
        if (wait_readable(queue_fd(dashboard->records), ms))
            take_records(dashboard);
}

/* A theme with a mistake is skipped, with the mistake on show. */
static void change_theme(struct dashboard *dashboard, bool forward)
{
    char name[THEME_NAME_SIZE], text[TEXT_SIZE];
    struct theme theme;
    struct error error;
    (forward ? theme_name_after : theme_name_before)(dashboard->theme.name, name);
    if (theme_load(&theme, name, &error) != 0) {
        text_copy(dashboard->theme.name, sizeof dashboard->theme.name, name);
        show_message(dashboard, error.text, TONE_WARNING, MESSAGE_MS);
        return;
    }
    dashboard->theme = theme;
    text_copy(dashboard->drawn_theme, THEME_NAME_SIZE, theme.name);
    display_reset(&dashboard->display);
    text_format(text, sizeof text, "Theme: %s%s", theme.name,
                screen_colours(dashboard->display.screen) ? "" : " (without colour here)");
    show_message(dashboard, text, TONE_PLAIN, REMARK_MS);
}

struct dashboard_look dashboard_look(const struct dashboard *dashboard)
{
    const struct scene *scene = &dashboard->scene;
    struct dashboard_look look = {.span = zoom_names[scene->zoom], .mouse = scene->mouse};
    if (!strchr(dashboard->drawn_theme, '/') || !realpath(dashboard->drawn_theme, look.theme))
        text_copy(look.theme, sizeof look.theme, dashboard->drawn_theme);
    graph_list_text(&scene->watch->picks, look.graphs, sizeof look.graphs);
    return look;
}

static void save_settings(struct dashboard *dashboard)
{
    const struct scene *scene = &dashboard->scene;
    struct dashboard_look look = dashboard_look(dashboard);
    char interval[DURATION_TEXT], where[TEXT_SIZE / 2];
    int64_t ms = scene->watch->interval_ms;
    text_format(interval, sizeof interval, ms % 1000 ? "%lldms" : "%llds",
                (long long)(ms % 1000 ? ms : ms / 1000));
    const struct setting_text settings[] = {
        {"theme", look.theme},   {"span", look.span},
        {"graphs", look.graphs}, {"mouse", look.mouse ? "yes" : "no"},
        {"interval", interval}, /* last, since a replay has none */
    };
    size_t count = COUNT_OF(settings) - (dashboard->options.replay || !ms);
    struct error error;
    char text[TEXT_SIZE];
    bool saved = dashboard->options.save(dashboard->options.section, settings, count, where, sizeof where,
                                         &error) == 0;
    text_format(text, sizeof text, saved ? "Saved in %s" : "Not saved: %s", saved ? where : error.text);
    show_message(dashboard, text_clean(text), saved ? TONE_PLAIN : TONE_WARNING, MESSAGE_MS);
}

static void press(struct dashboard *dashboard, int key)
{
    struct scene *scene = &dashboard->scene;
    const int *numbers = dashboard->decoder.numbers;
    enum request request = keys_is_mouse(key)
                               ? mouse_use(scene, dashboard->controls, key, numbers[1] - 1, numbers[2] - 1)
                               : bindings_press(scene, dashboard->controls, key);
    if (scene->message.tone != TONE_BAD || !scene->message.text[0])
        dashboard->message_until_ms = scene->message.text[0] ? clock_monotonic_ms() + MESSAGE_MS : NEVER;
    dashboard->display.mouse = scene->mouse;
    if (request == REQUEST_REDRAW)
        display_reset(&dashboard->display);
    else if (request == REQUEST_NEXT_THEME || request == REQUEST_PREVIOUS_THEME)
        change_theme(dashboard, request == REQUEST_NEXT_THEME);
    else if (request == REQUEST_SAVE)
        save_settings(dashboard);
    dashboard->wants_live |= request == REQUEST_LIVE;
    dashboard->open &= !dashboard->wants_live;
    display_want(&dashboard->display, OCCASION_KEY);
}

/* Pasted text goes into a line that is being typed, and is never a command: its `y` would start a load. */
static void take_pasted(struct dashboard *dashboard, int key)
{
    if (!bindings_are_typing(&dashboard->scene))
        show_message(dashboard, "Pasted text is not taken for keys.", TONE_PLAIN, MESSAGE_MS);
    else if (key <= UINT8_MAX)
        press(dashboard, int_max(key, ' '));
    display_want(&dashboard->display, OCCASION_KEY);
}

static void release_burst(struct dashboard *dashboard)
{
    struct burst *burst = &dashboard->burst;
    struct scene *scene = &dashboard->scene;
    enum burst_kind kind = burst_judge(burst, scene, clock_monotonic_ms());
    for (int i = 0; i < burst->count; i++) {
        int key = burst->keys[i];
        /* Line noise and a hammered keyboard look like text too, and must not swallow "stop". */
        bool stops = key == ' ' && scene->watch->model->load_count && !scene->options->replay &&
                     !bindings_are_typing(scene);
        if (kind == BURST_TEXT && stops) {
            send_plain(dashboard, CONTROL_STOP_LOADS);
        } else if (kind == BURST_TEXT) {
            take_pasted(dashboard, key);
        } else if (kind == BURST_ALT && bindings_load_of(scene, key)) {
            bindings_offer_load(scene, key);
            dashboard->message_until_ms = clock_monotonic_ms() + MESSAGE_MS;
        } else {
            press(dashboard, key);
        }
    }
    burst->count = 0;
}

/* Should the mark at the end of a paste be lost, a silence ends it. */
static void take_key(struct dashboard *dashboard, int key, int64_t now_ms)
{
    const int *numbers = dashboard->decoder.numbers;
    if (key == PRESS_POSITION)
        display_told_size(&dashboard->display, numbers[1], numbers[0]);
    if (key == PRESS_POSITION || key == PRESS_NOTHING)
        return;
    bool pasted = key == PRESS_PASTE_BEGINS || key == PRESS_PASTE_ENDS || now_ms < dashboard->paste_until_ms;
    if (pasted || keys_is_mouse(key) || dashboard->burst.count == BURST_SIZE)
        release_burst(dashboard);
    if (pasted) {
        dashboard->paste_until_ms = key == PRESS_PASTE_ENDS ? 0 : now_ms + PASTE_SILENCE_MS;
        take_pasted(dashboard, key);
    } else if (keys_is_mouse(key)) {
        press(dashboard, key);
    } else {
        burst_add(&dashboard->burst, key, now_ms);
    }
}

static void take_keys(struct dashboard *dashboard)
{
    unsigned char bytes[BURST_SIZE];
    ssize_t count = read(dashboard->display.terminal.keys, bytes, sizeof bytes);
    if (count < 0 && errno != EAGAIN && errno != EINTR)
        dashboard->display.dead = true;
    int64_t now_ms = clock_monotonic_ms();
    bool after_pause = now_ms - dashboard->keys_read_ms >= BURST_GAP_MS;
    for (ssize_t i = 0; i < count; i++) {
        int keys[2], decoded = keys_decode(&dashboard->decoder, bytes[i], keys);
        for (int k = 0; k < decoded; k++) {
            if (k && !i && after_pause) /* the Esc before it was a key of its own */
                release_burst(dashboard);
            take_key(dashboard, keys[k], now_ms);
        }
    }
    dashboard->keys_read_ms = now_ms;
    dashboard->escape_until_ms = keys_unfinished(&dashboard->decoder) ? now_ms + ESCAPE_MS : NEVER;
}

static void take_signals(struct dashboard *dashboard)
{
    struct display *display = &dashboard->display;
    if (!(job_signals_take() & JOB_STOP)) {
        if (terminal_is_ours(&display->terminal))
            display_reset(display);
        return;
    }
    dashboard->burst.count = 0;
    if (!dashboard->options.replay && dashboard->records) {
        send_plain(dashboard, CONTROL_STOP_LOADS);
        take_records_until(dashboard, has_no_load, LOADS_STOP_MS);
    }
    display_give_back(display);
    job_signals_stop();
    job_signals_take();
}

static int sooner(int ms, int64_t deadline_ms, int64_t now_ms)
{
    if (deadline_ms == NEVER)
        return ms;
    int until_ms = int_max((int)(deadline_ms - now_ms), 0);
    return ms < 0 ? until_ms : int_min(ms, until_ms);
}

static int64_t burst_due_ms(const struct dashboard *dashboard)
{
    return dashboard->burst.count ? dashboard->burst.due_ms : NEVER;
}

/* Returns how long to sleep, or -1 for as long as nothing happens. */
static int do_what_is_due(struct dashboard *dashboard)
{
    struct display *display = &dashboard->display;
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms >= dashboard->escape_until_ms) {
        dashboard->escape_until_ms = NEVER;
        take_key(dashboard, keys_give_up(&dashboard->decoder), now_ms);
    }
    bool alive = display->held && !display->dead;
    if (now_ms >= burst_due_ms(dashboard) && !(alive && wait_readable(display->terminal.keys, 0)))
        release_burst(dashboard);
    if (now_ms >= dashboard->message_until_ms) {
        dashboard->message_until_ms = NEVER;
        dashboard->scene.message.text[0] = '\0';
        dashboard->scene.offered_key = 0;
        display_want(display, OCCASION_NEWS);
    }
    /* After Ctrl-Z and bg we go on unseen, and no signal need tell of the fg. */
    if (!display->held && !display->dead) {
        if (!terminal_is_ours(&display->terminal))
            return BACKGROUND_MS;
        display_take(display);
    }

    int ms = display_update(display, &dashboard->scene, now_ms);
    if (display->dead && !dashboard->buried) {
        dashboard->buried = true;
        send_plain(dashboard, CONTROL_QUIT);
    }
    ms = sooner(ms, burst_due_ms(dashboard), now_ms);
    return sooner(sooner(ms, dashboard->escape_until_ms, now_ms), dashboard->message_until_ms, now_ms);
}

static void loop(struct dashboard *dashboard, int signals)
{
    enum { KEYS, RECORDS, SIGNALS, OUTPUT };
    struct display *display = &dashboard->display;
    while (dashboard->open) {
        int ms = do_what_is_due(dashboard);
        bool alive = display->held && !display->dead;
        struct pollfd fds[] = {
            [KEYS] = {alive ? display->terminal.keys : -1, POLLIN},
            [RECORDS] = {dashboard->records ? queue_fd(dashboard->records) : dashboard->ending_signals,
                         POLLIN},
            [SIGNALS] = {signals, POLLIN},
            [OUTPUT] = {alive && display_blocked(display) ? display->terminal.out : -1, POLLOUT},
        };
        if (!dashboard->open || poll(fds, COUNT_OF(fds), ms) <= 0)
            continue;
        if (fds[KEYS].revents)
            take_keys(dashboard);
        if (fds[RECORDS].revents && dashboard->records)
            take_records(dashboard);
        else if (fds[RECORDS].revents)
            dashboard->open = false;
        if (fds[SIGNALS].revents)
            take_signals(dashboard);
        display->dead |= ((fds[KEYS].revents | fds[OUTPUT].revents) & (POLLHUP | POLLERR | POLLNVAL)) != 0;
    }
}

int dashboard_run(struct dashboard *dashboard, struct queue *records, struct controls controls,
                  struct error *error)
{
    struct display *display = &dashboard->display;
    dashboard->records = records;
    dashboard->controls = controls;
    dashboard->open = true;

    int signals = job_signals_catch(); /* before curses, which would take those that nobody has */
    display->dead = display_open(display, &dashboard->theme, dashboard->options.ascii) != 0;
    int result =
        display->dead ? fail(error, ENOTTY, "cannot draw on this terminal; --plain prints lines instead") : 0;
    display->mouse = dashboard->scene.mouse;
    if (!display->dead)
        display_take(display);
    const char *obstacle = dashboard->options.test_obstacle;
    char text[TEXT_SIZE];
    if (obstacle && obstacle[0])
        show_message(dashboard,
                     text_clean(text_format(text, sizeof text, "The test could not start: %s", obstacle)),
                     TONE_BAD, 0);
    if (records)
        take_records_until(dashboard, has_sample, FIRST_SAMPLE_MS);
    else if (display->dead)
        dashboard->open = false;
    loop(dashboard, signals);
    display_close(display);
    job_signals_release();
    return result;
}

static void obey_after_test(void *context, const struct control *control)
{
    struct dashboard *dashboard = context;
    if (control->kind == CONTROL_QUIT)
        dashboard->open = false;
    else
        show_message(dashboard, "The test is over. Esc goes back to the live dashboard.", TONE_PLAIN,
                     MESSAGE_MS);
}

bool dashboard_show_verdict(struct dashboard *dashboard, const struct judgement *judgement, int signals)
{
    watch_end_test(dashboard->scene.watch, judgement);
    dashboard->ending_signals = signals;
    dashboard_run(dashboard, NULL, (struct controls){obey_after_test, dashboard}, NULL);
    return dashboard->wants_live;
}
