/* What the encoder and the decoder agree on. man/soaktop-recording.5.scd gives the format. */
#pragma once

/* Raised only by a change that older readers would misread. New keys and types of line need none. */
enum { RECORDING_VERSION = 1 };

#define RECORDING_TYPE "soaktop-recording"
#define RECORDING_START "{\"type\":\"" RECORDING_TYPE "\""

/* In a cell of an exported CSV's "records" column, where the row's own sample stands: on the beat, or off it.
 */
#define RECORDS_SAMPLE "sample"
#define RECORDS_EXTRA "extra"
