#include "outputs/json.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* A double holds any decimal of this many digits, and prints it back unchanged. */
enum { EXACT_DIGITS = 15 };

json_t *to_json_number(double number, int decimals)
{
    value_t value = value_from_number(number, decimals);
    if (!value_known(value))
        return json_null();
    double rounded = value_to_number(value, decimals);
    json_int_t whole = (json_int_t)rounded;
    return (double)whole == rounded ? json_integer(whole) : json_real(rounded);
}

json_t *to_json_text(const char *text)
{
    if (!text)
        return json_null();
    char *clean = text_clean(must_copy(text));
    json_t *string = json_string(clean);
    free(clean);
    return string;
}

json_t *to_json_answer(enum answer answer)
{
    return answer == ANSWER_UNKNOWN ? json_null() : json_boolean(answer == ANSWER_YES);
}

json_t *to_json_facts(const struct model *model)
{
    json_t *facts = json_object();
    for (size_t i = 0; i < model->fact_count; i++)
        json_object_set_new(facts, model->facts[i].key, to_json_text(model->facts[i].value));
    return facts;
}

json_t *to_json_findings(const struct findings *findings)
{
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        json_array_append_new(list, json_pack("{ss ss so so}", "code", finding->code, "severity",
                                              severity_names[finding->severity], "message",
                                              to_json_text(finding->message), "advice",
                                              to_json_text(finding->advice)));
    }
    return list;
}

#define PRINTING (JSON_INDENT(2) | JSON_REAL_PRECISION(EXACT_DIGITS) | JSON_ENCODE_ANY)

void to_json_print_nested(FILE *out, json_t *value, int depth)
{
    char *text = json_dumps(value, PRINTING);
    for (char *rest = text; rest;) {
        fputs(strsep(&rest, "\n"), out);
        if (rest)
            fprintf(out, "\n%*s", 2 * depth, "");
    }
    free(text);
    json_decref(value);
}

void to_json_print(FILE *out, json_t *value)
{
    json_dumpf(value, out, PRINTING);
    fputc('\n', out);
    json_decref(value);
}
