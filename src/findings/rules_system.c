/* Rules about other programs, memory and file systems. */
#include <math.h>

#include "analysis/troubles.h"
#include "findings/describe_system.h"
#include "findings/rules.h"

#define FULL_PERCENT 95.0

void rule_score_disturbed(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    struct words rivals = describe_rivals(&inquiry->summary->rivals);
    bool scored = model_next_fact(model, FACT_SCORE_VALUE, NULL) || model_fact(model, FACT_RUN_COMMAND, NULL);
    if (scored && rivals.text[0])
        finding_advise(finding_open(inquiry, "While the score was taken, %s.", rivals.text),
                       "The board may score more on its own. Stop the other programs, and run it again.");
}

static double highest(const struct inquiry *inquiry, enum role role, const char *instance)
{
    int index = model_find(inquiry->model, role, instance);
    return index < 0 ? NAN : inquiry_range(inquiry, &inquiry->model->series[index]).max;
}

void rule_memory_pressure(struct inquiry *inquiry)
{
    double stalled = highest(inquiry, ROLE_PRESSURE_FULL, "memory");
    double in = highest(inquiry, ROLE_SWAP_IN, NULL), out = highest(inquiry, ROLE_SWAP_OUT, NULL);
    const char *lead = inquiry->final ? "Memory ran short: at worst," : "Memory is short:";
    struct finding *finding = NULL;
    if (stalled >= STALLED_PERCENT)
        finding = finding_open(inquiry, "%s all work waited for it %.0f %% of the time.", lead, stalled);
    else if (in >= THRASHING_MBPS && out >= THRASHING_MBPS)
        finding = finding_open(inquiry, "%s %.1f MB/s went out to swap, and %.1f came back.", lead, out, in);
    if (finding)
        finding_advise(finding,
                       "This slows the board whatever its clock. In the dashboard, p and then M show who "
                       "holds the memory.");
}

void rule_fs_full(struct inquiry *inquiry)
{
    for_each_series (used, inquiry->model, ROLE_FS_USED) {
        double percent = model_number_of(inquiry->model, used);
        if (percent >= FULL_PERCENT)
            finding_advise(
                finding_open(
                    inquiry, "The file system at %s is %.0f %% full, with %s free.", used->instance,
                    floor(percent),
                    describe_number(model_number(inquiry->model, ROLE_FS_FREE, used->instance), 0, "MiB")
                        .text),
                "Make room on it. Once it is full, logs, updates and recordings there fail.");
    }
}

void rule_fs_read_only(struct inquiry *inquiry)
{
    for_each_series (flag, inquiry->model, ROLE_FS_READ_ONLY)
        if (inquiry_range(inquiry, flag).max > 0)
            finding_advise(
                finding_open(inquiry, "The file system at %s has gone read-only.", flag->instance),
                "The kernel does that after errors. Copy off what matters, then check the disk, its "
                "cable and the supply, and run fsck.");
}
