#include "ui/compose.h"

#include "ui/panels/panels.h"

enum { MAX_PASSES = 3 };

static const struct {
    const char *title;
    panel_fn *draw;
    enum view view; /* that has it in full, for those of the overview */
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
    [PANEL_PIN_HEADER] = {"GPIO header", panel_pin_header},
    [PANEL_GPIO] = {"GPIO", panel_gpio},
    [PANEL_PROCESSES] = {"Processes", panel_processes},
    [PANEL_FINDINGS] = {"Findings", panel_findings, VIEW_EVENTS},
    [PANEL_EVENTS] = {"Events", panel_events},
    [PANEL_RUN] = {"This run", panel_run},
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

/* Returns the lines that the panel has, shown or not. */
static int draw_panel(struct canvas *canvas, struct scene *scene, const struct placement *placement)
{
    struct pen outer = pen_on(canvas, placement->outer);
    outer.clip = rect_overlap(outer.clip, placement->window);
    draw_frame(&outer, placement, panels[placement->panel].title);
    if (placement->panel == PANEL_GRAPH) {
        panel_graph(&outer, scene, placement);
        return 0;
    }
    struct pen pen = pen_within(&outer, layout_inside(placement));
    struct panel_context context = {scene->watch,
                                    scene->watch->model,
                                    scene->view,
                                    canvas->rows,
                                    .brief = scene->view == VIEW_OVERVIEW,
                                    .bare = placement->frame == FRAME_NONE,
                                    .scene = scene};
    panels[placement->panel].draw(&pen, &context);
    if (placement->frame == FRAME_BOX && pen.y > pen.area.height && placement->panel != PANEL_EVENTS)
        write_more(&outer, panels[placement->panel].view);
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
    struct layout_request request = {canvas->cols,
                                     canvas->rows,
                                     scene->view,
                                     canvas->glyphs->unicode,
                                     .long_state =
                                         pen_measure(&unseen, watch->state.text) > unseen.area.width,
                                     .progress = scene->options->replay || watch->model->phase.name[0],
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
        canvas_clear(canvas);
        settled = true;
        for (int i = 0; i < layout->count; i++) {
            enum panel panel = layout->placements[i].panel;
            scene->lines[scene->view][panel] = draw_panel(canvas, scene, &layout->placements[i]);
            settled &= scene->lines[scene->view][panel] == request.lines[panel];
        }
    }
}

void compose_frame(struct canvas *canvas, struct scene *scene)
{
    struct layout layout;
    draw_panels(canvas, scene, &layout);
    scene->scroll = int_clamped(scene->scroll, 0, layout.max_scroll);
    scene->page_rows = int_max(layout.placements[layout.count - 1].window.height - 1, 1);
    scene->header_rows = layout.body.y;

    struct pen pen = pen_for_line(canvas, layout.title);
    header_title(&pen, scene);
    pen = pen_on(canvas, layout.state);
    header_state(&pen, scene, pen_for_line(canvas, layout.state).area.x);
    pen = pen_for_line(canvas, layout.readings);
    header_readings(&pen, scene);
    pen = pen_for_line(canvas, layout.progress);
    header_progress(&pen, scene);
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
    overlay_message(&pen, &scene->message);
}

void compose_seeking(struct canvas *canvas)
{
    struct pen pen = pen_on(canvas, (struct rect){0, 1, canvas->cols, canvas->rows - 1});
    overlay_message(&pen, &(struct message){"Seeking..."});
}
