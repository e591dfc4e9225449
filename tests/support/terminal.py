"""Running soaktop on a pseudo-terminal, and reading its screen."""
import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from contextlib import suppress

import pyte

from .program import SOAKTOP, soon


class Screen(pyte.Screen):
    def set_margins(self, top=None, bottom=None):
        """pyte 0.8.0 keeps the bottom margin after ESC [ r, where a terminal clears both."""
        super().set_margins(top or None, bottom)


class Terminal:
    """The dashboard on a serial login: vt220 and the C locale."""

    def __init__(self, *args, cols=80, rows=24, program=SOAKTOP):
        self.screen = Screen(cols or 80, rows or 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.stream.select_other_charset("@")
        self.fd, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))
        env = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(["setsid", "--ctty", program, *map(str, args)], stdin=slave, stdout=slave,
                                        stderr=slave, env=env | {"TERM": "vt220", "LC_ALL": "C"})
        os.close(slave)

    def text(self):
        with suppress(OSError):
            while select.select([self.fd], [], [], 0.02)[0] and (data := os.read(self.fd, 65536)):
                self.raw += data
                self.stream.feed(data)
        return "\n".join(self.screen.display)

    def expect(self, *words, seconds=10):
        assert soon(lambda: all(word in self.text() for word in words), seconds), f"no {words} in\n{self.text()}"

    def is_filled(self):
        """Whether the dashboard's keys are on the last line, and reach its end."""
        last = self.text().split("\n")[-1]
        return last.rstrip().endswith("q quit") and len(last) - len(last.rstrip()) <= 1

    def press(self, keys):
        os.write(self.fd, keys.encode())

    def quit(self):
        self.press("q")
        assert soon(lambda: self.text() and self.process.poll() is not None, 10), "q did not quit"
        assert self.process.returncode == 0
        self.text()  # what it wrote last
