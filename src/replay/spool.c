#include "replay/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "base/thread.h"
#include "recording/encoder.h"

enum { BATCH_BYTES = 64 << 10 };

struct spool {
    int file, news;

    /* The copying thread's. */
    struct reader *reader;
    struct encoder encoder;
    struct buffer batch;
    off_t length;
    int write_errno;

    pthread_mutex_t lock; /* for the rest */
    struct spool_level level;
    bool closed;
    int result;
    struct error error;
};

/* /var/tmp comes before /tmp, which is often in memory. */
static int open_unnamed_file(struct error *error)
{
    const char *folders[] = {getenv("TMPDIR"), "/var/tmp", "/tmp"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (!folders[i] || !folders[i][0])
            continue;
        char path[PATH_MAX];
        int fd = mkostemp(text_format(path, sizeof path, "%s/soaktop-XXXXXX", folders[i]), O_CLOEXEC);
        if (fd >= 0) {
            unlink(path);
            return fd;
        }
    }
    return fail(error, errno, "cannot make a temporary file for the pipe: %s; set TMPDIR", strerror(errno));
}

/* With pwrite(), which leaves the offset to the file's reader. */
static void write_batch(struct spool *spool)
{
    for (size_t done = 0; done < spool->batch.length && !spool->write_errno;) {
        ssize_t written =
            pwrite(spool->file, spool->batch.data + done, spool->batch.length - done, spool->length);
        if (written < 0) {
            spool->write_errno = errno == EINTR ? 0 : errno;
            continue;
        }
        done += (size_t)written;
        spool->length += written;
    }
    buffer_clear(&spool->batch);
}

static void encode(void *context, const struct record *record)
{
    struct spool *spool = context;
    encoder_put(&spool->encoder, record, &spool->batch);
    if (spool->batch.length >= BATCH_BYTES)
        write_batch(spool);
}

static void spool_free(struct spool *spool)
{
    reader_close(spool->reader);
    buffer_free(&spool->batch);
    pthread_mutex_destroy(&spool->lock);
    close(spool->news);
    close(spool->file);
    free(spool);
}

static void *copy(void *context)
{
    struct spool *spool = context;
    bool ended = false, closed = false;
    while (!ended && !closed) {
        struct error error;
        int result = reader_next(spool->reader, &error);
        write_batch(spool);
        if (spool->write_errno)
            result = fail(&error, spool->write_errno, "cannot keep the pipe in a temporary file: %s",
                          strerror(spool->write_errno));

        pthread_mutex_lock(&spool->lock);
        spool->level.samples += result > 0;
        spool->level.ended = ended = result <= 0;
        if (result < 0) {
            spool->result = result;
            spool->error = error;
        }
        closed = spool->closed;
        wake_send(spool->news);
        pthread_mutex_unlock(&spool->lock);
    }
    if (closed)
        spool_free(spool);
    return NULL;
}

struct spool *spool_open(int fd, const char *name, const struct reader_options *options, struct error *error)
{
    int file = open_unnamed_file(error);
    if (file < 0) {
        close(fd);
        return NULL;
    }
    struct spool *spool = must_alloc(1, sizeof *spool);
    spool->file = file;
    spool->news = wake_open();
    pthread_mutex_init(&spool->lock, NULL);
    spool->reader = reader_open_fd(fd, name, options, (struct sink){encode, spool}, error);
    if (!spool->reader) {
        spool_free(spool);
        return NULL;
    }
    pthread_detach(thread_start("spool", copy, spool));
    return spool;
}

void spool_close(struct spool *spool)
{
    if (!spool)
        return;
    pthread_mutex_lock(&spool->lock);
    spool->closed = true;
    bool ended = spool->level.ended;
    pthread_mutex_unlock(&spool->lock);
    if (ended)
        spool_free(spool);
}

int spool_file(const struct spool *spool)
{
    return spool->file;
}

int spool_news_fd(const struct spool *spool)
{
    return spool->news;
}

struct spool_level spool_level(struct spool *spool)
{
    pthread_mutex_lock(&spool->lock);
    struct spool_level level = spool->level;
    pthread_mutex_unlock(&spool->lock);
    return level;
}

int spool_result(struct spool *spool, struct error *error)
{
    pthread_mutex_lock(&spool->lock);
    int result = spool->result;
    if (result < 0)
        *error = spool->error;
    pthread_mutex_unlock(&spool->lock);
    return result;
}
