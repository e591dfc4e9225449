"""The flight recorder through power cuts."""
import gzip
import json
import os
import random
import shutil
import subprocess

from emulator import wait_until
from image import Kernel
from machines import Bare

BUILDS = ["static", "arm64"]  # take turns to boot
BOOTS = int(os.environ.get("SOAKTOP_BOOTS", 2))
CUTS_A_BOOT = 8
PROMISED_S = 2


class OneCore(Bare):
    """CPUs share the guest's instructions, so on a second one the load would take half of them, however nice."""

    MACHINE = [*Bare.MACHINE, "-smp", "1"]


def recover(disk, folder):
    """The store on a disk that has lost its power, once the journal has been replayed."""
    assert subprocess.run(["e2fsck", "-fy", disk], capture_output=True).returncode in (0, 1)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["debugfs", "-R", f"rdump /store {folder}", disk], capture_output=True, check=True)
    return folder / "store"


def last_kept_s(store, boot):
    """The uptime at the boot's last sample. Every segment before it must be there, and whole."""
    parts = {}
    for path in sorted(store.glob(f"soaktop-*-{boot}-*.jsonl*"), reverse=True):
        text = (gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()).decode()
        *_, start_ms, part = path.name.split(".")[0].split("-")
        parts[int(part)] = int(start_ms), [json.loads(line) for line in text.split("\n")[:-1]]
    assert sorted(parts) == list(range(min(parts), max(parts) + 1))
    kept_s = 0
    for part, (start_ms, lines) in parts.items():
        assert part == max(parts) or (lines[-1]["kind"], lines[-1]["subject"]) == ("end", "continued")
        times = [line[0] if isinstance(line, list) else line["t_ms"] for line in lines
                 if isinstance(line, list) or "t_ms" in line]
        if times:
            kept_s = max(kept_s, (start_ms + times[-1] - times[0]) / 1000)
    return kept_s, max(parts)


def test_a_power_cut_loses_no_more_than_is_promised(tmp_path):
    """Each boot ends with QEMU killed. Before that, copies of the halted machine's disk stand for more cuts."""
    command, losses, rotations = OneCore.prepare(tmp_path, Kernel("stable"), BUILDS), [], 0
    for boots_before in range(BOOTS):
        guest, program = OneCore(command), f"soaktop-{BUILDS[boots_before % len(BUILDS)]}"
        try:
            guest.wait_for_boot()
            guest.mount_disk("/disk")
            boot = guest.sh("cat /proc/sys/kernel/random/boot_id")[:8]
            guest.sh(f"(nice -n 19 yes & {program} watch --dir /disk/store --max-size 1M --interval 10ms &)"
                     " >/dev/null 2>&1")
            wait_until(lambda: guest.run(f"grep -q '^.[0-9]' /disk/store/*-{boot}-*.jsonl").status == 0, "a sample")
            endings = json.loads(guest.sh(f"{program} history --json /disk/store"))["boots"]
            assert [one["ending"] for one in endings][-2:] == ["sudden", "running"][-1 - boots_before:]
            for cut in range(CUTS_A_BOOT):
                due_s = guest.uptime_s() + random.uniform(0.5, 2.5)
                wait_until(lambda: guest.uptime_s() > due_s, "the next cut")
                uptime_s = guest.uptime_s()
                if cut < CUTS_A_BOOT - 1:
                    guest.request("stop")
                else:
                    guest.stop()
                shutil.copy(tmp_path / "disk", tmp_path / "cut")
                kept_s, part = last_kept_s(recover(tmp_path / "cut", tmp_path / "found"), boot)
                losses.append(uptime_s - kept_s)
                if cut < CUTS_A_BOOT - 1:
                    guest.request("cont")
            rotations += part - 1
        finally:
            guest.stop()
    print(f"{len(losses)} cuts over {rotations} rotations; the worst lost {max(losses):.2f} s")
    assert max(losses) <= PROMISED_S
