/* The launcher's hold on its guardian, which exists only while there are loads. */
#pragma once

#include <sys/types.h>

#include "loads/protocol.h"

struct guardian_link {
    int fd; /* -1 with no guardian */
    pid_t pid;
    pid_t *dismissed; /* earlier guardians, not yet reaped */
    size_t dismissed_count;
};

/* Starts the guardian, unless there is one. */
int guardian_link_open(struct guardian_link *link);

/* If the guardian cannot be told, this hangs up on it, which ends every load. */
void guardian_link_order(struct guardian_link *link, struct order order);

/* Hangs up: the guardian ends what is left, and then itself. */
void guardian_link_dismiss(struct guardian_link *link);

/* Never waits, and costs nothing once dismissed guardians are gone. */
void guardian_link_reap(struct guardian_link *link);

/* Dismisses the guardian, and gives it a moment to finish. */
void guardian_link_close(struct guardian_link *link);
