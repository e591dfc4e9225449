/* No false alarm, no false pass, and no verdict that damage or an export improves. */
#include "generated_run.h"

#include "reports/export.h"

enum damage {
    DAMAGE_TEAR,       /* the rest of the line is lost */
    DAMAGE_JOIN,       /* its line end is */
    DAMAGE_BYTE,       /* one of its bytes is junk */
    DAMAGE_NULS,       /* all of them are, as after a power cut */
    DAMAGE_TIME_DIGIT, /* one digit of its time is wrong */
    DAMAGE_COUNT
};

static enum fault fault_for(unsigned seed)
{
    return 1 + seed % (FAULT_COUNT - 1);
}

/* Where the line's time is written, or NULL for a fact or a series. */
static const char *time_in(const char *line, size_t length)
{
    const char *key = memmem(line, length, "\"t_ms\":", strlen("\"t_ms\":"));
    return line[0] == '[' ? line + 1 : key ? key + strlen("\"t_ms\":") : NULL;
}

static void add_damaged(struct buffer *out, const char *line, size_t length, enum damage damage,
                        struct dice *dice)
{
    const char *time = time_in(line, length);
    size_t start = out->length, at = (size_t)roll(dice, 1, (int)length - 2);
    buffer_add(out, line, damage == DAMAGE_TEAR ? at : length - 1);
    if (damage == DAMAGE_BYTE)
        out->data[start + at] = (char)roll(dice, 0x80, 0xff);
    if (damage == DAMAGE_NULS)
        memset(out->data + start, 0, length - 1);
    if (damage == DAMAGE_TIME_DIGIT && time) {
        int digit = roll(dice, 0, (int)strspn(time, "0123456789") - 1);
        out->data[start + (size_t)(time - line + digit)] = (char)roll(dice, '1', '9');
    }
    if (damage != DAMAGE_JOIN)
        buffer_text(out, "\n");
}

/* Damages a share of the lines of a stretch, or with DAMAGE_COUNT drops them without a trace. */
static struct buffer spoil(const struct buffer *text, int from_ms, int to_ms, int percent, enum damage damage,
                           struct dice *dice)
{
    struct buffer out = {0};
    long long t_ms = -1;
    for (const char *line = text->data; *line;) {
        size_t length = strcspn(line, "\n") + 1;
        const char *time = time_in(line, length);
        t_ms = time ? strtoll(time, NULL, 10) : t_ms;
        if (t_ms < from_ms || t_ms > to_ms || roll(dice, 1, 100) > percent)
            buffer_add(&out, line, length);
        else if (damage != DAMAGE_COUNT)
            add_damaged(&out, line, length, damage, dice);
        line += length;
    }
    return out;
}

static struct buffer exported(const struct buffer *text, int (*export)(const struct export *, struct error *))
{
    char path[ID_SIZE];
    struct error error;
    struct buffer out = {0};
    int fd = file_of(text, path);
    FILE *stream = open_memstream(&out.data, &out.length);
    export(&(struct export){path, {.ambient_c = NAN, .throttle_temp_c = NAN}, stream}, &error);
    fclose(stream);
    close(fd);
    return out;
}

/* Frees the text. */
static struct judgement judge_once(struct buffer text)
{
    struct judgement judgement = judge_file(&text);
    buffer_free(&text);
    return judgement;
}

static void healthy_runs_pass(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(120); seed++) {
        struct generated_run run = generate_run(seed, FAULT_NONE);
        struct judgement judgement = judge_once(run.text);
        mistakes += mistake(judgement.verdict == VERDICT_PASS, "false alarm", seed, &run, &judgement);
    }
    assert_int_equal(mistakes, 0);
}

static void no_run_with_a_fault_passes(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(240); seed++) {
        struct generated_run run = generate_run(seed, fault_for(seed));
        struct judgement judgement = judge_once(run.text);
        enum verdict right = run.fault < FIRST_UNPROVEN ? VERDICT_FAIL : VERDICT_UNKNOWN;
        mistakes += mistake(judgement.verdict == right, "wrong verdict", seed, &run, &judgement);
    }
    assert_int_equal(mistakes, 0);
}

static void damage_never_gives_a_pass(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(57); seed++) {
        struct generated_run run = generate_run(seed, fault_for(seed));
        for (enum damage damage = 0; damage < DAMAGE_COUNT; damage++) {
            /* All of the fault, some of it, or a little of the whole file. */
            int reach = roll(&run.dice, 0, 2);
            struct buffer text = reach == 2 ? spoil(&run.text, -1, INT32_MAX, 4, damage, &run.dice)
                                            : spoil(&run.text, run.fault_ms - run.interval_ms,
                                                    run.fault_end_ms, reach ? 50 : 100, damage, &run.dice);
            char what[ID_SIZE];
            text_format(what, sizeof what, "damage %d, reach %d", damage, reach);
            struct judgement judgement = judge_file(&text);
            mistakes += mistake(judgement.verdict != VERDICT_PASS, what, seed, &run, &judgement);
            if (damage == seed % DAMAGE_COUNT) {
                judgement = judge_once(exported(&text, seed % 2 ? export_csv : export_jsonl));
                mistakes +=
                    mistake(judgement.verdict != VERDICT_PASS, "damage, then export", seed, &run, &judgement);
            }
            buffer_free(&text);
        }
        buffer_free(&run.text);
    }
    assert_int_equal(mistakes, 0);
}

/* Where the end holds no verdict, only the hole itself shows the loss, so it must be one that counts. */
static void losing_the_stretch_that_failed_never_gives_a_pass(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(114); seed++) {
        struct generated_run run = generate_run(seed, fault_for(seed));
        int from_ms = run.fault_ms - run.interval_ms - 100, to_ms = run.fault_end_ms;
        if (!run.released_format && roll(&run.dice, 0, 1))
            to_ms = run.fault_ms + run.interval_ms;
        else if (run.released_format && to_ms < from_ms + 25000)
            to_ms = from_ms + 25000;
        struct judgement judgement =
            judge_once(spoil(&run.text, from_ms, to_ms, 100, DAMAGE_COUNT, &run.dice));
        mistakes += mistake(judgement.verdict != VERDICT_PASS, "lost stretch", seed, &run, &judgement);

        run.text.length = (size_t)roll(&run.dice, 1, (int)run.text.length - 2);
        judgement = judge_once(run.text);
        mistakes += mistake(judgement.verdict != VERDICT_PASS, "cut", seed, &run, &judgement);
    }
    assert_int_equal(mistakes, 0);
}

static void one_wrong_time_or_a_junk_tail_changes_no_verdict(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(56); seed++) {
        struct generated_run run = generate_run(seed, seed % FIRST_UNPROVEN);
        int t_ms = run.stop_ms - 2 * run.interval_ms - run.stop_ms % run.interval_ms;
        struct buffer text = spoil(&run.text, t_ms, t_ms + 100, 100, DAMAGE_TIME_DIGIT, &run.dice);
        for (int i = roll(&run.dice, 0, 2000); i > 0; i--)
            buffer_add(&text, &(char){(char)roll(&run.dice, 0, 255)}, 1);
        struct judgement judgement = judge_once(text);
        mistakes +=
            mistake(judgement.verdict == judge_once(run.text).verdict, "wrong time", seed, &run, &judgement);
    }
    assert_int_equal(mistakes, 0);
}

static void an_export_keeps_the_verdict(void **state)
{
    (void)state;
    int mistakes = 0;
    for (unsigned seed = 0; seed < seed_count(60); seed++) {
        struct generated_run run = generate_run(seed, seed % 3 ? fault_for(seed) : FAULT_NONE);
        struct judgement csv = judge_once(exported(&run.text, export_csv)),
                         jsonl = judge_once(exported(&run.text, export_jsonl));
        enum verdict verdict = judge_once(run.text).verdict;
        mistakes += mistake(csv.verdict == verdict, "CSV", seed, &run, &csv);
        mistakes += mistake(jsonl.verdict == verdict, "JSON Lines", seed, &run, &jsonl);
    }
    assert_int_equal(mistakes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(healthy_runs_pass),
        cmocka_unit_test(no_run_with_a_fault_passes),
        cmocka_unit_test(damage_never_gives_a_pass),
        cmocka_unit_test(losing_the_stretch_that_failed_never_gives_a_pass),
        cmocka_unit_test(one_wrong_time_or_a_junk_tail_changes_no_verdict),
        cmocka_unit_test(an_export_keeps_the_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
