"""Writing recordings by hand, and seeing what soaktop reads in any log."""
import json
from dataclasses import dataclass, field
from pathlib import Path

from support.program import run

FIRST_LINE = {"type": "soaktop-recording", "version": 1, "wall_ms": 1711763493000, "utc_offset_s": 0}


@dataclass
class Log:
    wall_ms: object = None
    utc_offset_s: int = 0
    facts: dict = field(default_factory=dict)
    events: list = field(default_factory=list)
    seconds: list = field(default_factory=list)
    rows: list = field(default_factory=list)

    def __getitem__(self, series):
        return [row.get(series) for row in self.rows]

    @property
    def damaged(self):
        return int(self.facts.get("file.damaged_lines", 0))

    def times_of(self, kind):
        return [event["t_ms"] / 1000 for event in self.events if event["kind"] == kind]


def parse(recording):
    """A second reader of the format, written from its man page."""
    log, columns = Log(), {}
    for line in map(json.loads, recording.splitlines()):
        if isinstance(line, list):
            log.seconds.append(line[0] / 1000)
            log.rows.append({series: line[at] / scale if isinstance(line[at], int) else line[at]
                             for at, (series, scale) in columns.items()})
        elif line["type"] == "soaktop-recording":
            log.wall_ms, log.utc_offset_s = line["wall_ms"], line["utc_offset_s"]
        elif line["type"] == "series":
            columns[line["column"]] = line["id"], 10 ** line["decimals"]
        elif line["type"] == "fact":
            log.facts[line["key"]] = line["value"]
        elif line["type"] == "event":
            log.events.append(line)
    return log


def save(content, name="log"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def read(content, *options):
    done = run("export", "--format", "jsonl", save(content), *options)
    assert done.returncode == 0, done.stderr
    return parse(done.stdout)


def refusal(content, *options):
    """The message for a file that must be refused."""
    done = run("report", save(content), *options)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert "log: " in done.stderr or "--columns" in done.stderr
    return done.stderr


def series(column, name, unit, decimals=0):
    return {"type": "series", "column": column, "id": name, "unit": unit, "decimals": decimals}


def recording(*lines, first=FIRST_LINE):
    """Strings go in as they are, and anything else as JSON."""
    return "".join((line if isinstance(line, str) else json.dumps(line, separators=(",", ":"))) + "\n"
                   for line in (first, *lines))
