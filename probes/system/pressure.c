/* The load average and the kernel's pressure stall information. Both are averages that move slowly. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "probes/system/system.h"

static const char *const spans[] = {"1m", "5m", "15m"};
static const char *const resources[] = {"cpu", "memory", "io"};

struct pressure {
    struct kernel_file *load_average;
    struct kernel_file *stalls[COUNT_OF(resources)]; /* NULL where PSI is off */
};

static void *open_pressure(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct pressure *pressure = must_alloc(1, sizeof *pressure);
    pressure->load_average = kernel_file_open(settings->root, "/proc/loadavg");
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        char text[256]; /* on some kernels the files exist while PSI is off, and cannot be read */
        if (sysroot_text(settings->root, text, sizeof text, "/proc/pressure/%s", resources[i]))
            pressure->stalls[i] = kernel_file_open(settings->root, "/proc/pressure/%s", resources[i]);
    }
    return pressure;
}

static double stalled_percent(const char *text, const char *lead)
{
    const char *line = text ? strstr(text, lead) : NULL;
    double percent =
        line && isdigit((unsigned char)line[strlen(lead)]) ? strtod(line + strlen(lead), NULL) : NAN;
    return percent <= 100 ? percent : NAN;
}

static void sample_pressure(void *state, struct stream *stream)
{
    struct pressure *pressure = state;
    const char *text = kernel_file_text(pressure->load_average);
    for (size_t i = 0; text && i < COUNT_OF(spans) && isdigit((unsigned char)*text); i++) {
        char *end;
        stream_put(stream, ROLE_LOAD_AVERAGE, spans[i], strtod(text, &end));
        text = end + strspn(end, " ");
    }
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        if (!pressure->stalls[i])
            continue;
        text = kernel_file_text(pressure->stalls[i]);
        stream_put(stream, ROLE_PRESSURE_SOME, resources[i], stalled_percent(text, "some avg10="));
        if (strcmp(resources[i], "cpu") != 0) /* a CPU that all wait for is running somebody */
            stream_put(stream, ROLE_PRESSURE_FULL, resources[i], stalled_percent(text, "full avg10="));
    }
}

static void close_pressure(void *state)
{
    struct pressure *pressure = state;
    kernel_file_close(pressure->load_average);
    for (size_t i = 0; i < COUNT_OF(resources); i++)
        kernel_file_close(pressure->stalls[i]);
    free(pressure);
}

const struct probe pressure_probe = {.name = "pressure",
                                     .open = open_pressure,
                                     .sample = sample_pressure,
                                     .close = close_pressure,
                                     .period_ms = 5000};
