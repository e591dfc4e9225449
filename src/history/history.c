/* Adds up digests. */
#include "history/history.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "history/digest.h"
#include "importers/survey.h"
#include "recording/store/place.h"

enum { MAX_INCIDENTS = 10000, GROWTH = 64, LOOK_BACK = 64 /* incidents, for one to join or to close */ };

/* A digest, and what dates it. */
struct part {
    const json_t *digest;
    struct date origin;
    const struct span *span; /* or NULL */
};

struct words date_iso(struct date date)
{
    return describe_date(&(struct model){.begin = {date.wall_ms, date.utc_offset_s}}, 0);
}

struct words date_words(struct date date)
{
    return describe_day_and_time(&(struct model){.begin = {date.wall_ms, date.utc_offset_s}}, 0);
}

static int64_t whole(const json_t *json)
{
    int64_t number = json_integer_value(json);
    return number > -MAX_TIME_MS && number < MAX_TIME_MS ? number : 0;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool is_set(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static struct date date_of(const struct part *part, const json_t *t_ms)
{
    return (struct date){part->origin.wall_ms + whole(t_ms), part->origin.utc_offset_s};
}

static bool is_wanted(const struct part *part, int64_t first_ms, int64_t last_ms)
{
    return !part->span || (first_ms <= part->span->to_ms && last_ms >= part->span->from_ms);
}

static void *with_room(void *items, size_t count, size_t size)
{
    return count % GROWTH ? items : must_resize(items, count + GROWTH, size);
}

static void free_incident(struct dated_incident *incident)
{
    free(incident->subject);
    free(incident->text);
}

/* Drops the older half of the commonest code, so that a storm cannot push out something rare. */
static void thin_out(struct history *history)
{
    struct dated_incident *all = history->incidents;
    char commonest[CODE_SIZE] = "";
    size_t most = 0, kept = 0;
    for (size_t tried = 0; tried < history->incident_count; tried += GROWTH) {
        size_t count = 0;
        for (size_t i = 0; i < history->incident_count; i++)
            count += text_is(all[i].code, all[tried].code);
        if (count > most)
            text_copy(commonest, sizeof commonest, all[tried].code);
        most = count > most ? count : most;
        if (2 * most > history->incident_count)
            break;
    }
    for (size_t i = 0; i < history->incident_count; i++) {
        if (2 * (i - kept) < most && text_is(all[i].code, commonest))
            free_incident(&all[i]);
        else
            all[kept++] = all[i];
    }
    history->omitted_incidents += (int64_t)(history->incident_count - kept);
    history->incident_count = kept;
}

/* The latest of this boot that has this code and subject; NULL for a code takes any that is still missing. */
static struct dated_incident *find_recent(struct history *history, const char *code, const char *subject)
{
    for (size_t i = history->incident_count; i-- && history->incident_count - i <= LOOK_BACK;) {
        struct dated_incident *incident = &history->incidents[i];
        if (incident->boot + 1 == history->boot_count && text_is(incident->subject, subject) &&
            (code ? text_is(incident->code, code) : incident->outcome == OUTCOME_MISSING))
            return incident;
    }
    return NULL;
}

/* A seam or a restart cuts an incident in two. */
static bool join_earlier(struct history *history, const struct dated_incident *later, const char *subject)
{
    struct dated_incident *earlier = find_recent(history, later->code, subject);
    int64_t apart_ms = earlier ? later->date.wall_ms - earlier->date.wall_ms : -1;
    if (apart_ms < 0 || apart_ms - earlier->duration_ms >= TROUBLE_CALM_MS)
        return false;
    if (later->busy[0] && later->duration_ms > earlier->duration_ms) {
        text_copy(earlier->busy, sizeof earlier->busy, later->busy);
        earlier->busy_percent = later->busy_percent;
    }
    earlier->count += later->count - (earlier->outcome == OUTCOME_LASTED);
    earlier->duration_ms = apart_ms + later->duration_ms;
    earlier->outcome = later->outcome;
    return true;
}

static void take_incident(struct history *history, const struct part *part, const json_t *told)
{
    struct dated_incident incident = {
        .date = date_of(part, json_object_get(told, "t_ms")),
        .duration_ms = whole(json_object_get(told, "duration_ms")),
        .count = whole(json_object_get(told, "count")),
        .busy_percent = json_number_value(json_object_get(told, "busy_percent")),
        .boot = history->boot_count - 1,
        .outcome = is_set(told, "loss")    ? OUTCOME_MISSING
                   : is_set(told, "lasts") ? OUTCOME_LASTED
                                           : OUTCOME_OVER,
    };
    text_clean(text_copy(incident.code, sizeof incident.code, text_at(told, "code")));
    text_clean(text_copy(incident.busy, sizeof incident.busy, text_at(told, "busy")));
    if (join_earlier(history, &incident, text_at(told, "subject")) ||
        !is_wanted(part, incident.date.wall_ms, incident.date.wall_ms + incident.duration_ms))
        return;
    incident.subject = text_clean(must_copy(text_at(told, "subject")));
    incident.text = text_clean(must_copy(text_at(told, "text")));

    if (history->incident_count == MAX_INCIDENTS)
        thin_out(history);
    struct dated_incident *all = history->incidents =
        with_room(history->incidents, history->incident_count, sizeof incident);
    size_t at = history->incident_count++;
    /* A digest has them in the order of their ends. */
    for (; at && all[at - 1].boot == incident.boot && all[at - 1].date.wall_ms > incident.date.wall_ms; at--)
        all[at] = all[at - 1];
    all[at] = incident;
}

static void take_return(struct history *history, const struct part *part, const json_t *told)
{
    int64_t wall_ms = date_of(part, json_array_get(told, 0)).wall_ms;
    struct dated_incident *lost = find_recent(history, NULL, json_string_value(json_array_get(told, 1)));
    if (lost && wall_ms >= lost->date.wall_ms + lost->duration_ms) {
        lost->duration_ms = wall_ms - lost->date.wall_ms;
        lost->outcome = OUTCOME_OVER;
    }
}

static void take_incidents(struct history *history, const struct part *part)
{
    const json_t *returns = json_object_get(part->digest, "returns"), *told;
    size_t i, next_return = 0;
    json_array_foreach (json_object_get(part->digest, "incidents"), i, told) {
        /* Those that came before a loss belong to earlier ones. */
        int64_t t_ms = whole(json_object_get(told, "t_ms"));
        while (is_set(told, "loss") && next_return < json_array_size(returns) &&
               whole(json_array_get(json_array_get(returns, next_return), 0)) <= t_ms)
            take_return(history, part, json_array_get(returns, next_return++));
        take_incident(history, part, told);
    }
    json_array_foreach (returns, i, told)
        take_return(history, part, told);
}

static void take_warmth(struct history *history, const struct part *part, const json_t *row)
{
    struct date date = date_of(part, json_array_get(row, 0));
    if (!is_wanted(part, date.wall_ms, date.wall_ms))
        return;
    int64_t day = divide_down(date_local_ms(date), DAY_MS);
    size_t at = history->day_count;
    while (at && history->days[at - 1].day != day)
        at--;
    if (!at) {
        history->days = with_room(history->days, history->day_count, sizeof *history->days);
        history->days[history->day_count] = (struct warm_day){day};
        at = ++history->day_count;
    }
    double minutes = json_number_value(json_array_get(row, 1));
    double percent = json_number_value(json_array_get(row, 2));
    struct warmth_sum *sum = &history->days[at - 1].bands[load_band(percent)];
    sum->count += minutes;
    sum->load_percent += minutes * percent;
    sum->temp_c += minutes * json_number_value(json_array_get(row, 3));
}

static void note_watched(struct history *history, struct date first, struct date last)
{
    int64_t slot = divide_down(date_local_ms(first), SLOT_MS);
    int64_t count = divide_down(date_local_ms(last), SLOT_MS) - slot + 1;
    for (int i = 0; i < DAY_SLOTS && i < count; i++) {
        int64_t days = (count - i + DAY_SLOTS - 1) / DAY_SLOTS;
        history->watched[((slot + i) % DAY_SLOTS + DAY_SLOTS) % DAY_SLOTS] += (double)days;
    }
}

static struct boot *open_boot(struct history *history, const char *id, struct date start)
{
    history->boots = with_room(history->boots, history->boot_count, sizeof *history->boots);
    struct boot *boot = &history->boots[history->boot_count++];
    *boot = (struct boot){.first = start, .last = start};
    text_copy(boot->id, sizeof boot->id, id);
    return boot;
}

static void take_part(struct history *history, const struct part *part)
{
    struct boot *boot = &history->boots[history->boot_count - 1];
    const json_t *digest = part->digest, *row;
    boot->ending = is_set(digest, "foreign")                       ? ENDING_UNKNOWN
                   : text_is(text_at(digest, "ending"), "stopped") ? ENDING_STOPPED
                                                                   : ENDING_SUDDEN;
    history->simulated |= is_set(digest, "simulated");
    history->damaged_files += is_set(digest, "damaged");
    if (!json_object_get(digest, "first_ms"))
        return;

    struct date first = date_of(part, json_object_get(digest, "first_ms"));
    if (!boot->last_values)
        boot->first = first;
    boot->last = date_of(part, json_object_get(digest, "last_ms"));
    free(boot->last_values);
    free(boot->last_text);
    boot->last_values = json_dumps(json_object_get(digest, "last"), JSON_COMPACT | JSON_REAL_PRECISION(15));
    boot->last_text = text_clean(must_copy(text_at(digest, "last_text")));

    if (is_wanted(part, first.wall_ms, boot->last.wall_ms))
        note_watched(history, first, boot->last);
    take_incidents(history, part);
    size_t i;
    json_array_foreach (json_object_get(digest, "warmth"), i, row)
        take_warmth(history, part, row);
}

static bool is_being_written(int folder, const struct segment *segment, bool successor_due)
{
    char name[SEGMENT_NAME_SIZE];
    int fd = segment_open(folder, segment, name);
    bool held = fd >= 0 && store_is_held(fd);
    if (fd >= 0)
        close(fd);
    return held || (successor_due && store_is_held(folder));
}

/* Fails only where it may not be read. One that is damaged is counted. */
static int take_segment(struct history *history, int folder, const struct segment *segment, bool last_of_run,
                        const struct span *span, struct error *error)
{
    struct boot *boot = &history->boots[history->boot_count - 1];
    char name[SEGMENT_NAME_SIZE];
    json_t *digest = digest_of_segment(folder, segment, error);
    boot->starts += segment->part == 1 || !boot->starts;
    if (digest) {
        const json_t *wall_ms = json_object_get(digest, "wall_ms");
        struct date origin = {wall_ms ? whole(wall_ms) + segment->shift_ms
                                      : segment->start_ms - whole(json_object_get(digest, "first_ms")),
                              (int)(whole(json_object_get(digest, "utc_offset_s")) % (DAY_MS / 1000))};
        take_part(history, &(struct part){digest, origin, span});
    } else {
        int fd = segment_open(folder, segment, name);
        if (fd == -EACCES)
            return fd;
        if (fd >= 0)
            close(fd);
        /* A power cut may leave a run's last with nothing in it, and the writer may just have made room. */
        history->damaged_files += fd != -ENOENT && !(last_of_run && !segment->packed);
        boot->ending = ENDING_SUDDEN;
    }
    bool successor_due = boot->still_up && text_is(text_at(digest, "ending"), SEGMENT_CONTINUED);
    if (last_of_run && boot->ending == ENDING_SUDDEN && is_being_written(folder, segment, successor_due))
        boot->ending = ENDING_RUNNING;
    json_decref(digest);
    return 0;
}

static bool same_boot(const struct segment *earlier, const struct segment *later)
{
    return text_is(earlier->boot, later->boot) &&
           (!text_is(later->boot, UNKNOWN_BOOT) || later->boot_ms >= earlier->boot_ms);
}

static bool is_present_boot(const struct segment *segment, const char *boot_id)
{
    return boot_id && text_starts(boot_id, segment->boot);
}

static int read_store(struct history *history, int folder, const char *path, struct span span,
                      const char *boot_id, struct error *error)
{
    struct listing listing = {0};
    int result = survey_span(folder, path, NULL, &span, error);
    if (result == 0)
        result = survey_listing(&listing, folder, path, error);
    for (size_t first = 0, end; first < listing.count && result == 0; first = end) {
        const struct segment *segments = listing.segments;
        bool wanted = segment_meets(&segments[first], &span);
        for (end = first + 1; end < listing.count && same_boot(&segments[end - 1], &segments[end]); end++)
            wanted |= segment_meets(&segments[end], &span);
        if (!wanted)
            continue;
        struct boot *boot = open_boot(history, segments[first].boot, (struct date){segments[first].start_ms});
        boot->still_up = is_present_boot(&segments[first], boot_id);
        for (size_t i = first; i < end && result == 0; i++)
            result = take_segment(history, folder, &segments[i], i + 1 == end || segments[i + 1].part == 1,
                                  span_given(&span) ? &span : NULL, error);
    }
    listing_free(&listing);
    return result == 0 && !history->boot_count ? span_refuse_empty(&span, path, error) : result;
}

static int read_file(struct history *history, int fd, const char *path, const struct reader_options *options,
                     struct error *error)
{
    /* It is read whole all the same, since only its end tells how it ended. */
    struct span span = options->span;
    struct reader_options whole_file = *options;
    whole_file.span = (struct span){0};
    if (survey_span(fd, path, NULL, &span, error) < 0) {
        close(fd);
        return -EINVAL;
    }
    json_t *digest = digest_read(fd, path, &whole_file, error);
    if (!digest)
        return -EINVAL;
    const json_t *wall_ms = json_object_get(digest, "stepped_wall_ms");
    struct date origin = {whole(wall_ms), (int)whole(json_object_get(digest, "utc_offset_s"))};
    bool dated = llabs(origin.wall_ms) >= DAY_MS || (wall_ms && !is_set(digest, "foreign"));
    if (dated) {
        open_boot(history, "", origin)->starts = 1;
        take_part(history, &(struct part){digest, origin, span_given(&span) ? &span : NULL});
    }
    json_decref(digest);
    return dated ? 0 : fail(error, EINVAL, "%s has no dates; soaktop report reads it", path);
}

int history_read(struct history *history, const char *path, const struct reader_options *options,
                 const char *boot_id, struct error *error)
{
    struct stat file;
    int fd = text_is(path, "-") ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return fail(error, errno, "%s: %s", path, strerror(errno));
    bool store = fstat(fd, &file) == 0 && S_ISDIR(file.st_mode);
    int result = store ? read_store(history, fd, path, options->span, boot_id, error)
                       : read_file(history, fd, path, options, error);
    if (store)
        close(fd);
    history_find_patterns(history);
    history_find_trend(history);
    return result;
}

/* Returns whether the store has `boot_id` too. */
static bool read_last_boot(struct history *history, const char *path, const char *boot_id)
{
    struct listing listing = {0};
    struct error ignored;
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;
    listing_read(&listing, folder);
    size_t end = listing.count;
    while (end && is_present_boot(&listing.segments[end - 1], boot_id))
        end--;
    if (end) {
        const struct segment *last = &listing.segments[end - 1];
        struct boot *boot = open_boot(history, last->boot, (struct date){last->start_ms});
        /* The very last may be empty. */
        if (end > 1 && same_boot(last - 1, last))
            take_segment(history, folder, last - 1, false, NULL, &ignored);
        if (take_segment(history, folder, last, true, NULL, &ignored) < 0)
            boot->ending = ENDING_UNKNOWN;
    }
    bool has_present = end < listing.count;
    listing_free(&listing);
    close(folder);
    return has_present;
}

struct words history_sudden_end(const char *boot_id, int64_t now_ms)
{
    char path[PATH_MAX];
    struct history history = {0};
    struct words words = {0};
    bool has_present = store_find(path) && read_last_boot(&history, path, boot_id);
    const struct boot *boot = history.boots;
    if (history.boot_count && boot->ending == ENDING_SUDDEN && !text_starts(boot->id, SIMULATED_BOOT) &&
        (has_present || (now_ms != TIME_UNKNOWN && now_ms - boot->last.wall_ms < INT64_C(7) * DAY_MS))) {
        words = date_words(boot->last);
        if (boot->last_text && boot->last_text[0])
            words_add(&words, " (%s)", boot->last_text);
    }
    history_free(&history);
    return words;
}

void history_free(struct history *history)
{
    for (size_t i = 0; i < history->boot_count; i++) {
        free(history->boots[i].last_values);
        free(history->boots[i].last_text);
    }
    for (size_t i = 0; i < history->incident_count; i++)
        free_incident(&history->incidents[i]);
    free(history->boots);
    free(history->incidents);
    free(history->days);
}
