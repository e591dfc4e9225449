"""Stores for tests: made by the real program, or written segment by segment."""
import json
import subprocess
import time
from pathlib import Path

from support.program import SOAKTOP, run, soon

HOUR, DAY = 3600, 86400
MONDAY = 1711324800  # 2024-03-25 00:00 UTC
SERIES = {"soc.temp": ("C", 3), "cpu.load": ("%", 1), "throttle.heat": ("", 0), "throttle.undervoltage": ("", 0),
          "power.input": ("V", 3), "memory.used": ("MiB", 0), "memory.total": ("MiB", 0), "disk.busy[sda]": ("%", 1),
          "pressure.full[memory]": ("%", 1), "process.cpu[0]": ("%", 0), "net.up[eth0]": ("", 0),
          "net.carrier_drops[eth0]": ("", 0)}
CALM = {"soc.temp": 45, "cpu.load": 3, "throttle.heat": 0, "throttle.undervoltage": 0, "power.input": 5.1,
        "memory.used": 500, "memory.total": 8000, "disk.busy[sda]": 1}


def segments(folder="store"):
    return sorted(path for path in Path(folder).glob("soaktop-*.jsonl*"))


def watch(board, boot, *args, **popen):
    """Start watching the board in its nth boot, and wait until a sample is on the disk."""
    board.put("proc/sys/kernel/random", boot_id=f"{boot:08}-0000-4000-8000-000000000000")
    before = set(segments())
    watcher = subprocess.Popen([SOAKTOP, "watch", "--sysroot", board.root, "--dir", "store", "--interval", "0.1",
                                *args], stderr=subprocess.PIPE, text=True, **popen)
    assert soon(lambda: any(path.suffix == ".jsonl" and "\n[" in path.read_text() and f"-{boot:08}-" in path.name
                            for path in set(segments()) - before), 20)
    return watcher


def answer(*args):
    done = run(*args, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


class Store:
    """Writes segments as `watch` would. `story(unix_seconds)` gives what differs from CALM at that time: values,
    and under "facts" and "events" what is said before that sample."""

    def __init__(self, folder="store"):
        self.folder, self.number = Path(folder), 0
        self.folder.mkdir()

    def run(self, boot, start, seconds, story=lambda _: {}, step=10, stopped=True, uptime=20, part_s=6 * HOUR):
        facts = {"run.interval_ms": str(step * 1000), "board.uptime_s": str(uptime), "board.boot_id": f"{boot:08}"}
        for part, first in enumerate(range(0, seconds, part_s), 1):
            lines = [{"type": "soaktop-recording", "version": 1, "wall_ms": start * 1000, "utc_offset_s": 0}]
            lines += [{"type": "series", "column": column, "id": name, "unit": unit, "decimals": decimals}
                      for column, (name, (unit, decimals)) in enumerate(SERIES.items(), 1)]
            lines += [{"type": "fact", "key": key, "value": value} for key, value in facts.items()]
            if part > 1:
                lines.append(event(first, "recording", "continued", value=part))
            for t in range(first, min(first + part_s, seconds), step):
                now = CALM | story(start + t)
                news = dict(now.get("facts", {}).items() - facts.items())
                facts |= news
                lines += [{"type": "fact", "key": key, "value": value} for key, value in news.items()]
                lines += [event(t, *told) for told in now.get("events", ())]
                lines.append([t * 1000, *(None if now.get(name) is None else round(now[name] * 10 ** decimals)
                                          for name, (_, decimals) in SERIES.items())])
            if first + part_s < seconds:
                lines.append(event(t, "end", "continued"))
            elif stopped:
                lines.append(event(t, "end", text="soaktop stopped"))
            self.number += 1
            date = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime(start + first))
            name = f"soaktop-{self.number:08}-{date}-{boot:08}-{(uptime + first) * 1000}-{part}.jsonl"
            text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
            (self.folder / name).write_text(text)
        return self


def event(t, kind, subject="", text="", value=0):
    return {"type": "event", "t_ms": t * 1000, "kind": kind, "subject": subject, "text": text, "value": value}
