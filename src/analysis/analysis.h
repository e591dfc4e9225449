/* The one streaming analysis behind the dashboard, tests and reports. It reads records, and nothing else. */
#pragma once

#include "analysis/summary.h"
#include "model/model.h"

struct analysis;

/* Passes each record on to `downstream`, and after a sample the events derived from it. Such a sample is
 * marked essential. Derived events in the input are dropped and derived again, so that every reader agrees.
 * While `downstream` has a record, the model and the moment already include it.
 */
struct analysis *analysis_new(struct sink downstream);
void analysis_free(struct analysis *analysis);
struct sink analysis_sink(struct analysis *analysis);

const struct model *analysis_model(const struct analysis *analysis);
const struct moment *analysis_moment(const struct analysis *analysis);
const struct incident *analysis_incidents(const struct analysis *analysis); /* by kind */

/* Some microseconds of work: call it once a frame or a tick, not for every sample of a file. */
void analysis_summarise(struct analysis *analysis, struct summary *summary);

/* The forecast temperature, as of the last analysis_summarise(); NAN where there is no forecast. */
double analysis_projection(const struct analysis *analysis, double seconds_ahead);

/* Whether the temperature has stopped moving, up or down, since the load last started, changed or stopped. */
enum answer analysis_steady(const struct analysis *analysis);
