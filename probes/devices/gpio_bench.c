#include "probes/devices/gpio_bench.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/thread.h"
#include "probes/devices/debounce.h"
#include "probes/devices/gpio_choice.h"

enum purpose { MARKER, ALERT, BUTTON, PURPOSE_COUNT };
enum { CLOSE_PATIENCE_MS = 2000 };

static const struct {
    const char *option, *user;
} purposes[PURPOSE_COUNT] = {
    {"--gpio-marker", "soaktop-marker"},
    {"--gpio-alert", "soaktop-alert"},
    {"--gpio-button", "soaktop-button"},
};

/* Once the thread runs, only it touches the lines. */
struct gpio_bench {
    struct gpio_chips chips;
    struct gpio_line *lines[PURPOSE_COUNT];
    bool button_has_edges;
    struct debouncer button;
    int64_t button_ms; /* the debouncer's clock: the last edge's time, plus the waits since */

    pthread_t thread;
    int thread_wake, press_wake;
    atomic_uint levels; /* a bit for each output */
    atomic_int pressed; /* to exchange a bool on RISC-V, gcc 12 would need libatomic */
    atomic_bool closing;
};

static int name_option(int result, enum purpose purpose, const char *name, struct error *error)
{
    struct error cause = *error;
    return fail(error, -result, "%s %s: %s", purposes[purpose].option, name, cause.text);
}

static int choose_lines(struct gpio_bench *bench, struct sysroot *root, const char *const names[],
                        struct gpio_choice choices[], struct error *error)
{
    int result;
    for (enum purpose i = 0; i < PURPOSE_COUNT; i++)
        if (names[i] && (result = gpio_check_name(root, names[i], error)) < 0)
            return name_option(result, i, names[i], error);

    for (enum purpose i = 0; i < PURPOSE_COUNT; i++) {
        if (!names[i])
            continue;
        result = bench->chips.count ? 0 : gpio_chips_open(&bench->chips, root, error);
        if (result == 0)
            result = gpio_choose(&choices[i], &bench->chips, root, names[i], error);
        for (enum purpose earlier = 0; result == 0 && earlier < i; earlier++)
            if (choices[earlier].chip == choices[i].chip && choices[earlier].offset == choices[i].offset)
                result = fail(error, EINVAL, "%s names the same line", purposes[earlier].option);
        if (result < 0)
            return name_option(result, i, names[i], error);
    }
    return 0;
}

static struct gpio_line *request_line(struct gpio_bench *bench, enum purpose purpose,
                                      const struct gpio_choice *choice)
{
    struct gpiod_chip *chip = choice->chip->handle;
    if (purpose != BUTTON)
        return gpio_line_request(chip, choice->offset, GPIO_OUTPUT, purposes[purpose].user);
    struct gpio_line *line =
        gpio_line_request(chip, choice->offset, GPIO_INPUT_WITH_EDGES, purposes[purpose].user);
    bench->button_has_edges = line != NULL;
    /* A chip without interrupts has to be polled. */
    return line ? line : gpio_line_request(chip, choice->offset, GPIO_INPUT, purposes[purpose].user);
}

static int request_lines(struct gpio_bench *bench, const char *const names[],
                         const struct gpio_choice choices[], struct error *error)
{
    for (enum purpose i = 0; i < PURPOSE_COUNT; i++) {
        if (!choices[i].chip)
            continue;
        if (choices[i].warning)
            complain("warning: %s %s: %s", purposes[i].option, names[i], choices[i].warning);
        bench->lines[i] = request_line(bench, i, &choices[i]);
        if (!bench->lines[i])
            return name_option(fail(error, errno, "cannot take the line: %s", strerror(errno)), i, names[i],
                               error);
    }
    return 0;
}

static void release_lines(struct gpio_bench *bench)
{
    for (enum purpose i = 0; i < PURPOSE_COUNT; i++) {
        if (!bench->lines[i])
            continue;
        if (i != BUTTON)
            gpio_line_set(bench->lines[i], false);
        gpio_line_release(bench->lines[i]);
    }
    gpio_chips_close(&bench->chips);
}

static void note_level(struct gpio_bench *bench, bool high, int64_t t_ms)
{
    bench->button_ms = t_ms;
    if (debounce_level(&bench->button, high, t_ms)) {
        bench->pressed = true;
        wake_send(bench->press_wake);
    }
}

/* Edges carry the kernel's times, so a press is judged rightly even if this thread runs late. */
static void wait_for_work(struct gpio_bench *bench)
{
    struct gpio_line *button = bench->lines[BUTTON];
    struct pollfd fds[] = {{bench->thread_wake, POLLIN},
                           {bench->button_has_edges ? gpio_line_fd(button) : -1, POLLIN}};
    bool must_look = button && (!bench->button_has_edges || bench->button.high != bench->button.settled_high);
    int ready = poll(fds, COUNT_OF(fds), must_look ? DEBOUNCE_MS : -1);

    struct gpio_edge edge;
    if (fds[0].revents)
        wake_clear(bench->thread_wake);
    if (fds[1].revents && gpio_line_read_edge(button, &edge))
        note_level(bench, edge.high, edge.t_ms);
    else if (fds[1].revents)
        bench->button_has_edges = false; /* the chip has gone, and its descriptor would never block again */
    else if (ready == 0)
        note_level(bench, gpio_line_get(button) != 0, bench->button_ms + DEBOUNCE_MS);
}

static void *serve_lines(void *context)
{
    struct gpio_bench *bench = context;
    unsigned shown = 0;
    while (!bench->closing) {
        unsigned levels = bench->levels;
        for (enum purpose i = MARKER; i <= ALERT; i++)
            if (bench->lines[i] && (levels ^ shown) >> i & 1)
                gpio_line_set(bench->lines[i], levels >> i & 1);
        shown = levels;
        wait_for_work(bench);
    }
    release_lines(bench);
    return NULL;
}

int gpio_bench_open(struct gpio_bench **bench, struct sysroot *root, const struct gpio_bench_lines *lines,
                    struct error *error)
{
    *bench = NULL;
    if (!lines->marker && !lines->alert && !lines->button)
        return 0;
    const char *const names[PURPOSE_COUNT] = {lines->marker, lines->alert, lines->button};
    struct gpio_choice choices[PURPOSE_COUNT] = {0};
    struct gpio_bench *made = must_alloc(1, sizeof *made);
    int result = choose_lines(made, root, names, choices, error);
    if (result == 0)
        result = request_lines(made, names, choices, error);
    if (result < 0) {
        release_lines(made);
        free(made);
        return result;
    }
    /* A button that is down at the start is no press. */
    made->button.high = made->button.settled_high =
        made->lines[BUTTON] && gpio_line_get(made->lines[BUTTON]) != 0;
    made->thread_wake = wake_open();
    made->press_wake = wake_open();
    made->thread = thread_start("gpio", serve_lines, made);
    *bench = made;
    return 0;
}

void gpio_bench_show(struct gpio_bench *bench, bool loaded, bool throttled)
{
    unsigned levels = (unsigned)loaded << MARKER | (unsigned)throttled << ALERT;
    if (bench && atomic_exchange(&bench->levels, levels) != levels)
        wake_send(bench->thread_wake);
}

int gpio_bench_fd(const struct gpio_bench *bench)
{
    return bench && bench->lines[BUTTON] ? bench->press_wake : -1;
}

bool gpio_bench_pressed(struct gpio_bench *bench)
{
    if (gpio_bench_fd(bench) < 0)
        return false;
    wake_clear(bench->press_wake);
    return atomic_exchange(&bench->pressed, false);
}

void gpio_bench_close(struct gpio_bench *bench)
{
    if (!bench)
        return;
    bench->closing = true;
    wake_send(bench->thread_wake);
    if (!thread_join_within(bench->thread, CLOSE_PATIENCE_MS))
        return;
    close(bench->thread_wake);
    close(bench->press_wake);
    free(bench);
}
