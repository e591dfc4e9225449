#include "reports/export.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "outputs/csv.h"
#include "outputs/log_printer.h"
#include "verdict/verdict.h"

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

/* What the output cannot show of the input, it says in facts. */
static void conclude(struct pass *pass, const struct export *export, const char *name)
{
    const struct model *model = analysis_model(pass->analysis);
    struct summary summary;
    struct judgement judgement;
    analysis_summarise(pass->analysis, &summary);
    verdict_judge(&judgement, model, &summary);
    if (export->tell)
        export->tell(name, model, &summary);

    struct fact verdict = {fact_infos[FACT_FILE_VERDICT].name, "", verdict_names[judgement.verdict],
                           FACT_FILE_VERDICT};
    /* Recorded events of the derived kinds are not written again, so their word would be lost. */
    bool witnessed = judgement.verdict == VERDICT_UNKNOWN &&
                     (summary.witnesses.flagged[0] || summary.witnesses.inferred[0]);
    if (!pass->columns) {
        if (witnessed)
            put(pass, &(struct record){RECORD_FACT, .fact = verdict});
        return;
    }
    if (!model_is_foreign(model))
        csv_add_fact(pass->columns, FACT_FILE_ORIGINAL, "recording");
    if (witnessed || csv_needs_records(pass->columns))
        csv_add_fact(pass->columns, verdict.kind, verdict.value);
    if (csv_keep_records(pass->columns) || judgement.verdict == VERDICT_PASS)
        csv_mark_verdict(pass->columns, verdict.value);
}

/* Reads `fd` if there is one, which it closes, and otherwise the input that the user named. */
static int run_pass(struct pass *pass, const struct export *export, int fd, struct error *error)
{
    const char *path = export->path, *name = text_is(path, "-") ? "standard input" : path;
    struct reader_options how = export->how;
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
        conclude(pass, export, name);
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
int export_csv(const struct export *export, struct error *error)
{
    FILE *spool = NULL;
    if (!can_read_twice(export->path)) {
        spool = open_spool();
        if (!spool)
            return cannot_spool(error);
    }
    struct csv *csv = csv_new(export->out);
    int fd = -1, result = run_pass(&(struct pass){.columns = csv, .jsonl = spool, .watched = spool}, export,
                                   -1, error);
    if (spool) {
        if (result == 0)
            result = fd = rewind_spool(spool, error);
        fclose(spool);
    }
    if (result >= 0)
        result = run_pass(&(struct pass){.rows = csv, .watched = export->out}, export, fd, error);
    if (result >= 0)
        csv_finish(csv);
    csv_free(csv);
    return result;
}

int export_jsonl(const struct export *export, struct error *error)
{
    return run_pass(&(struct pass){.jsonl = export->out, .watched = export->out}, export, -1, error);
}
