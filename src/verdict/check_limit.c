/* The check that a series or a figure kept within a user's limit. */
#include "analysis/ranges.h"
#include "verdict/checks.h"

/* A load's own series, or a rate, takes a moment to appear. */
enum { FORGIVEN_READINGS = 2 };

static struct ruling unmeasured(const struct limit *limit, const struct model *model)
{
    struct ruling ruling = ruling_of(VERDICT_UNKNOWN, "%s was not measured", limit->name);
    enum role role = role_of_id(limit->name);
    const struct series *kin = role == ROLE_OTHER ? NULL : model_next_series(model, role, NULL);
    if (kin && !text_is(kin->id, limit->name))
        ruling_add(&ruling, "; there is %s", kin->id);
    return ruling;
}

static void add_breach(struct ruling *ruling, const struct limit *limit)
{
    static const char *const words[2][2] = {{"above", "at least"}, {"below", "at most"}};
    ruling_add(ruling, ", and must be %s %.15g", words[limit->upper][limit->inclusive], limit->bound);
}

static struct ruling check_figure(const struct limit *limit, const struct run_figure *figure,
                                  const struct figure_source *source)
{
    double number = figure_number(figure, source);
    if (isnan(number))
        return unmeasured(limit, source->model);
    bool estimated = figure->need == NEED_WATTS && source->summary->watts_source == WATTS_ESTIMATE;
    struct ruling ruling = ruling_of(limit_allows(limit, number) ? VERDICT_PASS : VERDICT_FAIL,
                                     "%s was %.15g%s", limit->name, number, estimated ? " (estimated)" : "");
    if (ruling.result == VERDICT_FAIL)
        add_breach(&ruling, limit);
    ruling.t_ms = source->summary->now.t_ms;
    ruling.may_recover = figure->drift != (limit->upper ? DRIFT_UP : DRIFT_DOWN);
    return ruling;
}

static struct ruling check_series(const struct limit *limit, const struct model *model,
                                  const struct summary *summary)
{
    int index = model_find_id(model, limit->name);
    struct series_range range = ranges_of(summary->ranges, index);
    if (!range.readings)
        return unmeasured(limit, model);

    const struct series *series = &model->series[index];
    double worst = limit->upper ? range.max : range.min;
    bool held = limit_allows(limit, worst);
    const char *verb =
        held ? (limit->upper ? "was at most" : "was at least") : (limit->upper ? "reached" : "fell to");
    struct ruling ruling = ruling_of(held ? VERDICT_PASS : VERDICT_FAIL, "%s %s %.15g%s%s", limit->name, verb,
                                     worst, series->unit[0] ? " " : "", series->unit);
    if (series->origin != ORIGIN_MEASURED)
        ruling_add(&ruling, " (%s)", origin_names[series->origin]);
    if (!held) {
        char time[DURATION_TEXT];
        ruling.t_ms = limit->upper ? range.max_ms : range.min_ms;
        ruling_add(&ruling, " after %s",
                   duration_words(time, (double)(ruling.t_ms - summary->first_ms) / 1000));
        add_breach(&ruling, limit);
        return ruling;
    }

    struct series_presence presence = ranges_presence(summary->ranges, index);
    if ((double)presence.read < NEARLY_ALL * (double)presence.due &&
        (!presence.read || presence.due - presence.read > FORGIVEN_READINGS)) {
        ruling.result = VERDICT_UNKNOWN;
        ruling_add(&ruling, ", but was read in only %lld of %lld samples%s", (long long)presence.read,
                   (long long)presence.due, presence.under_load ? " under load" : "");
    }
    return ruling;
}

struct ruling check_limit(const struct limit *limit, const struct figure_source *source)
{
    if (!limit->name[0])
        return ruling_of(VERDICT_UNKNOWN, "the recorded limit \"%s\" cannot be read", limit->text);
    const struct run_figure *figure = figure_named(limit->name);
    struct ruling ruling =
        figure ? check_figure(limit, figure, source) : check_series(limit, source->model, source->summary);
    /* No event stands in for the one reading that broke a limit. */
    if (ruling.result == VERDICT_PASS && model_fact(source->model, FACT_FILE_DAMAGED_LINES, NULL)) {
        ruling.result = VERDICT_UNKNOWN;
        ruling_add(&ruling, ", but a damaged line may have broken the limit");
    }
    return ruling;
}
