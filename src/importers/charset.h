/* Text as editors, spreadsheets and terminals save it, made into plain UTF-8. */
#pragma once

#include "base/buffer.h"

enum charset { CHARSET_BYTES, CHARSET_UTF16_LITTLE, CHARSET_UTF16_BIG };
enum { CHARSET_EVIDENCE = 4 };

/* Judges by the first CHARSET_EVIDENCE bytes, and gives the length of the BOM among them. */
enum charset charset_detect(const char *start, size_t length, size_t *bom_length);

/* Moves the whole characters of `wide` to the end of `out`. */
void charset_narrow(enum charset charset, struct buffer *wide, struct buffer *out);

/* Sets `out` to the line without colour codes or a BOM, taking bytes that are not UTF-8 as Latin-1. */
char *charset_plain_line(struct buffer *out, const char *line);
