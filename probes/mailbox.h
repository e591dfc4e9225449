/* Text commands to the Raspberry Pi firmware, as vcgencmd sends them. A capture answers from its files. */
#pragma once

#include "probes/sysroot.h"

struct mailbox;

/* Whether there is a device node, usable or not. */
bool mailbox_exists(struct sysroot *root);

/* Whether no node is open to any group but root's, so that joining one cannot help. */
bool mailbox_is_root_only(const struct mailbox *mailbox);

/* Never NULL: the node is opened when it is first needed. Each belongs to one thread at a time. */
struct mailbox *mailbox_open(struct sysroot *root);
void mailbox_close(struct mailbox *mailbox);

/* The reply, valid until the next call. Only ever pass a constant: some commands change the board.
 *
 * NULL on failure, with errno ENOENT (no node), EACCES, ETIMEDOUT, EPROTO (the reply is an error), or
 * whatever the driver said. After a call that failed in the driver, calls fail alike for a growing time
 * without being sent: each would hold the kernel's one mailbox lock, or add a line to its log.
 */
const char *mailbox_ask(struct mailbox *mailbox, const char *command);

/* The number after '=' in the reply, times 10^decimals; else why there is none, with errno set. */
value_t mailbox_number(struct mailbox *mailbox, const char *command, int decimals);
