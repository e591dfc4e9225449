#include "outputs/status.h"

#include <stdlib.h>

#include "findings/describe.h"
#include "outputs/json.h"

static json_t *text_or_null(const char *text)
{
    return to_json_text(text[0] ? text : NULL);
}

static json_t *busiest_json(struct process_list *processes)
{
    enum { MOST_LISTED = 10 };
    struct process_rows rows = process_list_copy(processes);
    process_rows_sort(rows, PROCESSES_BY_CPU);
    json_t *list = json_array();
    for (size_t i = 0; i < rows.count && i < MOST_LISTED; i++) {
        const struct process_row *row = &rows.items[i];
        json_array_append_new(list, json_pack("{si so so so so}", "pid", row->pid, "name",
                                              to_json_text(row->name), "user", text_or_null(row->user),
                                              "cpu_percent", to_json_number(row->cpu_percent, 1),
                                              "memory_mib", to_json_number(row->memory_mib, 1)));
    }
    free(rows.items);
    return list;
}

void status_print_json(FILE *out, const struct model *model, const char *state,
                       const struct findings *findings, struct process_list *processes)
{
    json_t *values = json_object(), *missing = json_object(), *about = json_object();
    for (size_t i = 0; i < model->series_count; i++) {
        const struct series *series = &model->series[i];
        const char *reason = value_missing_reason(model->values[i]);
        json_object_set_new(values, series->id,
                            to_json_number(model_number_of(model, series), series->decimals));
        if (reason)
            json_object_set_new(missing, series->id, json_string(reason));
        json_object_set_new(about, series->id,
                            json_pack("{so ss so}", "unit", text_or_null(series->unit), "origin",
                                      origin_names[series->origin], "label", text_or_null(series->label)));
    }

    json_t *status = json_object();
    const char *scenario = model_fact(model, FACT_RUN_SIMULATED, NULL);
    json_object_set_new(status, "time", text_or_null(describe_date(model, model->t_ms).text));
    json_object_set_new(status, "simulated", json_boolean(scenario));
    json_object_set_new(status, "state", json_sprintf("%s%s", scenario ? "SIMULATED: " : "", state));
    json_object_set_new(status, "facts", to_json_facts(model));
    json_object_set_new(status, "values", values);
    json_object_set_new(status, "missing", missing);
    json_object_set_new(status, "series", about);
    json_object_set_new(status, "processes", busiest_json(processes));
    json_object_set_new(status, "findings", to_json_findings(findings));
    to_json_print(out, status);
}
