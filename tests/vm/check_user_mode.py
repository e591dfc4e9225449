"""The release's static binaries under qemu-user, on this machine's kernel."""
import json
import subprocess

import pytest

from image import WORK, output_of

ARM1176 = ["qemu-arm", "-cpu", "arm1176", WORK / "static-armv6/soaktop"]
AARCH64 = ["qemu-aarch64", WORK / "static/soaktop"]


def printed_by(program, *arguments):
    return subprocess.run([*program, *arguments], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                          timeout=600).stdout


def test_the_armv6_binary_runs_on_the_first_pis_processor():
    assert "Tag_CPU_arch: v6" in output_of("readelf", "-A", ARM1176[-1])
    assert json.loads(printed_by(ARM1176, "status", "--json"))["values"]["memory.total"] > 0
    soak = printed_by(ARM1176, "test", "--demo=heatsink", "--json")
    assert json.loads(soak)["runs"][0]["first_throttle"]["cause"] == "heat"
    bench = printed_by(ARM1176, "bench", "cpu", "--workers", "1", "--duration", "2", "--json")
    assert json.loads(bench)["results"]["gflops_fp64"] > 0


@pytest.mark.parametrize("program", [AARCH64, ARM1176], ids=["aarch64", "armv6"])
def test_an_emulated_core_is_not_timed(program, tmp_path):
    printed_by(program, "test", "--workers", "1", "--idle", "0", "--duration", "3", "--cool", "0", "--interval", "0.25",
               "--record", tmp_path / "run.jsonl")
    recording = (tmp_path / "run.jsonl").read_text()
    assert "an emulator runs this machine" in recording and "cpu.timed_clock" not in recording
