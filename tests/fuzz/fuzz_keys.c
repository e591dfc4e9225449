/* libFuzzer target: any bytes as a terminal's keys and mouse reports, on the dashboard of a simulated board.
 *
 * The first three bytes give the terminal's columns, its rows, and whether this is a replay. After them, 0xff
 * is a silence in which a second passes and a frame is drawn.
 */
#include <locale.h>
#include <math.h>

#include "replay/go_to.h"
#include "simulator/simulator.h"
#include "support.h"
#include "ui/compose.h"
#include "ui/keys.h"
#include "ui/mouse.h"

enum { HEADER_BYTES = 3, SILENCE = 0xff, FIRST_SECONDS = 3, MOST_FRAMES = 12 };

struct stage {
    struct scene scene;
    struct canvas canvas;
    struct key_decoder decoder;
    struct stream stream;
    struct source *source;
    struct loader *loader; /* simulated: it starts no process */
};

static void obey(void *context, const struct control *control)
{
    struct stage *stage = context;
    if (control->kind == CONTROL_NOTE) {
        stream_event(&stage->stream, EVENT_NOTE, NULL, 0, "%s", control->text);
    } else if (control->kind == CONTROL_GO_TO) {
        struct transport transport = transport_new(1, false);
        struct error error;
        transport.first_ms = 0;
        transport.last_ms = stage->stream.now_ms;
        go_to(&transport, &stage->stream.model, control->text, &error);
    }
}

static void press(struct stage *stage, int key)
{
    struct controls controls = {obey, stage};
    const int *numbers = stage->decoder.numbers;
    if (keys_is_mouse(key))
        mouse_use(&stage->scene, controls, key, numbers[1] - 1, numbers[2] - 1);
    else if (key != PRESS_NOTHING && key != PRESS_POSITION)
        bindings_press(&stage->scene, controls, key);
}

static void pass_a_second(struct stage *stage)
{
    stage->source->read(stage->source, &stage->stream, 0);
    stage->loader->publish(stage->loader, &stage->stream);
    stream_sample(&stage->stream, false);
    stage->stream.now_ms += 1000;
}

static void draw(struct stage *stage)
{
    const struct canvas *canvas = &stage->canvas;
    watch_conclude(stage->scene.watch);
    compose_frame(&stage->canvas, &stage->scene);
    for (int i = 0; i < canvas->cols * canvas->rows; i++) {
        char32_t character = cell_character(canvas->cells[i]);
        bool control = (character < ' ' && character != CELL_TAIL) || (character >= 0x7f && character < 0xa0);
        require(!control, "no control character is drawn");
        require(canvas->glyphs->unicode || character < 0x7f, "an ASCII terminal gets ASCII");
    }
}

static void take_bytes(struct stage *stage, const uint8_t *bytes, size_t count)
{
    int frames = 0;
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] != SILENCE || frames++ >= MOST_FRAMES) {
            int keys[2], decoded = keys_decode(&stage->decoder, bytes[i], keys);
            for (int k = 0; k < decoded; k++)
                press(stage, keys[k]);
            continue;
        }
        if (keys_unfinished(&stage->decoder))
            press(stage, keys_give_up(&stage->decoder));
        pass_a_second(stage);
        draw(stage);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct glyphs *const glyph_sets[] = {&glyphs_ascii, &glyphs_console, &glyphs_braille};
    static const struct test_choice tests[] = {{"soak", "five minutes"}, {"supply", "load steps"}};
    if (size < HEADER_BYTES)
        return 0;
    require(setlocale(LC_CTYPE, "C.UTF-8"), "there is a UTF-8 locale");
    struct dashboard_options options = {.tests = tests, .test_count = COUNT_OF(tests), .title = "run.jsonl"};
    options.replay = data[2] & 1;
    struct stage stage = {{&options, watch_new(), .mouse = true, .theme_name = "default"}};
    stage.scene.watch->keeps_past = !options.replay;
    stage.canvas.glyphs = glyph_sets[data[2] / 2 % COUNT_OF(glyph_sets)];
    canvas_resize(&stage.canvas, data[0], data[1] % 64);

    stream_init(&stage.stream, watch_sink(stage.scene.watch));
    stream_begin(&stage.stream, (struct begin){1711324800000});
    stream_fact(&stage.stream, FACT_RUN_INTERVAL_MS, NULL, "1000");
    simulator_open(NULL, NAN, &stage.source, &stage.loader, NULL);
    for (int second = 0; second < FIRST_SECONDS; second++)
        pass_a_second(&stage);

    draw(&stage);
    take_bytes(&stage, data + HEADER_BYTES, size - HEADER_BYTES);
    draw(&stage);

    stage.loader->close(stage.loader);
    stage.source->close(stage.source);
    stream_free(&stage.stream);
    watch_free(stage.scene.watch);
    canvas_free(&stage.canvas);
    return 0;
}
