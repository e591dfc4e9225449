/* The process that ends every load when we end, stop or hang. It never waits for a disk, a worker or us. */
#pragma once

/* Its name holds no "soaktop", so that `pkill soaktop` leaves it to clean up. */
#define GUARDIAN_NAME "load-guardian"

/* The guardian's whole life, on CHANNEL_FD. Returns an exit status. */
int guardian_run(void);
