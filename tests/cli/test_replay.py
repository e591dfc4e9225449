"""soaktop replay, on a terminal: from a file and from a pipe."""
import gzip
import os
import re
import select
import shutil
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from support.program import SOAKTOP, run, soon
from support.story import Story, soak
from support.terminal import Terminal

LEFT, RIGHT = "\x1b[D", "\x1b[C"


def shell(line):
    return Terminal("-c", line, SOAKTOP, program="sh")


def piped(*options):
    """A replay of standard input, and the other end of that."""
    os.mkfifo("pipe")
    terminal = shell(f'exec "$0" replay - {" ".join(options)} <pipe')
    return terminal, open("pipe", "w", buffering=1)


def paused_at_start(path):
    terminal = Terminal("replay", path)
    terminal.expect("playing")
    terminal.press(" g")
    terminal.expect("paused", "0:00 of")
    return terminal


def position_s(terminal):
    found = re.search(r"(\d+):(\d\d) of", terminal.text())
    return int(found[1]) * 60 + int(found[2]) if found else -1


def exit_status(terminal):
    assert soon(lambda: terminal.text() and terminal.process.poll() is not None, 10)
    terminal.text()  # what it wrote last
    return terminal.process.returncode


def test_plays_in_real_time_and_stays_open_at_the_end():
    started = time.monotonic()
    terminal = Terminal("replay", Story(temp=41).hold(1).hold(1, temp=42).hold(1, temp=43).save("run.jsonl"))
    terminal.expect("43.0 C", "ended")
    assert time.monotonic() - started >= 2
    terminal.press(",")
    terminal.expect("42.0 C", "paused")
    terminal.quit()


def test_keys_move_through_the_run():
    terminal = paused_at_start(soak().save("run.jsonl"))
    for keys, *words in [("..", "0:02 of"), ("e", "0:10 of", "yes x4"), ("e", "0:40 of", "THROTTLED", "85.1 C"),
                         (",", "0:39 of", "70.0 C", "Not throttled"), ("G", "ended", "1:14 of"), ("E", "1:10 of"),
                         ("E", "0:40 of"), ("++-", " 2x"), ("g", "0:00 of", "peak 50.0")]:
        terminal.press(keys)
        terminal.expect(*words)
    terminal.press(RIGHT)
    assert soon(lambda: position_s(terminal) > 0, 10)
    terminal.press(LEFT)
    terminal.expect("0:00 of")
    terminal.press("++++++ ")
    terminal.expect("ended")
    terminal.quit()


def test_a_long_silence_is_not_waited_out():
    terminal = Terminal("replay", Story(temp=41).hold(1).skip(86400).hold(1, temp=77).save("run.jsonl"))
    terminal.expect("77.0 C", "ended")
    terminal.quit()


def test_seeks_in_a_compressed_log_of_another_tool():
    Path("log.csv.gz").write_bytes(gzip.compress(b"time,temp\n0,41.5\n1,42.5\n2,43.5\n"))
    terminal = Terminal("replay", "--speed", "max", "log.csv.gz")
    terminal.expect("43.5 C", "ended")
    terminal.press(",,")
    terminal.expect("41.5 C", "paused")
    terminal.quit()


def test_the_live_screen_replays_the_same(board):
    def readings(terminal):
        return [line.strip() for line in terminal.text().splitlines()[1:3]]

    board.state(85.1, 1500, 0xe0006)
    live = Terminal("--sysroot", board.root, "--record", "run.jsonl", "--interval", 0.1)
    live.expect("THROTTLED by heat: since the first reading", "85.1 C", "1500 of", "CPU ")
    state, numbers = readings(live)
    live.quit()

    replay = Terminal("replay", "--speed", "max", "run.jsonl")
    replay.expect("ended", state, numbers.rsplit("|", 1)[0])
    replay.quit()


def test_follows_a_pipe_and_can_go_back():
    terminal, pipe = piped()
    story = Story(temp=41)
    with pipe:
        pipe.write(story.hold(600).hold(1, temp=42).take())
        terminal.expect("42.0 C", "following")
        pipe.write(story.hold(1, temp=43).take())
        terminal.expect("43.0 C")
        terminal.press(",")
        terminal.expect("42.0 C", "paused")
        pipe.write(story.hold(1, temp=44).take())
        terminal.press(" G")
        terminal.expect("44.0 C", "following")
    terminal.expect("ended")
    terminal.quit()


def test_a_pause_never_blocks_the_writer():
    terminal, pipe = piped()
    story = Story(temp=41, clock=2400, watts=10)
    with pipe:
        pipe.write(story.hold(1).take())
        terminal.expect("following")
        terminal.press(" ")
        terminal.expect("paused")
        rest = story.hold(20000).hold(1, temp=66).take().encode()
        os.set_blocking(pipe.fileno(), False)
        while rest:
            assert select.select([], [pipe], [], 10)[1], "the pipe is not being read"
            rest = rest[os.write(pipe.fileno(), rest):]
        assert "41.0 C" in terminal.text()
        terminal.press(" ")
        assert soon(lambda: terminal.press("G") or "66.0 C" in terminal.text(), 20)
        terminal.quit()


def test_quits_while_the_pipe_is_silent_and_leaves_no_file(monkeypatch):
    Path("spool").mkdir()
    monkeypatch.setenv("TMPDIR", "spool")
    terminal, pipe = piped()
    with pipe:
        terminal.expect("Waiting")
        assert not list(Path("spool").iterdir())
        terminal.quit()


def test_ssh_keeps_the_terminal_until_it_has_logged_in():
    shutil.copy(shutil.which("sh"), "ssh")
    soak().save("run.jsonl")
    terminal = shell("""./ssh -c 'sleep 1.5; printf password: >/dev/tty; read word </dev/tty; cat "$word.jsonl"' """
                     '| "$0" replay -')
    terminal.expect("password:")
    terminal.press("run\n")
    terminal.expect("ended", "peak 85.1")
    terminal.quit()


def test_another_reader_of_the_keyboard_never_freezes_the_screen():
    """As ssh is, without -n."""
    Path("rival.py").write_text("import os, select\nwhile select.select([2], [], []):\n    os.read(2, 1)\n")
    os.mkfifo("pipe")
    terminal = shell(f'timeout --foreground 60 {sys.executable} rival.py & "$0" replay - <pipe; kill $!')
    story = Story(temp=40)
    with open("pipe", "w", buffering=1) as pipe:
        for temp in range(41, 56):
            pipe.write(story.hold(1, temp=temp).take())
            terminal.expect(f"{temp}.0 C")
            terminal.press("1")
    assert soon(lambda: terminal.text() and (terminal.process.poll() is not None or terminal.press("qqqqqqqq")), 10)


def test_bad_input_is_refused_before_the_screen_is_taken():
    Path("bad.jsonl").write_text(soak().take() + soak().take())
    terminal = Terminal("replay", "bad.jsonl")
    assert exit_status(terminal) == 2 and b"bad.jsonl" in terminal.raw and b"\x1b" not in terminal.raw
    for line in ['echo nonsense | "$0" replay -', '"$0" replay -', '"$0" replay .', '"$0" replay none']:
        terminal = shell(line)
        assert exit_status(terminal) == 2 and b"soaktop: " in terminal.raw


def test_a_pipe_that_goes_bad_keeps_what_came_before():
    terminal, pipe = piped()
    with pipe:
        pipe.write(soak().take() + Story(temp=1).take())
    terminal.expect("ended", "peak 85.1")
    terminal.press("q")
    assert exit_status(terminal) == 2 and b"a second recording" in terminal.raw


@pytest.mark.parametrize("stalled", [False, True])
def test_a_signal_ends_it_and_restores_the_terminal(stalled):
    story = Story(temp=50)
    for step in range(20000):
        story.hold(1, temp=50 + step % 30)
    terminal = Terminal("replay", "--speed", 1000, story.save("run.jsonl"))
    terminal.expect("playing")
    slave = os.open(f"/proc/{terminal.process.pid}/fd/1", os.O_RDWR | os.O_NOCTTY)
    if stalled:
        termios.tcflow(slave, termios.TCOOFF)
        time.sleep(0.5)
    terminal.process.send_signal(signal.SIGTERM)
    assert exit_status(terminal) == 0
    assert termios.tcgetattr(terminal.fd)[3] & termios.ECHO
    os.close(slave)


def test_without_a_terminal_it_prints_lines_at_once():
    done = run("replay", soak().hold(3600).save("run.jsonl"), timeout=20)
    assert done.returncode == 0 and "\x1b" not in done.stdout
    assert "yes x4 started" in done.stdout and done.stdout.count("85.1") >= 30

    with subprocess.Popen([SOAKTOP, "replay", "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as follower:
        follower.stdin.write(Story(temp=47.5).hold(1).take().encode())
        follower.stdin.flush()
        printed = b""
        while b"47.5" not in printed:
            assert select.select([follower.stdout], [], [], 10)[0] and follower.poll() is None, printed
            printed += follower.stdout.read1()
