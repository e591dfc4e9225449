/* The thread that plays a tape into the dashboard's queue, as the user's keys direct. */
#pragma once

#include "model/control.h"
#include "model/queue.h"
#include "replay/tape.h"

struct player;

/* Borrows the tape and the queue, which should be QUEUE_WAITS. It stays at the tape's end until CONTROL_QUIT,
 * which closes the queue. A `speed` of NAN is real time for a file, and no delay for a pipe.
 */
struct player *player_start(struct tape *tape, struct queue *queue, double speed,
                            int64_t last_ms /* or TIME_UNKNOWN */);

struct controls player_controls(struct player *player);

/* Quits, if that has not happened, and frees the player. Returns 0, or what stopped the reading. */
int player_finish(struct player *player, struct error *error);
