"""Limits, --fail-fast, JUnit files, exit codes, and the list of checks in reports."""
import json
import os
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from support.board import POLICY
from support.program import SOAKTOP, report, run
from support.story import Story, soak

CHECKS = ["load", "coverage", "heat", "power", "speed", "devices", "results"]
HEALTHY = ("--demo=fan", "--duration", 70)
BRIEF = ("--idle", 0, "--cool", 0, "--duration", 0.2, "--workers", 1)


@pytest.fixture
def good():
    return soak(heat=0).save("good.jsonl")


def judged(*args):
    done = run(*args, "--json")
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)["runs"][0]


def limits(found):
    return {check["name"]: check["result"] for check in found["checks"][len(CHECKS):]}


def settings(text):
    path = Path.home() / ".config/soaktop/config.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("limit, code, evidence", [
    ("soc.temp<90", 0, "soc.temp was at most 85.1 C"),
    (" soc.temp <= 85.1 ", 0, "soc.temp was at most 85.1 C"),
    ("soc.temp<85.1", 1, "soc.temp reached 85.1 C after 40 s, and must be below 85.1"),
    ("soc.temp>=50", 0, "soc.temp was at least 50 C"),
    ("soc.temp>-5", 0, "soc.temp was at least 50 C"),
    ("soc.clock>2000", 1, "soc.clock fell to 1500 MHz"),
    ("lowest_clock_mhz>2000", 0, "lowest_clock_mhz was 2400"),
    ("peak_power_w<=9", 1, "peak_power_w was 10 (estimated), and must be at most 9"),
    ("power.input>4.8", 3, "power.input was not measured"),
    ("temp[a<b]<70", 3, "temp[a<b] was not measured"),
    ("rise_over_ambient_c<40", 3, "rise_over_ambient_c was not measured"),
])
def test_a_limit_adds_a_check(good, limit, code, evidence):
    status, found = judged("report", good, "--limit", limit)
    assert (status, found["checks"][-1]["name"]) == (code, "limit " + limit.replace(" ", ""))
    assert found["checks"][-1]["evidence"].startswith(evidence)
    assert code == 0 or evidence in found["reason"]


def test_every_number_of_a_run_can_be_limited(good):
    numbers = {key: value for key, value in report(good).items() if type(value) in (int, float)}
    assert len(numbers) > 15
    for key, value in numbers.items():
        assert judged("report", good, "--limit", f"{key}<={value}", "--limit", f"{key}>={value}")[0] == 0, key


@pytest.mark.parametrize("limit, named", [
    ("soc.tmep<70", '"soc.tmep"'), ("verdict<1", '"verdict"'), ("soc.temp", '"soc.temp"'), ("<70", "name"),
    ("soc.temp<", "number"), ("soc.temp<7,5", "number"), ("soc.temp<nan", "number"), ("soc.temp<70C", "unit"),
    ("soc.temp=70", "<="), ("soc.temp<70;samples>1", "semicolon"), ("x" * 200 + "<1", "longer"),
])
def test_a_bad_limit_is_refused_before_any_load(good, limit, named):
    for done in (run("report", good, "--limit", limit, "--junit", "out.xml"),
                 run("test", "--limit", limit, "--record", "run.jsonl", "--", "touch", "ran")):
        assert (done.returncode, done.stdout) == (2, "") and named in done.stderr
    assert not any(map(os.path.exists, ("ran", "run.jsonl", "out.xml")))


def test_too_many_limits_are_refused(good):
    many = [f"--limit=soc.temp<{100 + number}" for number in range(17)]
    assert len(limits(judged("report", good, *many[:16], many[0])[1])) == 16
    assert "16 limits" in run("report", good, *many).stderr


def test_a_series_that_only_the_file_knows_can_be_limited(good):
    good.write_text(good.read_text().replace("power.estimate", "oven.heat"))
    assert run("report", good, "--limit", "oven.heat<5").returncode == 1


def test_a_series_that_fell_silent_under_load_cannot_pass():
    story = Story({"soc.max_mhz": 2400}, temp=50, clock=2400, load=100, heat=0, volt=0, watts=3)
    path = story.hold(5).start().hold(20).hold(40, watts=None).stop().save("run.jsonl")
    status, found = judged("report", path, "--limit", "power.estimate<5")
    assert status == 3 and "only 20 of 60 samples under load" in found["reason"]
    assert judged("report", path, "--limit", "power.estimate<2")[0] == 1


@pytest.mark.parametrize("recorded", ["soc.temp<7?", "later.series<1", ";".join(f"samples>-{n}" for n in range(38))])
def test_a_recorded_limit_that_cannot_be_checked_gives_no_pass(recorded):
    facts = {"run.limits": recorded, "run.limits[more]": "samples>0;samples>1"}
    assert report(soak(facts, heat=0).save("run.jsonl"))["verdict"] == "unknown"


def test_limits_go_with_the_recording():
    status, live = judged("test", *HEALTHY, "--limit", "soc.temp<45", "--limit", "samples>5",
                          "--record", "run.jsonl")
    assert (status, limits(live)) == (1, {"limit soc.temp<45": "fail", "limit samples>5": "pass"})
    assert report("run.jsonl")["checks"] == live["checks"]
    assert len(limits(judged("report", "run.jsonl", "--limit", "samples>5", "--limit", "samples>6")[1])) == 3
    for form in ("csv", "jsonl"):
        Path("exported").write_text(run("export", "run.jsonl", "--format", form).stdout)
        assert report("exported")["verdict"] == "fail", form


def test_limits_in_the_settings_add_up_and_leave_reports_alone(good):
    settings("limit = soc.temp < 45\n[test]\nlimit = samples>5\nlimit = 'samples>6'\n")
    assert len(limits(judged("test", "--demo", "--limit", "samples>7")[1])) == 4
    assert limits(report(good)) == {}
    settings("[test]\nlimit = soc.tmep<45\n")
    done = run("test", "--demo")
    assert done.returncode == 2 and "config.ini" in done.stderr and '"soc.tmep"' in done.stderr


def test_check_exits_by_the_worst_verdict(good):
    bad, torn = soak().save("bad.jsonl"), soak(heat=0).save("torn.jsonl", ended=False)
    assert run("report", bad).returncode == 0
    cases = ([good], [good, torn], [bad, torn], [torn, bad, good])
    assert [run("report", "--check", *files).returncode for files in cases] == [0, 3, 1, 1]


@pytest.mark.parametrize("args", [("--demo=heatsink",), (*HEALTHY, "--limit", "soc.temp<50"),
                                  (*HEALTHY, "--limit", "peak_temp_c<50")])
def test_fail_fast_ends_at_the_first_failure(args):
    status, found = judged("test", *args, "--fail-fast")
    assert status == 1 and found["loaded_s"] < 60 and found["duration_s"] < 32 + found["loaded_s"]


def test_fail_fast_starts_no_load_after_a_failure():
    status, found = judged("test", "--demo", "--limit", "soc.temp<20", "--fail-fast")
    assert (status, found["loaded_s"]) == (1, None)


def test_fail_fast_waits_for_figures_that_can_recover():
    status, found = judged("test", *HEALTHY, "--limit", "loaded_s>60", "--limit", "peak_temp_c>50",
                           "--fail-fast")
    assert (status, found["interrupted"]) == (0, False)


def test_junit_holds_every_check_whatever_the_text(good):
    label = "<a href=\"x\">&'\x01\uffff]]>"
    done = run("report", good, soak().save("bad.jsonl"), "--label", label, "--limit", "temp[<&\ufffe]<1",
               "--junit", "out.xml")
    suites = ElementTree.parse("out.xml").getroot()
    assert done.returncode == 1 and len(suites) == 2 and "<a href=\"x\">&'" in suites[0].get("name")
    assert [case.get("name") for case in suites[1]][:-1] == CHECKS
    assert [case[0].tag for case in suites[1]] == ["system-out", "system-out", "failure", "system-out", "failure",
                                                   "skipped", "system-out", "error"]
    assert [suites[1].get(key) for key in ("tests", "failures", "errors", "skipped")] == ["8", "2", "1", "1"]


def test_junit_can_go_to_stdout(good):
    assert "SIMULATED" in ElementTree.fromstring(run("test", "--demo", "--junit", "-").stdout)[0].get("name")
    assert len(ElementTree.fromstring(run("report", good, "--junit", "-").stdout)[0]) == len(CHECKS)


def test_junit_overwrites_nothing_unasked(good):
    Path("kept").write_text("precious")
    for args in (("test", "--demo", "--junit", "kept"), ("report", good, "--junit", "kept"),
                 ("test", "--demo", "--junit", "new", "--record", "./new"),
                 ("test", "--demo", "--junit", "-", "--json"),
                 ("report", good, "--junit", "new", "--html", "./new", "--force"),
                 ("report", good, "--junit", good, "--force")):
        done = run(*args)
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1), args
    assert Path("kept").read_text() == "precious" and not Path("new").exists()
    assert run("test", *HEALTHY, "--junit", "kept", "--force").returncode == 0
    assert ElementTree.parse("kept").getroot().tag == "testsuites"


@pytest.mark.parametrize("form", [(), ("--markdown",), ("--html", "-")])
def test_every_report_lists_the_checks(form):
    path = soak().save("bad.jsonl")
    page = run("report", path, *form).stdout
    assert all(f"{check['name']}: {check['evidence']}" in page for check in report(path)["checks"])


@pytest.mark.parametrize("command, codes", [("test", "0123"), ("bench", "0123"), ("report", "0123"),
                                            ("status", "02"), ("log", "02"), ("export", "02")])
def test_help_lists_the_exit_codes_that_a_command_gives(command, codes):
    lines = run(command, "--help").stdout.split("Exit status")[1].splitlines()
    assert "".join(line[2] for line in lines if line.startswith("  ")) == codes


@pytest.mark.parametrize("files, args, words", [
    ({}, (), None),
    ({}, ("--limit", "burn.gflops>1", "--limit", "soc.temp<70", "--limit", "peak_power_w<20"), None),
    ({"scaling_governor": "powersave"}, (), "the powersave governor holds CPUs 0-3 at 1500 MHz"),
    ({"scaling_max_freq": 1800000}, (), "a cap holds CPUs 0-3 at 1800 MHz, under the rated 2400 MHz"),
    ({}, ("--limit", "temp[nvme7]<70"), "needs temp[nvme7]"),
    ({}, ("--limit", "rise_over_ambient_c<40"), "needs --ambient"),
    ({}, ("--limit", "soc.temp<50"), "soc.temp reached 56 C"),
])
def test_a_test_that_cannot_pass_says_so_first(board, files, args, words):
    board.put(POLICY, **files)
    opening = run("test", "--sysroot", board.root, *BRIEF, *args).stderr.split("load for")[0]
    assert ("cannot pass" in opening) == bool(words) and (words or "") in opening


def test_a_blind_sysroot_says_so_first(tmp_path):
    done = run("test", "--sysroot", tmp_path, *BRIEF)
    assert done.returncode == 3 and "no flag for heat and no measured clock" in done.stderr.split("load for")[0]


def test_a_signal_in_the_cool_down_gives_no_pass():
    command = [SOAKTOP, *"test --demo=fan --speed 200 --idle 0 --duration 30 --cool 100h --json".split()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        assert any("cooling for" in line for line in process.stderr)
        process.send_signal(signal.SIGTERM)
        found = json.loads(process.communicate(timeout=40)[0])["runs"][0]
    assert (process.returncode, found["interrupted"], found["checks"][0]["result"]) == (3, True, "unknown")


def test_a_damaged_line_may_have_broken_a_limit():
    story = Story({"run.program": "soaktop"}, temp=50, heat=0).hold(5).start().hold(20).hold(1, temp=77)
    path = story.hold(20, temp=50).stop().save("run.jsonl")
    assert judged("report", path, "--limit", "soc.temp<70")[0] == 1
    path.write_text(path.read_text().replace("77000,0]", "7"))
    Path("run.csv").write_text(run("export", path).stdout)
    assert [judged("report", name, "--limit", "soc.temp<70")[0] for name in (path, "run.csv")] == [3, 3]
