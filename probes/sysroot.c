/* Finding the kernel's files, on this machine or inside a sysroot. kernel_file.c reads them. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "probes/sysroot_internal.h"

enum { MAX_LINKS = 40, NEEDED_FDS = 32 };

/* A sensor that could not be opened would pass for one that is not there, and leave loads unguarded. */
static bool descriptors_suffice(void)
{
    int fds[NEEDED_FDS], count = 0;
    while (count < NEEDED_FDS && (fds[count] = dup(STDERR_FILENO)) >= 0)
        count++;
    for (int i = 0; i < count; i++)
        close(fds[i]);
    return count == NEEDED_FDS;
}

struct sysroot *sysroot_open(const char *dir, struct error *error)
{
    if (!descriptors_suffice()) {
        fail(error, EMFILE, "too few file descriptors: %d must be free; raise ulimit -n", NEEDED_FDS);
        return NULL;
    }
    char real[PATH_MAX] = "";
    if (dir) {
        DIR *listing = realpath(dir, real) ? opendir(real) : NULL;
        if (!listing) {
            fail(error, errno, "cannot use %s as the sysroot: %s", dir, strerror(errno));
            return NULL;
        }
        closedir(listing);
    }
    struct sysroot *root = must_alloc(1, sizeof *root);
    root->dir = must_copy(text_is(real, "/") ? "" : real);
    root->host = !dir;
    root->frozen = dir && sysroot_exists(root, CAPTURE_NOTE);
    return root;
}

void sysroot_close(struct sysroot *root)
{
    if (root)
        free(root->dir);
    free(root);
}

bool sysroot_is_host(const struct sysroot *root)
{
    return root->host;
}

bool sysroot_is_this_machine(const struct sysroot *root)
{
    return !root->dir[0];
}

bool sysroot_is_frozen(const struct sysroot *root)
{
    return root->frozen;
}

void sysroot_observe(struct sysroot *root, void (*saw)(void *context, const struct sight *sight),
                     void *context)
{
    root->host = false;
    root->saw = saw;
    root->context = context;
}

bool sysroot_is_observed(const struct sysroot *root)
{
    return root->saw != NULL;
}

struct sysroot *sysroot_open_unseen(const struct sysroot *root)
{
    struct sysroot *unseen = must_alloc(1, sizeof *unseen);
    *unseen = (struct sysroot){.dir = must_copy(root->dir), .host = !root->dir[0], .frozen = root->frozen};
    return unseen;
}

void sysroot_report(struct sysroot *root, enum sight_kind kind, const char *found, const char *data,
                    size_t length)
{
    if (root->saw)
        root->saw(root->context, &(struct sight){kind, found + strlen(root->dir), data, length});
}

void sysroot_show(struct sysroot *root, const char *text, const char *path, ...)
{
    if (!root->saw)
        return;
    FORMAT_PATH(name, path);
    for (char *slash = strchr(name + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        root->saw(root->context, &(struct sight){SIGHT_DIRECTORY, name, "", 0});
        *slash = '/';
    }
    root->saw(root->context, &(struct sight){SIGHT_CONTENT, name, text, strlen(text)});
}

/* A path that is being followed one name at a time, as the kernel would after chroot(). */
struct walk {
    char *found;
    size_t top, length; /* of the sysroot's directory, and of `found` */
    char rest[PATH_MAX];
    int links;
};

static void step_up(struct walk *walk)
{
    while (walk->length > walk->top && walk->found[--walk->length] != '/')
        ;
    walk->found[walk->length] = '\0';
}

static int follow_link(struct sysroot *root, struct walk *walk)
{
    char target[PATH_MAX];
    ssize_t length = readlink(walk->found, target, sizeof target);
    if (length < 0)
        return -errno;
    if (++walk->links > MAX_LINKS)
        return -ELOOP;
    if ((size_t)length + strlen(walk->rest) >= sizeof target)
        return -ENAMETOOLONG;
    target[length] = '\0';
    sysroot_report(root, SIGHT_LINK, walk->found, target, (size_t)length);

    if (target[0] == '/')
        walk->length = walk->top;
    step_up(walk);
    text_copy(walk->rest, sizeof walk->rest, text_append(target, sizeof target, "%s", walk->rest));
    return 0;
}

static int step(struct sysroot *root, struct walk *walk)
{
    const char *start = walk->rest + strspn(walk->rest, "/");
    size_t length = strcspn(start, "/");
    char name[NAME_MAX + 1];
    if (length >= sizeof name || walk->length + length + 2 > PATH_MAX)
        return -ENAMETOOLONG;
    text_copy(name, length + 1, start);
    text_copy(walk->rest, sizeof walk->rest, start + length);

    if (text_is(name, ".."))
        step_up(walk);
    if (!length || text_is(name, ".") || text_is(name, ".."))
        return 0;
    text_format(walk->found + walk->length, length + 2, "/%s", name);
    walk->length += length + 1;

    struct stat status;
    if (lstat(walk->found, &status) < 0)
        return -errno;
    if (S_ISLNK(status.st_mode))
        return follow_link(root, walk);
    sysroot_report(root, S_ISDIR(status.st_mode) ? SIGHT_DIRECTORY : SIGHT_FILE, walk->found, "", 0);
    return walk->rest[0] && !S_ISDIR(status.st_mode) ? -ENOTDIR : 0;
}

int sysroot_find(struct sysroot *root, const char *path, char found[PATH_MAX])
{
    if (path[0] != '/')
        return -ENOENT;
    if (root->host) {
        text_copy(found, PATH_MAX, path);
        return 0;
    }
    struct walk walk = {.found = text_copy(found, PATH_MAX, root->dir)};
    walk.top = walk.length = strlen(found);
    text_copy(walk.rest, sizeof walk.rest, path);
    int code = 0;
    while (walk.rest[0] && !code)
        code = step(root, &walk);
    if (walk.length == walk.top)
        text_append(found, PATH_MAX, "/");
    return code;
}

static bool find_existing(struct sysroot *root, const char *path, char found[PATH_MAX])
{
    return sysroot_find(root, path, found) == 0 && (!root->host || access(found, F_OK) == 0);
}

static bool copy_whole(char *out, size_t size, const char *text)
{
    bool fits = strlen(text) < size;
    text_copy(out, size, fits ? text : "");
    return fits;
}

bool sysroot_exists(struct sysroot *root, const char *path, ...)
{
    FORMAT_PATH(name, path);
    char found[PATH_MAX];
    return find_existing(root, name, found);
}

bool sysroot_resolve(struct sysroot *root, char out[KERNEL_PATH_SIZE], const char *path, ...)
{
    FORMAT_PATH(name, path);
    char found[PATH_MAX];
    out[0] = '\0';
    if (root->host ? !realpath(name, found) : sysroot_find(root, name, found) < 0)
        return false;
    return copy_whole(out, KERNEL_PATH_SIZE, found + strlen(root->dir));
}

bool sysroot_locate(struct sysroot *root, char *out, size_t size, const char *path, ...)
{
    FORMAT_PATH(name, path);
    char found[PATH_MAX];
    out[0] = '\0';
    return find_existing(root, name, found) && copy_whole(out, size, found);
}

static int in_natural_order(const void *one, const void *other)
{
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

struct names sysroot_list(struct sysroot *root, const char *prefix, const char *path, ...)
{
    FORMAT_PATH(name, path);
    struct names names = {0};
    char found[PATH_MAX];
    DIR *listing = sysroot_find(root, name, found) == 0 ? opendir(found) : NULL;
    if (!listing)
        return names;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (!text_starts(entry->d_name, prefix) || text_is(entry->d_name, ".") ||
            text_is(entry->d_name, ".."))
            continue;
        names.items = must_resize(names.items, names.count + 1, sizeof *names.items);
        names.items[names.count++] = must_copy(entry->d_name);
        if (root->saw) /* a name can be all that a probe wants to know */
            sysroot_exists(root, "%s/%s", name, entry->d_name);
    }
    closedir(listing);
    if (names.count)
        qsort(names.items, names.count, sizeof *names.items, in_natural_order);
    return names;
}

void names_free(struct names *names)
{
    for (size_t i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
    *names = (struct names){0};
}
