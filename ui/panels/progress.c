/* The line that says how far a test or a replay has come. */
#include "base/text.h"
#include "findings/describe_plan.h"
#include "ui/panels/panels.h"

/* `length_ms` is 0 where the end is not known. */
static void write_position(struct pen *pen, int64_t done_ms, int64_t length_ms)
{
    char done[DURATION_TEXT], length[DURATION_TEXT], text[2 * DURATION_TEXT + 8];
    duration_stopwatch(done, done_ms > 0 ? done_ms : 0);
    pen->x += 2;
    if (length_ms <= 0) {
        pen_text(pen, STYLE_TEXT, done);
        return;
    }
    duration_stopwatch(length, length_ms);
    int width = 2 * pen_measure(pen, length) + 4;
    pen_meter(pen, pen_room(pen) - width - 1, (double)done_ms / (double)length_ms, GRADIENT_CLOCK);
    pen_right(pen, STYLE_TEXT, width, text_format(text, sizeof text, "%s of %s", done, length));
}

static void write_replay(struct pen *pen, const struct scene *scene)
{
    const struct model *model = scene->watch->model;
    const char *state = fact_or(model, FACT_REPLAY_STATE, NULL, "");
    const char *speed = model_fact(model, FACT_REPLAY_SPEED, NULL);
    pen_text(pen, STYLE_SELECTED, pen->area.width < 60 ? "REPLAY" : " REPLAY ");
    pen_format(pen, text_is(state, "playing") ? STYLE_TEXT : STYLE_WARNING, " %-7s", state);
    if (speed && !text_is(state, "following"))
        pen_format(pen, STYLE_TEXT,
                   speed[0] >= '0' && speed[0] <= '9' && !text_ends(speed, "x") ? " %sx" : " %s", speed);
    if (model->t_ms == TIME_UNKNOWN)
        return;

    const struct tracks *whole = scene->options->whole_run;
    bool known = whole && tracks_first_ms(whole) != TIME_UNKNOWN;
    write_position(pen, model->t_ms - scene->watch->first.t_ms,
                   known ? tracks_last_ms(whole) - tracks_first_ms(whole) : 0);
}

static void write_phase(struct pen *pen, const struct model *model)
{
    const struct phase *phase = &model->phase;
    pen_text(pen, STYLE_SELECTED, pen->area.width < 60 ? "TEST" : " TEST ");
    struct words whole = model->step.number ? describe_step(model) : words_of("%s", phase->text);
    struct words left = describe_time_left(model);
    if (left.text[0])
        words_add(&whole, ", %s", left.text);
    bool roomy = whole.text[0] && pen_measure(pen, whole.text) + 28 < pen_room(pen);
    pen_format(pen, STYLE_VALUE, " %s",
               roomy                ? whole.text
               : model->step.number ? model->step.name
                                    : phase->name);
    write_position(pen, model->t_ms == TIME_UNKNOWN ? 0 : model->t_ms - phase->since_ms, phase->length_ms);
}

static void write_end(struct pen *pen)
{
    pen_text(pen, STYLE_SELECTED, pen->area.width < 60 ? "TEST" : " TEST ");
    pen_text(pen, STYLE_VALUE, " over");
    pen_text(pen, STYLE_TEXT, ": these are its last readings. Esc goes live again.");
}

void header_progress(struct pen *pen, const struct scene *scene)
{
    if (scene->options->replay)
        write_replay(pen, scene);
    else if (scene->watch->test_over)
        write_end(pen);
    else if (scene->watch->model->phase.name[0])
        write_phase(pen, scene->watch->model);
}
