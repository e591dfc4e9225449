#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "commands/commands.h"
#include "probes/snapshot.h"
#include "sampling/sampler.h"

enum { PATIENCE_MS = 10000, RATE_SPAN_MS = 250, MAX_OPEN_FOLDERS = 16 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static int remove_tree(const char *path)
{
    return nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) < 0 ? -errno : 0;
}

static bool holds(const char *folder, const char *path)
{
    char outer[PATH_MAX], inner[PATH_MAX];
    return path && realpath(folder, outer) && realpath(path, inner) && text_starts(inner, outer) &&
           strchr("/", inner[strlen(outer)]);
}

/* --force replaces a file as it does elsewhere, but no folder other than an earlier capture. */
static int check_output(const char *out, const struct options *options, struct error *error)
{
    struct stat status;
    if (text_is(out, "-"))
        return fail(error, EINVAL, "a capture is a folder, and cannot go to standard output");
    if (lstat(out, &status) < 0 || !S_ISDIR(status.st_mode))
        return output_check(out, &(struct output_rules){.force = options->force}, error);
    if (holds(out, options->sysroot))
        return fail(error, EEXIST, "%s is an input, and is never overwritten", out);
    struct sysroot *earlier = sysroot_open(out, NULL);
    bool is_capture = earlier && sysroot_is_frozen(earlier);
    sysroot_close(earlier);
    if (!is_capture)
        return fail(error, EEXIST, "%s exists, and is not a capture; choose another name", out);
    return options->force
               ? 0
               : fail(error, EEXIST, "%s exists; choose another name, or give --force to replace it", out);
}

/* libpci opens these itself, out of the sysroot's sight. */
static void look_at_pci(struct sysroot *root)
{
    static const char *const files[] = {"vendor",           "device",           "class", "revision",
                                        "subsystem_vendor", "subsystem_device", "irq",   "config"};
    struct names devices = sysroot_list(root, "", "/sys/bus/pci/devices");
    for (size_t i = 0; i < devices.count; i++) {
        char header[65], resources[2048];
        for (size_t k = 0; k < COUNT_OF(files); k++)
            sysroot_read(root, header, sizeof header, "/sys/bus/pci/devices/%s/%s", devices.items[i],
                         files[k]);
        sysroot_read(root, resources, sizeof resources, "/sys/bus/pci/devices/%s/resource", devices.items[i]);
    }
    names_free(&devices);
}

static void run_probes(const struct probe_settings *settings)
{
    struct stream stream;
    stream_init(&stream, (struct sink){0});
    struct source *source = sampler_open(settings);
    source->read(source, &stream, PATIENCE_MS);
    usleep(RATE_SPAN_MS * 1000); /* to see which processes are busy */
    source->read(source, &stream, PATIENCE_MS);
    source->close(source);
    for_each_fact (problem, &stream.model, FACT_PROBE_PROBLEM)
        if (text_is(problem->value, PROBE_IS_SILENT))
            complain("the capture is incomplete: %s did not answer", problem->instance);
    stream_free(&stream);
    look_at_pci(settings->root);
}

/* Through a draft, so that a capture appears whole or not at all. Returns the number of files or -errno. */
static int save(struct snapshot *snapshot, const char *out, bool force)
{
    char draft[PATH_MAX];
    const char *slash = strrchr(out, '/');
    text_format(draft, sizeof draft, "%.*s.soaktop-%ld.tmp", slash ? (int)(slash - out) + 1 : 0, out,
                (long)getpid());
    if (mkdir(draft, 0777) < 0)
        return -errno;
    int files = snapshot_write(snapshot, draft), code = files < 0 ? files : 0;
    if (!code && force && access(out, F_OK) == 0)
        code = remove_tree(out);
    if (!code && rename(draft, out) < 0) /* which replaces neither a file nor a folder that holds any */
        code = -errno;
    if (code)
        remove_tree(draft);
    return code ? code : files;
}

int command_capture(const struct options *options)
{
    static struct probe_settings settings; /* a probe that hangs keeps using the root and its snapshot */
    static struct process_list processes = {.lock = PTHREAD_MUTEX_INITIALIZER, .wanted = true};
    settings.processes = &processes;
    char out[PATH_MAX];
    text_copy(out, sizeof out, options->operands[0]);
    for (size_t length = strlen(out); length > 1 && out[length - 1] == '/';)
        out[--length] = '\0';

    struct error error;
    if (check_output(out, options, &error) < 0 || !(settings.root = sysroot_open(options->sysroot, &error)))
        return complain("%s", error.text);
    struct snapshot *snapshot = snapshot_start(settings.root);
    run_probes(&settings);
    int files = save(snapshot, out, options->force);
    if (files < 0)
        return complain("cannot write %s: %s", out, strerror(-files));
    text_clean(out);
    printf("Saved %d files in %s, without serial numbers.\nRead it with: soaktop status --sysroot %s\n",
           files, out, out);
    return output_finish_stdout(EXIT_DONE);
}
