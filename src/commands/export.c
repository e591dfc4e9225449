/* soaktop export: a recording or another tool's log, as CSV or in the recording format. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "commands/commands.h"
#include "outputs/csv.h"

/* One reading of the input. Each of its outputs may be NULL. */
struct pass {
    struct csv *columns; /* is told of every series */
    struct csv *rows;
    FILE *jsonl;
    FILE *watched; /* an error on it ends the pass */

    struct analysis *analysis;
    struct log_printer *printer;
};

static void put(void *context, const struct record *record)
{
    struct pass *pass = context;
    if (pass->columns)
        csv_declare(pass->columns, record);
    if (pass->rows)
        csv_put(pass->rows, analysis_model(pass->analysis), record);
    if (pass->printer)
        log_printer_put(pass->printer, pass->analysis, record);
}

/* What a user should know before trusting the rows. */
static void tell_of_input(const char *name, struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    const char *columns = model_fact(model, FACT_FILE_COLUMNS, NULL);
    double damaged = model_fact_number(model, FACT_FILE_DAMAGED_LINES, NULL);
    struct summary summary;
    analysis_summarise(analysis, &summary);
    if (columns)
        complain("%s: columns used: %s", name, columns);
    if (damaged > 0)
        complain("%s: %.0f damaged %s skipped", name, damaged, damaged == 1 ? "line was" : "lines were");
    if (!summary.complete)
        complain("%s: the recording ends without a stop", name);
}

/* Reads `fd` if there is one, which it closes, and otherwise the input that the user named. */
static int run_pass(struct pass *pass, const struct options *options, int fd, struct error *error)
{
    const char *path = options->operands[0], *name = text_is(path, "-") ? "standard input" : path;
    struct reader_options how = options_for_reader(options);
    pass->analysis = analysis_new((struct sink){put, pass});
    pass->printer = pass->jsonl ? log_printer_new(LOG_JSONL, pass->jsonl) : NULL;
    struct sink sink = analysis_sink(pass->analysis);
    if (fd >= 0)
        how.columns = NULL;
    struct reader *reader =
        fd < 0 ? reader_open(path, &how, sink, error) : reader_open_fd(fd, name, &how, sink, error);

    int result = reader ? 1 : -EINVAL;
    while (result > 0 && !(pass->watched && ferror(pass->watched)))
        result = reader_next(reader, error);
    if (result == 0 && !pass->rows)
        tell_of_input(name, pass->analysis);
    if (reader)
        reader_close(reader);
    log_printer_free(pass->printer);
    analysis_free(pass->analysis);
    return result < 0 ? result : 0;
}

/* Not /tmp, which is often kept in memory. */
static const char *spool_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && folder[0] ? folder : "/var/tmp";
}

static int cannot_spool(struct error *error)
{
    int code = errno ? errno : EIO;
    return fail(error, code, "cannot keep a copy of the input in %s (TMPDIR chooses another folder): %s",
                spool_folder(), strerror(code));
}

static FILE *open_spool(void)
{
    char path[PATH_MAX];
    int fd = mkostemp(text_format(path, sizeof path, "%s/soaktop-XXXXXX", spool_folder()), O_CLOEXEC);
    if (fd < 0)
        return NULL;
    unlink(path);
    return fdopen(fd, "w");
}

/* Returns a descriptor at the start of what was written. */
static int rewind_spool(FILE *spool, struct error *error)
{
    if (fflush(spool) != 0 || ferror(spool) || fseek(spool, 0, SEEK_SET) != 0)
        return cannot_spool(error);
    int fd = fcntl(fileno(spool), F_DUPFD_CLOEXEC, 0);
    return fd < 0 ? cannot_spool(error) : fd;
}

static bool can_read_twice(const char *path)
{
    struct stat file;
    return !text_is(path, "-") && (stat(path, &file) != 0 || S_ISREG(file.st_mode) || S_ISDIR(file.st_mode));
}

/* A series may first appear on the last line, so one pass finds the columns and another writes the rows. */
static int export_csv(const struct options *options, struct error *error)
{
    FILE *spool = NULL;
    if (!can_read_twice(options->operands[0])) {
        spool = open_spool();
        if (!spool)
            return cannot_spool(error);
    }
    struct csv *csv = csv_new(stdout);
    int fd = -1, result = run_pass(&(struct pass){.columns = csv, .jsonl = spool, .watched = spool}, options,
                                   -1, error);
    if (spool) {
        if (result == 0)
            result = fd = rewind_spool(spool, error);
        fclose(spool);
    }
    if (result >= 0)
        result = run_pass(&(struct pass){.rows = csv, .watched = stdout}, options, fd, error);
    if (result >= 0)
        csv_finish(csv);
    csv_free(csv);
    return result;
}

int command_export(const struct options *options)
{
    struct error error;
    int result = text_is(options->format, "jsonl")
                     ? run_pass(&(struct pass){.jsonl = stdout, .watched = stdout}, options, -1, &error)
                     : export_csv(options, &error);
    return result < 0 ? complain("%s", error.text) : output_finish_stdout(EXIT_DONE);
}
