#include "reports/ranking.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define STARVED_SHARE 0.1 /* of the load's time */
#define TIMING_ERROR_PERCENT 2.0

/* In order of weight. Lower is better in each, and NAN is worst. */
enum { BY_KEY, BY_VERDICT, BY_RESULTS, BY_SPEED, BY_SUPPLY, BY_HEAT, CRITERIA };

struct merits {
    double of[CRITERIA];
};

bool ranking_was_starved(const struct run *run)
{
    return run->summary.causes[CAUSE_UNDERVOLTAGE].seconds > STARVED_SHARE * run->summary.loaded_s &&
           run->summary.throttled_under_load;
}

static bool every_room_is_known(const struct run *runs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (isnan(runs[i].summary.ambient_c))
            return false;
    return true;
}

/* Speed counts in whole percent, as the table shows it, so that a clock's jitter cannot outweigh a cooler. */
static struct merits merits_of(const struct run *run, bool over_ambient)
{
    static const double verdicts[] = {[VERDICT_PASS] = 0, [VERDICT_UNKNOWN] = 1, [VERDICT_FAIL] = 2};
    const struct summary *summary = &run->summary;
    double temp_c = isnan(summary->loaded_temp_c) ? summary->peak_temp_c : summary->loaded_temp_c;
    bool jitter = summary->speed.worst.timed && summary->speed_lost_percent < TIMING_ERROR_PERCENT;
    return (struct merits){{
        [BY_KEY] = run->sort.descending ? -run->sort.number : run->sort.number,
        [BY_VERDICT] = verdicts[run->judgement.verdict],
        [BY_RESULTS] = judgement_ruling(&run->judgement, "results")->result == VERDICT_FAIL,
        [BY_SPEED] = jitter ? 0 : rint(summary->speed_lost_percent),
        [BY_SUPPLY] = ranking_was_starved(run),
        [BY_HEAT] = rint(10 * (over_ambient ? temp_c - summary->ambient_c : temp_c)),
    }};
}

static bool is_better(const struct merits *one, const struct merits *other)
{
    for (size_t i = 0; i < CRITERIA; i++) {
        double mine = isnan(one->of[i]) ? INFINITY : one->of[i];
        double theirs = isnan(other->of[i]) ? INFINITY : other->of[i];
        if (mine != theirs)
            return mine < theirs;
    }
    return false;
}

static int read_sort(struct run_sort *sort, const char *text, struct error *error)
{
    size_t length = strcspn(text, ":");
    const char *order = text + length;
    if (*order && strcasecmp(order, ":asc") != 0 && strcasecmp(order, ":desc") != 0)
        return fail(error, EINVAL, "--sort %s: only :asc or :desc can follow the key", text);
    text_clean(text_format(sort->key, sizeof sort->key, "%.*s", (int)length, text));
    const struct run_figure *figure = figure_named(sort->key);
    bool more_is_better = figure ? figure->more_is_better : !text_ends(sort->key, "_us");
    sort->descending = *order ? strcasecmp(order, ":desc") == 0 : more_is_better;
    return 0;
}

static int take_sort(struct run *runs, size_t count, const char *text, struct error *error)
{
    struct run_sort sort = {0};
    int result = read_sort(&sort, text, error);
    if (result < 0)
        return result;
    const struct run_figure *figure = figure_named(sort.key);
    bool measured = false;
    for (struct run *run = runs; run < runs + count; run++) {
        struct figure_source source = run_figure_source(run);
        run->sort = sort;
        run->sort.number = figure ? figure_number(figure, &source)
                                  : model_fact_number(run->model, FACT_SCORE_VALUE, sort.key);
        measured |= isfinite(run->sort.number);
    }
    if (measured)
        return 0;
    return fail(error, EINVAL,
                figure ? "--sort %s: no run measured it"
                       : "--sort %s: that is neither a number in report --json, nor a score of these runs",
                sort.key);
}

int ranking_apply(struct run *runs, size_t count, const char *sort, struct error *error)
{
    int result = sort ? take_sort(runs, count, sort, error) : 0;
    if (result < 0 || count < 2)
        return result;
    bool over_ambient = every_room_is_known(runs, count);
    struct merits *merits = must_alloc(count, sizeof *merits);
    for (size_t i = 0; i < count; i++)
        merits[i] = merits_of(&runs[i], over_ambient);
    for (size_t i = 0; i < count; i++) {
        runs[i].rank = 1;
        for (size_t other = 0; other < count; other++)
            runs[i].rank += is_better(&merits[other], &merits[i]);
    }
    free(merits);
    return 0;
}

size_t *ranking_order(const struct run *runs, size_t count)
{
    size_t *order = must_alloc(count, sizeof *order), placed = 0;
    for (int rank = 0; placed < count; rank++)
        for (size_t i = 0; i < count; i++)
            if (runs[i].rank == rank)
                order[placed++] = i;
    return order;
}

struct words ranking_basis(const struct run *runs, size_t count)
{
    if (runs->sort.key[0])
        return words_of("Ranked by %s, %s first, whatever the verdict.", runs->sort.key,
                        runs->sort.descending ? "highest" : "lowest");
    return words_of("Ranked by verdict, then by speed held, then by %s.",
                    every_room_is_known(runs, count) ? "rise over ambient"
                                                     : "temperature, since not every room's is known");
}
