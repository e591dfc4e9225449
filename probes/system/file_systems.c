/* How full the local file systems are, and whether errors have made one read-only. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>

#include "base/buffer.h"
#include "base/text.h"
#include "probes/proc_text.h"
#include "probes/system/mounts.h"
#include "probes/system/system.h"

/* The mount table names users and servers, so a capture keeps lines of "USED FREE READ_ONLY NAME" instead. */
#define CAPTURE_FILE_SYSTEMS CAPTURE_FOLDER "/file-systems"

enum { MOST_FILE_SYSTEMS = 32, NAME_SIZE = 80 };

struct file_system {
    char name[NAME_SIZE];
    bool was_read_only_mount, was_frozen, gone_read_only;
};

struct file_systems {
    struct sysroot *root, *unseen;
    struct kernel_file *mountinfo;
    struct file_system known[MOST_FILE_SYSTEMS]; /* for good, as their series are */
    size_t count;
};

struct reading {
    double used_percent, free_mib, gone_read_only;
};

static void *open_file_systems(const struct probe_settings *settings, struct stream *stream)
{
    (void)stream;
    struct file_systems *all = must_alloc(1, sizeof *all);
    all->root = settings->root;
    all->unseen = sysroot_open_unseen(all->root);
    all->mountinfo = kernel_file_open(all->unseen, sysroot_is_frozen(all->root) ? CAPTURE_FILE_SYSTEMS
                                                                                : "/proc/self/mountinfo");
    return all;
}

/* NULL once there are too many. */
static struct file_system *find_or_add(struct file_systems *all, const struct mount *mount)
{
    struct file_system new = {.was_read_only_mount = mount->read_only, .was_frozen = mount->frozen};
    if (strlen(mount->point) < sizeof new.name)
        text_copy(new.name, sizeof new.name, mount->point);
    else
        text_format(new.name, sizeof new.name, "device-%s", mount->device);
    for (char *c = text_clean(new.name); (c = strpbrk(c, " []\",<=>"));)
        *c = '-';
    for (size_t i = 0; i < all->count; i++)
        if (text_is(all->known[i].name, new.name))
            return &all->known[i];
    if (all->count == MOST_FILE_SYSTEMS)
        return NULL;
    all->known[all->count] = new;
    return &all->known[all->count++];
}

/* `mount -o remount,ro` marks the mount too, which the kernel does not after an error. In a service's sandbox
 * every mount is marked, so there only the change tells. */
static void judge_writes(struct file_system *known, const struct mount *mount)
{
    bool froze_alone = known->was_read_only_mount && !known->was_frozen;
    known->gone_read_only =
        mount->failed || (mount->frozen && (!mount->read_only || froze_alone || known->gone_read_only));
    known->was_read_only_mount = mount->read_only;
    known->was_frozen = mount->frozen;
}

/* As df counts: the blocks kept for root are neither used nor free. */
static void measure_space(const char *point, struct reading *reading)
{
    struct statvfs space;
    if (statvfs(point, &space) < 0 || !space.f_blocks)
        return;
    double used = (double)(space.f_blocks - space.f_bfree), left = (double)space.f_bavail;
    reading->used_percent = 100 * used / (used + left);
    reading->free_mib = left * (double)space.f_frsize / (1 << 20);
}

static void put_reading(struct stream *stream, const char *name, struct reading reading)
{
    stream_put(stream, ROLE_FS_USED, name, reading.used_percent);
    stream_put(stream, ROLE_FS_FREE, name, reading.free_mib);
    stream_put(stream, ROLE_FS_READ_ONLY, name, reading.gone_read_only);
}

static void add_to_capture(struct buffer *text, const char *name, size_t number, struct reading reading)
{
    static const char *const public[] = {"/",    "/boot", "/boot/efi", "/boot/firmware", "/home",
                                         "/srv", "/usr",  "/var",      "/var/log"};
    char alias[NAME_SIZE];
    text_format(alias, sizeof alias, "/mnt/%zu", number);
    for (size_t i = 0; i < COUNT_OF(public); i++)
        if (text_is(name, public[i]))
            text_copy(alias, sizeof alias, name);
    buffer_format(text, "%.1f %.0f %.0f %s\n", reading.used_percent, reading.free_mib, reading.gone_read_only,
                  alias);
}

static void read_capture(const char *text, struct stream *stream)
{
    for (int count = 0; text && count < MOST_FILE_SYSTEMS; text = proc_next_line(text), count++) {
        char *end, name[NAME_SIZE];
        struct reading reading;
        reading.used_percent = strtod(text, &end);
        reading.free_mib = strtod(end, &end);
        reading.gone_read_only = strtod(end, &end);
        if (text_starts(end, " /"))
            put_reading(stream, text_format(name, sizeof name, "%.*s", (int)strcspn(end + 1, "\n]"), end + 1),
                        reading);
    }
}

static void read_mounts(struct file_systems *all, char *mountinfo, struct stream *stream)
{
    struct mount mounts[MOST_FILE_SYSTEMS];
    struct buffer captured = {0};
    bool too_many;
    for (size_t i = 0, count = mounts_parse(mountinfo, mounts, COUNT_OF(mounts), &too_many); i < count; i++) {
        struct file_system *known = find_or_add(all, &mounts[i]);
        too_many |= !known;
        if (!known)
            continue;
        judge_writes(known, &mounts[i]);
        if (mounts[i].frozen && !known->gone_read_only &&
            model_find(&stream->model, ROLE_FS_USED, known->name) < 0)
            continue; /* it is meant to be read-only, so it may as well be full */
        struct reading reading = {NAN, NAN, known->gone_read_only};
        if (sysroot_is_host(all->unseen))
            measure_space(mounts[i].point, &reading);
        put_reading(stream, known->name, reading);
        if (sysroot_is_observed(all->root))
            add_to_capture(&captured, known->name, i, reading);
    }
    if (captured.length)
        sysroot_show(all->root, captured.data, CAPTURE_FILE_SYSTEMS);
    buffer_free(&captured);
    if (too_many)
        stream_fact(stream, FACT_PROBE_PROBLEM, "file-systems", "only the first %d are read",
                    MOST_FILE_SYSTEMS);
}

static void sample_file_systems(void *state, struct stream *stream)
{
    struct file_systems *all = state;
    const char *text = kernel_file_text(all->mountinfo);
    if (sysroot_is_frozen(all->root)) {
        read_capture(text, stream);
    } else if (text) {
        char *copy = must_copy(text);
        read_mounts(all, copy, stream);
        free(copy);
    }
}

static void close_file_systems(void *state)
{
    struct file_systems *all = state;
    kernel_file_close(all->mountinfo);
    sysroot_close(all->unseen);
    free(all);
}

const struct probe file_system_probe = {.name = "file-systems",
                                        .open = open_file_systems,
                                        .sample = sample_file_systems,
                                        .close = close_file_systems,
                                        .period_ms = 5000};
