"""soaktop report: the verdict in each format, comparisons, and its outputs."""
import json
import re
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest

from support.logs import recording, save, series
from support.program import SOAKTOP, report, run
from support.story import Story, soak

HOSTILE = '<script>alert(1)</script> "a"&b | *c* [d](e) \x1b[2J'
CLEANED = HOSTILE.replace("\x1b", "?")


def printed(*args):
    done = run("report", *args)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.texts = set(), set(), []
        self.script_count = 0
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.script_count += tag == "script"
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize("option, time, verdict", [("--to", "15:09:40", "unknown"), ("--from", "15:08:25", "unknown"),
                                                   ("--to", "15:08:10", "pass"), ("--from", "15:10:05", "pass")])
def test_a_hole_at_the_edge_of_a_stretch_still_counts(option, time, verdict, monkeypatch):
    """The run starts at 15:06:40, and has no samples from 15:08:20 to 15:10:00."""
    monkeypatch.setenv("TZ", "UTC")
    story = Story({"soc.max_mhz": 2400}, temp=50, clock=2400, load=100, heat=0, volt=0)
    path = story.start().hold(100).skip(100).hold(100).stop().save("hole.jsonl")
    assert report(path, option, f"2025-06-15 {time}")["verdict"] == verdict


def test_the_verdict_reads_like_a_review():
    text = printed(soak({"run.ambient_c": 22}).save("run.jsonl"))
    for words in ["FAIL: throttled by heat", "yes x4 for 60 s", "idle 50.0 C, peak 85.1 C", "over ambient (22.0 C)",
                  "throttled after 30 s of load, at 85.1 C; for 30 s", "lowest 1500 MHz", "idle 3.0 W, peak 10.0 W",
                  "estimated"]:
        assert words in text


def test_json_is_exact_and_unknown_is_null():
    text = printed("--json", soak().save("run.jsonl"))
    assert '"peak_temp_c": 85.1,' in text
    result = json.loads(text)["runs"][0]
    assert (result["verdict"], result["complete"], result["samples"], result["duration_s"]) == ("fail", True, 75, 74)
    assert result["first_throttle"].items() >= {"at_s": 40, "after_load_s": 30, "cause": "heat", "temp_c": 85.1}.items()
    assert result["throttled"]["heat"]["duration_s"] == 30 and result["throttled"]["undervoltage"]["episodes"] == 0

    bare = report(Story(temp=50).hold(5).save("bare.jsonl"))
    assert bare.keys() == result.keys() and bare["verdict"] == "unknown"
    for key in ["first_throttle", "lowest_clock_mhz", "settled", "peak_power_w", "energy_wh", "pcie_errors", "label"]:
        assert bare[key] is None
    assert bare["throttled"]["heat"]["episodes"] is None


def test_every_json_key_is_documented():
    def keys(value):
        children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        return {*(value if isinstance(value, dict) else []), *(key for child in children for key in keys(child))}

    result = report(soak().event("note", "lid off").save("run.jsonl")) | {"facts": {}}
    result["series"] = list(result["series"].values())
    manual = (Path(__file__).resolve().parents[2] / "docs/reports.md").read_text()
    assert {key for key in keys(result) if f"`{key}`" not in manual} == set()


def test_a_test_and_its_recording_give_the_same_run():
    live = json.loads(run("test", "--demo=heatsink", "--json", "--record", "run.jsonl").stdout)["runs"][0]
    later = report("run.jsonl")
    for key in live.keys() - {"facts"}:
        assert later[key] == live[key], key


@pytest.mark.parametrize("heat, words, full_speed", [(0, "  taken at full speed", True),
                                                     (1, "not taken at full speed", False)])
def test_a_score_carries_its_standing(heat, words, full_speed):
    path = soak({"score.value[gflops_fp64]": "31.5", "score.label[gflops_fp64]": "Arithmetic",
                 "score.unit[gflops_fp64]": "GFLOPS", "score.value[aes]": "yes"}, heat=heat).save("run.jsonl")
    assert words in printed(path) and "31.5 GFLOPS" in printed(path)
    assert report(path)["results"] == {"gflops_fp64": 31.5, "aes": True}
    assert report(path)["full_speed"] is full_speed
    assert re.search(r"Arithmetic +GFLOPS +31.5\n", printed(path, soak().save("other.jsonl")))


def test_a_board_that_died():
    path = Story(temp=60, heat=0).hold(3).start().hold(5).save("run.jsonl", ended=False)
    assert "ends without a stop after 15:06:47" in printed(path)
    assert "ends without a stop" in printed("--svg", "-", path)
    assert report(path)["complete"] is False


def test_a_comparison_has_a_row_for_each_run():
    files = [soak({"run.label": "bare"}).save("a.jsonl"), soak({"run.label": "fan"}, heat=0).save("b.jsonl")]
    text = printed(*files)
    assert re.search(r"^2 +bare +FAIL +heat at 30 s +30 s +50.0 +85.1 ", text, re.M)
    assert re.search(r"^1 +fan +PASS +none +- +50.0 .* ~3.0 ", text, re.M) and "~ estimated" in text
    assert "| bare | FAIL | heat at 30 s |" in printed("--markdown", *files)
    assert [result["label"] for result in json.loads(printed("--json", *files))["runs"]] == ["bare", "fan"]


def test_a_comparison_marks_a_board_that_died():
    start = [series(1, "soc.temp", "C"), [0, 50], [1000, 60]]
    save(recording(*start), "died")
    save(recording(*start, {"type": "event", "t_ms": 1000, "kind": "end"}), "whole")
    text = run("report", "died", "whole").stdout
    assert re.search(r"^\d +died +UNKNOWN! ", text, re.M) and re.search(r"^\d +whole +UNKNOWN ", text, re.M)
    assert "Key: ! ends without a stop" in text


def test_runs_of_one_name_are_told_apart():
    text = printed(soak().save("fan/run.jsonl"), soak().save("case/run.jsonl"))
    assert "  fan/run.jsonl " in text and "  case/run.jsonl " in text


@pytest.mark.parametrize("form", [[], ["--json"], ["--markdown"], ["--html", "-"], ["--svg", "-"]])
def test_simulated_runs_say_so(form):
    real, demo = soak().save("real.jsonl"), soak({"run.simulated": "fan"}).save("demo.jsonl")
    assert "SIMULATED" in printed(*form, demo) and "SIMULATED" in printed(*form, real, demo)
    assert "SIMULATED" not in printed(*form, real)


@pytest.mark.parametrize("copies", [1, 2])
def test_names_stay_text(copies):
    facts = {key: HOSTILE for key in ["run.label", "board.model", "run.command", "score.value[x]", "score.label[x]",
                                      "score.column[x]", "disk.model[sda]"]}
    files = [soak(facts).event("note", HOSTILE).save("<b>\x1b.jsonl")] * copies

    assert "\x1b" not in printed(*files) and CLEANED in printed(*files)
    assert json.loads(printed("--json", *files))["runs"][0]["notes"][0]["text"] == CLEANED
    assert not re.search(r"<|(?<!\\)\*c|(?<!\\)\[d|b \| ", printed("--markdown", *files))
    for form in ["--html", "--svg"]:
        page = Page(printed(form, "-", *files))
        assert page.script_count == ("html" in page.tags) and any(CLEANED in text for text in page.texts)


def test_the_page_needs_nothing_else():
    assert printed("--html", "page.html", "--svg", "plot.svg", soak().save("run.jsonl")) == ""
    text = Path("page.html").read_text()
    page = Page(text)
    assert "svg" in page.tags and not page.tags & {"link", "img"} and not page.attributes & {"src", "href"}
    assert not re.search(r"url\((?!#)|@import", text)
    assert Path("plot.svg").read_text().startswith("<svg xmlns=")


def test_outputs_replace_nothing_unasked():
    recording = soak().save("run.jsonl")
    Path("log.csv").write_text("time,temp\n0,50\n1,51\n")
    Path("old.html").write_text("mine")
    Path("link.csv").hardlink_to("log.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for args in [["--html", "old.html"], ["--svg", "new.svg", "--html", "old.html"], ["--force", "--svg", "link.csv"],
                 ["--force", "--html", recording], ["--html", "one", "--svg", "one"], ["--html", "none/page.html"]]:
        done = run("report", *args, "log.csv")
        assert done.returncode == 2 and str(args[-1]) in done.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before

    assert run("report", "--force", "--html", "two", "--svg", "./two", recording).returncode == 2
    assert not Path("two").exists()
    printed("--force", "--html", "old.html", "log.csv")
    assert "<svg" in Path("old.html").read_text()


def test_one_bad_file_gives_no_report():
    Path("photo.jpg").write_bytes(b"\xff\xd8\xff\xe0" + bytes(range(256)))
    done = run("report", "--html", "page.html", soak().save("run.jsonl"), "photo.jpg")
    assert (done.returncode, done.stdout) == (2, "") and "photo.jpg" in done.stderr
    assert not Path("page.html").exists()


def test_a_full_disk_is_an_error():
    with open("/dev/full", "w") as full:
        done = subprocess.run([SOAKTOP, "report", soak().save("run.jsonl")], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2 and b"cannot write" in done.stderr


def test_a_comparison_does_not_say_none_where_throttling_cannot_be_seen():
    blind = Story(temp=50).hold(5).start().hold(20, temp=70).event("cutoff", "cut-off at 70 C").stop().hold(2)
    text = printed(blind.save("blind.jsonl"), soak(heat=0).save("cool.jsonl"))
    assert re.search(r"^\d +blind.jsonl +FAIL +unknown ", text, re.M)
    assert re.search(r"^\d +cool.jsonl +PASS +none ", text, re.M)


@pytest.mark.parametrize("cooled_s, held", [(0, 1), (10, 2)])
def test_an_interrupted_step_is_not_held(cooled_s, held):
    story = Story(temp=50, heat=0, volt=0).hold(5).event("load-start", "yes x1 started", "yes", 1).hold(30)
    story.event("load-change", "yes x2 running", "yes", 2).hold(30 if cooled_s else 8).stop().hold(cooled_s)
    path = story.event("interrupted", "the test was interrupted").save("steps.jsonl")
    assert report(path)["cores_held"] == held
    assert ("the last step was cut short" in printed(path)) == (held == 1)
