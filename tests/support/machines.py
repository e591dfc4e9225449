"""Other machines than the Pi 5 of board.py, put together from parts. They are models, not captures."""
import json
from pathlib import Path

from support.board import TREE, Files
from support.program import run

CPUS = "sys/devices/system/cpu"


class Machine(Files):
    """A sysroot, empty at first or that of a Board."""

    def __init__(self, root: Path) -> None:
        self.root = root
        root.mkdir(exist_ok=True)

    def device(self, kind: str, prefix: str, parent: str, **files: object) -> str:
        """Add the next device of a class, and return its folder."""
        name = f"{prefix}{len(list(self.root.glob(f'sys/class/{kind}/{prefix}*')))}"
        folder = f"sys/devices/{parent}/{name}"
        self.put(folder, **files)
        self.link(f"sys/class/{kind}/{name}", folder)
        return folder

    def tree(self, model: str, *compatible: str) -> None:
        self.put(TREE, model=model.encode() + b"\0", compatible="\0".join(compatible).encode() + b"\0")

    def zone(self, kind: str, temp: int, *trips: tuple[str, int]) -> str:
        folder = self.device("thermal", "thermal_zone", "virtual/thermal", type=kind, temp=temp)
        for number, (trip, limit) in enumerate(trips):
            self.put(folder, **{f"trip_point_{number}_type": trip, f"trip_point_{number}_temp": limit})
        return folder

    def cooler(self, kind: str, state: int) -> None:
        self.device("thermal", "cooling_device", "virtual/thermal", type=kind, cur_state=state, max_state=4)

    def chip(self, name: str, parent: str = "virtual", **files: object) -> str:
        folder = self.device("hwmon", "hwmon", parent, name=name, **files)
        self.link(f"{folder}/device", f"sys/devices/{parent}")
        return folder

    def policy(self, cpus: str, mhz: int, max_mhz: int, folder: str = "", **files: object) -> None:
        self.put(folder or f"{CPUS}/cpufreq/policy{cpus.split()[0]}", related_cpus=cpus, scaling_cur_freq=mhz * 1000,
                 cpuinfo_min_freq=200000, cpuinfo_max_freq=max_mhz * 1000, scaling_max_freq=max_mhz * 1000,
                 scaling_governor="schedutil", **files)


def read(root: Path, *args: str) -> tuple[dict[str, float], dict[str, str]]:
    """The known values, and the facts, that `status` gives."""
    done = run("status", "--json", "--sysroot", root, *args)
    assert done.returncode == 0, done.stderr
    found = json.loads(done.stdout)
    return {name: value for name, value in found["values"].items() if value is not None}, found["facts"]


def of_metric(values: dict[str, float], metric: str) -> dict[str, float]:
    return {name[len(metric) + 1:-1]: value for name, value in values.items() if name.startswith(metric + "[")}
