/* A wall meter and a room thermometer, as the user's commands read them. Nothing here waits. */
#include "probes/command_meter.h"

#include <stdlib.h>
#include <unistd.h>

#include "probes/probes.h"

enum { NOT_FOUND = 127 };

struct command_meter {
    const char *name;
    int fd, series;
    bool heard;
    struct meter_news latest;
};

static void *open_meter(const char *name, int fd, struct stream *stream, enum role role)
{
    if (!fd)
        return NULL;
    struct command_meter *meter = must_alloc(1, sizeof *meter);
    *meter = (struct command_meter){name, fd, stream_series(stream, role, NULL, NULL)};
    return meter;
}

static void *open_power(const struct probe_settings *settings, struct stream *stream)
{
    if (settings->meter_fds[METER_POWER])
        stream_fact(stream, FACT_POWER_METER_SENSOR, NULL, METER_IS_A_COMMAND);
    return open_meter(meter_command_probe.name, settings->meter_fds[METER_POWER], stream, ROLE_POWER_METER);
}

static void *open_ambient(const struct probe_settings *settings, struct stream *stream)
{
    return open_meter(ambient_command_probe.name, settings->meter_fds[METER_AMBIENT], stream,
                      ROLE_AMBIENT_TEMP);
}

static void say_problem(const struct command_meter *meter, struct stream *stream)
{
    static const char *const problems[] = {
        [METER_READ] = "it has stopped answering",
        [METER_RUBBISH] = "it printed something other than one plausible number",
        [METER_SILENT] = "it printed nothing",
        [METER_HUNG] = "it did not answer in time",
    };
    const struct meter_news *news = &meter->latest;
    if (!meter->heard)
        stream_fact(stream, FACT_PROBE_PROBLEM, meter->name, "it has not answered yet");
    else if (news->outcome == METER_FAILED)
        stream_fact(stream, FACT_PROBE_PROBLEM, meter->name, "it ended with exit status %d%s",
                    news->exit_status, news->exit_status == NOT_FOUND ? " (a program was not found)" : "");
    else
        stream_fact(stream, FACT_PROBE_PROBLEM, meter->name, "%s", problems[news->outcome]);
}

static void sample_meter(void *state, struct stream *stream)
{
    struct command_meter *meter = state;
    struct meter_news news[METER_MOST_NEWS];
    ssize_t length = read(meter->fd, news, sizeof news);
    if (length >= (ssize_t)sizeof *news) {
        meter->latest = news[(size_t)length / sizeof *news - 1];
        meter->heard = true;
    }
    enum meter_outcome outcome = meter->latest.outcome;
    if (meter->heard && outcome == METER_READ && stream->now_ms <= meter->latest.until_ms) {
        stream_set(stream, meter->series, meter->latest.number);
        stream_withdraw(stream, FACT_PROBE_PROBLEM, meter->name);
        return;
    }
    if (outcome == METER_READ || outcome == METER_HUNG)
        stream_set_value(stream, meter->series, VALUE_STALE);
    say_problem(meter, stream);
}

const struct probe meter_command_probe = {
    .name = "meter-command", .open = open_power, .sample = sample_meter, .close = free};
const struct probe ambient_command_probe = {
    .name = "ambient-command", .open = open_ambient, .sample = sample_meter, .close = free};
