"""A running QEMU guest: a shell on its serial port, and QEMU's monitor. No network leads out of it."""
import json
import os
import select
import socket
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple

# Emulation on a busy machine can be very slow, and nothing waits this long unless it is about to fail.
PATIENCE_S = 300
# A busy guest's clock counts its instructions, 8 ns each, so a slow host makes the guest no slower in its own eyes.
QEMU = ["qemu-system-aarch64", "-accel", "tcg", "-icount", "shift=3", "-nic", "none", "-nodefaults",
        "-display", "none", "-no-reboot"]
FULL_MHZ = 125  # which is therefore its real clock
KERNEL_OPTIONS = "console=ttyAMA0 loglevel=1 panic=-1 iomem=relaxed cryptomgr.notests"


class Result(NamedTuple):
    status: int
    out: str
    errors: str


def wait_until(condition: Callable[[], object], what: str, seconds: float = PATIENCE_S) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


class Guest:
    def __init__(self, command: list[str]) -> None:
        self.serial, serial = socket.socketpair()
        monitor, control = socket.socketpair()
        with serial, control:
            self.qemu = subprocess.Popen(
                [*command, "-append", KERNEL_OPTIONS,
                 "-chardev", f"socket,id=serial,fd={serial.fileno()}", "-serial", "chardev:serial",
                 "-chardev", f"socket,id=control,fd={control.fileno()}", "-mon", "chardev=control,mode=control"],
                stdin=subprocess.DEVNULL, pass_fds=(serial.fileno(), control.fileno()))
        monitor.settimeout(PATIENCE_S)
        self.control = monitor.makefile("rw")

    def wait_for_boot(self) -> None:
        self.receive(2 * PATIENCE_S)
        self.request("qmp_capabilities")

    def stop(self) -> None:
        self.qemu.kill()
        self.qemu.wait()

    def receive(self, seconds: float) -> str:
        data, deadline = b"", time.monotonic() + seconds
        while not data.endswith(b"@@end\n"):
            ready = select.select([self.serial], [], [], max(deadline - time.monotonic(), 0))[0]
            more = os.read(self.serial.fileno(), 65536) if ready else b""
            if not more:
                self.stop()  # its late answer would be taken for that of the next command
                raise AssertionError(f"the guest has stopped answering, after {data[-2000:]!r}")
            data += more
        return data.removesuffix(b"@@end\n").decode(errors="replace")

    def run(self, line: str, seconds: float = PATIENCE_S) -> Result:
        self.serial.sendall(line.encode() + b"\n")
        status, out, errors = self.receive(seconds).split("@@next")
        return Result(int(status), out, errors)

    def sh(self, line: str, seconds: float = PATIENCE_S) -> str:
        """Run a line that must succeed."""
        result = self.run(line, seconds)
        assert result.status == 0, f"{line}: {result}"
        return result.out.strip()

    def uptime_s(self) -> float:
        return float(self.sh("cat /proc/uptime").split()[0])

    def wait_for_file(self, *paths: str) -> None:
        wait_until(lambda: self.run(f"ls -d {' '.join(paths)}").status == 0, " ".join(paths))

    def ask(self, command: str, arguments: dict[str, object]) -> object:
        """QEMU's complaint, if it has one."""
        print(json.dumps({"execute": command, "arguments": arguments}), file=self.control, flush=True)
        for reply in map(json.loads, self.control):
            if "return" in reply or "error" in reply:
                return reply.get("error")
        raise AssertionError("QEMU has ended")

    def request(self, command: str, **arguments: object) -> None:
        """Have QEMU itself do something, such as plug a device in."""
        complaint = self.ask(command, arguments)
        assert complaint is None, complaint

    def try_request(self, command: str, **arguments: object) -> bool:
        return self.ask(command, arguments) is None
