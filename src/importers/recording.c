/* Our own recordings. */
#include <stdlib.h>
#include <string.h>

#include "importers/beat.h"
#include "recording/decoder.h"

struct recording {
    struct import *import;
    struct decoder *decoder;
    struct beat beat;
};

static void close_recording(void *state)
{
    decoder_free(((struct recording *)state)->decoder);
}

static int64_t time_of(void *context, const char *line)
{
    (void)context;
    return decoder_time_of(line);
}

static bool is_ahead(void *context, int64_t t_ms, bool of_sample)
{
    struct recording *recording = context;
    if (beat_is_ahead(&recording->beat, recording->import, t_ms))
        return true;
    if (of_sample)
        beat_follow(&recording->beat, recording->import, t_ms);
    return false;
}

static void count_damage(struct recording *recording, enum decoded decoded)
{
    struct import *import = recording->import;
    if (decoded == DECODED_STRAY || !decoder_within_run(recording->decoder))
        import_damaged(import);
    else
        import_lost(import, decoded == DECODED_TORN_SAMPLE ? LOST_SAMPLE : LOST_EVENT);
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct recording *recording = state;
    if (!recording->decoder)
        *recording = (struct recording){
            import, decoder_new(&import->stream, (struct time_judge){is_ahead, recording}), {time_of}};
    int result;
    while ((result = import_line(import, error)) > 0) {
        const char *line = import->lines.text;
        if (import->wanted_from_ms && line[0] == '[' &&
            strtoll(line + 1, NULL, 10) < import->wanted_from_ms) {
            import->sample_line = import->lines.place.number;
            import->sample_passed = import->lines.passed;
            continue;
        }
        int decoded = DECODED_OTHER;
        if (line[0] == '[' || line[strspn(line, " \t")])
            decoded = decoder_take(recording->decoder, line, error);

        if (decoded < 0)
            return import_locate(import, decoded, error);
        if (import->lines.end == LINE_TORN)
            count_damage(recording, DECODED_DAMAGED);
        else if (decoded >= DECODED_STRAY)
            count_damage(recording, decoded);
        if (decoded == DECODED_SAMPLE)
            return 1;
    }
    if (result < 0)
        return result;
    /* A cut costs one line. With more lost and nothing left, something has rewritten the file. */
    if (import->damaged > 2 && import->stream.model.t_ms == TIME_UNKNOWN)
        return import_fail_at(import, import->first_damaged_line, error,
                              "not one JSON value to a line, and no sample can be read");
    decoder_finish(recording->decoder);
    if (decoder_lacks_series(recording->decoder) && !import->lost[LOST_EVENT])
        import->lost[LOST_EVENT] = 1;
    return 0;
}

const struct importer recording_importer = {decoder_recognises, next_sample, close_recording,
                                            sizeof(struct recording)};
