#include "outputs/prometheus.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "outputs/metrics.h"
#include "recording/output_file.h"

/* How a later run, of any version, knows that it may replace the file. */
static const char signature[] = "# Written by soaktop";

static bool is_ours(const char *path)
{
    struct stat entry;
    if (lstat(path, &entry) != 0 || !S_ISREG(entry.st_mode))
        return false;
    char start[sizeof signature] = "";
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool ours = read(fd, start, sizeof start - 1) > 0 && text_is(start, signature);
    close(fd);
    return ours;
}

int prometheus_check(const char *path, bool force, struct error *error)
{
    if (text_is(path, "-"))
        return fail(error, EINVAL, "--prometheus needs a file to replace, not -");
    return output_check(path, &(struct output_rules){.force = force || is_ours(path)}, error);
}

int prometheus_write(const char *path, struct analysis *analysis, struct error *error)
{
    const struct model *model = analysis_model(analysis);
    struct summary summary;
    analysis_summarise(analysis, &summary);

    struct buffer text = {0};
    buffer_format(&text, "%s for node_exporter's textfile collector, and replaced with each sample.\n",
                  signature);
    if (model_fact(model, FACT_RUN_SIMULATED, NULL))
        buffer_text(&text, "# SIMULATED: no real board gave these readings.\n");
    metrics_add_all(&text, model, &summary);
    int result = output_replace(path, true, text.data, text.length, error);
    buffer_free(&text);
    return result;
}
