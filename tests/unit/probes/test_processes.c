/* The process probe on a made-up /proc of four CPUs, where soaktop is process 50. */
#include "devices/probe_rig.h"

#include "model/busy.h"
#include "probes/system/system.h"

enum { US = 50, KTHREADD = 2 };

static struct process_list list = {.lock = PTHREAD_MUTEX_INITIALIZER};
static int busy_ticks, idle_ticks;

static void process(int pid, int parent, const char *name, int ticks, int reaped_ticks)
{
    char folder[32];
    put(text_format(folder, sizeof folder, "/proc/%d", pid), "stat",
        "%d (%s) S %d 1 1 0 -1 %d 0 0 0 0 %d 0 %d 0 20 0 1 0 %u 9000 %ld", pid, name, parent,
        parent == KTHREADD ? 0x200000 : 0, ticks, reaped_ticks, text_hash(name),
        pid * (1L << 20) / sysconf(_SC_PAGESIZE));
}

/* A second in which the machine was busy for this share of one CPU. */
static void second(int percent)
{
    busy_ticks += percent;
    idle_ticks += 400 - percent;
    put("/proc", "stat", "cpu  %d 0 0 %d 0 0 0 0 0 0", busy_ticks, idle_ticks);
    sample_after(1000);
}

static void begin(bool wanted)
{
    busy_ticks = idle_ticks = 0;
    put("/proc", "stat", "cpu  0 0 0 0 0 0 0 0 0 0");
    process(1, 0, "init", 0, 0);
    process(US, 1, "soaktop", 0, 0);
    put_link("/proc", "self", "50");
    process_list_want(&list, false);
    process_list_want(&list, wanted);
    rig.probe = &process_probe;
    rig.state = process_probe.open(&(struct probe_settings){rig.root, .processes = &list}, &rig.stream);
    sample_after(0);
}

static const char *busy(void)
{
    static char words[BUSY_TEXT];
    return busy_words(&rig.stream.model, words);
}

static struct process_row row_of(int pid)
{
    struct process_rows rows = process_list_copy(&list);
    struct process_row found = {0};
    for (size_t i = 0; i < rows.count; i++)
        if (rows.items[i].pid == pid)
            found = rows.items[i];
    free(rows.items);
    return found;
}

static void a_followed_list_gets_one_scan_of_a_quiet_machine(void **state)
{
    (void)state;
    begin(false);
    process_list_follow(&list);
    second(0);
    process(70, 1, "late", 0, 0);
    second(0);
    struct process_rows rows = process_list_leaders(&list, 9);
    assert_true(rows.outdated && rows.count == 2 && rows.items[0].pid == US && !row_of(US).pid);
    assert_int_equal(rows.age_ms, 1000);
    free(rows.items);

    second(100);
    process(1, 0, "init", 100, 0);
    second(100);
    rows = process_list_leaders(&list, 2);
    assert_true(!rows.outdated && rows.count == 2 && rows.items[0].pid == 1 && rows.items[1].pid == 70);
    free(rows.items);
    list.followed = false;
}

static void a_row_has_name_user_cpu_and_memory(void **state)
{
    (void)state;
    put("/etc", "passwd", "broken\nnear:x:%u0:0::/:\nanna:x:%u:0::/:", geteuid(), geteuid());
    process(70, 1, "a) (b\n\033[2J", 9000, 0);
    put("/proc/71", "stat", "71 (cut short) S 1 1");
    begin(true);
    assert_true(row_of(70).pid && isnan(row_of(70).cpu_percent));
    process(70, 1, "a) (b\n\033[2J", 9150, 0);
    second(150);
    struct process_row row = row_of(70);
    assert_string_equal(row.name, "a) (b ?[2J");
    assert_string_equal(row.user, "anna");
    assert_near(row.cpu_percent, 150, 0.01);
    assert_near(row.memory_mib, 70, 0.01);
    assert_int_equal(row_of(71).pid, 0);

    process(70, 1, "heir", 30, 0);
    second(30);
    assert_string_equal(busy(), "heir had 30 % of a CPU");
    take_away("/proc/70", "stat");
    second(0);
    assert_int_equal(row_of(70).pid, 0);
}

static void our_loads_and_the_kernel_are_not_other_programs(void **state)
{
    (void)state;
    begin(true);
    process(51, US, "guardian", 0, 0);
    process(40, 52, "yes", 200, 0); /* ids have wrapped round */
    process(52, 51, "keeper", 0, 0);
    process(9, KTHREADD, "kworker", 8, 0);
    process(70, 1, "cc1", 30, 0);
    process(71, 1, "cc1", 30, 0);
    second(200 + 8 + 60 + 20); /* the last from programs that came and went unseen */
    assert_value(ROLE_PROCESS_OWN, NULL, 200);
    assert_value(ROLE_PROCESS_OTHERS, NULL, 20);
    assert_string_equal(busy(), "cc1 had 60 % of a CPU");
    stream_event(&rig.stream, EVENT_LOAD_START, "yes", 2, "started");
    assert_string_equal(busy(), "the yes load had 200 % of a CPU, cc1 60 %");

    take_away("/proc/40", "stat");
    process(52, 51, "keeper", 0, 300);
    second(100);
    assert_value(ROLE_PROCESS_OWN, NULL, 100);
    assert_value(ROLE_PROCESS_OTHERS, NULL, 0);
}

static void programs_keep_their_slots_and_slots_stay_few(void **state)
{
    (void)state;
    begin(true);
    size_t series_count = rig.stream.model.series_count;
    for (int round = 1; round <= 20; round++) {
        char name[16];
        process(70, 1, "steady", 20 * round, 0);
        process(100 + round, 1, text_format(name, sizeof name, "job%d", round), round > 1 ? 90 : 10, 0);
        second(110);
        assert_fact(FACT_PROCESS_NAME, "1", "steady");
    }
    assert_string_equal(busy(), "job20 had 90 % of a CPU, steady 20 %");
    assert_int_equal(rig.stream.model.series_count, series_count);
    assert_int_equal(rig.stream.model.fact_count, BUSY_SLOTS);
}

static void only_a_busy_machine_is_scanned(void **state)
{
    (void)state;
    process(70, 1, "ffmpeg", 0, 0);
    begin(false);
    second(2);
    second(2);
    assert_unknown(ROLE_PROCESS_OWN, NULL);
    process(70, 1, "ffmpeg", 5000, 0);
    second(380);
    assert_string_equal(busy(), "");
    process(70, 1, "ffmpeg", 5380, 0);
    second(380);
    assert_string_equal(busy(), "ffmpeg had 380 % of a CPU");
    assert_int_equal(row_of(70).pid, 0);
    for (int i = 0; i < 4; i++)
        second(0);
    assert_unknown(ROLE_PROCESS_OTHERS, NULL);
    assert_string_equal(busy(), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(a_row_has_name_user_cpu_and_memory),
        rig_test(a_followed_list_gets_one_scan_of_a_quiet_machine),
        rig_test(our_loads_and_the_kernel_are_not_other_programs),
        rig_test(programs_keep_their_slots_and_slots_stay_few),
        rig_test(only_a_busy_machine_is_scanned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
