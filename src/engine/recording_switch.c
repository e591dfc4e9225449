#include "engine/recording_switch.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"

enum { CLOSE_PATIENCE_MS = 10000 };

void recording_switch_init(struct recording_switch *self, struct stream *stream, enum queue_overflow overflow)
{
    *self = (struct recording_switch){.stream = stream, .overflow = overflow, .wake_fd = wake_open()};
}

void recording_switch_on(struct recording_switch *self, struct destination *destination, const char *path)
{
    self->recorder = recorder_start(destination, path, self->overflow, self->wake_fd);
    self->on = true;
    self->announced = self->refused = false;
    model_retell(&self->stream->model, recorder_sink(self->recorder));
    recording_switch_follow(self);
}

static void switch_off(struct recording_switch *self)
{
    struct event end = {self->stream->now_ms, EVENT_END, "", 0, "the recording was stopped"};
    recording_switch_put(self, &(struct record){RECORD_EVENT, .event = end});
    self->on = false;
    recorder_stop(self->recorder);
}

void recording_switch_toggle(struct recording_switch *self)
{
    if (self->on)
        switch_off(self);
    else if (self->recorder)
        stream_event(self->stream, EVENT_NOTICE, NULL, 0, "the last recording is still waiting for the disk");
    else
        recording_switch_on(self, NULL, NULL);
}

static void tell_outcome(struct recording_switch *self, const struct recorder_state *state)
{
    struct error failure = {""};
    if (state->error && state->path[0])
        fail(&failure, state->error, "recording stopped: %s; %s keeps what was written",
             strerror(state->error), state->path);
    else if (state->error)
        fail(&failure, state->error, "cannot start a recording in this folder: %s", strerror(state->error));
    if (state->error)
        self->failure = failure;
    if (self->stream->model.ended)
        return;
    stream_withdraw(self->stream, FACT_RUN_RECORDING, NULL);
    if (state->error)
        stream_event(self->stream, EVENT_RECORDING, "failed", 0, "%s", failure.text);
    else
        stream_event(self->stream, EVENT_RECORDING, "stop", 0, "recording saved as %s", state->path);
}

static void tell_of_refusal(struct recording_switch *self, const struct recorder_state *state)
{
    self->refused = state->refusal != 0;
    if (self->refused)
        stream_event(self->stream, EVENT_RECORDING, "failed", state->refusal,
                     "recording stopped: %s; it goes on once %s can be written", strerror(state->refusal),
                     state->path);
    else
        stream_event(self->stream, EVENT_RECORDING, "start", 1, "recording again to %s", state->path);
}

void recording_switch_follow(struct recording_switch *self)
{
    wake_clear(self->wake_fd);
    if (!self->recorder)
        return;
    struct recorder_state state = recorder_state(self->recorder);
    if (state.path[0] && !self->announced) {
        self->announced = true;
        text_clean(text_copy(self->last_path, sizeof self->last_path, state.path));
        if (self->on) {
            stream_fact(self->stream, FACT_RUN_RECORDING, NULL, "%s", state.path);
            stream_event(self->stream, EVENT_RECORDING, "start", 0, "recording to %s", state.path);
        }
    }
    if (self->on && !state.finished && self->refused != (state.refusal != 0))
        tell_of_refusal(self, &state);
    if (state.finished) {
        recorder_free(self->recorder);
        self->recorder = NULL;
        self->on = false;
        tell_outcome(self, &state);
    }
}

void recording_switch_put(struct recording_switch *self, const struct record *record)
{
    if (self->on)
        sink_put(recorder_sink(self->recorder), record);
}

void recording_switch_flush(struct recording_switch *self, bool loaded)
{
    if (self->on)
        recorder_flush(self->recorder, loaded);
}

bool recording_switch_synced(struct recording_switch *self)
{
    return !self->on || recorder_state(self->recorder).synced;
}

void recording_switch_close(struct recording_switch *self)
{
    self->on = false;
    if (self->recorder)
        recorder_stop(self->recorder);
    while (self->recorder && wait_readable(self->wake_fd, CLOSE_PATIENCE_MS))
        recording_switch_follow(self);
    if (self->recorder) /* its thread is stuck in the kernel, and keeps what it uses */
        fail(&self->failure, ETIMEDOUT, "the disk does not answer: the end of %s may be lost",
             self->last_path);
    else
        close(self->wake_fd);
}
