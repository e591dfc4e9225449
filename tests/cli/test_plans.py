"""Plans, pulses and chosen CPUs: above all, that no fault in one step and no plan cut short is a pass."""
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support.loads import finish, flip_memory_bit, resident_mappings, start, wait_for
from support.program import SOAKTOP, report, run, running, soon
from support.story import Story

STABILITY = ["matrix", "pulsed burn", "memory", "core 0", "core 1", "core 2", "core 3"]
BRIEF = ("--idle", 0, "--cool", 0)


def judged(*args):
    done = run("test", "--json", *args)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)["runs"][0]


def settings(text):
    path = Path.home() / ".config/soaktop/config.ini"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def checks(found):
    return {check["name"]: check["result"] for check in found["checks"]}


def state(pid):
    return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0]


def test_the_stability_plan_has_figures_for_each_step():
    done = run("test", "--plan", "stability", "--demo=cooled", "--json", "--record", "run.jsonl")
    found = json.loads(done.stdout)["runs"][0]
    steps = found["steps"]
    assert (done.returncode, found["plan"], [step["name"] for step in steps]) == (0, "stability", STABILITY)
    assert [step["duration_s"] for step in steps] == [600, 300, 600, 75, 75, 75, 75]
    assert [(step["workers"], step["cpus"], step["pulse_s"]) for step in steps[:5]] == [
        (4, None, None), (4, None, 2), (4, None, None), (1, "0", None), (1, "1", None)]
    assert {step["lowest_clock_mhz"] for step in steps} == {2400}
    assert steps[0]["mean_power_w"] > steps[2]["mean_power_w"] > steps[3]["mean_power_w"]
    assert found["loaded_temp_c"] == pytest.approx(steps[0]["end_temp_c"], abs=1)
    assert found["results"]["matrix_gflops"] > 40, "a single core's score took the place of the board's"
    assert "step 2 of 7 (pulsed burn) 0:10 of 5:00, 20:50 left" in done.stderr
    assert report("run.jsonl")["steps"] == steps
    assert all(name in run("report", "run.jsonl").stdout for name in STABILITY)


@pytest.mark.parametrize("plan", ["stability", "supply", "cooling"])
@pytest.mark.parametrize("scenario, code", [("cooled", 0), ("weak-supply", 1), ("heatsink", 1)])
def test_plans_on_the_demo(plan, scenario, code):
    status, found = judged("--plan", plan, f"--demo={scenario}", "--duration", "4m")
    assert (status, any(step["throttled"] for step in found["steps"])) == (code, bool(code))


def test_a_fault_names_its_step():
    settings("[plan mine]\nstep = light: yes 1m cpus 0\nstep = heavy: burn 1m\nstep = rest: yes 5m cpus 0\n")
    status, found = judged("--plan", "mine", "--demo=weak-supply")
    assert status == 1 and '"heavy"' in found["reason"]
    assert found["sustained_clock_mhz"] == 1500 and not found["steps"][0]["throttled"]


def test_a_users_plan_as_people_type_it():
    settings("[test]\nload = disk\nduration = settle\n[load matrix]\ncommand = true\n[plan supply]\n"
             "Step = Warm up: yes , memory 1 min\nstep = burn 30s Pulse=250ms --cpus 1, 3\nstep = burn 20 cpus each\n")
    status, found = judged("--plan", "supply", "--demo=cooled", "--cpus", "2-3")
    assert status == 0
    assert [(step["name"], step["load"], step["cpus"], step["duration_s"]) for step in found["steps"]] == [
        ("Warm up", "yes,memory", "2-3", 60), ("burn", "burn", "1,3", 30),
        ("burn 2", "burn", "2", 10), ("burn 3", "burn", "3", 10)]
    assert judged("--plan", "cooling", "--demo=cooled")[0] == 0, "it ran the user's matrix, which the demo refuses"


@pytest.mark.parametrize("line, named", [
    ("step = burn", "LOADS TIME"), ("step =", "LOADS TIME"), ("step = bunr 5m", '"bunr"'), ("step = burn 5x", '"5x"'),
    ("step = burn 5m pulse", '"pulse"'), ("step = burn 5m pulse 1ms", "100 ms"), ("step = burn 5m cpus 3-1", '"3-1"'),
    ("step = : burn 5m", "name"), ("burn = 5m", '"burn"'), ("step = yes 1\n" * 33, "32 steps"),
])
def test_a_mistake_in_a_plan_names_its_line(line, named):
    settings(f"[plan mine]\n{line}\n")
    done = run("test", "--demo", "--plan", "mine")
    assert done.returncode == 2 and "config.ini:" in done.stderr and named in done.stderr


@pytest.mark.parametrize("args, named", [
    (("--plan", "stabilty"), "stability, supply"), (("--plan", "supply", "--load", "yes"), "--load"),
    (("--plan", "supply", "--duration", "settle"), "settle"), (("--pulse", "1", "--", "true"), "command"),
    (("--cpus", "4"), "no CPU 4"), (("--cpus", "0,0"), "once"), (("--cpus", "1-"), '"1-"'), (("--cpus", ""), "list"),
])
def test_wrong_options_are_refused(args, named):
    done = run("test", "--demo", "--record", "run.jsonl", *args)
    assert done.returncode == 2 and named in done.stderr and not Path("run.jsonl").exists()


@pytest.mark.parametrize("option, idle, useful", [
    (("--size", "4M"), "memory", "disk"), (("--disk-dir", "."), "yes", "disk"), (("--memory", "1G"), "burn", "memory"),
    (("--workers", 2), "disk", "yes")])
def test_an_option_that_does_nothing_says_so(option, idle, useful):
    for load in idle, useful:
        done = run("test", "--demo=cooled", *BRIEF, "--duration", 5, "--load", load, *option)
        assert (done.returncode, f"{option[0]} does nothing" in done.stderr) == (0, load == idle)


def plan_story(odd_step=None, steps=3, seconds=10, event=None, **values):
    """Three steps of 200 s, of which the odd one is short and has `values`."""
    healthy = {"temp": 60, "clock": 2400, "load": 100, "heat": 0, "volt": 0}
    story = Story({"soc.max_mhz": 2400, "run.plan": "mine", "run.plan_steps": 3, "run.interval_ms": 1000}, **healthy)
    for step in range(steps):
        odd = step == odd_step
        story.event("step", "a step", f"s{step}", step + 1).start().event("phase", "load", "load", 10000)
        story.hold(seconds if odd else 200, **{**healthy, **(values if odd else {})})
        if odd and event:
            story.event(event, event, "yes")
        story.stop()
    return report(story.event("phase", "cool", "cool").hold(2, **healthy).save("plan.jsonl"))


@pytest.mark.parametrize("step", range(3))
@pytest.mark.parametrize("fault, verdict", [
    ({}, "pass"), ({"heat": 1}, "fail"), ({"volt": 1}, "fail"), ({"event": "wrong-result"}, "fail"),
    ({"event": "load-failed"}, "fail"), ({"clock": 1500, "seconds": 20}, "fail"), ({"clock": 1500}, "unknown"),
    ({"clock": None}, "unknown"), ({"load": 2}, "unknown"), ({"seconds": 4}, "unknown")])
def test_long_steps_hide_nothing_in_a_short_one(step, fault, verdict):
    assert plan_story(step, **fault)["verdict"] == verdict


def dipping(seconds, slow_s, mhz, planned=True):
    """A step of `seconds` between two long ones, with a dip in its middle."""
    story = Story({"soc.max_mhz": 2400, "run.interval_ms": 1000}, temp=60, clock=2400, load=100, heat=0, volt=0)
    for step, length in enumerate((200, seconds, 200), 1):
        if planned:
            story.event("step", "a step", f"s{step}", step)
        story.event("load-start", "", "yes", 3 + step).event("phase", "load", "load", 10000)
        dip = slow_s if step == 2 else 0
        story.hold(4).hold(dip, clock=mhz).hold(length - 4 - dip, clock=2400).stop()
    return story.event("phase", "cool", "cool").hold(2).save("plan.jsonl")


@pytest.mark.parametrize("planned", [True, False])
@pytest.mark.parametrize("seconds, slow_s, mhz, verdict", [
    (10, 4, 1500, "unknown"), (60, 10, 1500, "unknown"), (10, 2, 1500, "pass"), (10, 4, 2250, "pass"),
    (200, 4, 1500, "pass")])
def test_a_step_that_lost_speed_is_no_pass_and_a_dip_is_always_named(seconds, slow_s, mhz, verdict, planned):
    path = dipping(seconds, slow_s, mhz, planned)
    found = report(path)
    assert found["verdict"] == verdict and f" {slow_s} s" in found["reason"]
    assert not planned or f"slow for {slow_s} s" in run("report", path).stdout


def test_cores_that_never_ran_at_full_speed_were_not_held():
    path = dipping(30, 0, 2400, planned=False)
    assert report(path)["cores_held"] == 6
    path.write_text(path.read_text().replace(",2400,", ",600,"))
    assert (report(path)["verdict"], report(path)["cores_held"]) == ("fail", None)


def test_a_record_that_lacks_a_step_is_no_pass():
    assert "only 2 of the plan's 3 steps" in plan_story(steps=2)["reason"]


@pytest.mark.parametrize("args", [("--max-temp", 65), ("--duration", 3)])
def test_a_plan_that_is_cut_off_or_too_short_is_no_pass(args):
    assert judged("--plan", "stability", "--demo=cooled", *args)[0] in (1, 3)


def test_a_signal_in_a_later_step_is_no_pass():
    settings("[plan mine]\nstep = burn 30\nstep = yes 100h\n")
    command = [SOAKTOP, *"test --plan mine --demo=cooled --speed 200 --idle 0 --json".split()]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                          text=True) as process:
        assert any("step 2 of 2" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        found = json.loads(process.communicate(timeout=40)[0])["runs"][0]
    assert (process.returncode, found["interrupted"]) == (3, True)


def test_a_real_step_that_quits_at_once_is_no_pass(board):
    settings("[load quick]\ncommand = true\n[plan mine]\nstep = quick 5\nstep = yes 0.3\n")
    status, found, _ = finish(start(board, "test", "--plan", "mine", "--workers", 1))
    assert status != 0 and checks(found["runs"][0])["load"] == "unknown" and len(found["runs"][0]["steps"]) == 2


def test_after_a_crash_the_report_says_where_the_board_died():
    run("test", "--plan", "stability", "--demo=cooled", "--duration", "6m", "--record", "run.jsonl")
    lines = Path("run.jsonl").read_text().splitlines(keepends=True)
    starts = [at for at, line in enumerate(lines) if '"kind":"step"' in line]
    for at, name in zip(starts, STABILITY):
        Path("dead.jsonl").write_text("".join(lines[:at + 12]))
        found = report("dead.jsonl")
        assert found["verdict"] == "unknown" and f'"{name}"' in found["reason"]
    finding = next(json.dumps(item) for item in found["findings"] if item["code"] == "ended-without-stop")
    assert all(words in finding for words in ("step 7 of 7 (core 3)", " C and 2400 MHz", "last input 5.0", "0.890 V"))


@pytest.mark.parametrize("pulse", ["100ms", "150ms", "500ms", "1", "2", "20"])
def test_pulses_pass_on_a_healthy_board_and_fail_on_a_weak_supply(pulse):
    args = ("--load", "burn", "--pulse", pulse, "--duration", 60, *BRIEF)
    status, found = judged("--demo=cooled", *args)
    assert (status, found["lowest_clock_mhz"], found["results"]) == (0, 2400, {})
    assert (found["energy_wh"] is None) == pulse.endswith("ms")
    assert checks(judged("--demo=weak-supply", *args)[1])["power"] == "fail"


def pulses(length_ms, *cycle, times=30, heat=0, volt=0):
    story = Story({"soc.max_mhz": 2400, "run.pulse_ms": length_ms, "run.interval_ms": 1000},
                  temp=60, clock=1500, load=0, heat=heat, volt=volt, age=None, share=None)
    story.hold(3).start()
    for values in cycle * times:
        story.hold(1, **{"volt": 0, **values})
    return report(story.stop().save("pulses.jsonl"))


RAMP = {"age": 1000, "share": 100, "load": 100, "clock": 1800}
FULL = {**RAMP, "age": 2000, "clock": 2400}
REST = {"age": 0, "share": 0, "load": 0, "clock": 1500}
SHORT = {"age": 200, "share": 50, "load": 50, "clock": 2400}


@pytest.mark.parametrize("length_ms, cycle, spoilt", [
    (2000, (RAMP, FULL, REST, REST), {}),
    (2000, (RAMP, FULL, REST, {**REST, "volt": 1}), {"power": "fail"}),
    (2000, (RAMP, {**FULL, "clock": 1800}, REST, REST), {"speed": "fail"}),
    (2000, (RAMP, FULL, REST, REST, RAMP, {**FULL, "clock": 1800}, REST, REST), {"speed": "fail"}),
    (2000, (RAMP, *[FULL, REST, REST, RAMP] * 3, {**FULL, "clock": 1800}, REST, REST), {"speed": "fail"}),
    (2000, (REST,), {"speed": "unknown"}),
    (200, (SHORT,), {}),
    (200, ({**SHORT, "clock": 1800},), {"speed": "unknown"}),
    (200, (SHORT, SHORT, {**SHORT, "clock": 1800}), {"speed": "unknown"}),
    (200, ({**SHORT, "load": 5},), {"load": "unknown"}),
    (200, ({**SHORT, "age": None, "share": None},), {"speed": "unknown"}),
])
def test_only_the_time_on_is_judged(length_ms, cycle, spoilt):
    found = pulses(length_ms, *cycle)
    assert (found["verdict"] == "pass") == (not spoilt) and spoilt.items() <= checks(found).items()


def test_a_few_slow_pulses_are_no_pass():
    slow = (RAMP, {**FULL, "clock": 1800}, REST, REST)
    assert "20 % of the pulses" in pulses(2000, *(RAMP, FULL, REST, REST) * 4, *slow, times=4)["reason"]


def test_without_flags_a_hot_boards_rests_and_ramps_are_no_throttling():
    hot = [{**values, "heat": None, "volt": None, "temp": 78} for values in (RAMP, FULL, REST, REST)]
    assert pulses(2000, *hot, heat=None, volt=None)["verdict"] == "pass"


def test_a_pulse_that_never_rests_says_so():
    assert "--pulse does nothing" in run("test", "--demo", "--pulse", "5m").stderr


def test_real_workers_rest_and_go_on_and_end_while_resting(board):
    process = start(board, "test", "--load", "burn", "--workers", 2, "--pulse", "300ms", "--duration", 60)
    workers = wait_for("load-burn", 2)
    for resting in True, False, True:
        assert soon(lambda: all((state(pid) == "T") == resting for pid in workers), 20)
    process.kill()
    process.communicate(timeout=30)
    assert soon(lambda: not running("load-burn"), 10)


def test_chosen_cpus_hold_for_a_command():
    last = max(os.sched_getaffinity(0))
    done = run("test", *BRIEF, "--cpus", last, "--", "grep", "Cpus_allowed_list", "/proc/self/status")
    assert f"Cpus_allowed_list:\t{last}\n" in done.stdout


def test_a_wrong_result_names_its_core_clock_temperature_and_step(board):
    cpu = min(os.sched_getaffinity(0))
    settings(f"[plan mine]\nstep = ram: memory 60 cpus {cpu}\n")
    process = start(board, "test", "--plan", "mine", "--fail-fast", "--memory", "32M")
    worker, = wait_for("load-memory")
    assert soon(lambda: max(resident_mappings(worker))[0] >= 30 << 20, 30)

    def flipped_until_seen():
        try:
            flip_memory_bit(worker)
        except (OSError, ValueError, IndexError):
            pass
        return process.poll() is not None
    assert soon(flipped_until_seen, 50)
    status, found, _ = finish(process)
    reason = found["runs"][0]["reason"]
    assert status == 1 and found["runs"][0]["steps"][0]["wrong_results"] > 0
    assert f"found by cpu{cpu} at " in reason and '2400 MHz and 56.0 C, in the step "ram"' in reason


@pytest.mark.parametrize("facts, advised", [({}, True), ({"run.plan": "supply"}, True),
                                            ({"run.plan": "stability"}, False)])
def test_advice_for_an_overclock_names_the_plan_unless_it_has_just_run(facts, advised):
    path = Story({"board.overclock": "2800 MHz", **facts}, temp=50).hold(3).save("run.jsonl")
    page = run("report", path).stdout
    assert "overclocked" in page and ("--plan stability" in page) == advised


def test_a_stretch_of_a_test_is_judged_in_true_words():
    judged("--plan", "supply", "--demo=cooled", "--duration", 100, *BRIEF, "--record", "run.jsonl")

    def stretch(*args):
        return json.loads(run("report", "run.jsonl", "--json", *args).stdout)["runs"][0]

    assert stretch("--from", "-90s")["verdict"] == "pass"
    early = stretch("--to", "-80s")
    assert early["verdict"] == "unknown" and "before the test did" in early["reason"]
    instant = Story({"soc.max_mhz": 2400}, temp=60, clock=2400, load=100, heat=0).start().hold(9).stop()
    found = json.loads(run("report", instant.save("one.jsonl"), "--json", "--to", "-8s").stdout)["runs"][0]
    assert found["verdict"] == "unknown" and "only an instant" in found["reason"]
