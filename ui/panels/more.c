/* The topics that have no panel of their own, and the readings that no topic shows. */
#include "topics/topics.h"
#include "ui/panels/panels.h"

static void write_topic(void *pen, const char *title, const struct table *rows)
{
    pen_paragraph(pen, STYLE_VALUE, title);
    write_rows(pen, rows);
}

void panel_more(struct pen *pen, const struct panel_context *context)
{
    topics_tell(context->model, TOPICS_FLOWING | TOPICS_PLAIN_ONLY, write_topic, pen);
}
