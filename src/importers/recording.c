/* Our own recordings. */
#include <string.h>

#include "importers/import.h"
#include "recording/decoder.h"

static void close_recording(void *state)
{
    decoder_free(*(struct decoder **)state);
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct decoder **decoder = state;
    if (!*decoder)
        *decoder = decoder_new(&import->stream);
    int result;
    while ((result = import_line(import, error)) > 0) {
        const char *line = import->lines.text;
        int decoded = DECODED_OTHER;
        if (line[0] == '[' || line[strspn(line, " \t")])
            decoded = decoder_take(*decoder, line, error);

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
    decoder_finish(*decoder);
    return 0;
}

const struct importer recording_importer = {decoder_recognises, next_sample, close_recording,
                                            sizeof(struct decoder *)};
