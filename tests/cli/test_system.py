"""Processes, pressure, file systems and the network, through the real program."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.program import SOAKTOP, report, run, soon
from support.terminal import Terminal


def printed(*args):
    done = run(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def full_status(*args):
    return json.loads(printed("status", "--json", *args))


@pytest.fixture
def spinner():
    """A busy process with an awkward name, and a secret in its command line."""
    path = os.path.abspath(shutil.copy("/bin/sh", "odd) (name"))
    process = subprocess.Popen([path, "-c", "while :; do :; done", "SECRET"])
    yield process
    process.kill()
    process.wait()


def test_status_lists_a_busy_process(spinner):
    def is_listed():
        return any((one["pid"], one["name"]) == (spinner.pid, "odd) (name") and one["cpu_percent"]
                   for one in full_status()["processes"])
    assert soon(is_listed, 60)


def test_the_list_is_filtered_on_a_serial_line(spinner):
    screen = Terminal()
    screen.expect("quit")
    screen.press("p/ODD)\r")
    screen.expect("PID", str(spinner.pid), "odd) (name", 'match "ODD)"')
    screen.quit()


def test_a_capture_keeps_the_busiest_and_no_command_line(spinner):
    def is_captured():
        printed("capture", "copy", "--force")
        return spinner.pid in [one["pid"] for one in full_status("--sysroot", "copy")["processes"]]
    assert soon(is_captured, 60)
    assert not list(Path("copy/proc").glob("[0-9]*/stat"))
    assert not [path for path in Path("copy").rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]


def test_a_sysroot_shows_none_of_the_hosts_processes(board):
    assert full_status("--sysroot", board.root)["processes"] == []


def test_the_space_is_what_df_says_and_a_capture_keeps_it():
    printed("capture", "copy")
    space = os.statvfs("/")
    for values in full_status()["values"], full_status("--sysroot", "copy")["values"]:
        if "fs.used[/]" not in values:
            pytest.skip("the root file system is not a local, writable one")
        used = space.f_blocks - space.f_bfree
        assert values["fs.used[/]"] == pytest.approx(100 * used / (used + space.f_bavail), abs=5)


def test_a_capture_keeps_the_network_and_the_mounts_but_no_private_name(board):
    ports = {"eth0": "1f00100000.ethernet", "wlx00e04c680001": "usb/1-1:1.0"}
    for name, device in ports.items():
        folder = f"sys/devices/platform/{device}/net/{name}"
        board.put(folder, carrier=1, carrier_down_count=2, **{"speed" if name == "eth0" else "phy80211": 100})
        board.link(f"{folder}/device", f"sys/devices/platform/{device}")
        board.link(f"sys/class/net/{name}", folder)
    board.put("proc/net", dev="\n".join(f"{name}: 5 0 3 0 0 0 0 0 5 0 1 0 0 0 0 0" for name in [*ports, "wg-alice"]),
              wireless="wlx00e04c680001: 0000 30. -80. -256")
    board.put("proc/self", mountinfo="2 1 8:1 / /media/alice/x rw - ext4 /dev/sda1 ro\n"
                                     "3 1 0:9 / /n rw - nfs alice:/ rw")
    printed("capture", "copy", "--sysroot", board.root)
    for root, wireless in (board.root, "wlx00e04c680001"), ("copy", "wlx2"):
        found = full_status("--sysroot", root)
        assert {one["code"] for one in found["findings"]} >= {"net-slow-link", "wifi-weak", "fs-read-only"}
        assert (found["values"]["net.errors[eth0]"], found["values"][f"net.carrier_drops[{wireless}]"]) == (4, 2)
    assert found["values"]["net.rx[eth0]"] is None
    for path in Path("copy").rglob("*"):
        content = bytes(path) + (path.read_bytes() if path.is_file() else b"")
        assert b"alice" not in content and b"e04c68" not in content


def test_only_a_wired_port_that_slows_under_load_fails_also_after_an_export(board):
    def recorded(text):
        return soon(lambda: Path("run.jsonl").exists() and text in Path("run.jsonl").read_text(), 60)

    ports = ["wlan0", "veth0", "eth0"]
    for name in ports:
        board.put(f"sys/class/net/{name}", carrier=1, speed=1000)
    board.put("sys/class/net/wlan0", phy80211="")
    for name in "eth0", "wlan0":
        board.put(f"sys/devices/platform/{name}.ethernet")
        board.link(f"sys/class/net/{name}/device", f"sys/devices/platform/{name}.ethernet")
    board.put("proc/net", dev="\n".join(f"{name}: 5 0 0 0 0 0 0 0 5 0 0 0 0 0 0 0" for name in ports))
    with subprocess.Popen([SOAKTOP, "test", "--sysroot", board.root, "--idle", "0", "--cool", "0", "--interval", "0.2",
                           "--record", "run.jsonl", "--", "sleep", "600"], stdout=subprocess.DEVNULL) as test:
        try:
            assert recorded('"load-start"') and recorded("net.speed")
            for name in ports:
                board.put(f"sys/class/net/{name}", speed=100)
            assert recorded('"net-slowed"')
        finally:
            test.terminate()
    Path("run.csv").write_text(printed("export", "run.jsonl"))
    for result in report("run.jsonl"), report("run.csv"):
        devices = next(check for check in result["checks"] if check["name"] == "devices")
        assert (result["verdict"], devices["result"]) == ("fail", "fail")
        assert devices["evidence"] == "the link of eth0 fell from 1000 to 100 Mb/s under load"
        assert [one["message"] for one in result["findings"] if one["code"].startswith("net-")] == [
            "The network lost speed: the link of eth0 fell from 1000 to 100 Mb/s under load."]
