"""Whatever a recording holds is summed up in the JSON and shown in the HTML, even if its name is new to us."""
import html
import re
from xml.etree import ElementTree

import pytest

from support.logs import recording, save, series
from support.program import report, run

EXTRA = {"extra": True}


class Gallery:
    """The end of a page: its small plots by title, and its lines of text."""

    def __init__(self, *files):
        done = run("report", "--html", "-", *files)
        assert done.returncode == 0, done.stderr
        self.source = done.stdout.split("Every series")[1]
        self.all = [ElementTree.fromstring(svg) for svg in re.findall(r"<svg.*?</svg>", self.source, re.S)]
        self.plots = {plot.get("aria-label"): plot for plot in self.all}
        self.listed = [html.unescape(line) for line in re.findall(r"^(.*)<br>$", self.source, re.M)]

    def words(self, title):
        return " ".join(text.text for text in self.plots[title].findall(".//{*}text"))

    def curves(self, title, kind="curve"):
        """Without the samples in the key."""
        return [path.get("d") for path in self.plots[title].findall(".//{*}path")
                if kind in path.get("class") and "L" not in path.get("d")]


def heights(path):
    """Of each corner of a path, in pixels from the top."""
    found = []
    for command, y in re.findall(r"([Ml])[-\d.]+ ([-\d.]+)", path):
        found.append(float(y) + (found[-1] if command == "l" else 0))
    return found


def test_json_has_the_minimum_mean_and_maximum():
    path = save(recording(series(1, "gizmo.level", "V", 2), series(2, "gizmo.mute", ""), series(3, "gizmo.big", ""),
                          [0, -150, None, 2**50], [1000, None, None, 2**50], [2000, 250, None, 2**50],
                          series(4, "gizmo.late", ""), [3000, 1, None, 2**50, 7]))
    assert report(path)["series"] == {"gizmo.level": {"min": -1.5, "mean": 0.3367, "max": 2.5},
                                      "gizmo.mute": {"min": None, "mean": None, "max": None},
                                      "gizmo.big": {"min": 2**50, "mean": 2**50, "max": 2**50},
                                      "gizmo.late": {"min": 7, "mean": 7, "max": 7}}


def test_an_extra_sample_is_a_peak_but_moves_no_mean():
    rows = [[t * 1000, 10] for t in range(2000)]
    rows[1001:1001] = [[1000_000 + ms, 90, EXTRA] for ms in range(100, 900, 100)]
    path = save(recording(series(1, "gizmo.level", "V"), *rows))
    assert report(path)["series"]["gizmo.level"] == {"min": 10, "mean": 10, "max": 90}
    gallery = Gallery(path)
    line = heights(gallery.curves("gizmo.level, V")[0])
    assert len({round(height, 1) for height in line}) == 2 and line.count(min(line)) == 1
    band = heights(gallery.curves("gizmo.level, V", "band")[0])
    assert max(band) - min(band) > 60


def test_instances_share_a_plot_unless_their_units_differ():
    path = save(recording(series(1, "gizmo.flow[a]", "l/s") | {"label": "Inlet", "origin": "estimated"},
                          series(2, "gizmo.flowing", ""), series(3, "gizmo.flow[b]", "l/s"),
                          series(4, "gizmo.flow[c]", "%"), [0, 1, 0, 5, 0], [1000, 3, 1, 6, 9]))
    gallery = Gallery(path)
    assert {title: len(gallery.curves(title)) for title in gallery.plots} == {
        "gizmo.flow, l/s": 2, "gizmo.flow, %": 1, "gizmo.flowing": 1}
    assert "gizmo.flow[a] (Inlet, estimated): 1 to 3 l/s, mean 2.0" in gallery.words("gizmo.flow, l/s")


def test_what_never_changes_is_listed_but_a_gap_is_drawn():
    path = save(recording(series(1, "cap", "mA") | {"origin": "declared"}, series(2, "mute", "V"),
                          series(3, "patchy", ""), [0, 600, None, 1], [1000, 600, None, None], [2000, 600, None, 1]))
    gallery = Gallery(path)
    assert gallery.listed == ["cap (declared): 600 mA", "mute: no reading"]
    assert gallery.curves("patchy")[0].count("M") == 2


@pytest.mark.parametrize("copies", [1, 2])
def test_names_stay_text(copies):
    name = '<script>"&'
    path = save(recording(series(1, f"a[{name}]", name) | {"label": name + "!"}, series(2, name, "") | {"label": name},
                          [0, 1, 1], [1000, 2, 1]))
    gallery = Gallery(*[path] * copies)
    assert gallery.source.count("<script") == 1 and gallery.listed == [f"{name} ({name}): 1"]
    assert f"a[{name}]" in gallery.words(*gallery.plots)


def test_the_most_series_are_all_shown_though_they_come_late():
    lines = [series(1, "first", ""), *([t * 1000, 99 if t == 77 else 1] for t in range(500))]
    lines += [series(column, f"many[{column}]", "") for column in range(2, 4097)]
    gallery = Gallery(save(recording(*lines, [500_000, *[1] * 4096], [501_000, *[2] * 4096])))
    assert len(set(re.findall(r"many\[\d+\]: 1 to 2", gallery.source))) == 4095 and len(gallery.all) == 513
    band = heights(gallery.curves("first", "band")[0])
    assert max(band) - min(band) > 60


def test_a_comparison_has_a_line_for_each_run():
    declared = [series(1, "same", ""), series(2, "differs", ""), series(3, "moves[x]", "")]
    one = save(recording(*declared, [0, 1, 1, 1], [1000, 1, 1, 2]), "one")
    two = save(recording(*declared, series(4, "only", ""), [0, 1, 2, 1, 5], [1000, 1, 2, 4, 5]), "two")
    gallery = Gallery(one, two)
    assert gallery.listed == ["same: 1"]
    assert {title: len(gallery.curves(title)) for title in gallery.plots} == {"differs": 2, "moves[x]": 2, "only": 1}
    assert "one: 1 to 2, mean 1.5 two: 1 to 4, mean 2.5" in gallery.words("moves[x]")

    gallery = Gallery(*[one] * 17)
    assert len(gallery.curves("moves[x]")) == 16 and "first 16 of the 17 runs" in gallery.source
