#!/usr/bin/python3
"""How soon the dashboard shows a throttle flag, and answers a key on a 9600-baud line. Usage: latency.py

$SOAKTOP names another program than build/soaktop. The flags are those of the tests' modelled Pi 5.
"""
import importlib
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

TESTS = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(TESTS))
Board = importlib.import_module("support.board").Board
Console = importlib.import_module("support.console").Console
TRIES = 20


def watch(console: Any, seconds: float) -> None:
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        console.text()


def ms_until(console: Any, action: Callable[[], None], words: str) -> float:
    """Acts at a random point of the dashboard's tick, and times the words' arrival."""
    watch(console, 1 + random.random())
    began = time.monotonic()
    action()
    while words not in console.text():
        if time.monotonic() - began > 10:
            sys.exit(f"no {words} in\n{console.text()}")
    return (time.monotonic() - began) * 1000


def flag_delays(home: Path) -> list[float]:
    board = Board(home)
    source = TESTS / "support/firmware_shim.c"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", home / "shim.so", source], check=True)
    os.environ.update(LD_PRELOAD=str(home / "shim.so"), FAKE_FIRMWARE=str(board.firmware))
    console = Console("--sysroot", board.root, term="vt220", lang="C")
    console.expect("Not throttled")
    console.press("y")
    changes = [(0x50005, "THROTTLED"), (0x50000, "Not throttled")] * (TRIES // 2)
    delays = [ms_until(console, partial(board.state, 56, 2400, flags), words) for flags, words in changes]
    console.quit()
    return delays


def key_delays() -> list[float]:
    console = Console("--demo", term="vt220", lang="C", baud=9600)
    console.expect("MHz")
    changes = [("y", "| yes x4"), (" ", "| CPU")] * (TRIES // 2)
    delays = [ms_until(console, partial(console.press, key), words) for key, words in changes]
    console.quit()
    return delays


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        results = {"A flag changes under load": flag_delays(Path(home)), "A key at 9600 baud": key_delays()}
    print("| Until it is on screen | median, ms | worst, ms |\n|---|---|---|")
    for name, delays in results.items():
        print(f"| {name} | {statistics.median(delays):.0f} | {max(delays):.0f} |")


if __name__ == "__main__":
    main()
