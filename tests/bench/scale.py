#!/usr/bin/python3
"""Time `soaktop report` on a week of 60 series at 1 Hz beside `wc -w`, and measure its memory.

Times are processor time, the best of some rounds in which the two alternate. Ten weeks go through a pipe, so
only one is ever on disk. Exits 1 if a target is missed. Needs GNU time.
"""
import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

WEEK_S = 7 * 86400
CYCLE_S, LOAD_FROM_S, LOAD_TO_S, THROTTLE_FROM_S = 3600, 600, 3000, 2400
MOST_TIMES_WC = 3
MOST_MIB = 16
MOST_GROWTH_MIB = 0.5

# Id, unit, decimals, and the scaled value at idle and under load. The first five follow the heat instead.
SERIES = [("soc.temp", "C", 3, 0, 0), ("soc.clock", "MHz", 0, 0, 0), ("throttle.heat", "", 0, 0, 0),
          ("throttle.undervoltage", "", 0, 0, 0), ("throttle.raw", "", 0, 0, 0),
          ("soc.clock_requested", "MHz", 0, 1500, 2400), ("cpu.load", "%", 1, 8, 990),
          ("power.rails", "W", 3, 2300, 7900), ("power.estimate", "W", 3, 3200, 9600),
          ("power.input", "V", 3, 5050, 4950), ("memory.used", "MiB", 0, 410, 420),
          ("fan.speed[fan]", "rpm", 0, 0, 5000),
          *((f"cpu.load[{cpu}]", "%", 1, 8, 990) for cpu in range(4)),
          *((f"temp[{sensor}]", "C", 3, 41000, 55000) for sensor in ("rp1", "pmic", "nvme0")),
          *((f"rail.power[{rail}]", "W", 3, 10 * rail, 40 * rail) for rail in range(12)),
          *((f"rail.voltage[{rail}]", "V", 3, 600 + 100 * rail, 600 + 100 * rail) for rail in range(12)),
          *((f"disk.{name}[{disk}]", unit, 0, 0, 3) for disk in ("mmcblk0", "nvme0n1", "sda")
            for name, unit in (("read", "MB/s"), ("write", "MB/s"), ("read_iops", "IOPS"), ("write_iops", "IOPS"))),
          *((f"pcie.{name}[0001:01:00.0]", "", 0, value, value)
            for name, value in (("gen", 2), ("width", 1), ("errors", 0))),
          ("usb.budget", "mA", 0, 600, 600), ("usb.over_current", "", 0, 0, 0)]


def line(**keys: object) -> str:
    return json.dumps(keys, separators=(",", ":")) + "\n"


def one_cycle() -> list[str]:
    """An hour of rows without their times: idle, a load that ends in throttling, and cooling."""
    noise, rows, celsius = random.Random(1), [], 50.0
    for second in range(CYCLE_S):
        loaded, throttled = LOAD_FROM_S <= second < LOAD_TO_S, THROTTLE_FROM_S <= second < LOAD_TO_S
        celsius += ((85 if loaded else 50) - celsius) / (400 if loaded else 60)
        values = [round(celsius * 1000 + noise.gauss(0, 300)), 2400 if loaded and not throttled else 1500,
                  int(throttled), 0, 0xe0006 if throttled else 0xe0000]
        for name, _, _, idle, busy in SERIES[len(values):]:
            value = busy if loaded else idle
            spread = 0 if idle == busy or "clock" in name else math.ceil(value / 100)
            values.append(value + noise.randint(-spread, spread))
        rows.append(",".join(map(str, values)))
    return rows


def recording(seconds: int) -> Iterator[bytes]:
    rows = one_cycle()
    yield (line(type="soaktop-recording", version=1, wall_ms=1711763493000) + "".join(
        line(type="series", column=column, id=name, unit=unit, decimals=decimals)
        for column, (name, unit, decimals, _, _) in enumerate(SERIES, 1))).encode()
    for start in range(0, seconds, CYCLE_S):
        lines = [f"[{start + second}000,{row}]\n".replace("[0000,", "[0,") for second, row in enumerate(rows)]
        for second, kind in (LOAD_TO_S, "load-stop"), (LOAD_FROM_S, "load-start"):
            lines.insert(second, line(type="event", t_ms=(start + second) * 1000, kind=kind, subject="yes", value=4))
        yield "".join(lines).encode()
    yield line(type="event", t_ms=seconds * 1000, kind="end").encode()


@dataclass
class Cost:
    seconds: float
    mib: float
    output: bytes


def measure(command: list[str], locale: str = "C", feed: Iterable[bytes] = ()) -> Cost:
    # A child of Python would inherit its high-water mark of memory; one of time(1) starts small.
    with tempfile.NamedTemporaryFile("r") as figures:
        with subprocess.Popen(["/usr/bin/time", "-f", "%U %S %M", "-o", figures.name, *command], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, env={**os.environ, "LC_ALL": locale}) as process:
            assert process.stdin
            process.stdin.writelines(feed)
            output = process.communicate()[0]
        if process.returncode:
            sys.exit(f"{command[0]} failed")
        user, system, kib = map(float, figures.read().split())
    return Cost(user + system, kib / 1024, output)


def report(soaktop: str, path: str, samples: int, feed: Iterable[bytes] = ()) -> Cost:
    cost = measure([soaktop, "report", "--json", path], feed=feed)
    run = json.loads(cost.output)["runs"][0]
    if (run["samples"], run["complete"], run["first_throttle"]["at_s"]) != (samples, True, THROTTLE_FROM_S):
        sys.exit(f"the report is wrong: {run}")
    return cost


def judge(text: str, met: bool) -> bool:
    print(f"{text}: {'ok' if met else 'MISSED'}", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("soaktop", nargs="?", default=str(Path(__file__).resolve().parents[2] / "build/soaktop"))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--weeks", type=int, default=10, help="of the long recording")
    parser.add_argument("--keep", metavar="FILE", help="write the week here, and keep it")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        week = options.keep or f"{folder}/week.jsonl"
        with open(week, "xb") as out:
            out.writelines(recording(WEEK_S))
        print(f"A week of {len(SERIES)} series: {os.path.getsize(week) / 1e6:.0f} MB", flush=True)
        locales = "C", "C.UTF-8"
        rounds = [[report(options.soaktop, week, WEEK_S), *(measure(["wc", "-w", week], locale) for locale in locales)]
                  for _ in range(options.rounds)]
        page = measure([options.soaktop, "report", "--html", f"{folder}/week.html", week])

    ours, *peers = (min(cost.seconds for cost in costs) for costs in zip(*rounds))
    met = [judge(f"report {ours:.2f} s, wc -w in {locale} {peer:.2f} s: {ours / peer:.2f} times "
                 f"(at most {MOST_TIMES_WC})", ours <= MOST_TIMES_WC * peer) for locale, peer in zip(locales, peers)]
    mib = max(costs[0].mib for costs in rounds)
    met.append(judge(f"peak RSS {mib:.1f} MiB, with --html {page.mib:.1f} MiB (at most {MOST_MIB})",
                     max(mib, page.mib) <= MOST_MIB))
    seconds = options.weeks * WEEK_S
    long = report(options.soaktop, "-", seconds, recording(seconds))
    met.append(judge(f"{options.weeks} weeks: {long.seconds:.1f} s, peak RSS {long.mib:.1f} MiB (no more than a week)",
                     long.mib <= mib + MOST_GROWTH_MIB))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
