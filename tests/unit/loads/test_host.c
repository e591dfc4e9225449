/* What loads learn from the host, and the one file that they write. */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "unit.h"

#include "base/text.h"
#include "loads/disk_file.h"
#include "loads/disk_lookup.h"
#include "loads/kinds.h"
#include "loads/launcher.h"
#include "loads/memory_budget.h"

static char scratch[PATH_MAX];

static int enter_scratch(void **state)
{
    (void)state;
    return mkdtemp(text_copy(scratch, sizeof scratch, DEFAULT_DISK_DIR "/soaktop-test-XXXXXX"))
               ? chdir(scratch)
               : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int leave_scratch(void **state)
{
    (void)state;
    return chdir("/") | nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static void make_parents(const char *path)
{
    char parent[PATH_MAX];
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_copy(parent, (size_t)(slash - path) + 1, path), 0700);
}

static void put(const char *path, const char *text)
{
    make_parents(path);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void put_link(const char *path, const char *target)
{
    make_parents(path);
    assert_int_equal(symlink(target, path), 0);
}

static void a_small_board_keeps_most_of_its_memory(void **state)
{
    (void)state;
    put("proc/meminfo", "MemTotal: 437000 kB\nMemFree: 90000 kB\nMemAvailable:     307200 kB\n");
    assert_int_equal(memory_available("."), 300 * MIB);
    assert_int_equal(memory_share(300 * MIB, 4), 25 * MIB);
    assert_int_equal(memory_share(INT64_C(16000) * MIB, 4), 128 * MIB);
}

static void cgroup_limits_count_at_every_level(void **state)
{
    (void)state;
    put("proc/meminfo", "MemAvailable: 8000000 kB\n");
    put("proc/self/cgroup", "0::/user.slice/job.scope\n");
    put("sys/fs/cgroup/user.slice/job.scope/memory.max", "max\n");
    put("sys/fs/cgroup/user.slice/memory.max", "104857600\n");
    put("sys/fs/cgroup/user.slice/memory.current", "52428800\n");
    put("sys/fs/cgroup/user.slice/memory.stat", "anon 1\nactive_file 5\ninactive_file 10485760\n");
    assert_int_equal(memory_available("."), 60 * MIB);
    put("sys/fs/cgroup/user.slice/job.scope/memory.high", "20971520\n");
    assert_int_equal(memory_available("."), 20 * MIB);

    /* Version 1, in a container that sees its own group at the top. */
    put("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "31457280\n");
    assert_int_equal(memory_available("."), 30 * MIB);
    put("sys/fs/cgroup/memory/memory.usage_in_bytes", "41457280\n");
    assert_int_equal(memory_available("."), 0);
}

static void the_disk_is_found_through_partitions_and_mappers(void **state)
{
    (void)state;
    put("sda/sda2/partition", "2\n");
    put("sda/sda3/partition", "3\n");
    put("mmcblk0/mmcblk0p1/partition", "1\n");
    put("zram0/size", "8\n");
    put_link("dm-0/slaves/sda2", "../../sda/sda2");
    put_link("dm-0/slaves/sda3", "../../sda/sda3");
    put_link("dm-1/slaves/dm-0", "../../dm-0");
    put_link("circle/slaves/circle", "..");

    struct backing_disks disks = {0};
    disks_of_device(&disks, "dm-1");
    disks_of_device(&disks, "circle");
    disks_of_device(&disks, "mmcblk0/mmcblk0p1");
    assert_int_equal(disks.count, 2);
    assert_string_equal(disks.names[0], "sda");
    assert_string_equal(disks.names[1], "mmcblk0");
    assert_false(disks.in_ram);
    disks_of_device(&disks, "zram0");
    assert_true(disks.in_ram);
}

static void a_loop_device_may_answer_from_the_cache(void **state)
{
    (void)state;
    put("loop0/loop/backing_file", "image\n");
    put("loop0/loop/dio", "1\n");
    struct backing_disks disks = {0};
    disks_of_device(&disks, "loop0");
    assert_false(disks.cached);
    put("loop0/loop/dio", "0\n");
    disks_of_device(&disks, "loop0");
    assert_true(disks.cached);
}

static void a_recording_is_known_to_share_the_disk(void **state)
{
    (void)state;
    assert_true(launcher_shares_disk(NULL, "not-yet.jsonl"));
    assert_false(launcher_shares_disk(".", "/proc/not-yet.jsonl"));
    assert_false(launcher_shares_disk("missing", "not-yet.jsonl"));
}

static void only_a_directory_on_a_disk_will_do(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"/dev/null", "is a device"},
                                           {"file", "file is not a directory"},
                                           {"missing", "missing: No such file"},
                                           {"/dev/shm", "tmpfs"},
                                           {"/proc", "cannot make a file in /proc"}};
    put("file", "precious");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        assert_true(load_check(&(struct load_spec){LOAD_DISK, .dir = cases[i][0]}, &error) < 0);
        assert_contains(error.text, cases[i][1]);
    }
}

static void the_file_has_no_name_and_must_fit(void **state)
{
    (void)state;
    struct backing_disks disks;
    disks_of_path(&disks, ".");
    if (disks.in_ram)
        skip();
    struct error error;
    struct load_spec spec = {LOAD_DISK_BENCH, .dir = ".", .file_bytes = INT64_C(1) << 60};
    assert_int_equal(disk_file_open(&spec, &error), -ENOSPC);
    assert_contains(error.text, "free space");

    spec.file_bytes = 1;
    assert_int_equal(disk_file_bytes(&spec), MIB);
    int fd = disk_file_open(&spec, &error);
    struct stat status;
    assert_int_equal(fstat(fd, &status), 0);
    assert_int_equal(status.st_nlink, 0);
    assert_true(fcntl(fd, F_GETFL) & O_DIRECT);
    close(fd);
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(a_small_board_keeps_most_of_its_memory),
        scratch_test(cgroup_limits_count_at_every_level),
        scratch_test(the_disk_is_found_through_partitions_and_mappers),
        scratch_test(a_loop_device_may_answer_from_the_cache),
        scratch_test(a_recording_is_known_to_share_the_disk),
        scratch_test(only_a_directory_on_a_disk_will_do),
        scratch_test(the_file_has_no_name_and_must_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
