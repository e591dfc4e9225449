"""Reading recordings: old, damaged, from the future and too large."""
import gzip
import json
import zlib
from pathlib import Path

import pytest

from support.logs import FIRST_LINE, parse, read, recording, refusal, series
from support.program import report

SHELF = Path(__file__).resolve().parents[1] / "recordings"
SERIES = series(1, "soc.temp", "C", 3), series(2, "soc.clock", "MHz")
END = {"type": "event", "t_ms": 2000, "kind": "end"}
SMALL = recording(*SERIES, [0, 50000, 600], [1000, 51000, 1500], [2000, 52000, 1500], END)


def test_format_1_opens_whole():
    text = (SHELF / "format-1.jsonl").read_text()
    written, log = parse(text), read(text)
    assert (log.wall_ms, log.seconds, log.facts) == (written.wall_ms, written.seconds, written.facts)
    for name in written.rows[-1]:
        assert log[name] == written[name]
    assert all(event in log.events for event in written.events if not event["kind"].startswith("throttle"))
    result = report(SHELF / "format-1.jsonl")
    assert (result["complete"], result["samples"], result["verdict"]) == (True, len(written.rows), "fail")
    assert result["first_throttle"]["cause"] == "heat"


@pytest.mark.parametrize("resave", [
    lambda text: gzip.compress(text.encode()),
    lambda text: gzip.compress(text[:200].encode()) + gzip.compress(text[200:].encode()) + bytes(100),
    lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
    lambda text: text.encode("utf-16"),
    lambda text: text.rstrip(),
    lambda text: "".join(json.dumps(json.loads(line), sort_keys=True) + "\n" for line in text.splitlines()),
], ids=["gzip", "two members and padding", "windows", "utf-16", "no last line end", "through a JSON tool"])
def test_saved_another_way(resave):
    assert read(resave(SMALL)) == read(SMALL)


def test_what_a_later_version_may_add_is_skipped():
    log = read(recording(
        {**SERIES[0], "colour": "red"}, {**series(2, "gpu.haze", "lux", 1), "kind": "odd"}, {"type": "photo"},
        [0, 50000, 15, {"extra": True, "late_ms": 4}], [1000, "melted", "stale"],
        {"type": "event", "t_ms": 1000, "kind": "eclipse", "text": "it went dark"}, first={**FIRST_LINE, "host": "x"}))
    assert (log["soc.temp"], log["gpu.haze"], log.damaged) == ([50, None], [1.5, "stale"], 0)
    assert "it went dark" in [event["text"] for event in log.events]


def test_a_newer_format_is_refused():
    message = refusal(recording([0], first={**FIRST_LINE, "version": 2}))
    assert "version 2" in message and "upgrade" in message


@pytest.mark.parametrize("lost", [0, 1])
@pytest.mark.parametrize("stand_in", ['{"type":"ser', "", '{"type":"series","column":1}'])
def test_a_lost_declaration_shifts_no_column(lost, stand_in):
    lines = list(SERIES)
    lines[lost] = stand_in
    log = read(recording(*lines, [0, 50000, 600], [1000, 51000, 1500]))
    assert log["soc.temp"] == ([None, None] if lost == 0 else [50, 51])
    assert log["soc.clock"] == ([600, 1500] if lost == 0 else [None, None])


@pytest.mark.parametrize("row", ["[1000,51,000,1500]", "[1000,510001500]", "[1000,51000,15", "[1000,5.5,1500]", "7",
                                 "[-5,51000,1500]", "[1000,99999999999999999999,1500]", "[null,1,2]", "\0" * 100])
def test_a_damaged_row_costs_that_row(row):
    log = read(recording(*SERIES, [0, 50000, 600], row, [2000, 52000, 1500]))
    assert (log["soc.temp"], log.damaged, log.facts["file.first_damaged_line"]) == ([50, 52], 1, "5")


def test_a_banner_before_the_first_line():
    log = read("Linux pi 6.6.20 aarch64\n" + SMALL)
    assert (log.wall_ms, len(log.rows), log.damaged) == (FIRST_LINE["wall_ms"], 3, 1)


@pytest.mark.parametrize("padding", [0, 4096])
def test_a_cut_gzip_keeps_what_it_has(padding):
    packer = zlib.compressobj(wbits=31)
    packed = packer.compress(SMALL[:SMALL.index("[2000") + 8].encode()) + packer.flush(zlib.Z_SYNC_FLUSH)
    log = read(packed + bytes(padding))
    assert (log["soc.temp"], log.damaged) == ([50, 51], 1)
    assert not report("log")["complete"]


def test_a_gzip_with_a_wrong_byte_is_refused():
    assert "gzip data is damaged" in refusal(gzip.compress(SMALL.encode(), 0, mtime=0).replace(b"51000", b"91000"))


@pytest.mark.parametrize("first", [SMALL, SMALL[:-10]], ids=["whole", "torn"])
def test_two_runs_in_one_file_are_not_read_as_one(first):
    message = refusal(first + SMALL)
    assert f"line {first.count(chr(10)) + 1}: a second recording" in message and "csplit" in message


@pytest.mark.parametrize("junk", ["x" * (3 << 20), "x\n" * 600000, "[" * 100000, "\0" * (1 << 20) + "\xff" * (2 << 20)],
                         ids=["one line", "many lines", "nested", "erased flash"])
def test_junk_at_the_end_costs_nothing(junk):
    log = read(SMALL + junk)
    assert log.rows == read(SMALL).rows and log.facts["file.first_damaged_line"] == "8"
    assert "file.damaged_events" not in log.facts


def test_reading_goes_on_after_a_line_past_the_limit():
    log = read(recording(*SERIES, [0, 50000, 600], "x" * (3 << 20), [2000, 52000, 1500], "?", END))
    assert (log["soc.temp"], log.damaged, log.facts["file.damaged_events"]) == ([50, 52], 2, "2")


@pytest.mark.parametrize("times, kept", [
    ([0, 1, 2, 93, 4, 5, 6], [0, 1, 2, 4, 5, 6]),
    ([9, 1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]),
    ([0, 1, 2, 3, 4, 5, 96], [0, 1, 2, 3, 4, 5]),
    ([0, 1, 92, 93, 4, 5, 6], [0, 1, 4, 5, 6]),
    ([0, 1, 2, 93, 94, 95, 96], [0, 1, 2, 93, 94, 95, 96]),
    ([0, 1, 2, 93, 14, 95, 96], [0, 1, 2, 93, 95, 96]),
], ids=["ahead", "first", "last", "two", "a true hole", "behind, after a hole"])
def test_a_wrong_time_costs_that_row(times, kept):
    log = read(recording(*SERIES, *([t * 1000, 50000, 600] for t in times), {**END, "t_ms": kept[-1] * 1000 + 1000}))
    assert (log.seconds, log.damaged) == (kept, len(times) - len(kept))


@pytest.mark.parametrize("make, words", [
    (lambda: recording(*SERIES) + "x" * (2 << 20), "line 4: the line is longer than 1 MiB"),
    (lambda: recording(series(4097, "x", "")), "line 2: more than 4096 series"),
    (lambda: recording(*({"type": "fact", "key": str(n), "value": "x"} for n in range(8193))), "8192 facts"),
    (lambda: recording("[" * 100000), "line 2: nested more than"),
    (lambda: SMALL + "\n" * 600000, "no sample in 500000 lines"),
    (lambda: gzip.compress(SMALL.encode()) + gzip.compress(bytes(1 << 20)) * 2000, "limit"),
], ids=["line", "series", "facts", "nesting", "blank lines", "unpacked size"])
def test_limits(make, words):
    assert words in refusal(make())
