"""The settings file."""
import json
from pathlib import Path

import pytest

from support.program import run, running, soon
from support.terminal import Terminal

QUICK_TEST = ("test", "--demo", "--json", "--idle", 0, "--cool", 0)


def settings(text, encoding="utf-8"):
    path = Path(".config/soaktop/config.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def duration(*args):
    done = run(*QUICK_TEST, *args)
    assert done.stdout, done.stderr
    return round(json.loads(done.stdout)["runs"][0]["duration_s"])


def test_the_command_line_beats_a_section_which_beats_the_defaults():
    settings("duration = 5\n")
    assert duration() == 5
    settings("[test]\nduration = 7\n[defaults]\nduration = 5\n[bench]\nduration = 3\n")
    assert (duration(), duration("--duration", 9)) == (7, 9)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_saved_on_windows(encoding):
    settings("; mine\r\n[defaults]\r\n  label = K\u00fchler\r\n  max_temp = 90\r\n  duration = 6 ; short\r\n", encoding)
    assert duration() == 6
    assert "K\u00fchler" in run("test", "--demo").stdout


@pytest.mark.parametrize("line, label", [
    ("LABEL = fan #2  # mine", "fan #2"), ('label = "fan # 2" # mine', "fan # 2"), ("label\u00a0=\u00a0fan", "fan"),
    ('label = "big" fan', '"big" fan')])
def test_values_as_people_type_them(line, label):
    settings(line)
    assert json.loads(run(*QUICK_TEST, "--duration", 1).stdout)["runs"][0]["label"] == label


@pytest.mark.parametrize("text, line, cause", [
    ("\ninterval = soon", 2, "soon"), ("colour = red", 1, "colour"), ("[log]\n\nnonsense", 3, "name = value"),
    ("[nowhere]\na = 1", 2, "nowhere"), ("force = yes", 1, "command line"), ("[status]\nidle = 3", 2, "idle"),
    ("[test]\nload = toast", 2, "toast"), ("[load yes]\ncommand = true", 2, "already"),
    ("[load mine]\ncommand = true\nkey = q", 3, "taken"), ("[load mine]\nkey = x", 2, "no command"),
    ("label = " + "x" * 300, 1, "too long"),
])
def test_a_mistake_names_the_file_and_the_line(text, line, cause):
    settings(text)
    done = run("status", "--demo")
    assert done.returncode == 2 and f"config.ini:{line}: " in done.stderr and cause in done.stderr


def test_help_works_beside_a_broken_file():
    settings("nonsense")
    assert run("--help").returncode == 0


def test_the_bench_does_not_relabel_other_runs():
    run("test", "--demo", "--duration", 3, "--label", "theirs", "--record", "run.jsonl")
    settings("label = mine")
    assert "theirs" in run("report", "run.jsonl").stdout


def test_a_load_of_ones_own_on_its_key(board):
    settings("[load nap]\nkey = x\ncommand = touch started ; exec sleep 60\n")
    terminal = Terminal("--sysroot", board.root)
    terminal.expect("56.0")
    terminal.press("x")
    assert soon(lambda: running("sleep"), 10) and Path("started").exists()
    terminal.press("x")
    assert soon(lambda: not running("sleep"), 10)
    terminal.quit()
