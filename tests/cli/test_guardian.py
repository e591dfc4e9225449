"""Loads start as asked, and none outlives us."""
import os
import pty
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support.loads import define_load, finish, start, wait_for
from support.program import SOAKTOP, descendants, running, soon
from support.terminal import Terminal

# A child, a child in a session of its own, and an orphan that ignores polite signals.
ESCAPERS = "sleep 900 & setsid sleep 900 & (trap '' TERM HUP INT; setsid sleep 900 &); wait"


def start_escapers(board):
    define_load("escapers", f"sh -c \"{ESCAPERS}\"".replace("; ", ";"))
    process = start(board, "test", "--load", "escapers,yes", "--workers", 1, "--duration", 900)
    wait_for("sleep", 3)
    wait_for("yes")
    return process


def nothing_left(*but):
    return soon(lambda: set(descendants()) <= set(but), 15)


def fake_programs(monkeypatch, **scripts):
    """A PATH that holds only these, and sleep."""
    Path("bin").mkdir()
    Path("bin/sleep").symlink_to(shutil.which("sleep"))
    for name, script in scripts.items():
        Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()))


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGSEGV])
def test_a_signal_to_our_group_leaves_nothing(board, blow):
    process = start_escapers(board)
    os.killpg(process.pid, blow)
    process.communicate(timeout=30)
    assert nothing_left()


def test_being_stopped_ends_the_loads_and_fails_the_test(board):
    process = start_escapers(board)
    process.send_signal(signal.SIGSTOP)
    assert nothing_left(process.pid)
    process.send_signal(signal.SIGCONT)
    code, _, errors = finish(process)
    assert code == 1 and "stopped or stalled for 3 s" in errors


@pytest.mark.parametrize("name", ["load-guardian", "load-keeper"])
@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGTERM])
def test_killing_a_helper_ends_the_loads_and_fails_the_test(board, name, blow):
    process = start_escapers(board)
    os.kill(running(name)[0], blow)
    assert finish(process)[0] == 1 and nothing_left()


def test_a_stopped_guardian_cannot_keep_a_load_alive(board):
    process = start_escapers(board)
    os.kill(running("load-guardian")[0], signal.SIGSTOP)
    board.state(99, 2400, 0)
    assert finish(process)[0] == 1 and nothing_left()


def test_the_kernel_ends_a_shells_children_when_all_our_processes_die_at_once(board):
    process = start(board, "test", "--", "sh", "-c", "sleep 900 & sleep 900")
    wait_for("sleep", 2)
    ours = [process.pid, *running("load-guardian"), *running("load-keeper")]
    for blow in (signal.SIGSTOP, signal.SIGKILL):
        for pid in ours:
            os.kill(pid, blow)
    assert nothing_left()


def test_the_guardian_shares_neither_our_name_nor_our_session(board):
    start_escapers(board)
    guardian, = running("load-guardian")
    assert os.getsid(guardian) == guardian
    for pid in [guardian, *running("load-keeper")]:
        assert b"soaktop" not in Path(f"/proc/{pid}/cmdline").read_bytes()
        assert {os.readlink(f"/proc/{pid}/fd/{fd}") for fd in range(3)} == {"/dev/null"}


def test_a_commands_leftovers_end_with_it_and_a_bystander_does_not(board):
    bystander = subprocess.Popen(["sleep", "900"])
    code, _, _ = finish(start(board, "test", "--", "sh", "-c", ESCAPERS.replace("wait", "sleep 2")))
    assert code == 0 and nothing_left(bystander.pid) and bystander.poll() is None


def watch_command(board, *command, **options):
    return subprocess.run([SOAKTOP, "test", "--json", "--idle", "0", "--cool", "0", "--sysroot", board.root, "--",
                           *command], capture_output=True, text=True, timeout=60, **options)


def test_a_command_reads_our_input(board):
    assert "\nFED\n" in "\n" + watch_command(board, "tr", "a-z", "A-Z", input="fed\n").stderr


def test_a_command_does_not_read_the_terminal(board):
    ends = pty.openpty()
    assert "/dev/null\n" in watch_command(board, "readlink", "/proc/self/fd/0", stdin=ends[1]).stderr
    for fd in ends:
        os.close(fd)


def test_a_stopped_command_has_time_to_clean_up(board):
    process = start(board, "test", "--", "sh", "-c", "trap 'sleep 0.2; : >clean; exit' TERM; sleep 900 & wait")
    wait_for("sleep")
    process.send_signal(signal.SIGINT)
    assert finish(process)[0] != 1 and Path("clean").exists() and nothing_left()


@pytest.mark.parametrize("work", ["sleep 900", "while :; do :; done", "while :; do (true &); done"])
def test_the_cut_off_ends_a_command_that_ignores_sigterm(board, work):
    process = start(board, "test", "--", "sh", "-c", f"trap '' TERM; : >deaf; {work}")
    assert soon(Path("deaf").exists, 30)
    board.state(99, 2400, 0)
    code, _, errors = finish(process)
    assert code == 1 and "cut-off" in errors and "not ended yet" not in errors and nothing_left()


@pytest.mark.skipif(not shutil.which("unshare") or os.system("unshare -pf true 2>/dev/null") != 0,
                    reason="needs a PID namespace")
def test_a_command_is_ended_where_proc_does_not_list_it(board):
    line = "sleep 900 & sleep 900"
    errors = subprocess.run(["unshare", "-pf", SOAKTOP, "test", "--idle", "0", "--cool", "0", "--duration", "0.3",
                             "--sysroot", board.root, "--", "sh", "-c", line],
                            capture_output=True, text=True, timeout=60).stderr
    assert "stopped after" in errors and "not ended yet" not in errors


def test_a_load_that_keeps_changing_its_process_id(board):
    Path("hop").write_text("echo >>hops; sh hop &\n")
    define_load("hop", "sh hop")
    process = start(board, "test", "--load", "hop", "--duration", 900)
    assert soon(lambda: Path("hops").exists() and Path("hops").stat().st_size > 20, 30)
    process.terminate()
    finish(process)
    hops = Path("hops").stat().st_size
    assert not soon(lambda: Path("hops").stat().st_size > hops, 0.5)


def test_yes_is_pinned_to_each_online_cpu_that_exists(board):
    cpu = max(os.sched_getaffinity(0))
    board.put("sys/devices/system/cpu", online=f"{cpu},1000", possible="0-1000", present="0-1000")
    start(board, "test", "--load", "yes", "--duration", 900)
    workers = wait_for("yes", 2)
    assert {cpu} in [os.sched_getaffinity(pid) for pid in workers]
    assert {os.readlink(f"/proc/{pid}/fd/1") for pid in workers} == {"/dev/null"}


def test_keys_resize_and_stop_one_load_apart_from_another(board):
    define_load("daemon", "setsid sleep 900 &")
    terminal = Terminal("--sysroot", board.root, "--workers", 1)
    terminal.expect("56.0")
    assert list(descendants()) == [terminal.process.pid]
    terminal.press("xy")
    first, daemon = wait_for("yes"), wait_for("sleep")
    terminal.press("+")
    wait_for("yes", 2)
    terminal.press("-")
    assert wait_for("yes") == first
    terminal.press("y")
    wait_for("yes", 0)
    assert running("sleep") == daemon
    terminal.press("x")
    assert nothing_left(terminal.process.pid)
    terminal.quit()


def test_a_hang_up_leaves_nothing(board):
    terminal = Terminal("--sysroot", board.root, "--workers", 1)
    terminal.expect("56.0")
    terminal.press("b")
    wait_for("load-burn")
    os.close(terminal.fd)
    assert nothing_left()


@pytest.mark.skipif(not shutil.which("stress-ng"), reason="needs stress-ng")
def test_stress_ng_ends_with_us(board):
    process = start(board, "test", "--load", "stress", "--workers", 1, "--duration", 900, cwd="/proc")
    assert soon(lambda: running("stress-ng-cpu") or len(running("stress-ng")) == 2, 30)
    process.kill()
    assert nothing_left()


def test_stress_stands_in_for_stress_ng(board, monkeypatch):
    fake_programs(monkeypatch, stress='echo "$@" >arguments; exec sleep 900')
    start(board, "test", "--load", "stress", "--workers", 3, "--duration", 900)
    wait_for("sleep")
    assert Path("arguments").read_text() == "--cpu 3\n"


@pytest.mark.parametrize("args, advice", [(["test", "--load", "stress"], "apt install stress-ng"),
                                          (["bench", "crypto"], "apt install openssl")])
def test_a_missing_program_is_named_with_what_to_install(board, monkeypatch, args, advice):
    fake_programs(monkeypatch)
    code, _, errors = finish(start(board, *args))
    assert code == 2 and advice in errors
