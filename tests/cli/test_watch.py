"""The recorder that is always on, and reading its folder."""
import json
import resource
import subprocess
from pathlib import Path

import pytest

from support.program import SOAKTOP, descendants, report, run, soon
from support.store import DAY, HOUR, MONDAY, Store, answer, segments, watch
from support.terminal import Terminal

WEDNESDAY_3AM = MONDAY + 2 * DAY + 3 * HOUR
DEMO = "--demo=fan", "--speed", "max"


@pytest.fixture(autouse=True)
def utc(monkeypatch):
    monkeypatch.setenv("TZ", "UTC")


def limit_files(pid, size):
    """Stands in for a disk that fills, or gets room again."""
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_segments_open_alone_and_together_report_as_one_file_does():
    assert run("watch", *DEMO, "--count", 3000, "--dir", "store", "--max-size", "1M").returncode == 0
    assert run("log", *DEMO, "--count", 3000, "--record", "whole.jsonl").returncode == 0
    parts = [report(path) for path in segments()]
    assert len(parts) > 3 and all(part["complete"] for part in parts)
    assert all(path.suffix == ".gz" for path in segments())
    joined, whole = report("store"), report("whole.jsonl")
    assert sum(part["samples"] for part in parts) == whole["samples"]
    for key in ("samples", "duration_s", "verdict", "complete", "peak_temp_c", "series", "checks", "findings"):
        assert joined[key] == whole[key], key


@pytest.mark.parametrize("part_s", [10, 70, 310, 590])
def test_a_run_split_anywhere_reports_as_the_whole_does(part_s):
    def story(now):
        t = now - MONDAY
        told = {100: [("load-start", "yes", "yes x4 started", 4)], 500: [("load-stop", "yes", "yes stopped")]}
        loaded = {"cpu.load": 100, "soc.temp": min(86, t / 4), "throttle.heat": int(t > 340)}
        return {"events": told.get(t, ())} | (loaded if 100 <= t < 500 else {})
    Store("a").run(1, MONDAY, 600, story)
    Store("b").run(1, MONDAY, 600, story, part_s=part_s)
    whole, split = report("a", "--label", "x"), report("b", "--label", "x")
    assert whole["first_throttle"]["after_load_s"] == 250
    assert {key for key in whole if whole[key] != split[key]} <= {"file"}


def test_keeps_within_its_size_and_deletes_only_its_own():
    Store().run(1, MONDAY, 300, part_s=10)
    for path in segments():
        Path(str(path).replace("Z-00000001-", "Z-sim00001-") + ".gz").write_bytes(bytes(50000))
        path.unlink()
    mine = ["notes.jsonl", "soaktop-20240325-120000.jsonl", "soaktop-1-20240325T000000Z-00000001-0-1.jsonl"]
    for name in mine:
        Path("store", name).write_text("mine\n")
    assert run("watch", *DEMO, "--count", 600, "--dir", "store", "--max-size", "1M").returncode == 0
    assert sum(path.stat().st_size for path in Path("store").iterdir()) <= 1 << 20
    assert not list(Path("store").glob("soaktop-00000001-*")) and list(Path("store").glob("soaktop-00000030-*"))
    assert [Path("store", name).read_text() for name in mine] == ["mine\n"] * 3


def test_one_writer_and_no_demo_among_real_readings(board):
    first = watch(board, 1)
    second = run("watch", "--sysroot", board.root, "--dir", "store")
    assert second.returncode == 2 and "has a writer" in second.stderr
    assert report("store")["complete"], "a run that goes on has not ended suddenly"
    first.terminate()
    assert first.wait(20) == 0
    demo = run("watch", *DEMO, "--count", 1, "--dir", "store")
    assert demo.returncode == 2 and "real board" in demo.stderr


def test_finishes_a_rotation_that_was_cut():
    Store().run(1, MONDAY, 600, part_s=200, stopped=False)
    for path in segments():
        path.rename(str(path).replace("Z-00000001-", "Z-sim00001-"))
    first, second, _ = segments()
    first.with_suffix(".draft").write_bytes(b"\x1f\x8b half")
    subprocess.run(["gzip", "-k", second], check=True)
    assert report("store")["samples"] == 60
    assert run("watch", *DEMO, "--count", 5, "--dir", "store").returncode == 0
    assert [one["samples"] for one in answer("report", "store")["runs"]] == [60, 5]
    assert {path.suffix for path in Path("store").iterdir()} <= {".gz", ".digest"}


@pytest.mark.parametrize("command", ["watch", "log"])
def test_a_full_disk_is_said_at_once_and_outlived(board, command):
    if command == "watch":
        writer, path = watch(board, 1), "store"
    else:
        path = Path("run.jsonl")
        writer = subprocess.Popen([SOAKTOP, "log", "--sysroot", board.root, "--interval", "0.1", "--record", path],
                                  stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        assert soon(lambda: path.exists() and "\n[" in path.read_text(), 20)
    file = segments()[0] if command == "watch" else path
    limit_files(writer.pid, file.stat().st_size + 50)
    board.state(86, 1500, 0xe0006)
    assert "recording stopped: File too large" in next(line for line in writer.stderr if "soaktop:" in line)
    assert file.read_text().endswith("\n")
    if command == "log":
        assert "the disk was full" in report(path)["findings"][0]["advice"] + run("report", path).stdout
    limit_files(writer.pid, resource.RLIM_INFINITY)
    assert "recording again" in writer.stderr.readline()
    writer.terminate()
    assert (writer.wait(20), writer.stderr.read()) == (0, "")
    result = report(path)
    assert result["complete"] and result["peak_temp_c"] == 86
    assert "damaged-lines" not in {finding["code"] for finding in result["findings"]}


def test_tells_of_an_incident_once_on_standard_input(board):
    watcher = watch(board, 1, "--on-incident", "cat >>told", "--label", "$(touch hacked)")
    board.state(86, 1500, 0xe0006)
    assert soon(lambda: Path("told").exists() and Path("told").read_text().endswith("\n"), 20)
    watcher.terminate()
    assert watcher.wait(20) == 0
    told, = map(json.loads, Path("told").read_text().splitlines())
    assert (told["code"], told["label"], told["temp_c"]) == ("heat", "$(touch hacked)", 86)
    assert not Path("hacked").exists()


def test_a_command_that_hangs_is_ended(board):
    watcher = watch(board, 1, "--on-incident", "sleep 600 | cat", "--incident-timeout", "0.2")
    board.state(58, 600, 0x50005)
    assert "timed out" in next(line for line in watcher.stderr if "--on-incident" in line)
    assert soon(lambda: list(descendants()) == [watcher.pid], 20)


@pytest.fixture
def week():
    def story(now):
        return {"soc.temp": 86, "throttle.heat": 1} if 0 <= now - WEDNESDAY_3AM < 600 else {}
    return Store().run(1, MONDAY, 5 * DAY, story, step=60).folder


@pytest.mark.parametrize("span, samples, peak", [
    (("--around", "Wed 03:05"), 61, 86), (("--around", "2024-03-27T04:05+01:00"), 61, 86),
    (("--from", "2024-03-28", "--to", "2024-03-28"), 1440, 45), (("--from", "-2h"), 121, 45),
    (("--from", "tuesday", "--to", "WED"), 2880, 86), (("--to", "25.03.2024 00:09"), 10, 45),
])
def test_a_stretch_of_time(week, span, samples, peak):
    result = report(week, *span)
    assert (result["samples"], result["peak_temp_c"], result["complete"]) == (samples, peak, True)
    assert len(run("export", week, *span).stdout.splitlines()) == samples + 1


@pytest.mark.parametrize("span, words", [
    (("--from", "2030-01-01"), "covers 2024-03-25 00:00:00 to 2024-03-29 23:59:00"), (("--from", "soon"), "soon"),
    (("--to", "03/04/2024"), "more than one date"), (("--from", "2024-03-28", "--to", "2024-03-27"), "later than"),
    (("--around", "Wed", "--to", "Thu"), "do not go together"),
])
def test_a_stretch_that_cannot_be_had(week, span, words):
    done = run("report", week, *span)
    assert done.returncode == 2 and words in done.stderr


def test_a_long_run_goes_by_dates(week):
    text = " ".join(run("report", week).stdout.split())
    assert "Mon 2024-03-25 00:00:00 to Fri 2024-03-29 23:59:00" in text
    assert "throttled at Wed 2024-03-27 03:00:00" in text
    assert ">Wed 03-27<" in run("report", week, "--svg", "-").stdout
    assert ">03:10<" in run("report", week, "--around", "Wed 03:05", "--svg", "-").stdout
    assert "# Wed 2024-03-27\n00:00:00" in run("replay", week, "--from", "Tue 23:50", "--to", "Wed 00:10").stdout


@pytest.mark.parametrize("source", ["store", "week.jsonl"])
def test_the_replay_goes_to_a_time(week, source):
    Path("week.jsonl").write_text(run("export", week, "--format", "jsonl").stdout)
    terminal = Terminal("replay", source)
    terminal.expect("playing")
    terminal.press(" :Fri 12:00\r")
    terminal.expect("Fri 2024-03-29 12:00:00", "paused")
    if source == "store":  # which the seek back has no need to open
        segments()[3].write_text('{"type":"soaktop-recording","version":99}\n')
    terminal.press(":wed 3:05\r")
    terminal.expect("Wed 2024-03-27 03:05:00", "86.0 C", "THROTTLED")
    terminal.press(":2030-01-01\r")
    terminal.expect("the run covers 2024-03-25 00:00:00 to")
    terminal.press(":+90m\rw")
    terminal.expect("Mon 2024-03-25 01:30:00", "Thu 03-28")
    terminal.quit()


def test_a_stale_date_is_corrected_backwards():
    store = Store().run(1, MONDAY - 400 * DAY, 60, stopped=False)
    store.run(1, MONDAY + 60, 60, uptime=80)
    assert [one["samples"] for one in answer("report", "store", "--from", "2024-03-25")["runs"]] == [6, 6]


def test_a_bad_segment_hides_no_other_and_is_not_passed_over():
    Store().run(1, MONDAY, 600, part_s=200)
    segments()[1].write_bytes(bytes(4096))
    result = report("store")
    assert result["samples"] == 40 and result["verdict"] != "pass"
    assert "damaged-lines" in {finding["code"] for finding in result["findings"]}
