"""Comparisons: the ranking, --sort, unlike runs and CSV."""
import csv
import json
import re

import pytest

from support.program import run
from support.story import Story


def cooler(name, temp, clock=2400, facts=(), load="yes", workers=4, seconds=60, cutoff=False, **flags):
    story = Story({"soc.max_mhz": 2400, "soc.throttle_c": 85, **dict(facts)},
                  temp=40, clock=1500, load=0, heat=0, volt=0).hold(5)
    story.event("load-start", "started", load, workers).hold(seconds, temp=temp, clock=clock, load=100, **flags)
    if cutoff:
        story.event("cutoff", "cut-off", "heat")
    return story.event("load-stop", "stopped", load).hold(2, load=0, heat=0, volt=0).save(name)


def compared(*args):
    done = run("report", *args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def ranks(*args):
    return [one["rank"] for one in json.loads(compared("--json", *args))["runs"]]


def test_verdict_then_speed_then_temperature():
    paths = [cooler("worst", 86, 1500, heat=1), cooler("warm", 70), cooler("bad", 87, 2000, heat=1),
             cooler("cool", 55, 2398), cooler("twin", 70)]
    assert ranks(*paths) == [5, 2, 4, 1, 2]
    text = compared(*paths)
    assert re.findall(r"^(\d) +(\w+) +(?:PASS|FAIL)", text, re.M) == [
        ("1", "cool"), ("2", "warm"), ("2", "twin"), ("4", "bad"), ("5", "worst")]
    assert "unlike" not in text


def test_a_run_that_a_weak_supply_kept_cool_is_not_best():
    paths = [cooler("starved", 50, 1500, volt=1), cooler("hot", 86, 1500, heat=1)]
    assert ranks(*paths) == [2, 1]
    assert re.search(r"starved .* 50\.0\+?\*", compared(*paths)) and "* cooler because" in compared(*paths)


def test_a_run_that_was_cut_off_did_not_hold_its_speed():
    assert ranks(cooler("cut", 60, cutoff=True), cooler("hot", 86, 1500, heat=1)) == [2, 1]


def test_the_room_counts_only_if_every_run_has_one():
    paths = [cooler("winter", 55, facts={"run.ambient_c": 10}), cooler("summer", 60, facts={"run.ambient_c": 30})]
    assert ranks(*paths) == [2, 1] and "rise over ambient" in compared(*paths)
    assert ranks(*paths, cooler("anywhere", 70)) == [1, 2, 3]


def test_one_run_has_no_rank():
    assert "rank" not in json.loads(compared("--json", cooler("one", 50)))["runs"][0]


@pytest.mark.parametrize("key, expected", [
    ("peak_temp_c", [1, 3, 2]), ("peak_temp_c:desc", [3, 1, 2]), ("sustained_clock_mhz", [3, 2, 1]),
    ("gflops_fp64", [2, 1, 3]), ("gflops_fp64:ASC", [1, 2, 3]), ("seq_read_p99_us", [1, 2, 3])])
def test_sorting_by_a_figure_or_a_score(key, expected):
    def scores(number):
        return {"score.value[gflops_fp64]": number, "score.value[seq_read_p99_us]": number}
    paths = [cooler("a", 50, 1500, scores(9), volt=1), cooler("b", 70, 2390, scores(10)), cooler("c", 60)]
    assert ranks("--sort", key, *paths) == expected
    assert f"Ranked by {key.split(':')[0]}" in compared("--sort", key, *paths)


@pytest.mark.parametrize("key, cause", [("heat", "neither a number"), ("energy_wh", "no run measured"),
                                        ("peak_temp_c:up", ":asc or :desc"), ("", "--sort")])
def test_a_key_that_cannot_rank_is_refused(key, cause):
    done = run("report", "--sort", key, cooler("a", 50), cooler("b", 60))
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


USUAL = {"run.ambient_c": 22, "board.model": "Pi 5", "cluster.governor[0]": "ondemand",
         "board.setting[over_voltage]": 0}


@pytest.mark.parametrize("change, facts, expected", [
    ({"load": "burn"}, {}, {"Load": "yes (a); burn (b)"}),
    ({"workers": 2}, {}, {"Workers": "4 (a); 2 (b)"}),
    ({"seconds": 30}, {}, {"Time under load": "60 s (a); 30 s (b)"}),
    ({}, {"run.ambient_c": 30}, {"Room": "22.0 C (a); 30.0 C (b)"}),
    ({"seconds": 55}, {"run.ambient_c": 23}, {}),
    ({}, {"board.model": "Pi 4"}, {"Board": "Pi 5 (a); Pi 4 (b)"}),
    ({}, {"soc.max_mhz": 3000}, {"Top clock": "2400 MHz (a); 3000 MHz (b)"}),
    ({}, {"cluster.governor[0]": "performance"}, {"Governor": "ondemand (a); performance (b)"}),
    ({}, {"board.setting[over_voltage]": 4}, {"Firmware settings": "over_voltage=0 (a); over_voltage=4 (b)"})])
def test_unlike_runs_are_said_to_be(change, facts, expected):
    paths = [cooler("a", 50, facts=USUAL), cooler("b", 50, facts={**USUAL, **facts}, **change)]
    assert json.loads(compared("--json", *paths))["unlike"] == expected
    for form in ([], ["--markdown"], ["--html", "-"]):
        assert ("These runs are unlike" in compared(*form, *paths)) == bool(expected)


def test_the_table_as_csv():
    paths = [cooler("hot", 86, 1500, {"run.label": '=1+1, "hot"'}, heat=1),
             cooler("cool", 55, facts={"score.value[gflops_fp64]": 71.2})]
    cool, hot = csv.DictReader(compared("--csv", *paths).splitlines())
    assert (cool["rank"], cool["verdict"], cool["gflops_fp64"], float(cool["peak_temp_c"])) == ("1", "pass", "71.2", 55)
    assert (hot["name"], hot["first_throttle_cause"]) == ("'=1+1, \"hot\"", "heat")
    assert hot["gflops_fp64"] == hot["idle_power_w"] == "" and None not in hot
    assert run("report", "--csv", "--json", *paths).returncode == 2
