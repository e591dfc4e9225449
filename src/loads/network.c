#include "loads/network.h"

#include <errno.h>
#include <ifaddrs.h>
#include <jansson.h>
#include <netdb.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "loads/process.h"
#include "loads/programs.h"

enum {
    USUAL_PORT = 5201,
    HOST_SIZE = 256,
    CONNECT_MS = 3000,
    HANG_S = 15, /* iperf3 waits for ever on a server that accepts and then says nothing */
    TIMED_OUT = 124,
    TRIES = 3,
    RETRY_US = 500000, /* a server takes a moment to listen again after a test */
};

/* A result's `phase` is its place here. */
static const struct direction {
    const char *key, *label, *flag;
} directions[] = {
    {"net_send_mbit_s", "Network, sending", ""},
    {"net_receive_mbit_s", "Network, receiving", " --reverse"},
};

struct server {
    char host[HOST_SIZE];
    long port;
};

/* A host gets to a shell, so it may hold only what names and addresses do. */
static bool parse_server(struct server *server, const char *text)
{
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:%_-";
    bool bracketed = *text == '[';
    const char *host = text + bracketed;
    bool bare_ipv6 = !bracketed && strchr(host, ':') != strrchr(host, ':');
    size_t length = strcspn(host, bracketed ? "]" : bare_ipv6 ? "" : ":");
    if (!length || length >= HOST_SIZE || strspn(host, allowed) < length || *host == '-' ||
        (bracketed && !host[length]))
        return false;
    text_format(server->host, HOST_SIZE, "%.*s", (int)length, host);
    const char *rest = host + length + bracketed;
    server->port = *rest == ':' ? strtol(rest + 1, NULL, 10) : USUAL_PORT;
    return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")] && server->port >= 1 &&
                      server->port <= UINT16_MAX);
}

int network_check_server(const char *server, struct error *error)
{
    struct server parsed;
    return parse_server(&parsed, server)
               ? 0
               : fail(error, EINVAL, "\"%.80s\" is not HOST, HOST:PORT or [IPv6 address]:PORT", server);
}

int network_check(const struct load_spec *spec, struct error *error)
{
    (void)spec;
    return program_find("iperf3") ? fail(error, ENOENT, "no iperf3: sudo apt install iperf3") : 0;
}

static json_t *member(json_t *object, const char *outer, const char *inner)
{
    return json_object_get(json_object_get(object, outer), inner);
}

/* Tells which interface has the address that the test came from. */
static void announce_interface(const struct worker *worker, json_t *result)
{
    json_t *connection = json_array_get(member(result, "start", "connected"), 0);
    const char *local = json_string_value(json_object_get(connection, "local_host"));
    struct ifaddrs *all;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *at = all; at; at = at->ifa_next) {
        char address[NI_MAXHOST];
        if (!at->ifa_addr || getnameinfo(at->ifa_addr, sizeof(struct sockaddr_in6), address, sizeof address,
                                         NULL, 0, NI_NUMERICHOST) != 0)
            continue;
        address[strcspn(address, "%")] = '\0';
        if (text_is(address, local))
            report_text(worker->load, REPORT_DEVICE, "%s", at->ifa_name);
    }
    freeifaddrs(all);
}

static int explain_failure(json_t *result, int status, struct error *error)
{
    const char *complaint = json_string_value(json_object_get(result, "error"));
    char ending[TEXT_SIZE];
    if (process_describe_exit(ending, sizeof ending, status) == TIMED_OUT)
        return fail(error, ETIMEDOUT, "iperf3: the server stopped answering");
    return complaint ? fail(error, EAGAIN, "iperf3: %s", complaint)
                     : fail(error, EIO, "iperf3 gave no figures (%s)", ending);
}

static int measure(const struct worker *worker, int phase, struct error *error)
{
    const struct load_spec *spec = &worker->job->spec;
    struct server server;
    if (!parse_server(&server, spec->server))
        return fail(error, EINVAL, "the server's name cannot be read");
    char command[HOST_SIZE + 200];
    long long seconds = spec->phase_ms > 1000 ? (spec->phase_ms + 999) / 1000 : 1; /* it takes no fractions */
    text_format(command, sizeof command,
                "exec timeout --foreground %lld iperf3 --json --client %s --port %ld --time %lld "
                "--connect-timeout %d%s",
                seconds + HANG_S, server.host, server.port, seconds, CONNECT_MS, directions[phase].flag);
    FILE *output = popen(command, "re");
    if (!output)
        return fail(error, errno, "cannot run iperf3: %s", strerror(errno));
    json_t *result = json_loadf(output, JSON_DISABLE_EOF_CHECK, NULL);
    while (fgetc(output) != EOF)
        ;
    int status = pclose(output), code = 0;

    /* What arrived, not what was handed to the socket. */
    double bits_per_s =
        json_number_value(member(json_object_get(result, "end"), "sum_received", "bits_per_second"));
    if (status == 0 && bits_per_s > 0 && !json_object_get(result, "error")) {
        announce_interface(worker, result);
        worker_send_result(worker, (struct result){phase, .block_bytes = 1, .blocks_per_s = bits_per_s / 8});
    } else {
        code = explain_failure(result, status, error);
    }
    json_decref(result);
    return code;
}

/* A server that is away or busy is no fault of the board's, so the load then gives up without failing. */
int network_run(struct worker *worker, struct error *error)
{
    worker_ready(worker);
    for (int phase = 0; phase < (int)COUNT_OF(directions); phase++) {
        report_text(worker->load, REPORT_NOTICE, "%s (%d of %zu)", directions[phase].label, phase + 1,
                    COUNT_OF(directions));
        int code = measure(worker, phase, error);
        for (int tries = 1; code == -EAGAIN && tries < TRIES; tries++) {
            usleep(RETRY_US);
            code = measure(worker, phase, error);
        }
        if (code) {
            report_text(worker->load, REPORT_SKIPPED, "%s", error->text);
            break;
        }
    }
    return 0;
}

void network_score(struct stream *stream, const struct result *result, const char *interface)
{
    const struct direction *direction = &directions[result->phase];
    char note[TEXT_SIZE] = "TCP";
    if (text_is(interface, "lo"))
        text_append(note, sizeof note, " on loopback, which no network carries");
    else if (*interface)
        text_append(note, sizeof note, " on %s", interface);
    score_say(stream,
              (struct score){direction->key, direction->label, "Mb/s", .note = note,
                             .ceiling = model_number(&stream->model, ROLE_NET_SPEED, interface)},
              result->blocks_per_s * 8 / 1e6);
}
