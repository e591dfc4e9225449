"""soaktop log --prometheus. tests/fleet has the checks that need Prometheus itself."""
import os
import subprocess
from pathlib import Path

from support.program import SOAKTOP, run, soon

FILE = Path("soaktop.prom")


def write(board, *args):
    return run("log", "--count", 1, "--prometheus", FILE, "--sysroot", board.root, *args)


def test_writes_only_the_file_and_replaces_its_own(board):
    assert (write(board).returncode, write(board).stdout) == (0, "")
    board.state(61.5, 2400, 0)
    assert write(board).returncode == 0
    assert "\nsoaktop_soc_temp_celsius 61.5\n" in FILE.read_text()
    assert sorted(os.listdir()) == ["firmware", "root", "soaktop.prom"]


def test_another_file_needs_force_and_a_recording_is_never_replaced(board):
    FILE.write_text("backup_age_seconds 12\n")
    assert (write(board).returncode, FILE.read_text()) == (2, "backup_age_seconds 12\n")
    assert write(board, "--force").returncode == 0

    FILE.write_text(run("log", "--demo", "--count", 1, "--format", "jsonl").stdout)
    kept = FILE.read_text()
    assert (write(board, "--force").returncode, FILE.read_text()) == (2, kept)


def test_a_missing_folder_is_named(board):
    done = run("log", "--count", 1, "--prometheus", "nowhere/a.prom", "--sysroot", board.root)
    assert done.returncode == 2 and "nowhere/a.prom" in done.stderr


def test_a_reader_never_sees_half_a_file_and_a_dip_is_kept(board):
    def holds(line):
        text = FILE.read_text()
        assert text.startswith("# Written by soaktop") and text.endswith("\n")
        return f"\n{line}\n" in text

    with subprocess.Popen([SOAKTOP, "log", "--interval", "0.1", "--prometheus", FILE, "--sysroot", board.root]) as log:
        assert soon(FILE.exists, 20)
        assert soon(lambda: holds('soaktop_throttle_events_total{cause="undervoltage"} 0'), 20)
        with FILE.open() as early:
            board.state(56, 2400, 0x50000)
            assert soon(lambda: holds('soaktop_throttle_events_total{cause="undervoltage"} 1'), 20)
            assert 'soaktop_throttle_events_total{cause="undervoltage"} 0' in early.read()
        assert holds("soaktop_throttle_undervoltage 0")
        log.terminate()


def test_a_demo_says_so():
    run("log", "--demo", "--count", 1, "--prometheus", FILE)
    assert "SIMULATED" in FILE.read_text() and "\nsoaktop_simulated 1\n" in FILE.read_text()


def test_the_last_boot_is_told_in_labels():
    assert run("log", "--demo", "--count", 1, "--prometheus", "boot.prom").returncode == 0
    assert 'soaktop_last_boot_info{start="cold",pmic="none"} 1\n' in Path("boot.prom").read_text()
