/* Prints every view of the dashboard, at three sizes, as it stands after part of a recording.
 * Usage: frames FILE SECONDS
 */
#include "../unit/ui/stage.h"

#include <stdio.h>

#include "importers/reader.h"

static const struct {
    int cols, rows;
    const struct glyphs *glyphs;
} screens[] = {{80, 24, &glyphs_ascii}, {140, 45, &glyphs_braille}, {200, 55, &glyphs_console}};

static int play(struct stage *stage, const char *path, int64_t until_ms)
{
    struct error error = {0};
    struct reader_options options = {.ambient_c = NAN, .throttle_temp_c = NAN};
    struct reader *reader = reader_open(path, &options, watch_sink(stage->scene.watch), &error);
    int result = reader ? 1 : -1;
    while (result > 0 && stage->scene.watch->model->t_ms < until_ms)
        result = reader_next(reader, &error);
    reader_close(reader);
    return result;
}

int main(int argc, char **argv)
{
    void *state;
    if (argc != 3 || stage_open(&state))
        return 2;
    struct stage *stage = state;
    int result = play(stage, argv[1], 1000 * strtoll(argv[2], NULL, 10));
    for (size_t i = 0; result >= 0 && i < COUNT_OF(screens); i++) {
        stage->canvas.glyphs = screens[i].glyphs;
        for (enum view view = 0; view < VIEW_COUNT; view++) {
            stage->scene.view = view;
            printf("==== view %d at %dx%d\n%s", view + 1, screens[i].cols, screens[i].rows,
                   stage_frame(stage, screens[i].cols, screens[i].rows));
        }
    }
    stage_close(&state);
    return result < 0;
}
