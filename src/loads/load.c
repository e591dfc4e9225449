#include "loads/load.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "loads/disk.h"
#include "loads/wrong_result.h"

enum { PHRASE_SIZE = 64 };

struct load *load_new(uint32_t id, const struct job *job)
{
    struct load *load = must_alloc(1, sizeof *load);
    load->id = id;
    load->type = load_type_of(job->spec.kind);
    load->workers = load->type->counted ? job->spec.workers : 0;
    text_copy(load->name, sizeof load->name, job->spec.name);
    load->tally = tally_new(job);
    return load;
}

void load_free(struct load *load)
{
    tally_free(load->tally);
    free(load);
}

/* "yes x4", or "disk". */
static char *title(char out[PHRASE_SIZE], const char *name, int workers)
{
    text_copy(out, PHRASE_SIZE, name);
    return workers ? text_append(out, PHRASE_SIZE, " x%d", workers) : out;
}

/* " at 56.0 C", or nothing. */
static char *at_temperature(char out[PHRASE_SIZE], const struct stream *stream)
{
    double celsius = model_number(&stream->model, ROLE_SOC_TEMP, NULL);
    return isnan(celsius) ? text_copy(out, PHRASE_SIZE, "")
                          : text_format(out, PHRASE_SIZE, " at %.1f C", celsius);
}

void load_refuse(struct stream *stream, const char *name, const char *why)
{
    stream_event(stream, EVENT_LOAD_REFUSED, name, 0, "%s did not start: %s", name, why);
}

void load_tell(struct stream *stream, enum event_kind kind, const char *name, int workers, const char *verb)
{
    char who[PHRASE_SIZE], temperature[PHRASE_SIZE];
    stream_event(stream, kind, name, kind == EVENT_LOAD_STOP ? 0 : workers, "%s %s%s",
                 title(who, name, workers), verb, at_temperature(temperature, stream));
}

static void say_averages(const struct load *load, struct stream *stream)
{
    struct averages averages;
    if (!load->type->score || !load_is_scored(&stream->model))
        return;
    if (tally_averages(load->tally, &averages)) {
        averages.disk = load->device;
        load->type->score(stream, &averages);
    } else {
        stream_event(stream, EVENT_NOTICE, load->name, 0, "%s: ended too soon for a score", load->name);
    }
}

/* A load that checks its work must first fill its memory or its file, which may outlast the run. */
static bool find_unchecked(const struct load *load, char words[TEXT_SIZE])
{
    struct averages averages;
    int silent = tally_silent_workers(load->tally);
    if (silent >= load->workers && silent)
        text_copy(words, TEXT_SIZE, "ended before it had checked anything");
    else if (silent)
        text_format(words, TEXT_SIZE, "ended before %d of its %d workers had checked anything", silent,
                    load->workers);
    else if (tally_averages(load->tally, &averages) && averages.covered_bytes < averages.wanted_bytes)
        text_format(words, TEXT_SIZE, "covered only %.0f of the %.0f MiB asked for",
                    floor(averages.covered_bytes / 0x1p20), ceil(averages.wanted_bytes / 0x1p20));
    else
        return false;
    return true;
}

static void say_unchecked(const struct load *load, struct stream *stream)
{
    const struct model *model = &stream->model;
    char instance[PHRASE_SIZE], words[TEXT_SIZE], step[TEXT_SIZE] = "";
    if (!load->type->score || !find_unchecked(load, words))
        return;
    text_copy(instance, sizeof instance, load->name);
    if (model->step.number) {
        text_format(instance, sizeof instance, "%lld", (long long)model->step.number);
        text_format(step, sizeof step, "in the step \"%s\", ", model->step.name);
    }
    stream_fact(stream, FACT_LOAD_UNCHECKED, instance, "%s%s %s", step, load->name, words);
}

static void finish(struct load *load, struct stream *stream, const struct report *report)
{
    char words[PHRASE_SIZE], length[DURATION_TEXT];
    say_averages(load, stream);
    say_unchecked(load, stream);
    tally_withdraw(load->tally, stream);
    duration_words(length, (double)(stream->now_ms - load->since_ms) / 1000);
    if (report->type != REPORT_ENDED)
        stream_event(stream, EVENT_LOAD_FAILED, load->name, report->number, "%s failed after %s: %s",
                     title(words, load->name, load->workers), length, report->text);
    else
        load_tell(
            stream, EVENT_LOAD_STOP, load->name, load->workers,
            text_format(words, sizeof words, "%s after %s", load->stopping ? "stopped" : "ended", length));
}

bool load_take_report(struct load *load, struct stream *stream, const struct report *report)
{
    if (!load->started && report->type == REPORT_REFUSED) {
        load_refuse(stream, load->name, report->text);
        return false;
    }
    /* A worker's first report may overtake its keeper's. */
    if (!load->started) {
        load->started = true;
        load->since_ms = stream->now_ms;
        load_tell(stream, EVENT_LOAD_START, load->name, load->workers, "started");
    }

    switch (report->type) {
    case REPORT_REFUSED:
    case REPORT_ENDED:
    case REPORT_FAILED:
        finish(load, stream, report);
        return false;
    case REPORT_NOTICE:
        stream_event(stream, EVENT_NOTICE, load->name, 0, "%s: %s", load->name, report->text);
        break;
    case REPORT_WRONG_RESULT:
        wrong_result_tell(stream, report->text, report->number);
        break;
    case REPORT_DEVICE:
        text_copy(load->device, sizeof load->device, report->text);
        break;
    case REPORT_CACHED:
        stream_event(stream, EVENT_NOTICE, load->name, 0, "warning: %s", report->text);
        disk_score_cached(stream);
        break;
    case REPORT_SKIPPED:
        stream_fact(stream, FACT_RUN_SKIPPED, load->name, "%s", report->text);
        stream_event(stream, EVENT_NOTICE, load->name, 0, "%s is skipped: %s", load->name, report->text);
        break;
    case REPORT_READING:
        tally_add(load->tally, &report->reading, stream->now_ms);
        break;
    case REPORT_RESULT:
        load->type->score_phase(stream, &report->result, load->device);
        break;
    case REPORT_STARTED:
    case REPORT_NO_HEARTBEAT:
        break;
    }
    return true;
}

void load_resize(struct load *load, struct stream *stream, int workers)
{
    char name[PHRASE_SIZE], temperature[PHRASE_SIZE];
    title(name, load->name, load->workers);
    load->workers = workers;
    tally_resize(load->tally, workers);
    if (load->started)
        stream_event(stream, EVENT_LOAD_CHANGE, load->name, workers, "%s changed to x%d%s", name, workers,
                     at_temperature(temperature, stream));
}
