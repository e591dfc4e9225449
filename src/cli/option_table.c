#include "cli/option_table.h"

#include "base/text.h"
#include "model/cpu_list.h"

/* clang-format off */
const struct command_info command_infos[COMMAND_COUNT] = {
    [COMMAND_DASHBOARD] = {"", "", "the live dashboard: y loads, r records, ? helps, q quits", 0, 0, "",
        "  soaktop                             watch this board; press y to load it\n"
        "  soaktop --demo                      the same, on a SIMULATED Raspberry Pi 5\n"
        "  soaktop status                      has it throttled, and why?\n"
        "  soaktop test --record fan.jsonl     a five-minute soak test with a verdict\n"
        "  soaktop report fan.jsonl heatsink.jsonl --html coolers.html\n"},
    [COMMAND_STATUS] = {"status", "", "one reading of everything, with findings", 0, 0, "",
        "  soaktop status\n"
        "  soaktop status --markdown\n"
        "  soaktop status --json | jq '.values[\"soc.temp\"]'\n"},
    [COMMAND_LOG] = {"log", "", "a line for each sample, or a Prometheus textfile", 0, 0, "text csv jsonl",
        "  soaktop log --format csv --interval 5s >board.csv\n"
        "  soaktop log --record today.jsonl\n"
        "  soaktop log --interval 15s --prometheus soaktop.prom\n"},
    [COMMAND_WATCH] = {"watch", "", "an endless recording in a folder of a fixed size", 0, 0, "",
        "  sudo systemctl enable --now soaktop-watch\n"
        "  soaktop watch --dir /mnt/ssd/soaktop --max-size 2G\n"
        "  soaktop watch --on-incident 'mail -s soaktop root'\n"},
    [COMMAND_HISTORY] = {"history", "[DIR | FILE]", "the boots and incidents that watch has recorded", 0, 1, "",
        "  soaktop history\n"
        "  soaktop history --from Mon --to Wed\n"
        "  soaktop history /mnt/card/var/lib/soaktop --json\n"},
    [COMMAND_TEST] = {"test", "[-- COMMAND...]", "a soak test: idle, load, cool down, verdict", 0, 0, "",
        "  soaktop test --label 'Active Cooler' --ambient 22 --record fan.jsonl\n"
        "  soaktop test --plan stability --record overclock.jsonl\n"
        "  soaktop test --load burn,disk --duration settle\n"
        "  soaktop test --limit 'soc.temp<70' --fail-fast --junit soak.xml\n"
        "  soaktop test -- make -j4\n"},
    [COMMAND_BENCH] = {"bench", "KIND [DIR]", "a score for cpu, matrix, memory, crypto or disk", 1, 2, "",
        "  soaktop bench cpu --duration 1m\n"
        "  soaktop bench disk /mnt/ssd\n"},
    [COMMAND_REVIEW] = {"review", "", "facts, heat, power and every score, on one page", 0, 0, "",
        "  soaktop review --quick\n"
        "  soaktop review --label 'Active Cooler' --ambient 22 --html board.html\n"
        "  soaktop review --disk-dir /mnt/ssd --iperf3 nas.local --markdown >board.md\n"},
    [COMMAND_REPLAY] = {"replay", "FILE|-", "the dashboard, fed from a recording or log", 1, 1, "",
        "  soaktop replay run.jsonl\n"
        "  ssh -n pi soaktop log --format jsonl | tee run.jsonl | soaktop replay -\n"},
    [COMMAND_REPORT] = {"report", "FILE...", "the verdict on recordings or logs; several are compared", 1, SIZE_MAX, "",
        "  soaktop report run.jsonl --markdown\n"
        "  soaktop report fan.jsonl heatsink.jsonl --html coolers.html\n"
        "  soaktop report /var/lib/soaktop --around 'Wed 03:05'\n"
        "  soaktop report old.csv --columns time=when,temp=soc\n"},
    [COMMAND_EXPORT] = {"export", "FILE", "a recording or log as CSV or JSON Lines", 1, 1, "csv jsonl",
        "  soaktop export run.jsonl >run.csv\n"},
    [COMMAND_CAPTURE] = {"capture", "OUT", "this machine's probed files, for a bug report", 1, 1, "",
        "  soaktop capture my-board && soaktop status --sysroot my-board\n"},
};

enum {
    DASHBOARD = 1 << COMMAND_DASHBOARD, STATUS = 1 << COMMAND_STATUS, LOG = 1 << COMMAND_LOG,
    TEST = 1 << COMMAND_TEST, BENCH = 1 << COMMAND_BENCH, REPLAY = 1 << COMMAND_REPLAY,
    REPORT = 1 << COMMAND_REPORT, EXPORT = 1 << COMMAND_EXPORT, CAPTURE = 1 << COMMAND_CAPTURE,
    WATCH = 1 << COMMAND_WATCH, HISTORY = 1 << COMMAND_HISTORY, REVIEW = 1 << COMMAND_REVIEW,
    LIVE = LIVE_COMMANDS, FILES = FILE_COMMANDS, SCREENS = DASHBOARD | TEST | REPLAY,
    ALL = (1 << COMMAND_COUNT) - 1,
};

#define AT(field) offsetof(struct options, field)
#define YEAR_MS 31536e6

const struct option_info option_infos[] = {
    {"json", NULL, OPTION_FLAG, AT(json), HISTORY | STATUS | TEST | BENCH | REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "print the result as JSON"},
    {"markdown", NULL, OPTION_FLAG, AT(markdown), STATUS | REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "print Markdown, for a forum post"},
    {"csv", NULL, OPTION_FLAG, AT(csv), REPORT, SETTING_NEVER, 0, 0,
        "print a row for each run, for a spreadsheet"},
    {"sort", "KEY", OPTION_TEXT, AT(sort), REPORT, SETTING_NEVER, 0, 0,
        "rank the runs by a figure or score of --json"},
    {"html", "OUT", OPTION_TEXT, AT(html), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "write one self-contained page"},
    {"svg", "OUT", OPTION_TEXT, AT(svg), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "write the plot alone"},
    {"chart-title", "TEXT", OPTION_TEXT, AT(charts.title), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "the title of the plot"},
    {"chart-panels", "LIST", OPTION_TEXT, AT(charts.panels), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "some of temp,clock,power,voltage,fan,load,disk"},
    {"chart-size", "WxH", OPTION_TEXT, AT(charts.size), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "its size in pixels, such as 1200x675 or 1200"},
    {"chart-theme", "NAME", OPTION_TEXT, AT(charts.theme), REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "light, dark, or auto to follow the reader"},
    {"junit", "OUT", OPTION_TEXT, AT(junit), TEST | BENCH | REPORT | REVIEW, SETTING_NEVER, 0, 0,
        "write the checks as JUnit XML, for Jenkins or GitLab"},
    {"check", NULL, OPTION_FLAG, AT(check), REPORT, SETTING_NEVER, 0, 0,
        "exit by the verdict, as a test does"},
    {"limit", "EXPR", OPTION_LIMIT, AT(limits), TEST | BENCH | REPORT | REVIEW, SETTING_BENCH, 0, 0,
        "a check of your own, such as 'soc.temp<70'; repeatable"},
    {"fail-fast", NULL, OPTION_FLAG, AT(fail_fast), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 0, 0,
        "end the test at the first failure"},
    {"format", "FORMAT", OPTION_TEXT, AT(format), LOG | EXPORT, SETTING_SECTION, 0, 0,
        "csv or jsonl; for log, text too"},
    {"count", "N", OPTION_WHOLE, AT(count), DASHBOARD | LOG | WATCH, SETTING_NEVER, 1, 1e12,
        "stop after N samples"},
    {"prometheus", "FILE", OPTION_TEXT, AT(prometheus), LOG | WATCH, SETTING_NEVER, 0, 0,
        "keep a node_exporter textfile up to date"},
    {"columns", "MAP", OPTION_TEXT, AT(columns), FILES, SETTING_NEVER, 0, 0,
        "name a CSV file's columns: time=NAME,temp=NAME,..."},
    {"from", "WHEN", OPTION_TEXT, AT(span.from), FILES | HISTORY, SETTING_NEVER, 0, 0,
        "start at a date or time, 'Wed 03:05' or -2h"},
    {"to", "WHEN", OPTION_TEXT, AT(span.to), FILES | HISTORY, SETTING_NEVER, 0, 0,
        "end there; a date alone includes that day"},
    {"around", "WHEN", OPTION_TEXT, AT(span.around), FILES | HISTORY, SETTING_NEVER, 0, 0,
        "take 30 minutes on either side"},
    {"dir", "DIR", OPTION_TEXT, AT(dir), WATCH, SETTING_SECTION, 0, 0,
        "the folder (~/.local/state/soaktop)"},
    {"max-size", "SIZE", OPTION_BYTES, AT(store_bytes), WATCH, SETTING_ANYWHERE, 1 << 20, 0x1p40,
        "delete the oldest readings past this (512M)"},
    {"on-incident", "COMMAND", OPTION_TEXT, AT(on_incident), WATCH, SETTING_ANYWHERE, 0, 0,
        "run this, with the incident as JSON on stdin"},
    {"incident-timeout", "T", OPTION_TIME, AT(incident_timeout_ms), WATCH, SETTING_ANYWHERE, 10, 36e5,
        "end that command after this long (30s)"},

    {"load", "NAMES", OPTION_TEXT, AT(load), DASHBOARD | LOG | TEST, SETTING_ANYWHERE, 0, 0,
        "any of yes,stress,burn,matrix,memory,disk"},
    {"plan", "NAME", OPTION_TEXT, AT(plan), TEST, SETTING_ANYWHERE, 0, 0,
        "run steps: stability, supply, cooling, or your own"},
    {"pulse", "T", OPTION_TIME, AT(pulse_ms), TEST, SETTING_ANYWHERE, 100, 6e5,
        "all workers on for T, then off for T"},
    {"cpus", "LIST", OPTION_CPUS, AT(cpus), TEST | BENCH, SETTING_ANYWHERE, 0, 0,
        "load only these CPUs, such as 0,2-3"},
    {"workers", "N", OPTION_WHOLE, AT(workers), LIVE, SETTING_ANYWHERE, 1, MAX_CPUS,
        "workers of a load (one on each online CPU)"},
    {"idle", "T", OPTION_TIME, AT(idle_ms), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 0, YEAR_MS,
        "baseline before the load (test: 30s)"},
    {"duration", "T|settle", OPTION_DURATION, AT(duration_ms), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 10, YEAR_MS,
        "length of the load (test: 210s), or of each phase"},
    {"cool", "T", OPTION_TIME, AT(cool_ms), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 0, YEAR_MS,
        "cool-down after the load (test: 60s)"},
    {"max-duration", "T", OPTION_TIME, AT(max_duration_ms), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 100, YEAR_MS,
        "upper limit of settle and --wait-stable (30m)"},
    {"wait-stable", NULL, OPTION_FLAG, AT(wait_stable), TEST | BENCH | REVIEW, SETTING_ANYWHERE, 0, 0,
        "first wait for a steady idle temperature"},
    {"step-cores", NULL, OPTION_FLAG, AT(step_cores), TEST, SETTING_ANYWHERE, 0, 0,
        "load 1, 2 ... N cores in turn, until it throttles"},
    {"memory", "SIZE", OPTION_MEMORY, AT(memory), LIVE, SETTING_ANYWHERE, 1 << 20, 0x1p40,
        "have the memory load test this much: 2G, or 90%"},
    {"quick", NULL, OPTION_FLAG, AT(quick), REVIEW, SETTING_SECTION, 0, 0,
        "take about a minute, instead of fifteen"},
    {"iperf3", "HOST[:PORT]", OPTION_TEXT, AT(iperf3), REVIEW, SETTING_SECTION, 0, 0,
        "measure the network against your iperf3 server"},
    {"disk-dir", "DIR", OPTION_TEXT, AT(disk_dir), LIVE, SETTING_ANYWHERE, 0, 0,
        "where a disk load puts its file (/var/tmp)"},
    {"size", "SIZE", OPTION_BYTES, AT(disk_bytes), LIVE, SETTING_ANYWHERE, 1 << 20, 0x1p40,
        "size of a disk load's file (256M)"},
    {"max-temp", "C", OPTION_CELSIUS, AT(max_temp_c), LIVE, SETTING_ANYWHERE, 1, 150,
        "the cut-off: stop all loads at this temperature"},
    {"allow-dead-sensor", NULL, OPTION_FLAG, AT(allow_dead_sensor), LIVE, SETTING_ANYWHERE, 0, 0,
        "run loads though the SoC's sensor never answers"},

    {"interval", "T", OPTION_TIME, AT(interval_ms), LIVE | WATCH, SETTING_ANYWHERE, 10, 864e5,
        "time between samples (1s)"},
    {"record", "FILE", OPTION_TEXT, AT(record), LIVE, SETTING_NEVER, 0, 0,
        "record everything to a new file"},
    {"label", "TEXT", OPTION_TEXT, AT(label), LIVE | WATCH | FILES, SETTING_BENCH, 0, 0,
        "a name for the run, such as its cooler"},
    {"ambient", "C", OPTION_CELSIUS, AT(ambient_c), LIVE | WATCH | FILES, SETTING_BENCH, -60, 125,
        "the temperature of the room"},
    {"throttle-temp", "C", OPTION_CELSIUS, AT(throttle_temp_c), LIVE | WATCH | FILES | STATUS, SETTING_BENCH, 1, 150,
        "where the board slows down, if it cannot be known"},
    {"soc-sensor", "NAME", OPTION_TEXT, AT(soc_sensor), LIVE | WATCH | STATUS, SETTING_ANYWHERE, 0, 0,
        "the temperature sensor that stands for the SoC"},
    {"meter", "SENSOR", OPTION_TEXT, AT(meter), LIVE | WATCH | STATUS | CAPTURE, SETTING_ANYWHERE, 0, 0,
        "the power sensor at the board's input"},
    {"meter-command", "CMD", OPTION_TEXT, AT(meter_command), LIVE | WATCH | STATUS, SETTING_ANYWHERE, 0, 0,
        "a shell line that prints a wall meter's watts"},
    {"ambient-command", "CMD", OPTION_TEXT, AT(ambient_command), LIVE | WATCH | STATUS, SETTING_ANYWHERE, 0, 0,
        "a shell line that prints the room's temperature"},
    {"gpio-marker", "LINE", OPTION_TEXT, AT(gpio.marker), LIVE, SETTING_ANYWHERE, 0, 0,
        "drive this line high while a load runs"},
    {"gpio-alert", "LINE", OPTION_TEXT, AT(gpio.alert), LIVE, SETTING_ANYWHERE, 0, 0,
        "drive this line high while throttled"},
    {"gpio-button", "LINE", OPTION_TEXT, AT(gpio.button), LIVE, SETTING_ANYWHERE, 0, 0,
        "toggle the load with a button on this line"},

    {"theme", "NAME", OPTION_TEXT, AT(theme), SCREENS, SETTING_ANYWHERE, 0, 0,
        "default, light, mono, colorblind, or your own"},
    {"span", "NAME", OPTION_TEXT, AT(graph_span), SCREENS, SETTING_ANYWHERE, 0, 0,
        "time span of the graphs: short, medium, long, whole"},
    {"graphs", "IDS", OPTION_TEXT, AT(graphs), SCREENS, SETTING_ANYWHERE, 0, 0,
        "the series that the overview plots (auto)"},
    {"mouse", NULL, OPTION_FLAG, AT(mouse), SCREENS, SETTING_ANYWHERE, 0, 0,
        "use the mouse; --no-mouse leaves it to the terminal"},
    {"ascii", NULL, OPTION_FLAG, AT(ascii), SCREENS | STATUS | LOG | BENCH, SETTING_ANYWHERE, 0, 0,
        "draw with ASCII only"},
    {"plain", NULL, OPTION_FLAG, AT(plain), SCREENS, SETTING_ANYWHERE, 0, 0,
        "print lines, even on a terminal"},
    {"demo", "SCENARIO", OPTION_OPTIONAL, AT(demo), LIVE | WATCH | STATUS, SETTING_NEVER, 0, 0,
        "a SIMULATED Pi 5: heatsink, fan, weak-supply, cooled"},
    {"speed", "N|max", OPTION_SPEED, AT(speed), LIVE | WATCH | REPLAY, SETTING_SECTION, 0.1, 1e5,
        "run a demo or a replay N times as fast"},
    {"sysroot", "DIR", OPTION_TEXT, AT(sysroot), LIVE | WATCH | STATUS | CAPTURE, SETTING_NEVER, 0, 0,
        "look up every kernel path under DIR"},
    {"force", NULL, OPTION_FLAG, AT(force), LIVE | WATCH | REPORT | CAPTURE, SETTING_NEVER, 0, 0,
        "replace an output; never an input or a recording"},
    {"help", NULL, OPTION_FLAG, AT(help), ALL, SETTING_NEVER, 0, 0,
        "show this help"},
    {"version", NULL, OPTION_FLAG, AT(version), ALL, SETTING_NEVER, 0, 0,
        "show the version"},
};

/* Where an option's row would mislead. Those without effect were released, and so stay. */
static const struct {
    const char *name;
    unsigned commands;
    const char *help;
} other_helps[] = {
    {"load", DASHBOARD | LOG, "the loads that --gpio-button toggles (yes)"},
    {"ascii", STATUS | LOG | BENCH, "accepted, but has no effect here"},
    {"meter", CAPTURE, "accepted, but has no effect here"},
};
/* clang-format on */

const size_t option_count = COUNT_OF(option_infos);
_Static_assert(COUNT_OF(option_infos) <= MAX_OPTIONS, "options.given has no room");

enum command command_named(const char *name)
{
    enum command command = COMMAND_DASHBOARD + 1;
    while (command < COMMAND_COUNT && !text_is(command_infos[command].name, name))
        command++;
    return command;
}

const struct option_info *option_named(const char *name)
{
    for (size_t i = 0; i < option_count; i++)
        if (text_is(option_infos[i].name, name))
            return &option_infos[i];
    return NULL;
}

const char *option_help(const struct option_info *option, enum command command)
{
    for (size_t i = 0; i < COUNT_OF(other_helps); i++)
        if (text_is(other_helps[i].name, option->name) && other_helps[i].commands >> command & 1)
            return other_helps[i].help;
    return option_suits(option, command) ? option->help : NULL;
}
