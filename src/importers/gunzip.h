/* Unpacks gzip as it arrives, and keeps all that is sound in a file that a power cut has ended. */
#pragma once

#include <zlib.h>

#include "base/common.h"

struct gunzip {
    z_stream zip;
    const unsigned char *input; /* borrowed, and not yet given to zlib */
    size_t input_length;
    int64_t nuls_due;  /* that come before `input` */
    int64_t nuls_held; /* that come after it, and may prove to be the end of the file */
    int64_t packed, unpacked;
    bool output_pending; /* zlib filled the last buffer, and may hold more */
    bool between_members, ended, cut_short;
};

bool gunzip_recognises(const unsigned char *start, size_t length);

void gunzip_open(struct gunzip *gunzip);
void gunzip_close(struct gunzip *gunzip);

bool gunzip_wants_input(const struct gunzip *gunzip);

/* The bytes must last until it wants more. A length of 0 ends the file. */
void gunzip_give(struct gunzip *gunzip, const unsigned char *bytes, size_t length);

/* Returns how many bytes it made, which may be 0, or -errno with the cause alone. */
int gunzip_take(struct gunzip *gunzip, char *out, size_t size, struct error *error);
