/* Rules about other programs, memory and file systems. */
#include "findings/describe_system.h"
#include "findings/rules.h"

void rule_score_disturbed(struct inquiry *inquiry)
{
    const struct model *model = inquiry->model;
    struct words rivals = describe_rivals(&inquiry->summary->rivals);
    bool scored = model_next_fact(model, FACT_SCORE_VALUE, NULL) || model_fact(model, FACT_RUN_COMMAND, NULL);
    if (scored && rivals.text[0])
        finding_advise(finding_open(inquiry, "While the score was taken, %s.", rivals.text),
                       "The board may score more on its own. Stop the other programs, and run it again.");
}
