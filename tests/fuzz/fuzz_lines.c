/* libFuzzer target: any bytes as the kernel's log, as a meter's output and as that of `openssl speed`. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "loads/crypto.h"
#include "meters/meter_line.h"
#include "model/log_match.h"
#include "probes/kernel/log_reader.h"
#include "probes/kernel/log_tally.h"
#include "probes/kernel/victim.h"
#include "support.h"

struct log_reading {
    struct log_tally tally;
    struct victim victim;
    uint32_t hash; /* of the records */
};

static void take(void *context, const struct log_record *record)
{
    struct log_reading *reading = context;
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

static uint32_t read_log(const char *bytes, size_t size, size_t piece)
{
    struct log_reading reading = {0};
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

/* Returns a hash of the last line. */
static uint32_t read_meter(const char *bytes, size_t size, size_t piece)
{
    struct meter_lines lines = {0};
    uint32_t hash = 0;
    for (size_t at = 0; at < size; at += piece) {
        const char *line = meter_lines_take(&lines, bytes + at, piece < size - at ? piece : size - at);
        if (!line[0])
            continue;
        double watts = meter_line_number(METER_POWER, line), room_c = meter_line_number(METER_AMBIENT, line);
        require(isnan(watts) || (watts >= 0 && watts <= 5000), "watts are plausible");
        require(isnan(room_c) || (room_c >= -60 && room_c <= 125), "a room's temperature is plausible");
        hash = text_hash(line);
    }
    return hash;
}

static void read_openssl(const char *bytes, size_t size)
{
    struct crypto_table table = {0};
    char *text = strndup(bytes, size);
    for (char *rest = text; rest;)
        crypto_take_line(&table, strsep(&rest, "\n"));
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *bytes = (const char *)data;
    size_t piece = size / 7 + 1;
    require(read_log(bytes, size, size) == read_log(bytes, size, piece), "a log reads the same in pieces");
    require(read_meter(bytes, size, size) == read_meter(bytes, size, piece), "so does a meter");
    read_openssl(bytes, size);
    return 0;
}
