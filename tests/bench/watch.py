#!/usr/bin/python3
"""What `soaktop watch` costs beside the dashboard, atop and sadc, and how fast a year of it is read.

Usage: watch.py [SOAKTOP] [--part cost|year] [--seconds N] [--dir DIR]
"""
import argparse
import json
import os
import shutil
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from cost import WARM_UP_S, cpu_ms, drain, rss_mib, spawn

DAY_S = 86400


def written(pid: int) -> int:
    """Bytes of pages that the process has sent on their way to the disk. The journal's are not counted."""
    return int(dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())["write_bytes"])


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in [path, *path.glob("*")] if file.is_file())


def cost(soaktop: str, home: Path, seconds: float) -> None:
    """All run at once. A capture stands for this machine at rest, whatever else it is doing."""
    subprocess.run([soaktop, "capture", home / "rest"], check=True, capture_output=True)
    sadc = shutil.which("sadc", path=f"{os.environ['PATH']}:/usr/lib/sysstat")
    commands = {
        "dashboard": [soaktop],
        "watch": [soaktop, "watch", "--dir", "OUT"],
        "dashboard, at rest": [soaktop, "--sysroot", "../rest"],
        "watch, at rest": [soaktop, "watch", "--dir", "OUT", "--sysroot", "../rest"],
        "watch, a demo Pi 5": [soaktop, "watch", "--dir", "OUT", "--demo=fan"],
        "atop": ["atop", "-w", "OUT", "1"],
        "sadc": [sadc or "sadc", "-S", "DISK,POWER", "1", "OUT"],
    }
    running = {}
    for name, command in commands.items():
        (home / name).mkdir()
        os.chdir(home / name)
        if shutil.which(command[0]):
            running[name] = spawn(command, str(home))

    def totals(wait_s: float) -> dict[str, tuple[float, int, int]]:
        for _ in range(int(wait_s)):
            for _, master in running.values():
                drain(master, 1 / len(running))
        return {name: (cpu_ms(pid), written(pid), size_of(home / name / "OUT")) for name, (pid, _) in running.items()}

    try:
        before, began = totals(WARM_UP_S), time.monotonic()
        after, took = totals(seconds), time.monotonic() - began
        print("| Program | CPU, ms/s | RSS, MiB | To the disk, MB a day | File growth, MB a day |\n" + "|---" * 5 + "|")
        for name, (pid, _) in running.items():
            cpu, sent, grown = ((late - early) / took for late, early in zip(after[name], before[name]))
            print(f"| {name} | {cpu:.2f} | {rss_mib(pid):.1f} | {sent * DAY_S / 1e6:.0f} "
                  f"| {grown * DAY_S / 1e6:.0f} |")
    finally:
        for pid, master in running.values():
            os.kill(pid, signal.SIGTERM)
            os.close(master)
            os.waitpid(pid, 0)


def make_year(soaktop: str, home: Path) -> Path:
    """A demo day, linked in 365 times. Each copy has a later boot clock, by which readers date it."""
    day, year = home / "day", home / "year"
    subprocess.run([soaktop, "watch", "--demo=fan", "--speed", "max", "--count", str(DAY_S), "--dir", day],
                   check=True, capture_output=True)
    segments = sorted(day.glob("*.gz"))
    print(f"A demo day is {size_of(day) / 1e6:.2f} MB in {len(segments)} segments.")
    year.mkdir()
    for index in range(365 * len(segments)):
        segment = segments[index % len(segments)]
        stem = segment.name.removesuffix(".jsonl.gz")
        _, _, date, boot, boot_ms, part = stem.split("-")
        name = f"soaktop-{index + 1:08}-{date}-{boot}-{int(boot_ms) + index // len(segments) * DAY_S * 1000}-{part}"
        os.link(segment, year / f"{name}.jsonl.gz")
        digest = json.loads((day / f"{stem}.digest").read_text())
        digest["incidents"] = [{"code": "heat", "t_ms": digest["first_ms"], "duration_ms": 600000, "count": 1,
                                "text": "throttled by heat, at 85.0 C", "busy": "restic", "busy_percent": 380}]
        (year / f"{name}.digest").write_text(json.dumps(digest))
    return year


def year(soaktop: str, home: Path) -> None:
    store = str(make_year(soaktop, home))
    print("| Command | Time, s | CPU, s | Peak RSS, MiB |\n" + "|---" * 4 + "|")
    for args in (["history"], ["history", "--json"], ["report", "--around=-200d"]):
        rounds = [subprocess.run(["/usr/bin/time", "-f", "%e %U %S %M", soaktop, *args, store], check=True, text=True,
                                 capture_output=True).stderr.split()[-4:] for _ in range(7)]
        wall, user, system, kib = (statistics.median(map(float, column)) for column in zip(*rounds))
        print(f"| {' '.join(args)} | {wall:.2f} | {user + system:.2f} | {kib / 1024:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("soaktop", nargs="?", default="build/soaktop")
    parser.add_argument("--part", choices=["cost", "year"])
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--dir", default="/var/tmp", help="on the disk to measure")
    args = parser.parse_args()
    args.soaktop = os.path.abspath(args.soaktop)
    with tempfile.TemporaryDirectory(dir=args.dir) as home:
        if args.part != "cost":
            year(args.soaktop, Path(home))
        if args.part != "year":
            cost(args.soaktop, Path(home), args.seconds)


if __name__ == "__main__":
    main()
