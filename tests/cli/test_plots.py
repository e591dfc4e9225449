"""What the SVG of soaktop report draws, and where."""
import math
import re
from xml.etree import ElementTree

import pytest

from support.program import run
from support.story import Story, soak


class Plot:
    def __init__(self, *args):
        done = run("report", "--svg", "-", *args)
        assert done.returncode == 0, done.stderr
        self.source, self.root = done.stdout, ElementTree.fromstring(done.stdout)
        self.words = {text.text: text for text in self.root.findall("{*}text")}

    def paths(self, name):
        return [path.get("d") for path in self.root.findall("{*}path") if name in path.get("class")]

    def seconds_at(self, x):
        ticks = [(float(words[:-2]), float(text.get("x"))) for words, text in self.words.items()
                 if re.fullmatch(r"-?\d+ s", words)]
        (first_s, first_x), (second_s, second_x) = ticks[:2]
        return first_s + (x - first_x) * (second_s - first_s) / (second_x - first_x)

    def spans(self, name):
        """The ends of each box of the first such path, in seconds."""
        boxes = re.findall(r"M([\d.]+) [\d.]+H([\d.]+)v", self.paths(name)[0])
        return [self.seconds_at(float(x)) for box in boxes for x in box]


def test_only_what_was_measured_gets_a_panel():
    words = Plot(soak().save("run.jsonl")).words
    assert {"Temperature, °C", "Clock, MHz", "Power, W (estimated)", "CPU load, %", "throttles at 85 °C",
            "load starts"} <= words.keys()
    assert "Disk, MB/s" not in words
    words = Plot(Story(temp=None, read=300).hold(9).save("disk.jsonl")).words
    assert "Disk, MB/s" in words and "Temperature, °C" not in words


def test_throttling_is_shaded_where_it_was_with_a_pattern_for_each_cause():
    plot = Plot(soak().hold(5, volt=1).hold(5, volt=0).save("run.jsonl"))
    assert plot.spans("heat-edge faint") == pytest.approx([40, 70], abs=0.3)
    assert plot.spans("volt-edge faint") == pytest.approx([75, 80], abs=0.3)
    assert {"throttled by heat", "under-voltage"} <= plot.words.keys()
    strokes = [path.get("d") for path in plot.root.findall(".//{*}pattern/{*}path")]
    assert len(set(strokes)) == len(strokes) == 3


def test_gaps_stay_gaps():
    story = Story(temp=50).hold(20).hold(1, temp=None).hold(20, temp=51).skip(60).hold(20)
    plot = Plot(story.save("run.jsonl"))
    starts = re.findall(r"M([\d.]+)", plot.paths("curve")[0])
    assert [plot.seconds_at(float(x)) for x in starts] == pytest.approx([0, 21, 101], abs=0.3)


def test_runs_are_laid_over_each_other_from_the_start_of_the_load():
    plot = Plot(soak(idle_s=5).save("a.jsonl"), soak(idle_s=500).save("b.jsonl"))
    lanes = [re.match(r"M([\d.]+)", lane)[1] for lane in plot.paths("heat-edge firm")[:2]]
    assert [plot.seconds_at(float(x)) for x in lanes] == pytest.approx([30, 30], abs=1)


def test_temperatures_are_over_ambient_where_that_is_known():
    warm, cold = soak({"run.ambient_c": 30}).save("warm.jsonl"), soak({"run.ambient_c": 10}).save("cold.jsonl")
    titles = {"Temperature, °C", "Temperature over ambient, °C"}
    assert titles & Plot(warm, cold).words.keys() == {"Temperature over ambient, °C"}
    assert titles <= Plot(warm, soak().save("unknown.jsonl")).words.keys()


def test_notes_and_the_board_are_on_the_plot():
    story = soak({"board.model": "Orange Pi 5"}).event("note", "lid off").hold(5)
    words = Plot(story.save("run.jsonl")).words
    assert "Note 1 at 1:15: lid off" in words and any("Board: Orange Pi 5" in line for line in words)


def test_a_long_noisy_run_gives_a_small_plot_that_keeps_its_dip():
    story = Story(temp=50, clock=2400, volt=0)
    for step in range(20000):
        story.hold(1, temp=60 + 9 * math.sin(step ** 2), volt=step == 12345).skip(29)
    plot = Plot(story.save("week.jsonl"))
    assert len(plot.source) < 60000 and plot.paths("volt-edge faint")[0].count("M") == 1


@pytest.mark.parametrize("story", [
    Story(temp=50), Story(temp=50).hold(1), Story(temp=None).hold(3), Story(temp=-20, watts=-3).hold(3),
    Story(temp=9e12, clock=9e15).hold(1).skip(17 * 10 ** 9).hold(1, temp=-9e12),
    Story({"run.label": "x" + "語" * 300, "soc.throttle_c": 9e15, "run.ambient_c": -9e15}, temp=50).hold(2),
], ids=["no sample", "one sample", "no reading", "negative", "huge", "odd facts"])
def test_odd_runs_still_give_a_sound_plot(story):
    path = story.save("run.jsonl")
    for files in [[path], [path, soak().save("other.jsonl")]]:
        source = Plot(*files).source
        assert len(source) < 60000 and not re.search(r"\b(nan|inf)\b", source)
