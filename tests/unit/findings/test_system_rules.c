/* Findings and events about other programs, memory, file systems and the network. */
#include "rig.h"

static char told[2048];

static void note_event(void *context, const struct record *record)
{
    (void)context;
    if (record->type == RECORD_EVENT && event_infos[record->event.kind].derived)
        text_append(told, sizeof told, "%s at %d: %s\n", event_infos[record->event.kind].name,
                    (int)(record->event.t_ms / 1000), record->event.text);
}

static void listen_to_pi5(void)
{
    told[0] = '\0';
    rig.downstream = (struct sink){note_event};
    healthy_pi5();
}

static void program(const char *slot, const char *name, double percent)
{
    fact(FACT_PROCESS_NAME, slot, name);
    set(ROLE_PROCESS_CPU, slot, percent);
}

RIG_TEST(throttling_names_who_was_busy_when_it_began)
{
    listen_to_pi5();
    program("1", "sshd", 12);
    program("2", "ffmpeg", 380);
    run_for(5);
    pi_state(85, 1500, PI_FLAG_SOFT_LIMIT);
    run_for(2);
    program("2", "later", 100);
    run_for(2);
    assert_contains(told, "85.0 C; ffmpeg had 380 %\n");
    assert_says("heat-now", "At that time ffmpeg had 380 %.");
}

static void score_beside(double others_percent, int seconds)
{
    start_load();
    set(ROLE_PROCESS_OTHERS, NULL, others_percent);
    run_for(seconds);
    fact(FACT_SCORE_VALUE, "gflops_fp64", "30");
    event(EVENT_LOAD_STOP, "yes", 4, "stopped");
}

RIG_TEST(a_score_tells_of_others_only_past_five_percent_and_under_load)
{
    healthy_pi5();
    set(ROLE_PROCESS_OTHERS, NULL, 90);
    run_for(10);
    score_beside(5, 10);
    assert_null(strstr(codes(), "score-disturbed"));
    program("1", "ffmpeg", 30);
    score_beside(7.5, 5);
    program("1", "cron", 10);
    score_beside(0, 600);
    assert_says("score-disturbed", "other programs used 7.5 % of the machine, most of all ffmpeg.");
}

RIG_TEST(a_score_tells_of_swapping)
{
    healthy_pi5();
    run_for(3);
    set(ROLE_SWAP_IN, NULL, 1);
    set(ROLE_SWAP_OUT, NULL, 4);
    score_beside(NAN, 10);
    assert_says("score-disturbed", "taken, the machine swapped 50 MB.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(throttling_names_who_was_busy_when_it_began),
        rig_test(a_score_tells_of_others_only_past_five_percent_and_under_load),
        rig_test(a_score_tells_of_swapping),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
