"""What the dashboard shows, and what its keys do."""
import json
import re
import shutil
from pathlib import Path

import pyte
import pytest

from support.board import SSD, ZONE
from support.console import Console
from support.program import soon
from support.terminal import Terminal

BRAILLE = re.compile("[\u2801-\u28ff]")
CLEAR = b"\x1b[2J"
END, PAGE_DOWN = "\x1b[F", "\x1b[6~"


def test_the_overview_follows_the_board(board):
    terminal = Terminal("--sysroot", board.root, "--interval", 0.2)
    terminal.expect("Raspberry Pi 5", "56.0 C", "2400", "Gen2 x1", "cpu3", "sda", "sysroot")
    assert "THROTTLED" not in terminal.text() and "SIMULATED" not in terminal.text()
    board.state(85.1, 1737, 0xe0006)
    board.put(SSD, current_link_speed="2.5 GT/s PCIe")
    terminal.expect("THROTTLED by heat", "85.1 C", "1737", "Gen1 x1", "H")
    board.state(60, 600, 0x50005)
    terminal.expect("THROTTLED by under-voltage", "600")
    board.state(56, 2400, 0x50000)
    assert soon(lambda: "THROTTLED" not in terminal.text(), 10)
    terminal.quit()


@pytest.mark.parametrize("cols, rows, term", [(80, 24, "vt220"), (140, 45, "xterm-256color")])
def test_every_view_has_its_subject_and_says_simulated(cols, rows, term):
    console = Console("--demo", cols=cols, rows=rows, term=term)
    for keys, words in [("2", ["cpu3", "requested", "cpu-thermal"]), ("3", ["Sum of rails", "USB Keyboard"]),
                        ("\t", ["ASPM", "ceiling 500 MB/s", "IOPS"]), ("5", ["GPIO17", "spi0"]),
                        ("6", ["Events", "dtparam"]), ("?", ["stop every load"]), ("1", ["limit", "Load"])]:
        console.press(keys)
        console.expect("SIMULATED", *words)
    console.quit()


def without_clock(text):
    return re.sub(r"\d\d:\d\d:\d\d", "", text, count=1)


def test_what_is_sent_as_changes_adds_up_to_the_same_screen():
    console = Console("--demo", "--interval", "1h")
    console.expect("SIMULATED", "Gen2")
    for keys, words in [("2", "Clocks"), (PAGE_DOWN, "Slowed by heat"), ("3", "RTC"), ("\x1b[B" * 3, "USB Camera"),
                        ("5", "GPIO17"), ("6", "No events yet")]:
        console.press(keys)
        console.expect(words)
    # The run has a length from its second sample on, which comes early and is the last for an hour.
    console.press(PAGE_DOWN)
    assert soon(lambda: re.search(r"Length +[0.]*[1-9]", console.text()), 10), console.text()
    console.press("6")
    console.expect("No events yet")
    console.press("\x1b[B\x1b[B")
    console.expect_gone("No events yet")
    console.press("\x1b[A")
    console.expect("No events yet")

    # The last key's frame has begun, so all of it comes before the clearing of the screen.
    sent = len(console.raw)
    console.press("\x0c")
    assert soon(lambda: console.text() and CLEAR in console.raw[sent:], 10)
    before = pyte.Screen(80, 24)
    pyte.ByteStream(before).feed(console.raw[:console.raw.index(CLEAR, sent)])
    wanted = without_clock("\n".join(before.display))
    soon(lambda: without_clock(console.text()) == wanted, 10)
    assert without_clock(console.text()) == wanted


def test_a_long_list_scrolls(board):
    for port in range(1, 31):
        board.usb(f"2-{port}", 480, 2, product=f"Gadget number {port}.")
    console = Console("--sysroot", board.root, term="vt220")
    console.press("3")
    console.expect("Gadget number 1.", "more")
    assert "Gadget number 30." not in console.text()
    assert soon(lambda: console.press("\x1b[B") or "Gadget number 30." in console.text(), 20)
    console.press(END)
    console.expect("VDD_CORE")


def test_a_note_goes_on_the_timeline_and_into_the_recording():
    console = Console("--demo", "--speed", 5, "--record", "run.jsonl")
    console.expect("REC run.jsonl")
    console.press("nquiet fan, 25 °C")
    console.expect("Note: quiet fan, 25 °C")
    console.press("\r")
    console.expect("note: quiet fan, 25 °C", "◆")
    console.quit()
    records = [json.dumps(json.loads(line), ensure_ascii=False) for line in Path("run.jsonl").open(encoding="utf-8")]
    assert any("quiet fan, 25 °C" in record for record in records)


def test_a_refused_load_is_seen_in_any_view(board, monkeypatch):
    only_setsid = Path("bin").absolute()
    only_setsid.mkdir()
    (only_setsid / "setsid").symlink_to(shutil.which("setsid"))
    monkeypatch.setenv("PATH", str(only_setsid))
    console = Console("--sysroot", board.root, cols=40, rows=10, term="vt220")
    console.expect("56.0")
    console.press("5s")
    console.expect("GPIO", "install")
    console.press("5")
    console.expect_gone("install")


def test_a_sensor_that_fails_is_not_shown_as_zero(board):
    (board.root / "dev/vcio_gencmd").unlink()
    terminal = Terminal("--sysroot", board.root, "--interval", 0.2)
    terminal.expect("56.0 C", "unknown")
    board.put(ZONE, temp="")
    assert soon(lambda: re.search("temp (absent|stale)", terminal.text()), 10), terminal.text()
    board.put(ZONE, temp=57000)
    terminal.expect("57.0 C")


def test_spans_reach_the_whole_run():
    console = Console("--demo", "--speed", 20)
    console.expect("2 min 10 s")
    console.press("z")
    console.expect("10 min 50 s")
    console.press("zz")
    console.expect("whole run")


def test_a_load_of_the_users_own_has_its_key(board):
    settings = Path(".config/soaktop/config.ini")
    settings.parent.mkdir(parents=True)
    settings.write_text("[load nap]\nkey = k\ncommand = sleep 60\n")
    terminal = Terminal("--sysroot", board.root)
    terminal.expect("k nap")
    terminal.press("k")
    terminal.expect("nap", "started")
    terminal.quit()


@pytest.mark.parametrize("term, lang, options", [
    ("vt220", "C.UTF-8", []), ("xterm-256color", "xx_XX.UTF-8", []), ("xterm", "C", []),
    ("xterm-256color", "C.UTF-8", ["--ascii"])])
def test_ascii_is_all_that_a_plain_terminal_gets(board, term, lang, options):
    board.usb("2-1", 5000, 896, product="固态硬盘 Ü")
    console = Console("--sysroot", board.root, "--label", "Kühler", *options, term=term, lang=lang)
    console.expect("56.0", "K?hler")
    console.press("3")
    console.expect("???? ?")
    console.quit()
    assert console.raw.isascii()


@pytest.mark.parametrize("term, corner, braille", [("screen-256color", "╭", True), ("linux", "┌", False)])
def test_utf8_gets_boxes_and_the_graphs_that_its_font_has(board, term, corner, braille):
    board.usb("2-1", 5000, 896, product="固态硬盘 Ü")
    console = Console("--sysroot", board.root, cols=120, rows=40, term=term)
    console.expect("56.0", corner)
    assert bool(BRAILLE.search(console.text())) == braille
    console.press("3")
    console.expect("固态硬盘 Ü")
    line = next(line for line in console.screen.buffer.values() if any(cell.data == "Ü" for cell in line.values()))
    assert line[119].data in "│╮┐╯┘"
