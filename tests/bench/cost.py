#!/usr/bin/python3
"""What the dashboard costs beside nmon and htop, at 1 Hz on an 80x24 vt220. Usage: cost.py [SOAKTOP]

In each round the programs run side by side, each on a pseudo-terminal; the figures are medians of the rounds.
CPU and memory are summed over every thread and process of the program, without the `yes` that it starts.
Keep the machine quiet: while it is busy, soaktop also finds out which processes are to blame.
"""
import argparse
import fcntl
import os
import pty
import re
import select
import shutil
import signal
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields
from multiprocessing import Pool
from pathlib import Path

from cost_board import Rk3588

WARM_UP_S = 6  # soaktop scans the processes until 3 s after the bustle of the start
PAINT_CHARACTERS = 40
INVISIBLE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|[ -/]*[0-~])|[\0- ]")
WEEK_S = 7 * 86400
NMON, HTOP = ["nmon", "-s", "1"], ["htop", "-d", "10"]
RATIOS = [
    ("cpu_ms_per_s", "CPU", "ms/s", "soaktop", "nmon cmdn", 1.0),
    ("cpu_ms_per_s", "CPU on a modelled RK3588", "ms/s", "soaktop, RK3588", "nmon cd", 1.3),
    ("rss_mib", "RSS", "MiB", "soaktop", "htop", 1.0),
    ("rss_mib", "RSS of the static build", "MiB", "soaktop, static", "htop", 0.7),
]


@dataclass
class Cost:
    cpu_ms_per_s: float
    rss_mib: float
    bytes_per_s: float
    first_paint_ms: float


def processes(root: int) -> list[Path]:
    found = [Path("/proc", str(root))]
    for process in found:
        for children in process.glob("task/*/children"):
            found += [Path("/proc", pid) for pid in children.read_text().split()]
    return [process for process in found if (process / "comm").read_text() != "yes\n"]


def cpu_ms(root: int) -> float:
    stats = [stat for process in processes(root) for stat in process.glob("task/*/schedstat")]
    return sum(int(stat.read_text().split()[0]) for stat in stats) / 1e6


def rss_mib(root: int) -> float:
    pages = sum(int((process / "statm").read_text().split()[1]) for process in processes(root))
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def spawn(command: list[str], home: str, term: str = "vt220", cols: int = 80, rows: int = 24) -> tuple[int, int]:
    pid, master = pty.fork()
    if pid == 0:
        try:
            fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))
            lang = "C" if term == "vt220" else "C.UTF-8"
            os.execvpe(command[0], command, {"PATH": os.environ["PATH"], "HOME": home, "TERM": term, "LANG": lang})
        finally:
            os._exit(127)
    return pid, master


def drain(master: int, seconds: float) -> int:
    """Read the terminal for a while, and return the number of bytes."""
    total, until = 0, time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        if select.select([master], [], [], left)[0]:
            total += len(os.read(master, 65536))
    return total


def measure(command: list[str], keys: str, seconds: float) -> Cost:
    with tempfile.TemporaryDirectory() as home:
        began = time.monotonic()
        pid, master = spawn(command, home)
        try:
            output = b""
            while len(INVISIBLE.sub(b"", output)) < PAINT_CHARACTERS:
                output += os.read(master, 65536)
            first_paint_ms = (time.monotonic() - began) * 1000
            drain(master, 1)
            os.write(master, keys.encode())
            drain(master, WARM_UP_S - 1)
            before = cpu_ms(pid)
            sent = drain(master, seconds)
            return Cost((cpu_ms(pid) - before) / seconds, rss_mib(pid), sent / seconds, first_paint_ms)
        finally:
            os.kill(pid, signal.SIGTERM)
            with suppress(OSError):
                drain(master, 1)
            os.close(master)
            os.waitpid(pid, 0)


def median_cost(costs: list[Cost]) -> Cost:
    return Cost(*(statistics.median(getattr(cost, field.name) for cost in costs) for field in fields(Cost)))


def measure_later(delay_s: float, command: list[str], keys: str, seconds: float) -> Cost:
    time.sleep(delay_s)
    return measure(command, keys, seconds)


def side_by_side(cases: dict[str, tuple[list[str], str]], seconds: float,
                 each_second: Callable[[], None]) -> dict[str, Cost]:
    """One round. The starts are spread over a second, so that no program's tick warms the caches for another's."""
    starts = [(place / len(cases), *case, seconds) for place, case in enumerate(cases.values())]
    with Pool(len(cases)) as pool:
        costs = pool.starmap_async(measure_later, starts, chunksize=1)
        while not costs.ready():
            each_second()
            costs.wait(1)
        return dict(zip(cases, costs.get()))


def print_costs(runs: list[dict[str, Cost]]) -> None:
    print("| | CPU ms/s | RSS MiB | bytes/s | first paint, ms |\n|---|---|---|---|---|")
    for name in runs[0]:
        cost = median_cost([run[name] for run in runs])
        print(f"| {name} | {cost.cpu_ms_per_s:.2f} | {cost.rss_mib:.2f} | {cost.bytes_per_s:.0f} "
              f"| {cost.first_paint_ms:.0f} |")


def print_ratios(runs: list[dict[str, Cost]]) -> None:
    print("| Idle | Against | soaktop | The peer | Ratio | Range of the rounds | Target |\n" + "|---" * 7 + "|")
    for field, title, unit, ours, peer, target in RATIOS:
        if ours not in runs[0]:
            continue
        pairs = [(getattr(run[ours], field), getattr(run[peer], field)) for run in runs]
        ratios = [own / other for own, other in pairs]
        own, other = (statistics.median(column) for column in zip(*pairs))
        print(f"| {title} | {peer} | {own:.2f} {unit} | {other:.2f} {unit} | {statistics.median(ratios):.2f} "
              f"| {min(ratios):.2f} to {max(ratios):.2f} | {target} |")


def machine_ticks() -> tuple[int, int]:
    """The CPU time of all programs, and that together with all the rest."""
    columns = [int(column) for column in Path("/proc/stat").read_text().split()[1:9]]
    return sum(columns[:3]), sum(columns)


def compare_idle(soaktop: str, static: str | None, seconds: float, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        board = Rk3588(Path(folder))
        status = subprocess.run(board.running(soaktop, "status"), capture_output=True, text=True)
        if "RK3588" not in status.stdout:
            sys.exit(f"the modelled board needs a mount namespace and a dynamic build: {status.stderr}")
        cases = {"soaktop": ([soaktop], ""), "nmon cmdn": (NMON, "cmdn"), "htop": (HTOP, ""),
                 "soaktop, RK3588": (board.running(soaktop), ""), "nmon cd": (NMON, "cd")}
        if static:
            cases["soaktop, static"] = ([static], "")
        before = machine_ticks()
        runs = [side_by_side(cases, seconds, board.tick) for _ in range(rounds)]
        busy, total = (now - then for now, then in zip(machine_ticks(), before))
    print_ratios(runs)
    print()
    print_costs(runs)
    print(f"\nThe machine was {100 * busy / total:.1f} % busy. From 4 %, soaktop scans the processes, and is not idle.")


def compare_loaded(soaktop: str, seconds: float, rounds: int) -> None:
    """In turn, since a real load would disturb the others."""
    cases = {"soaktop, yes running": [soaktop], "soaktop --demo, yes running": [soaktop, "--demo"]}
    print_costs([{name: measure(command, "y", seconds) for name, command in cases.items()} for _ in range(rounds)])
    print("\nRSS after a simulated day and a simulated week: %.2f and %.2f MiB" % rss_over_a_week(soaktop))


def rss_over_a_week(soaktop: str) -> tuple[float, float]:
    """The dashboard's memory after its first simulated day, and after seven, with a load running."""
    speed = 20000
    with tempfile.TemporaryDirectory() as home:
        pid, master = spawn([soaktop, "--demo", "--speed", str(speed)], home)
        try:
            drain(master, 0.5)
            os.write(master, b"y")
            drain(master, WEEK_S / 7 / speed)
            first = rss_mib(pid)
            drain(master, WEEK_S * 6 / 7 / speed)
            return first, rss_mib(pid)
        finally:
            os.close(master)
            os.waitpid(pid, 0)


def compare_process_lists(soaktop: str, seconds: float, rounds: int, count: int) -> None:
    """The list of processes beside htop's, with sleepers added until the machine has `count` of them."""
    missing = count - len(list(Path("/proc").glob("[0-9]*")))
    sleepers = [subprocess.Popen(["sleep", "3600"]) for _ in range(missing)]
    try:
        runs = [(measure([soaktop], "p", seconds), measure(HTOP, "", seconds)) for _ in range(rounds)]
    finally:
        for sleeper in sleepers:
            sleeper.kill()
            sleeper.wait()
    ours, htop = (median_cost(list(costs)).cpu_ms_per_s for costs in zip(*runs))
    print(f"With {max(count, count - missing)} processes: soaktop {ours:.2f} and htop {htop:.2f} CPU ms/s, "
          f"a ratio of {ours / htop:.2f}")


def bytes_through_a_soak(soaktop: str, term: str, cols: int, rows: int, view: str, demo: bool) -> str:
    """A row of bytes a second in real time: the demo idle, heating and throttled, or this machine left alone."""
    with tempfile.TemporaryDirectory() as home:
        pid, master = spawn([soaktop, "--demo"] if demo else [soaktop], home, term, cols, rows)
        try:
            drain(master, 1)
            os.write(master, view.encode())
            drain(master, WARM_UP_S - 1)
            if not demo:
                drain(master, 60)  # until the graphs are full
                return f"{drain(master, 60) / 60:.0f}"
            idle = drain(master, 20) / 20
            os.write(master, b"y")
            heating = drain(master, 35) / 35
            drain(master, 15)
            throttled = drain(master, 60) / 60
            return f"{idle:.0f} | {heating:.0f} | {throttled:.0f}"
        finally:
            os.close(master)
            os.waitpid(pid, 0)


def print_bytes(soaktop: str) -> None:
    cases = [("vt220", 80, 24, view) for view in "1234567"]
    cases += [("xterm-256color", 80, 24, "1"), ("xterm-256color", 140, 44, "1")]
    with Pool(2 * len(cases)) as pool:
        cells = pool.starmap(bytes_through_a_soak, [(soaktop, *case, demo) for case in cases for demo in (True, False)])
    print("| Terminal | View | demo, idle | heating | throttled | this machine |\n|---|---|---|---|---|---|")
    for (term, cols, rows, view), of_demo, of_machine in zip(cases, cells[::2], cells[1::2]):
        print(f"| {term}, {cols}x{rows} | {view} | {of_demo} | {of_machine} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("soaktop", nargs="?", default=str(Path(__file__).resolve().parents[2] / "build/soaktop"))
    parser.add_argument("--seconds", type=float, default=30, help="measured in each run (30)")
    parser.add_argument("--rounds", type=int, default=7, help="runs of each program (7)")
    parser.add_argument("--static", metavar="SOAKTOP", help="a static build, whose memory is measured too")
    parser.add_argument("--loaded", action="store_true", help="measure under load, and over a simulated week, instead")
    parser.add_argument("--processes", type=int, metavar="N", help="measure the list of N processes instead")
    parser.add_argument("--bytes", action="store_true", help="measure what is sent to three terminals instead")
    args = parser.parse_args()
    if args.bytes:
        print_bytes(args.soaktop)
        return
    if missing := [peer for peer in ("nmon", "htop") if not shutil.which(peer)]:
        sys.exit(f"install the peers first: sudo apt-get install {' '.join(missing)}")
    subprocess.run([args.soaktop, "--version"], check=True)
    if args.processes:
        compare_process_lists(args.soaktop, args.seconds, args.rounds, args.processes)
    elif args.loaded:
        compare_loaded(args.soaktop, args.seconds, args.rounds)
    else:
        compare_idle(args.soaktop, args.static, args.seconds, args.rounds)


if __name__ == "__main__":
    main()
