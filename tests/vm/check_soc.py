"""Heat, throttling, the cut-off and CPUs, through the kernel's own thermal and cpufreq drivers."""
from pytest import approx

from emulator import FULL_MHZ, wait_until
from soaktop import Soaktop, failed_checks, one_user, verdict_of

POLICY = "/sys/devices/system/cpu/cpufreq/policy0"


def kernel_cap_mhz(guest):
    return int(guest.sh(f"cat {POLICY}/scaling_max_freq")) / 1000


def test_a_cool_board(soaktop):
    facts, values, codes = soaktop.status("throttle.heat")
    assert values["soc.temp"] == approx(45, abs=0.5)
    assert values["throttle.heat"] == 0
    assert values.get("throttle.undervoltage") is None
    assert float(facts["soc.throttle_c"]) == 80
    assert not {code for code in codes if code.startswith(("heat", "fan"))}


def test_a_cool_board_passes(virt, soaktop):
    result = soaktop.soak(duration="3").wait()
    assert (result.status, verdict_of(result)["verdict"]) == (0, "pass"), verdict_of(result)["checks"]
    assert virt.loads_running() == 0


@one_user
def test_the_timed_clock_is_the_real_one(soaktop):
    job = soaktop.soak()
    job.expect_value("cpu.timed_clock[0]", approx(FULL_MHZ, rel=0.02))


@one_user
def test_a_cap_that_arrives_under_load_fails(virt, soaktop):
    job = soaktop.soak()
    job.expect_value("cluster.clock_cap[0]", FULL_MHZ)
    job.let_run(2)
    virt.sh(f"echo 50000 >{POLICY}/scaling_max_freq")
    try:
        job.expect_value("cluster.clock_cap[0]", 50)
        job.let_run(2)
        result = job.stop()
    finally:
        virt.sh(f"echo {FULL_MHZ}000 >{POLICY}/scaling_max_freq")
        wait_until(lambda: kernel_cap_mhz(virt) == FULL_MHZ, "the cap to lift")
    assert (result.status, list(failed_checks(result))) == (1, ["speed"]), verdict_of(result)["checks"]
    assert f"50 of {FULL_MHZ} MHz" in failed_checks(result)["speed"]


def test_crossing_the_trip_makes_the_kernel_throttle(virt, soaktop):
    job = soaktop.soak()
    virt.set_temperature(85)
    job.expect_event("throttle-begin", "heat")
    job.expect(lambda: job.values["cluster.clock_cap[0]"] == kernel_cap_mhz(virt) < FULL_MHZ, "the kernel's cap")
    job.expect(lambda: [job.values[series] for series in job.values if series.startswith("fan.")] == [100],
               "the fan")
    virt.cool_down()
    job.expect_event("throttle-end", "heat")

    result = job.stop()
    verdict = verdict_of(result)
    assert (result.status, verdict["verdict"], verdict["first_throttle"]["cause"]) == (1, "fail", "heat")
    assert verdict["peak_temp_c"] == approx(85, abs=0.5)


def test_status_says_that_heat_throttles(virt, soaktop):
    virt.set_temperature(85)
    wait_until(lambda: kernel_cap_mhz(virt) < FULL_MHZ, "the kernel's cap")
    assert "heat-now" in soaktop.status("throttle.heat")[2]


def test_the_cutoff_ends_the_load(virt, soaktop):
    job = soaktop.soak("--max-temp 70")
    wait_until(lambda: virt.loads_running() == 1, "the load")
    virt.set_temperature(72)
    result = job.wait()
    assert job.subjects("cutoff") == ["heat"]
    assert (result.status, verdict_of(result)["verdict"]) == (1, "fail")
    assert virt.loads_running() == 0


def test_a_failing_sensor_ends_the_load(virt, soaktop):
    job = soaktop.soak()
    virt.break_sensor()
    assert job.wait().status == 1
    assert job.subjects("cutoff") == ["sensor"]
    assert virt.loads_running() == 0


def test_a_failing_sensor_leaves_a_gap(virt, soaktop):
    job = soaktop.log()
    job.expect_value("soc.temp", approx(45, abs=0.5))
    virt.break_sensor()
    job.expect_value("soc.temp", None)
    virt.set_temperature(50)
    job.expect_value("soc.temp", approx(50, abs=0.5))
    assert all(sample.get("soc.temp") is None or 44 < sample["soc.temp"] < 51 for sample in job.samples)


def test_no_load_outlives_a_kill(virt, soaktop):
    job = soaktop.soak()
    wait_until(lambda: virt.loads_running() == 1, "the load")
    job.stop("KILL")
    wait_until(lambda: virt.loads_running() == 0, "the load to end")


def test_a_cpu_goes_offline(virt, soaktop):
    job = soaktop.log()
    job.value_of("cpu.load[1]")
    virt.sh("echo 0 >/sys/devices/system/cpu/cpu1/online")
    job.expect_event("cpus-change", "0")
    job.expect(lambda: job.values["cpu.load[1]"] is None and job.values["cpu.load[0]"] is not None, "one CPU's load")
    virt.sh("echo 1 >/sys/devices/system/cpu/cpu1/online")
    job.expect_event("cpus-change", "0-1")
    job.value_of("cpu.load[1]")
    assert all(0 <= (sample.get("cpu.load") or 0) <= 100 for sample in job.samples)


def test_the_32_bit_build_sees_the_same(virt, build):
    wide, narrow = (Soaktop(virt, one, "root").status() for one in (build, "armhf"))
    devices = ("pcie.", "usb.", "disk.", "gpio.")
    assert {key: value for key, value in narrow[0].items() if key.startswith(devices)} == \
        {key: value for key, value in wide[0].items() if key.startswith(devices)}
    assert narrow[1]["soc.temp"] == wide[1]["soc.temp"]
