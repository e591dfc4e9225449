"""An idle RK3588 for cost.py: eight CPUs in three clusters, seven thermal zones, a GPU, an NPU and a memory clock.

It is a model, not a capture. --sysroot would add a look-up to every read, so the model is mounted over /sys and
/proc/stat in a private namespace instead. The disks, the network and the rest of /proc stay the machine's own.
"""
import os
import random
import subprocess
from pathlib import Path

CLUSTERS = {0: (4, 1800), 4: (2, 2400), 6: (2, 2400)}  # by first CPU: how many, and their top clock in MHz
CPUS = 8
ZONES = ["soc", "bigcore0", "bigcore1", "littlecore", "center", "gpu", "npu"]
COOLERS = ["cpufreq-cpu0", "cpufreq-cpu4", "cpufreq-cpu6", "devfreq-fb000000.gpu"]
ACCELERATORS = {"fb000000.gpu": 300, "fdab0000.npu": 1000, "dmc": 528}  # MHz
SENSOR_STEP = 923  # millidegrees
OWN_FOLDERS = ["block", "bus", "class", "devices"]  # of the machine's /sys, which the model keeps under host/
MOUNT = f"""set -e
mount --bind "$0" "$0"
for own in {' '.join(OWN_FOLDERS)} kernel/uevent_seqnum; do mount --rbind "/sys/$own" "$0/host/$own"; done
mount --bind "$0/stat" /proc/stat
mount --no-mtab --move "$0" /sys
exec "$@"
"""


class Rk3588:
    def __init__(self, folder: Path) -> None:
        self.sys, self.shim = folder / "sys", folder / "blockless.so"
        self.dice = random.Random(3588)
        self.ticks = [[10**5, 10**7] for _ in range(CPUS)]  # busy and idle
        subprocess.run(["cc", "-shared", "-fPIC", "-O2", "-o", self.shim, Path(__file__).parent / "cost_blockless.c"],
                       check=True)
        self.put("host/kernel", uevent_seqnum="")
        for own in OWN_FOLDERS:
            self.put(f"host/{own}")
        for shared in ("block", "bus", "class/block", "class/net", "kernel/uevent_seqnum"):
            self.link(shared, f"host/{shared}")
        self.put("firmware/devicetree/base", model="Radxa ROCK 5B\0", compatible="radxa,rock-5b\0rockchip,rk3588\0")
        self.put("devices/system/cpu", online="0-7", possible="0-7", present="0-7")
        for first, (count, mhz) in CLUSTERS.items():
            self.add_cluster(range(first, first + count), mhz)
        for number, name in enumerate(ZONES):
            self.add_device("thermal", f"thermal_zone{number}", type=f"{name}-thermal", trip_point_0_type="passive",
                            trip_point_0_temp=85000, trip_point_1_type="critical", trip_point_1_temp=115000)
        for number, name in enumerate(COOLERS):
            self.add_device("thermal", f"cooling_device{number}", type=name, cur_state=0, max_state=7)
        for name, mhz in ACCELERATORS.items():
            hz = mhz * 10**6
            self.put(f"devices/platform/{name}")
            self.add_device("devfreq", name, name=name, cur_freq=hz, min_freq=3 * 10**8, max_freq=2112 * 10**6,
                            load=f"0@{hz}Hz", governor="simple_ondemand")
            self.link(f"devices/virtual/devfreq/{name}/device", f"devices/platform/{name}")
        self.put("kernel/debug/rknpu", load="NPU load:  Core0:  0%, Core1:  0%, Core2:  0%,")
        self.tick()

    def put(self, folder: str, /, **files: object) -> None:
        """Write in place, since an open descriptor does not follow a rename."""
        (self.sys / folder).mkdir(parents=True, exist_ok=True)
        for name, value in files.items():
            with open(os.open(self.sys / folder / name, os.O_WRONLY | os.O_CREAT, 0o644), "w") as file:
                print(value, file=file)
                file.truncate()

    def link(self, name: str, target: str) -> None:
        path = self.sys / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.symlink_to(os.path.relpath(self.sys / target, path.parent))

    def add_device(self, kind: str, entry: str, /, **files: object) -> None:
        self.put(f"devices/virtual/{kind}/{entry}", **files)
        self.link(f"class/{kind}/{entry}", f"devices/virtual/{kind}/{entry}")

    def add_cluster(self, cpus: range, top_mhz: int) -> None:
        folder, listed = f"devices/system/cpu/cpufreq/policy{cpus[0]}", " ".join(map(str, cpus))
        self.put(folder, related_cpus=listed, affected_cpus=listed, scaling_driver="cpufreq-dt",
                 scaling_governor="schedutil", cpuinfo_min_freq=408000, scaling_min_freq=408000,
                 cpuinfo_max_freq=top_mhz * 1000, scaling_max_freq=top_mhz * 1000, scaling_cur_freq=408000)
        for cpu in cpus:
            self.link(f"devices/system/cpu/cpu{cpu}/cpufreq", folder)

    def tick(self) -> None:
        """A second passes. Each sensor and each CPU has one chance in four of a small change."""
        for number in range(len(ZONES)):
            self.put(f"devices/virtual/thermal/thermal_zone{number}", temp=SENSOR_STEP * (46 + self.stirs()))
        self.put("devices/system/cpu/cpufreq/policy0", scaling_cur_freq=1008000 if self.stirs() else 408000)
        for ticks in self.ticks:
            busy = self.stirs()
            ticks[:] = ticks[0] + busy, ticks[1] + 100 - busy
        rows = {"cpu ": [sum(column) for column in zip(*self.ticks)]}
        rows |= {f"cpu{cpu}": ticks for cpu, ticks in enumerate(self.ticks)}
        self.put("", stat="\n".join(f"{name} {busy} 0 0 {idle} 0 0 0 0 0 0" for name, (busy, idle) in rows.items()))

    def stirs(self) -> bool:
        return self.dice.random() < 0.25

    def running(self, *command: str) -> list[str]:
        """The command, as it would run on this board. It keeps the process id."""
        return ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, str(self.sys),
                "env", f"LD_PRELOAD={self.shim}", *command]
