soaktop-recording(5)

# NAME

soaktop-recording - the format of soaktop's recordings

# DESCRIPTION

A recording holds one run: every value, fact and event that *soaktop*(1) saw.
*--record*, the *r* key, *log --format jsonl* and *export --format jsonl* write
it. *replay*, *report* and *export* read it, plain or packed with gzip.

It is JSON Lines in UTF-8: each line is one JSON value. An object is a
declaration, a fact or an event, as its *type* says. An array is a sample.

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
	The Unix time, in milliseconds, at which the run's time was 0, or null. In
	a recording made from a log that has no dates, it is under 86400000 and
	gives only the time of day. Most Pis have no real-time clock: when the wall
	clock is set, a *clock-step* event holds the amount to add from then on.

*utc_offset_s*
	The board's time zone, in seconds east of UTC.

# SERIES

A line of type *series* declares a column of the samples that follow. It may
come at any point, as when a device is plugged in, and is never withdrawn.

*column*
	Its index in a sample, from 1. Since each series names its own, a lost
	declaration moves no other.

*id*
	_metric_ or _metric_[_instance_], such as *soc.temp* or *disk.read[sda]*.

*unit*
	Such as *C*, *MHz* or *W*; empty for counts and flags. A metric's unit never
	changes.

*decimals*
	0 to 9. A value is the reading times 10 to this power.

*kind*
	*gauge*, *counter* (only a rise is news), *flag* (0 or 1) or *bits*.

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

An object may follow the last value. In it, *"extra":true* marks a sample taken
between two ticks because a throttle flag or a load changed.

# FACTS

A line of type *fact* has a *key*, _name_ or _name_[_instance_], and a *value*,
which is always a string. It holds until another line has the same key. An empty
value withdraws it. The fact *run.simulated* marks a run of *--demo*,
and its line has a *note* that says SIMULATED.

# EVENTS

A line of type *event* has a time, *t_ms*, and a *kind*. It may have a *subject*
(else empty), an integer *value* (else 0), and a *text* that says all of it in
words for people. A note's words are its *text*.

An event may also have a *count* (else 1). When events come faster than a
stalled disk or terminal takes them, later ones of the same kind and subject are
merged into the first, which keeps its time and text and counts them all. Past
32 subjects of a kind, one event may stand for several subjects. Values that are
amounts, as those of *gap* and *clock-step*, are added up. Facts then skip to
their latest value. A *gap* with the subject *events* marks where this began.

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
:  its cooling step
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

*end* closes a run in good order. A recording without one was cut short, by a
power cut, a crash or a full disk, and reports say so.

These kinds are derived from the samples: *throttle-begin*, *throttle-end*,
*throttle-brief*, *link-change*, *link-errors*, *over-current*, *fs-read-only*,
*carrier-lost*, *net-errors*, *sensor-lost*,
*sensor-back* and *cpus-change*. They are recorded for other programs. soaktop
derives them afresh whenever it reads a file.

# CRASH SAFETY

A recording is always a new file, and is only appended to. It is written at
every tick, and synced to the disk:

- before a load starts, since that is when a weak supply fails;
- about every 2 s under load, and every 30 s at idle;
- on throttle events, faults and notes, at most twice a second.

A file that is cut at any byte, or ends in NULs, opens with all its whole lines.
A line that is not JSON, or a sample with the wrong number of values, is skipped
and counted as damaged. So is a sample whose time goes backwards, or leaps ahead
of the lines that follow. Junk after the last line costs nothing. Lines have no
checksum, so a digit of a reading that turns into another goes unseen. A file in
which a second recording starts is refused, with the command that parts the two.

Damage never improves a verdict. A run cannot pass if a damaged line may have
held an event or a fact, or if a recorded event or the verdict in its *end* event
tells of a fault that the remaining readings do not show.

When the disk is full or read-only, the file is left ending in a whole line, and
soaktop tries again each second. Meanwhile it holds about half an hour of
samples in memory; a *gap* event counts any that it had to drop.

# STORES

*soaktop watch* cuts its run into _segments_, each of which is a recording that
opens alone. They are named

	soaktop-_NUMBER_-_DATE_-_BOOT_-_UPTIME_-_PART_.jsonl

_NUMBER_ rises by one with each segment of the folder, and gives their order.
_DATE_ is the segment's start in UTC, by the clock as it stood. _BOOT_ is the start
of the kernel's boot id, and _UPTIME_ the boot clock in ms. _PART_ counts the
segments since *watch* started, from 1. Only files with such names are ever deleted.

A segment ends after 6 hours, at 4 MiB or a sixteenth of *--max-size*, or when the
clock is set. Readers date all of a boot's segments by its last one, which
corrects a stale date backwards. A segment that has a successor closes with an
*end* event whose subject is *continued*. The successor repeats the series and
facts, and then has a *recording* event with that subject.

A finished segment is compressed to _.jsonl.gz_ by way of a _.draft_, which is
renamed once it is on the disk. Where both forms exist, the plain one counts.
Beside it, a _.digest_ holds what *soaktop history* needs of it. A digest may be
deleted, and its form is not an interface.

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
