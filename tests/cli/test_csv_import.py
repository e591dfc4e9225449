"""CSV as people's scripts and spreadsheets write it: the same readings, or a message that names the cause."""
import gzip
import subprocess

import pytest

from support.logs import parse, read, refusal
from support.program import SOAKTOP, report, run

PLAIN = "time,temp,clock,flags\n0,54.5,1500,0x0\n2,61,1500,0x0\n4,80.25,1000,0x20002\n"
ROWS = [line.split(",") for line in PLAIN.splitlines()[1:]]
START_MS = 1711763493000  # 2024-03-30 01:51:33


def table(headings, *columns, separator=","):
    return headings + "\n" + "".join(separator.join(map(str, row)) + "\n" for row in zip(*columns))


def with_times(heading, *times):
    return table(f"{heading};temp", times, [50] * len(times), separator=";")


SAME_READINGS = {
    "plain": PLAIN,
    "gzip": gzip.compress(PLAIN.encode()),
    "bom and crlf": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "cr": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.rstrip(),
    "utf-16": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 big-endian, no bom": PLAIN.encode("utf-16-be"),
    "gzip of utf-16": gzip.compress(PLAIN.encode("utf-16")),
    "latin-1": PLAIN.replace("temp", "T (°C)").replace("54.5", "54.5 °C").encode("latin-1"),
    "semicolons, decimal commas": PLAIN.replace(",", ";").replace(".", ","),
    "excel's sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "quoted decimal commas": PLAIN.replace("54.5", '"54,5"').replace("80.25", '"80,25"'),
    "padding": PLAIN.replace(",", " ,  "),
    "spaces": PLAIN.replace(",", "   "),
    "aligned headings": "Time (s)  CPU Temp  ARM Clock  Throttled\n" + PLAIN.replace(",", " ").split("\n", 1)[1],
    "markdown": "```\n| time | temp | clock | flags |\n|---|---|---|---|\n"
                + "".join(f"| {line.replace(',', ' | ')} |\n" for line in PLAIN.splitlines()[1:]) + "```\n",
    "titles": "Temperature test of my Pi 4\nExported,2024-03-30,by me\nAmbient,22\n\n" + PLAIN,
    "commented headings": "# fan off\n# " + PLAIN + "# done at 12:00\n",
    "groups above, units below": "Run,Board,,\n" + PLAIN.replace("flags\n", "flags\ns,°C,MHz,\n"),
    "blank rows, repeated headings, footer": PLAIN.replace("\n2,", "\n\n,,,\ntime,temp,clock,flags\n2,")
    + "Average,65.25,1333,\nthe end\n",
    "trailing separators": PLAIN.replace("\n", ",\n"),
    "colours": PLAIN.replace("80.25", "\x1b[1;31m80.25\x1b(B\x1b[m"),
    "a note of two lines": "time,note,temp,clock,flags\n0,\"lid on,\nfan \"\"off\"\"\",54.5,1500,0\n2,,61,1500,0\n"
                           "4,x,80.25,1000,131074\n",
    "vcgencmd": table("t,a,b,c", [0, 2, 4], ["temp=54.5'C", "temp=61.0'C", "temp=80.25'C"],
                      ["frequency(48)=1500345728"] * 2 + ["frequency(48)=1000265600"],
                      ["throttled=0x0"] * 2 + ["throttled=0x20002"]).replace("1500345728", "1500045728"),
    "no headings": "10:00:00 temp=54.5'C frequency(0)=1500000000 throttled=0x0\n"
                   "10:00:02 temp=61.0'C frequency(0)=1500000000 throttled=0x0\n"
                   "10:00:04 temp=80.25'C frequency(0)=1000000000 throttled=0x20002\n",
    "date(1), spaced labels": "".join(f"Sat 30 Mar 01:51:3{t} GMT 2024 Temp: {c} C  CPU: {f} MHz {x}\n"
                                      for t, c, f, x in ROWS),
    "log lines": "".join(f"[2024-03-30 01:51:3{t}] CPU: {c}°C | Freq: {f}MHz | Throttled: {x}\n"
                         for t, c, f, x in ROWS),
    "log lines, labels of two words": "".join(
        f"[01:51:3{t}] GPU Temp: 40°C | CPU Temp: {c}°C | CPU Freq: {f} MHz | Throttled: {x}\n" for t, c, f, x in ROWS),
    "log lines with commas": "".join(f"01:51:3{t} Temp: {c} C, Clock: {f}MHz, Flags: {x}\n" for t, c, f, x in ROWS),
    "a colon after date(1)": "".join(f"Sat 30 Mar 01:51:3{t} GMT 2024: temp={c}'C {f}MHz {x}\n" for t, c, f, x in ROWS),
    "a colon after the time": "".join(f"01:51:3{t}: {f}MHz {c}°C {x}\n" for t, c, f, x in ROWS),
    "thousands marks in the flags": PLAIN.replace("0x0", "0").replace("0x20002", '"131,074"'),
    "a fan in the heading": PLAIN.replace("temp", "Temp (no fan)"),
    "more decoys": "cpu_time,freq %,cpu_freq,time,temp,arm_freq,flags\n"
                   + "".join(f"{t}0,100,1500,{t},{c},{f},{x}\n" for t, c, f, x in ROWS),
    "a clock called CPU": PLAIN.replace("clock", "CPU"),
    "sysfs": table("uptime,thermal_zone0,scaling_cur_freq,get_throttled", [100.5, 102.5, 104.5],
                   [54500, 61000, 80250], [1500000, 1500000, 1000000], [0, 0, 20002]),
    "fahrenheit and GHz": table("Seconds,Temp (°F),Speed (GHz),Throttled", [0, 2, 4], [130.1, 141.8, 176.45],
                                [1.5, 1.5, 1], ["0x0", "0x0", "0x20002"]),
    "Hz under a heading of MHz": PLAIN.replace("clock", "Clock (MHz)").replace("00,", "00000000,"),
    "thousands marks": table("time;temp;clock;flags", [0, 2, 4], ["54,5", 61, "80,250"], ["1.500", "1,500", "1 000"],
                             [0, 0, "131074"], separator=";"),
    "exponents": PLAIN.replace("1500", "1.5E+09").replace("54.5", "5.45e1"),
    "decoys": table("gpu_temp,max temp,core_freq,arm_freq,mem_usage,CPUTemp,nvme temp,throttled,Timestamp", [1] * 3,
                    [90] * 3, [500] * 3, [1500, 1500, 1000], [30] * 3, [54.5, 61, 80.25], [40] * 3,
                    ["0x0", "0x0", "0x20002"], [0, 2, 4]),
}


@pytest.mark.parametrize("form", SAME_READINGS)
def test_every_form_gives_the_same_readings(form):
    log = read(SAME_READINGS[form])
    assert (log.seconds, log["soc.temp"], log["soc.clock"]) == ([0, 2, 4], [54.5, 61, 80.25], [1500, 1500, 1000])
    assert (log["throttle.raw"], log["throttle.heat"]) == ([0, 0, 0x20002], [0, 0, 1])
    assert log["cpu.load"] == [None] * 3 and log.damaged == 0 and log.facts["file.format"] == "CSV"


@pytest.mark.parametrize("first, second", [
    ("2024-03-30T01:51:33", "2024-03-30T01:51:35"), ("2024-03-30 01:51:33,000", "2024-03-30 01:51:35,000"),
    ("2024-03-30T01:51:33Z", "2024-03-30T02:51:35+01:00"), ("2024-03-29 20:51:33 -0500", "2024-03-29 20:51:35 -0500"),
    ("2024/03/30 01:51:33", "2024/03/30 01:51:35"), ("30.03.2024 01:51:33", "30.03.2024 01:51:35"),
    ("3/30/24 1:51:33 AM", "3/30/24 1:51:35 AM"), ("30 Mar 2024 01:51:33", "30 Mar 2024 01:51:35"),
    ("Sat Mar 30 01:51:33 AM UTC 2024", "Sat Mar 30 01:51:35 AM UTC 2024"),
    ("Sat 30 Mar 01:51:33 GMT 2024", "Sat 30 Mar 02:51:35 BST 2024"),
    ("20240330_015133", "20240330_015135"), ("20240330015133", "20240330015135"),
    ("2024-03-30_01-51-33", "2024-03-30_01-51-35"), ("1711763493", "1711763495"),
    ("1711763493000", "1711763495000"), ("1711763493000000000", "1711763495000000000"),
    ("45381.07746528", "45381.07748843")])
def test_dates(first, second):
    log = read(with_times("time", first, second))
    assert (log.wall_ms, log.seconds) == (START_MS, [0, 2])


@pytest.mark.parametrize("heading, times", [
    ("time", ["23:59:58", "00:00:00", "00:00:02"]), ("time", ["11:59:58 PM", "12:00:00 AM", "12:00:02 AM"]),
    ("time", ["12:59:58", "01:00:00", "01:00:02"]), ("time", ["59:58.0", "00:00.0", "00:02.0"]),
    ("time", ["23:59:58", "24:00:00", "24:00:02"]), ("elapsed (mm:ss)", ["0:58", "1:00", "1:02"]),
    ("when", ["Sa 30. Mär 23:59:58 CET 2024", "So 31. Mär 00:00:00 CET 2024", "So 31. Mär 00:00:02 CET 2024"]),
    ("time", ["01/02/2024 23:59:58", "02/02/2024 00:00:00", "02/02/2024 00:00:02"]),
    ("time", ["01/02/2024 23:59:58", "01/03/2024", "01/03/2024 00:00:02"]),
    ("time", ["2023-12-31 23:59:58", "2024-01-01 00:00:00", "2024-01-01 00:00:02"]),
    ("time_ms", [500, 2500, 4500]), ("time", ["0 ms", "2000 ms", "4000 ms"]), ("time", ["0,5", "2,500", "4,5"]),
    ("time", [-2, 0, 2])])
def test_times_that_step_by_two_seconds(heading, times):
    log = read(with_times(heading, *times))
    assert (log.seconds, log.damaged) == ([0, 2, 4], 0)


def test_date_and_time_in_two_columns():
    for separator in ", ":
        log = read("Date,Time,Temp\n2024-03-30,01:51:33,50\n2024-04-01,01:51:33,51\n".replace(",", separator))
        assert (log.wall_ms, log.seconds, log["soc.temp"]) == (START_MS, [0, 2 * 86400], [50, 51])


def test_an_uncertain_date_is_not_guessed():
    content = with_times("time", "01/02/2024 10:00:00", "01/02/2024 10:00:02")
    log = read(content)
    assert log.wall_ms == 10 * 3600 * 1000 and "order of day and month" in log.facts["file.columns"]
    assert read(content, "--columns", "date-order=mdy").wall_ms == 1704189600000


def test_a_clock_that_is_set_back_does_not_shorten_the_run():
    log = read(with_times("time", "02:59:56", "02:59:58", "02:00:00", "02:00:02"))
    assert log.seconds == [0, 2, 4, 6]
    assert [(event["kind"], event["value"]) for event in log.events] == [("clock-step", -3600 * 1000)]


def test_columns_are_said():
    said = read("Timestamp,CPU Temp (F),freq,cpu %\n10:00:00,122,600000,3\n").facts["file.columns"]
    assert said == ('time: "Timestamp" (time of day), temp: "CPU Temp (F)" (F), clock: "freq" (kHz), '
                    'load: "cpu %" (%)')


def test_columns_by_name_and_number():
    content = 'a,"b,0",c,d,e\n1000,122,1.5,0.25,50005\n3000,131,0.6,1,0\n'
    log = read(content, "--columns", "time=A,temp=b,0,clock=3,load=d,flags=5,time-unit=ms,temp-unit=F,"
                                     "load-unit=fraction")
    assert (log.seconds, log["soc.temp"], log["soc.clock"]) == ([0, 2], [50, 55], [1500, 600])
    assert (log["cpu.load"], log["throttle.undervoltage"], log["throttle.heat"]) == ([25, 100], [1, 0], [0, 0])
    assert read(PLAIN, "--columns", "flags=none")["throttle.raw"] == [None] * 3


def test_a_loop_with_no_times():
    content = "temp=50.1'C volt=0.85V\ntemp=51.2'C volt=0.85V\n"
    assert "interval=" in refusal(content)
    log = read(content, "--columns", "interval=5s")
    assert (log.seconds, log["soc.temp"]) == ([0, 5], [50.1, 51.2])


@pytest.mark.parametrize("heading, cells, expected", [
    ("load", [2, 100], [2, 100]), ("CPU idle %", [98, 0], [2, 100]), ("load", [0, 1], [0, 100]),
    ("load", [2, 3.5], [2, 3.5]),
    ("load", [0.25, 3.9], None), ("loadavg", [0.2, 30], None), ("usage", [0.02, 0.99], None), ("cpu", [5, 400], None)])
def test_only_a_percentage_is_a_load(heading, cells, expected):
    assert read(table(f"time,temp,{heading}", [0, 1], [50, 51], cells))["cpu.load"] == (expected or [None, None])


def test_yes_or_no_is_not_the_pis_first_bit():
    log = read("time,temp,throttled,under-voltage\n0,70,0,False\n1,85,1,False\n2,70,0,True\n")
    assert (log["throttle.heat"], log["throttle.undervoltage"]) == ([0, 1, 0], [0, 0, 1])
    assert log["throttle.raw"] == [None] * 3 and "taken as heat" in log.facts["file.columns"]


def test_power_fan_and_ambient():
    log = read("time,temp,ambient,power (mW),EXT5V_V,fan rpm\n0,50,21,3300,5.1,0\n1,51,23,9800,4.8,3000\n")
    assert (log["sensor.power[power (mW)]"], log["power.input"]) == ([3.3, 9.8], [5.1, 4.8])
    assert log["fan.speed[fan rpm]"] == [0, 3000] and log.facts["run.ambient_c"] == "22.0"


def test_missing_cells_are_unknown_and_bad_ones_are_counted():
    log = read("time,temp,clock\n0,50,600\n1,,600\n2,n/a,\n3,51\n4,-256,600\nfive,52,600\n6,5 2,600\n7,53,600,9\n"
               "8,54,600\n")
    assert (log.seconds, log["soc.temp"]) == ([0, 1, 2, 3, 4, 6, 8], [50, None, None, 51, None, None, 54])
    assert log["soc.clock"][2:4] == [None, None]
    assert (log.damaged, log.facts["file.first_damaged_line"]) == (4, "6")


@pytest.mark.parametrize("tail", ["2,51,15", "2,5", "2,51,150\0\0\0\0", "2,51,14"])
def test_a_row_that_a_power_cut_tore_is_left_out(tail):
    log = read("time,temp,clock\n0,50,1500\n1,51,1500\n" + tail)
    assert (log["soc.clock"], log.damaged) == ([1500, 1500], 1)


@pytest.mark.parametrize("content, words", [
    ("", ["empty"]),
    ("time,temp\n", ["line 1", "no row"]),
    ("Dear diary,\nit was hot.\n", ["not a recording"]),
    (b"PK\3\4\0\0", ["spreadsheet"]),
    (bytes(range(256)), ["not text"]),
    ("1,50\n2,51\n", ["line 1", "time=1,temp=2"]),
    ("when,how\n1,50\n2,51\n", ['"when"', "time=1,temp=2"]),
    ("time,temp1,temp2\n0,50,40\n", ["several", "temp=NAME"]),
    ("time,temp\n0,hot\n1,hot\n", ["line 1", "no row"]),
    ("time,temp,clock\n0,hot,600\n1,hot,600\n", ["line 2", '"hot"']),
    ("time,temp\n0,54,5\n1,54,7\n", ["line 2", "decimal commas"]),
    ("time,temp\n0,54\n1,54,7\n2,54,9\n", ["line 3", "decimal commas"]),
    ("10:00:00,54.0,0x0\n", ["line 1", "temp=NAME"]),
    ("time,temp\n0,120\n1,130\n2,140\n3,150\n", ["line 5", "temp-unit=F"]),
    ("time,temp\n0,545\n1,547\n", ["too hot"]),
    (with_times("time", 0, 1000, 2000), ["line 2", "time-unit=ms"]),
    (with_times("time", "1,000", "2,000"), ["line 2", "decimal=comma"]),
    (with_times("time", "10:01", "10:02"), ["line 2", "time-unit=hh:mm"]),
    (with_times("time", *["30.03.2024 10:01"] * 5), ["lost its seconds", "interval="]),
    (with_times("time", "01/02/2024 10:00:00", "05/07/2024 10:00:00"), ["line 3", "date-order=dmy"]),
    (with_times("time", *range(101555, 101560), *range(101600, 101605)), ["line 2", "without colons"]),
    ("time,host,temp\n" + "".join(f"{t},pi1,70\n{t},pi2,40\n" for t in range(4)), ["line 2", '"pi1"', '"host"']),
    (table("time,temp (C)", range(4), [120, 130, 140, 145]), ["line 5", "temp-unit=F"]),
    (with_times("time", 4, 3, 2, 1), ["line 3", "oldest first"]),
    (with_times("time", *range(20), 0, 1), ["line 22", "second run"]),
    (PLAIN + "time,clock,temp\n5,1500,50\n", ["line 5", "other headings"]),
    (",".join(["1"] * 5000) + "\n", ["line 1", "columns", "limit"]),
], ids=lambda value: None if isinstance(value, list) else str(len(value)))
def test_refusals_name_the_cause(content, words):
    message = refusal(content)
    assert all(word in message for word in words), message


@pytest.mark.parametrize("columns, words", [("temp=soc", '2 "temp"'), ("heat=1", "not one of"), ("temp", "KEY=VALUE"),
                                            ("temp-unit=MHz", "C, F, K or mC"), ("temp=flags", "cannot read"),
                                            ("temp=2,clock=2", "twice")])
def test_mistakes_in_columns(columns, words):
    assert words in refusal(PLAIN, "--columns", columns)


@pytest.mark.parametrize("headings, second_row, heat, undervoltage", [
    ("throttled,freq_capped", "0,1", 1, None),
    ("throttled,soft_temp_limit", "0,1", 1, None),
    ("throttled,under_voltage", "0,1", 0, 1),
    ("throttled,under_voltage", "1,1", 0, 1),
    ("soft_temp_limit,under_voltage", "1,1", 1, 1),
    ("load_flag,throttled", "1,0", 0, 0),
    ("not_throttled,under_voltage", "1,0", None, 0),
])
def test_a_column_for_each_bit(headings, second_row, heat, undervoltage):
    log = read(f"time,temp,{headings}\n0,50,0,0\n1,60,{second_row}\n")
    assert (log["throttle.heat"][1], log["throttle.undervoltage"][1]) == (heat, undervoltage)


def test_the_core_clock_of_vcgencmd_is_not_the_cpus():
    log = read("".join(f"10:00:0{t},temp=80.0'C,frequency(1)=500000000\n" for t in range(3)))
    assert log.rows == [{"soc.temp": 80}] * 3


def test_the_users_names_outrank_a_preset():
    content = table("Time,Frequency:Avg,Frequency:Core 0,Temp:cpu", [0, 2], [800, 900], [600, 700], [50, 51])
    assert read(content)["soc.clock"] == [800, 900]
    assert read(content, "--columns", "clock=Frequency:Core 0")["soc.clock"] == [600, 700]


@pytest.mark.parametrize("am, pm", [("AM", "PM"), ("am", "pm"), ("a.m.", "p.m.")])
def test_noon_between_spaces(am, pm):
    log = read(f"11:59:58 {am} temp=50.0'C\n12:00:00 {pm} temp=51.0'C\n01:00:00 {pm} temp=52.0'C\n")
    assert (log.seconds, log["soc.temp"], log.damaged) == ([0, 2, 3602], [50, 51, 52], 0)


def test_a_broken_utf16_character_costs_only_itself():
    log = read("time,temp,note\n0,50,\ud83d\n2,51,\udd25\n4,52,\U0001f525\n".encode("utf-16", "surrogatepass"))
    assert (log["soc.temp"], log.damaged) == ([50, 51, 52], 0)


def test_s_tui():
    headings = ('Time,Frequency:Avg,Frequency:Core 0,"Temp:Acpitz,0","Temp:Composite,0","Temp:PackageId0,0",'
                '"Temp:Core0,0",Util:Avg,Util:Core 0,"Power:package-0,0","Fan:thinkpad,0"\r\n')
    rows = [f"2024-03-30_01:{t // 60:02}:{t % 60:02},{mhz},{mhz + 1},30.0,99.0,{temp},{temp - 1},{load},{load},"
            "7.5,2100\r\n"
            for t, (mhz, temp, load) in enumerate([(800.0, 45.0, 1.5)] * 20 + [(3000.0, 70.0, 100.0)] * 30
                                                  + [(1200.0, 80.0, 100.0)] * 30)]
    log = read(headings + "".join(rows))
    assert (log.facts["file.format"], log.facts["board.family"]) == ("s-tui", "x86")
    assert log.rows[0] == {"soc.clock": 800, "soc.temp": 45, "cpu.load": 1.5, "cpu.load[0]": 1.5, "temp[Acpitz,0]": 30,
                           "temp[Composite,0]": 99, "temp[Core0,0]": 44, "sensor.power[package-0,0]": 7.5,
                           "fan.speed[thinkpad,0]": 2100}
    assert report("log")["first_throttle"]["at_s"] == pytest.approx(50, abs=3)


@pytest.mark.parametrize("resave", [str, lambda text: "\ufeff" + text.replace(",", ";").replace(".", ",")
                                    .replace("soc,", "soc.").replace("run,", "run.")], ids=["as it is", "semicolons"])
def test_our_own_csv(resave):
    log = read(resave("time,elapsed_s,soc.temp,run.simulated,run.label,loads,events\n"
                      "2024-03-30T02:51:33.000+01:00,0,50.125,SIMULATED fan,'=lid,,\n"
                      "2024-03-30T02:51:34.500+01:00,1.5,,SIMULATED fan,'=lid,burn x4 | disk,\n"
                      "2024-03-30T02:51:35.000+01:00,2,60,SIMULATED fan,'=lid,burn x2,\n"))
    assert (log.wall_ms, log.utc_offset_s) == (START_MS, 3600)
    assert (log.seconds, log["soc.temp"]) == ([0, 1.5, 2], [50.125, None, 60])
    assert (log.facts["run.label"], log.facts["run.simulated"]) == ("=lid", "fan")
    assert [(event["kind"], event["subject"]) for event in log.events if event["kind"].startswith("load")] == [
        ("load-start", "burn"), ("load-start", "disk"), ("load-stop", "disk"), ("load-change", "burn")]


def test_an_export_reads_back_the_same():
    assert run("test", "--demo", "--speed", "max", "--record", "run.jsonl").returncode in (0, 1)
    original = parse(open("run.jsonl").read())
    exported = subprocess.run([SOAKTOP, "export", "run.jsonl"], capture_output=True, check=True).stdout
    log = read(exported)
    assert log.seconds == original.seconds and log.facts["file.format"] == "soaktop CSV"
    for name in original.rows[-1]:
        assert log[name] == [None if isinstance(value, str) else value for value in original[name]]
    assert report("log")["first_throttle"] == report("run.jsonl")["first_throttle"]
