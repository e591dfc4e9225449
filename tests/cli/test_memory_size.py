"""--memory: how much the memory load takes, what it refuses, and that its check can fail."""
import json
import signal
import subprocess
from pathlib import Path

import pytest

from support.loads import finish, flip_memory_bit, resident_mappings, start, wait_for
from support.mounts import mounted, needs_mounts
from support.program import SOAKTOP, run, soon

MIB = 1 << 20
ENDLESS = ("--load", "memory", "--duration", "900", "--interval", "100ms", "--record", "run.jsonl")


def recorded(text):
    return Path("run.jsonl").exists() and text in Path("run.jsonl").read_text()


def held_mib(workers):
    return sum(max(resident_mappings(pid))[0] for pid in workers) / MIB


def interrupt(process):
    process.send_signal(signal.SIGINT)
    return finish(process)


@pytest.mark.parametrize("size, mib", [("48M", 48), ("0.0625 GB", 64), ("25%", 50), ("100%", 143.75)])
def test_the_workers_share_what_is_asked_for(board, size, mib):
    board.put("proc", meminfo="MemTotal: 437000 kB\nMemFree: 100000 kB\nMemAvailable: 204800 kB")
    process = start(board, "test", *ENDLESS, "--memory", size, "--workers", 2)
    workers = wait_for("load-memory", 2)
    assert soon(lambda: recorded("memory.bandwidth") and held_mib(workers) > mib - 1, 30)
    assert held_mib(workers) == pytest.approx(mib, abs=3)
    assert interrupt(process)[0] != 1 and not recorded("wrong result")


def test_a_flipped_bit_fails_the_test(board):
    process = start(board, "test", *ENDLESS, "--memory", "32M", "--workers", 1)
    worker, = wait_for("load-memory")
    assert soon(lambda: held_mib([worker]) >= 32, 30) and not recorded("wrong result")
    assert soon(lambda: recorded("wrong result in memory") or flip_memory_bit(worker), 30)
    code, output, _ = interrupt(process)
    assert code == 1 and output["runs"][0]["verdict"] == "fail"


def test_the_scores_say_how_much_was_checked(board):
    output = finish(start(board, "bench", "memory", "--memory", "2M", "--workers", 1, "--duration", 2))[1]
    results = output["results"]
    assert "asked for" not in json.dumps(output["runs"][0]["checks"])
    assert results["memory_covered_mib"] == 2 and "memory_write_gbps" not in results
    assert results["memory_checked_gbps"] == pytest.approx(results["memory_gbps"] / 2, 0.02)


@pytest.mark.parametrize("size, words", [
    ("1024G", "is available"), ("300M", "but 200 MiB is available"), ("3M", "768 KiB for each worker"),
    ("101%", "percentage up to 100%"), ("0%", "percentage up to 100%"), ("lots", "not a size")])
def test_what_cannot_be_had_is_refused(board, size, words):
    board.put("proc", meminfo="MemTotal: 437000 kB\nMemFree: 100000 kB\nMemAvailable: 204800 kB")
    code, _, errors = finish(start(board, "test", *ENDLESS, "--memory", size, "--workers", 4))
    assert code == 2 and words in errors


def test_the_demo_has_a_limit_too():
    done = run("test", "--demo", "--load", "memory", "--memory", "9G")
    assert done.returncode == 2 and "7640 MiB is available" in done.stderr
    done = run("bench", "memory", "--demo", "--memory", "90%", "--json")
    assert json.loads(done.stdout)["results"]["memory_gbps"] > 0


@needs_mounts
def test_a_cgroups_limit_counts():
    Path("groups/memory").mkdir(parents=True)
    for limit in ("memory.max", "memory/memory.limit_in_bytes"):
        Path("groups", limit).write_text(f"{128 * MIB}\n")
    done = run("test", "--load", "memory", "--memory", "100M", wrapper=mounted("groups", "/sys/fs/cgroup"))
    assert done.returncode == 2 and "128 MiB is available, of which a load may take 92 MiB" in done.stderr


@needs_mounts
def test_memory_is_given_back_when_others_need_it(board):
    def leave(mib):
        with open("meminfo", "r+") as file:  # in place, and never empty
            file.write(f"MemTotal: 437000 kB\nMemAvailable: {mib * 1024:9} kB\n")

    Path("meminfo").touch()
    leave(200)
    process = subprocess.Popen(
        [*mounted("meminfo", "/proc/meminfo"), SOAKTOP, "test",
         *ENDLESS, "--memory", "96M", "--workers", "1", "--idle", "0", "--json", "--sysroot", board.root],
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    workers = wait_for("load-memory")
    assert soon(lambda: held_mib(workers) >= 96, 30) and not recorded("other programs")
    leave(20)
    assert soon(lambda: held_mib(workers) < 60 and recorded("other programs need memory"), 30)
    before = Path("run.jsonl").read_text().count("\n[")
    assert soon(lambda: Path("run.jsonl").read_text().count("\n[") > before + 30, 60)  # for a new reading
    code, output, _ = interrupt(process)
    check, = (check for check in output["runs"][0]["checks"] if check["name"] == "results")
    assert code != 1 and not recorded("wrong result")
    assert check["result"] == "unknown" and "of the 96 MiB asked for" in check["evidence"]


@pytest.mark.parametrize("planned", [False, True])
def test_a_load_that_has_checked_nothing_is_no_pass(board, planned):
    Path(".config/soaktop").mkdir(parents=True)
    Path(".config/soaktop/config.ini").write_text("[plan mine]\nstep = brief: memory 0.1\nstep = yes 0.3\n")
    args = ("--plan", "mine") if planned else ("--load", "memory", "--duration", 0.1)
    runs = (finish(start(board, "test", *args, "--memory", "1G", "--workers", 1))[1]["runs"][0] for _ in range(20))
    found = next(found for found in runs if not found["results"])  # a late stop may leave time for a score
    check, = (check for check in found["checks"] if check["name"] == "results")
    assert check["result"] == "unknown" and "memory ended before it had checked anything" in check["evidence"]
    if planned:
        assert '"brief"' in check["evidence"] and [step["wrong_results"] for step in found["steps"]] == [None, 0]
