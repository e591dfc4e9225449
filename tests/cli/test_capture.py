"""A capture gives the same status elsewhere, and nothing that identifies the machine."""
import os
import shutil
from pathlib import Path

import pytest

from support.board import SCSI, SSD
from support.machines import Machine, read
from support.program import run

RATES = ("cpu.load", "cpu.iowait", "disk.")


def capture(*args):
    done = run("capture", *args)
    assert done.returncode == 0, done.stderr


def without_rates(reading):
    values, facts = reading
    return ({name: value for name, value in values.items() if not name.startswith(RATES)},
            {key: value for key, value in facts.items() if not key.startswith(("run.", "gpio."))})


def contents(folder):
    """Every name, link target and byte."""
    return b"".join(bytes(path) + (os.readlink(path).encode() if path.is_symlink() else
                                   path.read_bytes() if path.is_file() else b"") for path in Path(folder).rglob("*"))


@pytest.mark.parametrize("firmware", ["answers", "denied"])
def test_gives_the_same_status(board, monkeypatch, firmware):
    machine = Machine(board.root)
    machine.chip("pwmfan", pwm1=125, fan1_input=5400)
    machine.chip("nvme", SSD.removeprefix("sys/devices/") + "/nvme/nvme0", temp1_input=41000, temp1_max=83000)
    board.usb("2-1", 5000, 896)
    board.state(84, 1500, 0xf0008)
    (board.firmware / firmware).touch()
    before = without_rates(read(board.root))
    capture("copy/", "--sysroot", board.root)

    monkeypatch.delenv("LD_PRELOAD")
    shutil.move("copy", "elsewhere")
    assert without_rates(read("elsewhere")) == before
    assert before[0].get("throttle.raw") == (0xf0008 if firmware == "answers" else None)


def test_this_machine_reads_the_same():
    capture("copy")
    live, copied = read("/")[1], read("copy")[1]
    assert copied["board.kernel"] == os.uname().release
    steady = [key for key in live if key.startswith(("board.", "cpu.", "pcie.", "disk.")) and key != "board.uptime_s"]
    assert {key: copied.get(key) for key in steady} == {key: live[key] for key in steady}


def test_leaves_out_serial_numbers_and_all_that_no_probe_reads(board):
    board.put("proc", cpuinfo="Revision\t: d04170\nSerial\t\t: SECRET\nModel\t\t: Raspberry Pi 5", cmdline="SECRET")
    board.usb("2-1", 5000, 100)
    board.put("sys/bus/usb/devices/2-1", serial="SECRET")
    board.put(SCSI, cid="SECRET", wwid="SECRET")
    board.put(SSD, config=(board.root / SSD / "config").read_bytes() + b"SECRET")
    board.put("sys/class/power_supply/hid-SECRET-battery", type="Battery", scope="Device")
    board.put("sys/class/power_supply/pad-12:34:56:78:9a:bc", type="Battery", scope="Device")
    Machine(board.root).chip("pwmfan", pwm1=0, pwm1_reset="SECRET", temp1_reset_history="SECRET")
    capture("copy", "--sysroot", board.root)
    saved = contents("copy")
    assert b"d04170" in saved and b"SECRET" not in saved and b"12:34:56" not in saved


def test_links_stay_inside(board):
    (board.root / "proc/device-tree").unlink()
    (board.root / "proc/device-tree").symlink_to("/sys/firmware/devicetree/base")
    capture("copy", "--sysroot", board.root)
    assert Path("copy/proc/device-tree/model").read_bytes().startswith(b"Raspberry Pi 5")


def test_refuses_loads(board):
    capture("copy", "--sysroot", board.root)
    done = run("test", "--idle", 0, "--duration", 1, "--cool", 0, "--sysroot", "copy")
    assert done.returncode == 2 and "capture" in done.stderr


def test_replaces_only_a_capture_and_only_by_force(board):
    capture("copy", "--sysroot", board.root)
    Path("folder").mkdir()
    Path("folder/kept").write_text("precious")
    for args in (["copy"], ["folder/kept"], ["folder"], ["folder", "--force"], ["missing/copy"],
                 ["copy", "--force", "--sysroot", "copy"]):
        done = run("capture", *args)
        assert done.returncode == 2 and args[0] in done.stderr, args
    assert Path("folder/kept").read_text() == "precious"

    board.state(70, 2400, 0)
    capture("copy", "--force", "--sysroot", board.root)
    assert read("copy")[0]["soc.temp"] == 70
    assert not list(Path().glob(".soaktop*"))
