#include "simulator/sensors.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "probes/kernel/log_tally.h"
#include "simulator/inventory.h"
#include "simulator/simulator.h"
#include "simulator/system.h"

#define SENSOR_STEP_C 0.55

/* The published fit of a meter's watts to the sum of the rails. */
#define ESTIMATE_GAIN 1.1451
#define ESTIMATE_OFFSET_W 0.5879

static const char *const cpus[SIM_CPUS] = {"0", "1", "2", "3"};

/* The core's rail comes first, and carries whatever the others do not. */
static const struct {
    const char *name;
    double volts, watts;
} rails[] = {
    {"VDD_CORE", 0.72, 0},     {"3V7_WL_SW", 3.8, 0.32},  {"3V3_SYS", 3.306, 0.21},  {"1V8_SYS", 1.798, 0.29},
    {"DDR_VDD2", 1.103, 0.01}, {"DDR_VDDQ", 0.605, 0},    {"1V1_SYS", 1.104, 0.19},  {"0V8_SW", 0.803, 0.26},
    {"3V3_DAC", 3.305, 0.001}, {"3V3_ADC", 3.302, 0.001}, {"0V8_AON", 0.797, 0.005}, {"HDMI", 5.07, 0.07},
};

/* More than a read() sets. */
enum { MAX_READINGS = 96 };

struct sensors {
    struct source source;
    struct physics physics;
    struct sim_system system;
    bool told;
    struct physics previous; /* at the last read() */
    struct log_tally log;
    bool low_logged;

    /* read() sets the same series in the same order each time, so each is looked up once. */
    int indexes[MAX_READINGS];
    size_t known, next;
    struct stream *stream;
};

static void put(struct sensors *sensors, enum role role, const char *instance, double number)
{
    if (sensors->next == sensors->known)
        sensors->indexes[sensors->known++] = stream_series(sensors->stream, role, instance, NULL);
    stream_set(sensors->stream, sensors->indexes[sensors->next++], number);
}

/* Each reading has noise of its own. */
static double noise(const struct sensors *sensors, double deviation)
{
    return deviation * physics_noise(&sensors->physics, (unsigned)sensors->next);
}

/* What watch() refreshes. It must come first in read(), to share its look-ups. */
static void read_flags(struct sensors *sensors, struct stream *stream)
{
    struct physics *physics = &sensors->physics;
    physics_advance(physics, stream->now_ms);
    sensors->stream = stream;
    sensors->next = 0;

    double celsius = SENSOR_STEP_C * round((physics->die_c + noise(sensors, 0.2)) / SENSOR_STEP_C);
    put(sensors, ROLE_SOC_TEMP, NULL, celsius);
    put(sensors, ROLE_TEMP, SIM_SOC_SENSOR, celsius);
    put(sensors, ROLE_SOC_CLOCK, NULL, physics->clock_mhz);
    put(sensors, ROLE_CLUSTER_CLOCK, "0", physics->clock_mhz);
    put(sensors, ROLE_THROTTLE_HEAT, NULL, pi_flags_show_heat(physics->flags & 0xf));
    put(sensors, ROLE_THROTTLE_UNDERVOLTAGE, NULL, physics->flags & PI_FLAG_UNDERVOLTAGE);
    put(sensors, ROLE_THROTTLE_RAW, NULL, physics->flags);
}

static void read_cpus(struct sensors *sensors, double seconds)
{
    const struct physics *physics = &sensors->physics;
    double total = 0;
    put(sensors, ROLE_SOC_CLOCK_REQUESTED, NULL, physics->requested_mhz);
    put(sensors, ROLE_CLUSTER_CLOCK_REQUESTED, "0", physics->requested_mhz);
    for (size_t cpu = 0; cpu < SIM_CPUS; cpu++) {
        double busy = seconds > 0 ? (physics->busy_s[cpu] - sensors->previous.busy_s[cpu]) / seconds
                                  : physics->work.busy[cpu];
        double percent = fmin(100 * busy + floor(fabs(noise(sensors, 1.2))), 100);
        put(sensors, ROLE_CPU_LOAD, cpus[cpu], percent);
        total += percent;
    }
    put(sensors, ROLE_CPU_LOAD, NULL, total / SIM_CPUS);
    put(sensors, ROLE_MEMORY_USED, NULL, SIM_IDLE_MEMORY_MIB + physics->work.memory_mib);
}

static void read_cooling(struct sensors *sensors)
{
    const struct physics *physics = &sensors->physics;
    double board_c = (physics->sink_c + physics->ambient_c) / 2;
    put(sensors, ROLE_TEMP, "pmic",
        round(10 * (board_c + 1.6 * physics->board_w + noise(sensors, 0.1))) / 10);
    put(sensors, ROLE_TEMP, "rp1_adc", round(10 * (board_c + 12 + noise(sensors, 0.2))) / 10);
    put(sensors, ROLE_TEMP, SIM_NVME_SENSOR, round(physics->drive_c));
    if (scenario_has_fan(physics->scenario)) {
        double drive = physics_fan_drive(physics);
        put(sensors, ROLE_FAN_DRIVE, SIM_FAN, 100 * drive);
        put(sensors, ROLE_FAN_SPEED, SIM_FAN, drive * (10500 + noise(sensors, 60)));
    }
}

static void read_power(struct sensors *sensors)
{
    const struct physics *physics = &sensors->physics;
    double jitter_w = noise(sensors, 0.012 * physics->board_w);
    double rails_w = (physics->board_w + jitter_w - ESTIMATE_OFFSET_W) / ESTIMATE_GAIN, core_w = rails_w;
    put(sensors, ROLE_POWER_METER, NULL, physics->wall_w + jitter_w);
    put(sensors, ROLE_POWER_ESTIMATE, NULL, physics->board_w + jitter_w);
    put(sensors, ROLE_POWER_RAILS, NULL, rails_w);
    put(sensors, ROLE_POWER_INPUT, NULL, physics->input_v + noise(sensors, 0.005));

    for (size_t i = 1; i < COUNT_OF(rails); i++)
        core_w -= rails[i].watts;
    double boost_v = 0.17 * fmax(physics->clock_mhz - SIM_IDLE_MHZ, 0) / (SIM_FULL_MHZ - SIM_IDLE_MHZ);
    for (size_t i = 0; i < COUNT_OF(rails); i++) {
        put(sensors, ROLE_RAIL_POWER, rails[i].name, i ? rails[i].watts : core_w);
        put(sensors, ROLE_RAIL_VOLTAGE, rails[i].name, rails[i].volts + (i ? 0 : boost_v));
    }
}

static void read_disk(struct sensors *sensors, const char *disk, double seconds)
{
    enum { JOURNAL_EVERY_MS = 30000 };
    const struct physics *physics = &sensors->physics;
    double share = 0;
    if (seconds > 0 && text_is(disk, inventory_load_disk(physics->scenario)))
        share = (physics->disk_s - sensors->previous.disk_s) / seconds;
    double read_mbps = share * inventory_load_disk_mbps(physics->scenario) * (1 + noise(sensors, 0.004));
    bool journal = text_is(disk, "mmcblk0") &&
                   physics->t_ms / JOURNAL_EVERY_MS != sensors->previous.t_ms / JOURNAL_EVERY_MS;

    put(sensors, ROLE_DISK_READ, disk, read_mbps);
    put(sensors, ROLE_DISK_WRITE, disk, journal ? 0.12 / seconds : 0);
    put(sensors, ROLE_DISK_READ_IOPS, disk, read_mbps * 1e6 / (1 << 20));
    put(sensors, ROLE_DISK_WRITE_IOPS, disk, journal ? 6 / seconds : 0);
    put(sensors, ROLE_DISK_BUSY, disk, journal ? 1 / seconds : 100 * share);
}

/* The kernel logs each fall of the voltage, but not its lasting. */
static void read_kernel_log(struct sensors *sensors, struct stream *stream)
{
    bool low = sensors->physics.flags & PI_FLAG_UNDERVOLTAGE;
    if (low && !sensors->low_logged)
        log_tally_add(&sensors->log, KERNEL_UNDERVOLTAGE, LOGGED_NOW, 1,
                      (SIM_UPTIME_S * 1000 + sensors->physics.t_ms) * 1000,
                      "hwmon hwmon2: Undervoltage detected!");
    sensors->low_logged = low;
    log_tally_tell(&sensors->log, stream);
}

static void read_all(struct source *self, struct stream *stream, int patience_ms)
{
    (void)patience_ms;
    struct sensors *sensors = (struct sensors *)self;
    read_flags(sensors, stream);
    double seconds = (double)(sensors->physics.t_ms - sensors->previous.t_ms) / 1000;
    /* A read within the same step of the simulation has nothing new to say. */
    if (sensors->told && seconds == 0)
        return;

    read_cpus(sensors, seconds);
    read_cooling(sensors);
    read_power(sensors);
    read_disk(sensors, "mmcblk0", seconds);
    read_disk(sensors, "nvme0n1", seconds);
    if (sensors->physics.scenario->usb_ssd)
        read_disk(sensors, "sda", seconds);
    if (!sensors->told)
        inventory_tell(sensors->physics.scenario, stream);
    sim_system_read(&sensors->system, &sensors->physics, stream);
    sensors->told = true;
    read_kernel_log(sensors, stream);
    sensors->previous = sensors->physics;
}

static void watch(struct source *self, struct stream *stream)
{
    read_flags((struct sensors *)self, stream);
}

static void close_sensors(struct source *self)
{
    log_tally_free(&((struct sensors *)self)->log);
    free(self);
}

struct source *sensors_open(const struct scenario *scenario, double ambient_c)
{
    struct sensors *sensors = must_alloc(1, sizeof *sensors);
    sensors->source = (struct source){read_all, watch, close_sensors};
    physics_init(&sensors->physics, scenario, ambient_c);
    sensors->previous = sensors->physics;
    return &sensors->source;
}

void simulator_list_processes(struct source *source, struct process_list *list)
{
    ((struct sensors *)source)->system.list = list;
}

struct physics *sensors_physics(struct source *source)
{
    return &((struct sensors *)source)->physics;
}
