/* The lines at the top of every view: what this is, the answer in words, and the main readings. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "model/hot_zones.h"
#include "ui/panels/panels.h"
#include "ui/panels/pieces.h"

static void add_recording(struct pieces *line, const struct pen *pen, const struct model *model)
{
    const char *path = model_fact(model, FACT_RUN_RECORDING, NULL);
    if (!path)
        return;
    char elapsed[DURATION_TEXT];
    pieces_add(line, 0, JOINT_RIGHT, STYLE_BAD, pen->glyphs->braille ? "● REC" : "REC");
    pieces_add(line, 5, JOINT_SPACE, STYLE_TEXT, file_name(path));
    if (model->recording_since_ms != TIME_UNKNOWN && model->t_ms >= model->recording_since_ms)
        pieces_add(line, 4, JOINT_SPACE, STYLE_LABEL,
                   duration_stopwatch(elapsed, model->t_ms - model->recording_since_ms));
}

static void add_time(struct pieces *line, const struct scene *scene, bool with_uptime)
{
    const struct model *model = scene->watch->model;
    if (model->t_ms == TIME_UNKNOWN)
        return;
    char text[FIELD_TEXT], time[TIME_OF_DAY_TEXT];
    double uptime_s = model_fact_number(model, FACT_BOARD_UPTIME_S, NULL);
    if (with_uptime && uptime_s >= 0 && uptime_s < (double)MAX_TIME_MS / 1000) {
        duration_stopwatch(time, (int64_t)(uptime_s * 1000) + model->t_ms);
        pieces_add(line, 8, JOINT_RIGHT, STYLE_LABEL, text_format(text, sizeof text, "up %s", time));
    }
    const struct tracks *whole = scene->options->whole_run;
    bool long_run = whole && tracks_first_ms(whole) != TIME_UNKNOWN &&
                    tracks_last_ms(whole) - tracks_first_ms(whole) > 3600000;
    if (scene->options->replay && (long_run || run_goes_by_dates(model, &scene->watch->summary)))
        pieces_add(line, 1, JOINT_RIGHT, STYLE_TEXT, describe_day_and_time(model, model->t_ms).text);
    else
        pieces_add(line, 6, JOINT_RIGHT, STYLE_TEXT, model_time_of_day(model, model->t_ms, time));
}

/* The rest of the screen is of the past, so this line keeps the present in sight. */
static void write_past_title(struct pen *pen, const struct scene *scene)
{
    const struct watch *watch = scene->watch;
    const struct moment *now = &watch->summary.now;
    char text[PIECE_TEXT], time[TIME_OF_DAY_TEXT], ago[DURATION_TEXT], figure[FIELD_TEXT];
    struct pieces line;
    line.count = 0;
    pieces_add(
        &line, 0, JOINT_GAP, STYLE_NOTICE,
        text_format(text, sizeof text, " PAST %s ", model_time_of_day(watch->model, scene->cursor_ms, time)));
    if (model_fact(watch->model, FACT_RUN_SIMULATED, NULL))
        pieces_add(&line, 0, JOINT_GAP, STYLE_SIMULATED, "SIMULATED");
    duration_stopwatch(ago, watch->model->t_ms - scene->cursor_ms);
    pieces_add(&line, 3, JOINT_GAP, STYLE_WARNING, text_format(text, sizeof text, "%s ago", ago));
    pieces_add(&line, 5, JOINT_GAP, STYLE_LABEL, "Esc returns");
    if (watch->test_over) {
        pieces_write(&line, pen);
        return;
    }
    if (model_fact(watch->model, FACT_RUN_RECORDING, NULL))
        pieces_add(&line, 4, JOINT_GAP, STYLE_BAD, "REC");
    if (*number_text(figure, now->temp_c, 1, " C"))
        pieces_add(&line, 2, JOINT_RIGHT, STYLE_VALUE, text_format(text, sizeof text, "now %s", figure));
    if (watch->state.tone == TONE_BAD)
        pieces_add(&line, 1, JOINT_RIGHT, STYLE_ALARM,
                   text_starts(watch->state.text, "THROTTLED") ? "THROTTLED now" : "trouble now");
    pieces_write(&line, pen);
}

void header_title(struct pen *pen, const struct scene *scene)
{
    if (scene->in_past) {
        write_past_title(pen, scene);
        return;
    }
    const struct model *model = scene->watch->model;
    bool simulated = model_fact(model, FACT_RUN_SIMULATED, NULL);
    struct pieces line;
    line.count = 0;
    pieces_add(&line, pen->area.width < 60 ? 3 : 1, JOINT_GAP, STYLE_KEY, "soaktop");
    if (simulated)
        pieces_add(&line, 0, JOINT_GAP, STYLE_SIMULATED, pen->area.width < 60 ? "SIMULATED" : " SIMULATED ");
    if (model->t_ms != TIME_UNKNOWN)
        pieces_add(&line, 2, JOINT_GAP, STYLE_TITLE, scene->watch->roster.board.text);
    pieces_add(&line, 4, JOINT_GAP, STYLE_TEXT, model_fact(model, FACT_RUN_LABEL, NULL));
    pieces_add(&line, 7, JOINT_GAP, STYLE_LABEL, model_fact(model, FACT_RUN_SIMULATED, NULL));
    if (model_fact(model, FACT_RUN_SYSROOT, NULL))
        pieces_add(&line, 4, JOINT_GAP, STYLE_UNKNOWN, "sysroot");
    if (scene->watch->test_over)
        pieces_add(&line, 3, JOINT_RIGHT, STYLE_TEXT,
                   file_name(fact_or(model, FACT_RUN_RECORDING, NULL, "")));
    else if (!scene->options->replay)
        add_recording(&line, pen, model);
    else if (scene->options->title)
        pieces_add(&line, 3, JOINT_RIGHT, STYLE_TEXT, file_name(scene->options->title));
    add_time(&line, scene, pen->area.width >= 90);
    pieces_write(&line, pen);
}

void header_state(struct pen *pen, const struct scene *scene, int margin)
{
    const struct watch *watch = scene->shown;
    enum style style =
        watch->state.tone == TONE_BAD && !scene->in_past ? STYLE_ALARM : style_of_tone(watch->state.tone);
    if (style == STYLE_ALARM && pen->glyphs->unicode)
        pen_fill(pen, (struct rect){0, 0, pen->area.width, pen->area.height}, ' ', style);
    struct pen words =
        pen_within(pen, (struct rect){margin, 0, pen->area.width - 2 * margin, pen->area.height});
    pen_paragraph(&words, style, watch->state.text);
}

static void add_missing(struct pieces *line, const struct model *model, enum role role, const char *name)
{
    char text[FIELD_TEXT];
    const char *reason = value_missing_reason(model_value(model, role, NULL));
    pieces_add(line, 1, JOINT_BAR, STYLE_UNKNOWN,
               text_format(text, sizeof text, "%s %s", name, reason ? reason : "unknown"));
}

static void add_remark(struct pieces *line, int rank, const char *before, double number, int decimals,
                       const char *unit)
{
    char text[PIECE_TEXT], figure[FIELD_TEXT];
    if (*number_text(figure, number, decimals, unit)) {
        size_t length = strlen(text_copy(text, sizeof text, before));
        text_copy(text + length, sizeof text - length, figure);
        pieces_add(line, rank, JOINT_GAP, STYLE_LABEL, text);
    }
}

/* What the processor is sold as: from the kernel, or from a name such as "Xeon(R) @ 2.00GHz". */
static double nominal_mhz(const struct model *model)
{
    const struct fact *base = model_next_fact(model, FACT_CLUSTER_BASE_MHZ, NULL);
    const char *at = strstr(fact_or(model, FACT_BOARD_SOC, NULL, ""), "@ ");
    if (base)
        return model_fact_number(model, FACT_CLUSTER_BASE_MHZ, base->instance);
    if (at && text_ends(at, "GHz") && strtod(at + 1, NULL) > 0)
        return 1000 * strtod(at + 1, NULL);
    return model_fact_number(model, FACT_SOC_NOMINAL_MHZ, NULL);
}

static void add_temperature_and_clock(struct pieces *line, const struct watch *watch)
{
    const struct summary *summary = &watch->summary;
    char text[FIELD_TEXT], full[FIELD_TEXT];
    if (isnan(summary->now.temp_c))
        add_missing(line, watch->model, ROLE_SOC_TEMP, "temp");
    pieces_add(line, 0, JOINT_BAR, STYLE_VALUE, number_text(text, summary->now.temp_c, 1, " C"));
    add_remark(line, 6, "peak ", summary->peak_temp_c, 1, "");
    const struct series *fan = model_next_series(watch->model, ROLE_FAN_SPEED, NULL);
    if (fan)
        add_remark(line, 8, "fan ", model_number_of(watch->model, fan), 0, " rpm");

    if (isnan(summary->now.clock_mhz)) {
        if (model_value(watch->model, ROLE_SOC_CLOCK, NULL) == VALUE_ABSENT &&
            *number_text(text, nominal_mhz(watch->model), 0, " MHz nominal"))
            pieces_add(line, 1, JOINT_BAR, STYLE_TEXT, text);
        else
            add_missing(line, watch->model, ROLE_SOC_CLOCK, "clock");
        return;
    }
    pieces_add(line, 0, JOINT_BAR, STYLE_VALUE, number_text(text, summary->now.clock_mhz, 0, ""));
    if (*number_text(full, model_fact_number(watch->model, FACT_SOC_MAX_MHZ, NULL), 0, ""))
        pieces_add(line, 4, JOINT_SPACE, STYLE_LABEL, text_format(text, sizeof text, "of %s", full));
    pieces_add(line, 0, JOINT_SPACE, STYLE_LABEL, "MHz");
}

static void add_hot_zone(struct pieces *line, const struct model *model)
{
    enum { LONGEST_NAME = 14 };
    int count;
    const struct series *zone = hottest_zone(model, &count);
    if (!zone)
        return;
    char name[ID_SIZE], text[PIECE_TEXT], figure[FIELD_TEXT];
    text_format(text, sizeof text, "%.*s %s", LONGEST_NAME, short_sensor_name(name, zone),
                number_text(figure, model_number_of(model, zone), 1, " C"));
    pieces_add(line, 0, JOINT_BAR, STYLE_ALARM, text_clean(text));
    if (count > 1)
        pieces_add(line, 4, JOINT_SPACE, STYLE_BAD, text_format(text, sizeof text, "+%d hot", count - 1));
}

static void add_power(struct pieces *line, const struct summary *summary)
{
    char text[FIELD_TEXT + 1] = "~";
    bool watts = *number_text(text + 1, summary->now.watts, 1, " W");
    if (watts)
        pieces_add(line, 3, JOINT_BAR, STYLE_VALUE,
                   summary->watts_source == WATTS_ESTIMATE ? text : text + 1);
    pieces_add(line, 5, watts ? JOINT_GAP : JOINT_BAR, STYLE_TEXT,
               number_text(text, summary->now.input_v, 2, " V"));
    add_remark(line, 9, "lowest ", summary->lowest_input_v, 2, "");
}

static void add_loads(struct pieces *line, const struct watch *watch)
{
    const struct model *model = watch->model;
    char text[PIECE_TEXT] = "", figure[FIELD_TEXT];
    int64_t since_ms = model->t_ms;
    for (size_t i = 0; i < model->load_count; i++) {
        const struct running_load *load = &model->loads[i];
        text_append(text, sizeof text, load->workers ? "%s%s x%d" : "%s%s", i ? ", " : "", load->name,
                    load->workers);
        since_ms = load->since_ms < since_ms ? load->since_ms : since_ms;
    }
    if (!model->load_count) {
        if (*number_text(figure, watch->summary.now.load_percent, 0, "%"))
            pieces_add(line, 4, JOINT_BAR, STYLE_TEXT, text_format(text, sizeof text, "CPU %s", figure));
        return;
    }
    pieces_add(line, 2, JOINT_BAR, STYLE_KEY, text);
    pieces_add(line, 4, JOINT_GAP, STYLE_TEXT, duration_stopwatch(figure, model->t_ms - since_ms));

    double burn = model_number(model, ROLE_BURN_GFLOPS, NULL), watts = watch->summary.now.watts;
    double gflops = isnan(burn) ? model_number(model, ROLE_MATRIX_GFLOPS, NULL) : burn;
    pieces_add(line, 4, JOINT_GAP, STYLE_VALUE, number_text(figure, gflops, 1, " GFLOPS"));
    if (watts > 0)
        add_remark(line, 7, watch->summary.watts_source == WATTS_ESTIMATE ? "~" : "", gflops / watts, 1,
                   " per W");
    pieces_add(line, 4, JOINT_GAP, STYLE_VALUE,
               number_text(figure, model_number(model, ROLE_MEMORY_BANDWIDTH, NULL), 1, " GB/s"));
}

void header_readings(struct pen *pen, const struct scene *scene)
{
    const struct watch *watch = scene->shown;
    if (watch->model->t_ms == TIME_UNKNOWN)
        return;
    struct pieces line;
    line.count = 0;
    add_temperature_and_clock(&line, watch);
    add_hot_zone(&line, watch->model);
    add_power(&line, &watch->summary);
    add_loads(&line, watch);
    pieces_write(&line, pen);
}
