/* Rules about the GPU, the NPU and their like. */
#include "findings/rules.h"
#include "model/accelerators.h"

#define ADVICE "Its work runs slower, and it heats the CPU too. Improve the cooling."

static void report(struct inquiry *inquiry, const struct series *cooling, const char *label)
{
    const char *name = cooling->instance[0] ? cooling->instance : label;
    double step = model_number_of(inquiry->model, cooling);
    double highest = ranges_of(inquiry->summary->ranges, (int)(cooling - inquiry->model->series)).max;
    if (!(highest > 0))
        return;
    struct finding *finding =
        step > 0 && !inquiry->final
            ? finding_open(inquiry, "Heat is slowing the %s: its cooling device is at step %.0f.", name, step)
            : finding_open(inquiry,
                           "Heat slowed the %s during this run: its cooling device reached step %.0f.", name,
                           highest);
    finding_advise(finding, ADVICE);
}

static void report_flag(struct inquiry *inquiry, const struct series *flag)
{
    if (!(ranges_of(inquiry->summary->ranges, (int)(flag - inquiry->model->series)).max > 0))
        return;
    const char *space = flag->instance[0] ? " " : "";
    struct finding *finding =
        model_number_of(inquiry->model, flag) > 0 && !inquiry->final
            ? finding_open(inquiry, "Heat is slowing the GPU%s%s, its firmware says.", space, flag->instance)
            : finding_open(inquiry, "Heat slowed the GPU%s%s during this run, its firmware said.", space,
                           flag->instance);
    finding_advise(finding, ADVICE);
}

void rule_accelerator_throttled(struct inquiry *inquiry)
{
    for (size_t kind = 0; kind < ACCELERATOR_KINDS; kind++)
        for_each_series (cooling, inquiry->model, accelerator_infos[kind].cooling)
            report(inquiry, cooling, accelerator_infos[kind].label);
    for_each_series (flag, inquiry->model, ROLE_GPU_HEAT_LIMITED)
        report_flag(inquiry, flag);
}
