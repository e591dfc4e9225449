"""The installed completions, in real shells. $SOAKTOP is the program in the unpacked package."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from support.program import SOAKTOP, run
from support.terminal import Terminal

SHARE = Path(SOAKTOP).parents[1] / "share"
FISH = f"source {SHARE}/fish/vendor_completions.d/soaktop.fish"

# What is typed before Tab, and what Tab adds.
COMPLETED = [
    ("soaktop hi", "story"),
    ("soaktop wa", "tch"),
    ("soaktop test --wai", "t-stable"),
    ("soaktop review --ip", "erf3"),
    ("soaktop status --meter-c", "ommand"),
    ("soaktop bench me", "mory"),
    ("soaktop --theme c", "olorblind"),
    ("soaktop status --demo=we", "ak-supply"),
    ("soaktop log --format t", "ext"),
    ("soaktop test --load bu", "rn"),
    ("soaktop test --load burn,d", "isk"),
    ("soaktop test --load=burn,disk,me", "mory"),
    ("soaktop test --load memory,m", "atrix"),
    ("soaktop report --chart-panels temp,cl", "ock"),
    ("soaktop --graphs soc.temp,soc.", "clock"),
    ("soaktop report --columns time=when,fl", "ags="),
]
# What is typed before Tab, what is offered, and what is not.
OFFERED = [
    ("soaktop re", "review replay report", "export"),
    ("soaktop test --load burn,", "yes stress matrix memory disk", "burn"),
    ("soaktop export --format ", "csv jsonl", "text"),
    ("soaktop log --l", "--label --load", "--limit"),
]


@pytest.fixture(autouse=True)
def on_the_path(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(SOAKTOP).parent}:{os.environ['PATH']}")


@pytest.fixture(params=["bash", "zsh"])
def shell(request):
    Path(".bashrc").write_text(f". {SHARE}/bash-completion/completions/soaktop; PS1='ready '\n"
                               "bind 'set show-all-if-ambiguous on'")
    Path(".zshrc").write_text(f"fpath+={SHARE}/zsh/vendor-completions; autoload compinit; compinit -u; PS1='ready '")
    terminal = Terminal(program=request.param, cols=120)
    terminal.expect("ready", seconds=60)
    return terminal


def fish_offers(typed):
    done = subprocess.run(["fish", "-c", f"{FISH}; complete -C '{typed}'"], capture_output=True, text=True, check=True)
    return [line.split("\t")[0] for line in done.stdout.splitlines()]


def last_item(word):
    return word.split(",")[-1]


def test_tab_finishes_a_word(shell):
    for typed, added in COMPLETED:
        shell.press(f"\x15{typed}\t")
        shell.expect(f"ready {typed}{added}", seconds=30)


@pytest.mark.parametrize("typed, offered, withheld", OFFERED)
def test_tab_lists_the_choices(shell, typed, offered, withheld):
    shell.press(typed + "\t")
    shell.expect(*offered.split(), seconds=30)
    listed = " ".join(line for line in shell.text().splitlines() if not line.startswith("ready"))
    assert withheld not in map(last_item, listed.split())


@pytest.mark.parametrize("typed, added", COMPLETED)
def test_fish_finishes_a_word(typed, added):
    word = typed.split()[-1]
    assert [offer for offer in fish_offers(typed) if offer.startswith(word)] == [word + added]


@pytest.mark.parametrize("typed, offered, withheld", OFFERED)
def test_fish_lists_the_choices(typed, offered, withheld):
    found = set(map(last_item, fish_offers(typed)))
    assert set(offered.split()) <= found and withheld not in found


def test_every_load_is_offered():
    loads = re.search(r"there are: ([a-z, ]+)", run("test", "--load", "nothing").stderr)[1].split(", ")
    for script in ("bash-completion/completions/soaktop", "zsh/vendor-completions/_soaktop",
                   "fish/vendor_completions.d/soaktop.fish"):
        assert re.search(" ".join(loads) + "[')]", (SHARE / script).read_text())
