/* Our own CSV passes only on the word of the export that wrote it, since its columns of readings hold neither
 * the rated clock, nor the faults of devices, nor how the run ended. */
#pragma once

/* In the "events" column, before the name of the verdict. */
#define CSV_VERDICT_MARK "the run's verdict: "

/* Values of file.verdict: the file does not state one, or it was read as any other table is. */
#define CSV_VERDICT_UNSTATED "unstated"
#define CSV_VERDICT_UNREAD "unread"
