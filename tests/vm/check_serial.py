"""The dashboard on a serial line, through Debian's getty and login."""
import json
import socket

import pyte
import pytest

from debian_guest import PASSWORD
from emulator import wait_until
from support.console import Console
from support.terminal import Screen

CTRL_L = "\x0c"


class SerialLogin(Console):
    """A terminal at the far end of a guest's serial port. Only the terminal knows its size."""

    def __init__(self, guest, port):
        self.guest, self.port, self.baud = guest, port, None
        self.plug_in(80, 24)

    def plug_in(self, cols, rows):
        self.cable = socket.socket(socket.AF_UNIX)
        self.cable.connect(str(self.guest.folder / self.port))
        self.fd = self.cable.fileno()
        self.screen = Screen(cols, rows)
        self.screen.write_process_input = self.press
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

    def wait_until(self, condition, what):
        try:
            wait_until(lambda: self.text() and condition(), what)
        except AssertionError as failure:
            raise AssertionError(f"{failure}, with this on the screen:\n{self.text()}") from None

    def answer(self, prompt, words):
        self.wait_until(lambda: prompt in self.text(), prompt)
        self.press(words + "\r")

    def measure_again(self):
        self.press(CTRL_L)
        self.wait_until(self.is_filled, f"a dashboard of {self.screen.columns}x{self.screen.lines}")

    def load_and_resize(self):
        self.guest.sh(f"rm -f run.jsonl; systemctl start serial-getty@{self.port}")
        self.answer("login:", "user")
        self.answer("Password:", PASSWORD)
        self.answer("board$", "soaktop --workers 1 --max-temp 70 --record run.jsonl")
        self.wait_until(self.is_filled, "the dashboard")
        self.press("y")
        self.wait_until(self.guest.loads_running, "the load")
        self.screen.resize(43, 132)
        self.measure_again()


@pytest.fixture
def login(request, debian):
    terminal = SerialLogin(debian, request.param)
    yield terminal
    terminal.cable.close()
    debian.sh(f"systemctl stop serial-getty@{request.param}")
    debian.set_temperature(45)


def orderly_end(guest):
    """The report of the recording, once nothing is left running."""
    wait_until(lambda: guest.run("pidof soaktop yes").status != 0, "soaktop and its load to end")
    run = json.loads(guest.sh("soaktop report --json run.jsonl"))["runs"][0]
    assert (run["complete"], run["damaged_lines"], run["load"]) == (True, 0, "yes x1")
    return run


@pytest.mark.parametrize("login", ["ttyUSB0"], indirect=True)
def test_a_usb_adapter_that_is_pulled_hangs_up(debian, login):
    login.load_and_resize()
    login.cable.close()  # QEMU unplugs the adapter with it
    orderly_end(debian)


@pytest.mark.parametrize("login", ["ttyS0"], indirect=True)
def test_a_getty_that_is_stopped_hangs_up(debian, login):
    login.load_and_resize()
    debian.sh("systemctl stop serial-getty@ttyS0")
    orderly_end(debian)


@pytest.mark.parametrize("login", ["ttyS0"], indirect=True)
def test_a_uart_cannot_tell_of_a_pulled_cable_and_the_cutoff_still_guards(debian, login):
    def samples():
        return int(debian.sh("grep -c '^.[0-9]' run.jsonl"))

    login.load_and_resize()
    login.cable.close()
    before = samples()
    wait_until(lambda: samples() > before + 3, "more samples")
    assert debian.loads_running() == 1
    debian.set_temperature(72)
    wait_until(lambda: not debian.loads_running(), "the cut-off")

    login.plug_in(100, 30)
    login.measure_again()
    assert "cut-off" in login.text().lower()
    login.press("q")
    login.wait_until(lambda: "board$" in login.text(), "the prompt")
    assert orderly_end(debian)["cutoffs"] == 1
