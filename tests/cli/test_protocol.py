"""The course of `soaktop test`."""
import fcntl
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support.program import SOAKTOP, descendants, run, running, soon
from support.terminal import Terminal


def start(board, *args, wrapper=()):
    command = [*wrapper, SOAKTOP, "test", "--json", "--idle", 0.3, "--cool", 0, "--sysroot", board.root, *args]
    return subprocess.Popen(list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.PIPE, text=True)


def loaded(board, *args, **options):
    process = start(board, "--workers", 1, *args, **options)
    assert soon(lambda: running("yes"), 15)
    return process


def result(process):
    out, errors = process.communicate(timeout=40)
    assert out, errors
    assert not descendants()
    return process.returncode, json.loads(out)["runs"][0]


def demo(*args):
    done = run("test", "--json", *args)
    return json.loads(done.stdout)["runs"][0], done.stderr


def test_the_default_lasts_five_minutes_in_three_phases():
    found, progress = demo("--demo=fan")
    assert found["duration_s"] == pytest.approx(300, abs=1)
    assert progress.index("idle for 30 s") < progress.index("load for 3 min 30 s") < progress.index("cooling for 60 s")
    assert all(line.startswith("SIMULATED") for line in progress.splitlines())


def test_settle_ends_when_the_rise_does_or_at_the_limit():
    found, _ = demo("--demo=fan", "--duration", "settle")
    assert found["settled"] and found["duration_s"] < 1800
    found, _ = demo("--demo=fan", "--duration", "settle", "--max-duration", 20, "--idle", 0, "--cool", 0)
    assert not found["settled"] and found["duration_s"] == pytest.approx(20, abs=1)


def test_waits_for_a_steady_idle_temperature():
    _, progress = demo("--demo", "--wait-stable", "--duration", 5)
    assert progress.index("waiting for a steady") < progress.index("idle for") and "not steady" not in progress


def test_steps_through_the_cores_until_it_throttles():
    found, progress = demo("--demo=heatsink", "--step-cores")
    assert "load on 1 of 4 cores" in progress and "load on 2 of 4 cores" in progress
    assert found["first_throttle"]["after_load_s"] > 210


def test_a_load_without_workers_cannot_be_stepped():
    done = run("test", "--demo", "--step-cores", "--load", "disk")
    assert done.returncode == 2 and "--step-cores" in done.stderr


@pytest.mark.parametrize("args", [["--demo=heatsink"], ["--demo=fan", "--duration", 50], ["--demo", "--max-temp", 80]])
def test_the_figures_hold_at_an_interval_longer_than_the_load(args):
    usual, sparse = demo(*args)[0], demo(*args, "--interval", "5m")[0]
    assert sparse["loaded_temp_c"] == pytest.approx(usual["loaded_temp_c"], abs=2.5)
    for key in ("sustained_power_w", "peak_power_w", "sustained_clock_mhz", "energy_wh"):
        assert sparse[key] == pytest.approx(usual[key], rel=0.1), key
    assert sparse["throttled"]["heat"]["duration_s"] == pytest.approx(usual["throttled"]["heat"]["duration_s"], abs=2)


def test_a_stalled_stderr_does_not_hold_up_the_verdict():
    unread, full = os.pipe()
    os.write(full, b"x" * fcntl.fcntl(full, fcntl.F_SETPIPE_SZ, 4096))
    done = subprocess.run([SOAKTOP, "test", "--demo"], stdout=subprocess.PIPE, stderr=full, text=True, timeout=30)
    os.close(unread)
    os.close(full)
    assert done.returncode == 1 and "FAIL" in done.stdout


def test_a_cool_board_passes(board):
    code, found = result(start(board, "--duration", 1.5, "--workers", 1))
    assert (code, found["verdict"], found["complete"]) == (0, "pass", True)


def test_throttling_between_two_samples_is_caught(board):
    process = loaded(board, "--duration", 3, "--interval", "1m")
    board.state(85.1, 1500, 0xe0006)
    code, found = result(process)
    assert (code, found["first_throttle"]["cause"], found["lowest_clock_mhz"]) == (1, "heat", 1500)


def test_ctrl_c_gives_the_result_so_far(board):
    process = loaded(board, "--duration", "1h", "--record", "run.jsonl")
    board.state(85.1, 1500, 0xe0006)
    process.send_signal(signal.SIGINT)
    code, found = result(process)
    assert (code, found["peak_temp_c"], found["complete"]) == (1, 85.1, True)


def test_carries_on_under_nohup(board):
    process = loaded(board, "--duration", 2, wrapper=["nohup"])
    process.send_signal(signal.SIGHUP)
    assert result(process)[1]["duration_s"] >= 2


def test_no_sensors_no_pass(tmp_path):
    done = run("test", "--idle", 0, "--cool", 0, "--duration", 0.5, "--workers", 1, "--sysroot", tmp_path)
    assert done.returncode == 3 and "no cut-off" in done.stderr
    done = run("test", "--duration", "settle", "--sysroot", tmp_path)
    assert done.returncode == 2 and "temperature sensor" in done.stderr


def test_a_commands_output_is_passed_through(board):
    watch = ("--idle", 0, "--cool", 0, "--sysroot", board.root, "--", "sh", "-c", "printf 'score 42'; sleep 2")
    done = run("test", *watch)
    assert done.returncode == 0 and done.stdout.startswith("score 42\n") and "full speed" in done.stdout
    done = run("test", "--json", *watch)
    assert json.loads(done.stdout)["runs"] and "score 42" in done.stderr


@pytest.mark.parametrize("command, code", [(["sleep", "60"], 0), (["false"], 1)])
def test_a_command_fails_the_test_only_by_failing(board, command, code):
    assert result(start(board, "--duration", 1.5, "--", *command))[0] == code


def test_a_command_that_cannot_start(board):
    done = run("test", "--sysroot", board.root, "--", "no-such-benchmark")
    assert (done.returncode, done.stdout) == (2, "") and "no-such-benchmark" in done.stderr


def test_on_a_terminal_it_shows_the_dashboard_and_then_the_verdict():
    terminal = Terminal("test", "--demo", "--speed", 60, "--idle", 5, "--cool", 0)
    terminal.expect("SIMULATED", "THROTTLED")
    assert soon(lambda: terminal.text() and terminal.process.poll() is not None, 20)
    terminal.text()  # what it wrote between the last read and its exit
    assert terminal.process.returncode == 1
    terminal.expect("FAIL: throttled by heat", "thick cable")  # all of it fits on 24 lines


def test_the_recording_gives_the_same_result():
    live, _ = demo("--demo=weak-supply", "--record", "run.jsonl", "--label", "mine", "--ambient", 21)
    replayed = json.loads(run("report", "--json", Path("run.jsonl")).stdout)["runs"][0]
    assert {key: replayed[key] for key in live if key != "file"} == {key: live[key] for key in live if key != "file"}


def test_throttling_before_the_load_fails_the_test_but_spoils_no_score(board):
    board.state(56, 1000, 0x50005)
    process = start(board, "--idle", 4, "--record", "run.jsonl", "--", "sleep", 2)
    assert soon(lambda: Path("run.jsonl").exists() and "throttle-begin" in Path("run.jsonl").read_text(), 15)
    board.state(56, 2400, 0x50000)
    code, found = result(process)
    assert (code, found["full_speed"]) == (1, True)


@pytest.mark.parametrize("interval", ["1", "10ms"])  # at the second, the stop often comes in the middle of a beat
def test_time_spent_stopped_is_not_time_under_load(board, interval):
    process = loaded(board, "--duration", "1h", "--interval", interval)
    process.send_signal(signal.SIGSTOP)
    assert soon(lambda: not running("yes"), 15)
    time.sleep(2)
    process.send_signal(signal.SIGCONT)
    code, found = result(process)
    assert code == 1 and found["loaded_s"] < found["duration_s"] - 1.5
