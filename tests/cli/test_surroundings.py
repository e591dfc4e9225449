"""Accounts that are short of rights or of processes."""
import os
import resource
import subprocess
from pathlib import Path

from support.program import SOAKTOP


def run_unprivileged(*args, **options):
    """Root is exempt from these limits. Another user may not reach the program by its path, so it gets a descriptor."""
    with open(SOAKTOP, "rb") as program:
        return subprocess.run(["soaktop", *args], executable=f"/proc/self/fd/{program.fileno()}",
                              pass_fds=[program.fileno()], user=54321 if os.geteuid() == 0 else None,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=40, **options)


def test_a_home_that_cannot_be_entered_means_no_settings(monkeypatch):
    home = Path("closed").resolve()
    home.mkdir(mode=0)
    monkeypatch.setenv("HOME", str(home))
    done = run_unprivileged("status", "--demo")
    home.chmod(0o700)
    assert done.returncode == 0 and "SIMULATED" in done.stdout, done.stderr


def test_too_few_processes_is_an_error():
    done = run_unprivileged("status", "--demo", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NPROC, (1, 1)))
    assert done.returncode == 2 and "ulimit -u" in done.stderr
