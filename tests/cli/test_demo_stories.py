"""The three simulated set-ups tell their published stories through the real analysis."""
import json

from pytest import approx

from support.program import report, run


def soak(scenario, *args):
    done = run("test", f"--demo={scenario}", "--speed", "max", "--json", *args)
    result = json.loads(done.stdout)["runs"][0]
    assert (done.returncode, result["verdict"], result["simulated"]) == (1, "fail", True)
    return result


def flags_under_load(path):
    lines = run("export", path, "--format", "csv").stdout.splitlines()
    header, *rows = [line.split(",") for line in lines if not line.startswith("#")]
    load, raw = header.index("cpu.load"), header.index("throttle.raw")
    return [int(row[raw], 0) for row in rows if float(row[load]) > 90]


def test_a_small_heatsink_throttles_after_forty_seconds():
    result = soak("heatsink", "--record", "run.jsonl")
    assert result["idle_temp_c"] == approx(56, abs=0.5)
    assert result["first_throttle"]["cause"] == "heat"
    assert result["first_throttle"]["after_load_s"] == approx(40, abs=3)
    assert result["first_throttle"]["temp_c"] == approx(85, abs=0.6)
    assert (result["idle_power_w"], result["peak_power_w"]) == approx((3.3, 10), rel=0.05)
    assert 7.5 <= result["sustained_power_w"] <= 8
    assert 0 < result["throttled"]["undervoltage"]["duration_s"] < 3
    assert flags_under_load("run.jsonl")[-1] == 0xf0008


def test_a_fan_holds_seventy_degrees_but_the_supply_dips():
    result = soak("fan")
    assert (result["idle_temp_c"], result["settled_temp_c"]) == approx((40, 70), abs=0.6)
    assert (result["idle_power_w"], result["sustained_power_w"]) == approx((3.8, 10), rel=0.05)
    assert result["throttled"]["heat"]["episodes"] == 0
    assert result["first_throttle"]["cause"] == "undervoltage"
    assert result["first_throttle"]["after_load_s"] == approx(120, abs=3)
    assert result["sustained_clock_mhz"] == approx(2400, rel=0.01)


def test_a_weak_supply_is_under_voltage_throughout():
    result = soak("weak-supply", "--record", "run.jsonl")
    assert result["idle_temp_c"] == approx(39, abs=0.6)
    assert (result["idle_power_w"], result["sustained_power_w"]) == approx((5.3, 9), rel=0.05)
    assert result["first_throttle"]["after_load_s"] < 1
    assert result["throttled"]["heat"]["episodes"] == 0
    assert set(flags_under_load("run.jsonl")) == {0x50005}
    assert "usb-limit-forced" in {finding["code"] for finding in result["findings"]}


def test_a_report_agrees_with_the_run_that_it_records():
    live, reported = soak("heatsink", "--record", "run.jsonl"), report("run.jsonl")
    for key in ("reason", "first_throttle", "throttled", "settled", "sustained_clock_mhz", "energy_wh"):
        assert reported[key] == live[key]
