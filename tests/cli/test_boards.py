"""What is read on each family of boards other than the Pi."""
import json

import pytest

from support.machines import CPUS, Machine, of_metric, read
from support.program import run


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "machine")


def test_an_empty_sysroot_shows_nothing_of_the_host(machine):
    values, facts = read(machine.root)
    assert values == {}
    assert not [key for key in facts if key.startswith(("board.", "cpu.", "soc.", "throttle.source"))]
    assert "timed" in facts["throttle.hint"]


def test_rockchip(machine):
    machine.tree("Radxa ROCK 5B", "radxa,rock-5b", "rockchip,rk3588")
    machine.policy("0 1 2 3", 1800, 1800)
    machine.policy("4 5", 2256, 2256)
    machine.policy("6 7", 2352, 2352)
    zone = machine.zone("soc-thermal", 61000, ("critical", 115000), ("passive", 85000), ("passive", -274000),
                        ("passive", 75000))
    machine.zone("bigcore0-thermal", 66000)
    machine.zone("gpu-thermal", 70000, ("passive", 60000))
    machine.chip("soc_thermal", zone.removeprefix("sys/devices/"), temp1_input=61000)
    machine.chip("gpu_thermal", temp1_input=70000)
    for kind, state in ("cpufreq-cpu0", 0), ("devfreq-fb000000.gpu", 2), ("pwm-fan", 3):
        machine.cooler(kind, state)

    values, facts = read(machine.root)
    assert (facts["board.family"], facts["board.soc"]) == ("rockchip", "RK3588")
    assert of_metric(values, "temp") == {"soc-thermal": 61, "bigcore0-thermal": 66, "gpu-thermal": 70}
    assert (values["soc.temp"], facts["soc.throttle_c"], facts["soc.critical_c"]) == (66, "75", "115")
    assert of_metric(values, "cluster.clock") == {"0": 1800, "4": 2256, "6": 2352}
    assert (values["soc.clock"], facts["soc.clock_source"], facts["cluster.cpus[4]"]) == (2352, "cpufreq", "4-5")
    assert values["throttle.heat"] == 0 and "throttle.undervoltage" not in values
    machine.cooler("cpufreq-cpu6", 1)
    assert read(machine.root)[0]["throttle.heat"] == 1


def test_old_allwinner_kernel(machine):
    machine.put("proc", cpuinfo="Processor\t: ARMv7 Processor rev 5 (v7l)\nHardware\t: sun8i\nRevision\t: 0000")
    machine.policy("0 1", 240, 1200, folder=f"{CPUS}/cpu0/cpufreq")
    machine.link(f"{CPUS}/cpu1/cpufreq", f"{CPUS}/cpu0/cpufreq")
    machine.zone("sunxi-therm", 47, ("passive", 75), ("critical", 105))
    values, facts = read(machine.root)
    assert (facts["board.model"], facts["soc.throttle_c"]) == ("sun8i", "75")
    assert (values["soc.temp"], of_metric(values, "cluster.clock_requested")) == (47, {"0": 240})


@pytest.mark.parametrize("compatible, family, soc", [("allwinner,sun50i-h616", "allwinner", "SUN50I-H616"),
                                                     ("amlogic,g12b", "amlogic", "G12B")])
def test_mainline_arm_boards(machine, compatible, family, soc):
    machine.tree("A board", "maker,board", compatible)
    machine.zone("cpu-thermal", 86000, ("passive", 85000))
    machine.cooler("thermal-cpufreq-0", 2)
    values, facts = read(machine.root)
    assert (facts["board.family"], facts["board.soc"], values["throttle.heat"]) == (family, soc, 1)


def test_jetson(machine):
    machine.tree("NVIDIA Jetson Orin Nano", "nvidia,p3768-0000+p3767-0005", "nvidia,tegra234")
    machine.zone("PMIC-Die", 100000)
    machine.zone("CPU-therm", 48000)
    machine.chip("soctherm_oc", oc1_event_cnt=0, oc3_event_cnt=12)
    machine.chip("ina3221", in1_label="VDD_IN", in1_input=5000, curr1_input=1400, in2_label="VDD_SOC", in2_input=5000,
                 curr2_input=300, in3_label="NC", in3_input=0, curr3_input=0, in4_input=7000, curr4_input=1700)
    values, facts = read(machine.root)
    assert (facts["board.family"], facts["board.soc"], values["soc.temp"]) == ("jetson", "TEGRA234", 48)
    assert of_metric(values, "sensor.power") == {"ina3221-VDD_IN": 7, "ina3221-VDD_SOC": 1.5}
    assert (values["power.meter"], values["power.input"], values["throttle.power_count[oc3]"]) == (7, 5, 12)


@pytest.mark.parametrize("kind", ["passive", "active"])
def test_a_hot_surface_alert_is_neither_a_limit_nor_a_fan_step(machine, kind):
    zone = machine.zone("cpu-thermal", 75000, ("passive", 99000), ("critical", 104500), (kind, 70000))
    for number, (cooler, trip) in enumerate([("cpufreq-cpu0", 0), ("hot-surface-alert", 2)]):
        machine.cooler(cooler, number)
        machine.link(f"{zone}/cdev{number}", f"sys/class/thermal/cooling_device{number}")
        machine.put(zone, **{f"cdev{number}_trip_point": trip})
    values, facts = read(machine.root)
    assert (values["throttle.heat"], facts["soc.throttle_c"], facts.get("fan.trips_c")) == (0, "99", None)


@pytest.mark.parametrize("chip", ["thinkpad", "amdgpu"])
def test_a_fan_that_its_firmware_rests_is_not_stalled(machine, chip):
    machine.chip(chip, fan1_input=0, pwm1=255, pwm1_enable=2)
    assert read(machine.root)[0] == {f"fan.speed[{chip}]": 0}
    assert "fan-stalled" not in run("status", "--sysroot", machine.root).stdout


def test_the_page_claims_no_more_than_an_arm_board_can_tell(machine):
    machine.tree("A board", "rockchip,rk3588")
    machine.policy("7", 1008, 2400)
    words = " ".join(run("status", "--sysroot", machine.root).stdout.split())
    assert "Clock 1008 MHz requested" in words and "CPU 7 1008 MHz requested" in words
    assert "Under-voltage unknown: this board has no flag for it" in words


def test_jetpack_4(machine):
    machine.put("sys/bus/iio/devices/iio:device0", name="ina3221x", rail_name_0="POM_5V_IN", in_voltage0_input=5080,
                in_current0_input=500)
    assert read(machine.root)[0]["power.meter"] == 2.54


@pytest.mark.parametrize("driver, files, nominal_mhz, base", [
    ("intel_pstate", {"base_frequency": 800000}, 2100, "800"),
    ("intel_pstate", {}, 2100, None),
    ("amd-pstate-epp", {}, 2100, "2100"),
    ("amd-pstate", {}, 0, None),
    ("amd-pstate", {}, 9000, None),
    ("acpi-cpufreq", {"scaling_available_frequencies": "3000000 2200000 "}, 2100, "2100"),
    ("acpi-cpufreq", {"scaling_available_frequencies": "3000000 2200000 "}, 0, "3000"),
    ("acpi-cpufreq", {"scaling_available_frequencies": "2401000 2400000 1600000 "}, 0, "2400"),
    ("acpi-cpufreq", {"scaling_available_frequencies": "junk"}, 0, None),
    ("cppc_cpufreq", {}, 2100, None),
])
def test_a_pc_has_a_base_clock(machine, driver, files, nominal_mhz, base):
    machine.policy("0", 2900, 3400, scaling_driver=driver, **files)
    machine.put(f"{CPUS}/cpu0/acpi_cppc", nominal_freq=nominal_mhz)
    assert read(machine.root)[1].get("cluster.base_mhz[0]") == base


def test_counters_give_the_real_clock_beside_the_request(machine):
    machine.policy("0 1", 1800, 1800, cpuinfo_avg_freq="")
    machine.policy("2 3", 2600, 2600, cpuinfo_avg_freq=1300000)
    values, facts = read(machine.root)
    assert (values["soc.clock"], values["soc.clock_requested"], facts["soc.clock_source"]) == (1300, 2600, "counters")
    assert of_metric(values, "cluster.clock") == {"2": 1300}, "the request never stands in for silent counters"


def test_intel(machine):
    machine.put("proc", cpuinfo="vendor_id\t: GenuineIntel\nmodel\t\t: 190\nmodel name\t: Intel(R) N100")
    machine.put("sys/class/dmi/id", sys_vendor="Default string", product_name="Default string", board_vendor="Maker",
                board_name="N100DC")
    for cpu, mhz in enumerate((800, 2900)):
        machine.policy(str(cpu), mhz, 3400, scaling_driver="intel_pstate")
        machine.put(f"{CPUS}/cpu{cpu}/thermal_throttle", core_throttle_count=0, package_throttle_count=7)
    machine.zone("acpitz", 27800, ("critical", 119000))
    machine.chip("coretemp", temp1_label="Package id 0", temp1_input=55000, temp1_crit=105000, temp2_label="Core 0",
                 temp2_input=54000)
    values, facts = read(machine.root)
    assert (facts["board.family"], facts["board.model"], facts["board.soc"]) == ("intel", "Maker N100DC",
                                                                                 "Intel(R) N100")
    assert (values["soc.temp"], facts["soc.throttle_c"], facts["soc.critical_c"]) == (55, "105", "105")
    assert of_metric(values, "cluster.clock") == {"0": 2900}
    assert (values["throttle.heat"], values["throttle.heat_count[package]"]) == (0, 7)


def test_amd(machine):
    machine.put("proc", cpuinfo="vendor_id\t: AuthenticAMD\nmodel name\t: AMD Ryzen 7 1800X")
    machine.chip("k10temp", temp1_label="Tctl", temp1_input=70000, temp2_label="Tdie", temp2_input=50000)
    machine.chip("nct6798", fan1_input=0, pwm1=255, fan2_input=900, pwm2=128, temp1_input=-128000, temp2_input=95000)
    machine.cooler("Processor", 0)
    values, facts = read(machine.root)
    assert (facts["board.family"], values["soc.temp"]) == ("amd", 50)
    assert of_metric(values, "fan.speed") == {"nct6798-fan2": 900}
    assert "throttle.heat" not in values and "temp[nct6798-temp1]" not in values


def test_unknown_names_and_absurd_values(machine):
    for kind, temp in ("a", -256000), ("b", 400000), ("c", -20000), ("d", -31000), ("battery", 30000):
        machine.zone(kind, temp)
    values, facts = read(machine.root)
    assert (values["soc.temp"], facts["soc.sensor"]) == (-20, "c")
    assert of_metric(values, "temp") == {"c": -20, "d": -31, "battery": 30}


def test_drives_are_named_after_their_controllers(machine):
    machine.chip("nvme", "pci/0001:01:00.0/nvme/nvme1", temp1_input=41850, temp1_label="Composite", temp1_max=83850,
                 temp2_input=50850, temp2_label="Sensor 1", temp2_max=65261850)
    machine.put("sys/devices/pci/0002:01:00.0/nvme/nvme0")
    machine.chip("nvme", "pci/0002:01:00.0", temp1_input=30000)
    values, facts = read(machine.root)
    assert of_metric(values, "temp") == {"nvme1": 41.85, "nvme1-Sensor-1": 50.85, "nvme0": 30}
    assert of_metric(facts, "temp.limit_c") == {"nvme1": "83.85"}
    assert "soc.temp" not in values


def test_a_gpio_fan_has_a_drive_but_no_speed(machine):
    machine.chip("gpio_fan", fan1_input=5000, pwm1=255)
    assert read(machine.root)[0] == {"fan.drive[gpio_fan]": 100}


@pytest.mark.parametrize("name, present", [("axp20x-battery", 0), ("test_battery", 1)])
def test_a_battery_that_is_not_there_is_no_sensor(machine, name, present):
    folder = f"sys/devices/supplies/{name}"
    machine.put(folder, type="Battery", capacity=100, voltage_now=3300000, present=present)
    machine.link(f"sys/class/power_supply/{name}", folder)
    machine.chip(name.replace("-", "_"), f"supplies/{name}", temp1_input=26000)
    assert read(machine.root)[0] == {}
    machine.zone(name, 26000)
    assert read(machine.root)[0] == {}


def test_the_tcc_offset_lowers_the_throttle_temperature_and_is_no_throttling(machine):
    machine.chip("coretemp", temp1_input=70000, temp1_label="Package id 0", temp1_crit=105000)
    machine.cooler("TCC Offset", 20)
    values, facts = read(machine.root)
    assert (facts["soc.throttle_c"], facts["soc.critical_c"]) == ("85", "105") and "throttle.heat" not in values


@pytest.mark.parametrize("soc, skin, advice", [(40, 25, "failed to release"), (80, 25, "a fan"), (40, 46, "a fan")])
def test_only_a_hot_board_is_told_to_get_a_fan(machine, soc, skin, advice):
    machine.zone("soc-thermal", soc * 1000, ("passive", 85000))
    machine.zone("skin-thermal", skin * 1000, ("passive", 45000))
    machine.cooler("cpufreq-cpu0", 3)
    worst = json.loads(run("status", "--json", "--sysroot", machine.root).stdout)["findings"][0]
    assert worst["code"] == "heat-now" and advice in worst["advice"]


@pytest.fixture
def meters(machine):
    machine.chip("ina219", "i2c-1/1-0040", in0_input=12, in1_input=5100, power1_input=6250000)
    machine.chip("ina219", "i2c-1/1-0041", in1_input=3300, curr1_input=-100)
    machine.put("sys/class/power_supply/BAT0", type="Battery", status="Discharging", capacity=80, voltage_now=3700000,
                current_now=-2000000)
    machine.put("sys/class/power_supply/mouse", type="Battery", scope="Device", capacity=5)
    return machine


@pytest.mark.parametrize("name, watts", [("ina219", 6.25), ("ina219-2", 0.33), ("1-0041", 0.33), ("bat0", 7.4)])
def test_a_meter_is_found_by_name_or_address(meters, name, watts):
    assert read(meters.root, "--meter", name)[0]["power.meter"] == watts


def test_no_sensor_is_the_meter_unless_named(meters):
    meters.put("sys/class/power_supply/BAT0", status="Charging")
    values, _ = read(meters.root)
    assert "power.meter" not in values and "sensor.power[BAT0]" not in values
    assert of_metric(values, "battery.charge") == {"BAT0": 80}
    done = run("status", "--sysroot", meters.root, "--meter", "ina226")
    assert done.returncode == 2 and "ina226" in done.stderr and "ina219, ina219-2, BAT0" in done.stderr


@pytest.mark.parametrize("flags, nominal", [("fpu hypervisor avx", "2596"), ("fpu avx", None)])
def test_only_a_guest_takes_its_nominal_clock_from_cpuinfo(machine, flags, nominal):
    machine.put("proc", cpuinfo=f"model name\t: AMD EPYC\ncpu MHz\t\t: 2596.096\nflags\t\t: {flags}")
    values, facts = read(machine.root)
    assert facts.get("soc.nominal_mhz") == nominal and "soc.clock" not in values
