/* The sentences that open a review. */
#include <math.h>

#include "base/text.h"
#include "findings/describe_speed.h"
#include "reports/review.h"
#include "reports/review_scores.h"

static void tell_heat(struct buffer *out, const struct summary *summary)
{
    if (isnan(summary->peak_temp_c)) {
        buffer_text(out, "Its temperature could not be read. ");
        return;
    }
    buffer_text(out, "The SoC ");
    if (!isnan(summary->idle_temp_c))
        buffer_format(out, "idled at %.1f C and ", summary->idle_temp_c);
    buffer_format(out, "peaked at %.1f C", summary->peak_temp_c);
    if (summary->peak_temp_c < summary->throttle_temp_c && !summary->causes[CAUSE_HEAT].episodes)
        buffer_format(out, ", %.1f C under %s limit", summary->throttle_temp_c - summary->peak_temp_c,
                      summary->throttle_temp_assumed ? "the assumed" : "its");
    if (!isnan(summary->ambient_c))
        buffer_format(out, ", in a room at %.1f C", summary->ambient_c);
    buffer_text(out, summary->settled == ANSWER_NO ? "; it was still warming. " : ". ");
}

static void tell_speed(struct buffer *out, const struct run *run)
{
    const struct summary *summary = &run->summary;
    char length[DURATION_TEXT];
    if (!summary->load_ran)
        buffer_text(out, "No load ran. ");
    else if (run->judgement.full_speed == ANSWER_YES)
        buffer_format(out, "The board held its full speed through %s of load%s. ",
                      duration_words(length, summary->loaded_s), describe_dips(&summary->speed.worst).text);
    else if (run->judgement.full_speed == ANSWER_UNKNOWN)
        buffer_text(out, "The readings cannot show whether the board held its speed. ");
    else if (summary->speed_lost_percent >= 1)
        buffer_format(out, "The board lost %.0f %% of its speed under load, sustaining %.0f of %.0f MHz. ",
                      summary->speed_lost_percent, summary->sustained_clock_mhz, summary->full_clock_mhz);
    else
        buffer_text(out, "The board did not always hold its full speed. ");
}

static void tell_power(struct buffer *out, const struct summary *summary)
{
    static const char *const sources[] = {
        [WATTS_NONE] = "",
        [WATTS_METER] = "measured at its input",
        [WATTS_ESTIMATE] = "estimated without USB, NVMe or fan",
        [WATTS_SENSOR] = "by a sensor that may not see the whole board",
    };
    if (summary->watts_source == WATTS_NONE || isnan(summary->sustained_watts))
        return;
    buffer_text(out, "It drew ");
    if (!isnan(summary->idle_watts))
        buffer_format(out, "%.1f W at idle and ", summary->idle_watts);
    buffer_format(out, "%.1f W under load, %s. ", summary->sustained_watts, sources[summary->watts_source]);
}

static void tell_scores(struct buffer *out, const struct run *run)
{
    struct review_score scores[MAX_REVIEW_SCORES];
    size_t count = review_scores_collect(run, scores), answers[ANSWER_YES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        answers[scores[i].full_speed]++;
    if (count && answers[ANSWER_YES] == count)
        buffer_text(out, "Every score was taken at full speed. ");
    else if (count && answers[ANSWER_NO] == count)
        buffer_text(out, "No score was taken at full speed. ");
    else if (answers[ANSWER_NO])
        buffer_format(out, "Of the %zu scores, %zu %s not taken at full speed. ", count, answers[ANSWER_NO],
                      answers[ANSWER_NO] == 1 ? "was" : "were");
}

static void tell_gaps(struct buffer *out, const struct run *run)
{
    struct table skipped = review_skipped(run);
    for (size_t row = 0; row < table_rows(&skipped); row++)
        buffer_format(out, "%s%s", row ? ", " : "These parts were skipped: ", table_cell(&skipped, row, 0));
    if (table_rows(&skipped))
        buffer_text(out, ". ");
    table_free(&skipped);
    if (run->summary.interrupted || run->summary.incidents[INCIDENT_CUTOFF].count || !run->summary.complete)
        buffer_text(out, "The review ended early, so this is the result so far. ");
    else if (text_is(run_fact(run, FACT_RUN_REVIEW), "quick"))
        buffer_text(out, "This was a quick review, too short to show whether the cooling holds. ");
}

struct buffer review_opening(const struct run *run)
{
    struct buffer out = {0};
    tell_speed(&out, run);
    tell_heat(&out, &run->summary);
    tell_power(&out, &run->summary);
    tell_scores(&out, run);
    tell_gaps(&out, run);
    out.data[--out.length] = '\0';
    return out;
}
