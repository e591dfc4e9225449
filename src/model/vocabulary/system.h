/* Series and facts about what the operating system is doing. Columns: see vocabulary.h. */
#pragma once

/* clang-format off */
#define SYSTEM_ROLES(X) \
    /* [slot]: see model/busy.h. 100 is one CPU. */ \
    X(PROCESS_CPU, "process.cpu", "%", 0, GAUGE, MEASURED, "Share of one CPU that a busy program uses") \
    X(PROCESS_OWN, "process.own", "%", 0, GAUGE, MEASURED, "Share of one CPU that soaktop and its loads use") \
    X(PROCESS_OTHERS, "process.others", "%", 1, GAUGE, MEASURED, "Share of the whole machine that other programs use") \
    X(SWAP_IN, "swap.in", "MB/s", 2, GAUGE, MEASURED, "Rate of reading pages back from swap") \
    X(SWAP_OUT, "swap.out", "MB/s", 2, GAUGE, MEASURED, "Rate of writing pages to swap") \
    X(LOAD_AVERAGE, "loadavg", "", 2, GAUGE, MEASURED, "Tasks that run, or wait for a CPU or a disk") /* [1m], [5m], [15m] */ \
    X(CPU_IOWAIT, "cpu.iowait", "%", 1, GAUGE, MEASURED, "Share of the CPUs' time spent idle, waiting for a disk") \
    /* [cpu], [memory] or [io], over the last 10 s */ \
    X(PRESSURE_SOME, "pressure.some", "%", 1, GAUGE, MEASURED, "Share of the time that some task was stalled") \
    X(PRESSURE_FULL, "pressure.full", "%", 1, GAUGE, MEASURED, "Share of the time that all tasks with work were stalled") \
    /* [mount point] */ \
    X(FS_USED, "fs.used", "%", 1, GAUGE, MEASURED, "Share of a file system that is used") \
    X(FS_FREE, "fs.free", "MiB", 0, GAUGE, MEASURED, "Space that users can still fill") \
    X(FS_READ_ONLY, "fs.read_only", "", 0, FLAG, MEASURED, "A file system that should take writes has gone read-only") \
    /* [interface] */ \
    X(NET_RX, "net.rx", "MB/s", 3, GAUGE, MEASURED, "Rate of receiving from the network") \
    X(NET_TX, "net.tx", "MB/s", 3, GAUGE, MEASURED, "Rate of sending to the network") \
    X(NET_ERRORS, "net.errors", "", 0, COUNTER, MEASURED, "Packets received or sent with errors") \
    X(NET_UP, "net.up", "", 0, FLAG, MEASURED, "A network port has a link") \
    X(NET_CARRIER_DROPS, "net.carrier_drops", "", 0, COUNTER, MEASURED, "Times that a network link has gone down") \
    X(NET_SPEED, "net.speed", "Mb/s", 0, GAUGE, MEASURED, "Speed that a wired link runs at") \
    X(NET_SIGNAL, "net.signal", "dBm", 0, GAUGE, MEASURED, "Strength of the Wi-Fi signal")

#define SYSTEM_FACTS(X) \
    X(NET_KIND, "net.kind", "Kind") /* [interface]: wired or wireless. Every port present has one */ \
    X(NET_RATED_MBPS, "net.rated_mbps", "Port's speed, Mb/s") /* [interface]; from the board's model */ \
    X(PROCESS_NAME, "process.name", "Program") /* [slot]; it stays after the program has gone quiet */
/* clang-format on */
