"""What a table could be taken to say, and does not."""
import csv
import io
import re

import pytest

from support.logs import read, refusal, save
from support.program import report, run
from support.story import soak


def rows(headings, row, times=range(40)):
    return headings + "\n" + "".join(f"{t},{row(t) if callable(row) else row}\n" for t in times)


def test_limits_maxima_and_counts_are_no_readings():
    log = read(rows("time,temp,cpu_temp_max,cpu temp crit,cpu_freq_max,load_cpucore,vin min", "50,90,110,2400,4,4.5"))
    assert log.rows[0] == {"soc.temp": 50} and '"cpu_freq_max", "vin min"' in log.facts["file.columns"]
    assert "temp=" in refusal(rows("time,max temp", "90"))


@pytest.mark.parametrize("heading, verdict", [("arm_clock", "pass"), ("scaling_cur_freq", "unknown"),
                                              ("Frequency:Avg", "unknown"), ("requested MHz", "unknown")])
def test_a_requested_clock_earns_no_pass(heading, verdict):
    path = save(rows(f"time,temp,{heading},load", "60,1500,100"))
    assert report(path)["verdict"] == verdict
    assert report(save(run("export", path).stdout, "again"))["verdict"] == verdict


def test_a_cooling_state_is_used_or_named():
    content = rows("time,temp,cooling_state", lambda t: f"60,{t // 10}")
    assert "may be a fan's" in read(content).facts["file.columns"]
    for log in read(content, "--columns", "flags=3"), read(content.replace("cooling", "cpufreq_cooling")):
        assert log["throttle.heat"][::10] == [0, 1, 1, 1]


def test_a_hole_or_a_step_is_no_load():
    hole = report(save(rows("time,temp,clock,load,flags", "60,1500,100,0x0", [*range(40), *range(28800, 28840)])))
    assert hole["verdict"] == "unknown" and hole["loaded_s"] < 90
    days = [f"{day}:{t:02}" for day in ("1970-01-01 00:03", "2025-06-02 09:41") for t in range(40)]
    assert read(rows("time,temp", "60", days)).seconds == list(range(80))


@pytest.mark.parametrize("minutes", [1, 20, 30, 60])
def test_the_hour_that_repeats_in_autumn(minutes):
    local = [*range(0, 180, minutes), *range(120, 300, minutes)]
    log = read(rows("time,temp", "50", [f"2025-10-26 {t // 60:02}:{t % 60:02}:00" for t in local]))
    assert (log.seconds, log.damaged) == (list(range(0, 360 * 60, minutes * 60)), 0)


@pytest.mark.parametrize("wrong", [95, 5])
def test_a_wrong_digit_in_a_time_costs_its_row(wrong):
    log = read(rows("time,temp", "50", [wrong if t == 25 else t for t in range(40)]))
    assert (log.seconds, log.damaged) == ([t for t in range(40) if t != 25], 1)


@pytest.mark.parametrize("notes", [{7: '"new fan'}, {7: '"new fan', 14: '5" wide'}, {38: '"'}])
def test_a_stray_quote_hides_no_row(notes):
    log = read(rows("time,temp,throttled,note", lambda t: f"61,{0x50005 * (t == 12):#x},{notes.get(t, '')}"))
    assert (len(log.rows), log.damaged, log["throttle.undervoltage"][12]) == (40, 1, 1)


def test_errors_cost_only_their_cells():
    log = read(rows("time,temp,throttled,clock", lambda t: "60,0x50005,600" if t < 5 else "60,VCHI failed,error"))
    assert (log["throttle.undervoltage"][4:6], log["soc.clock"][4:6], log.damaged) == ([1, None], [600, None], 35)


@pytest.mark.parametrize("word, verdict", [("0x0", "pass"), ("0x50000", "unknown")])
def test_a_lost_row_may_have_held_the_fault(word, verdict):
    content = rows("time,temp,clock,load,throttled", f"60,1500,100,{word}").replace("\n20,", "\n2o,")
    assert report(save(content))["verdict"] == verdict


@pytest.mark.parametrize("content, series, last", [
    ("time,temp,clock\n0,50,2400\n1,51,408", "soc.clock", 408),
    ("time,temp,throttled\n0,50,no\n1,51,y", "throttle.heat", 1),
    ("time,clock,temp,note\n0,600,50\n1,600,51", "soc.temp", 51),
])
def test_a_whole_last_line_needs_no_line_end(content, series, last):
    assert read(content)[series][-1] == last


@pytest.mark.parametrize("headings, row, options", [
    ('"Time\n(s)","SoC temp\n(F)",Ambient', "140,68", ()), ("time,temp,room", "140°F,68", ()),
    ("time,temp,room", "140,68", ("--columns", "temp-unit=F")), ("time,temp (F),room (C)", "140,20", ())])
def test_the_room_is_on_the_socs_scale(headings, row, options):
    log = read(rows(headings, row), *options)
    assert (log["soc.temp"][0], log.facts["run.ambient_c"]) == (60, "20.0")


def test_a_stray_letter_is_no_rival():
    assert read(rows("time,c,temp,s", "7,50,3")).rows[0] == {"soc.temp": 50}


def test_decimal_commas_are_blamed_only_where_they_may_be():
    for row in "54.5,1500,0x0", "54,fan on,lid off":
        message = refusal("time,temp\n0,54\n" + rows("", row, range(1, 9)))
        assert "heading" in message and "decimal" not in message


def without(table, *names):
    return [[cell for name, cell in zip(table[0], row) if name not in names] for row in table]


EDITS = {
    "capitals": lambda table: [[name.upper() for name in table[0]], *table[1:]],
    "spaces": lambda table: [[name + " " for name in table[0]], *table[1:]],
    "totals": lambda table: [*table, ["Total", 2775, 5301.5], [""] + [2775] * (len(table[0]) - 3) + ["", ""]],
    "deleted columns": lambda table: without(table, "time", "events", "loads", "power.estimate"),
    "only the time and readings": lambda table: without(table, "elapsed_s", "events", "loads", "records"),
    "no trailing commas": lambda table: [row[:max(i + 1 for i, cell in enumerate(row) if cell)] for row in table],
}


@pytest.mark.parametrize("edit", EDITS)
def test_our_own_csv_after_a_spreadsheet(edit):
    path, out = soak().save("run.jsonl"), io.StringIO()
    csv.writer(out).writerows(EDITS[edit](list(csv.reader(run("export", path).stdout.splitlines()))))
    first, again = report(path), report(save(out.getvalue().rstrip()))
    assert again["format"] == "soaktop CSV" or edit == "only the time and readings"
    for key in ("verdict", "samples", "peak_temp_c", "lowest_clock_mhz", "duration_s"):
        assert again[key] == first[key], key


def exported(path, *deleted):
    out = io.StringIO()
    csv.writer(out).writerows(without(list(csv.reader(run("export", path).stdout.splitlines())), *deleted))
    return report(save(out.getvalue()))


@pytest.mark.parametrize("kind, subject, verdict", [("note", "", "pass"), ("device-removed", "disk:sda", "unknown"),
                                                    ("kernel-fault", "disk-error", "unknown")])
def test_deleted_columns_earn_no_pass(kind, subject, verdict):
    path = soak(heat=0).event(kind, "something happened", subject).hold(2).save("run.jsonl")
    assert report(path)["verdict"] == ("pass" if kind == "note" else "fail")
    assert exported(path, "records")["verdict"] == verdict
    bare = exported(path, "records", "events")
    assert bare["verdict"] == "unknown" and "judge the recording" in bare["reason"]


FAULTS = {
    "a lost disk": lambda: soak(heat=0).event("device-removed", "gone", "disk:sda").hold(2).save("run.jsonl"),
    "never at full speed": lambda: soak({"soc.max_mhz": 3000}, heat=0).save("run.jsonl"),
    "no end": lambda: soak(heat=0).save("run.jsonl", ended=False),
}
LOSSES = {
    "--columns": (lambda table: table, ["--columns", "temp=soc.temp"]),
    "any table": (lambda table: table, ["--columns", "format=csv"]),
    "no elapsed_s": (lambda table: without(table, "elapsed_s"), []),
    "no first row": (lambda table: [table[0], *table[2:]], []),
    "as log and the first release write it": (
        lambda table: [[re.sub(r"the run's verdict: \w+", "", cell) for cell in row]
                       for row in without(table, "records")], []),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("fault", FAULTS)
def test_our_own_csv_never_passes_where_its_recording_does_not(fault, loss):
    path, out, (edit, args) = FAULTS[fault](), io.StringIO(), LOSSES[loss]
    csv.writer(out).writerows(edit(list(csv.reader(run("export", path).stdout.splitlines()))))
    assert "pass" not in (report(path)["verdict"], report(save(out.getvalue()), *args)["verdict"])


@pytest.mark.parametrize("kind, row", [("undervoltage", "Under-voltage"), ("cpu-throttled", "Heat")])
def test_throttling_that_only_the_kernel_saw_is_not_denied(kind, row):
    path = soak({"run.command": "openssl"}, heat=0).event("kernel-fault", "kernel: trouble", kind).save("run.jsonl")
    text = run("report", path).stdout
    assert "FAIL: kernel: trouble" in text and re.search(f"^{row} +the kernel logged it", text, re.M)
    assert "cannot tell whether it was taken at full speed" in text


@pytest.mark.parametrize("columns", ["temp=soc.temp", "time=2,temp=3,clock=5,flags=9,load=16"])
def test_the_headings_of_a_whole_boards_export_are_found_by_columns(columns):
    assert run("test", "--demo=cooled", "--duration", 30, "--cool", 0, "--record", "run.jsonl").returncode == 0
    found = report(save(run("export", "run.jsonl").stdout), "--columns", columns)
    assert found["peak_temp_c"] == report("run.jsonl")["peak_temp_c"] and "own CSV" in found["reason"]


def test_the_export_of_a_log_that_passes_passes_and_so_does_its_own_export():
    path = save(rows("time,temp,clock,load", "60,1800,100", range(90)))
    for _ in range(3):
        assert report(path)["verdict"] == "pass"
        path = save(run("export", path).stdout)


def test_a_requested_clock_earns_no_pass_without_the_records():
    path = save(rows("time,temp,scaling_cur_freq,load", "60,1800000,100", range(90)))
    assert report(path)["verdict"] == "unknown" and exported(path, "records")["verdict"] == "unknown"


@pytest.mark.parametrize("words, verdict", [
    ("cut-off: 60.0 C has reached the limit of 60 C; loads stopped", "fail"), ("wrong result on cpu2", "fail"),
    ("burn failed after 80 s: killed", "fail"), ("the test was interrupted", "unknown"),
    ("disk sda disconnected: Example SSD", "fail"), ("disk zram0 disconnected", "unknown"),
    ("fan failed after a cut-off: odd", "unknown")])
def test_the_events_of_a_csv_without_records_count(words, verdict):
    text = rows("elapsed_s,soc.temp,throttle.heat,throttle.undervoltage,loads,events",
                lambda t: f"60,0,0,burn x4,{'load for 90 s | ' + words if t == 80 else ''}", range(90))
    assert report(save(text))["verdict"] == verdict


@pytest.mark.parametrize("cell", ["OK", "VCHI initialization failed", ""])
def test_a_column_of_flags_that_cannot_be_read_is_no_pass(cell):
    path = save(rows("time,temp,clock,throttled,load", f"60,1800,{cell},100", range(90)))
    assert (report(path)["verdict"], report(path, "--columns", "flags=none")["verdict"]) == ("unknown", "pass")


@pytest.mark.parametrize("count, verdict", [(1, "unknown"), (5, "unknown"), (30, "pass")])
def test_a_moment_of_clear_flags_is_no_pass(count, verdict):
    assert report(save(rows("time,temp,throttled", "60,0x0", range(count))))["verdict"] == verdict


def test_a_clock_that_falls_under_a_partial_load_is_not_said_to_have_held():
    found = report(save(rows("time,temp,clock,load,throttled", lambda t: f"60,{1800 if t < 60 else 900},70,0x0",
                             range(120))))
    speed, = (check for check in found["checks"] if check["name"] == "speed")
    assert (found["verdict"], speed["result"], found["speed_lost_percent"]) == ("pass", "skipped", None)
