#!/usr/bin/python3
"""Measure the built-in loads beside the FMA peak, stress-ng, OpenBLAS, stressapptest and fio.

Each figure is the median over rounds, and each ratio the median of ratios within a round, in which the
order of the contenders alternates. GFLOPS and checked bytes are for a second of CPU time, but a quiet
machine still gives the best figures. Needs cc, stress-ng, libopenblas0-serial, stressapptest and fio.
"""
import argparse
import json
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

HERE = Path(__file__).resolve().parent
SOURCES = HERE.parents[1] / "src"
CPUS = sorted(os.sched_getaffinity(0))
MATRIX_SIDE = 128
MEMORY_MIB = 256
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


def matrix(program: str, workers: int, seconds: int) -> Figures:
    results = soaktop(program, "matrix", "--workers", workers, "--duration", seconds)
    return {"gflops": results["matrix_gflops"] * 100 / results["matrix_cpu_percent"]}


def build_dgemm(folder: str) -> Path:
    program = Path(folder, "dgemm")
    ours = [path for pattern in ("loads/matrix_*.c", "loads/self_test.c", "base/common.c", "base/text.c")
            for path in SOURCES.glob(pattern)]
    output("cc", "-std=c11", "-D_GNU_SOURCE", "-O2", f"-I{SOURCES}", "-o", program, HERE / "loads_dgemm.c", *ours,
           "-l:libopenblas.so.0", "-lm", "-lz")
    return program


def dgemm(program: Path, kernel: str, workers: int, seconds: int, *settings: str) -> Figures:
    """A process for each core, like our workers: that spares OpenBLAS the waits of its own threads."""
    def on(cpu: int) -> float:
        return float(output("env", "OPENBLAS_NUM_THREADS=1", *settings, "taskset", "-c", cpu, program, seconds, kernel))

    with ThreadPoolExecutor(workers) as pool:
        return {"gflops": sum(pool.map(on, CPUS[:workers]))}


def memory(program: str, workers: int, seconds: int) -> Figures:
    """As long as stressapptest, which runs for at least 5 s. That leaves time for the fill, which is not scored."""
    results = soaktop(program, "memory", "--memory", MEMORY_MIB, "--workers", workers, "--duration", max(seconds, 5))
    return {"gbps": results["memory_checked_gbps"] * 100 / results["memory_cpu_percent"]}


def stressapptest(workers: int, seconds: int, *options: str) -> Figures:
    """It counts a copied byte twice, and checks it once. Only its threads' CPU time after the fill is charged."""
    command = ["stressapptest", "-M", str(MEMORY_MIB), "-s", str(seconds), "-m", str(workers), "-v", "12", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        log, cpu_seconds = "", []
        for line in process.stdout:
            log += line
            if "Starting countdown" in line or "Joining worker threads" in line:
                ticks = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
                cpu_seconds.append(sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"))
    began, ended = cpu_seconds
    checked_bytes = float(re.findall(r"Memory Copy: ([\d.]+)M", log)[0]) * 2**20 / 2
    return {"gbps": checked_bytes / 1e9 / (ended - began) * workers}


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


def print_pair(title: str, key: str, count: int, ours: Callable[[], Figures], peer: Callable[[], Figures]) -> None:
    rounds = play({"soaktop": ours, "peer": peer}, count)
    print(f"| {title} | {median(rounds, 'soaktop', key):.1f} | {median(rounds, 'peer', key):.1f} "
          f"| {ratio(rounds, 'peer', key)} |", flush=True)


def bench_matrix(args: argparse.Namespace) -> None:
    print("| GFLOPS | matrix | OpenBLAS | Ratio (range) |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        program = build_dgemm(folder)
        for workers in sorted({1, len(CPUS)}):
            print_pair(f"{workers} of {len(CPUS)} cores", "gflops", args.rounds,
                       partial(matrix, args.soaktop, workers, args.seconds),
                       partial(dgemm, program, "openblas", workers, args.seconds))
        if "avx512f" in Path("/proc/cpuinfo").read_text():
            print_pair("1 core, both held to AVX2", "gflops", args.rounds,
                       partial(dgemm, program, "AVX2 FMA", 1, args.seconds),
                       partial(dgemm, program, "openblas", 1, args.seconds, "OPENBLAS_CORETYPE=Haswell"))
    print()


def bench_memory(args: argparse.Namespace) -> None:
    copies: dict[str, list[str]] = {"default": [], "vector": ["-W"]}
    print("| GB checked a second | memory | stressapptest | Ratio (range) |\n|---|---|---|---|")
    for workers in sorted({1, len(CPUS)}):
        for copy, options in copies.items():
            print_pair(f"{workers} of {len(CPUS)} cores, its {copy} copy",
                       "gbps", args.rounds, partial(memory, args.soaktop, workers, args.seconds),
                       partial(stressapptest, workers, args.seconds, *options))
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
    benches = {"cpu": bench_cpu, "matrix": bench_matrix, "memory": bench_memory, "disk": bench_disk}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soaktop", default=os.environ.get("SOAKTOP", str(HERE.parents[1] / "build/soaktop")))
    parser.add_argument("--only", choices=benches)
    parser.add_argument("--dir", default="/var/tmp", help="a directory on the disk to test")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=int, default=1, help="the length of each run or phase")
    args = parser.parse_args()
    for name, bench in benches.items():
        if args.only in (None, name):
            bench(args)


if __name__ == "__main__":
    main()
