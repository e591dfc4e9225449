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
        self.words = {text.text: text for text in self.root.findall(".//{*}text")}

    def paths(self, name):
        return [path.get("d") for path in self.root.findall(".//{*}path") if name in path.get("class")]

    def lowest_of(self, colour, low, high):
        """The lowest value that a line reaches, by the labels of two marks on its scale."""
        line, y, lowest = self.paths(f"curve line{colour}")[0], 0, 0
        for move, step in re.findall(r"([Ml])[-\d.]+ ([-\d.]+)", line):
            y = float(step) + (y if move == "l" else 0)
            lowest = max(lowest, y)
        low_y, high_y = (float(self.words[str(mark)].get("y")) - 4 for mark in (low, high))
        return low + (lowest - low_y) * (high - low) / (high_y - low_y)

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


def test_a_dip_shorter_than_a_pixel_is_drawn_to_its_true_depth():
    story = Story(clock=2400, input=5.1).hold(3000).hold(1, clock=1500, input=4.6).hold(3000, clock=2400, input=5.1)
    plot = Plot(story.save("run.jsonl"))
    assert plot.lowest_of(1, 1000, 2000) == pytest.approx(1500, abs=10)
    assert plot.lowest_of(4, 4.6, 5) == pytest.approx(4.6, abs=0.005)


def test_the_input_and_the_fans_are_plotted():
    pi = Story({"board.family": "raspberry-pi"}, input=5, fan=3000, fan2=900, drive=50).hold(9).save("pi.jsonl")
    other = Story(input=12, drive=50).hold(9).save("other.jsonl")
    assert {"Input, V", "under-voltage below 4.63 V", "Fan, rpm", "pwmfan", "case"} <= Plot(pi).words.keys()
    assert "Fan, % (as driven)" in Plot(other).words and "4.63" not in Plot(other).source
    assert {"Input, V", "Fan, rpm"} <= Plot(pi, other).words.keys()


def test_a_plot_names_the_load_the_room_and_the_date():
    warm, other = soak({"run.ambient_c": 30}).save("warm.jsonl"), soak().save("other.jsonl")
    assert "Load: yes x4. Room: 30 °C. Date: 2025-06-15." in Plot(warm).words
    assert "Load: yes x4. Room: 30 °C (1), not known (2). Date: 2025-06-15." in Plot(warm, other).words


@pytest.mark.parametrize("runs", [1, 2])
def test_options_choose_the_title_panels_size_and_colours(runs):
    plot = Plot(*[soak().save("run.jsonl")] * runs, "--chart-title", "Lid <on>", "--chart-panels", "Clock, power",
                "--chart-size", "1200x675", "--chart-theme", "dark")
    assert {"Lid <on>", "Clock, MHz", "Power, W (estimated)"} <= plot.words.keys()
    assert "Temperature, °C" not in plot.words
    assert (plot.root.get("width"), plot.root.get("height")) == ("1200", "675")
    assert "#14181d" in plot.source and "@media" not in plot.source


@pytest.mark.parametrize("option, value", [("panels", "temp,heat"), ("panels", ""), ("size", "1200x"),
                                           ("size", "10x10"), ("size", "1e9"), ("theme", "blue")])
def test_a_wrong_chart_option_is_named_and_nothing_is_written(option, value, tmp_path):
    done = run("report", soak().save("run.jsonl"), "--svg", "x.svg", f"--chart-{option}", value)
    assert done.returncode == 2 and f"--chart-{option}" in done.stderr and not (tmp_path / "x.svg").exists()


def test_surprises_are_warned_of():
    path = soak().save("run.jsonl")
    assert "x.png will hold SVG" in run("report", path, "--svg", "x.png").stderr
    assert run("report", path, "--svg", "x.SVG").stderr == ""
    assert "do nothing without" in run("report", path, "--chart-size", "900").stderr


def test_bars_are_in_the_order_of_rank_and_carry_the_verdict():
    page = run("report", "--html", "-", soak().save("hot.jsonl"), soak(heat=0).save("good.jsonl")).stdout
    bars = ElementTree.fromstring(re.search(r'<svg[^>]*"Sustained clock, MHz".*?</svg>', page, re.S)[0])
    assert [text.text for text in bars.findall("{*}text")][1:5] == [
        "good.jsonl \u2013 PASS", "2400", "hot.jsonl \u2013 FAIL", "1500"]
    good, hot = (float(bar.get("width")) for bar in bars.findall("{*}rect")[1:])
    assert hot / good == pytest.approx(1500 / 2400, abs=0.001)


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
