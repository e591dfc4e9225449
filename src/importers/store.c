/* A store's segments, joined into one stream. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "importers/import.h"
#include "importers/reader.h"
#include "importers/survey.h"
#include "recording/store/place.h"

enum { SMALLEST_JUMP_MS = 3000 }; /* less is the rounding of the names */

struct join {
    struct import *import;
    struct listing listing;
    size_t next;
    const struct segment *segment, *before; /* `before` is the latest earlier one with a sample, or NULL */
    bool begun;
    int64_t origin_ms;               /* the Unix time of the joined stream's time 0 */
    int64_t offset_ms;               /* from the segment's time to the stream's */
    bool from_run_start;             /* all that was read is one run, with nothing left out */
    int64_t damage[FACT_KIND_COUNT]; /* the file.damaged_* counts of the segments before this one */

    /* A run's end is held back, since the stream ends only with the last. */
    bool stopped;
    struct event end;
    char end_subject[ID_SIZE], end_text[TEXT_SIZE];

    /* Of the segment being read. */
    struct reader *reader;
    struct model model;
    int numbers[MAX_SERIES]; /* in the joined stream, or -1 */
    bool retelling, entered, sampled, live;
};

static bool same_run(const struct join *join)
{
    return join->before && segment_run(join->before) == segment_run(join->segment);
}

static bool counts_damage(enum fact_kind kind)
{
    return text_starts(fact_infos[kind].name, "file.damaged_");
}

static void say_damage(struct join *join, enum fact_kind kind, int64_t more)
{
    stream_fact(&join->import->stream, kind, NULL, "%" PRId64, join->damage[kind] + more);
}

static void take_fact(struct join *join, const struct fact *fact)
{
    if (fact->kind != FACT_OTHER && counts_damage(fact->kind))
        say_damage(join, fact->kind, strtol(fact->value, NULL, 10) & INT32_MAX);
    else if (fact->kind != FACT_FILE_FIRST_DAMAGED_LINE)
        stream_fact_by_key(&join->import->stream, fact->key, fact->value);
}

static void withdraw_old_facts(struct join *join)
{
    struct stream *stream = &join->import->stream;
    for (size_t i = stream->model.fact_count; i--;) {
        const struct fact *fact = &stream->model.facts[i];
        if (!model_fact_by_key(&join->model, fact->key) && !text_starts(fact->key, "file.") &&
            fact->kind != FACT_RUN_SIMULATED)
            stream_fact_by_key(stream, fact->key, "");
    }
}

static void tell_of_restart(struct join *join)
{
    struct stream *stream = &join->import->stream;
    bool rebooted = !text_is(join->before->boot, join->segment->boot);
    stream->now_ms = stream->model.t_ms;
    stream_event(stream, EVENT_NOTICE, NULL, 0, "%s; %s", join->stopped ? "stopped" : "ended without a stop",
                 rebooted ? "what follows is from a later boot" : "what follows is from the same boot");
    if (!join->stopped) /* the stop of a later run must not vouch for this one */
        stream_fact(stream, FACT_FILE_VERDICT, NULL, "unknown");
    stream_withdraw(stream, FACT_BOARD_UPTIME_S, NULL); /* it counts from the run's own time 0 */
}

/* At the first record with a time. Within a run the time goes on as it is, unless the board was suspended. */
static void enter_segment(struct join *join, int64_t t_ms)
{
    const struct model *joined = &join->import->stream.model;
    int64_t wall_ms = join->model.begin.wall_ms;
    int64_t offset_ms = wall_ms == TIME_UNKNOWN || join->origin_ms == TIME_UNKNOWN
                            ? join->offset_ms
                            : wall_ms + join->segment->shift_ms - join->origin_ms;
    if (!same_run(join) || llabs(offset_ms - join->offset_ms) >= SMALLEST_JUMP_MS)
        join->offset_ms = offset_ms;
    /* A boot that never set its clock may be dated before the one that it followed. */
    if (joined->t_ms != TIME_UNKNOWN && t_ms + join->offset_ms < joined->t_ms && !same_run(join))
        join->offset_ms = joined->t_ms - t_ms;

    withdraw_old_facts(join);
    if (join->before && !same_run(join))
        tell_of_restart(join);
    join->from_run_start = join->before ? join->from_run_start && same_run(join) : join->segment->part == 1;
    join->stopped = false;
    join->entered = true;
}

static void hold_end(struct join *join, const struct event *event)
{
    join->stopped = true;
    join->end = *event;
    join->end.subject = text_copy(join->end_subject, ID_SIZE, join->from_run_start ? event->subject : "");
    join->end.text = text_copy(join->end_text, TEXT_SIZE, event->text);
}

static void take_event(struct join *join, struct event event)
{
    bool seam = text_is(event.subject, SEGMENT_CONTINUED);
    if (join->retelling) {
        join->retelling = !(seam && event.kind == EVENT_RECORDING);
        if (same_run(join))
            return;
    }
    if (!join->entered)
        enter_segment(join, event.t_ms);
    event.t_ms += join->offset_ms;
    if (event.kind == EVENT_CLOCK_STEP) /* the dates have been corrected for it */
        event.value = 0;
    if (event.kind != EVENT_END)
        stream_pass_event(&join->import->stream, event);
    else if (!seam)
        hold_end(join, &event);
    else if (join->next == join->listing.count) /* it was finished after the listing */
        join->live = store_is_held(join->import->lines.bytes->fd);
}

static value_t rescale(value_t value, int from_decimals, int to_decimals)
{
    if (from_decimals == to_decimals || !value_known(value))
        return value;
    return value_from_number(value_to_number(value, from_decimals), to_decimals);
}

static void take_sample(struct join *join, const struct sample *sample)
{
    struct stream *stream = &join->import->stream;
    if (!join->entered)
        enter_segment(join, sample->t_ms);
    if (!join->sampled)
        stream_clear(stream);
    join->retelling = false;
    join->sampled = true;
    for (size_t i = 0; i < sample->count; i++) {
        int number = join->numbers[i];
        if (number >= 0)
            stream_set_value(stream, number,
                             rescale(sample->values[i], join->model.series[i].decimals,
                                     stream->model.series[number].decimals));
    }
    stream->now_ms = sample->t_ms + join->offset_ms;
    stream_sample(stream, sample->extra);
}

static void begin_once(struct join *join, struct begin begin)
{
    if (join->begun)
        return;
    if (begin.wall_ms == TIME_UNKNOWN) /* its first line is lost */
        begin.wall_ms = join->segment->start_ms;
    else
        begin.wall_ms += join->segment->shift_ms;
    stream_begin(&join->import->stream, begin);
    join->origin_ms = join->import->stream.model.begin.wall_ms;
    join->begun = true;
}

static void put(void *context, const struct record *record)
{
    struct join *join = context;
    switch (record->type) {
    case RECORD_BEGIN:
        begin_once(join, record->begin);
        break;
    case RECORD_SERIES:
        join->numbers[join->model.series_count] = stream_declare(&join->import->stream, &record->series);
        break;
    case RECORD_FACT:
        take_fact(join, &record->fact);
        break;
    case RECORD_SAMPLE:
        take_sample(join, &record->sample);
        return;
    case RECORD_EVENT:
        take_event(join, record->event);
        return;
    }
    model_apply(&join->model, record);
}

static void close_segment(struct join *join)
{
    const struct model *joined = &join->import->stream.model;
    reader_close(join->reader);
    join->reader = NULL;
    model_free(&join->model);
    if (join->sampled)
        join->before = join->segment;
    for (size_t i = 0; i < joined->fact_count; i++)
        if (joined->facts[i].kind != FACT_OTHER && counts_damage(joined->facts[i].kind))
            join->damage[joined->facts[i].kind] = strtoll(joined->facts[i].value, NULL, 10);
}

/* Only within a run, where the boot clock tells the time without the segment being read. */
static bool ends_before_wanted(const struct join *join, const struct segment *segment)
{
    const struct import *import = join->import;
    return import->wanted_from_ms && join->next < join->listing.count &&
           segment_run(segment + 1) == segment_run(segment) &&
           import->stream.model.t_ms + segment[1].boot_ms - join->before->boot_ms < import->wanted_from_ms;
}

/* Returns 1, 0 if none is left, or -errno. */
static int open_segment(struct join *join, struct error *error)
{
    const struct import *import = join->import;
    while (join->next < join->listing.count) {
        const struct segment *segment = &join->listing.segments[join->next++];
        /* Only a sample past the span shows that the run went on. */
        bool goes_on = join->before && segment_run(join->before) == segment_run(segment);
        if ((import->run && segment_run(segment) != import->run) ||
            (goes_on ? ends_before_wanted(join, segment) : !segment_meets(segment, &import->span)))
            continue;
        char name[SEGMENT_NAME_SIZE], path[TEXT_SIZE];
        int fd = segment_open(import->lines.bytes->fd, segment, name);
        text_format(path, sizeof path, "%s/%s", import->name, name);
        if (fd == -ENOENT) /* the writer has just made room */
            continue;
        if (fd < 0)
            return fail(error, -fd, "%s: %s", path, strerror(-fd));
        join->segment = segment;
        join->live = store_is_held(fd);
        join->retelling = segment->part > 1;
        join->entered = join->sampled = false;
        join->reader = reader_open_fd(fd, path, NULL, (struct sink){put, join}, error);
        return join->reader ? 1 : -EINVAL;
    }
    return 0;
}

/* One bad segment must not hide the rest. A power cut may leave a run's last with nothing in it. */
static void note_unreadable(struct join *join, const struct error *cause)
{
    const struct segment *segment = join->segment;
    bool last = join->next == join->listing.count || segment_run(segment + 1) != segment_run(segment);
    if (last && !join->sampled && !segment->packed)
        return;
    begin_once(join, (struct begin){.wall_ms = TIME_UNKNOWN});
    for (enum fact_kind kind = FACT_OTHER + 1; kind < FACT_KIND_COUNT; kind++)
        if (counts_damage(kind))
            say_damage(join, kind, 1);
    stream_event(&join->import->stream, EVENT_NOTICE, NULL, 0, "skipped: %s", cause->text);
}

static int finish(struct join *join, struct error *error)
{
    struct import *import = join->import;
    if (!join->before && span_given(&import->span))
        return 0;
    if (!join->before)
        return fail(error, ENODATA, "%s holds no samples yet", import->name);
    if (join->stopped)
        stream_pass_event(&import->stream, join->end);
    else if (join->live)
        stream_event(&import->stream, EVENT_END, NULL, 0, "soaktop watch is still recording");
    return 0;
}

static int next_sample(void *state, struct import *import, struct error *error)
{
    struct join *join = state;
    int result = 0;
    if (!join->import) {
        join->import = import;
        model_init(&join->model);
        result = survey_listing(&join->listing, import->lines.bytes->fd, import->name, error);
    }
    while (result >= 0 && (join->reader || (result = open_segment(join, error)) > 0)) {
        struct error cause;
        int read = reader_next(join->reader, &cause);
        if (read > 0)
            return 1;
        if (read == -ENOTSUP)
            return fail(error, ENOTSUP, "%s", cause.text);
        if (read < 0)
            note_unreadable(join, &cause);
        close_segment(join);
        read_progress_update(&import->progress, (int64_t)join->next << 20,
                             (int64_t)join->listing.count << 20);
    }
    return result < 0 ? result : finish(join, error);
}

static void close_join(void *state)
{
    struct join *join = state;
    reader_close(join->reader);
    model_free(&join->model);
    listing_free(&join->listing);
}

const struct importer store_importer = {NULL, next_sample, close_join, sizeof(struct join)};
