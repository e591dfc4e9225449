/* Our own recordings. */
#include <stdlib.h>
#include <string.h>

#include "importers/import.h"
#include "recording/decoder.h"

struct recording {
    struct import *import;
    struct decoder *decoder;
};

static void *open_recording(struct import *import)
{
    struct recording *recording = must_alloc(1, sizeof *recording);
    *recording = (struct recording){import, decoder_new(&import->stream)};
    return recording;
}

static void close_recording(void *state)
{
    struct recording *recording = state;
    decoder_free(recording->decoder);
    free(recording);
}

static int next_sample(void *state, struct error *error)
{
    struct recording *recording = state;
    struct import *import = recording->import;
    int result;
    while ((result = import_line(import, error)) > 0) {
        const char *line = import->lines.text;
        int decoded = DECODED_OTHER;
        if (line[0] == '[' || line[strspn(line, " \t")])
            decoded = decoder_take(recording->decoder, line, error);

        if (decoded < 0)
            return import_locate(import, decoded, error);
        if (decoded == DECODED_DAMAGED || import->lines.end == LINE_TORN)
            import_damaged(import);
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
    return 0;
}

const struct importer recording_importer = {decoder_recognises, open_recording, next_sample, close_recording};
