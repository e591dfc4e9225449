"""What scripts/release has made, and a root that holds one of its programs and nothing else."""
import os
import platform
import shutil
import subprocess
from pathlib import Path

from .terminal import Terminal

DIST = Path(os.environ.get("SOAKTOP_DIST", Path(__file__).resolve().parents[2] / "build-release/dist"))
# The oldest processor that each must run on.
EMULATORS = {
    "aarch64": ["qemu-aarch64-static", "-cpu", "cortex-a53"],
    "armv7": ["qemu-arm-static", "-cpu", "cortex-a8"],
    "armv6": ["qemu-arm-static", "-cpu", "arm1176"],
    "riscv64": ["qemu-riscv64-static", "-cpu", "sifive-u54"],
    "x86_64": ["qemu-x86_64-static", "-cpu", "qemu64"],
}
TARGETS = list(EMULATORS)
WITH_PROC_AND_DEV = 'mount --rbind /proc "$0/proc" && mount --rbind /dev "$0/dev" && exec "$@"'


class Root:
    def __init__(self, path, target):
        self.path, self.target, self.mounts, self.program = path, target, [], ["/soaktop"]
        path.mkdir()
        shutil.copy(DIST / f"soaktop-{target}", path / "soaktop")
        if target != platform.machine():
            emulator, *options = EMULATORS[target]
            shutil.copy(shutil.which(emulator), path)
            self.program = [f"/{emulator}", *options, "/soaktop"]

    def mount_proc_and_dev(self):
        """For each command, in a namespace of its own."""
        for name in ("proc", "dev"):
            (self.path / name).mkdir()
        self.mounts = ["--mount", "sh", "-c", WITH_PROC_AND_DEV, self.path, "unshare"]

    def command(self, args, variables):
        user = ["--map-root-user"] if os.geteuid() else []
        return ["env", "-i", "PATH=/usr/bin:/bin", "SOAKTOP_KERNEL_LOG=off", *map("=".join, variables.items()),
                "unshare", *user, *self.mounts, f"--root={self.path}", *self.program, *args]

    def run(self, *args, **variables):
        return subprocess.run(self.command(args, variables), capture_output=True, text=True, stdin=subprocess.DEVNULL,
                              timeout=300)

    def dashboard(self, *args, **variables):
        """The simulated Pi 5, once it has been drawn."""
        program, *rest = self.command(["--demo", *args], variables)
        terminal = Terminal(*rest, program=program)
        terminal.expect("SIMULATED", "Raspberry Pi 5", "MHz", seconds=60)
        return terminal
