"""A Raspberry Pi 5's kernel files and firmware replies, as a sysroot that tests can change.

It is a model, not a capture: it shows that the code agrees with the documentation, not with a real board.
"""
import os
import struct
import time
from pathlib import Path

ZONE = "sys/devices/virtual/thermal/thermal_zone0"
POLICY = "sys/devices/system/cpu/cpufreq/policy0"
TREE = "sys/firmware/devicetree/base"
PORT = "sys/devices/platform/axi/1000110000.pcie/pci0001:00/0001:00:00.0"
SSD = f"{PORT}/0001:01:00.0"
USB = "sys/devices/platform/axi/xhci-hcd.0"
SCSI = "sys/devices/platform/axi/host0/target0:0:0/0:0:0:0"
# Amperes and volts. They add up to 9.0 W.
RAILS = {"3V3_SYS": (0.1, 3.3), "1V8_SYS": (0.15, 1.8), "1V1_SYS": (0.2, 1.1), "0V8_SW": (0.35, 0.8),
         "VDD_CORE": (8.7, 0.9), "HDMI": (0.014, 5.0)}


class Files:
    root: Path

    def put(self, folder: str, **files: object) -> None:
        """Write files in place, since an open descriptor does not follow a rename."""
        (self.root / folder).mkdir(parents=True, exist_ok=True)
        for name, value in files.items():
            data = value if isinstance(value, bytes) else f"{value}\n".encode()
            with open(os.open(self.root / folder / name, os.O_WRONLY | os.O_CREAT), "wb", 0) as file:
                file.write(data)
                file.truncate()

    def link(self, name: str, target: str) -> None:
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_symlink():
            path.symlink_to(os.path.relpath(self.root / target, path.parent))


class Board(Files):
    def __init__(self, home: Path) -> None:
        self.root, self.firmware = home / "root", home / "firmware"
        self.firmware.mkdir(parents=True)
        self.cpus, self.born = [0, 1, 2, 3], time.monotonic()
        self.put("dev", vcio_gencmd="")
        self.put("proc", cpuinfo="Revision\t: d04170\nModel\t\t: Raspberry Pi 5 Model B Rev 1.0",
                 loadavg="0.10 0.10 0.10 1/150 999", uptime="700.00 2700.00",
                 meminfo="MemTotal: 8245248 kB\nMemFree: 7000000 kB\nMemAvailable: 7800000 kB")
        self.put(TREE, model=b"Raspberry Pi 5 Model B Rev 1.0\0",
                 compatible=b"raspberrypi,5-model-b\0brcm,bcm2712\0")
        self.link("proc/device-tree", TREE)
        self.put("sys/devices/system/cpu", online="0-3", possible="0-3", present="0-3")
        self.put(POLICY, scaling_cur_freq=2400000, scaling_min_freq=1500000, scaling_max_freq=2400000,
                 cpuinfo_min_freq=1500000, cpuinfo_max_freq=2400000, scaling_governor="ondemand",
                 related_cpus="0 1 2 3", affected_cpus="0 1 2 3")
        for cpu in self.cpus:
            self.link(f"sys/devices/system/cpu/cpu{cpu}/cpufreq", POLICY)
        self.zone(0, "cpu-thermal", 56000)
        self.put(ZONE, trip_point_0_type="critical", trip_point_0_temp=110000)
        for folder, number in ((f"{SCSI}/block/sda", "8:0"), ("sys/devices/virtual/block/loop0", "7:0")):
            self.put(folder, size=500000000, dev=number)
            self.link(f"sys/block/{Path(folder).name}", folder)
            self.link(f"sys/class/block/{Path(folder).name}", folder)
        self.put(SCSI, model="Portable SSD")
        self.link(f"{SCSI}/block/sda/device", SCSI)
        self.put(f"{SCSI}/block/sda/sda2", partition=2, size=400000000, dev="8:2")
        self.link("sys/class/block/sda2", f"{SCSI}/block/sda/sda2")
        self.pcie(PORT, 0x14e4, 0x2712, 0x060400, "5.0", 1, "5.0", 1)
        self.pcie(SSD, 0x15b7, 0x5017, 0x010802, "5.0", 1, "16.0", 4)
        self.usb("usb2", 5000, 0, hub=True)
        self.supply(5000, high_usb_limit=True)
        self.reply("get_config arm_freq", "arm_freq=2400")
        self.reply("get_config temp_limit", "temp_limit=0")
        self.pmic(5.07)
        self.state(56.0, 2400, 0)
        self.tick()

    def reply(self, command: str, text: str) -> None:
        (self.firmware / "new").write_text(text)
        (self.firmware / "new").rename(self.firmware / command)

    def state(self, celsius: float, mhz: int, flags: int) -> None:
        self.put(ZONE, temp=round(celsius * 1000))
        self.reply("measure_temp", f"temp={celsius:.1f}'C")
        self.reply("measure_clock arm", f"frequency(0)={mhz * 1000000 + 117184}")
        self.reply("get_throttled", f"throttled={flags:#x}")

    def pmic(self, input_volts: float) -> None:
        volts = {name: rail[1] for name, rail in RAILS.items()} | {"EXT5V": input_volts, "BATT": 3.0}
        lines = [f"{name + '_A':>12} current({n})={rail[0]:.8f}A" for n, (name, rail) in enumerate(RAILS.items())]
        lines += [f"{name + '_V':>12} volt({n + 8})={value:.8f}V" for n, (name, value) in enumerate(volts.items())]
        self.reply("pmic_read_adc", "\n".join(lines))
        self.reply("pmic_read_adc EXT5V_V", lines[-2])

    def zone(self, number: int, kind: str, millidegrees: int) -> None:
        folder = f"sys/devices/virtual/thermal/thermal_zone{number}"
        self.put(folder, type=kind, temp=millidegrees)
        self.link(f"sys/class/thermal/thermal_zone{number}", folder)

    def supply(self, milliamps: int, high_usb_limit: bool) -> None:
        self.put(f"{TREE}/chosen/power", max_current=struct.pack(">I", milliamps),
                 usb_max_current_enable=struct.pack(">I", high_usb_limit))

    def pcie(self, folder: str, vendor: int, device: int, kind: int,
             speed: str, width: int, max_speed: str, max_width: int) -> None:
        config = struct.pack("<HHIIxxBx", vendor, device, 0, kind << 8, kind == 0x060400).ljust(64, b"\0")
        self.put(folder, vendor=f"{vendor:#06x}", device=f"{device:#06x}", config=config, irq=0,
                 resource="\n".join(["0x0000000000000000 0x0000000000000000 0x0000000000000000"] * 7),
                 current_link_speed=f"{speed} GT/s PCIe", current_link_width=width,
                 max_link_speed=f"{max_speed} GT/s PCIe", max_link_width=max_width,
                 aer_dev_correctable="Timeout 0\nTOTAL_ERR_COR 0", **{"class": f"{kind:#08x}"})
        self.link(f"sys/bus/pci/devices/{Path(folder).name}", folder)

    def usb(self, port: str, speed: int, milliamps: int, hub: bool = False, product: str = "Device") -> None:
        """Add a root hub ("usb2") or a device plugged straight into it ("2-1")."""
        folder = f"{USB}/{port}" if hub else f"{USB}/usb{port[0]}/{port}"
        self.put(folder, speed=speed, bMaxPower=f"{milliamps}mA", bmAttributes="e0" if hub else "80",
                 bDeviceClass="09" if hub else "00", idVendor="1d6b" if hub else "152d", idProduct="0003",
                 version=" 3.20", product=product, busnum=2, devnum=1 if hub else 2, devpath=0 if hub else port[2:])
        self.link(f"sys/bus/usb/devices/{port}", folder)

    def tick(self) -> None:
        """Advance the counters: every CPU half busy, sda reading 104.9 MB/s."""
        age = time.monotonic() - self.born
        ticks, sectors = 10**7 + int(age * 50), 10**9 + int(age * 204800)
        rows = [("cpu ", 4 * ticks)] + [(f"cpu{n}", ticks) for n in self.cpus]
        self.put("proc", stat="\n".join(f"{name} {n} 0 0 {n} 0 0 0 0 0 0" for name, n in rows),
                 diskstats="\n".join(f"{name} {sectors // 256} 0 {sectors}" + " 0" * 14 for name in
                                     ("   7       0 loop0", "   8       0 sda", "   8       2 sda2")))
