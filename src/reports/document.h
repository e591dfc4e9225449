/* The blocks that a report is made of. Each format draws them its own way, and keeps their text as text. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"
#include "reports/run.h"
#include "reports/table.h"

struct document {
    const struct document_format *format;
    struct buffer *out;
    size_t width; /* of the terminal; 0 where lines are not to be wrapped */
};

enum heading_level { HEADING_REPORT = 1, HEADING_RUN, HEADING_PART };

struct document_format {
    void (*heading)(struct document *document, enum heading_level level, const char *text, bool simulated);
    void (*verdict)(struct document *document, const struct run *run);
    void (*paragraph)(struct document *document, const char *text);
    void (*pairs)(struct document *document, const struct table *table); /* names and values */
    void (*grid)(struct document *document, const struct table *table);  /* the first row holds headings */
    void (*findings)(struct document *document, const struct findings *findings);

    /* These may be NULL. */
    void (*open)(struct document *document, const char *title, bool simulated);
    void (*plot)(struct document *document, const struct run *runs, size_t count);
    void (*close)(struct document *document);

    enum { BOARD_LEFT_OUT, BOARD_IN_BRIEF, BOARD_IN_FULL } board;
    bool shows_events;
};

extern const struct document_format document_text, document_markdown, document_html;

/* The report of one run, or the comparison of several. */
void document_write(struct document *document, const struct run *runs, size_t count);

/* The same, to a stream. Text is wrapped if that is a terminal. */
void document_print(FILE *out, const struct document_format *format, const struct run *runs, size_t count);
