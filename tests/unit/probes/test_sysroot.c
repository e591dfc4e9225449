/* Nothing of the host shows through a sysroot, and a file that stays open follows its name. */
#include <errno.h>

#include "devices/probe_rig.h"

static void links_stay_inside(void **state)
{
    (void)state;
    char path[KERNEL_PATH_SIZE];
    put("/proc", "uptime", "42");
    put_link("/a", "absolute", "/proc/uptime");
    put_link("/a", "climbing", "../../../../../../../proc/uptime");
    put_link("/a", "top", "/");
    put_link("/a", "host", "/proc/meminfo");
    put_link("/a", "loop", "loop");

    assert_int_equal(sysroot_number(rig.root, "/a/absolute"), 42);
    assert_int_equal(sysroot_number(rig.root, "/a/climbing"), 42);
    assert_int_equal(sysroot_number(rig.root, "/a/top/../../proc/./uptime"), 42);
    assert_true(sysroot_resolve(rig.root, path, "/a/top/a/climbing"));
    assert_string_equal(path, "/proc/uptime");
    assert_false(sysroot_exists(rig.root, "/a/host"));
    assert_false(sysroot_exists(rig.root, "/../../proc/meminfo"));
    assert_false(sysroot_locate(rig.root, path, sizeof path, "/a/host"));
    assert_int_equal(sysroot_read(rig.root, path, sizeof path, "/a/loop"), -ELOOP);
    assert_int_equal(sysroot_read(rig.root, path, sizeof path, "/proc/uptime/x"), -ENOTDIR);

    struct kernel_file *file = kernel_file_open(rig.root, "/a/absolute");
    assert_int_equal(kernel_file_number(file), 42);
    assert_int_equal(kernel_file_number(file), 42);
    kernel_file_close(file);
}

static void a_missing_sysroot_is_named(void **state)
{
    (void)state;
    struct error error;
    char path[PATH_MAX];
    put("", "file", "1");
    assert_null(sysroot_open(prepare(path, "", "nowhere"), &error));
    assert_contains(error.text, "nowhere");
    assert_null(sysroot_open(prepare(path, "", "file"), &error));
    assert_contains(error.text, "Not a directory");
}

static void only_whole_numbers_are_numbers(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        value_t value;
    } cases[] = {{"-20000", -20000},
                 {"0x14e4", 0x14e4},
                 {"010", 10},
                 {" 7 kB", 7},
                 {"", VALUE_ABSENT},
                 {"<unknown>", VALUE_ABSENT},
                 {"56.5", VALUE_ABSENT},
                 {"99999999999999999999", VALUE_ABSENT},
                 {"-9223372036854775807", VALUE_ABSENT}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("", "number", "%s", cases[i].text);
        assert_true(sysroot_number(rig.root, "/number") == cases[i].value);
    }
}

static void lists_in_natural_order(void **state)
{
    (void)state;
    put("/class", "hwmon10", "x");
    put("/class", "hwmon2", "x");
    put("/class", "other", "x");
    struct names names = sysroot_list(rig.root, "hwmon", "/class");
    assert_int_equal(names.count, 2);
    assert_string_equal(names.items[0], "hwmon2");
    names_free(&names);
    assert_int_equal(sysroot_list(rig.root, "", "/missing").count, 0);
}

static void move(const char *from, const char *to)
{
    char old_path[PATH_MAX], new_path[PATH_MAX];
    assert_int_equal(rename(prepare(old_path, "", from), prepare(new_path, "", to)), 0);
}

static void an_open_file_follows_its_name(void **state)
{
    (void)state;
    struct kernel_file *file = kernel_file_open(rig.root, "/zone/temp");
    assert_true(kernel_file_number(file) == VALUE_ABSENT);
    put("/zone", "temp", "1");
    assert_int_equal(kernel_file_number(file), 1);
    put("/zone", "temp", "2");
    assert_int_equal(kernel_file_number(file), 2);
    put("/zone", "new", "3");
    move("zone/new", "zone/temp");
    assert_int_equal(kernel_file_number(file), 3);
    move("zone", "away");
    assert_true(kernel_file_number(file) == VALUE_ABSENT);
    move("away", "zone");
    assert_int_equal(kernel_file_number(file), 3);
    put_bytes("/zone", "temp", "", 0);
    assert_true(kernel_file_number(file) == VALUE_ABSENT);
    put("/zone", "temp", "4");
    assert_int_equal(kernel_file_number(file), 4);
    take_away("/zone", "temp");
    assert_null(kernel_file_text(file));
    assert_int_equal(errno, ENOENT);
    kernel_file_close(file);
}

static void a_pipe_is_not_waited_for(void **state)
{
    (void)state;
    char path[PATH_MAX];
    assert_int_equal(mkfifo(prepare(path, "/zone", "temp"), 0600), 0);
    assert_true(sysroot_number(rig.root, "/zone/temp") == VALUE_STALE);
}

static void long_files_are_read_whole(void **state)
{
    (void)state;
    static char text[100000];
    memset(text, 'x', sizeof text);
    struct kernel_file *file = kernel_file_open(rig.root, "/long");
    for (size_t size = 1; size <= sizeof text; size = size * 3 / 2 + 1) {
        put_bytes("", "long", text, size);
        assert_int_equal(strlen(kernel_file_text(file)), size);
    }
    kernel_file_close(file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(links_stay_inside),
        rig_test(a_missing_sysroot_is_named),
        rig_test(only_whole_numbers_are_numbers),
        rig_test(lists_in_natural_order),
        rig_test(an_open_file_follows_its_name),
        rig_test(a_pipe_is_not_waited_for),
        rig_test(long_files_are_read_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
