/* Plans of several steps, run by the real engine on the simulated board. */
#include "unit.h"

#include "base/text.h"
#include "base/thread.h"
#include "engine/engine.h"
#include "simulator/simulator.h"

enum { STORY_SIZE = 1024 };

struct story {
    char text[STORY_SIZE];
    int64_t step_ms[4], end_ms;
};

static void note(void *context, const struct record *record)
{
    struct story *story = context;
    if (record->type != RECORD_EVENT)
        return;
    const struct event *event = &record->event;
    story->end_ms = event->t_ms;
    if (event->kind == EVENT_STEP) {
        story->step_ms[event->value] = event->t_ms;
        text_append(story->text, STORY_SIZE, "[%s] ", event->subject);
    } else if (event->kind == EVENT_LOAD_START) {
        text_append(story->text, STORY_SIZE, "%s*%d ", event->subject, (int)event->value);
    } else if (event->kind == EVENT_CUTOFF || event->kind == EVENT_LOAD_REFUSED ||
               event->kind == EVENT_INTERRUPTED) {
        text_append(story->text, STORY_SIZE, "%s ", event_infos[event->kind].name);
    }
}

static struct story run(const struct plan_step *steps, size_t count, double max_temp_c)
{
    static const struct load_spec loads[] = {{LOAD_YES, "yes"}, {LOAD_BURN, "burn"}, {LOAD_MEMORY, "memory"}};
    struct test_plan plan = {steps, count, .idle_ms = 2000};
    struct engine_settings settings = {.signal_fd = -1,
                                       .simulated = true,
                                       .speed = INFINITY,
                                       .interval_ms = 1000,
                                       .guards_loads = true,
                                       .max_temp_c = max_temp_c,
                                       .test = &plan};
    assert_int_equal(simulator_open(NULL, NAN, &settings.source, &settings.loader, NULL), 0);
    struct engine *engine = engine_new(&settings);
    for (size_t i = 0; i < COUNT_OF(loads); i++)
        engine_add_load(engine, &loads[i]);
    struct queue *records = queue_new(1 << 20, QUEUE_WAITS);
    engine_start(engine, records, NULL, NULL);
    struct story story = {0};
    do
        wait_readable(queue_fd(records), -1);
    while (queue_drain(records, (struct sink){note, &story}));
    engine_wait(engine);
    engine_free(engine);
    queue_free(records);
    return story;
}

static void steps_run_in_turn_each_with_its_own_loads_and_time(void **state)
{
    (void)state;
    const struct plan_step steps[] = {
        {"cores", "yes", 1000, .step_cores = true},
        {"own", NULL, 3000, .own_load = &(struct load_spec){LOAD_BURN, "memory"}},
        {"both", "burn,memory", 5000}};
    struct story story = run(steps, 3, NAN);
    assert_string_equal(story.text, "[cores] yes*1 [own] memory*4 [both] burn*4 memory*4 ");
    assert_int_equal(story.step_ms[2] - story.step_ms[1], 4000);
    assert_int_equal(story.step_ms[3] - story.step_ms[2], 3000);
    assert_int_equal(story.end_ms - story.step_ms[3], 5000);
}

static void one_step_is_not_announced(void **state)
{
    (void)state;
    assert_string_equal(run(&(struct plan_step){NULL, "yes", 1000}, 1, NAN).text, "yes*4 ");
}

static void a_step_does_not_settle_on_the_one_before(void **state)
{
    (void)state;
    const struct plan_step steps[] = {{"a", "yes", 900000, .settle = true},
                                      {"b", "burn", 900000, .settle = true}};
    struct story story = run(steps, 2, NAN);
    assert_true(story.step_ms[2] < 900000);
    assert_true(story.end_ms - story.step_ms[2] >= 60000);
}

static void the_cut_off_ends_the_plan(void **state)
{
    (void)state;
    const struct plan_step steps[] = {{"a", "yes", 1000}, {"b", "burn", 600000}, {"c", "yes", 1000}};
    assert_string_equal(run(steps, 3, 75).text, "[a] yes*4 [b] burn*4 cutoff ");
}

static void a_refused_load_ends_the_plan_as_interrupted(void **state)
{
    (void)state;
    struct plan_step steps[] = {
        {"a", "yes", 1000},
        {"b", NULL, TIME_UNKNOWN, .own_load = &(struct load_spec){LOAD_CRYPTO, "crypto"}},
        {"c", "yes", 1000}};
    const char *expected = "[a] yes*4 [b] load-refused interrupted ";
    assert_string_equal(run(steps, 3, NAN).text, expected);
    assert_string_equal(run(steps, 2, NAN).text, expected);
    steps[1] = (struct plan_step){"b", "misspelt", 1000};
    assert_string_equal(run(steps, 3, NAN).text, expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_run_in_turn_each_with_its_own_loads_and_time),
        cmocka_unit_test(one_step_is_not_announced),
        cmocka_unit_test(a_step_does_not_settle_on_the_one_before),
        cmocka_unit_test(the_cut_off_ends_the_plan),
        cmocka_unit_test(a_refused_load_ends_the_plan_as_interrupted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
