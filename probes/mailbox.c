#include "probes/mailbox.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/text.h"

#define MAILBOX_PROPERTY _IOWR(100, 0, char *)

enum {
    TAG_TEXT_COMMAND = 0x30080,
    /* Bytes for the status and the text. All firmware takes the first; a longer reply fails the call. */
    USUAL_SPACE = 1024,
    LARGE_SPACE = 4096,
    FIRST_PAUSE_MS = 500,
    LONGEST_PAUSE_MS = 60000,
};

/* A property message with one tag. The zero word that ends it follows the space in use. */
struct message {
    uint32_t size, code, tag, space, length, status;
    char text[LARGE_SPACE + 4];
};

struct mailbox {
    struct sysroot *root;
    int fd;
    uint32_t space;
    int failure; /* the errno that holds until `retry_at_ms` */
    int64_t retry_at_ms, pause_ms;
    struct message message;
};

/* The first is open to the video group on current systems, the second on older ones. */
static const char *const nodes[] = {"/dev/vcio_gencmd", "/dev/vcio"};

bool mailbox_exists(struct sysroot *root)
{
    return sysroot_exists(root, "%s", nodes[0]) || sysroot_exists(root, "%s", nodes[1]);
}

bool mailbox_is_root_only(const struct mailbox *mailbox)
{
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        char path[PATH_MAX];
        struct stat node;
        if (sysroot_locate(mailbox->root, path, sizeof path, "%s", nodes[i]) && stat(path, &node) == 0 &&
            (node.st_mode & S_IRGRP) && (node.st_gid != 0 || !sysroot_is_host(mailbox->root)))
            return false;
    }
    return !sysroot_is_frozen(mailbox->root); /* a capture keeps no modes */
}

struct mailbox *mailbox_open(struct sysroot *root)
{
    struct mailbox *mailbox = must_alloc(1, sizeof *mailbox);
    mailbox->root = root;
    mailbox->fd = -1;
    mailbox->space = USUAL_SPACE;
    return mailbox;
}

void mailbox_close(struct mailbox *mailbox)
{
    if (mailbox && mailbox->fd >= 0)
        close(mailbox->fd);
    free(mailbox);
}

static int open_node(struct mailbox *mailbox)
{
    int code = -ENOENT;
    for (size_t i = 0; i < COUNT_OF(nodes) && mailbox->fd < 0; i++) {
        char path[PATH_MAX];
        if (!sysroot_locate(mailbox->root, path, sizeof path, "%s", nodes[i]))
            continue;
        mailbox->fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
        if (mailbox->fd < 0 && code != -EACCES)
            code = errno == EPERM ? -EACCES : -errno;
    }
    return mailbox->fd < 0 ? code : 0;
}

static int exchange(struct mailbox *mailbox, const char *command, uint32_t space)
{
    struct message *message = &mailbox->message;
    uint32_t size = space + 7 * sizeof(uint32_t);
    memset(message, 0, size);
    message->size = size;
    message->tag = TAG_TEXT_COMMAND;
    message->space = space;
    size_t room = space - sizeof message->status;
    text_copy(message->text, room, command);
    if (ioctl(mailbox->fd, MAILBOX_PROPERTY, message) < 0)
        return errno == EPERM ? -EACCES : -errno;

    message->text[room] = '\0';
    mailbox->space = space;
    /* Firmware that does not know the tag leaves the command where the reply should be. */
    if (message->status || text_is(message->text, command))
        text_copy(message->text, room, "error=1");
    return 0;
}

static int ask_firmware(struct mailbox *mailbox, const char *command)
{
    if (mailbox->failure && clock_monotonic_ms() < mailbox->retry_at_ms)
        return -mailbox->failure;
    int code = open_node(mailbox);
    if (!code)
        code = exchange(mailbox, command, mailbox->space);
    if (code == -EINVAL && mailbox->space < LARGE_SPACE)
        code = exchange(mailbox, command, LARGE_SPACE);

    mailbox->pause_ms = mailbox->failure && mailbox->fd >= 0 ? 2 * mailbox->pause_ms : FIRST_PAUSE_MS;
    if (mailbox->pause_ms > LONGEST_PAUSE_MS)
        mailbox->pause_ms = LONGEST_PAUSE_MS;
    mailbox->retry_at_ms = code ? clock_monotonic_ms() + mailbox->pause_ms : 0;
    mailbox->failure = -code;
    return code;
}

static int ask_capture(struct mailbox *mailbox, const char *command)
{
    ssize_t length = sysroot_read(mailbox->root, mailbox->message.text, sizeof mailbox->message.text,
                                  CAPTURE_FIRMWARE "/%s", command);
    if (length == -ENOENT && mailbox_exists(mailbox->root))
        return -ETIMEDOUT;
    return length < 0 ? (int)length : 0;
}

const char *mailbox_ask(struct mailbox *mailbox, const char *command)
{
    const char *reply = mailbox->message.text;
    int code =
        sysroot_is_frozen(mailbox->root) ? ask_capture(mailbox, command) : ask_firmware(mailbox, command);
    if (code != -ENOENT && code != -ETIMEDOUT)
        sysroot_show(mailbox->root,
                     !code             ? reply
                     : code == -EACCES ? CAPTURE_DENIED
                                       : "error=1",
                     CAPTURE_FIRMWARE "/%s", command);
    if (!code && text_starts(reply, "error="))
        code = -EPROTO;
    errno = -code;
    return code ? NULL : reply;
}

value_t mailbox_number(struct mailbox *mailbox, const char *command, int decimals)
{
    const char *reply = mailbox_ask(mailbox, command);
    if (!reply)
        return errno == EACCES ? VALUE_DENIED : errno == ETIMEDOUT ? VALUE_STALE : VALUE_ABSENT;
    const char *equals = strchr(reply, '=');
    char *end = NULL;
    double number = equals ? strtod(equals + 1, &end) : 0; /* which reads "0x50005" too */
    errno = EPROTO;
    return equals && end != equals + 1 ? value_from_number(number, decimals) : VALUE_ABSENT;
}
