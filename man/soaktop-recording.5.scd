soaktop-recording(5)

# NAME

soaktop-recording - the format of soaktop's recordings

# DESCRIPTION

A recording holds everything that *soaktop*(1) saw in one run. *--record*, the *r* key,
*log --format jsonl* and *export --format jsonl* write one. *replay*, *report* and
*export* read one, even if it is compressed with gzip. You need this page only to read
or write recordings with a program of your own. For a spreadsheet, use
*soaktop export*.

A recording is JSON Lines in UTF-8, so each line is one JSON value. An array is a
_sample_, which holds the readings of one moment. An object has a *type*. It declares
a _series_ (a column of the samples), states a _fact_ (text that seldom changes), or
reports an _event_.

```
{"type":"soaktop-recording","version":1,"wall_ms":1711763493000,"utc_offset_s":3600}
{"type":"series","column":1,"id":"soc.temp","unit":"C","decimals":3,"kind":"gauge","origin":"measured"}
{"type":"series","column":2,"id":"soc.clock","unit":"MHz","decimals":0,"kind":"gauge","origin":"measured"}
{"type":"fact","key":"run.label","value":"Small heatsink"}
[0,56100,1500]
{"type":"event","t_ms":400,"kind":"load-start","subject":"yes","value":4,"text":"yes x4 started"}
[400,56100,2400,{"extra":true}]
[1000,60500,"stale"]
{"type":"event","t_ms":1200,"kind":"end"}
```

Times are milliseconds of a monotonic clock since the run began. All numbers
are whole, and no larger than 2^53.

# THE FIRST LINE

*type*
	Always *soaktop-recording*.

*version*
	The version of the format. This page describes version 1.

*wall_ms*
	The Unix time, in milliseconds, at which the run began, or null. If the recording
	was made from a log without dates, it is under 86400000 and gives only the time of
	day. If the board's clock is set during the run, as is usual on a Pi, a
	*clock-step* event gives the amount to add from then on.

*utc_offset_s*
	The board's time zone, in seconds east of UTC.

# SERIES

A line of type *series* declares a column of the samples that follow. It may
come at any point, as when a device is plugged in, and is never withdrawn.

*column*
	Its index in a sample, counted from 1. Each series states its own column, so that
	a damaged declaration cannot shift the others.

*id*
	_metric_ or _metric_[_instance_], such as *soc.temp* or *disk.read[sda]*.

*unit*
	Such as *C*, *MHz* or *W*; empty for counts and flags. A metric's unit never
	changes.

*decimals*
	From 0 to 9. A sample holds the reading multiplied by 10 to this power, so with 3,
	56100 means 56.1.

*kind*
	*gauge* (a level), *counter* (a running total), *flag* (0 or 1) or *bits*.

*origin*
	*measured*, *declared*, *estimated* or *inferred*.

*label*
	Optional: a name for people.

# SAMPLES

A sample is an array of its time, then one value for every series declared so
far. Times never go backwards, but two samples may share one. A value is a
scaled integer, or says why there is none:

null
	There is no such device, or it gave no usable reading.

*"denied"*
	It exists, and the user may not read it.

*"stale"*
	It has stopped answering.

An object may follow the last value. In it, *"extra":true* marks a sample that was
taken between two regular ones, because a throttle flag or a load changed.

# FACTS

A line of type *fact* has a *key*, _name_ or _name_[_instance_], and a *value*,
which is always a string. It holds until another line has the same key. An empty
value withdraws it. The fact *run.simulated* marks a run of *--demo*,
and its line has a *note* that says SIMULATED.

# EVENTS

A line of type *event* has a time, *t_ms*, and a *kind*. It may have a *subject*
(else empty), an integer *value* (else 0), and a *text* that says all of it in
words for people. A note's words are its *text*.

An event may also have a *count*, which is otherwise 1. If a stalled disk or terminal
cannot keep up, soaktop merges events of the same kind and subject into the first of
them. That event keeps its own time and text, and its *count* says how many it stands
for. Values that are amounts, as those of *gap* and *clock-step* are, are added up. If
one kind has more than 32 subjects, an event may stand for several of them.

A *gap* event with the subject *events* marks where the merging began. While it lasts,
only the latest value of each fact is kept.

An event has the time at which it happened, which may be before that of the line
above it.

[[ *Kind*
:[ *Subject*
:[ *Value*
|  load-pending, load-stop, load-refused
:  the load
:  -
|  load-start, load-change
:  the load
:  workers
|  load-failed
:  the load
:  exit status
|  wrong-result
:  a CPU, memory or disk
:  -
|  cutoff
:  heat, sensor or heartbeat
:  -
|  phase
:  wait, idle, load or cool
:  longest length, ms
|  step
:  its name, in a plan
:  its number, from 1
|  recording
:  start, stop or failed
:  -
|  device-added, device-removed
:  the device
:  -
|  kernel-fault, kernel-warning
:  the kind of message
:  -
|  accelerator-throttled
:  the GPU or other device
:  its cooling step, or 1
|  drive-throttled
:  the drive
:  the rise of its count
|  gap
:  none, or events
:  samples dropped
|  clock-step
:  -
:  the step, ms
|  interrupted, note, notice, end
:  -
:  -

An *end* event closes a run that ended normally. A recording without one was cut short
by a power cut, a crash or a full disk, and reports say so.

These kinds are derived from the samples: *throttle-begin*, *throttle-end*,
*throttle-brief*, *link-change*, *link-errors*, *over-current*, *fs-read-only*,
*carrier-lost*, *net-slowed*, *net-errors*, *sensor-lost*,
*sensor-back* and *cpus-change*. They are recorded for other programs. soaktop
derives them afresh whenever it reads a file.

# CRASH SAFETY

A recording is always a new file, and is only appended to. soaktop writes it at every
sample, and syncs it to the disk:

- before a load starts, since that is when a weak supply fails;
- about every 2 s under load, and every 30 s at idle;
- on throttle events, faults and notes, at most twice a second.

If a file is cut off at any byte, or ends in NULs as it may after a power cut, soaktop
still reads all its whole lines. Junk after the last line is ignored.

soaktop skips a line that is not JSON, and counts it as damaged. It does the same with a
sample that has the wrong number of values, or whose time goes backwards or leaps ahead
of the lines after it. Lines have no checksum, so it cannot notice one digit of a
reading that has changed into another. If a second recording starts in the same file,
soaktop refuses the file and prints a command that separates the two.

Damage never improves a verdict. A run cannot pass if a damaged line may have held an
event or a fact. Nor can it pass if an event, or the verdict in its *end* event, reports
a fault that the surviving readings do not show.

When the disk is full or read-only, the file is left ending in a whole line, and
soaktop tries again each second. Meanwhile it holds about half an hour of
samples in memory; a *gap* event counts any that it had to drop.

# STORES

*soaktop watch* cuts its run into _segments_, each of which is a recording that
opens alone. They are named

	soaktop-_NUMBER_-_DATE_-_BOOT_-_UPTIME_-_PART_.jsonl

_NUMBER_ rises by one with each segment in the folder, and gives their order. _DATE_ is
the segment's start in UTC, according to the board's clock at that time. _BOOT_ is the
first part of the kernel's boot id, and _UPTIME_ is the time since boot in ms. _PART_
counts the segments since *watch* started, from 1. *watch* deletes only files that are
named like this.

A segment ends after 6 hours, when it reaches 4 MiB or a sixteenth of *--max-size*, or
when the clock is set. soaktop works out the dates of all of a boot's segments from the
last one, which corrects any that were written before the clock was set.

If a segment has a successor, it closes with an *end* event whose subject is
*continued*. The successor repeats the series and the facts, and then has a *recording*
event with the same subject.

A finished segment is compressed into a _.draft_ file, which is renamed to _.jsonl.gz_
once it is safely on the disk. If a segment exists both plain and compressed, soaktop
reads the plain one. Beside each segment, a _.digest_ file holds a summary for
*soaktop history*. You may delete a digest, and should not rely on its format.

# COMPATIBILITY

Later versions of soaktop read every earlier version of the format.

They may add types of line, keys, series, facts, kinds of event and reasons for
a missing value without raising *version*. A reader must skip the types and keys
that it does not know, and take any string among the values as missing. soaktop
keeps unknown series and facts, and shows an unknown event by its text; *export*
writes such an event with the kind *other*.

*version* rises only for a change that older readers would misread. soaktop
refuses a version above its own, and says so.

# LIMITS

A line may have 1 MiB, and a run 4096 series and 8192 facts. soaktop keeps 127
bytes of an id, key, label or subject, and 511 of a fact's value or an event's
text. A recording may be of any length: a week of 60 series at 1 Hz is about
140 MB.

# EXAMPLES

The notes and other events of a run, with their times in seconds:

```
jq -r 'objects | select(.type == "event") | [.t_ms / 1000, .text] | @tsv' run.jsonl
```

Every series in its own unit, for a spreadsheet:

```
soaktop export run.jsonl >run.csv
```

# SEE ALSO

*soaktop*(1), *soaktop-config*(5)
