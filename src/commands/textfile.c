#include "commands/textfile.h"

#include "outputs/prometheus.h"

void textfile_refresh(struct textfile *textfile, struct analysis *analysis)
{
    if (!textfile->path || !textfile->stale)
        return;
    struct error error;
    bool failed = prometheus_write(textfile->path, analysis, &error) < 0;
    if (failed && !textfile->failing)
        complain("%s", error.text);
    textfile->failing = failed;
    textfile->failed |= failed;
    textfile->stale = false;
}
