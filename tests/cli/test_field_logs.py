"""The logs that board owners post: sbc-bench, armbianmonitor, tegrastats, other tools' tables, and shell loops."""
import re
from pathlib import Path

import pytest

from support.logs import read, refusal, save
from support.program import report

SEEDS = Path(__file__).resolve().parents[1] / "fuzz/seeds"
SHARES = "load %cpu %sys %usr %nice %io %irq"
TITLE = "sbc-bench v0.9.70 Example Board (Sun, 02 Mar 2025 23:57:00 +0100)\n"
CLEAN = "Results validation:\n\n  * No throttling\n"


def clock(seconds):
    seconds += 23 * 3600 + 58 * 60
    return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def health(clocks, rows, start=0, tail="Temp"):
    """A row every 20 s from 23:58:00, each of its clocks and its last columns."""
    return f"Time  {clocks}  {SHARES}  {tail}\n" + "".join(
        f"{clock(start + 20 * i)}: {mhz}  3.97  99%   0%  98%   0%   0%   0%  {rest}\n"
        for i, (mhz, rest) in enumerate(rows))


def result(clocks, rows, ending):
    """The table that repeats the last row comes first, as it does in sbc-bench's results."""
    return (TITLE + "\nTesting maximum cpufreq again, still under full load. System health now:\n\n"
            + health(clocks, rows[-1:], 20 * len(rows) - 20)
            + "\nSystem health while running cpuminer:\n\n" + health(clocks, rows[4:], 80)
            + "\nSystem health while running ramlat:\n\n" + health(clocks, rows[:4]) + "\n" + ending)


def steady(mhz, count=10):
    return [(mhz + "MHz", f"{60 + i}.5°C") for i in range(count)]


def statistics(top_s, slow_s):
    return ("Throttling statistics (time spent on each cpufreq OPP):\n\n1992 MHz:       0 sec\n"
            f"1800 MHz: {top_s:7} sec\n1416 MHz: {slow_s:7} sec\n\n")


def timings(*mhz):
    return "".join(f"Checking cpufreq OPP:\n\nCpufreq OPP: 1800    Measured: {one} ({one}.1/{one}.0)\n"
                   "Cpufreq OPP:  600    Measured:  300\n\n" for one in mhz)


def pi_word(bits):
    return f"Querying ThreadX on RPi for thermal or undervoltage issues:\n\n{bits:019b}\n|||_ under-voltage\n"


def test_a_whole_result_is_put_in_order():
    log = read(result("CPU", steady("1800"), "Linux 6.1.0 (board) \t03/03/25 \t_aarch64_\t(6 CPU)\n"))
    assert (log.seconds, log["soc.temp"]) == (list(range(0, 200, 20)), [60.5 + i for i in range(10)])
    assert (log.wall_ms, log.utc_offset_s, log.damaged) == (1740956280000, 3600, 0)
    assert log["cpu.load"][:6] == [None, 99, 99, 99, None, 99]
    assert (log.facts["board.model"], log.facts["cpu.online"]) == ("Example Board", "0-5")


@pytest.mark.parametrize("clocks, rows, ending, verdict, cause", [
    ("CPU", steady("1800"), timings(1795, 1790) + CLEAN, "pass", None),
    ("CPU", steady("1800"), timings(700, 1790) + CLEAN, "pass", None),
    ("CPU", steady("1800"), "", "unknown", None),
    ("CPU", steady("1800"), timings(1795, 1600) + CLEAN, "unknown", None),
    ("CPU", steady("1800"), timings(1400) + CLEAN, "unknown", None),
    ("CPU", steady("1800"), statistics(170, 0.02), "unknown", None),
    ("CPU", steady("1800"), statistics(170, 21.5), "fail", "heat"),
    ("CPU", steady("1800"), "  * Throttling occured\n", "fail", "heat"),
    ("big.LITTLE", steady("1800/1416") + [("1416/1416MHz", "85.0°C")], statistics(170, 21.5), "fail", "heat"),
    ("cpu0/cpu4/cpu6", steady("1800/2256/2304"), CLEAN, "pass", None),
    ("fake/real", steady("1500/1500"), "", "pass", None),
    ("fake/real", steady("1500/1500"), pi_word(0x50000), "unknown", None),
    ("fake/real", steady("1500/1500"), pi_word(0x50005).replace(f"{0x50005:b}", "1.01E+18"), "unknown", None),
    ("fake/real", steady("1500/1500"), pi_word(0x50005), "fail", "undervoltage"),
    ("fake/real", steady("1500/1500") + steady("1500/ 600", 1), pi_word(0x50000), "fail", "undervoltage"),
    ("fake/real", steady("1500/1500") + [("1500/1000MHz", "83.0°C")], pi_word(0x70000), "fail", "heat"),
    ("fake/real", steady("1500/ 600"), "", "fail", None),
    ("CPU n/a", [("n/aMHz", "n/a°C")] * 10, "", "unknown", None),
    ("CPU n/a", [("n/a MHz", "  °C")] * 10, CLEAN, "unknown", None),
], ids=range(19))
def test_the_evidence_in_a_result_decides(clocks, rows, ending, verdict, cause):
    found = report(save(result(clocks, rows, ending)))
    assert (found["verdict"], (found["first_throttle"] or {}).get("cause")) == (verdict, cause), found["reason"]


@pytest.mark.parametrize("message, failed", [
    ("hwmon hwmon1: Undervoltage detected!", "power"),
    ("mce: CPU0: Core temperature above threshold, cpu clock throttled (total events = 1)", "heat"),
    ("blk_update_request: I/O error, dev mmcblk0, sector 8 op 0x1:(WRITE) flags 0x0", "devices"),
    ("Internal error: Oops: 96000004 [#1] SMP", "results"), ("usb 1-1: reset low-speed USB device number 2", None),
    ("wlan0: associated\n\n####################\n\nUndervoltage detected!", None)])
def test_what_the_kernel_logged_during_the_benchmarks_counts(message, failed):
    ending = f"{CLEAN}\ndmesg output while running the benchmarks:\n\n[ 1964.179580] {message}\n"
    found = report(save(result("CPU", steady("1800"), ending)))
    assert [check["name"] for check in found["checks"] if check["result"] == "fail"][:1] == [failed][:bool(failed)]
    assert found["verdict"] == ("fail" if failed else "pass")


def test_two_benchmarks_may_each_have_a_row_in_one_second():
    ending = "System health while running stress-ng:\n" + health("CPU", [("1800MHz", "88.0°C")], 180)
    assert read(result("CPU", steady("1800"), ending))["soc.temp"][-3:] == [68.5, 69.5, 88]


def test_the_earliest_results_have_no_title():
    latencies = "".join(f"{1024 * i:10} :   12.1 ns          /    18.4 ns\n" for i in range(1, 220))
    log = read("Distributor ID:\tDebian\n\n 23:57:47 up  1:39,  1 user,  load average: 0.15, 0.60, 1.08\n\n"
               + "tinymembench v0.4.9 (simple benchmark)\n\n" + latencies
               + "\nSystem health while running tinymembench:\n\n"
               + health("fake/real", [("1400/1200MHz", "61.5°C  1.3250V")] * 3, tail="CPU VCore"))
    assert (log.facts["file.format"], log["soc.temp"], log["soc.clock"]) == ("sbc-bench", [61.5] * 3, [1200] * 3)


def test_a_broken_sensor_is_not_zero_degrees():
    cells = ["0°C", "--", "0.0°C", "45°C", "0°C"]
    log = read(result("CPU", [("594MHz", cell) for cell in cells], ""))
    assert (log["soc.temp"], log.damaged) == ([None, None, 0, 45, None], 0)


def test_results_that_cannot_be_read():
    assert "/var/log/sbc-bench.log" in refusal(TITLE + "Executing tinymembench. Done.\n")
    assert "second result" in refusal(result("CPU", steady("1800"), "") * 2)


@pytest.mark.parametrize("clocks, tail, mhz, rest, expected", [
    ("fake/real", "Temp VCore PMIC DC(V) mW", "2400/ 999MHz", "61.5°C  0.9250V   6.6W   5.09V  7300",
     {"soc.clock": 999, "soc.clock_requested": 2400, "sensor.voltage[vcore]": 0.925, "power.rails": 6.6,
      "power.input": 5.09, "power.meter": 7.3}),
    ("CPU", "CPU PMIC DC-IN C.St.", " 960MHz", "61.5°C 40.0°C  4.71V  2/6",
     {"soc.clock": 960, "temp[pmic]": 40, "power.input": 4.71, "throttle.heat": 1}),
    ("CPU_cl0/CPU_cl1", "Tcpu C.St.", "1200/1512 MHz", "61,5 °C  0/5^C",
     {"soc.clock": 1512, "cluster.clock[first]": 1200, "cluster.clock[second]": 1512, "throttle.heat": 0}),
    ("big.LITTLE", "CPU C.St.", "  ---  ", "61.5°C  0/5\t<- fan on", {"throttle.heat": 0}),
    ("CPU n/a", "CPU", "  ---  ", "61.5°C", {}),
], ids=range(5))
def test_the_columns_of_a_health_table(clocks, tail, mhz, rest, expected):
    log = read(health(clocks, [(mhz, rest)] * 2, tail=tail).rstrip())
    assert log.rows[0] == {"soc.temp": 61.5, "cpu.load": 99} | expected
    assert log.facts["file.format"] == ("sbc-bench" if "Temp" in tail else "armbianmonitor")


def test_health_rows_need_their_headings():
    assert "lack their headings" in refusal(health("fake/real", steady("1500/ 600")).split("\n", 1)[1])


def test_one_slow_cluster_fails():
    found = report(save(health("big.LITTLE", steady("2208/1800") + steady("1008/1800"))))
    assert (found["verdict"], found["lowest_clock_mhz"]) == ("fail", 1008)


def test_tegrastats():
    line = ("RAM 900/3956MB (lfb 9x4MB) SWAP 0/1978MB (cached 0MB) CPU [100%@1479,off,50%@1224] GR3D_FREQ 0%@[0,0] "
            "CV0@-256C MCPU@60.5C BCPU@61C PMIC@100C tj@62C VDD_IN 4500mW/4000mW NC 0mW/0mW\n")
    log = read("03-04-2025 10:00:00 " + line + "03-04-2025 10:00:01 RAM 9\n03-04-2025 10:00:02 " + line)
    assert (log.seconds, log.wall_ms, log.damaged) == ([0, 2], 1741082400000, 1)
    assert log.rows[0] == {"soc.temp": 61, "temp[MCPU]": 60.5, "temp[BCPU]": 61, "temp[tj]": 62, "soc.clock": 1479,
                           "cpu.load": 75, "cpu.load[0]": 100, "cpu.load[2]": 50, "sensor.power[VDD_IN]": 4.5,
                           "memory.used": 900, "memory.total": 3956}
    for saved in line.replace(",", ";"), '"' + line.rstrip().replace(",", '","') + '"\n':
        assert read(saved, "--columns", "interval=1").rows == log.rows[:1]
    assert "interval=" in refusal(line * 2) and read(line * 2, "--columns", "interval=1").seconds == [0, 1]


def seed(name):
    return (SEEDS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name, seconds, temps, mhz, loads", [
    ("turbostat", [0, 5, 10], [48, 71, 74], [900, 2900, 2800], [1.5, 99.8, 99.9]),
    ("powerstat", [0, 2, 4], [48, 71, 74], [900, 2900, 2800], [1.5, 100, 100]),
    ("glances", [0, 3, 6], [48, 71, 74], [None] * 3, [1.5, 99.8, 99.9]),
    ("home-assistant", [0, 60, 120, 180], [None, 48, 71, 74], [None] * 4, [None] * 4),
])
def test_tables_of_other_tools(name, seconds, temps, mhz, loads):
    log = read(seed(name))
    assert (log.seconds, log["soc.temp"], log["soc.clock"], log["cpu.load"]) == (seconds, temps, mhz, loads)
    assert (log.facts["file.format"], log.damaged) == (name, 0)
    assert not [series for series in log.rows[0] if re.search("warning|critical|Min|Max", series)]


def test_one_entity_is_read_and_the_rest_are_named():
    assert "sensor.attic_temperature" in read(seed("home-assistant")).facts["file.columns"]
    assert read(seed("home-assistant"), "--columns", "temp=sensor.attic_temperature")["soc.temp"] == [19, 20]
    assert "several entities" in refusal(seed("home-assistant").replace("attic", "cpu"))


SAVINGS = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "latin-1": lambda text: text.encode("latin-1"),
    "putty": lambda text: "=~=~=~=~= PuTTY log 2025.03.02 10:00:00 =~=~=~=~=\nlogin as: pi\n"
                          f"\x1b[01;32mpi@board\x1b[0m:~ $ cat log\n{text}pi@board:~ $ exit\nlogout\n",
    "spreadsheet": lambda text: text.replace("\n", ",,\n") if "," not in text or "RAM" in text else text,
    "no last line end": str.rstrip,
}


@pytest.mark.parametrize("name", ["sbc-bench.txt", "armbianmonitor", "tegrastats", "turbostat", "powerstat", "glances",
                                  "home-assistant", "shell-loop", "stressberry.dat"])
def test_every_saving_reads_the_same(name):
    clean = read(seed(name))
    for form, resave in SAVINGS.items():
        if form != "spreadsheet" or name not in ("stressberry.dat", "turbostat", "powerstat"):
            log = read(resave(seed(name)))
            assert (log.seconds, log.rows, log.damaged) == (clean.seconds, clean.rows, 0), form


@pytest.mark.parametrize("block", [
    " {time} up 12 min,  2 users,  load average: 3.90, 2.10, 0.95\ntemp={temp}'C\n",
    "temp={temp}'C\nSun  2 Mar {time} CET 2025\n",
    "{time}\n{temp}'C\n",
    "Sun 2 Mar {time} GMT 2025 @ board\n-----\nGPU => temp=40.0'C\nCPU => {temp}'C\n",
    "Time: {time}\nPMIC temp=40.0'C\nCPU temp={temp}'C\nMax temp: 85 C\n",
    "Mar  2 {time} board pi: temp={temp}'C\nMar  2 {time} board cron[9]: ran\nMar  2 {time} board pi: throttled=0x0\n",
    "{time}\nCPU temperature: {temp} °C\nClock: 1500 MHz\n",
    "{time}\n41000\n{milli}\n1500000\n1500000\n",
], ids=range(8))
def test_shell_loops(block):
    log = read("".join(block.format(time=f"10:00:0{t}", temp=50.5 + t, milli=50500 + 1000 * t) for t in (0, 2, 4)))
    assert (log.seconds, log["soc.temp"], log.damaged) == ([0, 2, 4], [50.5, 52.5, 54.5], 0)


def test_only_the_input_rail_is_the_input():
    assert read(seed("shell-loop"))["power.input"] == [5.1, 4.9, 4.7]


def test_a_loop_that_stops_before_its_time_loses_no_reading():
    log = read("throttled=0x0\n10:00:00\nthrottled=0x0\n10:00:02\nthrottled=0x50005")
    assert (log.seconds, log["throttle.undervoltage"]) == ([0, 2, 4], [0, 0, 1])
    assert read("10:00:00\nthrottled=0x0\n10:00:02\nthrottled=0x5").damaged == 1


def test_a_wrong_guess_can_be_overridden():
    content = "Time ARM IRQ/s temp\n10:00:00 600 5 50\n10:00:02 600 5 51\n"
    assert read(content).facts["file.format"] == "bcmstat"
    assert read(content, "--columns", "format=csv")["soc.temp"] == [50, 51]
    assert "turbostat" in refusal(content, "--columns", "format=turbo")


def test_a_warm_board_that_idles_has_no_load():
    rows = zip([76.1, 77.2, 76.5, 76.1, 77.3, 77.0], [600, 1500, 600, 700, 1500, 600])
    found = report(save("".join(f"10:0{t}:00\ntemp={temp}'C\nfrequency(48)={mhz}000000\n"
                                for t, (temp, mhz) in enumerate(rows))))
    assert (found["verdict"], found["loaded_s"]) == ("unknown", None)
