#include <errno.h>
#include <stdio_ext.h>
#include <string.h>

#include "base/text.h"
#include "commands/commands.h"
#include "commands/session.h"
#include "commands/textfile.h"
#include "outputs/prometheus.h"

struct logging {
    const struct options *options;
    struct analysis *analysis;
    struct log_printer *printer; /* NULL when nothing is printed */
    struct textfile textfile;
    int status;
};

static void take_record(void *context, const struct record *record)
{
    struct logging *logging = context;
    logging->textfile.stale |= record->type == RECORD_SAMPLE;
    session_tell_of_disk(record);
    if (logging->printer)
        log_printer_put(logging->printer, logging->analysis, record);
}

static bool after_batch(void *context)
{
    struct logging *logging = context;
    const struct options *options = logging->options;
    textfile_refresh(&logging->textfile, logging->analysis);
    if (logging->printer)
        log_printer_flush(logging->printer);
    if (!ferror(stdout))
        return true;

    int code = errno;
    log_printer_free(logging->printer);
    logging->printer = NULL;
    __fpurge(stdout);
    clearerr(stdout);
    if (code == EPIPE) /* the reader has seen enough */
        return false;
    logging->status = complain("cannot write the output: %s", strerror(code));
    return options->record || options->prometheus;
}

int command_log(const struct options *options)
{
    struct error error;
    if (options->prometheus && text_is(options->prometheus, options->record))
        return complain("--prometheus and --record name the same file");
    if (options->prometheus && prometheus_check(options->prometheus, options->force, &error) < 0)
        return complain("%s", error.text);
    struct session session;
    struct session_plan plan = {.beats = options->count, .loads = options->load ? options->load : "yes"};
    if (session_start(&session, options, &plan, &error) < 0)
        return session_close(&session, complain("%s", error.text));

    struct logging logging = {.options = options, .textfile = {options->prometheus}};
    logging.analysis = analysis_new((struct sink){take_record, &logging});
    enum log_format format = text_is(options->format, "csv")     ? LOG_CSV
                             : text_is(options->format, "jsonl") ? LOG_JSONL
                                                                 : LOG_TEXT;
    if (options->format || !options->prometheus)
        logging.printer = log_printer_new(format, stdout);
    session_consume(&session, analysis_sink(logging.analysis), after_batch, &logging);
    if (logging.printer)
        log_printer_free(logging.printer);
    analysis_free(logging.analysis);
    return session_close(&session, logging.textfile.failed ? EXIT_UNUSABLE : logging.status);
}
