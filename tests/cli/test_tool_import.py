"""The logs of stressberry, bcmstat and bare vcgencmd."""
import json
import math
import re

import pytest

from support.logs import read, refusal
from support.program import report

TIMES = list(range(0, 200, 2))


def celsius(t, start=40, stop=140):
    """A jump when the load starts and stops, and a slow curve after each."""
    def heat(since):
        return 0 if since <= 0 else 4 + 30 * (1 - math.exp(-since / 60))
    return round(45 + heat(t - start) - heat(t - stop), 1)


def block(name, values):
    return f"{name}:\n" + "".join(f"- {value}\n" for value in values)


def flow(name, values):
    return f"{name}: " + str(list(values)).replace("0, ", "0,\n  ") + "\n"


TEMPS = [celsius(t) for t in TIMES]
CLOCKS = [1500.3 if 40 <= t < 140 or t in (10, 170) else 600.1 for t in TIMES]


@pytest.mark.parametrize("content", [
    "# This file was created by stressberry v0.3.3 on 2024-03-30 01:51:33\nambient: []\n"
    + block("cpu frequency", CLOCKS) + "name: 'Lid: on'\n" + block("temperature", TEMPS) + block("time", TIMES),
    flow("time", TIMES) + "notes: {time: [1], name: x}\n" + flow("temperature", TEMPS) + 'name: "Lid: on"\n',
    ("name: 'Lid: on'\n" + block("temperature", TEMPS) + block("time", TIMES)).replace("\n", "\r\n").encode("utf-16"),
    json.dumps({"name": "Lid: on", "time": TIMES, "temperature": TEMPS}),
], ids=["block", "flow", "utf-16", "json"])
def test_stressberry(content):
    log = read(content)
    assert (log.seconds, log["soc.temp"]) == (TIMES, TEMPS)
    assert (log.facts["file.format"], log.facts["run.label"]) == ("stressberry", "Lid: on")
    assert log.times_of("load-start") == [40] and log.times_of("load-stop") == [pytest.approx(140, abs=2)]
    assert log.events[0]["subject"] == "inferred"


@pytest.mark.parametrize("throttled_mhz", [1000, 600])
def test_stressberry_throttling_is_not_the_end_of_the_load(throttled_mhz):
    temps = [min(celsius(t) + 15, 81) if t <= 140 else celsius(t) for t in TIMES]
    clocks = [600 if not 40 <= t < 140 else 1500 if t < 100 else throttled_mhz for t in TIMES]
    log = read(block("cpu frequency", clocks) + block("temperature", temps) + block("time", TIMES))
    assert log.times_of("load-stop") == [pytest.approx(140, abs=2)]
    assert report("log")["first_throttle"]["after_load_s"] == pytest.approx(60, abs=4)


def test_stressberry_without_a_load():
    assert read(block("temperature", [45, 46] * 50) + block("time", TIMES)).events == []


def test_stressberry_ambient_and_overrides():
    content = "name: a\n" + flow("ambient", [0, 21, 23]) + flow("temperature", [50, 51, 52]) + flow("time", [0, 2, 4])
    assert read(content).facts["run.ambient_c"] == "22.0"
    facts = read(content, "--label", "b", "--ambient", 30, "--throttle-temp", 60).facts
    assert (facts["run.label"], facts["run.ambient_c"], facts["run.throttle_c"]) == ("b", "30", "60")


@pytest.mark.parametrize("content, words", [
    (block("temperature", [50, 51]), 'no "time" list'),
    (block("temperature", [50, 51]) + block("time", [0]), 'line 1: "temperature" has 2 values and "time" has 1'),
    (block("temperature", [50, "warm"]) + block("time", [0, 2]), 'line 3: "warm"'),
    (block("temperature", [50, 51]) + block("time", [2, 0]), "value 2"),
    ("temperature: [50, 51]\ntime: [0, 2}\n", "line 2: not valid YAML"),
    ("temperature: &a [50]\ntime: *a\n", "line 2: YAML aliases"),
    ("time: " + "[" * 5000, "nested more than 16"),
    ((block("temperature", [50]) + block("time", [0])) * 2, "line 5"),
], ids=range(8))
def test_stressberry_refusals(content, words):
    assert words in refusal(content)


PREAMBLE = """  Config: v0.5.5, args "yx", priority lowest (+19)
   Board: 4 x ARMv7 cores available, ondemand governor (Pi4 rev 1.1, BCM2838 SoC with 4GB RAM by Sony UK)
HW Block: |   ARM   |  Core  |  H264  |    SDRAM    |
Max Freq: | 1500MHz | 500MHz | 500MHz |   3180MHz   |

"""
HEADINGS = """\
Time     UFT Vcore      ARM    Core Core Temp (Max) PMIC Temp (Max)  IRQ/s RX kB/s  %user %total   cpu0 GPUMem Free
======== === ====== ======= ======= =============== =============== ====== ======= ====== ====== ====== ===========
"""


def bcmstat_row(time, flags, mhz, temp, load):
    return (f"{time} {flags} 0.8500 \x1b[0;31m{mhz:4}Mhz\x1b[0m  500Mhz {temp:.2f}C (\x1b[0;32m85.00C\x1b[0m) "
            f"40.50C (41.00C)  1,234       0   1.00 {load:6.2f}  12.50  44M ( 93%)\n")


BCMSTAT = (PREAMBLE + HEADINGS + bcmstat_row("23:59:58", "   ", 600, 50.25, 2)
           + bcmstat_row("00:00:00", "U T", 600, 60, 100) + "\n" + HEADINGS
           + bcmstat_row("00:00:02", "uFt", 1000, 81.5, 100))


def for_a_spreadsheet(text):
    return re.sub(r"\x1b\[[0-9;]*m|Mhz|[()]|(?<=\d)C", "", text).replace(".", ",")


@pytest.mark.parametrize("resave", [str, for_a_spreadsheet, lambda text: re.sub(" +", "\t", text[len(PREAMBLE):])])
def test_bcmstat(resave):
    log = read(resave(BCMSTAT))
    assert (log.seconds, log["soc.temp"], log["soc.clock"]) == ([0, 2, 4], [50.25, 60, 81.5], [600, 600, 1000])
    assert (log["cpu.load"], log["cpu.load[0]"][0], log["temp[pmic]"][0]) == ([2, 100, 100], 12.5, 40.5)
    assert log["throttle.raw"] == [0, 0x50005, 0x70002]
    assert (log["throttle.undervoltage"], log["throttle.heat"]) == ([0, 1, 0], [0, 0, 1])
    assert log.facts["file.format"] == "bcmstat" and log.damaged == 0


def test_bcmstat_facts_and_a_cut_row():
    log = read(BCMSTAT + "00:00:04 uFt 0.8500 10")
    assert log.facts["soc.max_mhz"] == "1500" and log.facts["board.model"].startswith("Pi4 rev 1.1")
    assert (len(log.rows), log.damaged) == (3, 1)


def test_line_formats_count_a_torn_line_and_take_an_interval():
    loop = "10:00:00\ntemp=50.0'C\n10:00:02\ntemp=51.0'C\n10:00:04\ntemp=52.0'C\n"
    for content in BCMSTAT, loop:
        log = read(content + "\0" * 100, "--columns", "interval=5")
        assert (log.seconds, log.damaged) == ([0, 5, 10], 1)


def test_bcmstat_without_headings():
    assert "no headings" in refusal(PREAMBLE + bcmstat_row("10:00:00", "   ", 600, 50, 2))


@pytest.mark.parametrize("time, options", [("Sat 30 Mar 01:51:3{} GMT 2024\n", ()), ("171176349{}\n", ()),
                                           ("", ("--columns", "interval=2"))])
def test_vcgencmd_with_a_line_for_each_reading(time, options):
    content = "".join(f"{time.format(t)}temp={temp}'C\nfrequency(1)=500000000\nfrequency(48)={mhz}000000\n"
                      f"volt=0.85V\nthrottled={flags}\n"
                      for t, temp, mhz, flags in [(0, 50.5, 1500, "0x0"), (2, 60, 600, "0x50005")])
    log = read(content, *options)
    assert (log.seconds, log["soc.temp"], log["soc.clock"]) == ([0, 2], [50.5, 60], [1500, 600])
    assert (log["throttle.undervoltage"], log.damaged) == ([0, 1], 0)
    assert time or "interval=" in refusal(content)


@pytest.mark.parametrize("time", ["10:00:0{}: ", "Sat 30 Mar 10:00:0{} GMT 2024 - ", "--- 10:00:0{} ---\n"])
def test_vcgencmd_with_words_before_its_replies(time):
    log = read("".join(f"{time.format(t)}temp={temp}'C\narm:\tfrequency(0)={mhz}000000\n"
                       "core:\tfrequency(0)=910000000\nthrottled=0x0\n"
                       for t, temp, mhz in [(0, 50.5, 1500), (2, 60, 2400)]))
    assert (log.seconds, log["soc.temp"], log["soc.clock"], log.damaged) == ([0, 2], [50.5, 60], [1500, 2400], 0)
