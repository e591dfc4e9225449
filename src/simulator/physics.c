#include "simulator/physics.h"

#include <math.h>

#include "base/clock.h"
#include "model/vocabulary.h"

#define STEP_S (SIM_STEP_MS / 1000.0)

#define OUTSIDE_CHIP_W 1.0
#define IDLE_W 3.3
#define YES_W 1.53 /* a core, at full speed */
#define LEAK_FROM_C 56.0
#define LEAK_W_PER_C 0.016
#define FAN_W 0.5
#define USB_SSD_W 1.5
#define DISK_READ_W 1.8

#define DIE_C_PER_W 2.6
#define DIE_J_PER_C 1.5
#define DRIVE_IDLE_RISE_C 19.0
#define DRIVE_BUSY_RISE_C 33.0
#define DRIVE_TAU_S 90.0
#define FAN_HYSTERESIS_C 5.0

#define OPEN_CIRCUIT_V 5.12
#define UNDERVOLTAGE_V 4.63
#define DIP_V 0.45
#define HEAVY_DRAW_W 7.0
#define DIP_EVERY_S 37.0
#define DIP_S 0.3

enum { WARM_UP_MS = 2000000, CLAMP_MS = 1000, SAG_HOLD_MS = 2000 };

/* The first step is set low, so that the fan turns at idle as it did on the board that was measured. */
const double fan_trips_c[FAN_STEPS] = {35, 60, 70, 75};

double physics_fan_drive(const struct physics *physics)
{
    static const double pwm[FAN_STEPS + 1] = {0, 75, 125, 175, 250};
    return pwm[physics->fan_step] / 255;
}

double physics_noise(const struct physics *physics, unsigned channel)
{
    uint64_t bits = ((uint64_t)physics->t_ms * 256 + channel + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 31) * UINT64_C(0xd6e8feb86659fd93);
    bits = (bits ^ bits >> 32) * UINT64_C(0xd6e8feb86659fd93);
    unsigned sum = (unsigned)((bits >> 56) + (bits >> 48 & 255) + (bits >> 40 & 255));
    return (sum - 382.5) / 128;
}

static void drive_fan(struct physics *physics)
{
    int step = physics->fan_step;
    if (step < FAN_STEPS && physics->die_c >= fan_trips_c[step])
        physics->fan_step++;
    else if (step > 0 && physics->die_c < fan_trips_c[step - 1] - FAN_HYSTERESIS_C)
        physics->fan_step--;
}

/* The firmware trims the clock to hold the limit, and goes below the idle clock only if that fails. */
static double heat_cap_mhz(double over_c)
{
    double cap = over_c < 0.5 ? 1950 - 900 * over_c : SIM_IDLE_MHZ - 300 * fmax(over_c - 1.5, 0);
    return fmax(50 * floor(cap / 50), 600);
}

static void run_firmware(struct physics *physics)
{
    double over_c = physics->die_c - SIM_THROTTLE_C;
    if (over_c < -1)
        physics->limited_since_ms = TIME_UNKNOWN;
    else if (over_c >= 0 && physics->limited_since_ms == TIME_UNKNOWN)
        physics->limited_since_ms = physics->t_ms;

    unsigned flags = 0;
    double mhz = physics->requested_mhz = physics->work.effort > 0 ? SIM_FULL_MHZ : SIM_IDLE_MHZ;
    if (physics->limited_since_ms != TIME_UNKNOWN) {
        flags |= PI_FLAG_SOFT_LIMIT;
        if (over_c > 1.5 || physics->t_ms - physics->limited_since_ms < CLAMP_MS)
            flags |= PI_FLAG_CAPPED | PI_FLAG_THROTTLED;
        mhz = fmin(mhz, heat_cap_mhz(over_c));
    }
    if (physics->t_ms < physics->undervoltage_until_ms) {
        flags |= PI_FLAG_UNDERVOLTAGE | PI_FLAG_THROTTLED;
        mhz = fmin(mhz, SIM_IDLE_MHZ);
    }
    physics->clock_mhz = mhz;
    physics->flags = flags | (physics->flags >> PI_FLAG_HISTORY_SHIFT | flags) << PI_FLAG_HISTORY_SHIFT;
}

static void draw_power(struct physics *physics)
{
    const struct scenario *scenario = physics->scenario;
    double over_c = physics->die_c - LEAK_FROM_C;
    physics->core_w = YES_W * physics->work.effort * physics->clock_mhz / SIM_FULL_MHZ +
                      (over_c > 0 ? LEAK_W_PER_C * over_c : 0);
    physics->board_w = IDLE_W + physics->core_w;
    physics->wall_w = physics->board_w + (physics->fan_step ? FAN_W : 0) +
                      (scenario->usb_ssd ? USB_SSD_W : 0) + (physics->work.reading_disk ? DISK_READ_W : 0);
}

static void strain_supply(struct physics *physics)
{
    const struct supply *supply = &physics->scenario->supply;
    physics->input_v = OPEN_CIRCUIT_V - supply->ohms * physics->wall_w / 5;
    if (physics->input_v < UNDERVOLTAGE_V)
        physics->undervoltage_until_ms = physics->t_ms + SAG_HOLD_MS;

    if (physics->wall_w < HEAVY_DRAW_W) {
        physics->strain_s *= 1 - STEP_S / DIP_EVERY_S;
        return;
    }
    physics->strain_s += STEP_S;
    double warm_s = physics->strain_s - supply->dips_after_s;
    if (warm_s >= 0 && warm_s - DIP_EVERY_S * floor(warm_s / DIP_EVERY_S) < DIP_S) {
        physics->input_v = fmin(physics->input_v, fmax(physics->input_v - DIP_V, UNDERVOLTAGE_V - 0.1));
        if (physics->undervoltage_until_ms <= physics->t_ms + SIM_STEP_MS)
            physics->undervoltage_until_ms = physics->t_ms + SIM_STEP_MS + 1;
    }
}

static void spread_heat(struct physics *physics)
{
    const struct cooler *cooler = &physics->scenario->cooler;
    double to_sink_w = (physics->die_c - physics->sink_c) / DIE_C_PER_W;
    double rise_c = physics->sink_c - physics->ambient_c;
    double to_air_w = rise_c * (cooler->still_w_per_c + cooler->hot_w_per_c2 * fabs(rise_c) +
                                cooler->blown_w_per_c * physics_fan_drive(physics));
    physics->die_c += (physics->board_w - OUTSIDE_CHIP_W - to_sink_w) * (STEP_S / DIE_J_PER_C);
    physics->sink_c += (to_sink_w + cooler->board_heat_w - to_air_w) * (STEP_S / cooler->capacity_j_per_c);

    bool nvme_busy = physics->work.reading_disk && !physics->scenario->usb_ssd;
    double drive_target_c = physics->ambient_c + (nvme_busy ? DRIVE_BUSY_RISE_C : DRIVE_IDLE_RISE_C);
    physics->drive_c += (drive_target_c - physics->drive_c) * (STEP_S / DRIVE_TAU_S);
}

void physics_advance(struct physics *physics, int64_t t_ms)
{
    while (physics->t_ms + SIM_STEP_MS <= t_ms) {
        physics->t_ms += SIM_STEP_MS;
        if (scenario_has_fan(physics->scenario))
            drive_fan(physics);
        run_firmware(physics);
        draw_power(physics);
        strain_supply(physics);
        spread_heat(physics);

        for (size_t cpu = 0; cpu < SIM_CPUS; cpu++)
            physics->busy_s[cpu] += physics->work.busy[cpu] * STEP_S;
        physics->disk_s += physics->work.reading_disk ? STEP_S : 0;
    }
}

void physics_init(struct physics *physics, const struct scenario *scenario, double ambient_c)
{
    *physics = (struct physics){
        .scenario = scenario,
        .ambient_c = ambient_c,
        .t_ms = -WARM_UP_MS,
        .die_c = ambient_c,
        .sink_c = ambient_c,
        .drive_c = ambient_c,
        .limited_since_ms = TIME_UNKNOWN,
        .undervoltage_until_ms = TIME_UNKNOWN,
    };
    physics_advance(physics, 0);
}
