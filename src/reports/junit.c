#include "reports/junit.h"

#include "base/text.h"
#include "page/markup.h"

/* A check that cannot tell is an error, since CI takes a skipped case for good news. */
static const char *const elements[] = {[VERDICT_UNKNOWN] = "error",
                                       [VERDICT_PASS] = NULL,
                                       [VERDICT_FAIL] = "failure",
                                       [VERDICT_SKIPPED] = "skipped"};

static void write_case(struct buffer *out, const char *suite, const struct ruling *ruling)
{
    markup_between(out, "    <testcase classname=\"", suite, "\"");
    markup_between(out, " name=\"", ruling->name, "\">\n");
    const char *element = elements[ruling->result];
    if (element) {
        buffer_format(out, "      <%s", element);
        markup_between(out, " message=\"", ruling->evidence, "\">");
        markup_text(out, ruling->evidence);
        buffer_format(out, "</%s>\n", element);
    } else {
        markup_between(out, "      <system-out>", ruling->evidence, "</system-out>\n");
    }
    buffer_text(out, "    </testcase>\n");
}

static void write_suite(struct buffer *out, const struct run *run)
{
    const struct judgement *judgement = &run->judgement;
    size_t counts[COUNT_OF(elements)] = {0};
    for (size_t i = 0; i < judgement->count; i++)
        counts[judgement->rulings[i].result]++;
    char name[TEXT_SIZE];
    text_format(name, sizeof name, "soaktop%s%s%s", run->name[0] ? "." : "", run->name,
                run_is_simulated(run) ? " (SIMULATED)" : "");
    markup_between(out, "  <testsuite name=\"", name, "\"");
    buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
                  judgement->count, counts[VERDICT_FAIL], counts[VERDICT_UNKNOWN], counts[VERDICT_SKIPPED],
                  run->summary.duration_s);
    for (size_t i = 0; i < judgement->count; i++)
        write_case(out, name, &judgement->rulings[i]);
    buffer_text(out, "  </testsuite>\n");
}

int junit_write(const char *path, const struct output_rules *rules, const struct run *runs, size_t count,
                struct error *error)
{
    struct buffer text = {0};
    buffer_text(&text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (size_t i = 0; i < count; i++)
        write_suite(&text, &runs[i]);
    buffer_text(&text, "</testsuites>\n");
    int result = output_write(path, rules, text.data, text.length, error);
    buffer_free(&text);
    return result;
}
