/* The power management chip of a Pi: its rails on the Pi 5 family, and its temperature. */
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/mailbox.h"
#include "probes/pi_revision.h"
#include "probes/probes.h"
#include "probes/proc_text.h"
#include "probes/readings.h"

enum { MAX_RAILS = 32, RAIL_NAME_SIZE = 24, AVERAGE_WITHIN_MS = 1500, TEMP_PERIOD_MS = 2000 };

/* A published fit of the rails' sum to a USB-C meter, from one Pi 5 (github.com/jfikar/RPi5-power). */
static const double board_watts_per_rail_watt = 1.1451, board_base_watts = 0.5879;

struct rail {
    char name[RAIL_NAME_SIZE];
    bool has_current;
    double amperes, volts, watts_before; /* NAN where a reply lacked them */
};

struct pmic {
    struct mailbox *mailbox;
    bool has_rails, too_many_rails;
    struct rail rails[MAX_RAILS];
    size_t rail_count;
    int64_t rails_read_ms, temp_due_ms;
    value_t temp;
};

static void *open_pmic(const struct probe_settings *settings, struct stream *stream)
{
    struct pi_model pi;
    pi_identify(settings->root, &pi);
    if (!mailbox_exists(settings->root) || text_starts(pi.soc, "BCM283"))
        return NULL;
    struct pmic *pmic = must_alloc(1, sizeof *pmic);
    pmic->mailbox = mailbox_open(settings->root);
    pmic->has_rails = !text_is(pi.soc, "BCM2711");
    pmic->temp_due_ms = stream->now_ms;
    return pmic;
}

static struct rail *rail_named(struct pmic *pmic, const char *name)
{
    for (size_t i = 0; i < pmic->rail_count; i++)
        if (text_is(pmic->rails[i].name, name))
            return &pmic->rails[i];
    if (pmic->rail_count == MAX_RAILS) {
        pmic->too_many_rails = true;
        return NULL;
    }
    struct rail *rail = &pmic->rails[pmic->rail_count++];
    *rail = (struct rail){.amperes = NAN, .volts = NAN, .watts_before = NAN};
    text_copy(rail->name, sizeof rail->name, name);
    return rail;
}

/* "  VDD_CORE_A current(7)=10.87674000A" or "  VDD_CORE_V volt(15)=0.89745940V" */
static void parse_line(struct pmic *pmic, const char *line)
{
    line += strspn(line, " ");
    size_t length = strcspn(line, " \n");
    const char *equals = line + strcspn(line, "=\n");
    if (length < 3 || length - 2 >= RAIL_NAME_SIZE || line[length - 2] != '_' || *equals != '=')
        return;
    char *end, name[RAIL_NAME_SIZE], unit = line[length - 1];
    double number = strtod(equals + 1, &end);
    if (end == equals + 1 || *end != unit || !strchr("AV", unit) || !(number >= 0 && number < 100))
        return;
    struct rail *rail = rail_named(pmic, device_name_tidy(text_copy(name, length - 1, line)));
    if (!rail)
        return;
    *(unit == 'A' ? &rail->amperes : &rail->volts) = number;
    rail->has_current |= unit == 'A';
}

/* Currents jump from one call to the next, so a rail's power is the mean of two readings that are close. */
static double rail_watts(struct rail *rail, bool recent)
{
    double watts = rail->amperes * rail->volts, before = rail->watts_before;
    rail->watts_before = watts;
    return recent && !isnan(before) ? (watts + before) / 2 : watts;
}

static void say_rails(struct pmic *pmic, struct stream *stream)
{
    bool recent = stream->now_ms - pmic->rails_read_ms <= AVERAGE_WITHIN_MS, any = false;
    double sum = 0;
    pmic->rails_read_ms = stream->now_ms;
    if (pmic->too_many_rails)
        stream_fact(stream, FACT_PROBE_PROBLEM, "pmic", "only the first %d rails are read", MAX_RAILS);
    for (size_t i = 0; i < pmic->rail_count; i++) {
        struct rail *rail = &pmic->rails[i];
        if (text_is(rail->name, "EXT5V")) {
            /* A board that answers has power, so next to nothing is a failed conversion. */
            stream_put(stream, ROLE_POWER_INPUT, NULL, rail->volts >= 1 ? rail->volts : NAN);
        } else if (text_is(rail->name, "BATT")) {
            stream_put(stream, ROLE_POWER_RTC_CELL, NULL, rail->volts);
        } else if (rail->has_current) {
            double watts = rail_watts(rail, recent);
            stream_put(stream, ROLE_RAIL_POWER, rail->name, watts);
            stream_put(stream, ROLE_RAIL_VOLTAGE, rail->name, rail->volts);
            sum += watts; /* a rail that is missing leaves the sum unknown, not low */
            any = true;
        }
    }
    if (any) {
        stream_put(stream, ROLE_POWER_RAILS, NULL, sum);
        stream_put(stream, ROLE_POWER_ESTIMATE, NULL, board_watts_per_rail_watt * sum + board_base_watts);
    }
}

static void read_rails(struct pmic *pmic, struct stream *stream)
{
    const char *reply = mailbox_ask(pmic->mailbox, "pmic_read_adc");
    if (!reply && errno == ETIMEDOUT) {
        for (size_t i = 0; i < stream->model.series_count; i++)
            stream_set_value(stream, (int)i, VALUE_STALE);
        return;
    }
    for (size_t i = 0; i < pmic->rail_count; i++)
        pmic->rails[i].amperes = pmic->rails[i].volts = NAN;
    for (const char *line = reply; line; line = proc_next_line(line))
        parse_line(pmic, line);
    say_rails(pmic, stream);
}

static void sample_pmic(void *state, struct stream *stream)
{
    struct pmic *pmic = state;
    if (pmic->has_rails)
        read_rails(pmic, stream);
    if (stream->now_ms >= pmic->temp_due_ms) {
        pmic->temp = reading_temperature(mailbox_number(pmic->mailbox, "measure_temp pmic", 3));
        pmic->temp_due_ms = stream->now_ms + TEMP_PERIOD_MS;
    }
    if (value_known(pmic->temp))
        stream_set_value(stream, stream_series(stream, ROLE_TEMP, "pmic", "PMIC"), pmic->temp);
}

static void close_pmic(void *state)
{
    struct pmic *pmic = state;
    mailbox_close(pmic->mailbox);
    free(pmic);
}

/* Reading the rails holds the mailbox for some 20 ms, and with it the kernel's own clock changes. */
const struct probe pi_pmic_probe = {
    .name = "pmic", .open = open_pmic, .sample = sample_pmic, .close = close_pmic, .period_ms = 200};
