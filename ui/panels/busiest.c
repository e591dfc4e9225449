/* The top of the list of processes, beside other panels. */
#include <stdlib.h>

#include "model/busy.h"
#include "ui/panels/panels.h"

enum { LINES_ASKED = 6, IN_FULL_FROM_COLS = 40, CPU_WIDTH = 5, MEMORY_WIDTH = 5 };

static void write_narrow_row(struct pen *pen, const struct process_row *row, bool with_cpu)
{
    char text[FIELD_TEXT];
    if (with_cpu)
        pen_right(pen, row->cpu_percent >= BUSY_LEAST_PERCENT ? STYLE_VALUE : STYLE_TEXT, CPU_WIDTH,
                  number_text(text, row->cpu_percent, 0, ""));
    pen_right(pen, STYLE_TEXT, MEMORY_WIDTH, number_text(text, row->memory_mib, 0, ""));
    pen_text(pen, row->own ? STYLE_KEY : STYLE_TEXT, row->name);
}

/* A quiet machine is not scanned. Its last scan still says what is large, but no longer what is busy. */
static void write_largest(struct pen *pen, struct process_rows rows)
{
    enum { MINUTE_MS = 60000, HOURS_FROM_MINUTES = 120 };
    long long minutes = rows.age_ms / MINUTE_MS;
    pen_right(pen, STYLE_LABEL, MEMORY_WIDTH, "MiB");
    if (!minutes)
        pen_text(pen, STYLE_LABEL, "LARGEST, <1 min ago");
    else if (minutes < HOURS_FROM_MINUTES)
        pen_format(pen, STYLE_LABEL, "LARGEST, %lld min ago", minutes);
    else
        pen_format(pen, STYLE_LABEL, "LARGEST, %lld h ago", minutes / 60);
    for (size_t i = 0; i < rows.count; i++) {
        pen_next_line(pen);
        write_narrow_row(pen, &rows.items[i], false);
    }
}

static void write_busiest(struct pen *pen, struct process_rows rows, bool with_user)
{
    bool in_full = pen->area.width >= IN_FULL_FROM_COLS;
    if (in_full) {
        write_process_headings(pen, PROCESSES_BY_CPU, with_user);
    } else {
        pen_right(pen, STYLE_LABEL, CPU_WIDTH, "CPU %");
        pen_right(pen, STYLE_LABEL, MEMORY_WIDTH, "MiB");
        pen_text(pen, STYLE_LABEL, "NAME");
    }
    for (size_t i = 0; i < rows.count; i++) {
        pen_next_line(pen);
        if (in_full)
            write_process_row(pen, &rows.items[i], rows.items[i].cpu_percent / 100, with_user);
        else
            write_narrow_row(pen, &rows.items[i], true);
    }
}

static void write_in_one_line(struct pen *pen, const struct model *model)
{
    char text[FIELD_TEXT];
    struct busy_program programs[BUSY_SLOTS];
    size_t count = busy_programs(model, programs);
    pen_left(pen, STYLE_LABEL, 5, "Busy");
    for (size_t i = 0; i < count && !pen->y; i++)
        write_detail(pen, i ? 0 : pen->x, programs[i].name,
                     number_text(text, programs[i].cpu_percent, 0, "%"));
    if (!count)
        pen_text(pen, STYLE_LABEL, "p lists the processes");
    pen->x = 0;
    pen->y = 1;
}

/* It asks for a few lines, and uses all that it gets. */
void panel_busiest(struct pen *pen, const struct panel_context *context)
{
    const struct dashboard_options *options = context->scene->options;
    if (model_find(context->model, ROLE_PROCESS_OTHERS, NULL) < 0)
        return;
    if (context->bare && !context->beside) {
        write_in_one_line(pen, context->model);
        return;
    }
    bool recorded = options->replay || context->past;
    struct process_rows rows =
        recorded ? recorded_processes(context->model)
                 : process_list_leaders(options->processes, (size_t)int_max(pen->area.height - 1, 0));
    if (recorded)
        process_rows_sort(rows, PROCESSES_BY_CPU);
    if (!rows.count)
        pen_text(pen, STYLE_LABEL, recorded ? "No program was busy." : "No list yet.");
    else if (rows.outdated)
        write_largest(pen, rows);
    else
        write_busiest(pen, rows, context->scene->lists_processes);
    free(rows.items);
    pen->x = 0;
    pen->y = LINES_ASKED;
}
