#include "outputs/status.h"

#include "findings/describe.h"
#include "outputs/json.h"

static json_t *text_or_null(const char *text)
{
    return to_json_text(text[0] ? text : NULL);
}

void status_print_json(FILE *out, const struct model *model, const char *state,
                       const struct findings *findings)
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
    json_object_set_new(status, "findings", to_json_findings(findings));
    to_json_print(out, status);
}
