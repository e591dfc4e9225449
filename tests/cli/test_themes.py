"""Themes, and the colours that terminals have."""
import re
from pathlib import Path

import pytest

from support.console import Console
from support.program import run, soon

THEMES = Path(__file__).resolve().parents[2] / "themes"


def own_theme(name, text, encoding="utf-8"):
    path = Path(f".config/soaktop/themes/{name}.ini")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))


def demo(*options, term="xterm-256color"):
    console = Console("--demo", *options, term=term)
    console.expect("SIMULATED", "q quit")
    return console


def test_t_goes_round_the_themes_and_past_a_broken_one():
    own_theme("broken", "[styles]\nkey = plaid\n")
    own_theme("orange", "[styles]\r\nkey = #ff8700\r\n", "utf-16")
    console = demo()
    for words, colour in [("Theme: light", "ffffff"), ("Theme: mono", "default"), ("Theme: colorblind", "d787af"),
                          ("plaid", "default"), ("Theme: orange", "ff8700"), ("Theme: default", "5fd7ff")]:
        console.press("t")
        console.expect(words)
        assert colour in console.colours()


def test_a_background_covers_the_screen():
    console = demo("--theme", "light")
    assert soon(lambda: console.text() and all(console.screen.buffer[row][col].bg != "default"
                                               for row in range(24) for col in range(79)), 10)


@pytest.mark.parametrize("name", ["default", "light", "mono", "colorblind"])
def test_an_installed_theme_works_as_a_file(name):
    assert run("--demo", "--count", 1, "--speed", 100, "--theme", THEMES / f"{name}.ini").returncode == 0


def test_no_color_is_honoured_whatever_the_theme(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    console = demo("--theme", "light")
    assert console.colours() == {"default"}
    assert console.screen.buffer[0][console.screen.display[0].index("SIMULATED")].reverse


@pytest.mark.parametrize("term, allowed", [("xterm", r"[34][0-79]"), ("xterm-256color", r"[34]8;5;\d+|[34]9"),
                                           ("vt220", None)])
def test_only_the_terminals_own_colours_are_sent(term, allowed):
    sent = re.findall(r"\x1b\[((?:[349]|10)\d[\d;]*)m", demo(term=term).raw.decode(errors="replace"))
    assert bool(sent) == bool(allowed)
    assert [code for code in sent if code != "39;49" and not re.fullmatch(allowed, code)] == []


@pytest.mark.parametrize("text, line, cause", [
    ("[styles]\n\ntext = plaid", 3, "plaid"), ("[styles]\ntxet = red", 2, "txet"), ("text = red", 1, "[styles]"),
    ("[styles]\ntext = red blinking", 2, "blinking"), ("[styles]\ntext = red on", 2, "background"),
    ("[styles]\ntext =", 2, "no value"), ("; note\n[gradients]\nload = red", 3, "two colours"),
    ("[gradients]\nload = " + "red " * 9, 2, "at most")])
def test_a_mistake_names_its_file_and_line(text, line, cause):
    own_theme("mine", text)
    done = run("--demo", "--theme", "mine")
    assert done.returncode == 2 and cause in done.stderr
    assert re.search(rf"mine\.ini\D+{line}\b", done.stderr)


def test_an_unknown_theme_lists_those_that_exist():
    done = run("--demo", "--theme", "neon")
    assert done.returncode == 2 and "neon" in done.stderr and "colorblind" in done.stderr
