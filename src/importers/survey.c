#include "importers/survey.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "importers/reader.h"
#include "model/model.h"

struct bounds {
    struct model model;
    int64_t first_ms;
};

static void follow(void *context, const struct record *record)
{
    struct bounds *bounds = context;
    model_apply(&bounds->model, record);
    if (bounds->first_ms == TIME_UNKNOWN)
        bounds->first_ms = bounds->model.t_ms;
}

/* Closes `fd`. Fills `extent` if there is a dated sample, even where the file then proves damaged. */
static int survey_file(int fd, const char *name, const char *columns, struct extent *extent,
                       struct error *error)
{
    struct bounds bounds = {.first_ms = TIME_UNKNOWN};
    model_init(&bounds.model);
    struct reader_options options = {.columns = columns, .ambient_c = NAN, .throttle_temp_c = NAN};
    struct reader *reader = reader_open_fd(fd, name, &options, (struct sink){follow, &bounds}, error);
    int result = reader ? 1 : -EINVAL;
    while (result > 0)
        result = reader_next(reader, error);
    reader_close(reader);

    struct begin begin = bounds.model.begin;
    if (begin.wall_ms != TIME_UNKNOWN && bounds.first_ms != TIME_UNKNOWN)
        *extent = (struct extent){begin.wall_ms + bounds.first_ms, begin.wall_ms + bounds.model.t_ms,
                                  begin.utc_offset_s, begin.wall_ms};
    model_free(&bounds.model);
    return result;
}

int survey_listing(struct listing *listing, int folder, const char *name, struct error *error)
{
    int result = listing_read(listing, folder);
    if (result < 0)
        return fail(error, -result, "%s: %s", name, strerror(-result));
    if (listing->count)
        return 0;
    return fail(error, ENOENT, "%s is a directory, and holds nothing from soaktop watch; name a file in it",
                name);
}

/* The end is that of the last segment with a sample. A boot that never set its clock may be dated earliest.
 */
static int survey_store(int folder, const char *name, struct extent *extent, struct error *error)
{
    struct listing listing;
    int result = survey_listing(&listing, folder, name, error);
    for (size_t i = listing.count; i-- && result == 0;) {
        const struct segment *segment = &listing.segments[i];
        char file[SEGMENT_NAME_SIZE];
        if (extent->last_ms == TIME_UNKNOWN) {
            int fd = segment_open(folder, segment, file);
            if (fd >= 0)
                survey_file(fd, file, NULL, extent, NULL);
            else if (fd != -ENOENT)
                result = fail(error, -fd, "%s/%s: %s", name, file, strerror(-fd));
            if (extent->last_ms != TIME_UNKNOWN)
                extent->last_ms += segment->shift_ms;
        }
        if (segment->start_ms < extent->first_ms)
            extent->first_ms = segment->start_ms;
    }
    extent->origin_ms = TIME_UNKNOWN;
    listing_free(&listing);
    return result;
}

static int survey(int fd, const char *name, const char *columns, struct extent *extent, struct error *error)
{
    struct stat file;
    if (fstat(fd, &file) != 0 || !(S_ISDIR(file.st_mode) || S_ISREG(file.st_mode)))
        return fail(error, ESPIPE, "%s: --from, --to and --around need a file or a folder, not a pipe", name);
    if (S_ISDIR(file.st_mode))
        return survey_store(fd, name, extent, error);
    off_t start = lseek(fd, 0, SEEK_CUR);
    int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return fail(error, errno, "%s: %s", name, strerror(errno));
    int result = survey_file(copy, name, columns, extent, error);
    lseek(fd, start, SEEK_SET);
    return result;
}

int survey_span(int fd, const char *name, const char *columns, struct span *span, struct error *error)
{
    if (span->resolved || !span_given(span))
        return 0;
    struct extent extent = {.last_ms = TIME_UNKNOWN};
    int result = survey(fd, name, columns, &extent, error);
    if (result == 0 && extent.last_ms == TIME_UNKNOWN)
        result =
            fail(error, EINVAL, "%s has no dated samples for --from, --to or --around to choose from", name);
    return result < 0 ? result : span_resolve(span, &extent, error);
}

bool segment_meets(const struct segment *segment, const struct span *span)
{
    return (segment->plain || segment->packed) &&
           (!span_given(span) || (segment->start_ms <= span->to_ms && segment->end_ms >= span->from_ms));
}
