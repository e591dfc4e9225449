#include "reports/review_scores.h"

#include <math.h>

#include "base/text.h"
#include "model/ceilings.h"
#include "verdict/checks.h"

#define SHARED_CPU_PERCENT 90.0
#define UNWATCHED_START_S 2.0 /* the governor's ramp, and a sample */

enum bus { BUS_NONE, BUS_MEMORY, BUS_RECORDED };

/* The rest, such as latencies and other block sizes, are in the JSON's "results". */
static const struct headline {
    const char *key, *label, *step;
    enum bus bus;
    const char *cpu_share_key, *per_watt_key;
} headlines[] = {
    {"gflops_fp32", "Arithmetic, fp32", "burn", BUS_NONE, "burn_cpu_percent", "gflops_per_watt"},
    {"gflops_fp64", "Arithmetic, fp64", "burn", BUS_NONE, "burn_cpu_percent", "gflops_per_watt"},
    {"matrix_gflops", "Matrix product, fp64", "matrix", BUS_NONE, "matrix_cpu_percent",
     "matrix_gflops_per_watt"},
    {"memory_gbps", "Memory, both ways", "memory", BUS_MEMORY, "memory_cpu_percent", "memory_gbps_per_watt"},
    {"memory_read_gbps", "Memory read", "memory", BUS_MEMORY, "memory_cpu_percent"},
    {"memory_write_gbps", "Memory write", "memory", BUS_MEMORY, "memory_cpu_percent"},
    {"aes_256_cbc_16384_mbps", "OpenSSL AES-256-CBC", "crypto"},
    {"sha256_16384_mbps", "OpenSSL SHA-256", "crypto"},
    {"sha512_16384_mbps", "OpenSSL SHA-512", "crypto"},
    {"seq_read_mbps", "Disk read, 1 MiB", "disk", BUS_RECORDED},
    {"seq_write_mbps", "Disk write, 1 MiB", "disk", BUS_RECORDED},
    {"rand_read_iops", "Disk read, 4 KiB", "disk", BUS_RECORDED},
    {"rand_write_iops", "Disk write, 4 KiB", "disk", BUS_RECORDED},
    {"rand_read_qd1_iops", "Disk read, 4 KiB singly", "disk", BUS_RECORDED},
    {"rand_write_qd1_iops", "Disk write, 4 KiB singly", "disk", BUS_RECORDED},
    {"net_send_mbit_s", "Network, sending", "network", BUS_RECORDED},
    {"net_receive_mbit_s", "Network, receiving", "network", BUS_RECORDED},
};

_Static_assert(COUNT_OF(headlines) <= MAX_REVIEW_SCORES, "room for every score");

static const char *fault_of(const struct load_step *step)
{
    struct clock_time time = step->clock_time;
    if (step->wrong_results)
        return "wrong result";
    if (step->throttled)
        return "throttled";
    if (step->stopped_badly)
        return "stopped";
    return (double)time.low_ms > (1 - NEARLY_ALL) * (double)time.watched_ms ? "clock low" : NULL;
}

/* In a run that lost speed elsewhere, a step needs readings of its own to show that it did not. */
static bool has_own_proof(const struct run *run, const struct load_step *step)
{
    const struct summary *summary = &run->summary;
    bool flagged = summary->coverage.flagged_share[CAUSE_HEAT] >= NEARLY_ALL;
    struct clock_time time = step->clock_time;
    double read_s = (double)(flagged ? time.clocked_ms : time.measured_ms) / 1000;
    if (summary->speed.never_full.low_s > 0 || summary->coverage.read_share < NEARLY_ALL)
        return false;
    if (!step->meant_for_cpus)
        return flagged;
    return !isnan(step->mean_clock_mhz) && !basis_is_own_best(summary->speed.worst.basis) &&
           read_s >= NEARLY_ALL * (step->seconds - UNWATCHED_START_S);
}

enum answer review_step_speed(const struct run *run, const struct load_step *step, const char **why_not)
{
    const char *fault = fault_of(step);
    *why_not = fault ? fault : "";
    if (fault)
        return ANSWER_NO;
    enum answer whole = run->judgement.full_speed;
    return whole == ANSWER_YES || (whole == ANSWER_NO && has_own_proof(run, step)) ? ANSWER_YES
                                                                                   : ANSWER_UNKNOWN;
}

static void judge(struct review_score *score, const struct run *run, const struct headline *headline)
{
    score->why_not = "";
    for (size_t i = 0; i < run->summary.step_count; i++)
        if (text_is(run->summary.steps[i].name, headline->step))
            score->full_speed = review_step_speed(run, &run->summary.steps[i], &score->why_not);
    double share = headline->cpu_share_key
                       ? model_fact_number(run->model, FACT_SCORE_VALUE, headline->cpu_share_key)
                       : NAN;
    if (score->full_speed != ANSWER_NO && share < SHARED_CPU_PERCENT) {
        score->full_speed = ANSWER_NO;
        score->why_not = "CPUs shared";
    }
    /* Only the most crowded step is known, and not which one it was. */
    if (score->full_speed == ANSWER_YES && isnan(share) &&
        run->summary.rivals.others_percent > RIVALS_MOST_PERCENT)
        score->full_speed = ANSWER_UNKNOWN;
}

/* Where there is an fp32 score, the work per watt is that one's. */
static const char *per_watt_of(const struct headline *headline, const struct model *model)
{
    bool taken = text_is(headline->key, "gflops_fp64") && model_fact(model, FACT_SCORE_VALUE, "gflops_fp32");
    return !taken && headline->per_watt_key && model_fact(model, FACT_SCORE_VALUE, headline->per_watt_key)
               ? headline->per_watt_key
               : NULL;
}

size_t review_scores_collect(const struct run *run, struct review_score scores[MAX_REVIEW_SCORES])
{
    const struct model *model = run->model;
    size_t count = 0;
    for (const struct headline *headline = headlines; headline < headlines + COUNT_OF(headlines);
         headline++) {
        const char *key = headline->key;
        if (!model_fact(model, FACT_SCORE_VALUE, key))
            continue;
        double ceiling = headline->bus == BUS_MEMORY ? memory_ceiling_gbps(model)
                                                     : model_fact_number(model, FACT_SCORE_CEILING, key);
        scores[count] = (struct review_score){
            .key = key,
            .label = headline->label,
            .step = headline->step,
            .value = model_fact(model, FACT_SCORE_VALUE, key),
            .unit = fact_or(model, FACT_SCORE_UNIT, key, ""),
            .note = fact_or(model, FACT_SCORE_NOTE, key, ""),
            .has_bus = headline->bus != BUS_NONE,
            .ceiling = ceiling > 0 ? ceiling : NAN,
            .per_watt_key = per_watt_of(headline, model),
        };
        judge(&scores[count++], run, headline);
    }
    return count;
}

bool review_step_is_scored(const struct run *run, const struct load_step *step)
{
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        if (text_is(headlines[i].step, step->name) &&
            model_fact(run->model, FACT_SCORE_VALUE, headlines[i].key))
            return true;
    return false;
}

bool review_scores_include(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        if (text_is(headlines[i].key, key) || text_is(headlines[i].per_watt_key, key))
            return true;
    return false;
}
