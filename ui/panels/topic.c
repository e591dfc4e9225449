/* Panels that are the rows of one topic. */
#include "topics/topics.h"
#include "ui/panels/panels.h"

static void write_topic(struct pen *pen, const struct model *model, const char *title)
{
    struct table rows = topics_rows(model, title);
    write_rows(pen, &rows);
    table_free(&rows);
}

void panel_accelerators(struct pen *pen, const struct panel_context *context)
{
    write_topic(pen, context->model, TOPIC_ACCELERATORS);
}

void panel_drive_health(struct pen *pen, const struct panel_context *context)
{
    write_topic(pen, context->model, TOPIC_DRIVE_HEALTH);
}
