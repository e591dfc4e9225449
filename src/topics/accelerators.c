/* GPU, NPU, memory controller, and other devices with a clock of their own. */
#include "model/accelerators.h"
#include "topics/sheet.h"

static const struct series *find(const struct model *model, enum role role, const char *instance)
{
    int index = model_find(model, role, instance);
    return index < 0 ? NULL : &model->series[index];
}

static void add_firmware_limits(struct sheet *sheet, struct words *words, const char *instance)
{
    if (!find(sheet->model, ROLE_GPU_HEAT_LIMITED, instance))
        return;
    double heat = sheet_number(sheet, ROLE_GPU_HEAT_LIMITED, instance);
    words_add(words, ", %s",
              heat > 0    ? "slowed by heat"
              : heat == 0 ? "not slowed by heat"
                          : "heat throttling unknown");
    if (sheet_number(sheet, ROLE_GPU_POWER_LIMITED, instance) > 0)
        words_add(words, ", power-limited (normal)");
}

static void tell_one(struct sheet *sheet, const struct accelerator_info *info, const struct series *first)
{
    const struct model *model = sheet->model;
    const char *instance = first->instance;
    const struct series *load = find(model, info->load, instance),
                        *clock = find(model, info->clock, instance),
                        *cooling = find(model, info->cooling, instance);
    if (first != (load ? load : clock ? clock : cooling))
        return;

    struct words words = {0};
    if (load)
        words_add(&words, "load %s", sheet_reading(sheet, load, 0).text);
    if (clock)
        words_add(&words, "%sclock %s", load ? ", " : "", sheet_reading(sheet, clock, 0).text);
    words_add_fact(&words, model, "at most %s MHz", info->max_mhz, instance);
    double step = sheet_number(sheet, info->cooling, instance);
    if (step > 0)
        words_add(&words, "%sslowed by heat (step %.0f)", words.text[0] ? ", " : "", step);
    else if (step == 0)
        words_add(&words, "%snot slowed by heat", words.text[0] ? ", " : "");
    if (info == &accelerator_infos[ACCELERATOR_GPU])
        add_firmware_limits(sheet, &words, instance);
    sheet_row(sheet, instance[0] ? instance : info->label, "%s", words.text[0] ? words.text : "unknown");
}

void tell_accelerators(struct sheet *sheet, const struct model *model)
{
    for (const struct accelerator_info *info = accelerator_infos;
         info < accelerator_infos + ACCELERATOR_KINDS; info++)
        for (size_t i = 0; i < model->series_count; i++) {
            const struct series *series = &model->series[i];
            if (series->role == info->load || series->role == info->clock || series->role == info->cooling)
                tell_one(sheet, info, series);
        }
}
