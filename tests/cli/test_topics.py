"""Whatever is measured can be seen."""
import json
import re
import subprocess
from pathlib import Path

import pytest

from support.board import PORT, SSD
from support.machines import CPUS, Machine
from support.program import SOAKTOP, run


def printed(*args):
    done = run(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_nothing_is_hidden(*source):
    """A reading counts as shown only if the page changes with it: a 0 somewhere on the page proves nothing."""
    values = json.loads(printed("status", "--json", *source))["values"]
    Path("one.jsonl").write_text(printed("log", "--format", "jsonl", "--count", 1, *source))
    lines = subprocess.run([Path(SOAKTOP).parent / "tests/hidden_readings", "one.jsonl"], capture_output=True,
                           text=True, check=True).stdout.splitlines()
    known = {name for name, value in values.items() if value is not None}
    assert known and known - {line.removeprefix("shown ") for line in lines} == set()


@pytest.mark.parametrize("demo", ["heatsink", "fan", "weak-supply"])
def test_status_hides_no_reading_of_a_demo(demo):
    assert_nothing_is_hidden(f"--demo={demo}")
    assert "Other readings" not in printed("status", f"--demo={demo}")


def test_status_hides_no_reading_of_a_troubled_pi(board):
    board.state(86, 1500, 0xf000f)
    board.usb("2-1", 5000, 896)
    board.put(PORT, aer_dev_correctable="Timeout 12\nTOTAL_ERR_COR 12")
    board.put(SSD, aer_dev_correctable="Timeout 3\nTOTAL_ERR_COR 3")
    assert_nothing_is_hidden("--sysroot", board.root)
    assert "errors: 3 at the device, 12 at the port" in printed("status", "--sysroot", board.root)


def rockchip(machine):
    machine.tree("Radxa ROCK 5B", "radxa,rock-5b", "rockchip,rk3588")
    machine.policy("0 1 2 3", 1800, 1800, **{"stats/time_in_state": "408000 700\n1800000 50"})
    machine.policy("4 5", 1008, 2256)
    machine.zone("soc-thermal", 61000, ("passive", 85000))
    machine.zone("bigcore0-thermal", 66000)
    machine.cooler("cpufreq-cpu0", 1)
    machine.chip("pwmfan", pwm1=120)


def laptop(machine):
    machine.put("proc", cpuinfo="vendor_id\t: GenuineIntel\nmodel name\t: Intel(R) N100",
                meminfo="MemTotal: 8245248 kB\nMemAvailable: 7800000 kB\nSwapTotal: 0 kB\nSwapFree: 0 kB")
    machine.policy("0", 2900, 3400, scaling_driver="intel_pstate")
    machine.put(f"{CPUS}/cpu0/thermal_throttle", core_throttle_count=0, package_throttle_count=7)
    machine.chip("coretemp", temp1_label="Package id 0", temp1_input=55000, temp2_label="Core 0", temp2_input=54000)
    machine.chip("nct6775", fan1_input=900, pwm1=80)
    machine.chip("ina219", "i2c-1/1-0040", in1_input=5100, power1_input=6250000)
    machine.put("sys/class/power_supply/BAT0", type="Battery", status="Discharging", capacity=80, voltage_now=3700000,
                current_now=-2000000)


@pytest.mark.parametrize("build", [rockchip, laptop])
def test_status_hides_no_reading_of_another_machine(build, tmp_path):
    machine = Machine(tmp_path / "machine")
    machine.put(f"{CPUS}/cpufreq/policy0/stats")
    build(machine)
    assert_nothing_is_hidden("--sysroot", machine.root)


def test_markdown_has_every_number_of_the_text():
    text, markdown = (printed("status", "--demo=weak-supply", *form) for form in ([], ["--markdown"]))
    assert set(re.findall(r"\d+(?:\.\d+)?", text)) <= set(re.findall(r"\d+(?:\.\d+)?", markdown))


def test_markdown_keeps_a_device_name_in_its_cell(board):
    board.state(84, 1500, 0x10008)
    board.usb("2-1", 5000, 100, product="a|b <i> [c](d)")
    markdown = printed("status", "--markdown", "--sysroot", board.root)
    assert r"a\|b &lt;i\> \[c\](d)" in markdown
    assert "| Under-voltage | now: no; since boot: YES |" in markdown
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in markdown.splitlines() if line.startswith("|")} == {3}


def test_status_is_markdown_or_json():
    done = run("status", "--demo", "--markdown", "--json")
    assert (done.returncode, done.stdout) == (2, "") and "--markdown" in done.stderr


def test_a_series_that_no_topic_knows_reaches_reports_and_the_dashboard():
    recorded = printed("log", "--demo", "--format", "jsonl", "--count", 2, "--speed", "max")
    Path("new.jsonl").write_text(recorded.replace('"power.rtc_cell"', '"power.gizmo"'))
    assert "Other readings, at the end\n\n- **power.gizmo**: 3.011 V\n" in printed("report", "new.jsonl", "--markdown")
    assert "<dt>power.gizmo</dt><dd>3.011 V</dd>" in printed("report", "new.jsonl", "--html", "-")
    frames = subprocess.run([Path(SOAKTOP).parent / "tests/frames", "new.jsonl", "9"], capture_output=True,
                            encoding="utf-8", check=True).stdout
    assert re.search(r"Other readings.*\n.*power\.gizmo +3\.011 V", frames)
