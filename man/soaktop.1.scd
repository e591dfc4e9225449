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
can put the board under load, and then tells you whether it slowed down
(_throttled_), and whether heat or a weak supply (_under-voltage_) was the cause.

To begin, run *soaktop* and press *y* to load every core, or run *soaktop test*
for a five-minute test with a verdict. Add *--demo* to try either without a board.
soaktop needs no root. On a Pi, you must be in the group _video_ to see the real
clock and the throttle flags.

A value that is not known is shown as unknown, never as 0 or OK. Declared,
estimated, inferred and simulated values say so.

# COMMANDS

(none)
	Shows the live dashboard. If a load ran, the verdict is printed when you quit.
	Without a terminal, or if *TERM* is unset or *dumb*, it prints lines as *log*
	does.

*status*
	Reads everything once, and ends with _findings_, which say what is wrong, what
	the evidence is, and what to do.

*log*
	Prints a line for each _sample_, which is all the readings of one moment.

*watch*
	Records until it is stopped, into a folder whose size is limited.
	*replay*, *report* and *export* accept that folder in place of a _FILE_. The
	service *soaktop-watch* runs it at every boot, recording to _/var/lib/soaktop_
	with the settings in _/etc/soaktop/config.ini_.

*history*
	Lists the boots that *watch* has recorded, how each ended, and what went wrong
	and when. It also points out patterns and trends. By default it reads the usual
	folder of *watch* or _/var/lib/soaktop_, whichever was written to last.

*test*
	Measures the board at idle, under load and while it cools, and then gives a
	verdict. On a terminal it shows the dashboard, and otherwise it prints its
	progress on stderr. Ctrl-C stops the load and gives the result so far.

	If you give a _command_, that is the load, and it runs until it ends or
	*--duration* is up. Its output is passed through, to stderr if you give
	*--json*. It reads standard input unless that is a terminal. To stop it,
	soaktop sends SIGTERM, and then SIGKILL after 1 s, or sooner if it keeps the CPU
	busy.

*bench*
	Gives a score, and says whether the board was at full speed while it was taken.
	*cpu* measures vector arithmetic, *matrix* a matrix product as in Linpack, and
	*memory* the bandwidth of the RAM. *crypto* runs the system's *openssl speed*.
	*disk* measures sequential and random I/O on a temporary file in _DIR_.

*review*
	Measures a whole board in about 15 minutes. It runs the network, disk, memory,
	crypto and cpu benchmarks, and then a long _soak_ under the *matrix* load. It
	prints one page with the verdict, the board's details and every score. A part
	that cannot run is skipped, and the page says why. *--duration* sets the length
	of the soak, and no other step lasts longer than that.

	The review is recorded to _soaktop-review-DATE-TIME.jsonl_ in the current
	folder, unless *--record* names a file. *report* makes the same page from it.

*replay*
	Plays a recording, or another tool's log, on the dashboard. With *-*, it follows
	a pipe.

*report*
	Gives the verdict and findings for a recording, or compares several. It also
	reads the logs of stressberry, sbc-bench, armbianmonitor, bcmstat, tegrastats,
	s-tui, turbostat, powerstat, glances, Home Assistant and shell loops.

*export*
	Prints a recording or log as CSV, with a column for each reading, or as JSON
	Lines.

*capture*
	Copies the files that soaktop reads into the folder _OUT_, without serial
	numbers, for a bug report. *soaktop status --sysroot* _OUT_ then gives the same
	status on another machine.

# OPTIONS

*soaktop* _command_ *--help* lists the options of one command. Write a time _T_ as
250ms, 90s, 10m or 2h; a bare number is in seconds. A temperature _C_ is in degrees
Celsius. You can set your own defaults in *soaktop-config*(5), and turn off a flag
that is set there with *--no-*_flag_.

## Readings

*--interval* _T_
	The time between samples, which is 1s by default. Whatever it is, the throttle
	flags and the temperature of the SoC (the main processor) are read ten times a
	second under load, and an extra sample is taken when a flag or a load changes.

*--throttle-temp* _C_
	The temperature at which the board starts to slow down, for when soaktop cannot
	find that out. For a log without throttle flags, the default is 80.

*--soc-sensor* _NAME_
	The sensor to use as the SoC's temperature, on the screen and for the safety
	cut-off. Give its name from *status*. It cannot be a drive's sensor, or that of
	a Pi's power chip.

*--meter* _SENSOR_
	The power sensor that measures the board's input. Give its name from *status*, a
	rail's label, its hwmon name or its bus address. On a Jetson, soaktop finds it
	by itself.

*--meter-command* _COMMAND_, *--ambient-command* _COMMAND_
	A shell command that prints a wall meter's watts, or the room's temperature. It
	may print one number and be run again, or keep printing a number on each line. If
	it hangs or prints anything else, the reading is unknown. It ends when soaktop
	does, and its text is never printed or recorded.

*--demo*[=_SCENARIO_]
	Uses a simulated Raspberry Pi 5 in place of this machine. The scenarios are
	*heatsink* (the default), *fan*, *weak-supply* and *cooled*, of which only the
	last is healthy. The demo loads no real CPU, and all its output says SIMULATED.
	It cannot run commands, loads of your own, *bench disk* or *bench crypto*.

*--speed* _N_|max
	Runs a demo or a replay _N_ times faster than real time. By default, a demo test
	runs at 10 on the dashboard, and at max when it prints lines.

*--sysroot* _DIR_
	Reads _/sys_, _/proc_ and the kernel's other files from under _DIR_. Loads still
	run on this machine, but the cut-off watches the temperatures in _DIR_. If _DIR_
	is a capture, loads are refused.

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
	Runs the load for _T_ and rests it for _T_, over and over. _T_ may be from 100ms
	to 10m. The speed is judged only while the load runs, but under-voltage fails
	the test at any time.

*--cpus* _LIST_
	Runs the load only on these CPUs, such as 0,2-3, with one worker on each.

*--workers* _N_
	How many processes a load runs. By default there is one on each online CPU.

*--idle* _T_, *--duration* _T_|settle, *--cool* _T_
	How long a test idles, runs its load and cools: by default 30s, 210s and 60s.
	*settle* keeps the load on until the temperature has stopped rising.

	*bench* does not idle or cool unless you ask it to. Its cpu, matrix and memory
	benchmarks run for 10s. For disk and crypto, the duration is that of each phase,
	and is 3s and 1s by default.

*--wait-stable*
	Waits for the temperature to be steady before the test begins.

*--max-duration* _T_
	The longest that *settle* or *--wait-stable* may take, which is 30m by default.

*--limit* _EXPR_
	Adds a check of your own to *test*, *bench*, *review* or *report*, such as
	'soc.temp<70'. You may give up to 16. _EXPR_ is a name, one of *<*, *<=*, *>* and
	*>=*, and a number. The name is either a reading from *status --json*, which is
	checked at every sample, or a figure for the whole run from *report --json*.

	An unknown name is an error. If the name is known but the run did not measure
	it, the run cannot pass. A recording remembers its limits. For *report*, this
	option implies *--check*.

*--fail-fast*
	Ends the test at the first failure, with no cool-down.

*--step-cores*
	Loads 1, 2, ... _N_ cores in turn, each for the duration, and stops at the
	first step that throttles. The load must be *yes*, *stress*, *burn*, *matrix* or
	*memory*.

*--memory* _SIZE_|_N_%
	Makes the *memory* load test this much memory, copying and checking it in random
	order. A percentage is of the memory that is available to soaktop. A size that
	does not fit is refused, and the load gives memory back if other programs need
	it.

*--quick*
	Makes *review* take about a minute.

*--iperf3* _HOST_[:_PORT_]
	Makes *review* measure the network with *iperf3*(1), against your own server.
	An IPv6 address with a port goes in square brackets.

*--disk-dir* _DIR_, *--size* _SIZE_
	Where a disk load puts its temporary file, and how large that is: by default
	/var/tmp and 256M. A size ends in M or G; a bare number is in MiB.

*--max-temp* _C_
	The temperature at which all loads are stopped; see *SAFETY*.

*--allow-dead-sensor*
	Runs loads although the SoC's sensor has never answered; see *SAFETY*.

*--gpio-marker* _LINE_, *--gpio-alert* _LINE_, *--gpio-button* _LINE_
	The marker line is high while a load runs, and the alert line is high while the
	board is throttled. A button on the third line starts and stops the load. _LINE_
	is a GPIO number (17), a line's name (GPIO17), or a chip's label and a number
	(gpio3:17). soaktop touches no other line. It turns its outputs back into inputs
	when it exits, but after SIGKILL one can stay high.

## Watching, and stretches of time

*--dir* _DIR_, *--max-size* _SIZE_
	The folder of *watch*, and the size past which it deletes its own oldest
	files: _~/.local/state/soaktop_ and 512M by default.

*--on-incident* _COMMAND_, *--incident-timeout* _T_
	A shell line that *watch* runs when an incident begins, with one line of JSON
	on its standard input. It runs at most once in 10 minutes for each kind of
	incident, and is killed after the time-out, which is 30s by default.

*--from* _WHEN_, *--to* _WHEN_, *--around* _WHEN_
	Reads only that stretch of a folder or file. _WHEN_ is a date, or a date and a
	time, on the board's clock. It can also be like *'Wed 03:05'*, for the latest such
	time in the data, or like *-2h*, for that long before the data ends. A date alone
	in *--to* includes that day. *--around* takes 30 minutes on either side.

## Output

*--record* _FILE_
	Saves the whole run in a new file, for *report*, *replay* and *export*. The format
	is JSON Lines whatever the name, and is described in *soaktop-recording*(5). A name
	that ends in _.csv_ gets a note on standard error; *export* makes CSV of it.

*--label* _TEXT_, *--ambient* _C_
	A name for the run, and the temperature of the room.

*--json*, *--markdown*, *--html* _OUT_, *--svg* _OUT_
	Gives the result as JSON, as Markdown for a forum post, as one self-contained
	page, or as the plot alone. An _OUT_ of *-* means stdout.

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
	The format that *log* or *export* prints, and the number of samples after which
	*log*, *watch* or the dashboard stops. The format jsonl is that of a recording.

*--prometheus* _FILE_
	Rewrites a node_exporter textfile at each sample, atomically. Lines are then
	printed only if *--format* is given too.

*--columns* time=_NAME_,temp=_NAME_,...
	Says which column of a CSV file holds what, if soaktop cannot tell from the
	header. For each of *time*, *date*, *temp*, *clock*, *load* and *flags*, give a
	heading, a column number or *none*. If the file is ambiguous, add *time-unit*,
	*temp-unit*, *clock-unit*, *load-unit*, *date-order*, *decimal* or *interval*.
	*format*=_NAME_ names the tool that wrote the file; if _NAME_ is wrong, the error
	lists the right ones.

*--force*
	Lets an output replace a file. An input or a recording is never replaced.

*--theme* _NAME_
	The dashboard's colours: *default*, *light*, *mono*, *colorblind* or your own.

*--ascii*
	Draws with ASCII characters only.

*--plain*
	Prints lines instead of showing the dashboard.

*--span* _NAME_
	How much time the graphs show: *short*, *medium*, *long* or *whole*.

*--graphs* _IDS_
	What the overview plots: *auto*, or up to eight names from *status --json*,
	separated by commas.

*--mouse*, *--no-mouse*
	Whether the dashboard takes clicks and the wheel, as it does by default. A
	click never starts a load.

*-h*, *--help*, *-V*, *--version*
	Help and the version.

# KEYS

Press *?* in the dashboard or in a replay to see all of its keys. These are enough to
begin with:

*y*, *s*, *b*, *m*, *d*
	Start or stop the *yes*, *stress*, *burn*, *memory* or *disk* load.

Space
	Stop every load.

*T*
	Start a soak test or a plan.

*r*
	Start or stop recording.

*1*-*6*, *p*
	Choose a view, or the list of processes.

*q*
	Quit.

# SAFETY

A safety stop, the _cut-off_, ends all loads when the SoC reaches *--max-temp*, or
when its sensor has not answered for 3 s. It works even while the terminal or the
disk is stalled.

By default, *--max-temp* is 3 C under the SoC's critical temperature, at which the
kernel would shut down. If the SoC names none, it is 95 C, or 105 C for AMD's
k10temp. On a Pi it is never above 95 C. Whatever *--max-temp* says, loads also stop
when any other thermal zone comes within 3 C of its own critical temperature.

If the SoC has sensors but none of them has ever answered, soaktop refuses to run a
load. *--allow-dead-sensor* runs it anyway, with nothing to protect the SoC until a
sensor answers. On a machine that has no sensor at all, loads do run, and soaktop
warns that there is no cut-off.

Loads run under a guardian process, which ends them when soaktop exits, is
killed, or has been stopped or hung for 3 s. If the terminal goes away, a dashboard
on it ends too. To keep *test* or *log* going after you log out, use *nohup*(1).

# EXIT STATUS

Statuses 1 and 3 report a verdict. They come only from *test*, *bench*, *review*,
*report* with *--check* or *--limit*, and a dashboard that you quit during a test.

*0*
	Done, or the test passed.

*1*
	A check failed: throttling, under-voltage, lost speed, a lost device, a
	cut-off, a wrong result, a failed command or a limit.

*2*
	The command line was wrong, or an input or output could not be used. If the disk
	fills up under *--record* or *--junit*, the run goes on, but exits with 2 in place
	of 0. A recording resumes if space is freed, and the run then ends as usual.

*3*
	No check failed, but at least one lacked the evidence to decide. A test that is
	ended by a signal cannot pass, even if it had reached its cool-down.

# ENVIRONMENT

*NO_COLOR*
	If not empty, the dashboard has no colour.

*TERM*, *LANG*, *LC_ALL*, *LC_CTYPE*
	Decide colour and UTF-8. Numbers always have a decimal point.

*COLUMNS*, *LINES*
	The size of the screen, if the terminal does not report one. The default is 80
	by 24.

*SOAKTOP_KERNEL_LOG*
	If this is *off*, soaktop does not read the kernel's log. That is useful in a
	container, which sees the log of its host.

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
verdict, the findings, the loads, the names of the readings and the JSON keys.
