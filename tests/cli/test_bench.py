"""The built-in loads: their scores, their checks, and the disk's safety."""
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from support.loads import (define_load, finish, flip_matrix_bit, flip_memory_bit, flip_register_bit,
                           resident_mappings, start, unnamed_file, wait_for)
from support.program import descendants, report, run, running, soon

MIB = 1 << 20


@pytest.fixture
def disk():
    """An empty directory on a real disk, which must stay empty."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        if subprocess.check_output(["stat", "-fc", "%T", folder]).strip() in (b"tmpfs", b"ramfs"):
            pytest.skip("/var/tmp is in RAM")
        yield folder
        assert not os.listdir(folder)


def recorded(text):
    return Path("run.jsonl").exists() and text in Path("run.jsonl").read_text()


def endless(board, *args):
    return start(board, *args, "--duration", 900, "--interval", "100ms", "--record", "run.jsonl")


def interrupt(process):
    process.send_signal(signal.SIGINT)
    return finish(process)


def measured(series):
    """Whether the recording has a value of a series yet."""
    rows = [line.split(",") for line in run("export", "run.jsonl").stdout.splitlines()]
    columns = [index for index, name in enumerate(rows[0]) if name.startswith(series)] if rows else []
    return any(row[index] for row in rows[1:] for index in columns)


def test_cpu_scores_are_recorded_with_the_verdict(board):
    process = endless(board, "bench", "cpu", "--workers", 2)
    assert soon(lambda: measured("burn.gflops[0]") and measured("burn.gflops[1]"), 30)
    pinned = {0, 1} & os.sched_getaffinity(0)
    assert not pinned or soon(lambda: measured("burn.clock["), 30)
    code, output, _ = interrupt(process)
    results = output["results"]
    assert code != 1 and not output["runs"][0]["first_throttle"]
    assert results.get("gflops_fp32", results["gflops_fp64"]) == pytest.approx(2 * results["gflops_per_worker"], 0.02)
    assert not pinned or 100 < results["burn_clock_mhz"] < 8000
    assert "GFLOPS" in run("report", "run.jsonl").stdout


def test_a_flipped_bit_in_a_register_fails_the_test(board):
    process = endless(board, "test", "--load", "burn", "--workers", 1)
    worker, = wait_for("load-burn")
    if not flip_register_bit(worker):
        pytest.skip("cannot reach another process's registers here")
    assert soon(lambda: recorded("wrong result on cpu") or not flip_register_bit(worker), 30)
    assert interrupt(process)[0] == 1
    assert report("run.jsonl")["verdict"] == "fail" and "wrong result on cpu" in run("report", "run.jsonl").stdout


def test_memory_is_sized_for_a_small_board_and_checked(board):
    board.put("proc", meminfo="MemTotal: 437000 kB\nMemFree: 100000 kB\nMemAvailable: 307200 kB")
    process = endless(board, "bench", "memory", "--workers", 2)
    workers = wait_for("load-memory", 2)
    assert soon(lambda: measured("memory.bandwidth"), 30) and not recorded("wrong result")
    assert sum(max(resident_mappings(pid))[0] for pid in workers) == pytest.approx(100 * MIB, rel=0.1)
    assert soon(lambda: recorded("wrong result in memory") or flip_memory_bit(workers[0]), 30)
    code, output, _ = interrupt(process)
    assert code == 1 and output["results"]["memory_gbps"] > 0


def test_matrix_is_scored_and_a_flipped_bit_fails_it(board):
    board.put("proc", meminfo="MemTotal: 437000 kB\nMemFree: 9000 kB\nMemAvailable: 10240 kB")
    process = endless(board, "bench", "matrix", "--workers", 1)
    worker, = wait_for("load-matrix")
    assert soon(lambda: measured("matrix.gflops"), 30) and not recorded("wrong result")
    assert recorded("the matrices have 240 rows")
    assert soon(lambda: recorded("wrong result on cpu") or flip_matrix_bit(worker), 30)
    code, output, _ = interrupt(process)
    assert code == 1 and output["results"]["matrix_gflops"] > 0


def test_matrix_runs_in_the_demo():
    done = run("bench", "matrix", "--demo=fan", "--json")
    assert 20 < json.loads(done.stdout)["results"]["matrix_gflops"] < 70


def test_a_users_load_called_matrix_wins(board):
    define_load("matrix", "touch mine; sleep 900")
    process = endless(board, "test", "--load", "matrix")
    assert soon(Path("mine").exists, 30) and not running("load-matrix")
    interrupt(process)


def test_a_worker_that_crashes_fails_the_test(board):
    process = endless(board, "test", "--load", "burn", "--workers", 2)
    os.kill(wait_for("load-burn", 2)[1], signal.SIGKILL)
    code, _, errors = finish(process)
    assert code == 1 and "killed by signal 9" in errors and not descendants()


def test_the_disk_benchmark_gives_every_figure(board, disk):
    code, output, errors = finish(start(board, "bench", "disk", disk, "--size", "8M", "--duration", "50ms"))
    assert code == 0 and "(8 of 8)" in errors
    results = output["results"]
    for phase in ("seq_read", "seq_write", "rand_read", "rand_write"):
        for key in (phase, phase + "_qd1"):
            assert results[key + ("_mbps" if "seq" in key else "_iops")] > 0
            assert 0 < results[key + "_p50_us"] <= results[key + "_p99_us"] <= results[key + "_p999_us"]


def written(pid):
    return int(Path(f"/proc/{pid}/io").read_text().split("\nwrite_bytes:")[1].split()[0])


def test_the_disk_load_writes_its_file_once_and_checks_what_it_reads(board, disk):
    process = endless(board, "test", "--load", "disk", "--disk-dir", disk, "--size", "8M")
    worker, = wait_for("load-disk")
    assert soon(lambda: recorded("over and over"), 30)
    path, before = unnamed_file(worker), written(worker)
    assert path.stat().st_size == 8 * MIB and not os.listdir(disk)
    assert not soon(lambda: written(worker) > before or recorded("wrong result"), 0.7)
    with open(path, "r+b") as file:
        file.seek(5 * MIB)
        file.write(bytes(4096))
    assert soon(lambda: recorded("wrong result on disk"), 30)
    assert interrupt(process)[0] == 1


def test_a_killed_benchmark_leaves_no_file(board, disk):
    process = endless(board, "bench", "disk", disk, "--size", "8M")
    worker, = wait_for("load-disk")
    assert soon(lambda: recorded("(1 of 8)"), 30) and unnamed_file(worker)
    process.kill()
    assert soon(lambda: not descendants(), 15) and not os.listdir(disk)


@pytest.mark.parametrize("place, reason", [("/dev/shm", "tmpfs"), ("/dev/null", "is a device"),
                                           ("missing", "No such file")])
def test_a_place_that_will_not_do_is_refused_with_the_reason(board, place, reason):
    code, output, errors = finish(start(board, "bench", "disk", place))
    assert (code, output) == (2, None) and place in errors and reason in errors


def fake_openssl(monkeypatch, script):
    Path("openssl").write_text(f"#!/bin/sh\n{script}\n")
    Path("openssl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}:{os.environ['PATH']}")


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl")
def test_crypto_tabulates_what_openssl_says(board, monkeypatch):
    # The real program, held to one block size to save time.
    fake_openssl(monkeypatch, f'shift; {shutil.which("openssl")} speed -bytes 1024 "$@" | tee -a said')
    code, output, _ = finish(start(board, "bench", "crypto"))
    rates = [float(line.split(":")[3]) / 1e6 for line in Path("said").read_text().splitlines() if "+F:" in line]
    results = output["results"]
    assert code == 0 and "aes_instructions" in results
    assert [results[f"{key}_1024_mbps"] for key in ("aes_256_cbc", "sha256", "sha512")] == pytest.approx(rates, 0.01)


def test_crypto_says_how_many_processes_it_adds_up(board, monkeypatch):
    fake_openssl(monkeypatch, 'echo "$@" >asked; echo "Got: +H:16 from 0"; echo "Got: +F:1:x:1000000 from 0"\n'
                              'echo +F:1:x:3000000')
    results = finish(start(board, "bench", "crypto", "--workers", 3))[1]["results"]
    assert (results["crypto_processes"], results["sha256_16_mbps"]) == (3, 3)
    assert "-multi 3" in Path("asked").read_text()


def test_the_disk_load_and_the_benchmark_share_no_score(board, disk):
    process = endless(board, "test", "--load", "burn,disk", "--workers", 1, "--disk-dir", disk, "--size", "8M")
    assert soon(lambda: recorded("over and over"), 30)
    time.sleep(2)  # its first reading takes 0.5 s, and shows nowhere until it stops
    interrupt(process)
    assert recorded("gflops_fp64") and recorded("seq_read_sustained_mbps") and not recorded("seq_read_mbps")


def test_a_failing_openssl_gives_no_score(board, monkeypatch):
    fake_openssl(monkeypatch, "echo 'speed: unknown cipher' >&2; exit 1")
    code, output, errors = finish(start(board, "bench", "crypto"))
    assert (code, output["results"]) == (1, {}) and "unknown cipher" in errors
