"""Each static program in an empty root, under qemu-user unless it is for this machine's processor."""
import gzip
import json
import platform
import re
import subprocess
from pathlib import Path

import pytest

from support.board import Board
from support.machines import Machine
from support.release import TARGETS, Root

BRAILLE_OR_BOX = re.compile(rb"\xe2[\x94\x95\xa0-\xa3]")
TERMINALS = "ansi linux putty screen screen-256color tmux tmux-256color vt100 vt102 vt220 xterm xterm-256color"


@pytest.fixture(params=TARGETS)
def root(request, tmp_path):
    return Root(tmp_path / "root", request.param)


@pytest.fixture
def native(tmp_path):
    """For what no processor could change."""
    return Root(tmp_path / "root", platform.machine())


def sent(root, *args, **variables):
    terminal = root.dashboard(*args, **variables)
    terminal.quit()
    return terminal.raw


def only_run(done):
    assert done.stdout, done.stderr
    return json.loads(done.stdout)["runs"][0]


def test_draws_the_dashboard_on_a_vt220(root):
    assert sent(root, TERM="vt220").isascii()


def test_draws_in_unicode_and_in_a_built_in_theme(root):
    raw = sent(root, "--theme", "light", TERM="xterm-256color", LANG="en_GB.UTF-8")
    assert BRAILLE_OR_BOX.search(raw) and b"\033[48;5;231m" in raw


@pytest.mark.parametrize("scenario, verdict, status", [("cooled", "pass", 0), ("heatsink", "fail", 1)])
def test_judges_a_simulated_board_and_its_recording_alike(root, scenario, verdict, status):
    done = root.run("test", f"--demo={scenario}", "--record", "/soak.jsonl.gz", "--json")
    assert (only_run(done)["verdict"], done.returncode) == (verdict, status)
    assert only_run(root.run("report", "--json", "/soak.jsonl.gz"))["checks"] == only_run(done)["checks"]


def test_runs_real_loads_that_check_their_results(root):
    root.mount_proc_and_dev()
    board = Machine(root.path / "board")
    board.zone("cpu-thermal", 45000, ("passive", 80000), ("critical", 110000))
    done = root.run("test", "--sysroot", "/board", "--load", "burn,matrix", "--workers", "1", "--idle", "0s",
                    "--duration", "3s", "--cool", "0s", "--json")
    checks = {check["name"]: check["result"] for check in only_run(done)["checks"]}
    assert checks["results"] == "pass", done.stderr


def test_burn_uses_the_vector_unit_if_there_is_one(root):
    root.mount_proc_and_dev()
    done = root.run("bench", "cpu", "--workers", "1", "--duration", "2s")
    assert "GFLOPS" in done.stdout, done.stderr
    assert ("NEON" in done.stdout) == (root.target in ("aarch64", "armv7"))


def test_imports_a_utf16_log_from_after_2038(root):
    rows = "".join(f"2040-01-01 12:00:{second:02},{50 + second}\n" for second in range(10))
    (root.path / "log.csv").write_text("time,CPU temp (°C)\n" + rows, encoding="utf-16")
    done = root.run("report", "/log.csv")
    assert "59.0 C" in done.stdout and "2040-01-01" in done.stdout, done.stdout + done.stderr


def test_libpci_names_a_device(root):
    Board(root.path.parent)
    Machine(root.path).put("usr/share/misc", **{"pci.ids.gz": gzip.compress(b"15b7  Maker\n\t5017  Fast SSD\n")})
    done = root.run("status")
    assert "Maker Fast SSD" in done.stdout, done.stdout + done.stderr


def test_does_not_overwrite_a_file_unasked(root):
    root.run("test", "--demo=cooled", "--duration", "10s", "--record", "/soak.jsonl")
    assert root.run("report", "--html", "/page.html", "/soak.jsonl").returncode == 0
    (root.path / "page.html").write_text("mine")
    assert root.run("report", "--html", "/page.html", "/soak.jsonl").returncode != 0
    assert (root.path / "page.html").read_text() == "mine"


@pytest.mark.parametrize("name", [*TERMINALS.split(), "xterm-kitty"])
def test_needs_no_terminfo(native, name):
    raw = sent(native, TERM=name)
    assert (b"\033[38;5;" in raw) == name.endswith(("256color", "kitty"))


@pytest.mark.parametrize("folder", ["etc/terminfo", "lib/terminfo", "usr/share/terminfo", "usr/lib/terminfo"])
def test_the_terminfo_of_the_board_comes_first(native, folder):
    (native.path / folder).mkdir(parents=True)
    Path("entry").write_text("vt220|ours,\n\tcup=\\E[%i%p1%d;%p2%df, clear=\\E[H\\E[J, cols#80, lines#24,\n")
    subprocess.run(["tic", "-o", native.path / folder, "entry"], check=True)
    assert re.search(rb"\033\[\d+;\d+f", sent(native, TERM="vt220"))


@pytest.mark.parametrize("variables, unicode", [
    ({}, False), ({"LANG": "de_DE.ISO-8859-1"}, False), ({"LANG": "C.UTF-8", "LC_ALL": "C"}, False),
    ({"LANG": "C", "LC_CTYPE": "en_US.utf8", "LC_ALL": ""}, True)])
def test_draws_in_unicode_only_if_the_locale_says_so(native, variables, unicode):
    assert bool(BRAILLE_OR_BOX.search(sent(native, TERM="xterm", **variables))) == unicode


def test_each_theme_is_built_in(native):
    themes = [path.stem for path in (Path(__file__).parents[2] / "themes").glob("*.ini")]
    colours = {frozenset(re.findall(rb"\033\[[34]8;5;\d+m", sent(native, "--theme", name, TERM="xterm-256color")))
               for name in themes}
    assert len(colours) == len(themes) > 1
