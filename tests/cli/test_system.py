"""Processes, pressure, file systems and the network, through the real program."""
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.program import run, soon
from support.terminal import Terminal


def printed(*args):
    done = run(*args)
    assert done.returncode == 0, done.stderr
    return done.stdout


def full_status(*args):
    return json.loads(printed("status", "--json", *args))


@pytest.fixture
def spinner():
    """A busy process with an awkward name, and a secret in its command line."""
    path = os.path.abspath(shutil.copy("/bin/sh", "odd) (name"))
    process = subprocess.Popen([path, "-c", "while :; do :; done", "SECRET"])
    yield process
    process.kill()
    process.wait()


def test_status_lists_a_busy_process(spinner):
    def is_listed():
        return any((one["pid"], one["name"]) == (spinner.pid, "odd) (name") and one["cpu_percent"]
                   for one in full_status()["processes"])
    assert soon(is_listed, 60)


def test_the_list_is_filtered_on_a_serial_line(spinner):
    screen = Terminal()
    screen.expect("quit")
    screen.press("p/ODD)\r")
    screen.expect("PID", str(spinner.pid), "odd) (name", 'match "ODD)"')
    screen.quit()


def test_a_capture_keeps_the_busiest_and_no_command_line(spinner):
    def is_captured():
        printed("capture", "copy", "--force")
        return spinner.pid in [one["pid"] for one in full_status("--sysroot", "copy")["processes"]]
    assert soon(is_captured, 60)
    assert not list(Path("copy/proc").glob("[0-9]*/stat"))
    assert not [path for path in Path("copy").rglob("*") if path.is_file() and b"SECRET" in path.read_bytes()]


def test_a_sysroot_shows_none_of_the_hosts_processes(board):
    assert full_status("--sysroot", board.root)["processes"] == []
