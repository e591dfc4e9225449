/* The probes of the board itself. Those of its buses are in devices/devices.h. */
#pragma once

#include "probes/probe.h"

extern const struct probe board_probe, supply_probe, cpu_load_probe, memory_probe, cpufreq_probe;
extern const struct probe pi_throttle_probe, pi_config_probe, pi_pmic_probe, pi_voltage_alarm_probe;
extern const struct probe zone_probe, chip_temperature_probe, drive_temperature_probe, fan_probe;
extern const struct probe cooling_probe, pc_cooling_probe, intel_throttle_probe, over_current_probe;
extern const struct probe ina_probe, ina_iio_probe, rapl_probe, battery_probe;
extern const struct probe meter_command_probe, ambient_command_probe;
extern const struct probe accelerator_probe;
