"""The kernel's log, as a plain file in a sysroot."""
import subprocess
from pathlib import Path

import pytest

from support.board import TREE
from support.loads import finish, start, wait_for
from support.machines import read
from support.program import SOAKTOP, report, run, soon, status

IO_ERROR = "I/O error, dev sda, sector 2048 op 0x0:(READ) flags 0x0 phys_seg 1 prio class 2"


def kernel_says(board, *texts, priority=3, skip=0):
    path = board.root / "dev/kmsg"
    first = skip + (len(path.read_text().splitlines()) if path.exists() else 0)
    with path.open("a") as log:
        log.writelines(f"{priority},{first + n},{100 * 10**6},-;{text}\n" for n, text in enumerate(texts))


def watch_command(board, act):
    """The checks of a test whose load lasts until the message has been counted."""
    test = start(board, "test", "--interval", 0.1, "--record", "run.jsonl", "--", "sh", "-c",
                 "until [ -e done ]; do sleep 0.05; done")
    [pid] = wait_for("sh")
    assert soon(lambda: '"load-start"' in Path("run.jsonl").read_text(), 30)
    act(pid)
    kernel_says(board, "usb 1-1: reset low-speed USB device number 4 using xhci_hcd")
    assert soon(lambda: '"subject":"usb-reset"' in Path("run.jsonl").read_text(), 30)
    Path("done").touch()
    result = finish(test)[1]["runs"][0]
    assert report("run.jsonl")["checks"] == result["checks"]
    return {check["name"]: check["result"] for check in result["checks"] if check["name"] in ("devices", "results")}


@pytest.mark.parametrize("text, priority, devices, results", [
    (IO_ERROR, 3, "fail", "pass"),
    (IO_ERROR, 11, "pass", "pass"),  # written by user space
    ("Out of memory: Killed process {pid} (sh) total-vm:9kB", 3, "pass", "fail"),
])
def test_what_fails_a_test(board, text, priority, devices, results):
    kernel_says(board, IO_ERROR, "watchdog: BUG: soft lockup - CPU#1 stuck for 22s! [old:812]")
    checks = watch_command(board, lambda pid: kernel_says(board, text.format(pid=pid), priority=priority))
    assert checks == {"devices": devices, "results": results}


def test_lost_messages_leave_the_devices_unknown(board):
    kernel_says(board, "Booting Linux")
    assert watch_command(board, lambda _: kernel_says(board, "noise", skip=500))["devices"] == "unknown"


def test_a_storm_is_counted_and_stays_small(board):
    kernel_says(board, "Booting Linux")
    log = subprocess.Popen([SOAKTOP, "log", "--sysroot", board.root, "--interval", "0.2", "--record", "run.jsonl",
                            "--prometheus", "run.prom"], stdout=subprocess.DEVNULL)
    assert soon(Path("run.prom").exists, 30)
    kernel_says(board, *[IO_ERROR] * 200000)
    assert soon(lambda: 'soaktop_kernel_messages_total{kind="disk-error"} 200000\n' in Path("run.prom").read_text(), 90)
    log.terminate()
    log.wait()
    assert Path("run.jsonl").read_text().count('"kernel-fault"') < 10


def test_a_capture_keeps_only_what_matches_and_scrubs_it(board):
    kernel_says(board, "usb 1-1: SerialNumber: SECRET", IO_ERROR, "12:34:56:78:9a:bc: over-current condition",
                "EXT4-fs error (device sda2): ext4_lookup:1855: inode #2: comm SECRET: path /home/SECRET")
    kernel_says(board, "SECRET " + IO_ERROR, priority=11)
    assert run("capture", "copy", "--sysroot", board.root).returncode == 0
    kept = Path("copy/dev/kmsg").read_text()
    assert "SECRET" not in kept and "12:34" not in kept
    assert read("copy")[0]["kernel.messages"] == status(board)[0]["kernel.messages"] == 3


def test_without_permission_it_says_how_to_get_it(board):
    board.put("soaktop", capture="")
    board.put("dev", kmsg="soaktop: permission denied")
    values, facts = read(board.root)
    assert "dmesg_restrict" in facts["probe.problem[kernel-log]"] and "kernel.messages" not in values


PANIC = "Panic#1 Part1\n<6>[ 1.0] SECRET\n<0>[ 91.2] Kernel panic - not syncing: Fatal exception"


@pytest.mark.parametrize("folder, name, text, crash", [
    ("sys/fs/pstore", "dmesg-ramoops-0", PANIC, "Kernel panic - not syncing: Fatal exception"),
    ("var/lib/systemd/pstore/1700000000/001", "dmesg.txt", PANIC, "Kernel panic - not syncing: Fatal exception"),
    ("sys/fs/pstore", "dmesg-efi-1", "Oops#1 Part1\nSECRET", "Oops#1 Part1"),
    ("sys/fs/pstore", "console-ramoops-0", "SECRET\n[ 91.2] reboot: Restarting system", None),
])
def test_a_crash_in_pstore_also_from_a_capture(board, folder, name, text, crash):
    board.put(folder, **{name: text})
    assert run("capture", "copy", "--sysroot", board.root).returncode == 0
    assert read(board.root)[1].get("boot.crash") == read("copy")[1].get("boot.crash") == crash
    assert "SECRET" not in Path("copy", folder, name).read_text()
    assert ("kernel-panic" in status(board)[1]) == bool(crash)


@pytest.mark.parametrize("bits, start_was", [(0x1000, "cold"), (0x1020, "warm"), (0x555, None)])
def test_a_pis_reset_bits_say_only_cold_or_warm(board, bits, start_was):
    board.put(f"{TREE}/chosen/bootloader", rsts=bits.to_bytes(4, "big"))
    assert read(board.root)[1].get("boot.start") == start_was
    assert "watchdog-reset" not in status(board)[1]


@pytest.mark.parametrize("bits, codes", [(0, set()), (32, {"watchdog-reset"}),
                                         (17, {"brownout-reset", "protective-reset"})])
def test_what_the_watchdog_blames(board, bits, codes):
    board.put("sys/class/watchdog/watchdog0", bootstatus=bits)
    assert {code for code in status(board)[1] if code.endswith("-reset")} == codes


def test_a_live_csv_does_not_pass_over_a_fault(board):
    kernel_says(board, "Booting Linux")
    with open("log.csv", "w") as out, subprocess.Popen(
            [SOAKTOP, "log", "--interval", "0.1", "--format", "csv", "--sysroot", board.root], stdout=out) as logger:
        try:
            assert soon(lambda: Path("log.csv").read_text().count("\n") > 2, 30)
            kernel_says(board, IO_ERROR)
            assert soon(lambda: "I/O error" in Path("log.csv").read_text(), 30)
        finally:
            logger.terminate()
    assert report("log.csv")["verdict"] != "pass"
