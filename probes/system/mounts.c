#include "probes/system/mounts.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

struct line {
    struct mount mount;
    const char *type, *source;
};

static bool is_in_list(const char *list, const char *word, char separator)
{
    size_t length = strlen(word);
    for (const char *at = list; length && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == separator) && (!at[length] || at[length] == separator))
            return true;
    return false;
}

/* The kernel writes a space as \040. */
static char *unescape(char *text)
{
    char *out = text;
    for (const char *in = text; *in; in++) {
        bool escape = in[0] == '\\' && in[1] >= '0' && in[1] <= '3' && strspn(in + 2, "01234567") >= 2;
        *out++ = (char)(escape ? (in[1] - '0') << 6 | (in[2] - '0') << 3 | (in[3] - '0') : *in);
        in += escape ? 3 : 0;
    }
    *out = '\0';
    return text;
}

static bool parse_line(char *text, struct line *line)
{
    enum { DEVICE = 2, POINT = 4, OPTIONS, FIELDS };
    char *fields[FIELDS], *rest = strstr(text, " - ");
    if (!rest)
        return false;
    *rest = '\0';
    rest += strlen(" - ");
    for (size_t i = 0; i < FIELDS; i++)
        fields[i] = strsep(&text, " ");
    line->type = strsep(&rest, " ");
    line->source = strsep(&rest, " ");
    if (!fields[OPTIONS] || !rest)
        return false;
    line->mount = (struct mount){unescape(fields[POINT]), fields[DEVICE],
                                 is_in_list(fields[OPTIONS], "ro", ','), is_in_list(rest, "ro", ','),
                                 is_in_list(rest, "emergency_ro", ',') || is_in_list(rest, "shutdown", ',')};
    return line->mount.point[0] == '/';
}

static bool is_local(const struct line *line)
{
    if (text_starts(line->type, "fuse") ||
        is_in_list("squashfs erofs iso9660 udf gfs2 ocfs2", line->type, ' '))
        return false;
    return text_starts(line->source, "/dev/") || is_in_list("zfs ubifs jffs2", line->type, ' ') ||
           (text_is(line->mount.point, "/") && is_in_list("overlay tmpfs", line->type, ' '));
}

static bool may_hang(const struct line *line)
{
    return text_starts(line->type, "fuse") || text_starts(line->type, "nfs") ||
           is_in_list("cifs smb3 9p ceph afs coda virtiofs vboxsf lustre gfs2 ocfs2", line->type, ' ');
}

static bool lies_within(const char *point, const char *folder)
{
    return text_starts(point, folder) &&
           (!point[strlen(folder)] || point[strlen(folder)] == '/' || !folder[1]);
}

static size_t drop_within(struct mount *mounts, size_t count, const char *folder)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (!lies_within(mounts[i].point, folder))
            mounts[kept++] = mounts[i];
    return kept;
}

size_t mounts_parse(char *mountinfo, struct mount *out, size_t most, bool *too_many)
{
    const char **remote = NULL;
    size_t count = 0, remote_count = 0;
    *too_many = false;
    for (char *text; (text = strsep(&mountinfo, "\n"));) {
        struct line line;
        if (!parse_line(text, &line))
            continue;
        if (may_hang(&line)) {
            remote = must_resize(remote, remote_count + 1, sizeof *remote);
            remote[remote_count++] = line.mount.point;
        }
        if (!is_local(&line))
            continue;
        size_t at = 0;
        while (at < count && !text_is(out[at].device, line.mount.device) &&
               !text_is(out[at].point, line.mount.point))
            at++;
        if (at == most)
            *too_many = true;
        else if (at == count)
            out[count++] = line.mount;
        else if (strlen(line.mount.point) < strlen(out[at].point) || text_is(line.mount.point, out[at].point))
            out[at] = line.mount;
    }
    /* The way to a local one can lead through a network mount. */
    for (size_t i = 0; i < remote_count; i++)
        count = drop_within(out, count, remote[i]);
    free(remote);
    return count;
}
