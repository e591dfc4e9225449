"""The flight recorder through power cuts, and both services under systemd."""
import gzip
import json
import os
import random
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from emulator import PATIENCE_S, QEMU, Guest, wait_until
from image import WORK, Kernel, install, make_device_tree, make_ram_disk, output_of
from machines import SENSOR, Virt, clock_slowdown

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"
BOOTS = int(os.environ.get("SOAKTOP_BOOTS", 2))
CUTS_A_BOOT = 8
PROMISED_S = 2


class Bare(Guest):
    """One core, a temperature sensor, and an ext4 disk."""

    MACHINE = [*QEMU, "-M", "virt", "-cpu", "cortex-a72", "-m", "512"]
    MODULES = "virtio_pci virtio_blk crc32c_generic ext4 bcm2711_thermal".split()

    @classmethod
    def prepare(cls, folder):
        kernel = Kernel("stable")
        output_of("mke2fs", "-q", "-t", "ext4", "-b", 4096, folder / "disk", "16M")
        return [*cls.MACHINE, "-kernel", str(kernel.image),
                "-dtb", str(make_device_tree(cls.MACHINE, clock_slowdown(), folder)),
                "-initrd", str(make_ram_disk(kernel, cls.MODULES, folder, ["arm64"])),
                "-device", f"loader,addr={SENSOR},data={Virt.sensor_word(45)},data-len=4",
                "-drive", f"file={folder / 'disk'},format=raw,if=virtio"]

    def mount_disk(self, place):
        self.wait_for_file("/dev/vda")
        self.sh(f"mkdir -p {place} && mount -t ext4 /dev/vda {place}")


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
    command, losses, rotations = Bare.prepare(tmp_path), [], 0
    for boots_before in range(BOOTS):
        guest = Bare(command)
        try:
            guest.wait_for_boot()
            guest.mount_disk("/disk")
            boot = guest.sh("cat /proc/sys/kernel/random/boot_id")[:8]
            guest.sh("(nice -n 19 yes & soaktop-arm64 watch --dir /disk/store --max-size 1M --interval 10ms &)"
                     " >/dev/null 2>&1")
            wait_until(lambda: guest.run(f"grep -q '^.[0-9]' /disk/store/*-{boot}-*.jsonl").status == 0, "a sample")
            endings = json.loads(guest.sh("soaktop-arm64 history --json /disk/store"))["boots"]
            assert [one["ending"] for one in endings][-2:] == ["sudden", "running"][-1 - boots_before:]
            for cut in range(CUTS_A_BOOT):
                time.sleep(random.uniform(0.5, 2.5))
                uptime_s = float(guest.sh("cat /proc/uptime").split()[0])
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


@pytest.fixture(scope="module")
def systemd(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    tree = folder / "tree"
    shutil.copytree(WORK / "root-systemd", tree, symlinks=True, ignore=shutil.ignore_patterns("share", "gconv"))
    for unit in PACKAGING.glob("*/*.service.in"):
        (tree / "lib/systemd/system" / unit.stem).write_text(
            unit.read_text().replace("@bindir@/soaktop", "/bin/soaktop-arm64"))
    install(PACKAGING / "watch/sysusers.conf", tree / "lib/sysusers.d/soaktop.conf")
    (tree / "etc/machine-id").write_text("0123456789abcdef" * 2 + "\n")
    guest = Bare(Bare.prepare(folder))
    try:
        guest.wait_for_boot()
        wait_until(lambda: guest.run("systemctl is-active basic.target").status == 0, "systemd", 5 * PATIENCE_S)
        yield guest
    finally:
        guest.stop()


def await_text(guest, path, text):
    wait_until(lambda: text in guest.run(f"cat {path}").out, f"{text} in {path}")


def test_the_watch_service(systemd):
    systemd.mount_disk("/var/lib/soaktop")
    assert systemd.run("systemctl is-enabled soaktop-watch").out.strip() == "disabled"
    systemd.sh("mkdir -p /etc/soaktop /etc/default; echo 'on-incident = cat >>/run/soaktop-watch/told' "
               ">/etc/soaktop/config.ini; echo SOAKTOP_ARGS=--prometheus=/run/soaktop-watch/soaktop.prom "
               ">/etc/default/soaktop-watch; systemctl enable --now soaktop-watch")
    await_text(systemd, "/run/soaktop-watch/soaktop.prom", "soaktop_soc_temp")
    systemd.sh(f"(yes >/dev/null & echo $! >/tmp/yes); devmem {SENSOR} 32 0")
    await_text(systemd, "/run/soaktop-watch/told", "sensor-lost")
    await_text(systemd, "/var/lib/soaktop/*.jsonl", '"value":"yes"')
    systemd.sh(f"kill $(cat /tmp/yes); devmem {SENSOR} 32 {Virt.sensor_word(45)}; systemctl stop soaktop-watch")

    history = json.loads(systemd.sh("su user -c 'soaktop-arm64 history --json'"))
    assert [one["ending"] for one in history["boots"]] == ["stopped"]
    assert {one["code"] for one in history["incidents"]} == {"sensor-lost"}
    series = json.loads(systemd.sh("soaktop-arm64 report --json /var/lib/soaktop"))["runs"][0]["series"]
    assert series["fs.read_only[/var/lib/soaktop]"]["max"] == 0
    assert '"denied"' not in systemd.sh("zcat /var/lib/soaktop/*.gz")


def test_the_metrics_service(systemd):
    systemd.sh("mkdir -p /var/lib/prometheus/node-exporter; systemctl start soaktop-metrics")
    await_text(systemd, "/var/lib/prometheus/node-exporter/soaktop.prom", "soaktop_soc_temp")
    assert "soaktop_soc_temp" in systemd.sh("su user -c 'cat /var/lib/prometheus/node-exporter/soaktop.prom'")
    systemd.sh("systemctl stop soaktop-metrics")
    assert systemd.sh("ls /var/lib/prometheus/node-exporter") == ""
    assert systemd.sh("systemctl show -P Result soaktop-metrics") == "success"
