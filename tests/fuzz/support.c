#include "support.h"

#include <ctype.h>
#include <fcntl.h>
#include <ftw.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"

enum { MAX_OPEN_FOLDERS = 16, PATH_SIZE = 512 };

void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "not so: %s\n", what);
        abort();
    }
}

void require_plain_text(const struct buffer *text)
{
    require(!text->length || strlen(text->data) == text->length, "an output holds no NUL");
    for (size_t at = 0, length; at < text->length; at += length) {
        uint32_t code;
        length = text_decode(text->data + at, &code);
        require(length && (code >= ' ' || code == '\n'), "an output is UTF-8 with no control characters");
    }
}

_Atomic int64_t clock_ahead_ms;

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are those of the linker's --wrap */
int64_t __real_clock_monotonic_ms(void);
int64_t __wrap_clock_monotonic_ms(void);

int64_t __wrap_clock_monotonic_ms(void)
{
    return __real_clock_monotonic_ms() + clock_ahead_ms;
}
/* NOLINTEND(bugprone-reserved-identifier) */

FILE *printed_begin(struct printed *printed)
{
    return printed->out = open_memstream(&printed->text.data, &printed->text.length);
}

void printed_is_plain_text(struct printed *printed)
{
    fclose(printed->out);
    require_plain_text(&printed->text);
    free(printed->text.data);
}

void printed_is_json(struct printed *printed)
{
    fclose(printed->out);
    json_t *json = json_loadb(printed->text.data, printed->text.length, JSON_DECODE_INT_AS_REAL, NULL);
    require(json, "--json is JSON");
    json_decref(json);
    free(printed->text.data);
}

static char scratch[] = "/dev/shm/soaktop-fuzz-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type;
    return place->level ? remove(path) : 0;
}

static void empty_scratch(void)
{
    nftw(scratch, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

static void remove_scratch(void)
{
    empty_scratch();
    rmdir(scratch);
}

const char *scratch_folder(void)
{
    static bool made;
    if (!made) {
        require(mkdtemp(scratch), "there is a scratch folder");
        setenv("HOME", scratch, 1);
        setenv("XDG_CONFIG_HOME", scratch, 1);
        atexit(remove_scratch);
        made = true;
    }
    empty_scratch();
    return scratch;
}

/* Makes the folders on the way, through no link. `*path` is left at the last name, and `up` leads to the top.
 */
static int open_parent(char **path, struct buffer *up)
{
    int folder = open(scratch, O_DIRECTORY);
    for (char *slash; folder >= 0 && (slash = strchr(*path, '/')); *path = slash + 1) {
        *slash = '\0';
        if (!**path || text_is(*path, "."))
            continue;
        mkdirat(folder, *path, 0700);
        int inner = openat(folder, *path, O_DIRECTORY | O_NOFOLLOW);
        close(folder);
        folder = inner;
        buffer_text(up, "../");
    }
    return folder;
}

static struct buffer unescaped(const char *at, const char *end)
{
    struct buffer bytes = {0};
    buffer_text(&bytes, "");
    while (at < end) {
        if (end - at >= 4 && at[0] == '\\' && at[1] == 'x' && isxdigit((unsigned char)at[2])) {
            buffer_add(&bytes, &(char){(char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16)}, 1);
            at += 4;
        } else if (end - at >= 2 && at[0] == '\\' && at[1] == '\n') {
            at += 2;
        } else {
            buffer_add(&bytes, at++, 1);
        }
    }
    return bytes;
}

static void make_entry(char *path, const char *content, const char *end)
{
    struct buffer target = {0};
    buffer_text(&target, "./");
    int folder = strstr(path, "..") ? -1 : open_parent(&path, &target);
    if (end - content > 4 && memcmp(content, "-> ", 3) == 0) {
        size_t top = target.length;
        buffer_add(&target, content + 3, (size_t)(end - content) - 4);
        if (!strstr(target.data + top, ".."))
            (void)!symlinkat(target.data, folder, path);
    } else {
        int fd = openat(folder, path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, 0600);
        if (fd >= 0) {
            struct buffer bytes = unescaped(content, end);
            require(write(fd, bytes.data, bytes.length) == (ssize_t)bytes.length, "the input can be stored");
            buffer_free(&bytes);
            close(fd);
        }
    }
    if (folder >= 0)
        close(folder);
    buffer_free(&target);
}

bool unpack_files(struct archive *archive)
{
    while (archive->next < archive->end) {
        const char *name = archive->next + 1, *name_end = name;
        const char *mark = memmem(archive->next, (size_t)(archive->end - archive->next), "\n@", 2);
        const char *end = archive->next = mark ? mark + 1 : archive->end;
        while (name_end < end && *name_end != ' ' && *name_end != '\n')
            name_end++;
        if (name_end == name)
            break;
        struct buffer own = unescaped(name, name_end);
        bool is_folder = text_ends(own.data, "/");
        char path[PATH_SIZE];
        if (is_folder)
            text_copy(archive->folder, sizeof archive->folder, own.data);
        text_format(path, sizeof path, "%s%s", archive->folder, is_folder ? "" : own.data);
        buffer_free(&own);
        make_entry(path, name_end + (name_end < end), end);
    }
    return archive->next < archive->end;
}

struct buffer scratch_file(const char *name)
{
    enum { STEP = 4096 };
    char path[PATH_SIZE];
    struct buffer bytes = {0};
    int fd = open(text_format(path, sizeof path, "%s/%s", scratch, name), O_RDONLY);
    for (ssize_t count; (count = read(fd, buffer_reserve(&bytes, STEP), STEP)) > 0;)
        bytes.length += (size_t)count;
    bytes.data[bytes.length] = '\0';
    if (fd >= 0)
        close(fd);
    return bytes;
}
