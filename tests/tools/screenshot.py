#!/usr/bin/python3
"""Run a command on a pseudo-terminal, and save its screen as a picture or print it as text.

Steps run in order: wait=SECONDS, until=WORDS, keys=TEXT (with backslash escapes), save=FILE.png, print.

    tests/tools/screenshot.py --size 140x42 until=SIMULATED keys=y until=THROTTLED save=out.png \\
        -- build/soaktop --demo --speed 10

Needs python3-pyte, python3-pil and fonts-dejavu-core.
"""
import argparse
import fcntl
import os
import pty
import select
import signal
import struct
import sys
import termios
import time
from contextlib import suppress
from typing import Any

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT, MARGIN, OVERSAMPLING = 9, 18, 12, 3
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono{}.ttf"
TEXT, BACKGROUND = "#d4d4d4", "#14161b"
NAMED = {"black": "#000000", "red": "#e05561", "green": "#6cc56c", "brown": "#d9b44a", "blue": "#4a8ff0",
         "magenta": "#c162de", "cyan": "#42b3c2", "white": "#e6e6e6"}
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
# Fonts leave gaps between these, so they are drawn: the edges of the cell that each one reaches.
LINES = {"─": "lr", "│": "ud", "┤": "udl", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu"}
ARCS = {"╭": (1, 1, 180), "╮": (-1, 1, 270), "╯": (-1, -1, 0), "╰": (1, -1, 90)}


def colour(name: str, default: str) -> str:
    return default if name == "default" else NAMED.get(name.removeprefix("bright"), "#" + name)


def shape(character: str, bold: bool) -> Any:
    """The mask of one cell."""
    scale = OVERSAMPLING
    width, height = WIDTH * scale, HEIGHT * scale
    x, y = WIDTH // 2 * scale + scale // 2, HEIGHT // 2 * scale + scale // 2
    mask = Image.new("L", (width, height))
    draw = ImageDraw.Draw(mask)
    if "\u2800" <= character[0] <= "\u28ff":
        for bit, (column, row) in enumerate(BRAILLE_DOTS):
            if ord(character[0]) >> bit & 1:
                left, top = (column + 0.5) * width / 2, (row + 0.5) * height / 4
                draw.ellipse([left - 4, top - 4, left + 4, top + 4], fill=255)
    elif character in LINES:
        ends = {"l": (0, y), "r": (width, y), "u": (x, 0), "d": (x, height)}
        for end in LINES[character]:
            draw.line([(x, y), ends[end]], fill=255, width=scale)
    elif character in ARCS:
        across, down, start = ARCS[character]
        radius = width // 2
        left, top = x + across * radius, y + down * radius
        draw.arc([left - radius - 1, top - radius - 1, left + radius + 1, top + radius + 1], start, start + 90,
                 fill=255, width=scale)
        draw.line([(x, top), (x, y + down * height)], fill=255, width=scale)
    else:
        font = ImageFont.truetype(FONT.format("-Bold" if bold else ""), 15)
        mask = Image.new("L", (WIDTH, HEIGHT))
        ImageDraw.Draw(mask).text((0, 0), character, font=font, fill=255)
    return mask.resize((WIDTH, HEIGHT), Image.BOX)


def picture(screen: Any) -> Any:
    size = (screen.columns * WIDTH + 2 * MARGIN, screen.lines * HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, colour(screen.buffer[0][0].bg, BACKGROUND))
    shapes: dict[tuple[str, bool], Any] = {}
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = colour(cell.fg, TEXT), colour(cell.bg, BACKGROUND)
            if cell.reverse:
                front, back = back, front
            left, top = MARGIN + column * WIDTH, MARGIN + row * HEIGHT
            box = (left, top, left + WIDTH, top + HEIGHT)
            image.paste(back, box)
            if cell.data.strip():
                key = (cell.data, cell.bold)
                if key not in shapes:
                    shapes[key] = shape(*key)
                image.paste(front, box, shapes[key])
    return image


class Session:
    """The command, and what its terminal shows."""

    def __init__(self, args: argparse.Namespace) -> None:
        cols, rows = map(int, args.size.split("x"))
        self.screen = pyte.Screen(cols, rows)
        self.stream = pyte.ByteStream(self.screen)
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            try:
                fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, cols, 0, 0))
                os.execvpe(args.command[0], args.command, os.environ | {"TERM": args.term, "LC_ALL": args.lang})
            finally:
                os._exit(127)

    def read(self, seconds: float) -> None:
        """Read for this long, and then to the end of a frame."""
        deadline = time.monotonic() + seconds
        with suppress(OSError):
            while select.select([self.fd], [], [], max(deadline - time.monotonic(), 0.02))[0]:
                self.stream.feed(os.read(self.fd, 1 << 16))
                if time.monotonic() > deadline + 1:
                    break

    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self.screen.display)

    def step(self, name: str, value: str) -> None:
        if name == "wait":
            self.read(float(value))
        elif name == "until":
            deadline = time.monotonic() + 120
            while value not in self.text():
                if time.monotonic() > deadline:
                    sys.exit(f"no '{value}' in\n{self.text()}")
                self.read(0.05)
        elif name == "keys":
            os.write(self.fd, value.encode().decode("unicode_escape").encode("latin-1"))
            self.read(0.3)
        elif name == "save":
            picture(self.screen).save(value, optimize=True)
        elif name == "print":
            print(self.text())
        else:
            sys.exit(f"there is no step '{name}'")

    def close(self) -> None:
        os.kill(self.pid, signal.SIGTERM)
        os.close(self.fd)
        os.waitpid(self.pid, 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", default="140x42", help="COLSxROWS (140x42)")
    parser.add_argument("--term", default="screen-256color", help="one whose codes pyte knows (screen-256color)")
    parser.add_argument("--lang", default="C.UTF-8", help="the locale (C.UTF-8)")
    parser.add_argument("steps", nargs="+", metavar="STEP")
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    args = parser.parse_args(sys.argv[1:split])
    args.command = sys.argv[split + 1:]
    if not args.command:
        parser.error("give the command after --")
    session = Session(args)
    try:
        for step in args.steps:
            name, _, value = step.partition("=")
            session.step(name, value)
    finally:
        session.close()


if __name__ == "__main__":
    main()
