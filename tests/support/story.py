"""Recordings written line by line, for tests that need to know every value."""
import json
from pathlib import Path

SERIES = {"temp": ("soc.temp", "C", 3), "clock": ("soc.clock", "MHz", 0), "load": ("cpu.load", "%", 1),
          "heat": ("throttle.heat", "", 0), "volt": ("throttle.undervoltage", "", 0),
          "others": ("process.others", "%", 1),
          "watts": ("power.estimate", "W", 3), "input": ("power.input", "V", 3),
          "fan": ("fan.speed[pwmfan]", "rpm", 0), "fan2": ("fan.speed[case]", "rpm", 0),
          "drive": ("fan.drive[pwmfan]", "%", 0), "read": ("disk.read[sda]", "MB/s", 2),
          "age": ("pulse.age", "ms", 0), "share": ("pulse.share", "%", 0)}


class Story:
    """Values hold until they are set again; None is a reading that is missing."""

    def __init__(self, facts=(), **values):
        self.lines, self.values, self.t_ms = [], values, 0
        self.add({"type": "soaktop-recording", "version": 1, "wall_ms": 1750000000000, "utc_offset_s": 0})
        for column, (name, unit, decimals) in enumerate((SERIES[key] for key in values), 1):
            self.add({"type": "series", "column": column, "id": name, "unit": unit, "decimals": decimals,
                      "kind": "flag" if name.startswith("throttle") else "gauge", "origin": "measured"})
        for key, value in dict(facts).items():
            self.add({"type": "fact", "key": key, "value": str(value)})

    def add(self, record):
        self.lines.append(json.dumps(record, separators=(",", ":")) + "\n")
        return self

    def event(self, kind, text, subject="", value=0):
        return self.add({"type": "event", "t_ms": self.t_ms, "kind": kind, "subject": subject, "value": value,
                         "text": text})

    def hold(self, seconds, **values):
        self.values.update(values)
        row = [None if value is None else round(value * 10 ** SERIES[key][2]) for key, value in self.values.items()]
        for _ in range(seconds):
            self.add([self.t_ms, *row])
            self.t_ms += 1000
        return self

    def skip(self, seconds):
        self.t_ms += seconds * 1000
        return self

    def start(self):
        return self.event("load-start", "yes x4 started", "yes", 4)

    def stop(self):
        return self.event("load-stop", "yes stopped", "yes")

    def take(self):
        """The text written since this was last called."""
        text, self.lines = "".join(self.lines), []
        return text

    def save(self, name, ended=True):
        if ended:
            self.event("end", "soaktop stopped")
        path = Path(name)
        path.parent.mkdir(exist_ok=True)
        path.write_text(self.take())
        return path


def soak(facts=(), idle_s=10, heat=1):
    """Idle at 50 C, then a minute of load whose second half is at 85.1 C, and throttled if `heat`."""
    story = Story({"soc.max_mhz": 2400, "soc.throttle_c": 85, **dict(facts)},
                  temp=50, clock=1500, load=0, heat=0, volt=0, watts=3)
    story.hold(idle_s).start().hold(30, temp=70, clock=2400, load=100, watts=10)
    story.hold(30, temp=85.1, clock=1500 if heat else 2400, heat=heat, watts=8)
    return story.stop().hold(5, temp=60, clock=1500, load=0, heat=0, watts=3)
