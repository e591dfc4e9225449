"""Which sensors guard a load, and what is said when not all of them can be read."""
import json
from pathlib import Path

import pytest

from support.machines import Machine, of_metric, read
from support.program import run, running
from support.terminal import Terminal


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "machine")


def soak(machine, *args):
    return run("test", "--sysroot", machine.root, "--idle", 0, "--cool", 0, *args)


def dead_zone(machine, kind="cpu-thermal"):
    machine.put(machine.zone(kind, 0, ("critical", 90000)), temp="")


def test_a_dead_sensor_lets_no_test_run_unless_the_user_insists(machine):
    dead_zone(machine, "sunxi-therm")
    done = soak(machine, "--", "touch", "ran")
    assert done.returncode == 1 and "--allow-dead-sensor" in done.stdout and not Path("ran").exists()
    done = soak(machine, "--allow-dead-sensor", "--", "touch", "ran")
    assert "no cut-off" in done.stdout + done.stderr and Path("ran").exists()


def test_a_dead_sensor_lets_no_key_start_a_load(machine):
    dead_zone(machine)
    terminal = Terminal("--sysroot", machine.root, "--workers", 1)
    terminal.expect("sensor is silent")
    terminal.press("y")
    terminal.expect("never answered")
    assert not running("yes")
    terminal.quit()


@pytest.mark.parametrize("name", ["sfctemp", "120e0000.tmon", "armada_thermal", "rk_tsadc"])
def test_a_soc_is_guarded_through_hwmon(machine, name):
    machine.chip("lm75", temp1_input=100000)
    machine.chip(name, temp1_input=99000)
    assert read(machine.root)[1]["soc.sensor"] == name
    dead_zone(machine)
    done = soak(machine, "--", "touch", "ran")
    assert "99.0 C has reached the limit" in done.stdout and not Path("ran").exists()


def test_a_zone_beside_the_soc_is_watched_between_samples(machine):
    machine.zone("soc-thermal", 50000, ("critical", 115000))
    npu = machine.root / machine.zone("npu-thermal", 50000, *[("active", 40000)] * 40, ("critical", 115000))
    done = soak(machine, "--interval", "1h", "--", "sh", "-c", f"sleep 2; echo 113000 1<>{npu}/temp; sleep 600")
    assert done.returncode == 1 and "npu-thermal is at 113.0 C" in done.stdout and "dmesg" not in done.stdout


def test_a_zone_that_came_near_its_trip_is_a_finding_after_it_has_cooled(machine):
    machine.zone("soc-thermal", 50000, ("critical", 115000))
    npu = machine.root / machine.zone("npu-thermal", 108000, ("critical", 115000))
    done = soak(machine, "--idle", 1, "--", "sh", "-c", f"echo 050000 1<>{npu}/temp")
    assert "npu-thermal reached 108.0 C, and shuts the board down at 115 C" in done.stdout


@pytest.mark.parametrize("name, celsius, critical", [("Board-Thermal", 41, "100"), ("lm75-temp2", 43, "115")])
def test_the_sensor_can_be_named(machine, name, celsius, critical):
    machine.zone("soc-thermal", 60000, ("critical", 115000))
    machine.zone("board-thermal", 41000, ("critical", 100000))
    machine.chip("lm75", temp1_input=42000, temp2_input=43000)
    values, facts = read(machine.root, "--soc-sensor", name)
    assert (values["soc.temp"], facts["soc.sensor"], facts["soc.critical_c"]) == (celsius, name.lower(), critical)


def test_a_wrong_name_is_answered_with_the_right_ones(machine):
    machine.zone("soc-thermal", 60000)
    done = soak(machine, "--soc-sensor", "cpu", "--", "touch", "ran")
    assert done.returncode == 2 and "has soc-thermal" in done.stderr and not Path("ran").exists()


def test_a_ryzen_at_95_c_raises_no_alarm(machine):
    machine.chip("k10temp", temp1_input=95200, temp1_label="Tctl")
    found = json.loads(soak(machine, "--json", "--", "touch", "ran").stdout)["runs"][0]
    assert Path("ran").exists() and not {"cutoff", "at-throttle-temp"} & {each["code"] for each in found["findings"]}


@pytest.mark.parametrize("kind, at_rest", [("Processor", 0), ("intel_powerclamp", -1)])
def test_a_pcs_cooling_devices_show_heat_but_never_rule_it_out(machine, kind, at_rest):
    machine.cooler(kind, at_rest)
    assert "throttle.heat" not in read(machine.root)[0]
    machine.cooler("cpufreq-cpu0", 0)
    assert read(machine.root)[0]["throttle.heat"] == 0
    machine.cooler(kind, 2)
    assert read(machine.root)[0]["throttle.heat"] == 1


def test_few_descriptors_cost_no_sensor(machine):
    machine.chip("lm", **{f"temp{number}_input": 40000 for number in range(1, 101)})
    done = run("status", "--json", "--sysroot", machine.root, wrapper=["prlimit", "--nofile=48"])
    assert list(of_metric(json.loads(done.stdout)["values"], "temp").values()) == [40] * 100
    done = run("status", "--sysroot", machine.root, wrapper=["prlimit", "--nofile=16"])
    assert done.returncode == 2 and "ulimit -n" in done.stderr


def test_caps_on_devices_and_channels_are_said(machine):
    machine.chip("lm", **{f"temp{number}_input": 40000 for number in range(1, 258)})
    for number in range(513):
        machine.put(f"sys/class/thermal/cooling_device{number}", type="LCD")
    problems = of_metric(read(machine.root)[1], "probe.problem")
    assert "first 256 temp channels" in problems["lm"]
    assert "first 512" in problems["/sys/class/thermal/cooling_device*"]
