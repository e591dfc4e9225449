"""GPUs, NPUs and memory controllers, on models of the machines that have them."""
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
