#include "replay/tape.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "replay/spool.h"

struct tape {
    const char *name;
    struct reader_options options;
    struct spool *spool; /* NULL for a regular file */
    int file;            /* the spool's, or our own */
    off_t start;
    struct reader *reader;
    int64_t samples_read;
};

static int cannot_read(const char *name, struct error *error)
{
    return fail(error, errno, "%s: %s", name, strerror(errno));
}

struct tape *tape_open(const char *path, const struct reader_options *options, struct error *error)
{
    bool standard = text_is(path, "-");
    const char *name = standard ? "standard input" : path;
    int fd = standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0) {
        cannot_read(name, error);
        return NULL;
    }
    struct tape *tape = must_alloc(1, sizeof *tape);
    *tape = (struct tape){.name = name, .options = *options, .file = fd};

    struct stat status;
    if (fstat(fd, &status) == 0 && (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
        tape->start = lseek(fd, 0, SEEK_CUR);
        return tape;
    }
    tape->options.progress = false;
    tape->spool = spool_open(fd, name, &tape->options, error);
    if (!tape->spool) {
        free(tape);
        return NULL;
    }
    tape->options.columns = NULL;
    tape->options.copied = true;
    tape->file = spool_file(tape->spool);
    return tape;
}

void tape_close(struct tape *tape)
{
    if (!tape)
        return;
    reader_close(tape->reader);
    if (tape->spool)
        spool_close(tape->spool);
    else
        close(tape->file);
    free(tape);
}

bool tape_is_pipe(const struct tape *tape)
{
    return tape->spool != NULL;
}

int tape_await_start(struct tape *tape, int ms, struct error *error)
{
    if (!wait_readable(spool_news_fd(tape->spool), ms))
        return -EAGAIN;
    return spool_level(tape->spool).samples ? 0 : spool_result(tape->spool, error);
}

int tape_rewind(struct tape *tape, int64_t start_ms, struct sink sink, struct error *error)
{
    reader_close(tape->reader);
    tape->reader = NULL;
    tape->samples_read = 0;
    tape->options.wanted_from_ms = start_ms > 0 ? start_ms : 0;
    int fd = lseek(tape->file, tape->start, SEEK_SET) < 0 ? -1 : fcntl(tape->file, F_DUPFD_CLOEXEC, 0);
    if (fd < 0)
        return cannot_read(tape->name, error);
    tape->reader = reader_open_fd(fd, tape->name, &tape->options, sink, error);
    tape->options.progress = false;
    return tape->reader ? 0 : -EINVAL;
}

/* A reader takes the end of the spool for the end of the run, so it is asked only for samples that are there.
 */
static int check_spool(struct tape *tape, struct error *error)
{
    if (tape->samples_read < spool_level(tape->spool).samples)
        return 0;
    wake_clear(spool_news_fd(tape->spool));
    struct spool_level level = spool_level(tape->spool);
    if (tape->samples_read < level.samples)
        return 0;
    return level.ended ? spool_result(tape->spool, error) : -EAGAIN;
}

int tape_next(struct tape *tape, struct error *error)
{
    int result = tape->spool ? check_spool(tape, error) : 0;
    if (!result)
        result = reader_next(tape->reader, error);
    tape->samples_read += result > 0;
    return result;
}

int tape_news_fd(const struct tape *tape)
{
    return tape->spool ? spool_news_fd(tape->spool) : -1;
}
