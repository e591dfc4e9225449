#include "recording/store/place.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "recording/store/listing.h"

enum { LOCK_TRIES = 10, LOCK_PAUSE_MS = 50 };

bool store_default_path(char out[PATH_MAX])
{
    const char *unit = getenv("STATE_DIRECTORY"), *state = getenv("XDG_STATE_HOME"), *home = getenv("HOME");
    if (unit && unit[0])
        text_format(out, PATH_MAX, "%.*s", (int)strcspn(unit, ":"), unit);
    else if (state && state[0])
        text_format(out, PATH_MAX, "%s/soaktop", state);
    else if (home && home[0])
        text_format(out, PATH_MAX, "%s/.local/state/soaktop", home);
    else
        return false;
    return true;
}

/* When its latest segment began; later than any date while it has a writer, and INT64_MIN with no segment. */
static int64_t last_use_ms(const char *path)
{
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return INT64_MIN;
    struct listing listing;
    int64_t used_ms = INT64_MIN;
    if (listing_read(&listing, folder) == 0 && listing.count)
        used_ms = store_is_held(folder) ? INT64_MAX : listing.segments[listing.count - 1].start_ms;
    listing_free(&listing);
    close(folder);
    return used_ms;
}

bool store_find(char out[PATH_MAX])
{
    int64_t own_ms = store_default_path(out) ? last_use_ms(out) : INT64_MIN;
    if (last_use_ms(SYSTEM_STORE) <= own_ms)
        return own_ms != INT64_MIN;
    text_copy(out, PATH_MAX, SYSTEM_STORE);
    return true;
}

/* A new folder survives a power cut only once its parent is synced. */
static int make_folder(const char *path)
{
    if (mkdir(path, 0777) != 0)
        return errno == EEXIST ? 0 : -errno;
    char parent[PATH_MAX];
    int fd = open(text_format(parent, sizeof parent, "%s/..", path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
    return 0;
}

static int make_folders(const char *path)
{
    char start[PATH_MAX];
    int result = strlen(path) < sizeof start ? 0 : -ENAMETOOLONG;
    for (const char *slash = path; result == 0 && (slash = strchr(slash + 1, '/'));)
        result = make_folder(text_copy(start, (size_t)(slash - path) + 1, path));
    return result < 0 ? result : make_folder(path);
}

int store_claim(const char *path)
{
    int result = make_folders(path);
    if (result < 0)
        return result;
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return -errno;
    /* store_is_held() holds the lock for a moment. */
    for (int tries = 1; flock(folder, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK || tries == LOCK_TRIES) {
            result = errno == EWOULDBLOCK ? -EBUSY : -errno;
            close(folder);
            return result;
        }
        poll(NULL, 0, LOCK_PAUSE_MS);
    }
    return folder;
}

bool store_is_held(int fd)
{
    if (flock(fd, LOCK_SH | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    flock(fd, LOCK_UN);
    return false;
}
