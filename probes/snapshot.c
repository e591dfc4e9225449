#include "probes/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/privacy.h"

struct entry {
    char *path;
    uint32_t hash;
    enum sight_kind kind;
    struct buffer data;
};

struct snapshot {
    pthread_mutex_t lock;
    struct entry *entries; /* a folder comes before what is in it */
    size_t count;
    bool written;
};

static struct entry *entry_at(struct snapshot *snapshot, const char *path, enum sight_kind kind)
{
    uint32_t hash = text_hash(path);
    for (size_t i = 0; i < snapshot->count; i++)
        if (snapshot->entries[i].hash == hash && text_is(snapshot->entries[i].path, path))
            return &snapshot->entries[i];
    snapshot->entries = must_resize(snapshot->entries, snapshot->count + 1, sizeof *snapshot->entries);
    snapshot->entries[snapshot->count] = (struct entry){must_copy(path), hash, kind};
    return &snapshot->entries[snapshot->count++];
}

/* An absolute link would lead other tools out of the copy. */
static void keep_link(struct entry *entry, const char *target)
{
    buffer_clear(&entry->data);
    if (target[0] == '/') {
        for (const char *slash = entry->path; (slash = strchr(slash + 1, '/'));)
            buffer_text(&entry->data, "../");
        target += strspn(target, "/");
    }
    buffer_text(&entry->data, target[0] ? target : ".");
}

/* Probes read different amounts of one file, so the longest reading is kept. */
static void keep_content(struct entry *entry, const struct sight *sight)
{
    if (sight->length < entry->data.length)
        return;
    buffer_clear(&entry->data);
    buffer_add(&entry->data, sight->data, sight->length);
}

static void keep(void *context, const struct sight *sight)
{
    struct snapshot *snapshot = context;
    if (privacy_hides(sight->path) || (sight->kind == SIGHT_LINK && privacy_hides(sight->data)))
        return;
    pthread_mutex_lock(&snapshot->lock);
    if (!snapshot->written) {
        struct entry *entry =
            entry_at(snapshot, sight->path, sight->kind == SIGHT_CONTENT ? SIGHT_FILE : sight->kind);
        if (sight->kind == SIGHT_LINK && entry->kind == SIGHT_LINK)
            keep_link(entry, sight->data);
        else if (sight->kind == SIGHT_CONTENT && entry->kind == SIGHT_FILE)
            keep_content(entry, sight);
    }
    pthread_mutex_unlock(&snapshot->lock);
}

struct snapshot *snapshot_start(struct sysroot *root)
{
    struct snapshot *snapshot = must_alloc(1, sizeof *snapshot);
    pthread_mutex_init(&snapshot->lock, NULL);
    entry_at(snapshot, CAPTURE_FOLDER, SIGHT_DIRECTORY);
    entry_at(snapshot, CAPTURE_FIRMWARE, SIGHT_DIRECTORY);
    sysroot_observe(root, keep, snapshot);
    sysroot_show(root, "Written by soaktop " SOAKTOP_VERSION ". Read it with: soaktop status --sysroot DIR\n",
                 CAPTURE_NOTE);
    return snapshot;
}

static int write_file(int dir, struct entry *entry)
{
    privacy_scrub(entry->path, &entry->data);
    int fd = openat(dir, entry->path + 1, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return -errno;
    ssize_t written = entry->data.length ? write(fd, entry->data.data, entry->data.length) : 0;
    int code = written < 0 ? -errno : (size_t)written < entry->data.length ? -ENOSPC : 0;
    return close(fd) < 0 && !code ? -errno : code;
}

static int write_entries(struct snapshot *snapshot, int dir)
{
    int code = 0, files = 0;
    for (size_t i = 0; i < snapshot->count && !code; i++) {
        struct entry *entry = &snapshot->entries[i];
        if (entry->kind == SIGHT_DIRECTORY)
            code = mkdirat(dir, entry->path + 1, 0777) < 0 ? -errno : 0;
        else if (entry->kind == SIGHT_FILE)
            code = write_file(dir, entry);
        files += entry->data.length && entry->kind == SIGHT_FILE;
    }
    /* Links come last, and backwards, so that nothing is ever written through one. */
    for (size_t i = snapshot->count; i > 0 && !code; i--) {
        const struct entry *entry = &snapshot->entries[i - 1];
        if (entry->kind == SIGHT_LINK && symlinkat(entry->data.data, dir, entry->path + 1) < 0)
            code = -errno;
    }
    return code ? code : files;
}

int snapshot_write(struct snapshot *snapshot, const char *dir)
{
    pthread_mutex_lock(&snapshot->lock);
    snapshot->written = true;
    pthread_mutex_unlock(&snapshot->lock);

    int fd = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    int result = fd < 0 ? -errno : write_entries(snapshot, fd);
    if (fd >= 0)
        close(fd);
    for (size_t i = 0; i < snapshot->count; i++) {
        free(snapshot->entries[i].path);
        buffer_free(&snapshot->entries[i].data);
    }
    free(snapshot->entries);
    snapshot->entries = NULL;
    snapshot->count = 0;
    return result;
}
