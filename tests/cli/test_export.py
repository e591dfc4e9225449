"""soaktop export."""
import csv
import json
import os
import subprocess
from pathlib import Path

import pytest

from support.program import SOAKTOP, report, run, soon
from support.terminal import Terminal


@pytest.fixture
def recording():
    done = run("test", "--demo=heatsink", "--speed", "max", "--idle", 5, "--duration", 70, "--cool", 5,
               "--label", "@bare", "--record", "run.jsonl")
    assert done.returncode == 1, done.stderr
    return Path("run.jsonl")


def piped(data, *args, **environment):
    return subprocess.run([SOAKTOP, "export", "-", *args], input=data, capture_output=True, timeout=40,
                          env=os.environ | environment)


def test_every_sample_is_a_row_with_its_loads_and_events(recording):
    done = run("export", recording)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    assert (done.returncode, done.stderr, len(rows)) == (0, "", report(recording)["samples"])
    assert {(row["run.simulated"], row["run.label"]) for row in rows} == {("SIMULATED heatsink", "'@bare")}
    onset = next(row for row in rows if row["throttle.heat"] == "1")
    assert onset["loads"] == "yes x4" and "throttling began" in onset["events"]


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_export_tells_the_same_story(recording, form):
    Path("again").write_text(run("export", "--format", form, recording).stdout)
    first, again = report(recording), report("again")
    for key in ("verdict", "samples", "peak_temp_c", "first_throttle", "lowest_clock_mhz"):
        assert again[key] == first[key], key


def test_a_late_series_gets_a_column_from_a_file_or_a_pipe(board, tmp_path):
    path = Path("run.jsonl")
    with subprocess.Popen([SOAKTOP, "log", "--interval", "0.1", "--record", path, "--sysroot", board.root],
                          stdout=subprocess.PIPE) as logger:
        assert soon(lambda: path.exists() and run("export", path).stdout.count("\n") > 1, 20)
        board.usb("2-1", 5000, 896)
        assert soon(lambda: ",896," in run("export", path).stdout, 20)
        logger.terminate()
    text = run("export", path).stdout
    cells = [row["usb.declared[2-1]"] for row in csv.DictReader(text.splitlines())]
    assert (cells[0], cells[-1]) == ("", "896")

    (tmp_path / "spool").mkdir()
    assert piped(path.read_bytes(), TMPDIR="spool").stdout.decode() == text
    assert not list((tmp_path / "spool").iterdir())


def test_a_cut_recording_keeps_its_rows_and_says_so(recording):
    whole = run("export", recording).stdout.splitlines()
    done = piped(recording.read_bytes()[:-3000] + b"\0" * 100)
    cut = done.stdout.decode().splitlines()
    assert done.returncode == 0 and b"ends without a stop" in done.stderr
    assert 50 < len(cut) < len(whole) and cut[:-1] == whole[:len(cut) - 1]


def test_another_tools_log_is_converted():
    Path("loop.csv").write_text("time;temp\n23:59:59;54,0'C\n00:00:00;55,5'C\n")
    done = run("export", "loop.csv")
    assert done.stdout.splitlines() == ["time,elapsed_s,soc.temp,loads,events", "23:59:59.000,0,54,,",
                                        "00:00:00.000,1,55.5,,"]
    assert "columns used" in done.stderr
    for line in run("export", "--format", "jsonl", "loop.csv").stdout.splitlines():
        json.loads(line)


def test_bad_input_gives_no_rows():
    Path("photo.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(range(256)))
    for name in ("photo.jpg", "missing", "."):
        done = run("export", name)
        assert (done.returncode, done.stdout) == (2, "") and name in done.stderr


def test_a_failed_write_is_an_error(recording):
    with open("/dev/full", "w") as full:
        done = subprocess.run([SOAKTOP, "export", recording], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2 and "No space left" in done.stderr
    done = piped(recording.read_bytes(), TMPDIR="missing")
    assert done.returncode == 2 and b"TMPDIR" in done.stderr


@pytest.mark.parametrize("name, notes", [("run.csv", 1), ("RUN.CSV", 1), ("run.csv.jsonl", 0), ("csv", 0)])
def test_a_recording_named_like_csv_is_said_to_be_none(name, notes):
    done = run("log", "--demo", "--speed", "max", "--count", 3, "--record", name)
    assert (done.returncode, done.stderr.count("\n")) == (0, notes)
    assert done.stderr.count(f"{name} is a recording in JSON Lines, not CSV; `soaktop export`") == notes
    assert all(json.loads(line) for line in Path(name).read_text().splitlines())


def test_the_dashboard_says_so_once_it_has_left_the_screen():
    screen = Terminal("--demo", "--record", "run.csv")
    screen.expect("quit")
    screen.press("q")
    screen.expect("Recorded to run.csv", "run.csv is a recording in JSON Lines")
