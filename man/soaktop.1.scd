soaktop(1)

# NAME

soaktop - see whether a board holds its speed under load, and if not, why

# SYNOPSIS

*soaktop* [_option_...]++
*soaktop status* [*--json* | *--markdown*]++
*soaktop log* [*--format* text|csv|jsonl] [*--count* _N_] [*--prometheus* _FILE_]++
*soaktop watch* [*--dir* _DIR_] [*--max-size* _SIZE_] [*--on-incident* _COMMAND_]++
*soaktop history* [_DIR_ | _FILE_] [*--json*]++
*soaktop test* [_option_...] [*--* _command_...]++
*soaktop bench* cpu|matrix|memory|crypto|disk [_DIR_]++
*soaktop review* [*--quick*] [*--iperf3* _HOST_] [*--json* | *--markdown* | *--html* _OUT_]++
*soaktop replay* _FILE_|-++
*soaktop report* _FILE_... [*--json* | *--markdown* | *--csv*] [*--html* _OUT_] [*--svg* _OUT_]++
*soaktop export* _FILE_ [*--format* csv|jsonl]++
*soaktop capture* _OUT_

# DESCRIPTION

soaktop shows the CPU load, real clock, temperatures, throttle flags, power,
PCIe links, USB devices and disks of a Raspberry Pi or another Linux board. It
starts loads at a key, says when throttling begins and whether heat or
under-voltage caused it, and records it all. It needs no root. On a Pi, be in
the group _video_ to see the real clock and the throttle flags.

A value that is not known is shown as unknown, never as 0 or OK. Declared,
estimated, inferred and simulated values say so.

# COMMANDS

(none)
	The dashboard. With *TERM=dumb*, no *TERM* or no terminal it prints lines,
	as *log* does. If a load ran, leaving it prints the verdict.

*status*
	One reading of everything, with findings: what is wrong, the evidence, and
	what to do. With *--markdown* it is a block to paste into a forum.

*log*
	A line for each sample. The format jsonl is that of a recording.

*watch*
	Records for ever into a folder, compressed and within a size. *replay*,
	*report* and *export* take that folder in place of a _FILE_. The service
	*soaktop-watch* runs it at every boot, with _/var/lib/soaktop_ as its folder and
	_/etc/soaktop/config.ini_ as its settings.

*history*
	The boots that *watch* has recorded and how each ended, the dated incidents,
	and any pattern or trend in them. Without _DIR_ it reads the default folder
	of *watch* or _/var/lib/soaktop_, whichever was written to last.

*test*
	A soak test: an idle baseline, a load and a cool-down, then a verdict. On a
	terminal it shows the dashboard; otherwise progress goes to stderr. Ctrl-C
	stops the load and gives the result so far. With a _command_, that is the
	load: it runs until it ends or *--duration* is up, and its output is passed
	through (to stderr with *--json*). It reads standard input unless that is a
	terminal. To stop it, soaktop sends SIGTERM, and SIGKILL after 1 s, or
	sooner if it keeps the CPU busy.

*bench*
	A score, with the verdict of the run that produced it: *cpu* (checked FMA
	arithmetic), *matrix* (a checked matrix product, as in Linpack),
	*memory* (bandwidth), *crypto* (the system's *openssl speed*)
	or *disk* (sequential and random I/O on an unnamed file in _DIR_).

*review*
	A whole board review in about 15 minutes: idle, the network, disk, memory,
	crypto and cpu benchmarks, and a soak under matrix. It prints one page with
	the verdict, the board's facts, and each score with whether it was taken at
	full speed. A part that cannot run is named and skipped. Unless *--record*
	names a file, it records to _soaktop-review-DATE-TIME.jsonl_ in the current
	folder, on which *report* gives the same page. *--duration* is the length of
	the soak, and the most that any other step takes. It exits as *test* does.

*replay*
	The dashboard, fed from a recording or another tool's log. *-* follows a
	pipe.

*report*
	The verdict and findings of recordings, or of the logs of stressberry,
	sbc-bench, armbianmonitor, bcmstat, tegrastats, s-tui, turbostat, powerstat,
	glances, Home Assistant and shell loops. Several files are compared.

*export*
	A recording or log as CSV, every series a column, or as JSON Lines.

*capture*
	Saves what the probes read into the folder _OUT_, without serial numbers.
	*--sysroot* _OUT_ then gives the same status on another machine.

# OPTIONS

*soaktop* _command_ *--help* lists those that go with a command. A time _T_ is
written as 90, 0.5, 250ms, 90s, 10m or 2h. Defaults can be set in
*soaktop-config*(5); *--no-*_flag_ turns off a flag that is set there.

## Readings

*--interval* _T_
	The time between samples; 1s by default. While a load runs, the throttle
	flags and the SoC's temperature are read ten times a second all the same.
	A long interval is cut short when a load or one of those flags changes.

*--throttle-temp* _C_
	Where the board starts to slow down, if that cannot be known. For logs
	without flags the default is 80.

*--soc-sensor* _NAME_
	The thermal zone or hwmon sensor that stands for the SoC in the headline and
	the cut-off, by its name in *status*. A drive's or a Pi PMIC's cannot.

*--meter* _SENSOR_
	The power sensor that measures the board's input: its name in *status*, a
	rail's label, its hwmon name or its bus address. A Jetson's is found unasked.

*--meter-command* _COMMAND_, *--ambient-command* _COMMAND_
	A shell line that prints a wall meter's watts, or the room's temperature. It
	prints one number and is run again, or goes on printing lines. If it hangs or
	prints anything else, the reading is unknown. It ends when soaktop does, and is
	never printed or recorded.

*--demo*[=_SCENARIO_]
	A simulated Raspberry Pi 5: *heatsink* (the default), *fan*, *weak-supply*, or
	the healthy *cooled*. It loads no real CPU, and all its output says SIMULATED. It
	cannot run commands, loads of your own, *bench disk* or *bench crypto*.

*--speed* _N_|max
	Runs a demo or a replay _N_ times as fast. A demo test runs at 10 with the
	dashboard, and at max without.

*--sysroot* _DIR_
	Looks up every kernel path under _DIR_. Loads still run on this machine,
	while the cut-off follows the sysroot. A capture refuses loads.

## Loads and tests

*--load* _NAME_[,_NAME_...]
	The loads of a test, or of *--gpio-button*: *yes* (the default), *stress*,
	*burn*, *matrix*, *memory*, *disk*, or one of your own from the settings.

*--plan* _NAME_
	Runs several loads in turn, for one verdict with figures for each step.
	*stability* (30m) tests an overclock with *matrix*, pulsed *burn*, *memory*
	and each core alone. *supply* (10m) runs the CPU and a disk together, steady
	and in pulses. *cooling* runs until the temperature settles. Plans of your own
	go in *soaktop-config*(5). *--duration* scales a plan to that length.

*--pulse* _T_
	Runs all workers for _T_ and halts them for _T_, again and again; from 100ms
	to 10m. Speed and load are judged only in the time on. Under-voltage fails at
	any time.

*--cpus* _LIST_
	Holds the load to these CPUs, such as 0,2-3, with one worker on each.

*--workers* _N_
	The workers of a load; by default one on each online CPU.

*--idle* _T_, *--duration* _T_|settle, *--cool* _T_
	The phases of a test: 30s, 210s and 60s by default. *settle* holds the load
	until the temperature has stopped rising. *bench* has no idle or cool-down
	unless they are given; cpu, matrix and memory run for 10s, and for disk and crypto
	the duration is that of each phase: 3s and 1s by default.

*--wait-stable*
	Waits for a steady idle temperature first.

*--max-duration* _T_
	The upper limit of *settle* and of *--wait-stable*; 30m by default.

*--limit* _EXPR_
	Adds a check to *test*, *bench*, *review* or *report*; up to 16 may be
	given. _EXPR_ is
	a series id or a numeric key of a run's JSON, one of *<*, *<=*, *>* and *>=*,
	and a number: 'soc.temp<70'. A series is held to it at every sample. A name
	that is not known is an error. If the run did not measure it, the run cannot
	pass. A recording keeps its limits. For *report* it implies *--check*.

*--fail-fast*
	Ends the test at the first failure, with no cool-down.

*--step-cores*
	Loads 1, 2, ... _N_ cores in turn, each for the duration, and stops at the
	first step that throttles. The load must be *yes*, *stress*, *burn*, *matrix* or
	*memory*.

*--memory* _SIZE_|_N_%
	Has the *memory* load copy and invert this much memory in random order,
	checking all of it. A percentage is of what the kernel and every enclosing
	cgroup can spare. A size that does not fit is refused, and the load gives
	memory back if other programs need it.

*--quick*
	Makes *review* take about a minute.

*--iperf3* _HOST_[:_PORT_]
	Makes *review* measure the network with *iperf3*(1), against your own server.
	An IPv6 address with a port goes in square brackets.

*--disk-dir* _DIR_, *--size* _SIZE_
	Where a disk load makes its unnamed file, and how large: /var/tmp and 256M
	by default. A size is in MiB, or ends in M or G.

*--max-temp* _C_
	The cut-off; see *SAFETY*.

*--allow-dead-sensor*
	Runs loads although the SoC's sensor has never answered; see *SAFETY*.

*--gpio-marker* _LINE_, *--gpio-alert* _LINE_, *--gpio-button* _LINE_
	A line that is high while a load runs, one that is high while the board is
	throttled, and one whose button toggles the load. _LINE_ is an offset on the
	header (17), a name (GPIO17) or _LABEL_:_OFFSET_. No other line is touched.
	Outputs go back to input on exit; SIGKILL can leave one driven.

## Watching, and stretches of time

*--dir* _DIR_, *--max-size* _SIZE_
	The folder of *watch*, and the size past which it deletes its own oldest
	files: _~/.local/state/soaktop_ and 512M by default.

*--on-incident* _COMMAND_, *--incident-timeout* _T_
	A shell line that *watch* runs when an incident begins, with one line of JSON
	on its standard input. It runs at most once in 10 minutes for each kind of
	incident, and is killed after the time-out, which is 30s by default.

*--from* _WHEN_, *--to* _WHEN_, *--around* _WHEN_
	Reads only that stretch of a folder or file. _WHEN_ is in the board's time: a
	date, a date and time, *'Wed 03:05'* (the latest in the data), or *-2h* (before
	its end). A date alone in *--to* includes that day. *--around* takes 30 minutes
	on either side.

## Output

*--record* _FILE_
	Records every value, fact and event; see *soaktop-recording*(5).

*--label* _TEXT_, *--ambient* _C_
	A name for the run, and the temperature of the room.

*--json*, *--markdown*, *--html* _OUT_, *--svg* _OUT_
	The result as JSON, as Markdown, as one self-contained page, or as the plot
	alone. An _OUT_ of *-* is stdout.

*--chart-title* _TEXT_, *--chart-panels* _LIST_, *--chart-size* _WIDTH_[x_HEIGHT_], *--chart-theme* _NAME_
	Shape the plot of *--html* and *--svg*. The panels are temp, clock, power,
	voltage, fan, load and disk. The theme is light, dark or auto.

*--csv*
	Makes *report* print a row for each run, with every figure and score.

*--sort* _KEY_[:asc|:desc]
	Ranks a comparison by a number or a score of *report --json*, such as
	idle_power_w. Without it, runs are ranked by verdict, then by speed held,
	then by rise over ambient, or by temperature if a room is not known.

*--junit* _OUT_
	Writes the checks of *test*, *bench*, *review* or *report* as JUnit XML. A check that
	could not tell is an *error* there.

*--check*
	Makes *report* exit by the worst verdict of its files, as *test* does.

*--format* _FORMAT_, *--count* _N_
	The format of *log* or *export*, and how many samples *log* takes.

*--prometheus* _FILE_
	Rewrites a node_exporter textfile at each sample, atomically. Lines are then
	printed only if *--format* is given too.

*--columns* time=_NAME_,temp=_NAME_,...
	Names the columns of a CSV file whose header is not understood: *time*,
	*date*, *temp*, *clock*, *load* and *flags*, each by heading, by number or as
	none. *time-unit*, *temp-unit*, *clock-unit*, *load-unit*, *date-order*,
	*decimal* and *interval* settle what the file leaves open. *format*=_NAME_
	overrides the guess at the file's format; a wrong name lists the right ones.

*--force*
	Lets an output replace a file. An input or a recording is never replaced.

*--theme* _NAME_, *--ascii*, *--plain*
	The colours (*default*, *light*, *mono*, *colorblind* or your own); ASCII
	only; lines instead of the dashboard.

*--span* _NAME_, *--graphs* _IDS_
	The time span of the graphs (*short*, *medium*, *long* or *whole*); up to
	eight series for the overview to plot, separated by commas, or *auto*.

*--mouse*, *--no-mouse*
	Whether the dashboard takes clicks and the wheel, as it does by default. A
	click never starts a load.

*-h*, *--help*, *-V*, *--version*
	Help and the version.

# KEYS

*y*, *s*
	*yes* on every core; *stress-ng*, else *stress*. A load's key toggles it,
	and loads can run together.

*b*, *m*, *d*
	The built-in CPU, memory and disk-read loads.

*+*, *-*, space
	One worker more or fewer; stop every load.

*r*, *n*
	Start or stop a recording, with a new dated name; add a note.

*1*-*6*, Tab
	The views: overview, CPU and thermal, power and USB, storage and network,
	GPIO, events. Up, Down and the page keys scroll.

*p*, *P*, *M*, */*
	Show or leave the list of processes; sort it by CPU or by memory; filter it
	by name, user or PID. Esc clears the filter. A key in your settings wins over
	these.

*z*, *t*
	The time span of the graphs; the theme.

Left, Right, *e*, *E*
	Move a cursor back through the run, by steps or by events. The screen shows
	that moment while the run goes on.

*T*, F5
	Start a soak test or a plan as a new run, and watch its checks.

*o*, F2
	Set the theme, interval, span, mouse and graphs, and save them if you ask.

Esc
	Closes whatever is open, or returns to the present.

*?*, *h*, F1; *q*, F10; Ctrl-L
	Help; quit; redraw. On a serial line Ctrl-L also measures the terminal again.

Ctrl-Z
	Stops the loads, and suspends.

A replay has keys of its own to pause, seek and change the speed. Press *?* there
to list them, or see _replay.md_ among the pages named below.

# SAFETY

The cut-off stops all loads when the SoC reaches *--max-temp*, or when its sensor
has been stale for 3 s. The default is 3 C under the SoC's critical trip, or
95 C where it has none (105 C for AMD's k10temp). On a Pi it is never above
95 C. Loads also stop when any other thermal zone is within 3 C of its own
critical trip, whatever *--max-temp* says. The cut-off works while the terminal
or the disk is stalled.

A SoC sensor that is silent from the start lets no load run, unless another one
for the SoC works. *--allow-dead-sensor* runs loads with the SoC unguarded until
the sensor first answers. With no sensor at all, loads run and soaktop says that
there is no cut-off.

Loads run under a guardian process, which ends them when soaktop exits, is
killed, or has been stopped or hung for 3 s. A dead terminal ends a run that is
drawing on it. Under *nohup*(1), *test* and *log* carry on.

# EXIT STATUS

1 and 3 come only from *test*, *bench*, *review*, *report* with *--check* or
*--limit*, and a dashboard that you quit while it shows a test.

*0*
	Done, or the test passed.

*1*
	A check failed: throttling, under-voltage, lost speed, a lost device, a
	cut-off, a wrong result, a failed command or a limit.

*2*
	Wrong usage, or an unusable input or output. A run whose *--record* or
	*--junit* file fills the disk goes on, and ends with 2 where it would have
	ended with 0. A recording says at once that the disk is full, and goes on when
	there is room; the run then ends as usual.

*3*
	No check failed, but one could not tell. A test that a signal ends, even in
	its cool-down, cannot pass.

# ENVIRONMENT

*NO_COLOR*
	If not empty, the dashboard has no colour.

*TERM*, *LANG*, *LC_ALL*, *LC_CTYPE*
	Decide colour and UTF-8. Numbers always have a decimal point.

*COLUMNS*, *LINES*
	The size to start with where the terminal has none; otherwise 80 by 24.

*SOAKTOP_KERNEL_LOG*
	If *off*, this machine's kernel log is not read. In a container it is the
	host's.

*TMPDIR*
	Where *replay* and *export* keep an unnamed copy of a pipe; _/var/tmp_ by
	default.

*STATE_DIRECTORY*, *XDG_STATE_HOME*
	*watch* records to *STATE_DIRECTORY*, which systemd sets. Without it, *watch*
	uses the folder _soaktop_ in *XDG_STATE_HOME*, or else in _~/.local/state_.

*XDG_CONFIG_HOME*
	Holds _soaktop/config.ini_ and _soaktop/themes/_; _~/.config_ by default.

# EXAMPLES

Compare two coolers:

	soaktop test --label heatsink --ambient 22 --record heatsink.jsonl++
soaktop test --label fan --ambient 22 --record fan.jsonl++
soaktop report heatsink.jsonl fan.jsonl --html coolers.html

Try a supply with the CPU and a USB disk together:

	soaktop test --plan supply --disk-dir /mnt/ssd

Watch a remote board, and keep the record off it:

	ssh -n pi soaktop log --format jsonl | tee run.jsonl | soaktop replay -

# SEE ALSO

*soaktop-config*(5), *soaktop-recording*(5), and the pages in
_share/doc/soaktop/docs_, under _/usr_ or _/usr/local_. They describe the
verdict, the findings, the loads, the series ids and the JSON keys.
