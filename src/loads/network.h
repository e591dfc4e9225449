/* The network benchmark: the system's iperf3, against the user's own server. See struct load_type for the
 * hooks. The server's name and the board's address stay out of the records. */
#pragma once

#include "loads/kinds.h"

/* Whether `server` is HOST, HOST:PORT or [HOST]:PORT. */
int network_check_server(const char *server, struct error *error);

int network_check(const struct load_spec *spec, struct error *error);
int network_run(struct worker *worker, struct error *error);
void network_score(struct stream *stream, const struct result *result, const char *interface);
