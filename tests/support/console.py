"""Terminals of other kinds than the serial login of terminal.py."""
import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from contextlib import suppress

import pyte

from .program import SOAKTOP, soon
from .terminal import Screen, Terminal


class Console(Terminal):
    """Any TERM and locale. It can answer questions, change its size, and be read no faster than `baud`."""

    def __init__(self, *args, cols=80, rows=24, term="xterm-256color", lang="C.UTF-8", program=SOAKTOP,
                 size_known=True, baud=None):
        self.screen = Screen(cols, rows)
        self.screen.write_process_input = self.press
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.fd, slave = pty.openpty()
        self.baud, self.carried_until = baud, time.monotonic()
        if size_known:
            self.resize(cols, rows)
        if baud:
            modes = self.modes()
            modes[4] = modes[5] = getattr(termios, f"B{baud}")
            termios.tcsetattr(slave, termios.TCSANOW, modes)
        self.modes_before = self.modes()
        env = {name: value for name, value in os.environ.items() if name not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(["setsid", "--ctty", program, *map(str, args)], stdin=slave, stdout=slave,
                                        stderr=slave, env=env | {"TERM": term, "LC_ALL": lang})
        os.close(slave)

    def modes(self):
        return termios.tcgetattr(self.fd)

    def resize(self, cols, rows):
        self.screen.resize(rows, cols)
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))

    def waiting_bytes(self):
        return struct.unpack("i", fcntl.ioctl(self.fd, termios.FIONREAD, bytes(4)))[0]

    def text(self):
        """Take in what has come, for a bounded time, since a fast demo never pauses."""
        deadline = time.monotonic() + 0.5
        if self.baud:
            most = int((time.monotonic() - self.carried_until) * self.baud / 10)
            self.carried_until += most * 10 / self.baud
            self.take(most, 0)
        while not self.baud and time.monotonic() < deadline and self.take(65536, 0.02):
            pass
        return "\n".join(self.screen.display)

    def take(self, most, seconds):
        data = b""
        with suppress(OSError):
            if most and select.select([self.fd], [], [], seconds)[0]:
                data = os.read(self.fd, most)
        self.raw += data
        self.stream.feed(data)
        return data

    def expect_gone(self, words, seconds=10):
        assert soon(lambda: words not in self.text(), seconds), f"still {words} in\n{self.text()}"

    def colours(self):
        self.text()
        cells = [cell for line in self.screen.buffer.values() for cell in line.values()]
        return {cell.fg for cell in cells} | {cell.bg for cell in cells}

    def is_restored(self):
        self.text()
        left_its_screen = self.raw.count(b"\x1b[?1049h") == self.raw.count(b"\x1b[?1049l")
        return self.modes() == self.modes_before and not self.screen.cursor.hidden and left_its_screen
