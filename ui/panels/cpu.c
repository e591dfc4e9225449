/* The load of each CPU, what the burn load measures on it, and memory. */
#include <math.h>

#include "base/text.h"
#include "ui/panels/panels.h"

enum { PERCENT_WIDTH = 4, LEAST_METER = 8, CLOCK_WIDTH = 8, GFLOPS_WIDTH = 11, GAP = 2, GROUP = 8 };
enum { TALL_ROWS = 30 };

static char *core_name(char out[FIELD_TEXT], const struct listed_core *core)
{
    char number[VALUE_TEXT];
    return text_format(out, FIELD_TEXT, "cpu%s", value_text(number, core->number, 0));
}

static bool is_burning(const struct panel_context *context)
{
    for (int i = 0; i < context->watch->roster.core_count; i++)
        if (!isnan(model_number_at(context->model, context->watch->roster.cores[i].gflops)))
            return true;
    return false;
}

static void write_core(struct pen *pen, const struct model *model, const struct listed_core *core,
                       int name_width, int burn_width)
{
    char text[FIELD_TEXT];
    pen_left(pen, STYLE_LABEL, name_width, core_name(text, core));
    double load = model_number_at(model, core->load);
    if (core->offline || isnan(load)) {
        pen_text(pen, STYLE_UNKNOWN,
                 core->offline ? "offline" : reading_text(text, model, core->load, 0, ""));
        return;
    }
    pen_meter(pen, pen_room(pen) - PERCENT_WIDTH - 1 - burn_width, load / 100, GRADIENT_LOAD);
    pen_right(pen, STYLE_TEXT, PERCENT_WIDTH, number_text(text, load, 0, "%"));
    if (burn_width) {
        pen_right(pen, STYLE_TEXT, CLOCK_WIDTH,
                  number_text(text, model_number_at(model, core->clock), 0, " MHz"));
        pen_right(pen, STYLE_TEXT, GFLOPS_WIDTH,
                  number_text(text, model_number_at(model, core->gflops), 1, " GFLOPS"));
    }
}

static void write_core_cell(struct pen *pen, const struct model *model, const struct listed_core *core)
{
    double share = model_number_at(model, core->load) / 100;
    if (core->offline || isnan(share))
        pen_glyph(pen, STYLE_UNKNOWN, core->offline ? 'x' : '?');
    else
        pen_glyph(pen, style_of_share(GRADIENT_LOAD, share),
                  pen->glyphs->ramp[int_min((int)(share_clamped(share) * RAMP_STEPS), RAMP_STEPS - 1)]);
}

/* A cell for each CPU, in groups. Where the overview cuts them short, its last group counts the rest. */
static void write_dense(struct pen *pen, const struct panel_context *context, int name_width)
{
    const struct watch *watch = context->watch;
    int a_line = GROUP * int_max((pen->area.width - name_width) / (GROUP + 1), 1);
    int count = watch->roster.core_count, room = a_line * (pen->area.height - pen->y);
    int shown = context->brief && count > room ? room - GROUP : count;
    int end_y = pen->y + (count + a_line - 1) / a_line;
    for (int i = 0; i < count && i <= shown; i++) {
        char name[FIELD_TEXT];
        if (i % a_line == 0) {
            end_line(pen);
            pen_left(pen, STYLE_LABEL, name_width, core_name(name, &watch->roster.cores[i]));
        } else if (i % GROUP == 0) {
            pen->x++;
        }
        if (i < shown)
            write_core_cell(pen, context->model, &watch->roster.cores[i]);
        else
            pen_format(pen, STYLE_LABEL, "+%d", count - shown);
    }
    pen->x = 0;
    pen->y = end_y;
}

static void write_total(struct pen *pen, const struct panel_context *context)
{
    int index = model_find(context->model, ROLE_CPU_LOAD, NULL);
    double load = model_number_at(context->model, index);
    pen_left(pen, STYLE_LABEL, 4, "CPU");
    if (!isnan(load))
        pen_meter(pen, pen_room(pen) - PERCENT_WIDTH - 1, load / 100, GRADIENT_LOAD);
    write_reading(pen, STYLE_TEXT, isnan(load) ? 0 : PERCENT_WIDTH, context->model, index, 0, "%");
    pen_next_line(pen);
}

void write_cores(struct pen *pen, const struct panel_context *context, int most_lines)
{
    const struct watch *watch = context->watch;
    if (!watch->roster.core_count) {
        write_total(pen, context);
        return;
    }
    char name[FIELD_TEXT];
    int name_width = pen_measure(pen, core_name(name, &watch->roster.cores[watch->roster.core_count - 1]));
    int least = name_width + 1 + LEAST_METER + 1 + PERCENT_WIDTH + GAP, room = pen->area.width + GAP;
    int burn_width = CLOCK_WIDTH + 1 + GFLOPS_WIDTH + 1;
    if (!is_burning(context) || watch->roster.core_count > room / (least + burn_width) * most_lines)
        burn_width = 0;

    int most_columns = int_max(room / (least + burn_width), 1);
    int lines = (watch->roster.core_count + most_columns - 1) / most_columns;
    if (lines > most_lines) {
        write_dense(pen, context, name_width);
        return;
    }
    int roomy_lines = context->screen_rows < TALL_ROWS && !context->brief ? 2 : 4;
    lines = int_max(lines, int_min(int_min((watch->roster.core_count + 1) / 2, roomy_lines), most_lines));
    if (!context->bare && watch->roster.core_count <= int_min(4, most_lines) && pen->area.width < 70)
        lines = watch->roster.core_count;
    int columns = (watch->roster.core_count + lines - 1) / lines, width = room / columns;
    for (int i = 0; i < watch->roster.core_count; i++) {
        struct pen cell =
            pen_within(pen, (struct rect){i % columns * width, pen->y + i / columns, width - GAP, 1});
        write_core(&cell, context->model, &watch->roster.cores[i], name_width, burn_width);
    }
    pen->y += (watch->roster.core_count + columns - 1) / columns;
}

static void write_memory(struct pen *pen, const struct model *model, const char *name, enum role used_role,
                         enum role total_role)
{
    enum { FIGURES_WIDTH = 18, MIB_A_GIB = 1024, IN_GIB_FROM_MIB = 10000 };
    double used = model_number(model, used_role, NULL), total = model_number(model, total_role, NULL);
    if (!(total > 0) || isnan(used))
        return;
    bool large = total >= IN_GIB_FROM_MIB;
    char text[3 * FIELD_TEXT], part[FIELD_TEXT], whole[FIELD_TEXT];
    text_format(text, sizeof text, "%s of %s", number_text(part, large ? used / MIB_A_GIB : used, large, ""),
                number_text(whole, large ? total / MIB_A_GIB : total, large, large ? " GiB" : " MiB"));
    pen_left(pen, STYLE_LABEL, 4, name);
    if (pen_room(pen) - FIGURES_WIDTH > LEAST_METER)
        pen_meter(pen, pen_room(pen) - FIGURES_WIDTH - 1, used / total, GRADIENT_POWER);
    pen_right(pen, STYLE_TEXT, FIGURES_WIDTH, text);
    pen_next_line(pen);
}

static void write_scores(struct pen *pen, const struct panel_context *context)
{
    const struct summary *summary = &context->watch->summary;
    double gflops = model_number(context->model, ROLE_BURN_GFLOPS, NULL);
    char text[FIELD_TEXT];
    write_detail(pen, 0, "Burn", number_text(text, gflops, 1, " GFLOPS"));
    if (summary->now.watts > 0)
        write_detail(pen, 0, summary->watts_source == WATTS_ESTIMATE ? "per estimated W" : "per W",
                     number_text(text, gflops / summary->now.watts, 2, ""));
    write_detail(pen, 0, "Matrix",
                 number_text(text, model_number(context->model, ROLE_MATRIX_GFLOPS, NULL), 1, " GFLOPS"));
    write_detail(pen, 0, "Memory",
                 number_text(text, model_number(context->model, ROLE_MEMORY_BANDWIDTH, NULL), 2, " GB/s"));
    end_line(pen);
}

static void write_waiting(struct pen *pen, const struct model *model)
{
    char text[FIELD_TEXT], averages[3 * FIELD_TEXT] = "";
    for_each_series (average, model, ROLE_LOAD_AVERAGE)
        text_append(averages, sizeof averages, "%s ",
                    number_text(text, model_number_of(model, average), 2, ""));
    write_detail(pen, 0, "Load average", text_trim(averages));
    write_detail(pen, 0, "I/O wait", number_text(text, model_number(model, ROLE_CPU_IOWAIT, NULL), 0, "%"));
    end_line(pen);
}

static void write_stalls(struct pen *pen, const struct model *model)
{
    char text[FIELD_TEXT], label[FIELD_TEXT + ID_SIZE];
    for_each_series (stall, model, ROLE_PRESSURE_SOME)
        write_detail(pen, 0,
                     text_format(label, sizeof label, "%s%s", pen->x ? "" : "Stalled on ", stall->instance),
                     number_text(text, model_number_of(model, stall), 0, "%"));
    end_line(pen);
}

void panel_cpu(struct pen *pen, const struct panel_context *context)
{
    write_cores(pen, context, context->brief ? int_max(context->screen_rows / 4 - 5, 2) : MAX_ROWS * 4);
    write_scores(pen, context);
    write_memory(pen, context->model, "Mem", ROLE_MEMORY_USED, ROLE_MEMORY_TOTAL);
    write_memory(pen, context->model, "Swap", ROLE_SWAP_USED, ROLE_SWAP_TOTAL);
    if (!context->brief || watch_lacks_sensors(context->watch))
        write_waiting(pen, context->model);
    if (!context->brief && watch_lacks_sensors(context->watch))
        write_stalls(pen, context->model);
}

/* The CPUs and the flags side by side, for a narrow overview. */
void panel_glance(struct pen *pen, const struct panel_context *context)
{
    enum { FLAGS_WIDTH = 28, BOTH_FROM_COLS = 72 };
    bool both = pen->area.width >= BOTH_FROM_COLS;
    int most_lines = int_max(context->screen_rows / (context->watch->roster.core_count <= GROUP ? 6 : 8), 1);
    int split = both ? pen->area.width - FLAGS_WIDTH - GAP : pen->area.width;
    struct pen cores = pen_within(pen, (struct rect){0, 0, split, pen->area.height});
    write_cores(&cores, context, most_lines);
    if (context->screen_rows >= TALL_ROWS)
        write_memory(&cores, context->model, "Mem", ROLE_MEMORY_USED, ROLE_MEMORY_TOTAL);

    struct pen flags = pen_within(pen, (struct rect){split + GAP, 0, FLAGS_WIDTH, pen->area.height});
    if (both)
        write_flags(&flags, context, context->screen_rows < TALL_ROWS ? cores.y : 4);
    pen->y = int_max(cores.y, flags.y);
}
