#include "ui/layout.h"

enum { STACK_SIZE = 9, BOX_COLS = 60, WIDE_COLS = 116, VERY_WIDE_COLS = 180 };
enum { CHECKS_FROM_ROWS = 12, BOX_ROWS = 20, TALL_ROWS = 32, ALL_PANELS_ROWS = 38, STACKED_BOXES_ROWS = 42 };
enum { LIST_BESIDE_COLS = 72, LIST_BESIDE_ROWS = 16, LIST_WIDTH = 27, LIST_BESIDE_HEAT_ROWS = 52 };

/* Lists end with PANEL_NONE. A wide screen has `below` under the graph and `side` next to both. */
static const struct plan {
    bool graph;
    enum panel narrow[STACK_SIZE], below[STACK_SIZE], side[STACK_SIZE];
} plans[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = {true,
                       {PANEL_GLANCE, PANEL_DEVICES, PANEL_FINDINGS, PANEL_EVENTS},
                       {PANEL_DEVICES, PANEL_FINDINGS},
                       {PANEL_CPU, PANEL_THROTTLING, PANEL_SENSORS, PANEL_POWER, PANEL_MORE_FINDINGS,
                        PANEL_EVENTS, PANEL_BUSIEST}},
    [VIEW_CPU] = {true,
                  {PANEL_CPU, PANEL_CLOCKS, PANEL_SENSORS, PANEL_THROTTLING, PANEL_ACCELERATORS,
                   PANEL_FINDINGS, PANEL_RUN},
                  {PANEL_CPU, PANEL_CLOCKS, PANEL_ACCELERATORS, PANEL_FINDINGS},
                  {PANEL_SENSORS, PANEL_THROTTLING, PANEL_RUN, PANEL_BUSIEST}},
    [VIEW_POWER] = {true,
                    {PANEL_POWER, PANEL_USB, PANEL_FINDINGS, PANEL_RAILS},
                    {PANEL_USB, PANEL_FINDINGS},
                    {PANEL_POWER, PANEL_THROTTLING, PANEL_RAILS, PANEL_BUSIEST}},
    [VIEW_STORAGE] = {true,
                      {PANEL_PCIE, PANEL_DISKS, PANEL_DRIVE_HEALTH, PANEL_FILE_SYSTEMS, PANEL_NETWORK,
                       PANEL_FINDINGS},
                      {PANEL_PCIE, PANEL_DISKS, PANEL_NETWORK},
                      {PANEL_SENSORS, PANEL_DRIVE_HEALTH, PANEL_FILE_SYSTEMS, PANEL_FINDINGS}},
    [VIEW_GPIO] = {false, {PANEL_PIN_HEADER, PANEL_GPIO}},
    [VIEW_PROCESSES] = {false, {PANEL_PROCESSES}},
    [VIEW_EVENTS] = {false,
                     {PANEL_CHECKS, PANEL_LATEST_EVENTS, PANEL_BOARD, PANEL_FINDINGS, PANEL_RUN, PANEL_MORE,
                      PANEL_EARLIER_EVENTS},
                     {PANEL_CHECKS, PANEL_FINDINGS, PANEL_EVENTS},
                     {PANEL_BOARD, PANEL_RUN, PANEL_MORE}},
};

/* With no heat to show, these views are about what the machine is doing. */
static const struct plan without_sensors[VIEW_COUNT] = {
    [VIEW_OVERVIEW] = {true,
                       {PANEL_CPU, PANEL_DEVICES, PANEL_BUSIEST, PANEL_SENSORS, PANEL_FINDINGS, PANEL_EVENTS},
                       {PANEL_DEVICES, PANEL_FINDINGS, PANEL_EVENTS},
                       {PANEL_CPU, PANEL_SENSORS, PANEL_POWER, PANEL_FILE_SYSTEMS, PANEL_MORE_FINDINGS,
                        PANEL_BUSIEST}},
    [VIEW_CPU] = {true,
                  {PANEL_CPU, PANEL_BUSIEST, PANEL_CLOCKS, PANEL_SENSORS, PANEL_THROTTLING,
                   PANEL_ACCELERATORS, PANEL_FINDINGS, PANEL_RUN},
                  {PANEL_CPU, PANEL_CLOCKS, PANEL_ACCELERATORS, PANEL_FINDINGS},
                  {PANEL_SENSORS, PANEL_THROTTLING, PANEL_RUN, PANEL_BUSIEST}},
    [VIEW_STORAGE] = {true,
                      {PANEL_DISKS, PANEL_FILE_SYSTEMS, PANEL_NETWORK, PANEL_DRIVE_HEALTH, PANEL_PCIE,
                       PANEL_FINDINGS},
                      {PANEL_DISKS, PANEL_NETWORK},
                      {PANEL_FILE_SYSTEMS, PANEL_DRIVE_HEALTH, PANEL_PCIE, PANEL_FINDINGS}},
};

/* With neither heat nor power to show, a graph would only repeat the overview's. */
static const struct plan without_power = {
    false, {PANEL_POWER, PANEL_USB, PANEL_RAILS, PANEL_FINDINGS, PANEL_BUSIEST}};

/* The watts are in the header too, so that panel is the first to go. */
static const enum panel short_side[STACK_SIZE] = {PANEL_CPU, PANEL_THROTTLING, PANEL_SENSORS,
                                                  PANEL_MORE_FINDINGS, PANEL_EVENTS};

/* Panels above one another. */
struct stack {
    const enum panel *panels;
    const int *lines;
    enum frame frame;
    bool owes_list; /* otherwise PANEL_BUSIEST only fills what is left */
    int heights[STACK_SIZE];
    int total;
};

static int frame_rows(enum frame frame)
{
    return frame == FRAME_BOX ? 2 : frame == FRAME_RULE;
}

static int full_height(const struct stack *stack, int index)
{
    enum panel panel = stack->panels[index];
    int lines = panel == PANEL_BUSIEST && !stack->owes_list ? 0 : stack->lines[panel];
    return lines > 0 ? lines + frame_rows(stack->frame) : 0;
}

static void give_all_they_want(struct stack *stack)
{
    for (int i = 0; stack->panels[i]; i++) {
        stack->heights[i] = full_height(stack, i);
        stack->total += stack->heights[i];
    }
}

/* Deals the rows out a line at a time, so that no long panel starves the rest. */
static void share_out(struct stack *stack, int rows, int most_event_rows)
{
    for (bool dealt = true; dealt;) {
        dealt = false;
        for (int i = 0; stack->panels[i]; i++) {
            int more = stack->heights[i] ? 1 : 1 + frame_rows(stack->frame);
            int most =
                int_min(full_height(stack, i), stack->panels[i] == PANEL_EVENTS ? most_event_rows : rows);
            if (stack->heights[i] < most && stack->total + more <= rows) {
                stack->heights[i] += more;
                stack->total += more;
                dealt = true;
            }
        }
    }
}

static void fill_with_processes(struct stack *stack, int rows)
{
    int height = stack->lines[PANEL_BUSIEST] + frame_rows(stack->frame);
    for (int i = 0; stack->panels[i]; i++) {
        if (stack->panels[i] == PANEL_BUSIEST && stack->lines[PANEL_BUSIEST] && !stack->heights[i] &&
            stack->total + height <= rows) {
            stack->heights[i] = height;
            stack->total += height;
        }
    }
}

static bool owes_list(const struct layout_request *request)
{
    return request->sensorless || (request->view == VIEW_OVERVIEW && request->rows >= LIST_BESIDE_HEAT_ROWS);
}

/* The overview fits its panels in, with the older events last in line; the other views scroll. */
static struct stack stack_for(const struct layout_request *request, const enum panel *panels,
                              enum frame frame, int rows)
{
    struct stack stack = {panels, request->lines, frame, owes_list(request)};
    if (request->view == VIEW_OVERVIEW) {
        share_out(&stack, rows, frame == FRAME_NONE ? 1 : 2 + frame_rows(frame));
        share_out(&stack, rows, rows);
    } else {
        give_all_they_want(&stack);
    }
    fill_with_processes(&stack, rows);
    return stack;
}

/* The last panel takes what is left of the window. */
static void place_stack(struct layout *layout, struct stack *stack, struct rect window, int scroll)
{
    int last = STACK_SIZE - 1;
    while (last >= 0 && !stack->heights[last])
        last--;
    if (last >= 0)
        stack->heights[last] += int_max(window.height - stack->total, 0);

    int hidden = window.height ? int_max(stack->total - window.height, 0) : 0;
    layout->max_scroll = int_max(layout->max_scroll, hidden);
    int y = window.y - int_clamped(scroll, 0, hidden);
    for (int i = 0; stack->panels[i]; i++) {
        struct rect outer = {window.x, y, window.width, stack->heights[i]};
        layout->placements[layout->count++] =
            (struct placement){stack->panels[i], stack->frame, outer, window};
        y += stack->heights[i];
    }
}

static struct rect take_top(struct rect *from, int rows)
{
    struct rect taken = {from->x, from->y, from->width, int_clamped(rows, 0, from->height)};
    from->y += taken.height;
    from->height -= taken.height;
    return taken;
}

static struct rect take_bottom(struct rect *from, int rows)
{
    rows = int_clamped(rows, 0, from->height);
    from->height -= rows;
    return (struct rect){from->x, from->y + from->height, from->width, rows};
}

static const struct plan *plan_for(const struct layout_request *request)
{
    if (request->view == VIEW_POWER && request->sensorless && request->powerless)
        return &without_power;
    bool has_own = request->sensorless && without_sensors[request->view].narrow[0];
    return &(has_own ? without_sensors : plans)[request->view];
}

static int least_graph_rows(const struct layout_request *request, int rows)
{
    if (request->view != VIEW_OVERVIEW && (!plan_for(request)->graph || rows < 16))
        return 0;
    if (request->view == VIEW_CPU)
        return request->sensorless ? rows / 2 : rows * 35 / 100 + request->clusters;
    if (request->view != VIEW_OVERVIEW)
        return rows * 35 / 100;
    int percent = request->rows < TALL_ROWS   ? (request->sensorless ? 45 : 55)
                  : request->cols < WIDE_COLS ? 45
                                              : 55;
    return rows < 2 ? 0 : int_max(rows * percent / 100, int_min(rows, 5));
}

static void place_column(struct layout *layout, const struct layout_request *request,
                         const enum panel *panels, struct rect area, enum frame frame, enum frame graph_frame)
{
    int graph_rows = least_graph_rows(request, area.height);
    struct stack stack = stack_for(request, panels, frame, area.height - graph_rows);
    if (graph_rows) {
        struct rect graph = take_top(&area, int_max(graph_rows, area.height - stack.total));
        layout->placements[layout->count++] = (struct placement){PANEL_GRAPH, graph_frame, graph, graph};
    }
    place_stack(layout, &stack, area, request->scroll);
}

/* The processes run down the whole right side, where even 24 rows name sixteen of them. */
static void place_beside_processes(struct layout *layout, const struct layout_request *request,
                                   enum frame frame, enum frame graph_frame)
{
    static const enum panel left[STACK_SIZE] = {PANEL_CPU,     PANEL_DEVICES,  PANEL_FILE_SYSTEMS,
                                                PANEL_SENSORS, PANEL_FINDINGS, PANEL_EVENTS};
    struct rect area = layout->body;
    int width = request->lines[PANEL_BUSIEST] ? LIST_WIDTH + 2 * (graph_frame == FRAME_BOX ? 2 : 1) : 0;
    area.width -= width;
    place_column(layout, request, left, area, frame, graph_frame);
    struct rect list = {area.width, area.y, width, width ? area.height : 0};
    layout->placements[layout->count++] = (struct placement){PANEL_BUSIEST, graph_frame, list, list};
    for (int i = 0; i < layout->count; i++)
        layout->placements[i].indented = true;
}

static void place_panels(struct layout *layout, const struct layout_request *request)
{
    bool overview = request->view == VIEW_OVERVIEW;
    const struct plan *plan = plan_for(request);
    struct rect area = layout->body;
    bool boxes = request->cols >= BOX_COLS && request->rows >= (request->line_art ? BOX_ROWS : TALL_ROWS);
    enum frame graph_frame = boxes ? FRAME_BOX : FRAME_NONE, frame = boxes ? FRAME_BOX : FRAME_RULE;

    if (boxes && request->cols >= WIDE_COLS && plan->side[0]) {
        int width = request->cols >= VERY_WIDE_COLS ? 62 : int_max(44, request->cols * 7 / 20);
        area.width -= width;
        place_column(layout, request, plan->below, area, frame, graph_frame);
        bool cramped = overview && !request->sensorless && request->rows < ALL_PANELS_ROWS;
        struct stack side = stack_for(request, cramped ? short_side : plan->side, frame, area.height);
        place_stack(layout, &side, (struct rect){area.width, area.y, width, area.height}, request->scroll);
        layout->lists_processes = overview && owes_list(request) && !cramped;
        return;
    }
    if (overview && (!boxes || request->rows < STACKED_BOXES_ROWS))
        frame = FRAME_NONE;
    else if (request->rows < TALL_ROWS) /* the pins of a header take all 20 rows of a 24-row screen */
        frame = request->view == VIEW_GPIO ? FRAME_NONE : FRAME_RULE;
    if (overview && request->sensorless && request->cols >= LIST_BESIDE_COLS &&
        request->rows >= LIST_BESIDE_ROWS)
        place_beside_processes(layout, request, frame, graph_frame);
    else
        place_column(layout, request, plan->narrow, area, frame, graph_frame);
}

void layout_compute(struct layout *layout, const struct layout_request *request)
{
    struct rect rest = {0, 0, request->cols, request->rows};
    layout->count = layout->max_scroll = 0;
    layout->lists_processes = false;
    layout->title = take_top(&rest, 1);
    layout->state = take_top(&rest, request->long_state && request->rows >= 10 ? 2 : 1);
    layout->readings = take_top(&rest, 1);
    layout->keys = take_bottom(&rest, 1);
    layout->progress = take_top(&rest, request->progress);
    layout->checks = take_top(&rest, request->checks && request->rows >= CHECKS_FROM_ROWS);
    layout->caution = take_bottom(&rest, int_min(request->caution_lines, request->rows / 10));
    layout->body = rest;
    place_panels(layout, request);
}

struct rect layout_inside(const struct placement *placement)
{
    int margin =
        placement->frame == FRAME_BOX ? 2 : placement->indented || placement->outer.width >= BOX_COLS;
    return (struct rect){margin, placement->frame != FRAME_NONE,
                         int_max(placement->outer.width - 2 * margin, 0),
                         int_max(placement->outer.height - frame_rows(placement->frame), 0)};
}

bool layout_has_graph(enum view view)
{
    return plans[view].graph;
}
