#include "topics/sheet.h"

#include "base/text.h"

void sheet_row(struct sheet *sheet, const char *label, const char *format, ...)
{
    char text[2 * TEXT_SIZE];
    FORMAT_ARGUMENTS(text, sizeof text, format);
    if (label[0] || !sheet->flowing || !sheet->rows.count) {
        table_add(&sheet->rows, "%s", label);
        table_add(&sheet->rows, "%s", "");
    }
    table_extend(&sheet->rows, "; ", text_trim(text_clean(text)));
}

double sheet_number(struct sheet *sheet, enum role role, const char *instance)
{
    int index = model_find(sheet->model, role, instance);
    if (index >= 0)
        sheet->shown[index] = true;
    return model_number_at(sheet->model, index);
}

bool sheet_implies(struct sheet *sheet, enum role role, const char *instance, double number)
{
    bool same = model_number(sheet->model, role, instance) == number;
    if (same)
        sheet_number(sheet, role, instance);
    return same;
}

struct words sheet_reading(struct sheet *sheet, const struct series *series, int decimals)
{
    const struct model *model = sheet->model;
    sheet->shown[series - model->series] = true;
    value_t value = model->values[series - model->series];
    struct words words = describe_number(model_number_of(model, series), decimals, series->unit);
    if (value == VALUE_DENIED || value == VALUE_STALE)
        words_add(&words, value == VALUE_DENIED ? " (permission denied)" : " (stopped answering)");
    else if (value_known(value) && series->origin != ORIGIN_MEASURED)
        words_add(&words, " (%s)", origin_names[series->origin]);
    return words;
}

void sheet_series_row(struct sheet *sheet, const char *label, enum role role, int decimals)
{
    int index = model_find(sheet->model, role, NULL);
    if (index >= 0)
        sheet_row(sheet, label, "%s", sheet_reading(sheet, &sheet->model->series[index], decimals).text);
}

void sheet_fact_row(struct sheet *sheet, enum fact_kind kind)
{
    table_add_pair(&sheet->rows, fact_infos[kind].label, model_fact(sheet->model, kind, NULL));
}

void words_add_fact(struct words *words, const struct model *model, const char *format, enum fact_kind kind,
                    const char *instance)
{
    const char *value = model_fact(model, kind, instance);
    if (!value)
        return;
    if (words->text[0])
        words_add(words, ", ");
    words_add(words, format, value);
}
