#include "loads/disk_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/text.h"
#include "loads/disk_lookup.h"

enum {
    DEFAULT_MIB = 256,
    SPARE_MIB = 32, /* left for the system's logs and our recording */
};

const char *disk_file_dir(const struct load_spec *spec)
{
    return spec->dir && *spec->dir ? spec->dir : DEFAULT_DISK_DIR;
}

int64_t disk_file_bytes(const struct load_spec *spec)
{
    return (spec->file_bytes > 0 ? (spec->file_bytes - 1) / MIB + 1 : DEFAULT_MIB) * MIB;
}

static int check_directory(const char *dir, struct error *error)
{
    struct stat status;
    if (stat(dir, &status) != 0)
        return fail(error, errno, "cannot use %s: %s", dir, strerror(errno));
    if (S_ISBLK(status.st_mode) || S_ISCHR(status.st_mode))
        return fail(error, ENOTDIR, "%s is a device, and those are never written to: name a directory on it",
                    dir);
    if (!S_ISDIR(status.st_mode))
        return fail(error, ENOTDIR, "%s is not a directory", dir);

    struct backing_disks disks;
    disks_of_path(&disks, dir);
    if (disks.in_ram)
        return fail(error, EINVAL,
                    "%s is in RAM (tmpfs or the like), so it would test memory: name a directory on a disk",
                    dir);
    return 0;
}

static int check_room(int fd, const char *dir, int64_t bytes, struct error *error)
{
    struct statvfs system;
    struct rlimit limit;
    long long mib = bytes / MIB;
    if (fstatvfs(fd, &system) != 0)
        return fail(error, errno, "cannot tell the free space in %s: %s", dir, strerror(errno));
    long long free_mib = (long long)((uint64_t)system.f_bavail * system.f_frsize / MIB);
    if (free_mib < mib + SPARE_MIB)
        return fail(error, ENOSPC,
                    "%s has %lld MiB of free space, and needs %lld for the file (--size) and %d to spare",
                    dir, free_mib, mib, SPARE_MIB);
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < (uint64_t)bytes)
        return fail(error, EFBIG, "a file of %lld MiB is over the limit set by ulimit -f", mib);
    return 0;
}

static int open_unnamed(const char *dir)
{
    int fd = open(dir, O_TMPFILE | O_RDWR | O_EXCL | O_CLOEXEC, 0600);
    if (fd >= 0 || (errno != EOPNOTSUPP && errno != EISDIR))
        return fd;
    /* FAT, NFS and others have no O_TMPFILE. */
    char path[PATH_MAX];
    fd = mkostemp(text_format(path, sizeof path, "%s/.soaktop-XXXXXX", dir), O_CLOEXEC);
    if (fd >= 0)
        unlink(path);
    return fd;
}

int disk_file_open(const struct load_spec *spec, struct error *error)
{
    const char *dir = disk_file_dir(spec);
    int code = check_directory(dir, error);
    if (code)
        return code;
    int fd = open_unnamed(dir);
    if (fd < 0)
        return fail(error, errno, "cannot make a file in %s: %s", dir, strerror(errno));

    code = check_room(fd, dir, disk_file_bytes(spec), error);
    if (!code && fcntl(fd, F_SETFL, O_DIRECT) != 0)
        code =
            fail(error, EINVAL, "%s does not allow direct I/O (O_DIRECT), so it would test the cache", dir);
    if (code)
        close(fd);
    return code ? code : fd;
}
