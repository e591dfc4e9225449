#include "recording/store/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "model/model.h"
#include "recording/encoder.h"
#include "recording/store/listing.h"
#include "recording/store/place.h"

enum {
    LARGEST_SEGMENT_BYTES = 4 << 20, /* a reader unpacks up to this much that it does not want */
    FEWEST_SEGMENTS = 16,
    SEGMENTS_IN_HAND = 3, /* the open one, the one before, and the draft of that one packed */
    HELD_BYTES = 256 << 10,
};

/* The lines of one segment that are not written yet. */
struct pending {
    struct segment segment; /* it gets its number with its file */
    struct buffer lines;
    struct pending *next;
};

struct writer {
    struct destination destination;
    struct store_settings settings;

    /* Cutting the run into segments, in memory. */
    struct model model;
    struct encoder encoder;
    struct pending *oldest, *newest;
    int64_t started_ms, bytes; /* of the newest; its retelling is not counted */
    bool cut_wanted;
    int64_t boot_lead_ms; /* of the boot clock over the run's time, but for suspensions */

    /* Writing them. */
    int folder, fd; /* or -1; `fd` is the oldest's */
    int64_t next_number;
    bool held, name_unsynced, upkeep_running;
    struct upkeep upkeep;
    pthread_t upkeeper;
};

static void encode(void *context, const struct record *record)
{
    struct writer *writer = context;
    struct buffer *lines = &writer->newest->lines;
    size_t before = lines->length;
    encoder_put(&writer->encoder, record, lines);
    writer->bytes += (int64_t)(lines->length - before);
}

static void encode_seam(struct writer *writer, enum event_kind kind, int64_t t_ms, int64_t value)
{
    encode(writer, &(struct record){RECORD_EVENT, .event = {t_ms, kind, SEGMENT_CONTINUED, value, ""}});
}

/* The kernel's monotonic clock, and so the run's, stands still while the machine is suspended. */
static int64_t suspended_ms(void)
{
    return clock_boot_ms() - clock_monotonic_ms();
}

static void name_segment(const struct writer *writer, struct segment *segment, int64_t t_ms)
{
    const struct model *model = &writer->model;
    const char *boot_id = model_fact(model, FACT_BOARD_BOOT_ID, NULL);
    segment->named_ms = model->begin.wall_ms == TIME_UNKNOWN ? 0 : model->begin.wall_ms + t_ms;
    segment->boot_ms = writer->settings.simulated ? t_ms : writer->boot_lead_ms + suspended_ms() + t_ms;
    if (segment->boot_ms < 0)
        segment->boot_ms = 0;
    if (writer->newest)
        text_copy(segment->boot, sizeof segment->boot, writer->newest->segment.boot);
    else if (writer->settings.simulated)
        text_format(segment->boot, sizeof segment->boot, SIMULATED_BOOT "%05x",
                    (unsigned)(clock_wall_ms() & 0xfffff));
    else if (boot_id && strspn(boot_id, "0123456789abcdef") >= BOOT_TAG_SIZE - 1)
        text_copy(segment->boot, sizeof segment->boot, boot_id);
    else
        text_copy(segment->boot, sizeof segment->boot, UNKNOWN_BOOT);
}

/* A run may outlast summer time. */
static void follow_time_zone(struct begin *begin, int64_t t_ms)
{
    time_t seconds = (time_t)((begin->wall_ms + t_ms) / 1000);
    struct tm local;
    if (begin->wall_ms != TIME_UNKNOWN && localtime_r(&seconds, &local))
        begin->utc_offset_s = (int)local.tm_gmtoff;
}

static void start_segment(struct writer *writer, int64_t t_ms)
{
    struct pending *before = writer->newest, *pending = must_alloc(1, sizeof *pending);
    if (before) {
        encode_seam(writer, EVENT_END, writer->model.t_ms, 0);
        follow_time_zone(&writer->model.begin, t_ms);
    } else {
        writer->boot_lead_ms = clock_monotonic_ms() - (clock_wall_ms() - writer->model.begin.wall_ms);
    }
    name_segment(writer, &pending->segment, t_ms);
    pending->segment.part = before ? before->segment.part + 1 : 1;
    *(before ? &before->next : &writer->oldest) = pending;
    writer->newest = pending;

    model_retell(&writer->model, (struct sink){encode, writer});
    if (before)
        encode_seam(writer, EVENT_RECORDING, t_ms, pending->segment.part);
    writer->started_ms = t_ms;
    writer->bytes = 0;
    writer->cut_wanted = false;
}

static bool is_full(const struct writer *writer, int64_t t_ms)
{
    return writer->model.t_ms != TIME_UNKNOWN &&
           (writer->cut_wanted || writer->bytes >= writer->settings.segment_bytes ||
            t_ms - writer->started_ms >= SEGMENT_LONGEST_MS);
}

static void put(struct destination *self, const struct record *record)
{
    struct writer *writer = (struct writer *)self;
    /* The first name waits for the facts that open the run. Later segments start with a sample. */
    if (record->type == RECORD_SAMPLE && (!writer->newest || is_full(writer, record->sample.t_ms)))
        start_segment(writer, record->sample.t_ms);
    else if (record->type == RECORD_EVENT && !writer->newest)
        start_segment(writer, record->event.t_ms);
    model_apply(&writer->model, record);
    if (writer->newest)
        encode(writer, record);
    writer->cut_wanted |= record->type == RECORD_EVENT && record->event.kind == EVENT_CLOCK_STEP;
}

static void await_upkeep(struct writer *writer)
{
    if (writer->upkeep_running)
        pthread_join(writer->upkeeper, NULL);
    writer->upkeep_running = false;
}

static void *run_upkeep(void *upkeep)
{
    upkeep_run(upkeep);
    return NULL;
}

/* On a thread of its own, since a slow board takes longer to pack a segment than a sync may wait. */
static void start_upkeep(struct writer *writer, int64_t first_open)
{
    const struct store_settings *settings = &writer->settings;
    await_upkeep(writer);
    writer->upkeep =
        (struct upkeep){writer->folder, first_open,
                        settings->most_bytes - SEGMENTS_IN_HAND * settings->segment_bytes, settings->digest};
    writer->upkeeper = thread_start("upkeep", run_upkeep, &writer->upkeep);
    writer->upkeep_running = true;
}

static void release_folder(struct writer *writer)
{
    await_upkeep(writer);
    if (writer->folder >= 0)
        close(writer->folder);
    writer->folder = -1;
}

/* -EMEDIUMTYPE if that would push real readings out with simulated ones. */
static int claim_folder(struct writer *writer)
{
    int folder = store_claim(writer->settings.path);
    if (folder < 0)
        return folder;
    struct listing listing;
    int result = listing_read(&listing, folder);
    const struct segment *last = listing.count ? &listing.segments[listing.count - 1] : NULL;
    if (last && writer->settings.simulated && !text_starts(last->boot, SIMULATED_BOOT))
        result = -EMEDIUMTYPE;
    if (last && last->number >= writer->next_number)
        writer->next_number = last->number + 1;
    listing_free(&listing);
    if (result < 0)
        close(folder);
    else
        writer->folder = folder;
    return result;
}

static int create_file(struct writer *writer, struct segment *segment)
{
    int result = writer->folder < 0 ? claim_folder(writer) : 0;
    if (result < 0)
        return result;
    char name[SEGMENT_NAME_SIZE];
    segment->number = writer->next_number;
    writer->fd = openat(writer->folder, segment_name(name, segment, SEGMENT_PLAIN),
                        O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    if (writer->fd < 0) {
        result = -errno;
        if (result == -ENOENT) /* the folder was deleted, and the next try makes it again */
            release_folder(writer);
        return result;
    }
    writer->next_number++;
    writer->held = false;
    writer->name_unsynced = true;
    start_upkeep(writer, segment->number);
    return 0;
}

static int write_oldest(struct writer *writer)
{
    int result = writer->fd < 0 ? create_file(writer, &writer->oldest->segment) : 0;
    if (result < 0)
        return result;
    /* This tells readers that it is still growing. One of them may have it for a moment. */
    writer->held = writer->held || flock(writer->fd, LOCK_EX | LOCK_NB) == 0;
    if ((result = destination_append(writer->fd, &writer->oldest->lines)) < 0)
        return result;
    if (fdatasync(writer->fd) != 0 ||
        (writer->name_unsynced && fsync(writer->folder) != 0 && errno != EINVAL))
        return -errno;
    writer->name_unsynced = false;

    /* Somebody has deleted it. */
    struct stat file;
    writer->cut_wanted |= !writer->oldest->next && fstat(writer->fd, &file) == 0 && !file.st_nlink;
    return 0;
}

static void drop_oldest(struct writer *writer)
{
    struct pending *oldest = writer->oldest;
    writer->oldest = oldest->next;
    buffer_free(&oldest->lines);
    free(oldest);
    if (writer->fd >= 0)
        close(writer->fd);
    writer->fd = -1;
}

static int write_pending(struct destination *self, bool sync)
{
    struct writer *writer = (struct writer *)self;
    const struct pending *oldest = writer->oldest;
    if (!oldest || (!sync && writer->fd >= 0 && !oldest->next && oldest->lines.length < HELD_BYTES))
        return 0;
    int result;
    while ((result = write_oldest(writer)) == 0 && writer->oldest->next)
        drop_oldest(writer);
    return result;
}

static void close_writer(struct destination *self)
{
    struct writer *writer = (struct writer *)self;
    bool wrote = writer->fd >= 0;
    while (writer->oldest)
        drop_oldest(writer);
    if (wrote)
        start_upkeep(writer, writer->next_number);
    release_folder(writer);
    model_free(&writer->model);
    free(writer);
}

static int explain(int code, const struct store_settings *settings, struct error *error)
{
    if (code == EBUSY)
        return fail(error, code, "%s has a writer already: another soaktop watch is running", settings->path);
    if (code == EMEDIUMTYPE)
        return fail(error, code, "%s holds a real board's readings; give --dir another folder for a demo",
                    settings->path);
    return fail(error, code, "cannot write to %s: %s", settings->path, strerror(code));
}

struct destination *store_writer_open(const struct store_settings *settings, struct error *error)
{
    struct writer *writer = must_alloc(1, sizeof *writer);
    *writer = (struct writer){{put, write_pending, close_writer, .sparing = true},
                              *settings,
                              .folder = -1,
                              .fd = -1,
                              .next_number = 1};
    model_init(&writer->model);
    int64_t share = settings->most_bytes / FEWEST_SEGMENTS;
    if (!settings->segment_bytes)
        writer->settings.segment_bytes = share < LARGEST_SEGMENT_BYTES ? share : LARGEST_SEGMENT_BYTES;

    int code = -claim_folder(writer);
    if (!code && faccessat(writer->folder, ".", W_OK | X_OK, 0) != 0)
        code = errno;
    if (!code || code == ENOSPC || code == EDQUOT || code == EROFS)
        return &writer->destination;
    explain(code, settings, error);
    close_writer(&writer->destination);
    return NULL;
}
