/* Facts about a run, and the kinds of event. */
#pragma once

/* clang-format off */
#define RUN_FACTS(X) \
    X(RUN_PROGRAM, "run.program", "Recorded by") /* "soaktop 0.1.0" */ \
    X(RUN_LABEL, "run.label", "Label") \
    X(RUN_COMMAND, "run.command", "Command") /* what `test -- COMMAND` watched */ \
    X(RUN_AMBIENT_C, "run.ambient_c", "Ambient, C") \
    X(RUN_LIMITS, "run.limits", "Limits") /* "soc.temp<70; power.input>4.8". [report]: those given afterwards */ \
    X(RUN_PLAN, "run.plan", "Plan") \
    X(PLAN_STEPS, "run.plan_steps", "Steps of the plan") \
    X(PLAN_REST_MS, "run.plan_rest_ms", "After this step, ms") /* with the cool-down. [most]: steps may settle sooner */ \
    X(RUN_PULSE_MS, "run.pulse_ms", "Pulse, ms") /* this and the next are of the latest step */ \
    X(RUN_CPUS, "run.cpus", "CPUs loaded") /* a kernel list; missing for all */ \
    X(RUN_REVIEW, "run.review", "Review") /* full or quick; missing from any other run */ \
    X(RUN_SKIPPED, "run.skipped", "Skipped") /* [part of a review]: why it could not run */ \
    X(RUN_INTERVAL_MS, "run.interval_ms", "Interval, ms") \
    X(RUN_SIMULATED, "run.simulated", "SIMULATED") /* the scenario; missing on a real board */ \
    X(RUN_SYSROOT, "run.sysroot", "Sysroot") \
    X(RUN_THROTTLE_C, "run.throttle_c", "Declared throttle temperature, C") /* overrides soc.throttle_c */ \
    X(RUN_CUTOFF_C, "run.cutoff_c", "Cut-off, C") /* missing where there is no cut-off */ \
    X(RUN_CUTOFF_NOTE, "run.cutoff_note", "Cut-off") /* what the user must know of it, in words */ \
    X(RUN_RECORDING, "run.recording", "Recording to") /* the file, while one is written */ \
    X(FILE_FORMAT, "file.format", "Read as") /* only for another tool's log, or CSV: "stressberry"... */ \
    X(FILE_COLUMNS, "file.columns", "Columns used") \
    X(FILE_DAMAGED_LINES, "file.damaged_lines", "Damaged lines") \
    X(FILE_DAMAGED_EVENTS, "file.damaged_events", "Damaged events") /* lines that may have been one, or a fact */ \
    X(FILE_DAMAGED_SAMPLES, "file.damaged_samples", "Damaged samples") /* that may have shown a fault */ \
    X(FILE_ORIGINAL, "file.original", "Exported from") /* "recording", in a CSV that holds all of one */ \
    X(FILE_VERDICT, "file.verdict", "Verdict before export") \
    X(FILE_FIRST_DAMAGED_LINE, "file.first_damaged_line", "First damaged line") \
    X(REPLAY_STATE, "replay.state", "Replay") /* playing, paused, seeking, following or ended */ \
    X(REPLAY_SPEED, "replay.speed", "Speed")

/* Columns: name in C, name in files, whether analysis derives it, and its tone, urgency and way to merge
 * (see vocabulary.h). Comments give subject and value. */
#define EVENT_KINDS(X) \
    X(LOAD_PENDING, "load-pending", false, PLAIN, NOW, LATEST) /* load: synced to the recording before the load starts */ \
    X(LOAD_START, "load-start", false, PLAIN, SOON, LOAD) /* load; workers. Subject "inferred" in another tool's log */ \
    X(LOAD_CHANGE, "load-change", false, PLAIN, NONE, LOAD) /* load; workers */ \
    X(LOAD_STOP, "load-stop", false, PLAIN, NONE, LOAD) /* load: stopped by us, or it ended well */ \
    X(LOAD_FAILED, "load-failed", false, BAD, NONE, LOAD) /* load; exit status: it ended badly, and is over */ \
    X(LOAD_REFUSED, "load-refused", false, WARNING, NONE, LOAD) /* load: it could not start; the text says why */ \
    X(WRONG_RESULT, "wrong-result", false, BAD, SOON, SUBJECT) /* "cpu2", "memory" or "disk" */ \
    X(CUTOFF, "cutoff", false, BAD, SOON, SUBJECT) /* heat, sensor or heartbeat; the loads' stops follow */ \
    X(PHASE, "phase", false, PLAIN, NONE, LATEST) /* wait, idle, load or cool; the longest that it will last in ms, or 0 */ \
    X(STEP, "step", false, PLAIN, NONE, LATEST) /* its name; its number, from 1: only in a plan */ \
    X(INTERRUPTED, "interrupted", false, PLAIN, NONE, SUBJECT) /* a test was ended early */ \
    X(NOTE, "note", false, PLAIN, SOON, KIND) /* the user's words */ \
    X(NOTICE, "notice", false, PLAIN, NONE, KIND) /* our own words, which the user should see now */ \
    X(RECORDING, "recording", false, PLAIN, NONE, LATEST) /* start, stop or failed; not 0 where a disk refuses or recovers */ \
    X(DEVICE_ADDED, "device-added", false, PLAIN, NONE, SUBJECT) /* "usb:1-2", "pcie:0001:01:00.0" or "disk:sda" */ \
    X(DEVICE_REMOVED, "device-removed", false, WARNING, SOON, SUBJECT) /* likewise */ \
    X(KERNEL_FAULT, "kernel-fault", false, BAD, SOON, SUBJECT) /* a kind in vocabulary/kernel.h that fails a check */ \
    X(KERNEL_WARNING, "kernel-warning", false, WARNING, NONE, SUBJECT) /* any other */ \
    X(ACCELERATOR_THROTTLED, "accelerator-throttled", false, WARNING, NONE, SUBJECT) /* the device; its cooling step, or 1 */ \
    X(DRIVE_THROTTLED, "drive-throttled", false, WARNING, NONE, SUM) /* the drive; the rise of its count */ \
    X(GAP, "gap", false, WARNING, NONE, SUM) /* none; samples dropped. Or "events": some were merged */ \
    X(CLOCK_STEP, "clock-step", false, PLAIN, NONE, SUM) /* none; how far the wall clock jumped, in ms */ \
    X(END, "end", false, PLAIN, NONE, KIND) /* the verdict as the run ended, or none: it was closed in good order */ \
    X(THROTTLE_BEGIN, "throttle-begin", true, BAD, SOON, SUBJECT) /* heat, undervoltage or unknown */ \
    X(THROTTLE_END, "throttle-end", true, GOOD, NONE, SUM) /* likewise; how long it lasted, in ms */ \
    X(THROTTLE_BRIEF, "throttle-brief", true, WARNING, SOON, SUBJECT) /* likewise: seen only in a history bit or a counter */ \
    X(LINK_CHANGE, "link-change", true, WARNING, NONE, SUBJECT) /* the endpoint's address */ \
    X(LINK_ERRORS, "link-errors", true, WARNING, NONE, SUM) /* the endpoint's address; the rise */ \
    X(OVER_CURRENT, "over-current", true, BAD, SOON, SUM) /* none; the rise */ \
    X(FS_READ_ONLY, "fs-read-only", true, BAD, SOON, SUBJECT) /* the mount point */ \
    X(CARRIER_LOST, "carrier-lost", true, WARNING, NONE, SUM) /* the interface; how many times */ \
    X(NET_SLOWED, "net-slowed", true, WARNING, NONE, SUBJECT) /* the interface; its new speed in Mb/s */ \
    X(NET_ERRORS, "net-errors", true, WARNING, NONE, SUM) /* the interface; the rise */ \
    X(SENSOR_LOST, "sensor-lost", true, WARNING, NONE, SUBJECT) /* soc.temp */ \
    X(SENSOR_BACK, "sensor-back", true, GOOD, NONE, SUBJECT) /* soc.temp */ \
    X(CPUS_CHANGE, "cpus-change", true, PLAIN, NONE, KIND) /* the new list of online CPUs */
/* clang-format on */
