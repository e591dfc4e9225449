/* Which lines of a Raspberry Pi's header chip may be taken. A line that looks unused may well not be free. */
#pragma once

#include "probes/sysroot.h"

/* Refuses lines off the header, the HAT EEPROM's, and those of a header UART that is enabled. */
int pi_header_check(struct sysroot *root, unsigned offset, struct error *error);

/* NULL, or what taking the line may break. */
const char *pi_header_warning(unsigned offset);
