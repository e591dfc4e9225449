#include "unit.h"

#include "ui/layout.h"

static int area_of(struct rect rect)
{
    return rect.width * rect.height;
}

static struct layout_request request_of(int cols, int rows, enum view view, int lines)
{
    struct layout_request request = {cols, rows, view};
    for (int panel = PANEL_GRAPH + 1; panel < PANEL_COUNT; panel++)
        request.lines[panel] = lines;
    return request;
}

static void check_parts_tile(const struct layout_request *request)
{
    struct layout layout;
    layout_compute(&layout, request);
    struct rect parts[PANEL_COUNT + 6] = {layout.title,    layout.state,   layout.readings,
                                          layout.progress, layout.caution, layout.keys};
    int count = 6;
    for (int i = 0; i < layout.count; i++)
        parts[count++] = rect_overlap(layout.placements[i].outer, layout.placements[i].window);

    struct rect screen = {0, 0, request->cols, request->rows};
    for (int i = 0; i < count; i++) {
        assert_true(parts[i].width >= 0 && parts[i].height >= 0);
        assert_int_equal(area_of(rect_overlap(parts[i], screen)), area_of(parts[i]));
        for (int other = 0; other < i; other++)
            assert_int_equal(area_of(rect_overlap(parts[i], parts[other])), 0);
    }
}

static void parts_stay_on_the_screen_and_never_overlap(void **state)
{
    (void)state;
    unsigned turn = 0;
    for (int cols = 1; cols < 260; cols += 7) {
        for (int rows = 1; rows < 70; rows++) {
            for (int view = 0; view < VIEW_COUNT; view++, turn++) {
                struct layout_request request = request_of(cols, rows, (enum view)view, 0);
                for (int panel = PANEL_GRAPH + 1; panel < PANEL_COUNT; panel++)
                    request.lines[panel] = (int)((turn * 31 + (unsigned)panel * 17) % 41) / (1 + panel % 5);
                request.line_art = turn / 7 % 2;
                request.long_state = turn % 5 == 0;
                request.progress = turn % 11 == 0;
                request.caution_lines = (int)(turn % 13) / 5;
                request.scroll = (int)(turn % 29);
                check_parts_tile(&request);
            }
        }
    }
}

static void the_overview_keeps_its_graph_and_never_scrolls(void **state)
{
    (void)state;
    for (int rows = 10; rows < 70; rows++) {
        struct layout layout;
        struct layout_request request = request_of(40 + 3 * rows, rows, VIEW_OVERVIEW, 300);
        layout_compute(&layout, &request);
        assert_int_equal(layout.max_scroll, 0);
        assert_int_equal(layout.placements[0].panel, PANEL_GRAPH);
        assert_true(5 * layout.placements[0].outer.height >= 2 * layout.body.height);
    }
}

static void an_empty_panel_gives_its_room_to_the_graph(void **state)
{
    (void)state;
    struct layout with, without;
    struct layout_request request = request_of(80, 24, VIEW_OVERVIEW, 2);
    layout_compute(&with, &request);
    request.lines[PANEL_FINDINGS] = 0;
    layout_compute(&without, &request);
    assert_int_equal(without.placements[0].outer.height, with.placements[0].outer.height + 2);
}

static void scrolling_stops_at_the_last_line(void **state)
{
    (void)state;
    struct layout layout;
    struct layout_request request = request_of(80, 24, VIEW_STORAGE, 30);
    request.scroll = 1000;
    layout_compute(&layout, &request);
    struct rect last = layout.placements[layout.count - 1].outer;
    assert_true(layout.max_scroll > 0);
    assert_int_equal(last.y + last.height, layout.keys.y);
}

static void a_wide_screen_has_panels_side_by_side(void **state)
{
    (void)state;
    struct layout layout;
    struct layout_request request = request_of(140, 45, VIEW_OVERVIEW, 4);
    layout_compute(&layout, &request);
    assert_int_equal(layout.placements[layout.count - 1].outer.x, layout.placements[0].outer.width);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_stay_on_the_screen_and_never_overlap),
        cmocka_unit_test(the_overview_keeps_its_graph_and_never_scrolls),
        cmocka_unit_test(an_empty_panel_gives_its_room_to_the_graph),
        cmocka_unit_test(scrolling_stops_at_the_last_line),
        cmocka_unit_test(a_wide_screen_has_panels_side_by_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
