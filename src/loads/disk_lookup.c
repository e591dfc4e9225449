#include "loads/disk_lookup.h"

#include <dirent.h>
#include <libgen.h>
#include <limits.h>
#include <linux/magic.h>
#include <mntent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/vfs.h>

#include "base/host_file.h"
#include "base/text.h"
#include "loads/launcher.h"

enum { MAX_LAYERS = 8, FUSE_MAGIC = 0x65735546 /* older kernel headers lack it */ };

static void follow_path(struct backing_disks *disks, const char *path, int layer);

static bool has_disk(const struct backing_disks *disks, const char *name)
{
    for (size_t i = 0; i < disks->count; i++)
        if (text_is(disks->names[i], name))
            return true;
    return false;
}

static void add_disk(struct backing_disks *disks, const char *name)
{
    if (text_starts(name, "zram") || text_starts(name, "ram"))
        disks->in_ram = true;
    else if (disks->count < MAX_BACKING_DISKS && !has_disk(disks, name))
        text_copy(disks->names[disks->count++], DISK_NAME_SIZE, name);
}

static void follow_device(struct backing_disks *disks, const char *link, int layer)
{
    char folder[PATH_MAX], text[PATH_MAX];
    if (layer > MAX_LAYERS || !realpath(link, folder))
        return;
    if (host_file_read(text, sizeof text, "%s/partition", folder))
        *strrchr(folder, '/') = '\0';
    if (host_file_read(text, sizeof text, "%s/loop/backing_file", folder)) {
        follow_path(disks, text, layer + 1);
        disks->cached |= !host_file_read(text, sizeof text, "%s/loop/dio", folder) || !text_is(text, "1");
        return;
    }

    bool stacked = false;
    DIR *slaves = opendir(text_format(text, sizeof text, "%s/slaves", folder));
    for (const struct dirent *entry; slaves && (entry = readdir(slaves));) {
        if (entry->d_name[0] == '.')
            continue;
        stacked = true;
        follow_device(disks, text_format(text, sizeof text, "%s/slaves/%s", folder, entry->d_name),
                      layer + 1);
    }
    if (slaves)
        closedir(slaves);
    if (!stacked)
        add_disk(disks, file_name(folder));
}

static void follow_number(struct backing_disks *disks, dev_t device, int layer)
{
    char link[64];
    text_format(link, sizeof link, "/sys/dev/block/%u:%u", major(device), minor(device));
    follow_device(disks, link, layer);
}

static bool is_within(const char *path, const char *folder)
{
    size_t length = strlen(folder);
    return text_starts(path, folder) && (length == 1 || path[length] == '/' || !path[length]);
}

/* What the mount that holds a path writes to: an overlay's upper directory, or else its source. */
static bool find_mount_source(char source[PATH_MAX], const char *path)
{
    char real[PATH_MAX], line[4 * PATH_MAX];
    FILE *mounts = realpath(path, real) ? setmntent("/proc/self/mounts", "re") : NULL;
    if (!mounts)
        return false;
    size_t longest = 0;
    for (struct mntent mount; getmntent_r(mounts, &mount, line, sizeof line);) {
        if (!is_within(real, mount.mnt_dir) || strlen(mount.mnt_dir) < longest)
            continue;
        longest = strlen(mount.mnt_dir);
        const char *upper = hasmntopt(&mount, "upperdir");
        upper = upper ? upper + strlen("upperdir=") : NULL;
        if (upper)
            text_format(source, PATH_MAX, "%.*s", (int)strcspn(upper, ","), upper);
        else
            text_copy(source, PATH_MAX, text_starts(mount.mnt_fsname, "/dev/") ? mount.mnt_fsname : "");
    }
    endmntent(mounts);
    return longest > 0;
}

static void follow_path(struct backing_disks *disks, const char *path, int layer)
{
    struct stat status;
    struct statfs system;
    char source[PATH_MAX];
    if (layer > MAX_LAYERS || stat(path, &status) != 0 || statfs(path, &system) != 0)
        return;
    disks->cached |= (uint32_t)system.f_type == FUSE_MAGIC;
    if (S_ISBLK(status.st_mode))
        follow_number(disks, status.st_rdev, layer);
    else if ((uint32_t)system.f_type == TMPFS_MAGIC || (uint32_t)system.f_type == RAMFS_MAGIC)
        disks->in_ram = true;
    else if (major(status.st_dev) != 0) /* right even where the mount table says /dev/root */
        follow_number(disks, status.st_dev, layer);
    else if (find_mount_source(source, path)) /* btrfs and overlays make up their device numbers */
        follow_path(disks, source, layer + 1);
}

void disks_of_path(struct backing_disks *disks, const char *path)
{
    *disks = (struct backing_disks){0};
    follow_path(disks, path, 0);
}

void disks_of_device(struct backing_disks *disks, const char *folder)
{
    follow_device(disks, folder, 0);
}

bool launcher_shares_disk(const char *dir, const char *path)
{
    char copy[PATH_MAX];
    struct stat file, folder;
    if (stat(path, &file) != 0)
        path = dirname(text_copy(copy, sizeof copy, path));
    dir = dir ? dir : DEFAULT_DISK_DIR;
    if (stat(path, &file) != 0 || stat(dir, &folder) != 0)
        return false;
    if (file.st_dev == folder.st_dev)
        return true;

    struct backing_disks tested, other;
    disks_of_path(&tested, dir);
    disks_of_path(&other, path);
    for (size_t i = 0; i < other.count; i++)
        if (has_disk(&tested, other.names[i]))
            return true;
    return false;
}
