"""Running soaktop in a pipe, and watching the processes that it starts."""
import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path

SOAKTOP = os.path.abspath(os.environ.get("SOAKTOP", Path(__file__).resolve().parents[2] / "build/soaktop"))


def descendants():
    """Map each live process that we started, however indirectly, to its CPU ticks."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            stats[int(path.parent.name)] = path.read_text().rsplit(")", 1)[1].split()
    ours = [os.getpid()]
    for parent in ours:
        ours += [pid for pid, stat in stats.items() if int(stat[1]) == parent]
    return {pid: int(stats[pid][11]) + int(stats[pid][12]) for pid in ours[1:] if stats[pid][0] != "Z"}


def running(name):
    """The ids of our live descendants that have this name."""
    found = []
    for pid in descendants():
        with suppress(OSError):
            if Path(f"/proc/{pid}/comm").read_text() == name + "\n":
                found.append(pid)
    return found


def soon(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def run(*args, wrapper=(), timeout=40):
    return subprocess.run([*wrapper, SOAKTOP, *map(str, args)], capture_output=True, text=True,
                          stdin=subprocess.DEVNULL, timeout=timeout)


def status(board):
    done = run("status", "--json", "--sysroot", board.root)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    return found["values"], {finding["code"] for finding in found["findings"]}


def report(path, *args):
    done = run("report", "--json", *args, path)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["runs"][0]
