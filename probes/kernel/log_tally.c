#include "probes/kernel/log_tally.h"

#include <stdlib.h>

#include "base/text.h"

/* While messages of a kind keep coming, the pause after each event doubles. */
enum { SHORTEST_PAUSE_MS = 1000, LONGEST_PAUSE_MS = 64000 };

void log_tally_add(struct log_tally *tally, enum kernel_kind kind, enum log_age age, int64_t count,
                   int64_t boot_us, const char *text)
{
    if (!tally->kinds[kind])
        tally->kinds[kind] = must_alloc(1, sizeof **tally->kinds);
    struct kind_tally *one = tally->kinds[kind];
    if (!one->untold) {
        text_copy(one->text, sizeof one->text, text);
        one->boot_us = boot_us;
    }
    one->changed = true;
    one->count = value_add_capped(one->count, count);
    if (age == LOGGED_NOW)
        one->untold = value_add_capped(one->untold, count);
}

static void tell_event(struct kind_tally *one, enum kernel_kind kind, struct stream *stream)
{
    const struct kernel_kind_info *info = &kernel_kind_infos[kind];
    char text[TEXT_SIZE];
    stream_pass_event(stream,
                      (struct event){stream->now_ms, info->fails ? EVENT_KERNEL_FAULT : EVENT_KERNEL_WARNING,
                                     info->name, 0, text_format(text, sizeof text, "kernel: %s", one->text),
                                     one->untold});
    if (!one->pause_ms || stream->now_ms - one->quiet_until_ms > LONGEST_PAUSE_MS)
        one->pause_ms = SHORTEST_PAUSE_MS;
    else if (one->pause_ms < LONGEST_PAUSE_MS)
        one->pause_ms *= 2;
    one->quiet_until_ms = stream->now_ms + one->pause_ms;
    one->untold = 0;
}

void log_tally_tell(struct log_tally *tally, struct stream *stream)
{
    int whole = stream_series(stream, ROLE_KERNEL_MESSAGES, NULL, NULL);
    int64_t total = 0;
    for (enum kernel_kind kind = 0; kind < KERNEL_KIND_COUNT; kind++) {
        struct kind_tally *one = tally->kinds[kind];
        const char *name = kernel_kind_infos[kind].name;
        if (!one)
            continue;
        total = value_add_capped(total, one->count);
        stream_set_value(stream, stream_series(stream, ROLE_KERNEL_MESSAGES, name, NULL), one->count);
        if (!one->changed || stream->now_ms < one->quiet_until_ms)
            continue;
        one->changed = false;
        stream_fact(stream, FACT_KERNEL_LATEST, name, "%s", one->text);
        stream_fact(stream, FACT_KERNEL_LATEST_S, name, "%lld", (long long)(one->boot_us / 1000000));
        if (one->untold)
            tell_event(one, kind, stream);
    }
    stream_set_value(stream, whole, total);
}

void log_tally_free(struct log_tally *tally)
{
    for (enum kernel_kind kind = 0; kind < KERNEL_KIND_COUNT; kind++)
        free(tally->kinds[kind]);
}
