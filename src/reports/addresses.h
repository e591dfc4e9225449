/* Keeps hardware addresses and serial numbers out of what is meant to be published. */
#pragma once

/* Overwrites, in place, each MAC address: with colons, or inside the name of an interface such as
 * enx001122334455. Likewise the UUID or serial number of a volume, in the name of its mount point.
 * Different ones stay different, by a last letter. */
void addresses_mask(char *text);
