/* The only way that probes reach the kernel's files. Paths are absolute, as on the board, in printf style.
 *
 * Under a sysroot every path, and every link on the way, is resolved inside it. Only regular files are
 * read. Safe from any thread.
 */
#pragma once

#include <sys/types.h>

#include "model/value.h"

enum { KERNEL_PATH_SIZE = 512 };

struct sysroot;

/* `dir` NULL is this machine. Returns NULL on failure. */
struct sysroot *sysroot_open(const char *dir, struct error *error);
void sysroot_close(struct sysroot *root);
bool sysroot_is_host(const struct sysroot *root);

/* Also while a capture of it is made, when it does not count as the host. */
bool sysroot_is_this_machine(const struct sysroot *root);

/* What a capture holds besides the kernel's files: a note about itself, and a file for each firmware reply.
 */
#define CAPTURE_FOLDER "/soaktop"
#define CAPTURE_NOTE CAPTURE_FOLDER "/capture"
#define CAPTURE_FIRMWARE CAPTURE_FOLDER "/firmware"

/* In a capture, the whole content of a file that could not be read for want of permission. */
#define CAPTURE_DENIED "soaktop: permission denied\n"

/* Whether `soaktop capture` wrote it. */
bool sysroot_is_frozen(const struct sysroot *root);

/* Reads up to size - 1 bytes and adds a NUL. Returns the length or -errno. */
ssize_t sysroot_read(struct sysroot *root, void *out, size_t size, const char *path, ...) PRINTF_LIKE(4, 5);

/* The same, trimmed. On failure `out` is empty and the result false; so it is for an empty file. */
bool sysroot_text(struct sysroot *root, char *out, size_t size, const char *path, ...) PRINTF_LIKE(4, 5);

/* A decimal number, or hex after "0x"; else VALUE_ABSENT, VALUE_DENIED or VALUE_STALE. */
value_t sysroot_number(struct sysroot *root, const char *path, ...) PRINTF_LIKE(2, 3);

bool sysroot_exists(struct sysroot *root, const char *path, ...) PRINTF_LIKE(2, 3);

/* The path with its links followed, again as on the board. */
bool sysroot_resolve(struct sysroot *root, char out[KERNEL_PATH_SIZE], const char *path, ...)
    PRINTF_LIKE(3, 4);

/* The same as this process must spell it, for a library that opens files itself. Not seen by a capture. */
bool sysroot_locate(struct sysroot *root, char *out, size_t size, const char *path, ...) PRINTF_LIKE(4, 5);

/* A descriptor to read from, which does not block; or -errno. It may be a device's only on this machine. A
 * capture sees nothing of what is read. */
int sysroot_open_stream(struct sysroot *root, const char *path, ...) PRINTF_LIKE(2, 3);

struct names {
    char **items; /* in natural order: hwmon2 before hwmon10 */
    size_t count;
};

/* The entries of a directory that start with `prefix`; none if it cannot be read. Free with names_free(). */
struct names sysroot_list(struct sysroot *root, const char *prefix, const char *path, ...) PRINTF_LIKE(3, 4);
void names_free(struct names *names);

/* A file that is read at every tick: it stays open, and is opened again after it has failed or vanished. */
struct kernel_file;

/* Never NULL, even if the file is missing now. Each belongs to one thread at a time. */
struct kernel_file *kernel_file_open(struct sysroot *root, const char *path, ...) PRINTF_LIKE(2, 3);
void kernel_file_close(struct kernel_file *file);

/* The whole text, valid until the next call on the file; NULL with errno on failure. */
const char *kernel_file_text(struct kernel_file *file);
value_t kernel_file_number(struct kernel_file *file);

enum sight_kind { SIGHT_DIRECTORY, SIGHT_LINK, SIGHT_FILE, SIGHT_CONTENT };

/* Something that a probe came across. No link is left in `path`; `data` is a link's target, or content. */
struct sight {
    enum sight_kind kind;
    const char *path, *data;
    size_t length;
};

/* Reports all that is looked at from now on, on the thread that looks. Call it before the probes start.
 * The root stops counting as the host, so that probes read files instead of asking libraries. */
void sysroot_observe(struct sysroot *root, void (*saw)(void *context, const struct sight *sight),
                     void *context);

bool sysroot_is_observed(const struct sysroot *root);

/* The same root without its observer, for files that a capture must not copy. The caller closes it. */
struct sysroot *sysroot_open_unseen(const struct sysroot *root);

/* Shows the observer, if there is one, a reading that came from no file. */
void sysroot_show(struct sysroot *root, const char *text, const char *path, ...) PRINTF_LIKE(3, 4);
