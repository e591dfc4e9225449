"""A locale with decimal commas reaches no number."""
import json
import subprocess
from pathlib import Path

import pytest

from support.board import SSD
from support.console import Console
from support.program import run

LOCALE = "de_DE.ISO-8859-1"


@pytest.fixture(autouse=True)
def decimal_commas(tmp_path, monkeypatch):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / LOCALE], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", LOCALE)
    assert subprocess.run(["locale", "decimal_point"], capture_output=True, text=True).stdout == ",\n"


def test_options_kernel_files_and_outputs_keep_their_fractions(board):
    board.state(56.5, 2400, 0)
    board.put(SSD, current_link_speed="2.5 GT/s PCIe")
    values = json.loads(run("status", "--json", "--sysroot", board.root).stdout)["values"]
    assert (values["soc.temp"], values["pcie.gen[0001:01:00.0]"]) == (56.5, 1)
    assert ",56.5," in run("log", "--format", "csv", "--count", 1, "--interval", 0.5, "--sysroot", board.root).stdout


def test_so_do_the_screen_and_its_recording(board):
    board.state(56.5, 2400, 0)
    console = Console("--sysroot", board.root, "--ambient", 21.5, "--record", "run.jsonl", term="xterm", lang=LOCALE)
    console.expect("56.5 C")
    console.quit()
    assert '"21.5"' in Path("run.jsonl").read_text()
