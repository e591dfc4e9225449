soaktop-config(5)

# NAME

soaktop-config - defaults for the options of soaktop, and loads and plans of your own

# SYNOPSIS

_$XDG_CONFIG_HOME/soaktop/config.ini_, or else _~/.config/soaktop/config.ini_

# DESCRIPTION

Put the options that you always use in this file, without their dashes. You can also
define loads and plans of your own in it. There is an *EXAMPLE* below.

The file has _name_ = _value_ lines under headings in square brackets. Names may be in
any case, and a value may be quoted. A line that starts with *#* or *;* is a comment.
So is the rest of a line after a *#* or *;* that has spaces around it. A file saved on
Windows works too.

If the file has a mistake, soaktop names the line and the cause, and exits with
status 2. If the user may not enter the home folder, soaktop runs without settings.

The command line wins over a command's section, which wins over *[defaults]*.

# SECTIONS

*[defaults]*
	Settings for every command that has the option. Lines above the first heading
	belong here too. *label*, *ambient*, *throttle-temp* and *limit* describe your own
	board, so in this section they are not applied to the files that *replay*,
	*report* and *export* read.

*[dashboard]*, *[status]*, *[log]*, *[watch]*, *[history]*, *[test]*, *[bench]*, *[review]*, *[replay]*, *[report]*, *[export]*, *[capture]*
	Settings for one command.

*[load* _NAME_*]*
	A load of your own, for *--load* _NAME_ and the dashboard. You may have ten. Like
	the built-in loads, it is stopped if the board gets too hot or soaktop ends.

*[plan* _NAME_*]*
	A plan of your own, for *--plan* _NAME_. You may have ten, of up to 32 steps each.
	It replaces a built-in plan of the same name.

# SETTINGS

A setting has the same name and takes the same values as its option in *soaktop*(1).
An option without a value is set to *yes* or *no*.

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

*limit* may be given more than once. All the limits apply, together with any on the
command line.

Some settings describe a plain test, and give way when you ask for another kind.
*load*, *plan*, *pulse*, *duration* and *step-cores* are ignored by *test --* _command_
and *test --plan*. *plan* is also ignored if the command line has *--load*, *--pulse* or
*--step-cores*.

*--force*, *--demo*, *--sysroot* and the options that name an output cannot be set in
this file.

A load's section has:

*command*
	The command, which is run by *sh -c* with its output discarded. It is the whole
	rest of the line, so a semicolon in it does not start a comment.

*key*
	A key that starts and stops the load on the dashboard. It is optional, and must
	be one character that the dashboard does not need.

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
