#!/usr/bin/python3
"""Measure the built-in loads beside the FMA peak, stress-ng and fio. Run it on a quiet machine.

Each figure is the median over rounds, and each ratio the median of ratios within a round, in which the
order of the contenders alternates. GFLOPS are for a second of CPU time.
Needs cc, stress-ng and fio.
"""
import argparse
import json
import os
import platform
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
MATRIX_SIDE = 128
# Our key, then fio's rw, bs and iodepth, in the order that soaktop runs them.
DISK_PHASES = [(key + suffix, mode, size, depth)
               for key, mode, size in (("seq_read", "read", "1M"), ("rand_read", "randread", "4k"),
                                       ("seq_write", "write", "1M"), ("rand_write", "randwrite", "4k"))
               for suffix, depth in (("_qd1", 1), ("", 32))]

Figures = dict[str, float]
Rounds = list[dict[str, Figures]]


def output(*command: object, fine: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode not in fine:
        sys.exit(f"{command[0]} failed with status {done.returncode}:\n{done.stderr}")
    return done.stdout


def soaktop(program: str, *args: object) -> Figures:
    """Any verdict will do: it is about the board."""
    results: Figures = json.loads(output(program, "bench", *args, "--json", fine=(0, 1, 3)))["results"]
    return results


def burn(program: str, seconds: int) -> Figures:
    results = soaktop(program, "cpu", "--workers", 1, "--duration", seconds)
    return {"gflops": results["gflops_per_worker"] * 100 / results["burn_cpu_percent"],
            "mhz": results["burn_clock_mhz"]}


def build_peaks(folder: str) -> dict[str, Path]:
    """The peak for the burn kernel's own instructions comes first."""
    variants = {"FMA peak": ["-DBYTES=16"]}
    if platform.machine() == "x86_64":
        variants = {"AVX2 FMA peak": ["-DBYTES=32", "-mavx2", "-mfma"]}
        if "avx512f" in Path("/proc/cpuinfo").read_text():
            variants["AVX-512 FMA peak"] = ["-DBYTES=64", "-mavx512f"]
    programs = {name: Path(folder, f"peak{index}") for index, name in enumerate(variants)}
    for name, flags in variants.items():
        output("cc", "-O2", "-ffp-contract=fast", *flags, "-o", programs[name], HERE / "loads_peak.c")
    return programs


def peak(program: Path, seconds: int) -> Figures:
    return {"gflops": float(output("taskset", "-c", 0, program, seconds))}


def stress_ng(folder: str, seconds: int) -> Figures:
    report = Path(folder, "stress.yaml")
    output("stress-ng", "--matrix", 1, "--matrix-method", "prod", "--matrix-size", MATRIX_SIDE, "--taskset", 0,
           "--timeout", seconds, "--metrics", "--temp-path", folder, "--yaml", report)
    products = float(report.read_text().split("bogo-ops-per-second-usr-sys-time:")[1].split()[0])
    return {"gflops": products * 2 * MATRIX_SIDE**3 / 1e9}


def rate_key(key: str) -> str:
    return key + ("_iops" if key.startswith("rand") else "_mbps")


def fio(directory: str, seconds: int) -> Figures:
    """Like soaktop: a fresh file, written in full, then each phase in turn."""
    with tempfile.TemporaryDirectory(dir=directory) as folder:
        jobs = ["--name=fill", "--rw=write", "--bs=1M", "--iodepth=4", "--end_fsync=1"]
        for key, mode, size, depth in DISK_PHASES:
            jobs += [f"--name={key}", "--stonewall", f"--rw={mode}", f"--bs={size}", f"--iodepth={depth}",
                     "--time_based", f"--runtime={seconds}"]
        report = output("fio", "--output-format=json", f"--filename={folder}/file", "--size=256M", "--direct=1",
                        "--ioengine=libaio", "--norandommap", *jobs)
    figures = {}
    for job in json.loads(report)["jobs"][1:]:
        key = job["jobname"]
        done = job["write" if "write" in key else "read"]
        figures[rate_key(key)] = done["iops"] if key.startswith("rand") else done["bw_bytes"] / 1e6
        figures[key + "_cpu_us"] = (job["usr_cpu"] + job["sys_cpu"]) * job["job_runtime"] * 10 / done["total_ios"]
    return figures


def play(contenders: dict[str, Callable[[], Figures]], count: int) -> Rounds:
    rounds = []
    for number in range(count):
        print(f"round {number + 1} of {count}", file=sys.stderr)
        rounds.append({name: contenders[name]() for name in list(contenders)[::-1 if number % 2 else 1]})
    return rounds


def median(rounds: Rounds, name: str, key: str) -> float:
    return statistics.median(figures[name][key] for figures in rounds)


def ratio(rounds: Rounds, peer: str, key: str) -> str:
    ratios = [figures["soaktop"][key] / figures[peer][key] for figures in rounds]
    return f"{statistics.median(ratios):.2f} ({min(ratios):.2f}-{max(ratios):.2f})"


def bench_cpu(args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        contenders: dict[str, Callable[[], Figures]] = {"soaktop": partial(burn, args.soaktop, args.seconds)}
        contenders |= {name: partial(peak, program, args.seconds) for name, program in build_peaks(folder).items()}
        contenders["stress-ng matrix product (fp32)"] = partial(stress_ng, folder, args.seconds)
        rounds = play(contenders, args.rounds)
    print("| One core | GFLOPS | burn / this (range) |\n|---|---|---|")
    print(f"| burn, at a timed {median(rounds, 'soaktop', 'mhz'):.0f} MHz "
          f"| {median(rounds, 'soaktop', 'gflops'):.1f} | |")
    for peer in list(contenders)[1:]:
        print(f"| {peer} | {median(rounds, peer, 'gflops'):.1f} | {ratio(rounds, peer, 'gflops')} |")
    print()


def bench_disk(args: argparse.Namespace) -> None:
    rounds = play({"soaktop": partial(soaktop, args.soaktop, "disk", args.dir, "--duration", args.seconds),
                   "fio": partial(fio, args.dir, args.seconds)}, args.rounds)
    print("| Result | soaktop | fio | Ratio (range) | CPU per I/O, ratio (range) |\n|---|---|---|---|---|")
    for phase, *_ in DISK_PHASES:
        key = rate_key(phase)
        print(f"| `{key}` | {median(rounds, 'soaktop', key):.0f} | {median(rounds, 'fio', key):.0f} "
              f"| {ratio(rounds, 'fio', key)} | {ratio(rounds, 'fio', phase + '_cpu_us')} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soaktop", default=os.environ.get("SOAKTOP", str(HERE.parents[1] / "build/soaktop")))
    parser.add_argument("--only", choices=["cpu", "disk"])
    parser.add_argument("--dir", default="/var/tmp", help="a directory on the disk to test")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=int, default=1, help="the length of each run or phase")
    args = parser.parse_args()
    if args.only != "disk":
        bench_cpu(args)
    if args.only != "cpu":
        bench_disk(args)


if __name__ == "__main__":
    main()
