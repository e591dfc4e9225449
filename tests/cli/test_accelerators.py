"""GPUs, NPUs and memory controllers, on models of the machines that have them."""
import struct
import subprocess
from pathlib import Path

import pytest

from support.machines import Machine, read
from support.program import SOAKTOP, report, run, soon, status


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path / "machine")


def devfreq(machine, name, mhz, **files):
    folder = f"sys/devices/platform/{name}/devfreq/{name}"
    machine.put(folder, cur_freq=mhz * 10**6, available_frequencies="2400000000 300000000", **files)
    machine.link(f"{folder}/device", f"sys/devices/platform/{name}")
    machine.link(f"sys/class/devfreq/{name}", folder)


def of_accelerators(root):
    return {name: value for name, value in read(root)[0].items() if name.startswith(("gpu", "npu", "dram", "devfreq"))}


def test_rockchip_also_from_a_capture(machine):
    devfreq(machine, "fb000000.gpu", 800, load="37@800000000Hz")
    devfreq(machine, "fdab0000.npu", 1000, load="100@1000000000Hz")
    devfreq(machine, "dmc", 2112, load="")
    devfreq(machine, "fdf80200.rkvdec", 297)
    machine.put("sys/kernel/debug/rknpu", load="NPU load:  Core0: 30%, Core1:  0%, Core2: 21%,")
    machine.cooler("devfreq-fb000000.gpu", 2)
    machine.cooler("thermal-devfreq-1", 0)
    assert run("capture", "copy", "--sysroot", machine.root).returncode == 0
    assert of_accelerators(machine.root) == of_accelerators("copy") == {
        "gpu.load": 37, "gpu.clock": 800, "gpu.cooling": 2, "npu.load": 17, "npu.clock": 1000, "dram.clock": 2112,
        "devfreq.clock[fdf80200.rkvdec]": 297, "devfreq.cooling[thermal-devfreq-1]": 0}
    assert "accelerator-throttled" in status(machine)[1]
    text = " ".join(run("status", "--sysroot", machine.root).stdout.split())
    assert "load 37 %, clock 800 MHz (declared), at most 2400 MHz, slowed by heat (step 2)" in text
    assert "Other readings" not in text


def test_an_npus_devfreq_load_is_not_believed(machine):
    devfreq(machine, "fdab0000.npu", 1000, load="100@1000000000Hz")
    assert of_accelerators(machine.root) == {"npu.clock": 1000}


def test_a_jetsons_load_is_per_mille(machine):
    devfreq(machine, "17000000.ga10b", 624)
    machine.put("sys/devices/platform/17000000.ga10b", load=456)
    assert of_accelerators(machine.root) == {"gpu.load": 46, "gpu.clock": 624}


def test_a_second_amdgpu_has_a_name_and_is_left_asleep(machine):
    for card, power in (("card0", "active"), ("card1", "suspended"), ("card1-DP-1", "active")):
        machine.put(f"sys/class/drm/{card}/device", gpu_busy_percent=55)
        machine.put(f"sys/class/drm/{card}/device/power", runtime_status=power)
        machine.put(f"sys/class/drm/{card}/device/hwmon/hwmon3", freq1_input=2700 * 10**6)
    assert of_accelerators(machine.root) == {"gpu.load": 55, "gpu.clock": 2700, "gpu.load[card1]": 0}


PPT0, SPL, TDC_GFX, EDC_CPU, TEMP_GPU, TEMP_CORE, TEMP_MEM, HOTSPOT, PROCHOT_CPU = (
    1 << bit for bit in (0, 4, 16, 21, 32, 33, 34, 36, 46))


def gpu_metrics(version, bits, celsius=60):
    """As the driver does, fill with ones what is not set."""
    size = {(1, 3): 120, (2, 1): 120, (2, 2): 128, (2, 3): 152}.get(version, 168)
    table = bytearray(b"\xff" * 168)
    struct.pack_into("=HBB2H", table, 0, size, *version, *[celsius * (1 if version[0] == 1 else 100)] * 2)
    struct.pack_into("=Q", table, 112 if version[0] == 1 else 120, bits)
    return bytes(table[:size])


def amdgpu(machine, table, power="active", limit=110000):
    machine.put("sys/class/drm/card0/device", gpu_busy_percent=99, gpu_metrics=table)
    machine.put("sys/class/drm/card0/device/power", runtime_status=power)
    machine.put("sys/class/drm/card0/device/hwmon/hwmon3", freq1_input=2700 * 10**6, temp2_crit=limit)


def limits(machine):
    values, findings = status(machine)
    assert ("accelerator-throttled" in findings) == (values["gpu.heat_limited"] == 1)
    return values["gpu.heat_limited"], values["gpu.power_limited"]


@pytest.mark.parametrize("version, bits, celsius, heat, power", [
    ((1, 3), 0, 109, 0, 0),
    ((1, 3), PPT0, 80, 0, 1),
    ((1, 3), TDC_GFX, 80, 0, 1),
    ((1, 3), HOTSPOT, 41, 0, 0),
    ((1, 3), HOTSPOT | PPT0, 104, 0, 1),
    ((1, 3), HOTSPOT, 105, 1, 0),
    ((1, 3), HOTSPOT | TEMP_MEM, 90, 1, 0),
    ((1, 3), TEMP_MEM, 58, None, 0),
    ((1, 3), 2**64 - 1, 110, None, None),
    ((2, 2), TEMP_GPU | SPL, 95, 1, 1),
    ((2, 3), TEMP_GPU, 95, 1, 0),
    ((2, 4), TEMP_GPU, 45, None, 0),
    ((2, 4), TEMP_CORE | PROCHOT_CPU | EDC_CPU, 95, 0, 0),
    *[(version, 0, 60, None, None) for version in ((1, 2), (1, 4), (2, 1), (2, 5), (3, 0))],
])
def test_what_holds_an_amdgpu_back(machine, version, bits, celsius, heat, power):
    amdgpu(machine, gpu_metrics(version, bits, celsius))
    assert limits(machine) == (heat, power)


@pytest.mark.parametrize("table", [b"", gpu_metrics((1, 3), 0)[:119], b"\x10" + gpu_metrics((1, 3), 0)[1:]],
                         ids=["empty", "cut short", "says that it is shorter"])
def test_a_damaged_amdgpu_table_is_unknown(machine, table):
    amdgpu(machine, table)
    assert limits(machine) == (None, None)
    assert "heat throttling unknown" in " ".join(run("status", "--sysroot", machine.root).stdout.split())


def test_a_hot_spot_without_a_limit_is_unknown(machine):
    amdgpu(machine, gpu_metrics((1, 3), HOTSPOT, 100), limit=0)
    assert limits(machine) == (None, 0)


@pytest.mark.parametrize("power, expected", [("active", (1, 1)), ("suspended", (None, None))])
def test_an_amdgpus_table_is_read_and_captured_only_while_it_is_awake(machine, power, expected):
    amdgpu(machine, gpu_metrics((1, 3), HOTSPOT | PPT0, 110), power)
    assert run("capture", "copy", "--sysroot", machine.root).returncode == 0
    assert limits(machine) == limits(Machine(Path("copy"))) == expected
    was_read = any(path.stat().st_size for path in Path("copy").rglob("gpu_metrics"))
    assert was_read == (power == "active")


@pytest.mark.parametrize("celsius, words, alarms", [(75, "not slowed by heat", 0), (110, "slowed by heat", 1)])
def test_only_heat_makes_an_event_of_an_amdgpus_limits(machine, celsius, words, alarms):
    amdgpu(machine, gpu_metrics((1, 3), HOTSPOT | PPT0, celsius))
    text = " ".join(run("status", "--sysroot", machine.root).stdout.split())
    assert f"clock 2700 MHz, {words}, power-limited (normal)" in text and "Other readings" not in text
    run("log", "--sysroot", machine.root, "--interval", 0.1, "--count", 5, "--record", "run.jsonl")
    assert Path("run.jsonl").read_text().count('"accelerator-throttled"') == alarms
    assert [one["message"] for one in report("run.jsonl")["findings"] if "GPU" in one["message"]] == [
        "Heat slowed the GPU during this run, its firmware said."] * alarms


def test_a_pis_busiest_queue_and_a_throttling_that_has_ended(board):
    def queues(stamp, render):
        board.put("sys/bus/platform/devices/1002000000.v3d",
                  gpu_stats=f"queue\ttimestamp\tjobs\truntime\nbin\t{stamp}\t9\t{render // 2}\n"
                            f"render\t{stamp}\t9\t{render}")

    def shows(text):
        return soon(lambda: Path("now.prom").exists() and text in Path("now.prom").read_text(), 30)

    queues(5000, 1000)
    board.reply("measure_clock v3d", "frequency(0)=960012800")
    Machine(board.root).cooler("devfreq-1002000000.v3d", 1)
    log = subprocess.Popen([SOAKTOP, "log", "--sysroot", board.root, "--interval", "0.1", "--record", "run.jsonl",
                            "--prometheus", "now.prom"], stdout=subprocess.DEVNULL)
    assert shows("soaktop_gpu_clock_hertz 960000000\n")
    queues(9000, 2000)
    for state in (0, 1, 0):
        board.put("sys/class/thermal/cooling_device0", cur_state=state)
        assert shows(f"soaktop_gpu_cooling {state}\n")
    log.terminate()
    log.wait()
    result = report("run.jsonl")
    assert result["series"]["gpu.load"]["max"] == 25
    assert [one["message"] for one in result["findings"] if one["code"] == "accelerator-throttled"] == [
        "Heat slowed the GPU during this run: its cooling device reached step 1."]
