/* One probe on a sysroot of the test's making, with a clock that the test moves. */
#pragma once

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "probes/devices/devices.h"
#include "unit.h"

static struct {
    char dir[PATH_MAX];
    struct sysroot *root;
    const struct probe *probe;
    void *state;
    struct stream stream;
    char events[512]; /* "+usb:1-1 -usb:1-1 " */
} rig;

/* The path on this machine, with the directories above it made. */
static inline char *prepare(char out[PATH_MAX], const char *folder, const char *name)
{
    text_format(out, PATH_MAX, "%s%s/%s", rig.dir, folder, name);
    for (char *slash = strchr(out + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(out, 0700);
        *slash = '/';
    }
    return out;
}

static inline void put_bytes(const char *folder, const char *name, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    FILE *file = fopen(prepare(path, folder, name), "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

PRINTF_LIKE(3, 4) static inline void put(const char *folder, const char *name, const char *format, ...)
{
    char text[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    text_append(text, sizeof text, "\n");
    put_bytes(folder, name, text, strlen(text));
}

static inline void put_link(const char *folder, const char *name, const char *target)
{
    char path[PATH_MAX];
    unlink(prepare(path, folder, name));
    assert_int_equal(symlink(target, path), 0);
}

static inline void take_away(const char *folder, const char *name)
{
    char path[PATH_MAX];
    assert_int_equal(unlink(prepare(path, folder, name)), 0);
}

static inline void make_pi(const char *revision)
{
    put("/proc", "cpuinfo", "Revision\t: %s", revision);
    put("/proc/device-tree", "model", "Raspberry Pi Board");
}

static inline void note_event(void *context, const struct record *record)
{
    (void)context;
    if (record->type == RECORD_EVENT)
        text_append(rig.events, sizeof rig.events, "%c%s ",
                    record->event.kind == EVENT_DEVICE_ADDED ? '+' : '-', record->event.subject);
}

static inline void sample_after(int ms)
{
    rig.stream.now_ms += ms;
    stream_clear(&rig.stream);
    if (rig.state)
        rig.probe->sample(rig.state, &rig.stream);
}

static inline void stop(void)
{
    if (rig.state)
        rig.probe->close(rig.state);
    rig.state = NULL;
    stream_free(&rig.stream);
    stream_init(&rig.stream, (struct sink){note_event, NULL});
}

static inline void start(const struct probe *probe)
{
    stop();
    rig.probe = probe;
    rig.state = probe->open(&(struct probe_settings){rig.root, NULL}, &rig.stream);
    sample_after(0);
}

/* "" if there is none. */
static inline const char *fact(enum fact_kind kind, const char *instance)
{
    const char *value = model_fact(&rig.stream.model, kind, instance);
    return value ? value : "";
}

#define assert_fact(kind, instance, expected) assert_string_equal(fact(kind, instance), expected)
#define assert_value(role, instance, expected) \
    assert_near(model_number(&rig.stream.model, role, instance), expected, 0.01)
#define assert_unknown(role, instance) \
    assert_false(value_known(model_value(&rig.stream.model, role, instance)))

static inline int set_up(void **state)
{
    (void)state;
    memset(&rig, 0, sizeof rig);
    stream_init(&rig.stream, (struct sink){0});
    rig.root =
        sysroot_open(mkdtemp(text_copy(rig.dir, sizeof rig.dir, P_tmpdir "/soaktop-test-XXXXXX")), NULL);
    return rig.root && !sysroot_is_host(rig.root) ? 0 : -1;
}

static inline int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status;
    (void)type;
    (void)place;
    return remove(path);
}

static inline int tear_down(void **state)
{
    (void)state;
    stop();
    sysroot_close(rig.root);
    return nftw(rig.dir, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#define rig_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
