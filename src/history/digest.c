#include "history/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "analysis/troubles.h"
#include "base/text.h"
#include "findings/describe.h"
#include "history/warmth.h"
#include "model/busy.h"
#include "outputs/json.h"

enum { DIGEST_VERSION = 1 }; /* one of another version is passed over */

struct digesting {
    struct analysis *analysis;
    struct troubles troubles;
    struct warmth warmth;
    json_t *incidents, *returns;
    int64_t wall_ms, first_ms;
    const char *ending; /* "" until the end record */
};

static void keep_trouble(void *context, const struct trouble *trouble)
{
    struct digesting *digesting = context;
    json_array_append_new(
        digesting->incidents,
        json_pack("{ss sI sI sI sb sb so so so so}", "code", trouble_code(trouble->kind), "t_ms",
                  (json_int_t)trouble->t_ms, "duration_ms", (json_int_t)trouble->duration_ms, "count",
                  (json_int_t)trouble->count, "lasts", trouble->lasts, "loss", trouble_is_loss(trouble->kind),
                  "subject", to_json_text(trouble->subject), "text", to_json_text(trouble->text), "busy",
                  to_json_text(trouble->busy), "busy_percent", to_json_number(trouble->busy_percent, 0)));
}

static void keep_return(void *context, const char *subject, int64_t t_ms)
{
    struct digesting *digesting = context;
    json_array_append_new(digesting->returns, json_pack("[I o]", (json_int_t)t_ms, to_json_text(subject)));
}

static void take_record(void *context, const struct record *record)
{
    struct digesting *digesting = context;
    troubles_put(&digesting->troubles, digesting->analysis, record);
    if (record->type == RECORD_BEGIN)
        digesting->wall_ms = record->begin.wall_ms;
    if (record->type == RECORD_EVENT && record->event.kind == EVENT_END)
        digesting->ending = text_is(record->event.subject, SEGMENT_CONTINUED) ? SEGMENT_CONTINUED : "stopped";
    if (record->type != RECORD_SAMPLE)
        return;
    if (digesting->first_ms == TIME_UNKNOWN)
        digesting->first_ms = record->sample.t_ms;
    const struct moment *now = analysis_moment(digesting->analysis);
    warmth_take(&digesting->warmth, now->t_ms, now->load_percent, now->temp_c);
}

static void add_reading(struct words *words, const char *format, double number) PRINTF_LIKE(2, 0);
static void add_reading(struct words *words, const char *format, double number)
{
    if (isnan(number))
        return;
    words_add(words, "%s", words->text[0] ? ", " : "");
    words_add(words, format, number);
}

static struct words describe_last(const struct model *model, const struct moment *now)
{
    struct words words = {0};
    double total = model_number(model, ROLE_MEMORY_TOTAL, NULL);
    char busy[BUSY_TEXT];
    add_reading(&words, "%.1f C", now->temp_c);
    add_reading(&words, "%.0f MHz", now->clock_mhz);
    add_reading(&words, "load %.0f %%", now->load_percent);
    add_reading(&words, "input %.2f V", now->input_v);
    add_reading(&words, "memory %.0f %% used",
                total > 0 ? 100 * model_number(model, ROLE_MEMORY_USED, NULL) / total : NAN);
    if (now->throttled[CAUSE_HEAT] == ANSWER_YES)
        words_add(&words, "; throttled by heat");
    if (now->throttled[CAUSE_UNDERVOLTAGE] == ANSWER_YES)
        words_add(&words, "; under-voltage");
    if (busy_words(model, busy)[0])
        words_add(&words, "; %s", busy);
    return words;
}

static json_t *last_values(const struct model *model)
{
    static const enum role roles[] = {ROLE_SOC_TEMP,     ROLE_SOC_CLOCK,     ROLE_CPU_LOAD,
                                      ROLE_POWER_INPUT,  ROLE_MEMORY_USED,   ROLE_MEMORY_TOTAL,
                                      ROLE_THROTTLE_RAW, ROLE_THROTTLE_HEAT, ROLE_THROTTLE_UNDERVOLTAGE};
    json_t *values = json_object();
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        double number = model_number(model, roles[i], NULL);
        if (!isnan(number))
            json_object_set_new(values, role_infos[roles[i]].metric,
                                to_json_number(number, role_infos[roles[i]].decimals));
    }
    return values;
}

static json_t *time_or_nothing(int64_t ms)
{
    return ms == TIME_UNKNOWN ? NULL : json_integer(ms);
}

static json_t *compose(struct digesting *digesting, bool unreadable)
{
    const struct model *model = analysis_model(digesting->analysis);
    bool damaged = unreadable || model_fact(model, FACT_FILE_DAMAGED_EVENTS, NULL) ||
                   model_fact(model, FACT_FILE_DAMAGED_SAMPLES, NULL);
    struct words last = describe_last(model, analysis_moment(digesting->analysis));
    return json_pack(
        "{si so* so* si so* so* ss sb sb sb so so sO sO so}", "version", DIGEST_VERSION, "wall_ms",
        time_or_nothing(digesting->wall_ms), "stepped_wall_ms", time_or_nothing(model->begin.wall_ms),
        "utc_offset_s", model->begin.utc_offset_s, "first_ms", time_or_nothing(digesting->first_ms),
        "last_ms", time_or_nothing(model->t_ms), "ending", digesting->ending, "foreign",
        model_fact(model, FACT_FILE_FORMAT, NULL) != NULL, "simulated",
        model_fact(model, FACT_RUN_SIMULATED, NULL) != NULL, "damaged", damaged, "last", last_values(model),
        "last_text", to_json_text(last.text), "incidents", digesting->incidents, "returns",
        digesting->returns, "warmth", warmth_finish(&digesting->warmth));
}

json_t *digest_read(int fd, const char *name, const struct reader_options *options, struct error *error)
{
    struct digesting *digesting = must_alloc(1, sizeof *digesting);
    digesting->troubles.ended = keep_trouble;
    digesting->troubles.returned = keep_return;
    digesting->troubles.context = digesting;
    digesting->incidents = json_array();
    digesting->returns = json_array();
    digesting->wall_ms = digesting->first_ms = TIME_UNKNOWN;
    digesting->ending = "";
    digesting->analysis = analysis_new((struct sink){take_record, digesting});

    struct reader *reader = reader_open_fd(fd, name, options, analysis_sink(digesting->analysis), error);
    int result = reader ? 1 : -EINVAL;
    while (result > 0)
        result = reader_next(reader, error);
    reader_close(reader);
    troubles_finish(&digesting->troubles);

    json_t *digest =
        result == 0 || digesting->first_ms != TIME_UNKNOWN ? compose(digesting, result < 0) : NULL;
    analysis_free(digesting->analysis);
    json_decref(digesting->incidents);
    json_decref(digesting->returns);
    free(digesting);
    return digest;
}

static json_t *kept_digest(int folder, const struct segment *segment)
{
    char name[SEGMENT_NAME_SIZE];
    int fd = openat(folder, segment_name(name, segment, SEGMENT_DIGEST), O_RDONLY | O_CLOEXEC | O_NOFOLLOW);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "r");
    if (!file)
        return NULL;
    json_t *digest = json_loadf(file, 0, NULL);
    fclose(file);
    if (json_integer_value(json_object_get(digest, "version")) == DIGEST_VERSION)
        return digest;
    json_decref(digest);
    return NULL;
}

json_t *digest_of_segment(int folder, const struct segment *segment, struct error *error)
{
    json_t *digest = segment->digested ? kept_digest(folder, segment) : NULL;
    if (digest)
        return digest;
    char name[SEGMENT_NAME_SIZE];
    int fd = segment_open(folder, segment, name);
    if (fd >= 0)
        return digest_read(fd, name, NULL, error);
    fail(error, -fd, "%s: %s", name, strerror(-fd));
    return NULL;
}

void digest_write(int fd, const char *name, struct buffer *out)
{
    struct error ignored;
    json_t *digest = digest_read(fd, name, NULL, &ignored);
    char *text = digest ? json_dumps(digest, JSON_COMPACT | JSON_REAL_PRECISION(15)) : NULL;
    if (text) {
        buffer_text(out, text);
        buffer_text(out, "\n");
    }
    free(text);
    json_decref(digest);
}
