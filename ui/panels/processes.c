/* The list of processes, in the order and with the filter that the user chose. */
#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "model/busy.h"
#include "ui/panels/panels.h"

enum { PID_WIDTH = 7, USER_WIDTH = 10, CPU_WIDTH = 6, MEMORY_WIDTH = 8, NAME_WIDTH = 16, METER_WIDTH = 30 };
enum { USERS_FROM_COLS = 52 };

/* A recording keeps no list, but it names the busiest programs. */
struct process_rows recorded_processes(const struct model *model)
{
    struct busy_program programs[BUSY_SLOTS + 1];
    size_t count = busy_programs(model, programs), others = count;
    programs[count] = (struct busy_program){"soaktop, loads", model_number(model, ROLE_PROCESS_OWN, NULL)};
    count += !isnan(programs[count].cpu_percent);
    struct process_rows rows = {must_alloc(count + 1, sizeof *rows.items), count};
    for (size_t i = 0; i < count; i++) {
        struct process_row *row = &rows.items[i];
        *row = (struct process_row){
            .own = i == others, .cpu_percent = programs[i].cpu_percent, .memory_mib = NAN};
        text_clean(text_copy(row->name, sizeof row->name, programs[i].name));
    }
    return rows;
}

void write_process_headings(struct pen *pen, enum process_order order, bool with_user)
{
    pen_right(pen, STYLE_LABEL, PID_WIDTH, "PID");
    if (with_user && pen->area.width >= USERS_FROM_COLS)
        pen_left(pen, STYLE_LABEL, USER_WIDTH, "USER");
    pen_right(pen, order == PROCESSES_BY_CPU ? STYLE_SELECTED : STYLE_LABEL, CPU_WIDTH, "CPU %");
    pen_right(pen, order == PROCESSES_BY_MEMORY ? STYLE_SELECTED : STYLE_LABEL, MEMORY_WIDTH, "MEM MiB");
    pen_text(pen, STYLE_LABEL, "NAME");
}

void write_process_row(struct pen *pen, const struct process_row *row, double share, bool with_user)
{
    char text[FIELD_TEXT];
    pen_right(pen, STYLE_LABEL, PID_WIDTH, number_text(text, row->pid ? (double)row->pid : NAN, 0, ""));
    if (with_user && pen->area.width >= USERS_FROM_COLS)
        pen_left(pen, STYLE_TEXT, USER_WIDTH, row->user);
    pen_right(pen, row->cpu_percent >= BUSY_LEAST_PERCENT ? STYLE_VALUE : STYLE_TEXT, CPU_WIDTH,
              number_text(text, row->cpu_percent, 1, ""));
    pen_right(pen, STYLE_TEXT, MEMORY_WIDTH, number_text(text, row->memory_mib, 1, ""));
    enum style style = row->own ? STYLE_KEY : STYLE_TEXT;
    int meter_width = int_min(pen_room(pen) - NAME_WIDTH - 2, METER_WIDTH);
    if (meter_width < METER_WIDTH / 3 || !(share >= 0.05) || pen_measure(pen, row->name) > NAME_WIDTH) {
        pen_text(pen, style, row->name);
        return;
    }
    pen_left(pen, style, NAME_WIDTH, row->name);
    pen_meter(pen, meter_width, share, GRADIENT_LOAD);
}

static void write_caption(struct pen *pen, const struct panel_context *context, size_t shown, size_t all)
{
    char text[FIELD_TEXT];
    const struct process_choice *choice = &context->scene->processes;
    if (context->scene->options->replay || context->past)
        pen_text(pen, STYLE_LABEL, all ? "Only busy programs are recorded" : "No busy program was recorded");
    else if (!all && model_find(context->model, ROLE_PROCESS_OTHERS, NULL) < 0)
        pen_text(pen, STYLE_UNKNOWN, "No processes can be read here");
    else if (!all)
        pen_text(pen, STYLE_LABEL, "No list yet");
    else if (choice->filter[0])
        pen_format(pen, STYLE_VALUE, "%zu of %zu match \"%s\"", shown, all, choice->filter);
    else
        pen_format(pen, STYLE_TEXT, "%zu by %s", all, choice->order == PROCESSES_BY_CPU ? "CPU" : "memory");
    double others = model_number(context->model, ROLE_PROCESS_OTHERS, NULL);
    if (!isnan(others))
        pen_format(pen, STYLE_LABEL, "; other programs use %s of the machine",
                   number_text(text, others, 0, "%"));
}

void panel_processes(struct pen *pen, const struct panel_context *context)
{
    const struct scene *scene = context->scene;
    enum process_order order = scene->processes.order;
    struct process_rows rows = scene->options->replay || context->past
                                   ? recorded_processes(context->model)
                                   : process_list_copy(scene->options->processes);
    size_t all = rows.count;
    process_rows_filter(&rows, scene->processes.filter);
    process_rows_sort(rows, order);

    /* The two lines above the rows stay in sight while those scroll. */
    int scrolled = int_max(pen->clip.y - pen->area.y, 0);
    pen->y = scrolled;
    write_caption(pen, context, rows.count, all);
    pen_next_line(pen);
    write_process_headings(pen, order, true);
    pen_next_line(pen);
    double total_mib = model_number(context->model, ROLE_MEMORY_TOTAL, NULL);
    for (size_t i = (size_t)scrolled; i < rows.count && pen->y < scrolled + pen->clip.height; i++) {
        const struct process_row *row = &rows.items[i];
        write_process_row(
            pen, row, order == PROCESSES_BY_CPU ? row->cpu_percent / 100 : row->memory_mib / total_mib, true);
        pen_next_line(pen);
    }
    pen->y = 2 + (int)rows.count;
    free(rows.items);
}
