"""The terminal under the dashboard: its size, its speed, and how it is given back."""
import os
import resource
import signal
import time
from pathlib import Path

import pytest

from support.console import Console
from support.program import SOAKTOP, descendants, running, soon
from support.terminal import Terminal

CTRL_C, CTRL_Q, CTRL_S, CTRL_Z = "\x03", "\x11", "\x13", "\x1a"


def demo(*options, **terminal):
    console = Console("--demo", *options, **terminal)
    console.expect("SIMULATED", "q quit")
    return console


def ended(console):
    return soon(lambda: console.text() and console.process.poll() is not None, 10)


@pytest.mark.parametrize("ending", ["q", CTRL_C, signal.SIGTERM, signal.SIGABRT, signal.SIGSEGV, signal.SIGUSR1,
                                    signal.SIGPWR, signal.SIGRTMIN])
def test_every_ending_restores_the_terminal(ending):
    console = demo()
    resource.prlimit(console.process.pid, resource.RLIMIT_CORE, (0, 0))
    assert not console.is_restored()
    if isinstance(ending, str):
        console.press(ending)
    else:
        console.process.send_signal(ending)
    assert ended(console)
    assert console.is_restored()


def test_ctrl_z_stops_the_loads_and_fg_or_bg_go_on(board):
    console = Console("--norc", "--noediting", "-i", program="bash", term="vt220")
    console.press(f"PS1='ready> '; '{SOAKTOP}' --sysroot '{board.root}'\n")
    console.expect("56.0")
    console.press("y")
    assert soon(lambda: running("yes"), 10)
    console.press(CTRL_Z)
    console.expect("Stopped")
    assert console.is_restored() and soon(lambda: not running("yes"), 5)

    console.press("bg; sleep 1; jobs\n")
    console.expect("Running")
    assert console.is_restored()
    board.state(61.5, 2400, 0)
    console.press("fg\n")
    console.expect("61.5", "q quit")
    console.press("q")
    assert soon(lambda: console.is_restored() and not running("soaktop"), 10)


def test_it_follows_a_resize_down_to_nothing_and_back():
    console = demo()
    for cols, rows in [(150, 45), (40, 10), (1, 1), (3, 70), (100, 30)]:
        console.resize(cols, rows)
        assert soon(console.is_filled, 10) if cols >= 40 else console.text()
    console.quit()


def test_a_resize_clears_the_scrolling_region_of_a_late_frame():
    console = demo()
    before = len(console.raw)
    console.resize(100, 40)
    assert soon(console.is_filled, 10) and b"\x1b[r" in console.raw[before:]


def test_a_terminal_of_no_size_is_asked_and_no_key_is_lost():
    console = Console("--demo", cols=132, rows=40, term="vt220", size_known=False)
    console.press("5")
    console.expect("GPIO17")
    assert soon(console.is_filled, 10), console.text()


def test_one_that_does_not_answer_is_80_by_24():
    terminal = Terminal("--demo", cols=0, rows=0)
    assert soon(terminal.is_filled, 10), terminal.text()


@pytest.mark.parametrize("term", ["vt100", "vt102", "ansi", "screen", "tmux-256color", "rxvt",
                                  "xterm-ghostty", "no-such-terminal"])
def test_other_terminals_get_a_dashboard(term):
    demo(term=term, lang="C").quit()


@pytest.mark.parametrize("term", ["dumb", "", "unknown"])
def test_a_terminal_that_cannot_be_drawn_on_gets_lines(term):
    console = Console("--demo", "--count", 2, "--speed", 50, term=term)
    assert ended(console) and console.process.returncode == 0
    assert b"SIMULATED" in console.raw and b"\x1b" not in console.raw


def test_keys_work_while_output_is_stopped(board):
    console = Console("--sysroot", board.root, "--interval", 0.1)
    console.expect("56.0")
    console.press(CTRL_S + "y")
    assert soon(lambda: running("yes"), 10)
    console.press(" ")
    assert soon(lambda: not running("yes"), 10)
    ticks = descendants()[console.process.pid]
    time.sleep(1)
    assert descendants()[console.process.pid] - ticks < 25, "it spins"
    console.press(CTRL_Q)
    console.expect("stopped")
    console.press(CTRL_S + "2q")
    assert ended(console) and console.is_restored()


def test_q_works_when_nobody_reads():
    console = demo("--speed", 50, cols=200, rows=60)
    for _ in range(10):
        console.press("\x0c")
        time.sleep(0.05)
    console.press("q")
    assert console.process.wait(10) == 0
    assert console.modes() == console.modes_before


def test_a_dead_terminal_ends_a_replay():
    Path("log.csv").write_text("time,temp\n0,50\n1,51\n")
    console = Console("-c", 'trap "" HUP; exec "$0" replay log.csv', SOAKTOP, program="sh")
    console.expect("51.0", "ended")
    os.close(console.fd)
    assert soon(lambda: console.process.poll() is not None, 10)


def test_a_9600_baud_line_never_has_much_waiting_on_it():
    console = demo("--speed", 10, term="vt220", baud=9600)
    most = 0
    for key in "y" + "234561" * 3 + "5":
        console.press(key)
        time.sleep(0.1)
        console.text()
        most = max(most, console.waiting_bytes())
    console.expect("GPIO27")
    assert most < 600, "frames queue up, so a key would show late"
    console.press("1")
    console.expect("THROTTLED", "HHH", seconds=20)


def test_a_serial_login_gets_under_half_of_9600_baud():
    console = demo("--interval", 0.1, term="vt220")
    console.press("y")
    console.expect("yes x4")
    began, sent = time.monotonic(), len(console.raw)
    soon(lambda: not console.text(), 4)
    one_frame = 500
    assert 0 < len(console.raw) - sent < 480 * (time.monotonic() - began) + one_frame
