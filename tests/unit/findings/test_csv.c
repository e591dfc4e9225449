/* CSV as a live log prints it. */
#include "rig.h"

#include <stdlib.h>

#include "outputs/log_printer.h"

static struct log_printer *printer;
static FILE *out;
static char *text;
static size_t length;

static void print(void *context, const struct record *record)
{
    (void)context;
    log_printer_put(printer, rig.analysis, record);
}

static void start_csv(void)
{
    out = open_memstream(&text, &length);
    printer = log_printer_new(LOG_CSV, out);
    rig.downstream = (struct sink){print};
}

static void assert_csv(const char *expected)
{
    log_printer_free(printer);
    fclose(out);
    assert_string_equal(text, expected);
    free(text);
}

RIG_TEST(no_column_ever_shifts)
{
    start_csv();
    set(ROLE_TEMP, "a", -20.5);
    set(ROLE_TEMP, "b", 0);
    run_for(1);
    set(ROLE_TEMP, "a", NAN);
    set(ROLE_TEMP, "late", 30);
    stream_sample(&rig.stream, true);
    run_for(1);
    assert_csv("time,elapsed_s,temp[a],temp[b],loads,events\n"
               "2026-03-01T22:43:00.000+01:00,0,-20.5,0,,\n"
               "2026-03-01T22:43:01.000+01:00,1,,0,,\n");
}

RIG_TEST(an_event_is_in_the_row_that_it_came_of)
{
    start_csv();
    set(ROLE_THROTTLE_UNDERVOLTAGE, NULL, 0);
    run_for(1);
    start_load();
    run_for(1);
    set(ROLE_THROTTLE_UNDERVOLTAGE, NULL, 1);
    run_for(1);
    log_printer_flush(printer);
    const char *last_row = strstr(text, "2026-03-01T22:43:02.000+01:00,2,1,yes x4,");
    assert_contains(last_row, "under-voltage");

    char expected[TEXT_SIZE];
    assert_csv(text_format(expected, sizeof expected,
                           "time,elapsed_s,throttle.undervoltage,loads,events\n"
                           "2026-03-01T22:43:00.000+01:00,0,0,,\n"
                           "2026-03-01T22:43:01.000+01:00,1,0,yes x4,yes x4 started\n%s",
                           last_row));
}

RIG_TEST(text_never_becomes_a_formula)
{
    start_csv();
    fact(FACT_RUN_SIMULATED, NULL, "fan");
    fact(FACT_RUN_LABEL, NULL, "=HYPERLINK(\"x\",1)");
    fact(FACT_RUN_AMBIENT_C, NULL, "-5");
    stream_declare(&rig.stream, &(struct series){.id = "@odd,id"});
    event(EVENT_NOTE, NULL, 0, "-2+3;=4");
    run_for(1);
    assert_csv(
        "time,elapsed_s,\"'@odd,id\",run.simulated,run.label,run.ambient_c,loads,events\n"
        "2026-03-01T22:43:00.000+01:00,0,,SIMULATED fan,\"'=HYPERLINK(\"\"x\"\",1)\",-5,,\"'-2+3;'=4\"\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(no_column_ever_shifts),
        rig_test(an_event_is_in_the_row_that_it_came_of),
        rig_test(text_never_becomes_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
