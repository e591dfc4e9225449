#include "analysis/troubles.h"
#include "base/text.h"
#include "history/history.h"
#include "page/page.h"

enum { LATEST_BOOTS = 10, LATEST_INCIDENTS = 20 };

static void add_ending(struct table *rows, const struct boot *boot)
{
    char length[DURATION_TEXT];
    duration_words(length, (double)(boot->last.wall_ms - boot->first.wall_ms) / 1000);
    struct words end = date_words(boot->last);
    if (boot->ending == ENDING_RUNNING)
        table_add(rows, "running, for %s so far", length);
    else if (boot->ending == ENDING_STOPPED)
        table_add(rows, "stopped in good order at %s, after %s", end.text, length);
    else if (boot->ending == ENDING_UNKNOWN)
        table_add(rows, "the log ends at %s, after %s", end.text, length);
    else if (boot->still_up)
        table_add(rows,
                  "the record ends at %s, after %s, but the board is still up: soaktop was killed, or "
                  "cannot write",
                  end.text, length);
    else
        table_add(rows, "ended SUDDENLY at %s, after %s", end.text, length);
    if (boot->ending == ENDING_SUDDEN && boot->last_text && boot->last_text[0])
        table_extend(rows, ". Last readings: ", boot->last_text);
}

static struct words heading_of(const char *name, size_t shown, size_t count)
{
    return shown < count ? words_of("%s, the latest %zu of %zu", name, shown, count) : words_of("%s", name);
}

static void write_boots(struct page *page, const struct history *history, bool whole)
{
    struct table rows = {.columns = 2};
    size_t count = history->boot_count, shown = whole || count < LATEST_BOOTS ? count : LATEST_BOOTS;
    size_t sudden = 0;
    for (size_t i = 0; i < count; i++) {
        const struct boot *boot = &history->boots[i];
        sudden += boot->ending == ENDING_SUDDEN && !boot->still_up;
        if (i + shown >= count) {
            table_add(&rows, "%s", date_words(boot->first).text);
            add_ending(&rows, boot);
        }
    }
    page_pairs(page, heading_of("Boots", shown, count).text, rows);
    if (sudden)
        page->format->paragraph(page, words_of("%zu of %zu ended suddenly. That is a power cut, a hang or a "
                                               "reset, unless the disk was full or soaktop was killed.",
                                               sudden, count)
                                          .text);
}

static void add_incident(struct table *rows, const struct dated_incident *incident)
{
    char length[DURATION_TEXT];
    duration_words(length, (double)incident->duration_ms / 1000);
    table_add(rows, "%s", date_words(incident->date).text);
    table_add(rows, "%s", incident->code);
    if (incident->count > 1)
        table_extend(rows, " ", describe_times((double)incident->count).text);
    if (incident->outcome == OUTCOME_MISSING)
        table_extend(rows, ", ", "not seen back in that boot");
    else if (incident->duration_ms)
        table_extend(rows, incident->count > 1 ? " in " : " for ", length);
    if (incident->outcome == OUTCOME_LASTED)
        table_extend(rows, ", ", "to the end of the record");
    if (trouble_detail(incident->text)[0])
        table_extend(rows, ": ", trouble_detail(incident->text));
    if (incident->busy[0])
        table_extend(rows, "; ",
                     words_of("%s had %.0f %% of a CPU", incident->busy, incident->busy_percent).text);
}

static void write_incidents(struct page *page, const struct history *history, bool whole)
{
    struct table rows = {.columns = 2};
    size_t count = history->incident_count;
    size_t shown = whole || count < LATEST_INCIDENTS ? count : LATEST_INCIDENTS;
    for (size_t i = count - shown; i < count; i++)
        add_incident(&rows, &history->incidents[i]);
    page_pairs(page, heading_of("Incidents", shown, count + (size_t)history->omitted_incidents).text, rows);
    if (!count)
        page->format->paragraph(page, "No incident was recorded.");
    if (shown < count)
        page->format->paragraph(page, "--from, --to, --around and --json list the earlier ones.");
}

static void write_conclusions(struct page *page, const struct history *history)
{
    struct table rows = {.columns = 2};
    for (size_t i = 0; i < history->pattern_count; i++)
        table_add_pair(&rows, history->patterns[i].code, pattern_words(&history->patterns[i]).text);
    page_pairs(page, "Patterns", rows);
    if (!history->trend.found)
        return;
    page->format->heading(page, HEADING_PART, "Trend", false);
    page->format->paragraph(
        page,
        words_of("%s. The room may have changed, or the cooling.", trend_words(&history->trend).text).text);
}

void history_print_text(FILE *out, const struct history *history, bool whole)
{
    struct buffer text = {0};
    struct page page = {&page_text, &text, PAGE_SERIAL_WIDTH};
    if (history->simulated)
        page.format->heading(&page, HEADING_PAGE, "readings", true);
    write_boots(&page, history, whole);
    write_incidents(&page, history, whole);
    write_conclusions(&page, history);
    if (history->damaged_files)
        page.format->paragraph(&page, words_of("Incidents may be missing: %lld of the files %s damaged.",
                                               (long long)history->damaged_files,
                                               history->damaged_files == 1 ? "is" : "are")
                                          .text);
    fputs(text.data, out);
    buffer_free(&text);
}
