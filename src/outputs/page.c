#include "outputs/page.h"

#include <stdarg.h>
#include <string.h>

#include "base/text.h"

enum { PAGE_COLUMNS = 79, LABEL_COLUMNS = 22, FINDING_INDENT = 4 };

static int characters(const char *text, size_t length)
{
    int count = 0;
    for (size_t i = 0; i < length; i++)
        count += (text[i] & 0xc0) != 0x80;
    return count;
}

/* Goes on from `column`, and ends the line. No word is split, nor a command at the end, so that they can be
 * copied. */
static void print_wrapped(FILE *out, const char *text, int column, int indent)
{
    for (bool first = true; *text; first = false) {
        size_t gap = strspn(text, " "), length = strcspn(text + gap, " ");
        if (!length)
            break;
        if (!first && text[-1] == ':' && text_starts(text, " soaktop "))
            length = strlen(text + gap);
        if (!first && column + (int)gap + characters(text + gap, length) > PAGE_COLUMNS) {
            fprintf(out, "\n%*s", indent, "");
            column = indent;
            text += gap;
            gap = 0;
        }
        fwrite(text, 1, gap + length, out);
        column += characters(text, gap + length);
        text += gap + length;
    }
    fputc('\n', out);
}

void page_row(struct page *page, const char *label, const char *format, ...)
{
    char text[2 * TEXT_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);

    if (page->title)
        fprintf(page->out, "\n%s\n", page->title);
    page->title = NULL;
    int column = 2 + characters(label, strlen(label));
    int gap = !text[0] ? 0 : column < LABEL_COLUMNS - 1 ? LABEL_COLUMNS - column : 2;
    fprintf(page->out, "  %s%*s", label, gap, "");
    print_wrapped(page->out, text_clean(text), column + gap, LABEL_COLUMNS);
}

void page_print_findings(FILE *out, const struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        const struct finding *finding = &findings->items[i];
        fprintf(out, "  %s: %s\n%*s", severity_names[finding->severity], finding->code, FINDING_INDENT, "");
        print_wrapped(out, finding->message, FINDING_INDENT, FINDING_INDENT);
        fprintf(out, "%*s-> ", FINDING_INDENT, "");
        print_wrapped(out, finding->advice, FINDING_INDENT + 3, FINDING_INDENT + 3);
    }
}
