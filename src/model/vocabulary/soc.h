/* Series and facts about the board, its processor, its heat and its power. Columns: see vocabulary.h. */
#pragma once

/* The power.meter_sensor of a meter that the user's command reads. */
#define METER_IS_A_COMMAND "--meter-command"

/* clang-format off */
#define SOC_ROLES(X) \
    /* No instance: all CPUs. [N]: one CPU, absent while it is offline. */ \
    X(CPU_LOAD, "cpu.load", "%", 1, GAUGE, MEASURED, "Share of the time that the CPU was busy") \
    /* [N]. Timed briefly under any load, where nothing else measures the clock. */ \
    X(CPU_TIMED_CLOCK, "cpu.timed_clock", "MHz", 0, GAUGE, MEASURED, "Clock of a CPU, timed while it is loaded") \
    /* The headline series have no instance. The clocks are those of the fastest cluster. */ \
    X(SOC_TEMP, "soc.temp", "C", 3, GAUGE, MEASURED, "Temperature that the headline and the cut-off use") \
    X(SOC_CLOCK, "soc.clock", "MHz", 0, GAUGE, MEASURED, "Clock that the CPU really runs at") \
    X(SOC_CLOCK_REQUESTED, "soc.clock_requested", "MHz", 0, GAUGE, DECLARED, "Clock that the kernel asked for") \
    X(THROTTLE_HEAT, "throttle.heat", "", 0, FLAG, MEASURED, "Whether heat is slowing the CPU now") \
    X(THROTTLE_UNDERVOLTAGE, "throttle.undervoltage", "", 0, FLAG, MEASURED, "Whether the input voltage is too low now") \
    X(THROTTLE_RAW, "throttle.raw", "", 0, BITS, MEASURED, "Throttle flags of the Raspberry Pi firmware") \
    /* [source]. Only a rise is news. */ \
    X(THROTTLE_HEAT_COUNT, "throttle.heat_count", "", 0, COUNTER, MEASURED, "Heat throttling counted by the kernel") \
    X(THROTTLE_POWER_COUNT, "throttle.power_count", "", 0, COUNTER, MEASURED, "Over-current throttling counted by the kernel") \
    X(COOLING_STATE, "cooling.state", "", 0, GAUGE, MEASURED, "Step of a cooling device that slows the CPU") \
    /* [N]: the cluster whose first CPU is N. */ \
    X(CLUSTER_CLOCK, "cluster.clock", "MHz", 0, GAUGE, MEASURED, "Clock that the cluster really runs at") \
    X(CLUSTER_CLOCK_REQUESTED, "cluster.clock_requested", "MHz", 0, GAUGE, DECLARED, "Clock that the kernel asked of the cluster") \
    X(CLUSTER_CLOCK_CAP, "cluster.clock_cap", "MHz", 0, GAUGE, DECLARED, "Highest clock that the kernel allows the cluster now") \
    X(CLUSTER_SLOW_TIME, "cluster.slow_time", "s", 2, COUNTER, MEASURED, "Time that the cluster has spent below its highest clock") \
    X(MEMORY_USED, "memory.used", "MiB", 0, GAUGE, MEASURED, "Memory in use") \
    X(MEMORY_TOTAL, "memory.total", "MiB", 0, GAUGE, MEASURED, "Memory that the kernel manages") \
    X(SWAP_USED, "swap.used", "MiB", 0, GAUGE, MEASURED, "Swap in use") \
    X(SWAP_TOTAL, "swap.total", "MiB", 0, GAUGE, MEASURED, "Swap space") \
    /* [sensor]. The composite temperature of an NVMe drive is named after its controller: temp[nvme0]. */ \
    X(TEMP, "temp", "C", 3, GAUGE, MEASURED, "Temperature of a sensor") \
    /* [fan] */ \
    X(FAN_SPEED, "fan.speed", "rpm", 0, GAUGE, MEASURED, "Speed of a fan") \
    X(FAN_DRIVE, "fan.drive", "%", 0, GAUGE, DECLARED, "How hard a fan is driven") \
    X(POWER_RAILS, "power.rails", "W", 3, GAUGE, MEASURED, "Sum of the rails of the PMIC") \
    X(POWER_ESTIMATE, "power.estimate", "W", 3, GAUGE, ESTIMATED, "Power of the whole board, without USB, NVMe or fan") \
    X(POWER_METER, "power.meter", "W", 3, GAUGE, MEASURED, "Power at the input of the board") \
    X(AMBIENT_TEMP, "ambient.temp", "C", 1, GAUGE, MEASURED, "Temperature of the room") \
    X(POWER_INPUT, "power.input", "V", 3, GAUGE, MEASURED, "Voltage at the input of the board") \
    X(POWER_RTC_CELL, "power.rtc_cell", "V", 3, GAUGE, MEASURED, "Voltage of the RTC cell") \
    /* [rail] */ \
    X(RAIL_POWER, "rail.power", "W", 3, GAUGE, MEASURED, "Power of a rail of the PMIC") \
    X(RAIL_VOLTAGE, "rail.voltage", "V", 3, GAUGE, MEASURED, "Voltage of a rail of the PMIC") \
    /* [sensor]: INA2xx, INA3221, RAPL or a battery. */ \
    X(SENSOR_POWER, "sensor.power", "W", 3, GAUGE, MEASURED, "Power at a sensor") \
    X(SENSOR_VOLTAGE, "sensor.voltage", "V", 3, GAUGE, MEASURED, "Voltage at a power sensor") \
    X(BATTERY_CHARGE, "battery.charge", "%", 0, GAUGE, ESTIMATED, "Charge of a battery")

#define SOC_FACTS(X) \
    X(BOARD_MODEL, "board.model", "Board") \
    X(BOARD_FAMILY, "board.family", "Family") /* raspberry-pi, rockchip, allwinner, amlogic, jetson, intel, amd */ \
    X(BOARD_SOC, "board.soc", "SoC") /* "BCM2712", or the processor's name */ \
    X(BOARD_REVISION, "board.revision", "Revision code") \
    X(BOARD_TYPE, "board.type", "Type") /* Pi only, as the revision code names it: "3B+", "4B", "5", "Zero 2 W" */ \
    X(BOARD_RAM, "board.ram", "RAM") /* "8GB" */ \
    X(BOARD_FIRMWARE, "board.firmware", "Firmware") \
    X(BOARD_BOOTLOADER, "board.bootloader", "Bootloader") \
    X(BOARD_OS, "board.os", "OS") \
    X(BOARD_ARCH, "board.arch", "Architecture") /* the kernel's: "aarch64" */ \
    X(BOARD_KERNEL, "board.kernel", "Kernel") \
    X(BOARD_BOOT_ID, "board.boot_id", "Boot") /* only in a store: the start of the kernel's boot id */ \
    X(BOARD_SUDDEN_END, "board.sudden_end", "Last boot ended suddenly") /* only in status: when, and the last readings */ \
    X(BOARD_UPTIME_S, "board.uptime_s", "Uptime at the start, s") /* when the run's time was 0 */ \
    X(BOARD_SETTING, "board.setting", "Firmware setting") /* [arm_freq], [over_voltage]... where set */ \
    X(BOARD_OVERCLOCK, "board.overclock", "Overclock") /* in words; only when there is one */ \
    X(BOARD_DETECTS_UNDERVOLTAGE, "board.detects_undervoltage", "Detects under-voltage") /* yes or no */ \
    X(CPU_CORES, "cpu.cores", "Cores") /* "4 x Cortex-A55, 4 x Cortex-A76" */ \
    X(CPU_ONLINE, "cpu.online", "CPUs online") /* a kernel list: "0,2-3" */ \
    X(CLUSTER_CPUS, "cluster.cpus", "CPUs") /* [N], a kernel list */ \
    X(CLUSTER_MIN_MHZ, "cluster.min_mhz", "Lowest clock, MHz") \
    X(CLUSTER_MAX_MHZ, "cluster.max_mhz", "Highest clock, MHz") \
    X(CLUSTER_BASE_MHZ, "cluster.base_mhz", "Base clock, MHz") \
    X(CLUSTER_GOVERNOR, "cluster.governor", "Governor") \
    X(SOC_MAX_MHZ, "soc.max_mhz", "Full speed, MHz") \
    X(SOC_NOMINAL_MHZ, "soc.nominal_mhz", "Nominal clock, MHz") /* only in an x86 guest */ \
    X(SOC_CLOCK_SOURCE, "soc.clock_source", "Clock from") /* firmware, cpufreq, counters, burn or timed */ \
    X(SOC_SENSOR, "soc.sensor", "SoC sensor") /* the instance of temp[] behind soc.temp; missing with no sensor */ \
    X(SOC_THROTTLE_C, "soc.throttle_c", "Slows down from, C") \
    X(SOC_CRITICAL_C, "soc.critical_c", "Shuts down at, C") \
    X(TEMP_LIMIT_C, "temp.limit_c", "Limit, C") /* [sensor] */ \
    X(TEMP_CRITICAL_C, "temp.critical_c", "Critical, C") /* [sensor] */ \
    X(TEMP_SHUTDOWN_C, "temp.shutdown_c", "Shuts the board down at, C") /* [sensor], for a thermal zone */ \
    X(FAN_TRIPS_C, "fan.trips_c", "Fan steps at, C") /* "50 60 67.5 75" */ \
    X(THROTTLE_SOURCE, "throttle.source", "Throttle flags from") /* in words; missing with no source */ \
    X(THROTTLE_HINT, "throttle.hint", "To see throttling") /* why a flag is unknown, and how to get it */ \
    X(POWER_METER_SENSOR, "power.meter_sensor", "Input meter") \
    X(SUPPLY_MAX_MA, "supply.max_ma", "Supply taken as, mA") \
    X(SUPPLY_OFFERS, "supply.offers", "USB-PD offers") /* "5 V 5 A, 9 V 3 A", or "none" */ \
    X(SUPPLY_USB_HIGH_LIMIT, "supply.usb_high_limit", "High USB limit") /* yes or no */ \
    X(SUPPLY_USB_BOOT_OVER_CURRENT, "supply.usb_boot_over_current", "USB over-current at boot") /* yes or no */ \
    X(SUPPLY_LAST_RESET, "supply.last_reset", "Last reset by") /* none, or a list: "under-voltage, watchdog" */ \
    X(PROBE_PROBLEM, "probe.problem", "Not read") /* [probe]: why it shows nothing, and what would help */
/* clang-format on */
