/* A dashboard without a terminal: records go in, and frames come out as text. */
#pragma once

#include "unit.h"

#include <locale.h>
#include <stdlib.h>
#include <wchar.h>

#include "base/buffer.h"
#include "model/stream.h"
#include "simulator/simulator.h"
#include "ui/compose.h"

struct stage {
    struct dashboard_options options;
    struct scene scene;
    struct stream stream;
    struct canvas canvas;
    struct buffer text;
    struct source *source; /* both NULL unless a board is simulated */
    struct loader *loader;
};

static inline int stage_open(void **state)
{
    struct stage *stage = must_alloc(1, sizeof *stage);
    stage->scene = (struct scene){&stage->options, watch_new()};
    stage->canvas.glyphs = &glyphs_ascii;
    stream_init(&stage->stream, watch_sink(stage->scene.watch));
    stream_begin(&stage->stream, (struct begin){TIME_UNKNOWN});
    stream_fact(&stage->stream, FACT_RUN_INTERVAL_MS, NULL, "1000");
    *state = stage;
    return setlocale(LC_CTYPE, "C.UTF-8") ? 0 : -1;
}

static inline int stage_close(void **state)
{
    struct stage *stage = *state;
    if (stage->source) {
        stage->loader->close(stage->loader);
        stage->source->close(stage->source);
    }
    stream_free(&stage->stream);
    watch_free(stage->scene.watch);
    canvas_free(&stage->canvas);
    buffer_free(&stage->text);
    free(stage);
    return 0;
}

#define stage_test(name) cmocka_unit_test_setup_teardown(name, stage_open, stage_close)

static inline void stage_simulate(struct stage *stage)
{
    assert_int_equal(simulator_open(NULL, NAN, &stage->source, &stage->loader, NULL), 0);
}

static inline void stage_run(struct stage *stage, int seconds)
{
    for (; seconds > 0; seconds--) {
        if (stage->source) {
            stage->source->read(stage->source, &stage->stream, 0);
            stage->loader->publish(stage->loader, &stage->stream);
        }
        stream_sample(&stage->stream, false);
        stage->stream.now_ms += 1000;
    }
}

static inline void stage_load(struct stage *stage, enum load_kind kind, const char *name)
{
    stage->loader->start(stage->loader, &stage->stream, &(struct load_spec){kind, name});
}

/* Fails on half of a wide character. */
static inline const char *canvas_text(const struct canvas *canvas, struct buffer *text)
{
    buffer_clear(text);
    for (int y = 0; y < canvas->rows; y++) {
        const cell_t *row = canvas_row(canvas, y);
        for (int x = 0; x < canvas->cols; x++) {
            char32_t character = cell_character(row[x]);
            assert_true(character >= ' ' && cell_style(row[x]) < STYLE_COUNT);
            if (character < 0x80) {
                buffer_add(text, &(char){(char)character}, 1);
                continue;
            }
            assert_true(canvas->glyphs->unicode);
            buffer_format(text, "%lc", (wint_t)character);
            if (wcwidth((wchar_t)character) == 2)
                assert_true(++x < canvas->cols && cell_character(row[x]) == CELL_TAIL);
        }
        buffer_text(text, "\n");
    }
    return text->data;
}

static inline const char *stage_frame(struct stage *stage, int cols, int rows)
{
    canvas_resize(&stage->canvas, cols, rows);
    watch_conclude(stage->scene.watch);
    compose_frame(&stage->canvas, &stage->scene);
    return canvas_text(&stage->canvas, &stage->text);
}

/* The first line of a frame that holds `part`. It lasts until the next call. */
static inline const char *line_with(const char *frame, const char *part)
{
    static char line[4 * MAX_COLS];
    assert_contains(frame, part);
    const char *start = strstr(frame, part);
    while (start && start > frame && start[-1] != '\n')
        start--;
    size_t length = start ? strcspn(start, "\n") : 0;
    memcpy(line, start ? start : "", length);
    line[length] = '\0';
    return line;
}
