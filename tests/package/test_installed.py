"""What the Debian package installs. $SOAKTOP is the program in the unpacked package."""
import os
import subprocess
from pathlib import Path

import pytest

from support.program import SOAKTOP
from support.terminal import Terminal

SHARE = Path(SOAKTOP).parents[1] / "share"
CASES = [
    ("soaktop re", "review replay report"),
    ("soaktop test --wai", "--wait-stable"),
    ("soaktop bench me", "memory"),
    ("soaktop --theme c", "colorblind"),
    ("soaktop status --demo=we", "weak-supply"),
]


@pytest.fixture(autouse=True)
def on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(SOAKTOP).parent}:{os.environ['PATH']}")


def output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("name", [
    "man/man1/soaktop.1.gz", "man/man5/soaktop-config.5.gz", "man/man5/soaktop-recording.5.gz",
    "soaktop/themes/colorblind.ini", "doc/soaktop/README.md", "doc/soaktop/docs/findings.md"])
def test_is_installed(name):
    assert (SHARE / name).stat().st_size > 0


@pytest.mark.parametrize("unit", ["soaktop-metrics.service", "soaktop-watch.service"])
def test_a_service_is_stopped_on_removal_and_restarted_on_upgrade(unit):
    scripts = SHARE.parents[1] / "DEBIAN"
    assert f"stop '{unit}'" in (scripts / "prerm").read_text()
    assert f"try-restart '{unit}'" in (scripts / "postinst").read_text()


def test_runs_without_the_checkout():
    terminal = Terminal("--demo", "--theme", "light")
    terminal.expect("SIMULATED", "MHz")
    terminal.quit()


@pytest.mark.parametrize("typed, offered", CASES)
def test_bash_completes(typed, offered):
    script = (f". {SHARE}/bash-completion/completions/soaktop; COMP_WORDS=({typed.replace('=', ' = ')});"
              'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _soaktop soaktop; echo "${COMPREPLY[@]}"')
    assert output("bash", "-c", script).strip() == offered


@pytest.mark.parametrize("typed, offered", CASES)
def test_fish_completes(typed, offered):
    lines = output("fish", "-c", f"source {SHARE}/fish/vendor_completions.d/soaktop.fish; complete -C '{typed}'")
    assert set(offered.split()) <= {line.split("\t")[0].split("=")[-1] for line in lines.splitlines()}


@pytest.mark.parametrize("typed, offered", CASES)
def test_zsh_completes(typed, offered):
    Path(".zshrc").write_text(f"fpath+={SHARE}/zsh/vendor-completions; autoload compinit; compinit -u; PS1='ready '")
    terminal = Terminal(program="zsh")
    terminal.expect("ready")
    terminal.press(typed + "\t\t")
    terminal.expect(*offered.split())
