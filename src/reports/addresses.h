/* Keeps hardware addresses out of what is meant to be published. */
#pragma once

/* Overwrites, in place, each MAC address: with colons, or inside the name of an interface such as
 * enx001122334455. Different ones stay different, by a last letter. */
void addresses_mask(char *text);
