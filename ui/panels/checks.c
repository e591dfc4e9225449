/* The checks of a test, as they stand while it runs and as they ended. */
#include "base/text.h"
#include "ui/panels/panels.h"
#include "ui/panels/pieces.h"

/* Nothing has passed until the test is over, and some failures can still mend. */
static struct words standing_of(const struct watch *watch, const struct ruling *ruling)
{
    if (ruling->result == VERDICT_FAIL)
        return ruling->may_recover && !watch->test_over ? (struct words){"failing", TONE_WARNING}
                                                        : (struct words){"FAIL", TONE_BAD};
    if (ruling->result == VERDICT_PASS)
        return watch->test_over ? (struct words){"pass", TONE_GOOD} : (struct words){"ok", TONE_GOOD};
    if (ruling->result == VERDICT_SKIPPED)
        return (struct words){"skipped", TONE_PLAIN};
    return watch->test_over ? (struct words){"unknown", TONE_UNKNOWN} : (struct words){"?", TONE_UNKNOWN};
}

void header_checks(struct pen *pen, const struct watch *watch)
{
    const struct judgement *judgement = watch->judgement;
    struct pieces line;
    line.count = 0;
    pieces_add(&line, 4, JOINT_GAP, STYLE_LABEL, watch->test_over ? "Checks:" : "So far:");
    for (const struct ruling *ruling = judgement->rulings; ruling < judgement->rulings + judgement->count;
         ruling++) {
        struct words standing = standing_of(watch, ruling);
        char text[PIECE_TEXT];
        int rank = ruling->result == VERDICT_FAIL ? 0 : ruling->result == VERDICT_UNKNOWN ? 2 : 3;
        if (ruling->result != VERDICT_SKIPPED)
            pieces_add(&line, rank, JOINT_GAP, style_of_tone(standing.tone),
                       text_format(text, sizeof text, "%s %s", ruling->name, standing.text));
    }
    pieces_write(&line, pen);
}

void panel_checks(struct pen *pen, const struct panel_context *context)
{
    enum { STANDING_WIDTH = 7, NAME_WIDTH = 9 };
    const struct judgement *judgement = context->watch->judgement;
    for (size_t i = 0; judgement && i < judgement->count; i++) {
        const struct ruling *ruling = &judgement->rulings[i];
        struct words standing = standing_of(context->watch, ruling);
        pen_left(pen, style_of_tone(standing.tone), STANDING_WIDTH, standing.text);
        pen_left(pen, STYLE_VALUE, int_max(NAME_WIDTH, pen_measure(pen, ruling->name)), ruling->name);
        pen_paragraph(pen, STYLE_TEXT, ruling->evidence);
    }
}
