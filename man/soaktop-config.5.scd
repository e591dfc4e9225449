soaktop-config(5)

# NAME

soaktop-config - defaults for the options of soaktop, and loads and plans of your own

# SYNOPSIS

_$XDG_CONFIG_HOME/soaktop/config.ini_, or else _~/.config/soaktop/config.ini_

# DESCRIPTION

An INI file of _name_ = _value_ lines. Lines that start with *#* or *;* are
comments, and so is the rest of a line from *;* or *#* between spaces. A value may
be quoted, and names may be in any case. A file saved on Windows works. A mistake
stops soaktop with the file, the line and the cause, and exit status 2. If the user
may not enter the home folder, soaktop runs with no settings.

The command line wins over a command's section, which wins over *[defaults]*.

# SECTIONS

*[defaults]*
	Settings for every command that has the option. Lines before the first
	section count as these. *label*, *ambient*, *throttle-temp* and *limit*
	describe your own set-up, so here they do not apply to the files that
	*replay*, *report* and *export* read.

*[dashboard]*, *[status]*, *[log]*, *[watch]*, *[history]*, *[test]*, *[bench]*, *[review]*, *[replay]*, *[report]*, *[export]*, *[capture]*
	Settings for one command.

*[load* _NAME_*]*
	A load of your own, for *--load* _NAME_ and the dashboard. There may be ten.
	It runs under the same guardian and cut-off as the others.

*[plan* _NAME_*]*
	A plan of your own, for *--plan* _NAME_. There may be ten, of 32 steps each.
	It wins over a built-in plan of the same name.

# SETTINGS

Each has the name and the values of an option in *soaktop*(1). A flag takes *yes*
or *no*.

In any section:
	*interval*, *max-temp*, *throttle-temp*, *ambient*, *label*, *meter*,
	*meter-command*, *ambient-command*, *soc-sensor*, *allow-dead-sensor*, *memory*,
	*load*, *plan*, *pulse*, *cpus*, *workers*, *idle*, *duration*, *cool*, *max-duration*,
	*wait-stable*, *step-cores*, *disk-dir*, *size*, *gpio-marker*,
	*gpio-alert*, *gpio-button*, *limit*, *fail-fast*, *theme*, *span*,
	*graphs*, *mouse*, *ascii*, *plain*, *max-size*,
	*on-incident*, *incident-timeout*

Only in a command's section:
	*format*, *speed*, *dir*, *quick*, *iperf3*

*limit* may be given many times. Limits add up, with those of the command line too.

*load*, *plan*, *pulse*, *duration* and *step-cores* do not apply to *test --* _command_
or *test --plan*. The setting *plan* is ignored if the command line has *--load*,
*--pulse* or *--step-cores*. Options
that name an output, *--force*, *--demo* and *--sysroot* cannot be set here.

A load's section has:

*command*
	Run by *sh -c*, with its output discarded. It takes the rest of the line,
	semicolons too.

*key*
	One character that toggles it on the dashboard and has no other use there.
	Optional.

A plan's section has a line for each step:

*step* = [_NAME_:] _LOADS_ _TIME_ [*pulse* _T_] [*cpus* _LIST_]
	The words take the values of *--load*, *--duration*, *--pulse* and *--cpus*.
	*cpus each* runs one worker on each core in turn, and they share the time.

# EXAMPLE

```
[defaults]
theme = light
max-temp = 88
disk-dir = /mnt/ssd

[test]
duration = settle
wait-stable = yes

[load gzip]
key = x
command = while :; do gzip -9 </dev/urandom; done

[plan overnight]
step = matrix,disk 6h
step = steps of load: burn 1h pulse 500ms
step = core: burn 20m cpus each
```

# SEE ALSO

*soaktop*(1)
