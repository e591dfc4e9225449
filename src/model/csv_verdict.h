/* What keeps our own CSV from a pass that its source did not earn, where it has no "records" column. */
#pragma once

/* In the "events" column, before the name of a verdict that is no pass. */
#define CSV_VERDICT_MARK "the run's verdict: "

/* The value of file.verdict where the "events" column is gone too. */
#define CSV_VERDICT_DELETED "deleted"
