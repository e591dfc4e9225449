/* Each whole disk, its traffic, and the bus that it hangs on. */

#include "ui/panels/panels.h"

enum { INDENT = 2 };

static void write_traffic(struct pen *pen, const struct model *model, const char *disk, const char *label,
                          enum role rate, enum role operations)
{
    char text[FIELD_TEXT];
    write_detail(pen, INDENT, label, reading_text(text, model, model_find(model, rate, disk), 1, " MB/s"));
    write_detail(pen, INDENT, "", number_text(text, model_number(model, operations, disk), 0, " IOPS"));
}

static void write_disk(struct pen *pen, const struct model *model, const char *disk)
{
    char text[FIELD_TEXT];
    struct words words = describe_disk(model, disk);
    pen_paragraph(pen, words.tone >= TONE_WARNING ? style_of_tone(words.tone) : STYLE_VALUE, words.text);

    write_traffic(pen, model, disk, "read", ROLE_DISK_READ, ROLE_DISK_READ_IOPS);
    write_traffic(pen, model, disk, "write", ROLE_DISK_WRITE, ROLE_DISK_WRITE_IOPS);
    write_detail(pen, INDENT, "busy", number_text(text, model_number(model, ROLE_DISK_BUSY, disk), 0, "%"));
    end_line(pen);

    write_detail(pen, INDENT, "", model_fact(model, FACT_DISK_MAKER, disk));
    write_detail(pen, INDENT, "", model_fact(model, FACT_DISK_MODEL, disk));
    write_detail(pen, INDENT, "",
                 number_text(text, model_fact_number(model, FACT_DISK_SIZE_GB, disk), 0, " GB"));
    write_detail(pen, INDENT, "claims", model_fact(model, FACT_DISK_CLASS, disk));
    write_detail(pen, INDENT, "mode", model_fact(model, FACT_DISK_BUS_MODE, disk));
    write_detail(pen, INDENT, "at", model_fact(model, FACT_DISK_LINK, disk));
    end_line(pen);
}

void panel_disks(struct pen *pen, const struct panel_context *context)
{
    for_each_fact (bus, context->model, FACT_DISK_BUS)
        write_disk(pen, context->model, bus->instance);
    write_why_empty(pen, context->model, "disk", pen->y ? NULL : "No disks were found.");
}
