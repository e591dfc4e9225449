#include "importers/import.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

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

void import_doubt(struct import *import)
{
    int64_t before = import->damaged;
    import_damaged(import);
    import->doubts += import->damaged > before || !import->doubts;
}

void import_settle_doubts(struct import *import)
{
    const int *series = import->stream.model.plain_series;
    if (series[ROLE_THROTTLE_HEAT] >= 0 || series[ROLE_THROTTLE_UNDERVOLTAGE] >= 0)
        import->lost[LOST_SAMPLE] += import->doubts_passed;
    import->doubts = import->doubts_passed = 0;
}

bool import_is_prompt(const char *line)
{
    static const char *const starts[] = {"$ ", "=~=~=", "Script started", "Script done", "PS C:", "C:\\"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (text_starts(line, starts[i]))
            return true;
    /* "pi@board:~ $", "[me@board ~]$" or "root@board:/root#" */
    size_t user = strcspn(line, "@ ,;\t\"");
    const char *sign = user && line[user] == '@' ? strpbrk(line + user, "$#") : NULL;
    return sign && (!sign[1] || sign[1] == ' ');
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

int import_series_from(struct import *import, enum role role, const char *instance, enum origin origin)
{
    const struct role_info *info = &role_infos[role];
    char id[ID_SIZE];
    if (origin == info->origin || model_find(&import->stream.model, role, instance) >= 0)
        return stream_series(&import->stream, role, instance, NULL);
    text_format(id, sizeof id, instance[0] ? "%s[%.64s]" : "%s%s", info->metric, instance);
    return stream_declare(
        &import->stream,
        &(struct series){
            .id = id, .unit = info->unit, .decimals = info->decimals, .kind = info->kind, .origin = origin});
}

int import_series(struct import *import, enum role role, const char *instance)
{
    const struct model *model = &import->stream.model;
    /* On a PC, cpufreq's drivers count cycles. */
    bool requested = (role == ROLE_SOC_CLOCK || role == ROLE_CLUSTER_CLOCK) &&
                     text_is(model_fact(model, FACT_SOC_CLOCK_SOURCE, NULL), "cpufreq") &&
                     !text_is(model_fact(model, FACT_BOARD_FAMILY, NULL), "x86");
    return import_series_from(import, role, instance, requested ? ORIGIN_DECLARED : role_infos[role].origin);
}

void import_pi_flags(struct import *import, unsigned flags)
{
    if (!flags)
        import->doubts = 0;
    stream_put(&import->stream, ROLE_THROTTLE_RAW, NULL, flags);
    stream_put(&import->stream, ROLE_THROTTLE_HEAT, NULL, pi_flags_show_heat(flags));
    stream_put(&import->stream, ROLE_THROTTLE_UNDERVOLTAGE, NULL, (flags & PI_FLAG_UNDERVOLTAGE) != 0);
}
