/* The board's state in words: one wording for the screen, `status`, logs and reports. Our words are ASCII. */
#pragma once

#include "analysis/summary.h"
#include "model/model.h"

struct words {
    char text[256];
    enum tone tone;
};

struct words words_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* Appends. What does not fit is cut, and the text stays clean. */
void words_add(struct words *words, const char *format, ...) PRINTF_LIKE(2, 3);

/* "85.1 C", or "unknown" for NAN. `unit` may be empty. */
struct words describe_number(double number, int decimals, const char *unit);

/* "once", "twice", "3 times" */
struct words describe_times(double count);

/* "2026-12-25T06:31:15.123+01:00" in the board's time zone. Another tool's log may lack the zone, or the
 * date too, and then so does this. Empty if the time of day is not known. */
struct words describe_date(const struct model *model, int64_t t_ms);

/* "Wed 2024-03-27", likewise; empty if the date is not known. */
struct words describe_day(const struct model *model, int64_t t_ms);

/* "Wed 2024-03-27 03:00:00", or as much of that as is known. */
struct words describe_day_and_time(const struct model *model, int64_t t_ms);

/* Whether a run's moments are better told by their dates: it lasted over an hour, or `watch` recorded it. */
bool run_goes_by_dates(const struct model *model, const struct summary *summary);

/* The time of day, with the date in such a run. */
struct words describe_when(const struct model *model, const struct summary *summary, int64_t t_ms);

/* An event's text, with its count if later ones were merged into it. Returns `out`. */
enum { EVENT_TEXT = TEXT_SIZE + 40 };
char *describe_event(char out[EVENT_TEXT], const struct event *event);

/* From a kernel list: "CPU 7", "CPUs 0-3". */
struct words describe_cpus(const char *list);

/* "burn x4 | disk x1", or empty. */
struct words describe_loads(const struct model *model);

/* "Raspberry Pi 5 Model B 8GB" */
struct words describe_board(const struct model *model);

/* The answer, most important words first. "THROTTLED" appears only while the board is, with its cause:
 * "THROTTLED by heat: began 40 s after the load, at 85.1 C (from 56.0)". Never good while it is unknown.
 * It fits 78 columns, with the answer in the first 38, and holds the forecast if there is one.
 */
struct words describe_state(const struct model *model, const struct summary *summary);

/* Whether heat is slowing the board, as far as may be claimed: on a live board, a clock that holds does not
 * stand in for a flag that cannot be read. */
enum answer describe_heat(const struct model *model, const struct moment *moment);

/* "throttles in about 35 s", "heading for about 70 C", or empty. */
struct words describe_forecast(const struct summary *summary);

/* One of the Pi's four flags: its name, and "NOW", "earlier", "no", "cannot detect" or "unknown". */
const char *describe_pi_flag_name(enum pi_flag flag);
struct words describe_pi_flag(const struct model *model, enum pi_flag flag);

/* "Gen2 x1", or "unknown" */
struct words describe_lanes(double generation, double width);

/* "Gen2 x1, limited by the port" */
struct words describe_link(const struct model *model, const char *address);

/* "0 errors", "12 errors" or "errors unknown" */
struct words describe_link_errors(const struct model *model, const char *address);

/* "declare 396 of 600 mA" */
struct words describe_usb_budget(const struct model *model);

/* "5000 Mb/s, declares 896 mA, uas" */
struct words describe_usb_device(const struct model *model, const char *port);

/* Whether the current is only what a Pi 5 assumes of a supply that makes no USB-PD offer. */
bool supply_is_assumed(const struct model *model);

/* "supply claims 3 A", "supply assumed 3 A", or empty. */
struct words describe_supply(const struct model *model);

/* "nvme0n1, PCIe Gen2 x1, 385 of 500 MB/s, 41 C" */
struct words describe_disk(const struct model *model, const char *disk);

/* "3 % of its life used"; for eMMC, which tells it in tenths, "10 to 20 % of its life used". */
struct words describe_wear(const struct model *model, const char *drive);
