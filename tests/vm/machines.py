"""The emulated boards, and the levers that the checks pull on them."""
import struct
from pathlib import Path

from emulator import QEMU, Guest, wait_until
from image import Kernel, install, make_device_tree, make_ram_disk, output_of

SSD, SSD_PORT = "0000:01:00.0", "0000:00:01.0"
NOISY, NOISY_PORT = "0000:03:00.0", "0000:00:03.0"  # unlike the SSD, this endpoint counts errors
SPARE_SLOT = "0000:04:00.0"
BAD_SECTOR = 1000000  # of the SSD: every read of it fails
LEVEL_CHIP, EDGE_CHIP = "5f001000.gpio", "9030000.pl061"
SENSOR, GPIO_LEVELS, GPIO_OUTPUTS = 0x5f000200, 0x5f001000, 0x5f001004  # as in guest/board.dtsi


class Board(Guest):
    """QEMU's virt machine with the devices of guest/board.dtsi, and whatever a subclass adds."""

    MACHINE = [*QEMU, "-M", "virt", "-cpu", "cortex-a72", "-smp", "2", "-m", "512"]
    MODULES: list[str]

    @classmethod
    def prepare(cls, folder: Path, kernel: Kernel, builds: list[str]) -> list[str]:
        """Make what it boots from, and return QEMU's command."""
        return [*cls.MACHINE, "-kernel", str(kernel.image), "-dtb", str(make_device_tree(cls.MACHINE, folder)),
                "-initrd", str(make_ram_disk(kernel, cls.MODULES, folder, builds)),
                # The sensor must have a reading before its driver starts.
                "-device", f"loader,addr={SENSOR},data={cls.sensor_word(45)},data-len=4"]

    @staticmethod
    def sensor_word(celsius: float) -> int:
        return 0x10400 | round((410040 - celsius * 1000) / 487)

    def set_temperature(self, celsius: float) -> None:
        self.sh(f"devmem {SENSOR} 32 {self.sensor_word(celsius)}")

    def break_sensor(self) -> None:
        self.sh(f"devmem {SENSOR} 32 0")

    def loads_running(self) -> int:
        return len(self.run("pidof yes").out.split())


class Bare(Board):
    """A board with an ext4 disk, which is the file "disk" in its folder."""

    MODULES = "virtio_pci virtio_blk crc32c_generic ext4 bcm2711_thermal".split()

    @classmethod
    def prepare(cls, folder: Path, kernel: Kernel, builds: list[str]) -> list[str]:
        output_of("mke2fs", "-q", "-t", "ext4", "-b", 4096, folder / "disk", "16M")
        # A flush does not wait for the host's disk. What QEMU has written outlasts QEMU all the same.
        return [*super().prepare(folder, kernel, builds),
                "-drive", f"file={folder / 'disk'},format=raw,if=virtio,cache=unsafe"]

    def mount_disk(self, place: str) -> None:
        self.wait_for_file("/dev/vda")
        self.sh(f"mkdir -p {place} && mount -t ext4 /dev/vda {place}")


class Virt(Board):
    """A board with a fan, cpufreq, GPIO, PCIe, USB, an SD card and two network ports."""

    MODULES = """virtio_pci xhci_pci uas usb_storage sd_mod usbhid hid_generic nvme sdhci_pci mmc_block
                 bcm2711_thermal gpio_fan cpufreq_dt aer_inject virtio_net fuse""".split()
    DEVICES = """pcie-root-port,id=port1,chassis=1,addr=1,x-speed=8,x-width=4
                 nvme,id=ssd,bus=port1,drive=flawed,serial=SECRET
                 pcie-root-port,id=port2,chassis=2,addr=2,x-speed=5,x-width=1 qemu-xhci,bus=port2
                 pcie-root-port,id=port3,chassis=3,addr=3 virtio-rng-pci,bus=port3,aer=on
                 pcie-root-port,id=spare,chassis=4,addr=4
                 usb-storage,port=1,drive=stick usb-uas,id=uas,port=2 scsi-hd,bus=uas.0,scsi-id=0,lun=0,drive=enclosed
                 usb-hub,port=3 usb-kbd,port=3.1 sdhci-pci sd-card,drive=card""".split()

    def __init__(self, folder: Path, kernel: Kernel, build: str) -> None:
        command = self.prepare(folder, kernel, [build, "armhf"])
        for disk in ("nvme", "card", "stick", "enclosed", "loose"):
            command += ["-blockdev", f"null-co,node-name={disk},size={1 << 30},read-zeroes=on"]
        command += ["-blockdev", "raw,node-name=flawed,file.driver=blkdebug,file.image=nvme,"
                    f"file.inject-error.0.event=read_aio,file.inject-error.0.sector={BAD_SECTOR}"]
        # The two ports share a hub that leads nowhere else.
        command += ["-netdev", "hubport,id=near,hubid=0", "-netdev", "hubport,id=far,hubid=0",
                    "-device", "virtio-net-pci,addr=8,netdev=near,speed=100,duplex=full,romfile=",
                    "-device", "virtio-net-pci,addr=9,netdev=far,romfile="]
        super().__init__(command + [word for device in self.DEVICES for word in ("-device", device)])

    def wait_for_boot(self) -> None:
        super().wait_for_boot()
        self.wait_for_file("/dev/sda", "/dev/sdb", "/dev/nvme0n1", "/dev/mmcblk0", "/sys/class/input/input0")

    def cool_down(self) -> None:
        self.set_temperature(45)
        wait_until(lambda: set(self.sh("cat /sys/class/thermal/cooling_device*/cur_state").split()) == {"0"},
                   "the kernel to stop cooling")

    def line(self, offset: int) -> str:
        """What a probe on a pin of LEVEL_CHIP would find: "input", "low" or "high"."""
        outputs, levels = (int(word, 16) for word in self.sh(f"devmem {GPIO_OUTPUTS}; devmem {GPIO_LEVELS}").split())
        return "input" if not outputs >> offset & 1 else "high" if levels >> offset & 1 else "low"

    def drive_line(self, offset: int, level: int) -> None:
        self.sh(f"devmem {GPIO_LEVELS} 32 $(($(devmem {GPIO_LEVELS}) & ~{1 << offset} | {level << offset}))")

    def pulse_edge_line(self) -> None:
        """Line 3 of EDGE_CHIP rises, and falls 100 ms later by the guest's clock."""
        self.request("system_powerdown")

    def inject_link_error(self, address: str) -> None:
        """Raise a correctable BadTLP error, by writing a struct aer_error_inj."""
        bus, slot = (int(part, 16) for part in address[5:10].split(":"))
        error = struct.pack("<BBxxII20x", bus, slot, 0, 0x40)
        self.sh(f"echo {error.hex()} | xxd -r -p >/dev/aer_inject")


class Pi3(Guest):
    """QEMU's Raspberry Pi 3B: the real device tree and GPIO driver, but no firmware to ask."""

    BUILDS = ["static", "static-armv6", "arm64", "armhf"]
    MODULES = "bcm2835_thermal phy_generic dwc2 bcm2835 sdhci_iproc mmc_block usbhid hid_generic".split()

    def __init__(self, folder: Path) -> None:
        kernel = Kernel("stable")
        # Our shell needs the UART that the tree gives to Bluetooth.
        tree = folder / "board.dtb"
        install(kernel.device_tree("bcm2837-rpi-3-b.dtb"), tree)
        output_of("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
        super().__init__([*QEMU, "-M", "raspi3b", "-kernel", str(kernel.image), "-dtb", str(tree),
                          "-initrd", str(make_ram_disk(kernel, self.MODULES, folder, self.BUILDS)),
                          "-device", "usb-kbd"])

    def wait_for_boot(self) -> None:
        super().wait_for_boot()
        self.wait_for_file("/sys/class/input/input0")
