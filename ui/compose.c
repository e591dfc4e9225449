#include "ui/compose.h"

#include "base/text.h"
#include "ui/panels/panels.h"

enum { MAX_PASSES = 4 };

static const struct {
    const char *title;
    panel_fn *draw;
    enum view view;  /* that has it in full, for those of the overview */
    bool of_present; /* it cannot follow the time cursor */
} panels[PANEL_COUNT] = {
    [PANEL_GLANCE] = {"CPU", panel_glance, VIEW_CPU},
    [PANEL_CPU] = {"CPU", panel_cpu, VIEW_CPU},
    [PANEL_CLOCKS] = {"Clocks", panel_clocks},
    [PANEL_ACCELERATORS] = {"GPU and accelerators", panel_accelerators},
    [PANEL_THROTTLING] = {"Throttling", panel_throttling, VIEW_CPU},
    [PANEL_SENSORS] = {"Temperatures and fans", panel_sensors, VIEW_CPU},
    [PANEL_POWER] = {"Power", panel_power, VIEW_POWER},
    [PANEL_RAILS] = {"Rails and meters", panel_rails},
    [PANEL_DEVICES] = {"Devices", panel_devices, VIEW_STORAGE},
    [PANEL_USB] = {"USB", panel_usb},
    [PANEL_PCIE] = {"PCIe", panel_pcie},
    [PANEL_DISKS] = {"Disks", panel_disks},
    [PANEL_DRIVE_HEALTH] = {"Drive health", panel_drive_health},
    [PANEL_FILE_SYSTEMS] = {"File systems", panel_file_systems, VIEW_STORAGE},
    [PANEL_NETWORK] = {"Network", panel_network, VIEW_STORAGE},
    [PANEL_PIN_HEADER] = {"GPIO header", panel_pin_header},
    [PANEL_GPIO] = {"GPIO", panel_gpio},
    [PANEL_PROCESSES] = {"Processes", panel_processes},
    [PANEL_BUSIEST] = {"Processes", panel_busiest},
    [PANEL_FINDINGS] = {"Findings", panel_findings, VIEW_EVENTS, true},
    [PANEL_MORE_FINDINGS] = {"More findings", panel_more_findings, VIEW_EVENTS, true},
    [PANEL_CHECKS] = {"Checks of the test", panel_checks, VIEW_EVENTS, true},
    [PANEL_LATEST_EVENTS] = {"Events", panel_latest_events},
    [PANEL_EARLIER_EVENTS] = {"Earlier events", panel_earlier_events},
    [PANEL_EVENTS] = {"Events", panel_events},
    [PANEL_RUN] = {"This run", panel_run, .of_present = true},
    [PANEL_BOARD] = {"Board", panel_board},
    [PANEL_MORE] = {"More", panel_more},
};

static void draw_frame(struct pen *outer, const struct placement *placement, const char *title)
{
    if (placement->frame == FRAME_BOX)
        pen_box(outer);
    else if (placement->frame == FRAME_RULE)
        pen_fill(outer, (struct rect){0, 0, outer->area.width, 1}, outer->glyphs->across, STYLE_BORDER);
    if (placement->frame != FRAME_NONE && title)
        write_title(outer, title);
}

static void write_more(struct pen *outer, enum view view)
{
    outer->x = outer->area.width - (int)sizeof " more in view 1 " - 1;
    outer->y = outer->area.height - 1;
    pen_format(outer, STYLE_LABEL, " more in view %d ", (int)view + 1);
}

static bool is_placed(const struct layout *layout, enum panel panel)
{
    for (int i = 0; i < layout->count; i++)
        if (layout->placements[i].panel == panel && layout->placements[i].outer.height)
            return true;
    return false;
}

/* Returns the lines that the panel has, shown or not. */
static int draw_panel(struct canvas *canvas, struct scene *scene, const struct layout *layout,
                      const struct placement *placement)
{
    enum panel panel = placement->panel;
    bool left_behind = scene->in_past && panels[panel].of_present, bare = placement->frame == FRAME_NONE;
    if (left_behind && bare) /* no title could say so */
        return 0;
    char title[FIELD_TEXT];
    struct pen outer = pen_on(canvas, placement->outer);
    outer.clip = rect_overlap(outer.clip, placement->window);
    draw_frame(&outer, placement,
               left_behind ? text_format(title, sizeof title, "%s, as of now", panels[panel].title)
                           : panels[panel].title);
    if (panel == PANEL_GRAPH) {
        panel_graph(&outer, scene, placement);
        return 0;
    }
    struct pen pen = pen_within(&outer, layout_inside(placement));
    const struct watch *watch = left_behind ? scene->watch : scene->shown;
    struct panel_context context = {watch,
                                    watch->model,
                                    scene->view,
                                    canvas->rows,
                                    .brief = scene->view == VIEW_OVERVIEW,
                                    .past = watch != scene->watch,
                                    .bare = bare,
                                    .beside = placement->outer.x > 0,
                                    .goes_on =
                                        panel == PANEL_FINDINGS && is_placed(layout, PANEL_MORE_FINDINGS),
                                    .scene = scene};
    if (panel == PANEL_FINDINGS)
        scene->findings_area = pen.area;
    panels[panel].draw(&pen, &context);
    if (placement->frame == FRAME_BOX && pen.y > pen.area.height && !context.goes_on &&
        panel != PANEL_EVENTS && panel != PANEL_BUSIEST)
        write_more(&outer, panels[panel].view);
    return pen.y;
}

static struct pen pen_for_line(struct canvas *canvas, struct rect line)
{
    struct placement unframed = {.outer = line};
    struct pen pen = pen_on(canvas, line);
    return pen_within(&pen, layout_inside(&unframed));
}

static struct layout_request request_for(struct canvas *canvas, const struct scene *scene)
{
    const struct watch *watch = scene->watch;
    struct pen unseen = pen_for_line(canvas, (struct rect){.width = canvas->cols});
    const struct series *clocks[MOST_CLUSTERS_DRAWN];
    struct layout_request request = {
        canvas->cols,
        canvas->rows,
        scene->view,
        canvas->glyphs->unicode,
        .long_state = pen_measure(&unseen, scene->shown->state.text) > unseen.area.width,
        .progress = scene->options->replay || watch->model->phase.name[0] || watch->test_over,
        .checks = watch->judgement != NULL,
        .sensorless = watch_lacks_sensors(watch),
        .powerless = scene->view == VIEW_POWER && watch_lacks_power(watch),
        .clusters = scene->view == VIEW_CPU ? cluster_clocks(watch->model, clocks) : 0,
        .scroll = scene->scroll};
    footer_caution(&unseen, scene);
    request.caution_lines = unseen.y;
    for (int panel = 0; panel < PANEL_COUNT; panel++)
        request.lines[panel] = scene->lines[scene->view][panel];
    return request;
}

/* Drawing a panel is what measures it. Last frame's measures nearly always hold, so one pass is the rule. */
static void draw_panels(struct canvas *canvas, struct scene *scene, struct layout *layout)
{
    bool settled = false;
    for (int pass = 0; pass < MAX_PASSES && !settled; pass++) {
        struct layout_request request = request_for(canvas, scene);
        layout_compute(layout, &request);
        scene->lists_processes = layout->lists_processes && is_placed(layout, PANEL_BUSIEST);
        canvas_clear(canvas);
        scene->plot.area = (struct rect){0};
        settled = true;
        for (int i = 0; i < layout->count; i++) {
            enum panel panel = layout->placements[i].panel;
            scene->lines[scene->view][panel] = draw_panel(canvas, scene, layout, &layout->placements[i]);
            settled &= scene->lines[scene->view][panel] == request.lines[panel];
        }
    }
}

static void draw_everything(struct canvas *canvas, struct scene *scene)
{
    struct layout layout;
    draw_panels(canvas, scene, &layout);
    scene->scroll = int_clamped(scene->scroll, 0, layout.max_scroll);
    scene->page_rows = int_max(layout.placements[layout.count - 1].window.height - 1, 1);
    scene->header_rows = layout.body.y;
    /* A scan costs more than all the rest, so a short list makes do with those that are made anyway. */
    if (is_placed(&layout, PANEL_BUSIEST))
        process_list_follow(scene->options->processes);
    process_list_want(scene->options->processes, scene->view == VIEW_PROCESSES || scene->lists_processes);

    struct pen pen = pen_for_line(canvas, layout.title);
    header_title(&pen, scene);
    pen = pen_on(canvas, layout.state);
    header_state(&pen, scene, pen_for_line(canvas, layout.state).area.x);
    pen = pen_for_line(canvas, layout.readings);
    header_readings(&pen, scene);
    pen = pen_for_line(canvas, layout.progress);
    header_progress(&pen, scene);
    pen = pen_for_line(canvas, layout.checks);
    if (layout.checks.height)
        header_checks(&pen, scene->watch);
    pen = pen_for_line(canvas, layout.caution);
    footer_caution(&pen, scene);
    pen = pen_for_line(canvas, layout.keys);
    footer_keys(&pen, scene, layout.max_scroll);

    /* What floats leaves the title and the state in sight. */
    int top = int_min(layout.readings.y, canvas->rows - 1);
    int bottom = layout.body.height ? layout.keys.y : canvas->rows;
    pen = pen_on(canvas, (struct rect){0, top, canvas->cols, bottom - top});
    if (scene->help)
        overlay_help(&pen, scene);
    if (scene->menu.kind)
        overlay_menu(&pen, scene);
    overlay_message(&pen, &scene->message);
}

void compose_frame(struct canvas *canvas, struct scene *scene)
{
    if (scene->view == VIEW_CPU)
        watch_trace_cpus(scene->watch);
    scene->shown = scene->watch;
    scene->in_past &= scene->watch->past.count > 0;
    if (!scene->in_past) {
        draw_everything(canvas, scene);
        return;
    }
    struct recollection then;
    watch_recall(&then, scene->watch, scene->cursor_ms);
    scene->cursor_ms = then.watch.recalled_ms;
    scene->shown = &then.watch;
    draw_everything(canvas, scene);
    scene->shown = scene->watch;
    recollection_free(&then);
}

void compose_seeking(struct canvas *canvas)
{
    struct pen pen = pen_on(canvas, (struct rect){0, 1, canvas->cols, canvas->rows - 1});
    overlay_message(&pen, &(struct message){"Seeking..."});
}
