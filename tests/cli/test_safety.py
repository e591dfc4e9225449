"""The cut-off and the recording, when the terminal, the disk or the sensor fails."""
import json
import os
import signal
import subprocess
import termios
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from support.board import ZONE
from support.program import SOAKTOP, run, running, soon
from support.terminal import Terminal


def loaded(board, *args):
    terminal = Terminal("--sysroot", board.root, "--workers", 1, *args)
    terminal.expect("56.0")
    terminal.press("y")
    assert soon(lambda: running("yes"), 15)
    return terminal


def report(path):
    return json.loads(run("report", "--json", path).stdout)["runs"][0]


@contextmanager
def stalled(terminal):
    """Ctrl-S, as the kernel sees it: every write to the terminal blocks."""
    line = os.open(os.readlink(f"/proc/{terminal.process.pid}/fd/1"), os.O_WRONLY | os.O_NOCTTY)
    termios.tcflow(line, termios.TCOOFF)
    yield
    if terminal.process.poll() is None:
        termios.tcflow(line, termios.TCOON)
    os.close(line)


@pytest.fixture
def disk_stall(board, tmp_path, monkeypatch):
    """A path; while it exists, the disk is stalled."""
    source = Path(__file__).resolve().parents[1] / "support/stalled_disk.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", tmp_path / "stall.so", source], check=True)
    monkeypatch.setenv("LD_PRELOAD", f"{os.environ['LD_PRELOAD']} {tmp_path / 'stall.so'}")
    monkeypatch.setenv("STALLED_DISK", str(tmp_path / "stalled"))
    return tmp_path / "stalled"


def test_sampling_recording_and_the_cutoff_go_on_behind_a_stalled_terminal(board):
    terminal = loaded(board, "--max-temp", 70, "--record", "run.jsonl")
    with stalled(terminal):
        board.state(60, 2400, 0)
        time.sleep(4)  # longer than the guardian waits for a heartbeat
        assert running("yes")
        board.state(71, 2400, 0)
        assert soon(lambda: not running("yes") and "cut-off: 71.0 C" in Path("run.jsonl").read_text(), 10)
    terminal.expect("cut-off")
    terminal.quit()


def test_a_signal_ends_a_run_whose_terminal_is_stalled(board):
    terminal = loaded(board, "--record", "run.jsonl")
    with stalled(terminal):
        board.state(60, 2400, 0)
        time.sleep(1.5)
        terminal.process.send_signal(signal.SIGTERM)
        assert soon(lambda: terminal.process.poll() is not None and not running("yes"), 15)
    assert report("run.jsonl")["complete"]


def test_progress_lines_outlast_a_stalled_terminal(board):
    terminal = Terminal("test", "--plain", "--sysroot", board.root, "--idle", 0, "--cool", 0, "--record", "run.jsonl",
                        "--", "sh", "-c", "sleep 2; until [ -e done ]; do sleep 0.1; done")
    terminal.expect("sh started")
    with stalled(terminal):
        Path("done").touch()
        assert soon(lambda: report("run.jsonl")["complete"], 15)
        time.sleep(1.5)  # longer than a line waits for room
    assert soon(lambda: terminal.text() and b"PASS" in terminal.raw, 15)
    assert b"sh ended" in terminal.raw


def test_the_cutoff_works_behind_a_stalled_disk(board, disk_stall):
    disk_stall.touch()
    terminal = loaded(board, "--max-temp", 70, "--record", "run.jsonl")
    board.state(71, 2400, 0)
    assert soon(lambda: not running("yes"), 10)
    disk_stall.unlink()
    terminal.quit()
    assert report("run.jsonl")["peak_temp_c"] == 71


def test_the_recording_knows_of_a_load_before_it_starts(board):
    run("test", "--idle", 0, "--cool", 0, "--record", "run.jsonl", "--sysroot", board.root, "--",
        "cp", "run.jsonl", "seen")
    assert "load-pending" in Path("seen").read_text()


def test_a_vanished_sensor_stops_the_load(board):
    terminal = loaded(board)
    (board.root / ZONE / "temp").unlink()
    (board.firmware / "measure_temp").unlink()
    assert soon(lambda: not running("yes"), 15)
    terminal.expect("stale")
    terminal.quit()


def test_no_load_starts_above_the_cutoff(board):
    done = run("test", "--idle", 0, "--max-temp", 50, "--sysroot", board.root, "--", "touch", "ran")
    assert done.returncode == 1 and "cut-off" in done.stdout and not Path("ran").exists()


def test_a_dead_terminal_ends_the_run_though_hangups_are_ignored(board):
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        terminal = loaded(board, "--record", "run.jsonl")
    finally:
        signal.signal(signal.SIGHUP, before)
    os.close(terminal.fd)
    assert soon(lambda: terminal.process.poll() is not None and not running("yes"), 15)
    assert report("run.jsonl")["complete"]


def test_a_full_disk_stops_the_recording_and_keeps_whole_lines():
    done = run("log", "--demo", "--speed", 200, "--count", 300, "--record", "run.jsonl",
               wrapper=["prlimit", "--fsize=40000"])
    assert done.returncode == 2 and "recording stopped" in done.stderr and "recording stopped" in done.stdout
    assert all(json.loads(line) for line in Path("run.jsonl").read_text().splitlines())
    assert report("run.jsonl")["samples"] > 10


def test_r_makes_a_new_file_each_time_and_remembers_the_load(board):
    terminal = loaded(board)
    for count in (1, 2):
        terminal.press("r")
        terminal.expect("REC")
        terminal.press("r")
        assert soon(lambda: "REC" not in terminal.text(), 10)
        assert len(list(Path().glob("soaktop-*.jsonl"))) == count
    terminal.quit()
    for path in Path().glob("soaktop-*.jsonl"):
        assert report(path)["complete"] and "load-start" in path.read_text()


def test_log_ends_quietly_when_its_reader_does():
    done = subprocess.run(f"set -o pipefail; '{SOAKTOP}' log --demo --interval 50ms | head -n 2", shell=True,
                          executable="bash", capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")
