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
    int result = lines_next(lines, error);
    if (result <= 0)
        return import_locate(import, result, error);
    read_progress_update(&import->progress, lines->bytes->taken, lines->bytes->total);
    if (lines->place.number - import->sample_line > MAX_BARREN_LINES)
        return import_fail(import, error, "no sample in %d lines, which is the limit", MAX_BARREN_LINES);
    if (lines->passed - import->sample_passed > (int64_t)MAX_BARREN_MIB << 20)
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

void import_say_damage(struct import *import)
{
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
