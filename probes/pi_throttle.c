/* What only a Pi's firmware knows: whether it is throttling, why, and the clock that really runs. */
#include <errno.h>
#include <stdlib.h>

#include "probes/mailbox.h"
#include "probes/pi_revision.h"
#include "probes/probes.h"
#include "probes/readings.h"

struct pi_throttle {
    struct mailbox *mailbox;
    int raw, heat, undervoltage, clock, cluster_clock;
    int temp, soc_temp; /* -1 where the kernel has a thermal zone */
    value_t flags;
};

static void declare_temperature(struct pi_throttle *pi, struct sysroot *root, struct stream *stream)
{
    struct names zones = sysroot_list(root, zone_class.prefix, "%s", zone_class.folder);
    pi->temp = pi->soc_temp = -1;
    if (!zones.count && value_known(mailbox_number(pi->mailbox, "measure_temp", 3))) {
        pi->temp = stream_series(stream, ROLE_TEMP, "soc", NULL);
        pi->soc_temp = stream_series(stream, ROLE_SOC_TEMP, NULL, NULL);
        stream_fact(stream, FACT_SOC_SENSOR, NULL, "soc");
    }
    names_free(&zones);
}

static void *open_pi_throttle(const struct probe_settings *settings, struct stream *stream)
{
    struct pi_model model;
    if (!pi_identify(settings->root, &model) && !mailbox_exists(settings->root))
        return NULL;
    struct pi_throttle *pi = must_alloc(1, sizeof *pi);
    pi->mailbox = mailbox_open(settings->root);
    pi->flags = VALUE_ABSENT;
    pi->clock = stream_series(stream, ROLE_SOC_CLOCK, NULL, NULL);
    pi->heat = stream_series(stream, ROLE_THROTTLE_HEAT, NULL, NULL);
    pi->undervoltage = stream_series(stream, ROLE_THROTTLE_UNDERVOLTAGE, NULL, NULL);
    pi->raw = stream_series(stream, ROLE_THROTTLE_RAW, NULL, NULL);
    pi->cluster_clock = stream_series(stream, ROLE_CLUSTER_CLOCK, "0", NULL);
    declare_temperature(pi, settings->root, stream);
    return pi;
}

/* The cause, then the cure: a narrow screen shows only what follows the semicolon. */
static const char *hint_for(const struct mailbox *mailbox, int error)
{
    switch (error) {
    case EACCES:
        if (mailbox_is_root_only(mailbox))
            return "/dev/vcio is open to root alone; run as root, or add a udev rule that gives it to the "
                   "video group with mode 0660";
        return "the firmware only answers root and the video group; sudo usermod -aG video $USER, then log "
               "in again";
    case ENOENT:
        return "there is no /dev/vcio; use Raspberry Pi's kernel, and join the video group";
    case ETIMEDOUT:
        return "the firmware is silent; reboot if it still does not answer";
    default:
        return "the firmware refuses get_throttled; update the firmware";
    }
}

/* Returns whether the flags have changed. */
static bool read_flags(struct pi_throttle *pi, struct stream *stream)
{
    /* An argument to this command would clear the board's history. */
    value_t flags = reading_within(mailbox_number(pi->mailbox, "get_throttled", 0), 0, UINT32_MAX);
    bool known = value_known(flags), changed = flags != pi->flags;
    if (!known) {
        stream_fact(stream, FACT_THROTTLE_HINT, NULL, "%s", hint_for(pi->mailbox, errno));
    } else if (!value_known(pi->flags)) {
        stream_fact(stream, FACT_THROTTLE_SOURCE, NULL, "the firmware");
        stream_fact(stream, FACT_SOC_CLOCK_SOURCE, NULL, "firmware");
        stream_withdraw(stream, FACT_THROTTLE_HINT, NULL);
    }
    pi->flags = flags;
    stream_set_value(stream, pi->raw, flags);
    stream_set_value(stream, pi->heat, known ? pi_flags_show_heat((unsigned)flags & 0xf) : flags);
    stream_set_value(stream, pi->undervoltage, known ? flags & PI_FLAG_UNDERVOLTAGE : flags);
    return changed;
}

static void read_clock(const struct pi_throttle *pi, struct stream *stream)
{
    value_t hertz = mailbox_number(pi->mailbox, "measure_clock arm", 0);
    value_t mhz = reading_within(reading_divided(hertz, 1000000), 1, 20000); /* 0 is a gated clock */
    stream_set_value(stream, pi->clock, mhz);
    stream_set_value(stream, pi->cluster_clock, mhz);
}

static void read_temperature(const struct pi_throttle *pi, struct stream *stream)
{
    if (pi->temp < 0)
        return;
    value_t millidegrees = reading_temperature(mailbox_number(pi->mailbox, "measure_temp", 3));
    stream_set_value(stream, pi->temp, millidegrees);
    stream_set_value(stream, pi->soc_temp, millidegrees);
}

static void sample_pi_throttle(void *state, struct stream *stream)
{
    read_flags(state, stream);
    read_clock(state, stream);
    read_temperature(state, stream);
}

static void watch_pi_throttle(void *state, struct stream *stream)
{
    if (read_flags(state, stream))
        read_clock(state, stream);
    read_temperature(state, stream);
}

static void close_pi_throttle(void *state)
{
    struct pi_throttle *pi = state;
    mailbox_close(pi->mailbox);
    free(pi);
}

const struct probe pi_throttle_probe = {
    .name = "firmware",
    .open = open_pi_throttle,
    .sample = sample_pi_throttle,
    .watch = watch_pi_throttle,
    .close = close_pi_throttle,
};
