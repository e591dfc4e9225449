#include "importers/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "importers/excerpt.h"
#include "importers/formats.h"
#include "importers/survey.h"

struct override {
    enum fact_kind kind;
    char value[TEXT_SIZE];
};

struct reader {
    struct import import;
    const struct importer *importer; /* NULL until the first reader_next() */
    void *state;
    bool done;
    struct sink sink;
    struct excerpt excerpt; /* in the way only if a span is given */
    struct override overrides[3];
    size_t override_count;
};

/* Stands between the importer and the consumer, so that the user's word replaces the file's. */
static void put_overridden(void *context, const struct record *record)
{
    const struct reader *reader = context;
    for (size_t i = 0; record->type == RECORD_FACT && i < reader->override_count; i++)
        if (record->fact.kind == reader->overrides[i].kind)
            return;
    sink_put(reader->sink, record);
    for (size_t i = 0; record->type == RECORD_BEGIN && i < reader->override_count; i++) {
        const struct override *override = &reader->overrides[i];
        struct fact fact = {fact_infos[override->kind].name, "", override->value, override->kind};
        sink_put(reader->sink, &(struct record){RECORD_FACT, .fact = fact});
    }
}

static char *add_override(struct reader *reader, enum fact_kind kind)
{
    struct override *override = &reader->overrides[reader->override_count++];
    override->kind = kind;
    return override->value;
}

static void take_options(struct reader *reader, const struct reader_options *options)
{
    if (options->label && options->label[0])
        text_clean(text_copy(add_override(reader, FACT_RUN_LABEL), TEXT_SIZE, options->label));
    if (!isnan(options->ambient_c))
        text_format(add_override(reader, FACT_RUN_AMBIENT_C), TEXT_SIZE, "%g", options->ambient_c);
    if (!isnan(options->throttle_temp_c))
        text_format(add_override(reader, FACT_RUN_THROTTLE_C), TEXT_SIZE, "%g", options->throttle_temp_c);
    if (options->columns)
        reader->import.columns = must_copy(options->columns);
    reader->import.copied = options->copied;
    reader->import.run = options->run;
    reader->import.wanted_from_ms = options->wanted_from_ms;
    reader->import.span = options->span;
    if (span_given(&options->span)) {
        excerpt_init(&reader->excerpt, &reader->import.span, reader->import.stream.sink);
        reader->import.stream.sink = excerpt_sink(&reader->excerpt);
    }
    read_progress_start(&reader->import.progress, reader->import.name, options->progress);
}

struct reader *reader_open_fd(int fd, const char *name, const struct reader_options *options,
                              struct sink sink, struct error *error)
{
    (void)error;
    struct reader *reader = must_alloc(1, sizeof *reader);
    reader->sink = sink;
    reader->import.name = must_copy(name);
    lines_open(&reader->import.lines, fd);
    stream_init(&reader->import.stream, (struct sink){put_overridden, reader});
    if (options)
        take_options(reader, options);
    return reader;
}

struct reader *reader_open(const char *path, const struct reader_options *options, struct sink sink,
                           struct error *error)
{
    bool standard = text_is(path, "-");
    const char *name = standard ? "standard input" : path;
    int fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) {
        fail(error, errno, "%s: %s", name, strerror(errno));
        return NULL;
    }
    return reader_open_fd(fd, name, options, sink, error);
}

static int choose_importer(struct reader *reader, struct error *error)
{
    struct import *import = &reader->import;
    struct stat file;
    int fd = import->lines.bytes->fd;
    int result = survey_span(fd, import->name, import->columns, &import->span, error);
    if (result == 0 && fstat(fd, &file) == 0 && S_ISDIR(file.st_mode))
        reader->importer = &store_importer;
    else if (result == 0)
        result = recognise_format(import, &reader->importer, error);
    return result;
}

static int advance(struct reader *reader, struct error *error)
{
    struct import *import = &reader->import;
    if (!reader->importer) {
        int result = choose_importer(reader, error);
        if (result < 0)
            return result;
        reader->state = must_alloc(1, reader->importer->state_size);
    }
    int result = reader->importer->next(reader->state, import, error);
    import->sample_line = import->lines.place.number;
    import->sample_passed = import->lines.passed;
    if (result > 0)
        import->doubts_passed = import->doubts;
    else if (!result)
        import_settle_doubts(import);
    if (!result && import->lines.bytes->gunzip.cut_short)
        import_damaged(import);
    return result;
}

static int next_sample(struct reader *reader, struct error *error)
{
    import_say_damage(&reader->import);
    int result = advance(reader, error);
    if (!result)
        import_say_damage(&reader->import);
    return result;
}

static int next_in_span(struct reader *reader, struct error *error)
{
    const struct excerpt *excerpt = &reader->excerpt;
    int64_t before = excerpt->samples;
    int result;
    do
        result = next_sample(reader, error);
    while (result > 0 && !excerpt->over && excerpt->samples == before);
    if (result >= 0 && !excerpt->samples)
        return span_refuse_empty(&reader->import.span, reader->import.name, error);
    return excerpt->over ? 0 : result;
}

int reader_next(struct reader *reader, struct error *error)
{
    if (reader->done)
        return 0;
    int result = span_given(&reader->import.span) ? next_in_span(reader, error) : next_sample(reader, error);
    if (result <= 0) {
        reader->done = true;
        read_progress_end(&reader->import.progress);
    }
    return result;
}

void reader_close(struct reader *reader)
{
    if (!reader)
        return;
    if (reader->state)
        reader->importer->close(reader->state);
    free(reader->state);
    read_progress_end(&reader->import.progress);
    excerpt_free(&reader->excerpt);
    lines_close(&reader->import.lines);
    stream_free(&reader->import.stream);
    buffer_free(&reader->import.plain);
    free(reader->import.name);
    free(reader->import.columns);
    free(reader);
}

int reader_read_all(const char *path, const struct reader_options *options, struct sink sink,
                    struct error *error)
{
    struct reader *reader = reader_open(path, options, sink, error);
    if (!reader)
        return -EINVAL;
    int result;
    while ((result = reader_next(reader, error)) > 0)
        continue;
    reader_close(reader);
    return result;
}
