"""A board that runs Debian's own systemd, udev, getty and login."""
import shutil
from pathlib import Path

from emulator import PATIENCE_S
from image import WORK, Kernel, install
from machines import Bare

PACKAGING = Path(__file__).resolve().parents[2] / "packaging"
PASSWORD, PASSWORD_HASH = "raspberry", "$1$soaktop$h6q9/2Twmps6FE3AThdWf0"
SLOW_AND_NEEDLESS = ["systemd-udev-trigger", "systemd-hwdb-update", "ldconfig", "modprobe@"]


def fill_tree(tree: Path) -> None:
    """The unpacked packages, with what their installation would have added, and our services."""
    shutil.copytree(WORK / "root-systemd", tree, symlinks=True, ignore=shutil.ignore_patterns("share", "gconv"))
    for unit in SLOW_AND_NEEDLESS:
        (tree / f"etc/systemd/system/{unit}.service").symlink_to("/dev/null")
    (tree / "etc/machine-id").write_text("0123456789abcdef" * 2 + "\n")
    for stage in ("auth", "account", "session", "password"):
        (tree / f"etc/pam.d/common-{stage}").write_text(f"{stage} required pam_unix.so\n")
    (tree / "etc/profile").write_text("PS1='board$ '\n")
    for unit in PACKAGING.glob("*/*.service.in"):
        (tree / "lib/systemd/system" / unit.stem).write_text(unit.read_text().replace("@bindir@", "/bin"))
    install(PACKAGING / "watch/sysusers.conf", tree / "lib/sysusers.d/soaktop.conf")


class Debian(Bare):
    """Besides the port of our shell, it has a UART and a USB serial adapter. Each ends in a socket in its folder."""

    BUILDS = ["static", "arm64"]
    MODULES = [*Bare.MODULES, *"xhci_pci usb_storage sd_mod ftdi_sio".split()]
    DEVICES = "pci-serial,chardev=ttyS0 qemu-xhci usb-serial,port=1,chardev=ttyUSB0".split()

    def __init__(self, folder: Path) -> None:
        self.folder, self.build = folder, ""
        fill_tree(folder / "tree")
        command = self.prepare(folder, Kernel("stable"), self.BUILDS)
        command += ["-blockdev", f"null-co,node-name=loose,size={1 << 30},read-zeroes=on"]
        for port in ("ttyS0", "ttyUSB0"):
            command += ["-chardev", f"socket,id={port},path={folder / port},server=on,wait=off"]
        super().__init__(command + [word for device in self.DEVICES for word in ("-device", device)])

    def wait_for_boot(self) -> None:
        super().wait_for_boot()
        self.wait_for_file("/run/systemd/private")
        self.sh("systemctl start basic.target", 3 * PATIENCE_S)
        self.sh("udevadm trigger --settle --action=add /sys/class/tty/ttyS0")
        self.sh(f"sed -i '/^user:/c user:{PASSWORD_HASH}:1000:1000::/tmp:/bin/bash' /etc/passwd")

    def choose_build(self, build: str) -> None:
        """Make it the one that `soaktop` runs."""
        self.build = build
        self.sh(f"ln -f /bin/soaktop-{build} /bin/soaktop")
