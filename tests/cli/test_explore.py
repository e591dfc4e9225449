"""The dashboard's mouse, settings and tests, on a terminal."""
import json
import re
import signal
from pathlib import Path

import pytest

from support.console import Console
from support.program import run, soon

DOWN, LEFT, RIGHT, F2, F10 = "\x1b[B", "\x1b[D", "\x1b[C", "\x1bOQ", "\x1b[21~"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"
SETTINGS = Path(".config/soaktop/config.ini")


def demo(*options):
    console = Console("--demo", *options, cols=140, rows=30)
    console.expect("Gen2")
    return console


def write_settings(data, path=SETTINGS):
    SETTINGS.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def ended(console):
    return soon(lambda: console.text() and console.process.poll() is not None, 10)


def test_a_click_works_and_the_mouse_is_given_back_after_a_crash():
    console = demo()
    column = console.screen.display[-1].index("3 power") + 1
    console.press(f"\x1b[<0;{column};30M\x1b[<0;{column};30m")
    console.expect("Sum of rails")
    console.process.send_signal(signal.SIGUSR1)
    assert ended(console) and console.is_restored()
    assert console.raw.rindex(MOUSE_OFF) > console.raw.rindex(MOUSE_ON)


def test_pasted_text_presses_no_key_but_can_be_a_note():
    console = demo("--record", "run.jsonl")
    console.press("\x1b[200~sudo reboot by\rT\rq\x1b[201~")
    console.expect("Pasted text")
    console.press("n\x1b[200~lid\ryanked\x1b[201~\r6")
    console.expect("Revision code")
    console.expect("lid yanked")
    console.press(F10)
    assert ended(console) and " started" not in Path("run.jsonl").read_text()
    assert console.raw.rindex(b"\x1b[?2004l") > console.raw.rindex(b"\x1b[?2004h")


@pytest.mark.parametrize("keys, answer", [("sudo reboot\r", "Pasted text"), ("yes\r", "Pasted text"),
                                          ("\x1bb", "Press Enter or b to start burn")])
def test_an_unmarked_paste_or_alt_starts_no_load(keys, answer):
    console = demo("--record", "run.jsonl")
    console.press(keys)
    console.expect(answer)
    console.press(F10)
    assert ended(console) and not re.search(" started|was stopped", Path("run.jsonl").read_text())


@pytest.mark.parametrize("keys", ["y2", "y\n", "?\x1by", "nlid off\ry"])
def test_a_script_can_send_a_few_keys_at_once(keys):
    console = demo()
    console.press(keys)
    console.expect("yes x4")
    console.press("yq")
    assert ended(console)


def test_the_mouse_can_be_left_alone_and_f10_quits():
    console = demo("--no-mouse")
    console.press(F10)
    assert ended(console) and console.process.returncode == 0 and MOUSE_ON not in console.raw


def test_saving_keeps_the_rest_of_the_file():
    before = ("\ufeff; mine\r\n[dashboard]\r\n  Theme : default  ; for now\r\n\r\n"
              "# loads\r\n[load nap]\r\ncommand = sleep 1; true")
    real = Path("dotfile").absolute()
    write_settings(before.encode(), real)
    real.chmod(0o600)
    SETTINGS.symlink_to(real)
    console = demo("--record", "run.jsonl", "--graphs", "soc.temp, temp[nvme0]")
    console.press(F2 + RIGHT + DOWN + LEFT)
    console.expect("< 0.5 s >")
    console.press(DOWN + RIGHT + DOWN * 2)
    console.expect("< medium")
    assert real.read_bytes().decode() == before
    console.press("\r")
    console.expect("Saved in [dashboard]")
    console.quit()
    added = "\r\nspan = medium\r\ngraphs = soc.temp,temp[nvme0]\r\nmouse = yes\r\ninterval = 500ms"
    assert real.read_bytes().decode() == before.replace("default  ; for now", "light  ; for now" + added)
    assert real.stat().st_mode & 0o777 == 0o600

    again = demo()
    again.expect("temp[nvme0]")
    again.press(F2)
    again.expect("< light >", "< 0.5 s >", "< medium")


@pytest.mark.parametrize("before, words", [(None, "Saved in"), ("; mine\n".encode("utf-16"), "not UTF-8")])
def test_saving_makes_a_file_and_spoils_none(before, words):
    if before:
        write_settings(before)
    console = demo()
    console.press("o" + DOWN * 4 + "\r")
    console.expect(words)
    assert SETTINGS.read_bytes() == before or SETTINGS.read_text().startswith("[dashboard]\ntheme = default\n")


@pytest.mark.parametrize("option, value, words", [("--span", "5m", "medium"), ("--graphs", "temp[a", "closing ]")])
def test_a_wrong_span_or_graph_is_named(option, value, words):
    done = run("--demo", option, value)
    assert done.returncode == 2 and words in done.stderr


def test_a_test_runs_from_the_dashboard_and_leaves_its_verdict_up():
    write_settings(b"[test]\nidle = 2\nduration = 50\ncool = 2\n")
    console = demo("--speed", 40, "--record", "before.jsonl")
    console.press("T")
    console.expect("Start a test", "stability")
    console.press("\r")
    console.expect("FAIL: throttled by heat", "TEST  over", "heat FAIL", "devices pass", seconds=30)
    recording, = set(Path().glob("*.jsonl")) - {Path("before.jsonl")}
    result, = json.loads(run("report", "--json", recording).stdout)["runs"]
    assert (result["verdict"], result["complete"]) == ("fail", True)
    console.press("\x1b")
    console.expect("T test", "REC")
    console.quit()
    assert console.is_restored() and b"FAIL" in console.raw.split(b"\x1b[?1049l")[-2]


def test_a_signal_ends_a_finished_plan_with_its_verdict():
    write_settings(b"[test]\nidle = 0\ncool = 0\n[plan brief]\nstep = burn 100\n")
    console = demo("--speed", 100)
    console.press("T\x1b[F\r")
    console.expect("TEST  over", "burn", seconds=30)
    console.process.terminate()
    assert ended(console) and console.process.returncode == 1 and console.is_restored()


def test_a_test_that_cannot_start_leaves_the_dashboard_up():
    write_settings(b"[test]\nlimit = no.such.series < 1\n")
    console = demo()
    console.press("T\r")
    console.expect("could not start", "no.such.series", "T test")
    console.quit()
