#include "importers/import.h"

#include <errno.h>
#include <inttypes.h>

#include "base/text.h"

/* How far a file may go without a sample. Endless input that holds none is refused within a second or so. */
enum { MAX_BARREN_LINES = 500000, MAX_BARREN_MIB = 64 };

int import_fail_at(const struct import *import, int64_t line, struct error *error, const char *format, ...)
{
    char cause[sizeof error->text];
    FORMAT_ARGUMENTS(cause, sizeof cause, format);
    if (!line)
        return fail(error, EINVAL, "%s: %s", import->name, cause);
    return fail(error, EINVAL, "%s: line %" PRId64 ": %s", import->name, line, cause);
}

int import_locate(const struct import *import, int result, struct error *error)
{
    if (result < 0 && error)
        import_fail(import, error, "%s", error->text);
    return result;
}

int import_line(struct import *import, struct error *error)
{
    struct lines *lines = &import->lines;
    bool has_samples = import->stream.model.t_ms != TIME_UNKNOWN;
    lines->tears_long = has_samples;
    int result = lines_next(lines, error);
    if (!result && import->put_off.text[0])
        return import_fail(import, error, "%s", import->put_off.text);
    if (result <= 0)
        return import_locate(import, result, error);
    read_progress_update(&import->progress, lines->bytes->taken, lines->bytes->total);
    bool many_lines = lines->place.number - import->sample_line > MAX_BARREN_LINES;
    bool many_bytes = lines->passed - import->sample_passed > (int64_t)MAX_BARREN_MIB << 20;
    /* So much junk ends the file, and what came before it stands. */
    if ((many_lines || many_bytes) && has_samples && import->damaged &&
        import->last_damaged_line >= import->sample_line) {
        import->lost[LOST_EVENT] += !import->stream.model.ended;
        return 0;
    }
    if (many_lines)
        return import_fail(import, error, "no sample in %d lines, which is the limit", MAX_BARREN_LINES);
    if (many_bytes)
        return import_fail(import, error, "no sample in %d MiB, which is the limit", MAX_BARREN_MIB);
    return 1;
}

char *import_plain_line(struct import *import)
{
    return charset_plain_line(&import->plain, import->lines.text);
}

void import_damaged(struct import *import)
{
    int64_t line = import->lines.place.number;
    if (!import->damaged)
        import->first_damaged_line = line;
    import->damaged += line != import->last_damaged_line;
    import->last_damaged_line = line;
}

void import_lost(struct import *import, enum loss loss)
{
    int64_t before = import->damaged;
    import_damaged(import);
    import->lost[loss] += import->damaged > before || !import->lost[loss];
}

void import_say_damage(struct import *import)
{
    static const enum fact_kind facts[LOSS_COUNT] = {FACT_FILE_DAMAGED_SAMPLES, FACT_FILE_DAMAGED_EVENTS};
    for (enum loss loss = 0; loss < LOSS_COUNT; loss++) {
        if (import->lost[loss] != import->lost_said[loss])
            stream_fact(&import->stream, facts[loss], NULL, "%" PRId64, import->lost[loss]);
        import->lost_said[loss] = import->lost[loss];
    }
    if (import->damaged == import->damaged_said)
        return;
    import->damaged_said = import->damaged;

    stream_fact(&import->stream, FACT_FILE_DAMAGED_LINES, NULL, "%" PRId64, import->damaged);
    stream_fact(&import->stream, FACT_FILE_FIRST_DAMAGED_LINE, NULL, "%" PRId64, import->first_damaged_line);
}

void import_pi_flags(struct import *import, unsigned flags)
{
    stream_put(&import->stream, ROLE_THROTTLE_RAW, NULL, flags);
    stream_put(&import->stream, ROLE_THROTTLE_HEAT, NULL, pi_flags_show_heat(flags));
    stream_put(&import->stream, ROLE_THROTTLE_UNDERVOLTAGE, NULL, (flags & PI_FLAG_UNDERVOLTAGE) != 0);
}
