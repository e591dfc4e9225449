#include "loads/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/text.h"

/* A job travels as its structure, then its directory, server, shell line and arguments, each ending in a NUL.
 */
enum { MAX_JOB_BYTES = sizeof(struct job) + MAX_COMMAND_BYTES };

union passed_fds {
    struct cmsghdr header;
    char room[CMSG_SPACE(3 * sizeof(int))];
};

static void pack_word(struct buffer *packed, const char *word)
{
    buffer_add(packed, word ? word : "", word ? strlen(word) + 1 : 1);
}

static void pack_job(struct buffer *packed, const struct job *job)
{
    buffer_add(packed, job, sizeof *job);
    pack_word(packed, job->spec.dir);
    pack_word(packed, job->spec.server);
    pack_word(packed, job->spec.shell);
    for (char *const *word = job->spec.argv; word && *word; word++)
        pack_word(packed, *word);
}

static void attach_fds(struct msghdr *message, union passed_fds *passed, const struct job *job)
{
    int fds[] = {job->spec.output_fd, job->error_fd, job->input_fd};
    size_t bytes = job->input_fd < 0 ? sizeof fds - sizeof *fds : sizeof fds;
    passed->header =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(bytes), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&passed->header), fds, bytes);
    message->msg_control = passed;
    message->msg_controllen = CMSG_SPACE(bytes);
}

int order_send(int fd, struct order order, const struct job *job)
{
    struct buffer packed = {0};
    if (job)
        pack_job(&packed, job);
    struct iovec parts[] = {{&order, sizeof order}, {packed.data, packed.length}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = job ? 2 : 1};
    union passed_fds passed = {.room = {0}};
    if (job && job->spec.kind == LOAD_COMMAND)
        attach_fds(&message, &passed, job);

    int code = 0;
    if (packed.length > MAX_JOB_BYTES)
        code = -E2BIG;
    else if (sendmsg(fd, &message, MSG_DONTWAIT | MSG_NOSIGNAL) < 0)
        code = -errno;
    buffer_free(&packed);
    return code;
}

/* The job's strings stay where they are, behind it in the same allocation. */
static void unpack_job(struct job *job, size_t length, const struct msghdr *message)
{
    char *word = (char *)(job + 1), *end = (char *)job + length;
    job->spec.name = NULL;
    job->spec.dir = *word ? word : NULL;
    word += strlen(word) + 1;
    job->spec.server = word;
    word += strlen(word) + 1;
    job->spec.shell = word;
    word += strlen(word) + 1;

    char **argv = must_alloc((size_t)(end - word) + 1, sizeof *argv);
    for (size_t i = 0; word < end; word += strlen(word) + 1)
        argv[i++] = word;
    job->spec.argv = argv;

    int fds[] = {-1, -1, -1};
    const struct cmsghdr *header = CMSG_FIRSTHDR(message);
    if (header && header->cmsg_len <= CMSG_LEN(sizeof fds))
        memcpy(fds, CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
    job->spec.output_fd = fds[0];
    job->error_fd = fds[1];
    job->input_fd = fds[2];
}

int order_receive(int fd, struct order *order, struct job **job)
{
    *job = NULL;
    if (recv(fd, order, sizeof *order, MSG_PEEK) != sizeof *order)
        return -EPIPE;
    if (order->type != ORDER_START)
        return recv(fd, order, sizeof *order, 0) > 0 ? 0 : -EPIPE;

    struct job *received = must_alloc(1, MAX_JOB_BYTES);
    struct iovec parts[] = {{order, sizeof *order}, {received, MAX_JOB_BYTES}};
    union passed_fds passed;
    struct msghdr message = {
        .msg_iov = parts, .msg_iovlen = 2, .msg_control = &passed, .msg_controllen = sizeof passed};
    ssize_t length = recvmsg(fd, &message, MSG_CMSG_CLOEXEC);
    if (length <= (ssize_t)(sizeof *order + sizeof *received)) {
        free(received);
        return -EPIPE;
    }
    unpack_job(received, (size_t)length - sizeof *order, &message);
    *job = received;
    return 0;
}

void job_free(struct job *job)
{
    const int fds[] = {job->spec.output_fd, job->error_fd, job->input_fd};
    for (size_t i = 0; i < COUNT_OF(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    free((void *)job->spec.argv);
    free(job);
}

int report_receive(int fd, struct report *report)
{
    ssize_t length;
    /* A guardian that left orders unread causes one ECONNRESET, ahead of its last reports. */
    do
        length = recv(fd, report, sizeof *report, MSG_DONTWAIT);
    while (length < 0 && (errno == ECONNRESET || errno == EINTR));
    if (length == sizeof *report)
        return 0;
    return length < 0 && errno == EAGAIN ? -EAGAIN : -EPIPE;
}

void report_send(const struct report *report)
{
    int flags = MSG_NOSIGNAL | (report->type == REPORT_READING ? MSG_DONTWAIT : 0);
    while (send(CHANNEL_FD, report, sizeof *report, flags) < 0 && errno == EINTR)
        continue;
}

void report_text(uint32_t load, enum report_type type, const char *format, ...)
{
    struct report report = {.type = type, .load = load};
    FORMAT_ARGUMENTS(report.text, sizeof report.text, format);
    report_send(&report);
}
