/* A line made of pieces, of which the least important are left out until it fits. */
#pragma once

#include "ui/pen.h"

enum joint {
    JOINT_SPACE,
    JOINT_GAP,   /* two spaces */
    JOINT_BAR,   /* a separator between spaces */
    JOINT_RIGHT, /* a gap; it and what follows go to the right end */
};

enum { MAX_PIECES = 48, PIECE_TEXT = 96 };

struct piece {
    char text[PIECE_TEXT];
    const char *key; /* written before the text, or NULL */
    enum style style;
    enum joint joint;
    int rank;     /* the highest goes first, and of equals the last; 0 never does */
    int x, width; /* where it was written; no width if it was left out */
};

/* Only `count` needs to be set to start one. */
struct pieces {
    struct piece items[MAX_PIECES];
    int count;
};

/* Empty text adds nothing. */
void pieces_add(struct pieces *pieces, int rank, enum joint joint, enum style style, const char *text);
void pieces_add_key(struct pieces *pieces, int rank, const char *key, const char *text, bool active);
void pieces_write(struct pieces *pieces, struct pen *pen);
