/* Feeds bytes to the reader of the kernel's log, and its records to the patterns and the tally. */
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "probes/kernel/log_match.h"
#include "probes/kernel/log_reader.h"
#include "probes/kernel/log_tally.h"
#include "probes/kernel/victim.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct reading {
    struct log_tally tally;
    struct victim victim;
    uint32_t hash; /* of the records */
};

static void take(void *context, const struct log_record *record)
{
    struct reading *reading = context;
    struct log_match match;
    reading->hash = reading->hash * 31 + text_hash(record->text);
    log_tally_add(&reading->tally, KERNEL_LOST, LOGGED_NOW, record->missed, record->boot_us, "");
    victim_follow(&reading->victim, record->text);
    if (!log_match(record->text, &match))
        return;
    if (match.kind == KERNEL_OOM_KILL)
        victim_is_ours(&reading->victim, record->text);
    log_tally_add(&reading->tally, match.kind, LOGGED_NOW, 1, record->boot_us, record->text);
}

static uint32_t read_in_pieces(const char *bytes, size_t size, size_t piece)
{
    struct reading reading = {0};
    struct log_reader reader = {take, &reading};
    struct stream stream;
    stream_init(&stream, (struct sink){0});
    for (size_t at = 0; at < size; at += piece, stream.now_ms += 700) {
        log_reader_feed(&reader, bytes + at, piece < size - at ? piece : size - at);
        log_tally_tell(&reading.tally, &stream);
    }
    stream_free(&stream);
    log_tally_free(&reading.tally);
    return reading.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    if (read_in_pieces(bytes, size, size) != read_in_pieces(bytes, size, size / 7 + 1))
        abort();
    return 0;
}
