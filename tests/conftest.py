"""Fixtures for every test that runs the real program."""
import ctypes
import os
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from support.board import Board
from support.program import descendants

SUPPORT = Path(__file__).resolve().parent / "support"
ctypes.CDLL(None).prctl(36, 1, 0, 0, 0)  # PR_SET_CHILD_SUBREAPER: a leaked load stays our descendant


def pytest_configure():
    """nohup and background jobs ignore signals, and a child would inherit that. It does not inherit a handler."""
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGTSTP):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


@pytest.fixture(scope="session")
def shim(tmp_path_factory):
    path = tmp_path_factory.mktemp("shim") / "firmware.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", path, SUPPORT / "firmware_shim.c"], check=True)
    return path


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Work in an empty home, and leave no process behind."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("SOAKTOP_KERNEL_LOG", "off")  # this machine's; a sysroot's is still read
    # Preloaded stand-ins come before the sanitizer's run time.
    monkeypatch.setenv("ASAN_OPTIONS", "verify_asan_link_order=0:" + os.environ.get("ASAN_OPTIONS", ""))
    yield
    for pid in descendants():
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@pytest.fixture
def board(tmp_path, shim, monkeypatch):
    made, done = Board(tmp_path), threading.Event()
    monkeypatch.setenv("LD_PRELOAD", str(shim))
    monkeypatch.setenv("FAKE_FIRMWARE", str(made.firmware))

    def keep_ticking():
        while not done.wait(0.01):
            made.tick()

    ticker = threading.Thread(target=keep_ticking)
    ticker.start()
    yield made
    done.set()
    ticker.join()
