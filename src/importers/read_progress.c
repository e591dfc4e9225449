#include "importers/read_progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

enum { CHECK_BYTES = 1 << 20, LONG_MS = 1000, TERMINAL_MS = 250, LOG_MS = 5000, NAME_SIZE = 48, WIDTH = 79 };

void read_progress_start(struct read_progress *progress, const char *name, bool wanted)
{
    *progress = (struct read_progress){.name = name, .wanted = wanted};
    if (wanted) {
        progress->due_ms = clock_monotonic_ms() + LONG_MS;
        progress->terminal = isatty(STDERR_FILENO);
    }
}

void read_progress_update(struct read_progress *progress, int64_t done, int64_t total)
{
    if (!progress->wanted || done - progress->checked_at < CHECK_BYTES)
        return;
    progress->checked_at = done;
    int64_t now_ms = clock_monotonic_ms();
    if (now_ms < progress->due_ms)
        return;
    progress->due_ms = now_ms + (progress->terminal ? TERMINAL_MS : LOG_MS);
    progress->shown = true;

    char name[NAME_SIZE];
    text_clean(text_copy(name, sizeof name, progress->name));
    bool share = total >= done;
    fprintf(stderr, "soaktop: reading %s: %" PRId64 " %s%c", name,
            share ? done * 100 / total : done / 1000000, share ? "%" : "MB",
            progress->terminal ? '\r' : '\n');
}

void read_progress_end(struct read_progress *progress)
{
    if (progress->shown && progress->terminal)
        fprintf(stderr, "%*s\r", WIDTH, "");
    progress->shown = false;
}
