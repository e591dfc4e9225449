/* What wakes the core thread between its deadlines: keys, signals, loads, the recorder and the button. */
#include <poll.h>
#include <unistd.h>

#include "base/signals.h"
#include "engine/engine_state.h"

enum { OVERSLEPT_MS = 1000 };

static void change_workers(struct engine *engine, int change)
{
    struct load_panel *loads = &engine->loads;
    load_panel_set_workers(loads, load_panel_workers(loads) + change);
    if (!load_panel_wanted(loads))
        stream_event(&engine->stream, EVENT_NOTICE, NULL, 0, "workers for the next load: %d",
                     load_panel_workers(loads));
}

/* A test is run the same way each time, so its loads can be stopped but not changed. */
static bool loads_are_free(struct engine *engine)
{
    if (engine->settings.test)
        stream_event(&engine->stream, EVENT_NOTICE, NULL, 0, "the test runs its own load: space ends it");
    return !engine->settings.test;
}

/* Returns false if there is nothing to stop. */
static bool stop_loads(struct engine *engine)
{
    if (!load_panel_wanted(&engine->loads) && !protocol_between_steps(&engine->protocol))
        return false;
    if (engine->settings.test)
        protocol_interrupt(&engine->protocol);
    load_panel_stop_all(&engine->loads);
    return true;
}

/* The last step at the old interval ends here, or it would pass for a hole at a shorter one. */
static void change_interval(struct engine *engine, int64_t interval_ms)
{
    if (engine->settings.test) {
        stream_event(&engine->stream, EVENT_NOTICE, NULL, 0, "a test keeps the interval that it began with");
        return;
    }
    core_loop_take_sample(engine);
    engine->settings.interval_ms = interval_ms;
    engine->next_beat_ms = engine->stream.now_ms + interval_ms;
    stream_fact(&engine->stream, FACT_RUN_INTERVAL_MS, NULL, "%lld", (long long)interval_ms);
}

static void obey(struct engine *engine, const struct control *control)
{
    switch (control->kind) {
    case CONTROL_QUIT:
        engine->quitting = engine->asked_to_quit = true;
        break;
    case CONTROL_TOGGLE_LOAD:
        if (loads_are_free(engine))
            load_panel_toggle(&engine->loads, control->text);
        break;
    case CONTROL_WORKERS:
        if (loads_are_free(engine))
            change_workers(engine, (int)control->amount);
        break;
    case CONTROL_STOP_LOADS:
        stop_loads(engine);
        break;
    case CONTROL_TOGGLE_RECORDING:
        recording_switch_toggle(&engine->recording);
        engine->recording_shares_disk = engine->settings.folder_shares_disk;
        engine->sample_wanted = true;
        break;
    case CONTROL_INTERVAL:
        change_interval(engine, control->amount);
        break;
    case CONTROL_NOTE:
        stream_event(&engine->stream, EVENT_NOTE, NULL, 0, "%s", control->text);
        break;
    default:
        break;
    }
}

static void press_button(struct engine *engine)
{
    if (!stop_loads(engine) && loads_are_free(engine))
        load_panel_want(&engine->loads, engine->settings.button_loads);
}

void core_input_wait(struct engine *engine, int64_t deadline_ms)
{
    enum { CONTROLS, SIGNALS, LOADER, RECORDER, BUTTON };
    const struct engine_settings *settings = &engine->settings;
    struct pollfd watched[] = {
        [CONTROLS] = {engine->quitting ? -1 : engine->control_pipe[0], POLLIN},
        [SIGNALS] = {settings->signal_fd, POLLIN},
        [LOADER] = {settings->loader->fd(settings->loader), POLLIN},
        [RECORDER] = {engine->recording.recorder ? engine->recording.wake_fd : -1, POLLIN},
        [BUTTON] = {engine->quitting ? -1 : gpio_bench_fd(settings->gpio), POLLIN},
    };
    int ready = poll(watched, COUNT_OF(watched), run_clock_wait_ms(&engine->clock, deadline_ms));
    run_clock_advance(&engine->clock, &engine->stream, deadline_ms);
    /* We may have been stopped since the poll, and the end of the loads must come before the next sample. */
    if (engine->stream.now_ms - deadline_ms > OVERSLEPT_MS)
        ready = poll(watched, COUNT_OF(watched), 0);
    if (ready <= 0)
        return;

    if (watched[SIGNALS].revents && signals_take(settings->signal_fd))
        engine->quitting = engine->signalled = true;
    if (watched[LOADER].revents)
        settings->loader->dispatch(settings->loader, &engine->stream);
    if (watched[RECORDER].revents)
        recording_switch_follow(&engine->recording);
    if (watched[BUTTON].revents && gpio_bench_pressed(settings->gpio))
        press_button(engine);
    struct control control;
    while (watched[CONTROLS].revents && !engine->quitting &&
           read(engine->control_pipe[0], &control, sizeof control) == sizeof control)
        obey(engine, &control);
}
