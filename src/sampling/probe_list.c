/* Every probe. They run in this order, and where two offer the same thing the earlier one is believed. */
#include "probes/devices/devices.h"
#include "probes/kernel/kernel.h"
#include "probes/probes.h"
#include "probes/system/system.h"
#include "sampling/sampler.h"

static const struct probe *const probes[] = {
    /* What the first screen and the cut-off need. */
    &board_probe,
    &zone_probe,
    &chip_temperature_probe,
    &cpu_load_probe,
    &memory_probe,
    &pi_throttle_probe,
    &pi_voltage_alarm_probe,
    &cooling_probe,
    &intel_throttle_probe,
    &pc_cooling_probe,
    &over_current_probe,
    &cpufreq_probe,
    &fan_probe,
    &accelerator_probe,

    &supply_probe,
    &pi_config_probe,
    &meter_command_probe,
    &ambient_command_probe,
    &pi_pmic_probe,
    &ina_probe,
    &ina_iio_probe,
    &rapl_probe,
    &battery_probe,

    &swap_probe,
    &process_probe,
    &pressure_probe,
    &file_system_probe,
    &net_traffic_probe,
    &net_link_probe,

    &disk_probe,
    &drive_temperature_probe,
    &nvme_health_probe,
    &emmc_health_probe,
    &pcie_probe,
    &usb_probe,
    &gpio_probe,
    &kernel_log_probe,
    &last_boot_probe,
};

struct source *sampler_open(const struct probe_settings *settings)
{
    return sampler_open_with(settings, probes, COUNT_OF(probes));
}
