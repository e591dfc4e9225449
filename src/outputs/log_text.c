#include "outputs/log_text.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "findings/describe.h"

/* So that a 24-line terminal always has one in sight. */
enum { ROWS_BETWEEN_HEADERS = 20 };

static void introduce(FILE *out, struct analysis *analysis)
{
    const struct model *model = analysis_model(analysis);
    const char *scenario = model_fact(model, FACT_RUN_SIMULATED, NULL);
    const char *label = model_fact(model, FACT_RUN_LABEL, NULL);
    const char *hint = model_fact(model, FACT_THROTTLE_HINT, NULL);
    struct words date = describe_date(model, model->t_ms);
    fputs("# ", out);
    if (scenario)
        fprintf(out, "SIMULATED (%s): ", scenario);
    fprintf(out, "%s%s%.10s%s%s\n", describe_board(model).text, date.text[0] ? ", " : "", date.text,
            label ? ", " : "", label ? label : "");
    if (hint && describe_heat(model, analysis_moment(analysis)) == ANSWER_UNKNOWN)
        fprintf(out, "# Throttling is unknown: %s\n", hint);
}

/* Rows less than a second apart show tenths too. */
static bool is_fast(const struct model *model)
{
    return model_fact_number(model, FACT_RUN_INTERVAL_MS, NULL) < 1000;
}

static char *time_of(char out[TIME_OF_DAY_TEXT], const struct model *model, int64_t t_ms)
{
    int64_t wall_ms = model->begin.wall_ms == TIME_UNKNOWN ? 0 : model->begin.wall_ms;
    model_time_of_day(model, t_ms, out);
    return is_fast(model)
               ? text_append(out, TIME_OF_DAY_TEXT, ".%d", (int)(llabs(wall_ms + t_ms) % 1000 / 100))
               : out;
}

static void print_header(FILE *out, struct analysis *analysis)
{
    struct summary summary;
    analysis_summarise(analysis, &summary);
    fprintf(out, "%-*s %6s %5s %5s %6s %7s %9s  %s%s\n", is_fast(analysis_model(analysis)) ? 10 : 8, "time",
            "temp C", "MHz", "CPU %", summary.watts_source == WATTS_ESTIMATE ? "est. W" : "W", "input V",
            "disk MB/s", "throttling",
            model_fact(analysis_model(analysis), FACT_RUN_SIMULATED, NULL) ? "  (SIMULATED)" : "");
}

static void print_cell(FILE *out, int width, int decimals, double number)
{
    if (isnan(number))
        fprintf(out, " %*s", width, "-");
    else
        fprintf(out, " %*.*f", width, decimals, number);
}

static const char *state_of(const struct model *model, const struct moment *moment)
{
    enum answer heat = describe_heat(model, moment), voltage = moment->throttled[CAUSE_UNDERVOLTAGE];
    if (heat == ANSWER_YES)
        return voltage == ANSWER_YES ? "THROTTLED heat, under-voltage" : "THROTTLED heat";
    if (voltage == ANSWER_YES)
        return "THROTTLED under-voltage";
    if (moment->throttled[CAUSE_UNKNOWN] == ANSWER_YES)
        return "slowed, cause unknown";
    if (heat == ANSWER_UNKNOWN)
        return voltage == ANSWER_NO ? "heat unknown" : "unknown";
    return voltage == ANSWER_NO ? "no" : "not by heat";
}

/* Past the first hour, a line gives the date whenever it is new. */
static void tell_day(struct log_text *log, FILE *out, const struct model *model)
{
    if (model->begin.wall_ms == TIME_UNKNOWN ||
        (model->t_ms <= 3600000 && !log->told_day && !model_fact(model, FACT_BOARD_BOOT_ID, NULL)))
        return;
    int64_t day = ((model->begin.wall_ms + model->t_ms) / 1000 + model->begin.utc_offset_s) / 86400;
    struct words words = day == log->told_day ? (struct words){0} : describe_day(model, model->t_ms);
    if (words.text[0])
        fprintf(out, "# %s\n", words.text);
    log->told_day = day;
}

void log_text_sample(struct log_text *log, FILE *out, struct analysis *analysis)
{
    const struct moment *moment = analysis_moment(analysis);
    if (!log->introduced)
        introduce(out, analysis);
    log->introduced = true;
    tell_day(log, out, analysis_model(analysis));
    if (log->rows_to_header-- == 0) {
        print_header(out, analysis);
        log->rows_to_header = ROWS_BETWEEN_HEADERS - 1;
    }

    char time[TIME_OF_DAY_TEXT];
    fprintf(out, "%-8s", time_of(time, analysis_model(analysis), moment->t_ms));
    print_cell(out, 6, 1, moment->temp_c);
    print_cell(out, 5, 0, moment->clock_mhz);
    print_cell(out, 5, 0, moment->load_percent);
    print_cell(out, 6, 1, moment->watts);
    print_cell(out, 7, 2, moment->input_v);
    print_cell(out, 9, 1, moment->disk_read_mbps + moment->disk_write_mbps);
    fprintf(out, "  %s\n", state_of(analysis_model(analysis), moment));
}

void log_text_event(FILE *out, const struct model *model, const struct event *event)
{
    char time[TIME_OF_DAY_TEXT], text[EVENT_TEXT];
    if (event->kind != EVENT_LOAD_PENDING && event->kind != EVENT_END && event->text[0])
        fprintf(out, "# %s %s\n", time_of(time, model, event->t_ms), describe_event(text, event));
}
