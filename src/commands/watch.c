/* soaktop watch: records into a store until it is stopped. */
#include <errno.h>

#include "base/text.h"
#include "commands/alarm.h"
#include "commands/commands.h"
#include "commands/session.h"
#include "commands/textfile.h"
#include "history/digest.h"
#include "outputs/prometheus.h"
#include "recording/store/place.h"
#include "recording/store/writer.h"

struct watching {
    struct analysis *analysis;
    struct textfile textfile;
    struct troubles troubles;
    struct alarm *alarm; /* or NULL */
};

static void raise_alarm(void *context, const struct trouble *trouble)
{
    struct watching *watching = context;
    alarm_raise(watching->alarm, analysis_model(watching->analysis), trouble);
}

static void take_record(void *context, const struct record *record)
{
    struct watching *watching = context;
    watching->textfile.stale |= record->type == RECORD_SAMPLE;
    session_tell_of_disk(record);
    if (watching->alarm)
        troubles_put(&watching->troubles, watching->analysis, record);
}

static bool after_batch(void *context)
{
    struct watching *watching = context;
    textfile_refresh(&watching->textfile, watching->analysis);
    return true;
}

static int choose_folder(const struct options *options, char path[PATH_MAX], struct error *error)
{
    if (options->dir)
        text_copy(path, PATH_MAX, options->dir);
    else if (options->demo)
        return fail(error, EINVAL,
                    "a demo would mix with this board's own history; give --dir a folder for it");
    else if (!store_default_path(path))
        return fail(error, EINVAL, "there is no home folder to record into; give --dir");
    return 0;
}

int command_watch(const struct options *options)
{
    struct error error;
    char path[PATH_MAX];
    if (choose_folder(options, path, &error) < 0 ||
        (options->prometheus && prometheus_check(options->prometheus, options->force, &error) < 0))
        return complain("%s", error.text);

    struct store_settings store = {.path = path,
                                   .most_bytes = options->store_bytes,
                                   .simulated = options->demo != NULL,
                                   .digest = digest_write};
    struct session_plan plan = {.beats = options->count,
                                .store = &store,
                                .events_only = !options->prometheus && !options->on_incident};
    struct session session;
    if (session_start(&session, options, &plan, &error) < 0)
        return session_close(&session, complain("%s", error.text));
    fprintf(stderr, "Recording to %s, within %lld MiB\n", path, (long long)(store.most_bytes >> 20));

    struct watching watching = {.textfile = {options->prometheus},
                                .troubles = {.began = raise_alarm, .context = &watching}};
    watching.analysis = analysis_new((struct sink){take_record, &watching});
    if (options->on_incident)
        watching.alarm = alarm_new(options->on_incident, options->incident_timeout_ms);
    session_consume(&session, analysis_sink(watching.analysis), after_batch, &watching);
    troubles_finish(&watching.troubles);
    alarm_free(watching.alarm);
    analysis_free(watching.analysis);
    return session_close(&session, watching.textfile.failing ? EXIT_UNUSABLE : EXIT_DONE);
}
