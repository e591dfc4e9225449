/* What floats over a view: the help, and messages. */
#include "base/text.h"
#include "ui/panels/panels.h"

enum { HELP_WIDTH = 72, KEY_WIDTH = 11 };

struct help_line {
    const char *keys, *does;
};

static const struct help_line live_help[] = {
    {"y", "yes on every core; a load's key also stops it"},
    {"s", "stress-ng, or else stress"},
    {"b m d", "burn (checked arithmetic), memory, disk reads"},
    {"+ -", "one worker more, fewer"},
    {"space", "stop every load"},
    {"r n", "start or stop recording, add a note to the timeline"},
    {"T F5", "start a soak test or a plan, and watch its checks"},
    {"Left Right", "look at the past; with Shift, in longer steps"},
    {"e E", "next event, the one before"},
    {NULL},
};

static const struct help_line replay_help[] = {
    {"space", "pause, or play on"},
    {"+ -", "faster, slower"},
    {", .", "one sample back, forward"},
    {"Left Right", "seek back, forward"},
    {"e E", "next event, the one before"},
    {"g G", "to the start, to the end"},
    {":", "go to a time or a date"},
    {"w", "the whole run on one graph"},
    {NULL},
};

static const struct help_line common_help[] = {
    {"1 2 3", "views: overview, CPU and thermal, power and USB"},
    {"4 5 6", "views: storage and network, GPIO, events"},
    {"p", "processes; P and M sort by CPU and memory, / filters"},
    {"Tab", "next view"},
    {"Up Down", "scroll; also PgUp, PgDn, Home, End"},
    {"z t", "time span of the graphs, next theme"},
    {"o F2", "settings: theme, interval, span, graphs, mouse"},
    {"mouse", "click a key below or a graph; the wheel scrolls"},
    {"Esc", "close what is open, or come back to the present"},
    {"Ctrl-L", "redraw"},
    {"? h F1", "this help"},
    {"q F10", "quit"},
    {NULL},
};

static void write_help_lines(struct pen *pen, const struct help_line *line)
{
    for (; line->keys; line++) {
        pen_left(pen, STYLE_KEY, KEY_WIDTH, line->keys);
        pen_paragraph(pen, STYLE_TEXT, line->does);
    }
}

static void write_help(struct pen *pen, const struct dashboard_options *options)
{
    write_help_lines(pen, options->replay ? replay_help : live_help);
    for (size_t i = 0; i < options->load_key_count && !options->replay; i++) {
        char key[] = {options->load_keys[i].key, '\0'}, does[ID_SIZE];
        text_format(does, sizeof does, "%s, from your settings", options->load_keys[i].name);
        write_help_lines(pen, (struct help_line[]){{key, does}, {NULL}});
    }
    write_help_lines(pen, common_help);
    pen_next_line(pen);
    pen_paragraph(pen, STYLE_LABEL, "~ marks an estimate. USB currents are declared, not measured.");
}

void overlay_help(struct pen *pen, struct scene *scene)
{
    int width = pen->area.width > HELP_WIDTH + 2 * KEY_WIDTH ? HELP_WIDTH : pen->area.width;
    struct pen unseen = pen_within(pen, (struct rect){0, 0, width - 4, 0});
    write_help(&unseen, scene->options);
    int height = int_min(unseen.y + 2, pen->area.height), hidden = unseen.y + 2 - height;
    scene->help_scroll = int_clamped(scene->help_scroll, 0, hidden);
    scene->page_rows = int_max(height - 3, 1);

    if (width == pen->area.width)
        pen_fill(pen, (struct rect){0, 0, width, pen->area.height}, ' ', STYLE_TEXT);
    struct pen box = pen_within(pen, (struct rect){(pen->area.width - width) / 2,
                                                   (pen->area.height - height + 1) / 2, width, height});
    pen_fill(&box, (struct rect){0, 0, width, height}, ' ', STYLE_TEXT);
    pen_box(&box);
    write_title(&box, hidden ? "Help: Up and Down scroll" : "Help");
    struct pen window = pen_within(&box, (struct rect){2, 1, width - 4, height - 2});
    struct pen page = pen_within(&window, (struct rect){0, -scene->help_scroll, width - 4, unseen.y});
    write_help(&page, scene->options);
}

void overlay_message(struct pen *pen, const struct message *message)
{
    if (!message->text[0])
        return;
    enum style style = message->tone == TONE_BAD ? STYLE_ALARM : STYLE_NOTICE;
    struct pen words = pen_within(pen, (struct rect){1, 0, pen->area.width - 2, 0});
    pen_paragraph(&words, style, message->text);

    int height = int_min(words.y, pen->area.height), top = pen->area.height - height;
    pen_fill(pen, (struct rect){0, top, pen->area.width, height}, ' ', style);
    words = pen_within(pen, (struct rect){1, top, pen->area.width - 2, height});
    pen_paragraph(&words, style, message->text);
}
