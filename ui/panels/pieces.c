#include "ui/panels/pieces.h"

#include "base/text.h"

enum { LEFT_OUT = -1, SHORTEST_CUT = 16 };

void pieces_add(struct pieces *pieces, int rank, enum joint joint, enum style style, const char *text)
{
    if (!text || !text[0] || pieces->count == MAX_PIECES)
        return;
    struct piece *piece = &pieces->items[pieces->count++];
    text_copy(piece->text, sizeof piece->text, text);
    piece->key = NULL;
    piece->style = style;
    piece->joint = joint;
    piece->rank = rank;
}

void pieces_add_key(struct pieces *pieces, int rank, const char *key, const char *text, bool active)
{
    int at = pieces->count;
    pieces_add(pieces, rank, JOINT_GAP, active ? STYLE_SELECTED : STYLE_LABEL, text);
    if (pieces->count > at)
        pieces->items[at].key = key;
}

static int joint_width(enum joint joint)
{
    return joint == JOINT_SPACE ? 1 : joint == JOINT_BAR ? 3 : 2;
}

static int total_width(const struct pieces *pieces)
{
    int total = 0;
    for (int i = 0; i < pieces->count; i++)
        if (pieces->items[i].rank != LEFT_OUT)
            total += pieces->items[i].width + (total ? joint_width(pieces->items[i].joint) : 0);
    return total;
}

/* A long name is cut rather than left out, while enough of it remains. False if nothing can give way. */
static bool give_way(struct pieces *pieces, int excess)
{
    struct piece *least = NULL;
    for (int i = 0; i < pieces->count; i++)
        if (pieces->items[i].rank > 0 && (!least || pieces->items[i].rank >= least->rank))
            least = &pieces->items[i];
    if (least && !least->key && least->width - excess >= SHORTEST_CUT)
        least->width -= excess;
    else if (least)
        least->rank = LEFT_OUT;
    return least;
}

void pieces_write(struct pieces *pieces, struct pen *pen)
{
    for (int i = 0; i < pieces->count; i++) {
        struct piece *piece = &pieces->items[i];
        piece->width = pen_measure(pen, piece->text) + (piece->key ? pen_measure(pen, piece->key) + 1 : 0);
    }
    int spare;
    while ((spare = pen_room(pen) - total_width(pieces)) < 0 && give_way(pieces, -spare))
        continue;

    bool first = true;
    for (int i = 0; i < pieces->count; i++) {
        struct piece *piece = &pieces->items[i];
        if (piece->joint == JOINT_RIGHT && spare > 0) {
            pen->x += spare;
            spare = 0;
        }
        if (piece->rank == LEFT_OUT) {
            piece->width = 0;
            continue;
        }
        if (!first && piece->joint == JOINT_BAR)
            pen_put(pen, pen->x + 1, pen->y, pen->glyphs->separator, STYLE_BORDER);
        pen->x += first ? 0 : joint_width(piece->joint);
        first = false;
        piece->x = pen->x;
        int end = pen->x + piece->width;
        if (piece->key) {
            bool active = piece->style == STYLE_SELECTED;
            pen_text(pen, active ? STYLE_SELECTED : STYLE_KEY, piece->key);
            pen_glyph(pen, active ? STYLE_SELECTED : STYLE_TEXT, ' ');
        }
        pen_left(pen, piece->style, end - pen->x, piece->text);
        pen->x = end;
    }
}
