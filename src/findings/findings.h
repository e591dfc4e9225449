/* What is wrong and what to do about it, from one table of rules over the model. */
#pragma once

#include "analysis/summary.h"
#include "model/model.h"

enum severity { SEVERITY_INFO, SEVERITY_WARNING, SEVERITY_CRITICAL };

extern const char *const severity_names[3];

struct finding {
    const char *code;
    enum severity severity;
    char message[448]; /* the evidence */
    char advice[256];
};

/* Zero-initialise; it can be filled again and again. */
struct findings {
    struct finding *items; /* the most severe first */
    size_t count, capacity;
};

/* FINDINGS_FINAL is for a run that is over, where a missing end record means something. */
enum findings_scope { FINDINGS_NOW, FINDINGS_FINAL };

void findings_collect(struct findings *findings, const struct model *model, const struct summary *summary,
                      enum findings_scope scope);
void findings_free(struct findings *findings);

/* The code of each rule in turn, from 0; NULL past the last. */
const char *findings_code(size_t index);
